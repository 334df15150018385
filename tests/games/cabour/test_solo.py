"""The house rulings for solo play: a matched dragon, edges, brisk turns and a short lurk."""

from pathlib import Path

import msgspec
import pytest

from tests.games.cabour.maps import named
from tests.games.cabour.solo import alone, archer, begun, plans, tap
from tests.support.games import HOST, Bench
from wyrmtable.engine import saves
from wyrmtable.formats.scenarios import read_plan
from wyrmtable.games import find_game
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.state import Fire

SOLO_RULINGS = ("scaled_dragon", "edges", "brisk_turns", "fresh_deal", "short_lurk")


@pytest.mark.parametrize(("size", "hp"), [(1, 10), (2, 16), (3, 24), (4, 29), (5, 35), (6, 41)])
def test_with_no_referee_the_dragon_is_matched_to_the_party_and_the_story_says_so(size, hp):
    fight = begun(alone(size))
    assert (fight.state.dragon.max_hp, "By a house ruling" in fight.story("p1")) == (hp, True)


def test_a_referee_has_the_usual_dragon_unless_they_ask_and_a_lone_player_can_refuse():
    def hp(**rulings):
        return begun(Bench("cabour", scenario={"party_size": 2}, **rulings), HOST).state.dragon.max_hp

    assert (hp(), hp(scaled_dragon="always")) == (24, 16)
    assert begun(alone(2, scaled_dragon="never")).state.dragon.max_hp == 24


def test_a_released_scenario_file_has_none_of_it_unless_it_asks():
    text = (Path(__file__).parents[2] / "formats/fixtures/0.1.0/cabour.toml").read_text("utf-8")
    rulings = read_plan(text, "The file", find_game).rulings
    assert {getattr(rulings, name) for name in SOLO_RULINGS} == {"never"}
    asking = text.replace("[rulings]", '[rulings]\nscaled_dragon = "solo"')
    assert read_plan(asking, "The file", find_game).rulings.scaled_dragon == "solo"


def test_an_old_save_that_has_yet_to_begin_gets_the_usual_dragon():
    fight = alone(1)
    saved = msgspec.to_builtins(fight.state)
    saved["rulings"] = {name: value for name, value in saved["rulings"].items() if name not in SOLO_RULINGS}
    del saved["has_solo_rulings"]
    fight.state = saves.load(GAME, 1, msgspec.json.encode(saved))
    assert begun(fight).state.dragon.max_hp == 24


def test_against_one_hero_it_makes_one_attack_and_breathes_two_dice(cabour):
    fight = cabour("C5", scaled_dragon="always").hunting("E5").to_dragons_turn()
    assert fight.offer(HOST, "breathe").hint.startswith("2d6")
    fight.ref("dragon_strike", [1], attack="bite")
    assert fight.offers(HOST, "dragon_strike") == []


def test_without_the_ruling_height_does_nothing_for_a_bow(cabour):
    fight = archer(cabour, {"h": "C5 C7"}, edges="solo")
    fight.act("p1", "attack", [14])
    assert fight.state.dragon.hp == 32


def test_a_search_close_by_shows_the_relic_and_its_bearer_rolls_another_die(cabour):
    fight = cabour("C5", relic="E5", edges="always")
    fight.state.relic.power = "ward"
    fight.act("p1", "search", [20], quarry="relic", device=False)
    assert (fight.view("p1").relic.square, fight.view("p1").relic.emblem) == ("E5", "")
    fight.finish(1)
    fight.state.relic.effort = 4
    tap(fight, "Dig out the relic", [6])
    assert fight.view("p1").relic.emblem == "old-lantern"
    fight.ref("judge_noise", noise="quiet")
    fight.hunting("F5").act("p1", "attack", [15, 2, 3])
    assert fight.state.dragon.hp == 27


def test_a_brisk_attack_ends_the_turn_and_gets_the_hero_up(cabour):
    fight = archer(cabour, {}, brisk_turns="always")
    fight.set(1, prone=True)
    fight.act("p1", "attack", [1])
    assert (fight.whose_turn(), fight.hero(1).prone) == ("dragon", False)


def test_a_brisk_attack_from_a_fire_leaves_the_move(cabour):
    fight = archer(cabour, {}, brisk_turns="always")
    fight.state.fires = [Fire((named("C5"),), 5)]
    fight.act("p1", "attack", [1])
    assert list(plans(fight)) == ["Get out of the fire"]


@pytest.mark.parametrize(("relic", "shown"), [("I5", True), ("J5", False)])
def test_a_search_shows_a_relic_that_is_near_and_not_one_that_is_far(cabour, relic, shown):
    fight = cabour("C5", relic=relic, edges="always")
    fight.act("p1", "search", [20], quarry="relic", device=False)
    assert (fight.view("p1").relic is not None) == shown


@pytest.mark.parametrize(
    ("ruling", "ended", "out"), [("always", 8, False), ("always", 9, True), ("solo", 9, False)]
)
def test_after_round_nine_it_comes_out_and_moves_first(cabour, ruling, ended, out):
    fight = cabour("C5", short_lurk=ruling)
    fight.clock.round = ended
    fight.finish(1, dice=None)
    assert (fight.state.phase, fight.whose_turn()) == (("hunting", "dragon") if out else ("lurking", "A"))
    assert fight.view("p1").entrances == (["T9"] if out else [])


@pytest.mark.parametrize(("ruling", "bands"), [("always", {"C5": "far", "P5": "near"}), ("solo", {})])
def test_everyone_hears_where_it_goes_after_an_ambush(cabour, ruling, bands):
    fight = cabour("C5", "P5", tn=19, short_lurk=ruling)
    for number in (0, 3, 4, 5):
        fight.state.entrances[number].revealed = True
    fight.set(1, auto_saves=True)
    fight.set(2, auto_saves=True)
    fight.finish(1, "noisy")
    # T5 is the only lair left to it.
    fight.send(HOST, "aim_ambush", fight.offer(HOST, "aim_ambush").defaults, None)
    assert {hint.square: hint.band for hint in fight.view("p1").hints if not hint.stale} == bands


@pytest.mark.parametrize(("dragon_at", "ends"), [("M5", True), ("D5", False)])
def test_standing_up_ends_a_solo_turn_only_with_nothing_in_reach(dragon_at, ends):
    fight = begun(alone(1))
    state, hero = fight.state, fight.state.heroes[0]
    state.board, state.phase, state.dragon.square = "." * len(state.board), "hunting", named(dragon_at)
    state.entrances, hero.square, hero.prone = [], named("C5"), True
    fight.act("p1", "stand", dice=None)
    assert (fight.state.clock.round > 1) == ends
