import pytest
from msgspec.structs import replace

from tests.games.cabour.maps import blank
from tests.support.games import HOST
from tests.support.parties import Party
from wyrmtable.errors import Illegal, WyrmtableError
from wyrmtable.games.cabour.battle_map import BattleMap
from wyrmtable.games.cabour.pack import CabourPack, PackDragon


def heroes(size=2, **options):
    party = Party("cabour", size, **options)
    for n, seat in enumerate(party.records):
        party.correct(seat, name="ABCD"[n], hp=50, max_hp=50, strength=3, full_strength=3)
    return party


def begun(party, **table):
    party.sit_down(**table).act(party.room.seats[0].id, "begin", dice=[6])
    return party


def slay(party, fatal):
    party.state.phase, party.state.dragon.hp, party.state.dragon.square = "flying", 0, 0
    party.amend(dice=None)
    party.act(HOST, "call_ending", fatal=fatal)


def test_two_days_heal_twenty_hp_and_one_burn():
    party = begun(heroes())
    party.set(hp=5, strength=1, lost=["strength", "strength"])
    party.close()
    assert [step.text for step in party.condition().healing] == [
        "25 HP and 1 burn left to heal",
        "5 HP left to heal",
        "Fully healed",
    ]
    party.pass_days(3.9)
    hero = party.sit_down().character()
    assert (hero.hp, hero.strength, hero.lost) == (25, 2, ["strength"])


def test_a_point_given_back_by_staff_is_not_healed_again():
    party = begun(heroes())
    party.set(strength=2, lost=["strength"])
    party.close()
    party.correct(strength=3)
    party.pass_days(30)
    assert party.at_home().strength == 3


def test_the_autopilot_leaves_a_beaten_party_alive_and_it_can_come_straight_back():
    party = begun(heroes())
    party.set("p1", hp=0)
    party.set("p2", hp=0)
    party.amend()
    assert party.close() == ["The dragon beat A and B, in 1 round.", "A and B woke in its hoard, alive."]
    assert [(hero.hp, hero.status) for hero in party.sit_down().state.heroes] == [(1, "up"), (1, "up")]


def test_a_death_that_the_referee_calls_goes_home():
    party = begun(heroes(1), referee=True)
    party.set(hp=0)
    party.amend()
    party.act(HOST, "call_ending", fatal=True)
    assert party.close()[1] == "A died."
    party.pass_days(30)
    assert (party.at_home().is_dead, party.at_home().hp, party.condition().why_unfit) == (
        True,
        0,
        "A is dead.",
    )


def test_an_unused_relic_comes_to_the_next_encounter_and_works_once():
    party = begun(heroes(), scenario={"relic": "ward"})
    party.state.relic.located, party.state.relic.holder = True, party.lent["p1"]
    assert party.close()[-1] == "A holds the Widow’s Lamp, still unused."
    party.sit_down().close()
    assert party.records["p1"].relics == ["ward"]
    begun(party)
    assert not party.offers("p1", "search", quarry="relic")
    party.act("p1", "invoke_relic")
    assert party.close()[-1] == "The power of the Widow’s Lamp was spent."
    assert party.records["p1"].relics == []


def test_a_second_relic_waits_at_home_with_its_written_power():
    party = heroes()
    party.correct("p1", relics=["bane"])
    party.correct("p2", relics=["written"], relic_text="It sings.")
    begun(party).close()
    assert party.sit_down(seats=["p2"]).view("p2").relic.power == "It sings."
    party.close()
    assert [(one.relics, one.relic_text) for one in party.records.values()] == [
        (["bane"], ""),
        (["written"], "It sings."),
    ]


def test_a_scenario_s_relic_lies_hidden_and_a_hero_s_own_stays_theirs():
    party = heroes()
    party.correct(relics=["bane"])
    assert party.sit_down(scenario={"relic": "mend"}).view("p1").relic is None
    party.close()
    assert party.records["p1"].relics == ["bane"]


@pytest.mark.parametrize(("fatal", "next_map"), [(True, 8), (False, 7)])
def test_the_map_changes_once_its_dragon_is_dead(fatal, next_map):
    party = begun(heroes(), referee=True, scenario={"map": 7})
    slay(party, fatal)
    assert ("slew the dragon" in party.close()[0]) == fatal
    assert party.sit_down().state.map_seed == next_map


def test_only_a_companion_can_be_left_behind():
    party = heroes(approval=True).sit_down(referee=True)
    with pytest.raises(Illegal, match="belongs to the campaign"):
        party.send("p1", "dismiss_hero", {"hero": party.lent["p1"]})
    party.act(HOST, "add_companion")
    assert party.look(HOST).is_piloted("hero-3")
    party.act(HOST, "dismiss_hero")
    assert [hero.name for hero in party.state.heroes] == ["A", "B"]


def test_with_approval_a_player_can_take_a_companion_but_no_hero_of_their_own():
    party = heroes(approval=True).sit_down()
    assert {offer.action for offer in party.offers("p1")} >= {"add_companion", "begin"}
    for action in ("take_hero", "create_hero", "edit_hero"):
        assert not party.offers("p1", action)
    with pytest.raises(WyrmtableError, match="staff approve"):
        party.send("p1", "take_hero", party.offer("p1", "add_companion").defaults)


def test_a_player_who_gave_their_hero_to_the_autopilot_can_still_begin():
    party = heroes(1, approval=True).sit_down()
    party.state.control[party.lent["p1"]] = "autopilot"
    assert party.offer("p1", "begin").enabled


def test_a_hero_s_check_is_theirs_and_the_timer_is_nobody_s():
    party = begun(heroes())
    party.act("p1", "search", dice=[2], quarry="dragon")
    rolled = [(one.roller, one.dice[0].face) for event in party.events for one in event.sums]
    assert rolled == [("", 6), (party.lent["p1"], 2)]


@pytest.mark.parametrize(("fatal", "width"), [(False, 30), (True, 20)])
def test_a_dragon_that_lives_is_fought_again_on_the_referees_own_map(fatal, width):
    party = heroes().sit_down(referee=True)
    party.act(HOST, "set_map", width=30, height=9, keep_terrain=False)
    party.act(HOST, "begin", dice=None)
    slay(party, fatal)
    party.close()
    assert len(party.sit_down().view("p1").rows[0]) == width


def test_each_encounter_of_a_campaign_is_its_packs():
    party = heroes()
    pack = CabourPack(map=BattleMap(rows=blank(9, 9)), dragon=PackDragon(name="Old Smoke"))
    party.room = replace(party.room, pack=pack)
    slay(begun(party, referee=True), fatal=True)
    assert "slew Old Smoke" in party.close()[0]
    assert party.sit_down().view("p1").rows == blank(9, 9)
