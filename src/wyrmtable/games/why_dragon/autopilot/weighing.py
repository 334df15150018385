"""How the careful autopilot weighs an approach: in wounds, by its exact odds."""

from functools import cache

from wyrmtable.games.why_dragon.rules import approaches
from wyrmtable.games.why_dragon.rules.mechanics import ASH, CONSUMED, GRADES, roll_odds
from wyrmtable.games.why_dragon.sheet import Hunter, Stat
from wyrmtable.games.why_dragon.state import Challenge, Hunt

_OPENING = 3.0
_REWARDS = {"prying": 0.6 * _OPENING, "rallying": 1.0}
_PYRE = (1.0, 1.5, 2.5, 9.0, 0.0)
"""What the next mark costs, by the marks already there."""


@cache
def _odds(score: int) -> tuple[float, ...]:
    return tuple(float(roll_odds(score).get(grade, 0)) for grade in GRADES)


def worth(hunt: Hunt, hunter: Hunter, challenge: Challenge, stat: Stat) -> float:
    miss, partial, full = _odds(hunter.stat(stat))
    approach = challenge.approaches.get(stat)
    goal = 0.0 if challenge.aim == "survive" else _OPENING * (2 if challenge.aim == "kill" else 1)
    pyre = _PYRE[min(hunter.pyre, CONSUMED)]
    if approach == "fiery":
        return goal - (miss + partial) * pyre
    hurt = approaches.hurt_by(hunt, approach, challenge)
    burnt = hunter.stat(challenge.danger) - hurt <= ASH
    lost = (hurt + burnt * pyre if hurt else 1.5) - (goal / 2 if approach == "dogged" else 0)
    cost = 0.0 if approach == "wary" else 1.0
    if approaches.is_whole_scale(hunt, challenge):
        cost = goal / 2
    gain = (partial + full) * (goal + _REWARDS.get(approach or "", 0.0))
    return gain + (full * _OPENING if approach == "bold" else 0.0) - partial * cost - miss * lost
