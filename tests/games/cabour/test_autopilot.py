"""The encounter with no referee, and with no people at all."""

import random
from statistics import median

import pytest

from tests.games.cabour.twins import disguise
from tests.support.games import Bench
from wyrmtable.chance import RandomChance
from wyrmtable.engine import saves
from wyrmtable.engine.autopilot import run_autopilot
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_PLAYER, AUTOPILOT_REFEREE, Room
from wyrmtable.games.cabour.game import GAME
from wyrmtable.games.cabour.rulings import AS_RELEASED
from wyrmtable.games.cabour.state import HeroTurn


def unattended(seed, rulings=None, policy="careful", **scenario):
    house = RandomChance(seed, logged=False)
    play = Play(
        GAME.state_type(rulings=GAME.rulings(**rulings or {})),
        AUTOPILOT_REFEREE,
        Room(policy=policy),
        house,
        house,
        narrating=False,
    )
    GAME.lay_out(play, GAME.scenario(**scenario))
    return play


def played_out(runs, **how):
    plays = [unattended(seed, **how) for seed in range(runs)]
    for play in plays:
        run_autopilot(GAME, play, 5000)
    return [GAME.result(play.state) for play in plays]


def wins(runs, **how):
    return sum(result.outcome == "victory" for result in played_out(runs, **how)) / runs


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_matched_dragon_gives_any_party_a_fair_fight(size):
    assert 0.4 <= wins(100, party_size=size) <= 0.7


def test_care_is_worth_fifteen_points_or_more():
    careful = wins(150)
    assert 0.5 <= careful <= 0.7
    assert careful - wins(150, policy="plain") >= 0.15


def test_four_ready_made_heroes_win_between_four_and_seven_fights_in_ten():
    results = played_out(120, rulings=AS_RELEASED)
    assert 0.4 <= sum(result.outcome == "victory" for result in results) / len(results) <= 0.7
    assert 8 <= median(result.length for result in results) <= 25


def test_a_piloted_hero_chooses_the_same_wherever_the_secrets_lie():
    play, rng, compared = unattended(1, map=7), random.Random(1), 0
    for _ in range(2000):
        if not run_autopilot(GAME, play, 1):
            break
        if isinstance(play.state.turn, HeroTurn) and not play.state.questions:
            twin = Play(saves.copy(play.state), AUTOPILOT_PLAYER, play.room, play.house, play.house)
            disguise(twin.state, None, rng)
            hero = play.state.turn.hero
            assert GAME.pilot_character(twin, hero) == GAME.pilot_character(play, hero)
            compared += 1
    assert compared > 20


def test_alone_you_see_no_secret_and_can_follow_your_companions_on_the_map():
    fight = Bench("cabour", solo=True, players=1, scenario={})
    fight.act("p1", "claim")
    fight.act("p1", "begin", dice=None)
    fight.act("p1", "end_turn", dice=None)
    assert (fight.view("p1").secrets, fight.view("p1").round) == (None, 2)
    movers = {event.cue.who for event in fight.log("p1") if event.cue and event.cue.kind == "move"}
    assert movers == {hero.id for hero in fight.state.heroes[1:]}


@pytest.mark.parametrize(
    ("size", "words", "most"), [(1, "almost never", 1), (2, "seldom", 4), (3, "usually lose", 9)]
)
def test_a_small_party_is_truly_told_what_it_faces(size, words, most):
    fight = Bench("cabour", solo=True, players=1, scenario={"party_size": size + 1}, **AS_RELEASED)
    fight.act("p1", "claim")
    leave = fight.offers("p1", "dismiss_hero")[-1]
    fight.send("p1", leave.action, leave.defaults)
    assert words in fight.offer("p1", "begin").price
    plays = [unattended(seed, AS_RELEASED, party_size=size) for seed in range(20)]
    for play in plays:
        run_autopilot(GAME, play, 5000)
    assert sum(play.state.outcome == "victory" for play in plays) <= most


@pytest.mark.parametrize(("size", "rulings"), [(4, {}), (1, {"dragon_hp": 5})])
def test_a_full_party_or_a_weakened_dragon_brings_no_warning(size, rulings):
    fight = Bench("cabour", solo=True, players=1, scenario={"party_size": size}, **AS_RELEASED | rulings)
    fight.act("p1", "claim")
    assert not fight.offer("p1", "begin").price
