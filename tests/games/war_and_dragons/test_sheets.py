"""Forces of one's own, and the numbers that Staff can change."""

from fractions import Fraction

import pytest
from icepool import d6

from tests.support.games import HOST
from wyrmtable.errors import Forbidden, Illegal, Malformed


def edit(battle, seat, name, **changes):
    character = battle[name].id
    sheet = battle.offer(HOST, "edit_force", character=character).defaults["sheet"]
    battle.send(seat, "edit_force", {"character": character, "sheet": sheet | changes})


@pytest.mark.parametrize(("score", "cap"), [("strength", 8), ("combat", 4)])
def test_attributes_stop_at_eight_and_skills_at_four(war, score, cap):
    battle = war(begin=False)
    battle.act(HOST, "create_force", sheet={"name": "At the cap", score: cap})
    with pytest.raises(Illegal, match=f"cap it at {cap}"):
        battle.act(HOST, "create_force", sheet={"name": "Over it", score: cap + 1})
    with pytest.raises(Malformed, match=f"cap it at {cap}"):
        war(Abe={score: cap + 1})


def test_a_table_can_raise_or_lower_the_caps(war):
    battle = war(begin=False, attribute_cap=10, skill_cap=3)
    edit(battle, "p1", "Abe", strength=10, combat=3)
    assert battle.view("p2").hosts[0].forces[1].attack == 13
    with pytest.raises(Illegal, match="Combat 4"):
        edit(battle, "p1", "Abe", combat=4)


def test_a_table_can_make_a_favor_triple_the_pool_in_the_odds_and_the_roll(war):
    battle = war("Abe Zoe", Abe={"favors": 1}, favor_multiplier=3)
    odds = battle.offer("p1", "give_order", order="attack", favor=True).odds
    assert Fraction(odds["hit"]) == (12 @ d6 >= 14).probability(True)
    battle.order("Abe", "Zoe", favor=True)
    battle.round(*[2] * 12)
    (roll,) = [one for event in battle.log("p2") for one in event.sums]
    assert (roll.total, roll.label) == (24, "12d6 (2 Strength +2 Combat, tripled by a Favor)")


def test_a_player_edits_only_their_own_sheet_and_everyone_reads_the_change(war):
    battle = war(begin=False)
    edit(battle, "p1", "Abe", men=1000, ruthless=True)
    assert battle.tracks("Abe") == (2, 3)
    assert battle.story("p2").endswith("Abe’s sheet changes: Men 2500 → 1000.")
    with pytest.raises(Forbidden):
        edit(battle, "p2", "Abe", men=1)
    for change, reason in (({"favors": 2}, "Staff"), ({"side": 2}, "its side"), ({"dragon": "Ash"}, "army")):
        with pytest.raises(Illegal, match=reason):
            edit(battle, "p1", "Abe", **change)


def test_another_battle_musters_the_survivors_healed_and_without_their_preparations(war):
    battle = war(defended=["Abe"], Zed={"dragon_health": 1, "health": 1})
    battle.round(*[4] * 5, Ada="Zed")
    battle.round(*[4] * 5, Ada="Zed")
    battle.act("p1", "answer_mercy", pursue=False)
    battle.act(HOST, "end_battle", holder=1)
    battle["Zoe"].status = "captured"
    battle.act(HOST, "new_battle")
    view = battle.view("p1")
    assert (view.stage, view.hosts[0].preparations) == ("muster", [])
    assert [(f.name, f.status) for f in view.hosts[1].forces] == [("Zed", "fighting")]
    assert battle.tracks("Zed") == (1, 1)
    assert all(force.mine for force in view.hosts[0].forces)
