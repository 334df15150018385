"""What is dealt and told: the map, the relic, the dragon's looks, and the lines."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.games.cabour.maps import named
from tests.games.cabour.solo import alone, begun
from tests.support.games import HOST, Bench
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.lore import Lines
from wyrmtable.games.cabour.pack import READY_MADE, CabourPack
from wyrmtable.games.cabour.packs import PACKS

OWN_MAP = {"rows": ["..t.......r....."] * 10}


def table(seed, **room):
    seat = Seat("p1", "Ann", "player", owner=True)
    return execution.start(GAME, seat, Room((seat,), **room), RandomChance(seed), {}, GAME.scenario()).state


def test_a_returning_player_has_another_map_relic_and_opening(cabour):
    first = alone(1)
    begun(first).state.relic.effort, first.state.relic.located = 9, True
    first.state.relic.square = first.state.heroes[0].square
    first.act("p1", "search", dice=None, quarry="relic", device=False)
    assert (first.state.map_seed, first.state.relic.holder) == (0, first.state.heroes[0].id)
    seen = tuple(first.state.met)
    for seed in range(12):
        again = table(seed, seen=seen)
        assert again.board != first.state.board
        assert again.relic.power != first.state.relic.power
    second = alone(1)
    second.room = replace(second.room, seen=seen)
    begun(second)
    openings = [
        next(line for line in one.story("p1").splitlines() if "relic" in line or "calls" in line)
        for one in (first, second)
    ]
    assert openings[0] != openings[1]


def test_the_days_game_is_the_same_whatever_the_dice_and_another_the_next_day():
    today = [table(seed, daily=20_000) for seed in range(6)]
    assert len({(one.board, one.relic.power) for one in today}) == 1
    assert len({tuple(entrance.square for entrance in one.entrances) for one in today}) > 1
    assert table(0, daily=20_001).board != today[0].board


def test_its_looks_are_dealt_once_it_is_found_and_alike_on_one_day(cabour):
    def guise(seed):
        fight = cabour("C5")
        fight.room, fight.seed = replace(fight.room, daily=20_000), seed
        assert not any(one.name.encode() in fight.received("p1") for one in READY_MADE.guises)
        fight.ref("reveal_entrance", None, entrance=3)
        assert fight.view("p1").dragon.guise.look in fight.story("p1")
        return fight.view("p1").dragon.guise.name

    assert len({guise(seed) for seed in range(4)}) == 1


def test_no_line_is_told_twice_while_another_waits(cabour):
    fight = cabour("C5").hunting("E5")
    for _ in READY_MADE.lines.missed:
        fight.to_dragons_turn().ref("dragon_strike", [1], attack="bite")
        fight.ref("end_dragon_turn")
        fight.clock.timer = 20
    misses = [event for event in fight.log("p1") if event.sums and event.sums[0].label == "Bite"]
    assert len({event.text for event in misses}) == len(READY_MADE.lines.missed)
    assert all(event.routine for event in misses)


def test_the_end_is_a_scene_that_names_the_last_blow_and_what_became_of_each(cabour):
    fight = cabour("C5", "C9").flying("H5")
    fight.set(1, weapon="bow")
    fight.state.dragon.hp = 1
    fight.act("p1", "attack", [19, 1])
    fight.ref("call_ending", fatal=True)
    log = fight.log("p1")
    assert [event.text for event in log if event.kind == "scene"][-2:] == ["The dragon falls", "The end"]
    assert (log[-3].effect, log[-2].text[0], log[-1].text[0]) == ("victory", "A", "B")
    assert "A struck the last blow." in GAME.lending.recap(fight.look(HOST))


@pytest.mark.parametrize(("place", "called"), [("", "the ruins"), ("The Quarry", "the Quarry")])
def test_a_packs_own_map_is_not_cabour_and_its_dragon_goes_by_its_name(place, called):
    fight = Bench("cabour", pack={"map": OWN_MAP, "place": place, "dragon": {"name": "Old Smoke"}})
    assert fight.offer(HOST, "begin").label == f"Enter {called}"
    begun(fight, HOST).act(HOST, "reveal_entrance", None, entrance=fight.state.lair + 1)
    for _ in fight.state.heroes:
        if fight.offers(HOST, "dragon_acts"):
            break
        fight.act(HOST, "end_turn", None)
    labels = {offer.label for offer in fight.offers(HOST)}
    assert {"Let Old Smoke act", "Move Old Smoke", "End Old Smoke’s turn"} <= labels
    assert ("Cabour" in fight.story("p1"), fight.view("p1").dragon.guise) == (False, None)


def test_a_packs_own_line_is_told_as_text_and_a_strange_blank_is_warned_of():
    pack = CabourPack(lines=Lines(intro=["{It} waits in {place} for {hero} {0} {x.y}."]))
    assert "The dragon waits in Cabour for {hero} {0} {x.y}." in begun(
        Bench("cabour", pack=pack), HOST
    ).story("p1")
    assert [(one.path, one.level) for one in PACKS.review(pack)] == [(("lines", "intro", 0), "warning")]


def test_a_hero_who_falls_with_the_dragon_is_left_to_the_last_scenes_own_words():
    fight = begun(alone(2))
    state = fight.state
    state.phase, state.dragon.square, state.dragon.hp = "flying", named("H5"), 0
    hero = state.heroes[1]
    hero.hp, hero.square, state.dragon.carrying = 1, named("H5"), hero.id
    fight.amend(dice=None)
    (down,) = [event for event in fight.log("p1") if event.text == f"{hero.name} is down."]
    assert (fight.state.outcome, down.kind, down.routine) == ("victory", "rule", True)


@pytest.mark.parametrize(("daily", "varied"), [(0, True), (20_000, False)])
def test_first_games_differ_in_their_opening_and_their_dragon_unless_they_are_the_days(daily, varied):
    openings, guises = set(), set()
    for minute in range(6):
        fight = alone(1)
        fight.room = replace(fight.room, now=60.0 * minute, daily=daily)
        log = begun(fight).log("p1")
        openings.add(next(after.text for event, after in pairwise(log) if event.kind == "scene"))
        fight.state.heroes[0].square = fight.state.entrances[fight.state.lair].square
        fight.amend(dice=None)
        guises.add(fight.view("p1").dragon.guise.name)
    assert (len(openings) > 1, len(guises) > 1) == (varied, varied)
