"""A simulation's report: outcomes and averages, with confidence intervals."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

import msgspec
from msgspec import Struct

from wyrmtable.analysis.simulation import UNFINISHED, Tally, Trial

_Z = 1.959963984540054
"""95% of a normal distribution lies within this many deviations."""


class Share(Struct):
    """How often an outcome came, and 95% bounds on its true chance."""

    count: int
    low: float
    high: float


class Average(Struct):
    mean: float
    low: float
    high: float


class Spread(Average):
    median: int
    counts: dict[str, int]


class Report(Struct):
    game: str
    runs: int
    seed: int | str
    outcomes: dict[str, Share]
    length: Spread | None
    """Like `deaths` and `figures`, it covers the runs that finished."""
    length_unit: str
    deaths: Spread | None
    figures: dict[str, Average]
    actions: int
    rulings: dict[str, Any]
    policy: str


def report(trial: Trial, tally: Tally) -> Report:
    game = trial.game
    finished = tally.runs - tally.outcomes.get(UNFINISHED, 0)
    outcomes = dict.fromkeys(game.outcomes, 0) | tally.outcomes
    return Report(
        game=game.id,
        runs=tally.runs,
        seed=trial.seed,
        outcomes={name: share(count, tally.runs) for name, count in outcomes.items()},
        length=_spread(tally.lengths),
        length_unit=game.length_unit,
        deaths=_spread(tally.deaths),
        figures={
            name: _average(finished, total, tally.squares[name]) for name, total in tally.figures.items()
        },
        actions=tally.actions,
        rulings=msgspec.to_builtins(trial.rulings),
        policy=game.plain_policy if trial.policy == "plain" else game.policy,
    )


def share(count: int, runs: int) -> Share:
    """A proportion with Wilson's interval, which stays accurate near 0 and 1."""
    centre = (count + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return Share(count, 0.0 if count == 0 else centre - half, 1.0 if count == runs else centre + half)


def _average(runs: int, total: float, squares: float) -> Average:
    mean = total / runs
    variance = max(0.0, squares - total * mean) / max(1, runs - 1)
    half = _Z * sqrt(variance / runs)
    return Average(mean, mean - half, mean + half)


def _spread(counts: Mapping[int, int]) -> Spread | None:
    runs = sum(counts.values())
    if not runs:
        return None
    total, squares = (sum(value**power * times for value, times in counts.items()) for power in (1, 2))
    average, seen, median = _average(runs, total, squares), 0, 0
    for median in sorted(counts):
        seen += counts[median]
        if 2 * seen >= runs:
            break
    ordered = {str(value): counts[value] for value in sorted(counts)}
    return Spread(average.mean, average.low, average.high, median, ordered)
