"""Whole games, played by the autopilot through the real rules."""

from collections import Counter
from typing import Any

from msgspec import Struct

from wyrmtable.chance import RandomChance
from wyrmtable.engine import saves
from wyrmtable.engine.autopilot import run_autopilot
from wyrmtable.engine.events import Event
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Policy, Room
from wyrmtable.engine.state import AnyState
from wyrmtable.errors import Malformed
from wyrmtable.formats.scenarios import Plan
from wyrmtable.games import find_game

MOST_ACTIONS = 20_000
MOST_RUNS = 10_000_000
UNFINISHED = "unfinished"

_LARGEST_BATCH = 200


class Trial(Struct, frozen=True):
    """Where every run starts: a scenario, or a game under way. It can be sent to another process."""

    game_id: str
    rulings: Struct
    seed: int | str
    scenario: Struct | None = None
    state: AnyState | None = None
    now: float = 0.0
    pack: Pack | None = None
    policy: Policy = "careful"

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_id)


def trial_of(plan: Plan, seed: int | str, policy: Policy = "careful") -> Trial:
    if policy == "plain" and not plan.game.plain_policy:
        raise Malformed("This game has no plain policy.")
    return Trial(plan.game.id, plan.rulings, seed, scenario=plan.scenario, pack=plan.pack, policy=policy)


class Tally(Struct):
    """Running counts and sums of results, so that memory does not grow with the runs."""

    runs: int = 0
    actions: int = 0
    outcomes: dict[str, int] = {}
    lengths: dict[int, int] = {}
    deaths: dict[int, int] = {}
    figures: dict[str, float] = {}
    squares: dict[str, float] = {}

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.actions += other.actions
        for name in ("outcomes", "lengths", "deaths", "figures", "squares"):
            mine = getattr(self, name)
            for key, value in getattr(other, name).items():
                mine[key] = mine.get(key, 0) + value


def batches(runs: int, largest: int = _LARGEST_BATCH) -> range:
    """Each batch's first run. They depend on `runs` alone, so sums round alike with any number of workers."""
    if not 1 <= runs <= MOST_RUNS:
        raise Malformed(f"The number of runs must be from 1 to {MOST_RUNS:,}.")
    return range(0, runs, max(5, min(largest, runs // 100)))


def play_one(trial: Trial, run: int, *, narrating: bool = False) -> tuple[Play[Any], int]:
    """The finished game, and how many actions it took."""
    game = trial.game
    house = RandomChance(f"{trial.seed}/{run}", logged=narrating)
    state = game.state_type(rulings=trial.rulings) if trial.state is None else saves.copy(trial.state)
    room = Room(now=trial.now, pack=trial.pack, policy=trial.policy)
    play = Play(state, AUTOPILOT_REFEREE, room, house, house, narrating=narrating)
    if trial.state is None:
        game.lay_out(play, trial.scenario)
        game.set_up(play)
    game.advance(play)
    return play, run_autopilot(game, play, MOST_ACTIONS)


def play_batch(trial: Trial, runs: int, first: int, largest: int = _LARGEST_BATCH) -> Tally:
    game, tally = trial.game, Tally()
    outcomes: Counter[str] = Counter()
    for run in range(first, min(runs, first + batches(runs, largest).step)):
        play, actions = play_one(trial, run)
        tally.runs += 1
        tally.actions += actions
        result = game.result(play.state)
        outcomes[result.outcome if result else UNFINISHED] += 1
        if result:
            tally.lengths[result.length] = tally.lengths.get(result.length, 0) + 1
            tally.deaths[result.deaths] = tally.deaths.get(result.deaths, 0) + 1
            for name, value in result.figures.items():
                tally.figures[name] = tally.figures.get(name, 0) + value
                tally.squares[name] = tally.squares.get(name, 0) + value * value
    tally.outcomes = dict(outcomes)
    return tally


def story(trial: Trial) -> list[Event]:
    """The first run, as its referee would read it."""
    return play_one(trial, 0, narrating=True)[0].events
