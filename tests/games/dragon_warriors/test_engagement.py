"""Who shares DEFENCE, and fights that open at range."""

import pytest

from tests.support.games import HOST, Bench
from tests.support.work import assert_linear
from wyrmtable.errors import DiceNeeded, Illegal


def defence_faced(table):
    (blow,) = (one for event in table.last.events for one in event.sums if one.cards)
    return next(term.value for term in blow.terms if term.label == "DEFENCE")


def archer(party, **fight):
    table = party("knight")
    table.act("p1", "equip", missile="bow")
    table.act(HOST, "write_foe", hp=30, reflexes=1, revealed=True)
    table.act(HOST, "begin_fight", **fight)
    return table


def test_a_caster_who_only_casts_takes_no_share_of_defence(party):
    table = party("knight", "sorcerer").fight(defence=8)
    for miss, resisted in (("10S", "JS"), ("10C", "JC")):
        table.act("p1", "strike", dice=[miss])
        assert defence_faced(table) == 8
        table.act("p2", "cast", spell="Leaden Limbs", dice=[resisted])
        table.act(HOST, "hold_back")


@pytest.mark.parametrize(
    ("deed", "args"), [("cast", {"spell": "Thorn Mantle"}), ("hold_back", {}), ("flee", {"dice": ["JH"]})]
)
def test_a_share_of_defence_lasts_only_while_its_taker_keeps_striking(party, deed, args):
    table = party("knight", "sorcerer").fight(defence=8)
    table.act("p1", "strike", dice=["10S"])
    table.act("p2", "strike", dice=["10C"])
    assert defence_faced(table) == 4
    table.act(HOST, "hold_back")
    table.act("p1", "strike", dice=["9S"])
    assert defence_faced(table) == 4
    table.act("p2", deed, **args)
    table.act(HOST, "hold_back")
    table.act("p1", "strike", dice=["9C"])
    assert defence_faced(table) == 8


def test_a_foe_about_to_lose_its_turn_takes_no_share_of_defence(party):
    table = party("knight").fight(count=2)
    table.set("foe-1", dazed=1)
    assert [(one.name, one.share) for one in table.view("p1").party[0].attackers] == [("Stranger 2", 8)]


def test_a_fight_that_opens_at_long_range_closes_a_step_each_round(party):
    table = archer(party, range="long")
    for card, term in (("10S", ("long range", 7)), ("10C", ("medium range", 3))):
        with pytest.raises(Illegal, match="The sides meet in round 3"):
            table.act("p1", "strike")
        table.act("p1", "shoot", dice=[card])
        assert term in [(one.label, one.value) for one in table.last.events[0].sums[0].terms]
        assert [offer.label for offer in table.offers(HOST) if offer.likely] == ["Close in"]
        table.act(HOST, "hold_back")
    assert table.offer("p1", "shoot").reason == "Stranger is too close for a shot."
    assert table.offer("p1", "strike").enabled


def test_setting_a_longer_range_before_any_blow_parts_the_sides(party):
    table = archer(party)
    assert not table.offer("p1", "shoot").enabled
    table.act(HOST, "set_shooting", range="long")
    assert table.offer("p1", "shoot").enabled


def test_setting_a_longer_range_does_not_part_those_trading_blows(party):
    table = archer(party)
    table.act("p1", "hold_back")
    table.act(HOST, "strike", dice=["JS"])
    table.act(HOST, "set_shooting", range="long")
    assert not table.offer("p1", "shoot").enabled


def test_the_surprised_can_be_shot_before_they_stir(party):
    assert archer(party, surprised="foes").offer("p1", "shoot").enabled


def test_the_autopilot_closes_in_and_fights_out_a_scene_that_opens_at_range():
    scene = {"title": "The moor", "foes": ["Dragon"], "range": "long"}
    table = Bench("dragon-warriors", players=1, solo=True, scenario={"scenes": [scene]})
    table.act("p1", "begin", dice=None, adventure="planned")
    for _ in range(20):
        if table.last.unfinished:
            table.amend(dice=None)
    assert not table.last.unfinished
    approach, melee = table.story("p1").split("The two sides meet.")
    assert approach.count("Dragon closes in.") == 2
    assert "strikes at" not in approach and "breathes" not in approach
    assert "strikes at" in melee and table.game.result(table.state)


def test_each_real_card_and_die_of_a_blow_is_asked_for_by_name(party):
    table = party("knight").fight(armour=2)
    table.set("foe-1", shield=True)
    asked = []
    for entered in ([], ["2H"], ["2H", 4]):
        with pytest.raises(DiceNeeded) as needed:
            table.act("p1", "strike", entered=entered)
        asked.append(needed.value.purpose)
    assert asked == [
        "Hero 1 strikes at Stranger",
        "Hero 1 hits Stranger: the shield",
        "Hero 1 hits Stranger: the weapon against armour",
    ]


def crowd(size):
    """Two adventurers to every three foes, all in one fight. A table holds 40 at most."""
    sheet = {"profession": "knight", "strength": 10, "reflexes": 10, "intelligence": 10, "psychic_talent": 10}
    party = [sheet | {"name": f"Hero {number:02}", "looks": 10} for number in range(size * 2 // 5)]
    table = Bench("dragon-warriors", scenario={"party": party})
    table.act("p1", "claim")
    table.act(HOST, "begin", adventure="own")
    for _ in range(size // 5):
        table.act(HOST, "write_foe", count=3, reflexes=1)
    table.act(HOST, "begin_fight")
    # Odds are cached between tables, so whichever size came first would otherwise pay for them all.
    for seat in (HOST, "p1"):
        table.seen(seat)
    return table


@pytest.mark.parametrize("seat", [HOST, "p1", "p2"])
def test_a_projection_grows_no_faster_than_the_fight(seat):
    assert_linear(crowd, seat, sizes=(10, 20, 40))
