"""Deals content so that a returning player meets something new, and a day's game is the same for all."""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from wyrmtable.chance import Chance, RandomChance
from wyrmtable.engine.play import Look, Play

T = TypeVar("T")

MOST_MET = 600
"""In one game. Past it, the oldest are forgotten."""


@lru_cache(maxsize=8192)
def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


def freshest(look: Look[Any], options: Sequence[T], key: Callable[[T], str] = str) -> list[T]:
    """Those that the player has never met, or else the one that they met longest ago."""
    met, seen = look.state.met, look.room.seen
    known = {*met, *seen}
    if unmet := [one for one in options if fingerprint(key(one)) not in known]:
        return unmet
    recency = {mark: place for place, mark in enumerate((*seen, *met))}
    return [min(options, key=lambda one: recency[fingerprint(key(one))])]


def meet(play: Play[Any], *texts: str) -> None:
    """Notes what the players have been shown. It is sent to them, so a secret waits until it is revealed."""
    marks = [fingerprint(text) for text in dict.fromkeys(texts)]
    play.state.met = [*(mark for mark in play.state.met if mark not in marks), *marks][-MOST_MET:]


def dealer(play: Play[Any], purpose: str) -> Chance:
    """What to lay out content with. In a day's game, the nth deal for one purpose falls alike for all."""
    if not play.room.daily:
        return play.house
    # What is dealt cannot be taken back, whichever source dealt it.
    play.house.used = True
    return RandomChance(f"{play.room.daily}/{purpose}/{play.state.count(f'deal {purpose}')}", logged=False)


def deal(play: Play[Any], purpose: str, options: Sequence[T], key: Callable[[T], str] = str) -> T:
    """One of the freshest, which is shown at once."""
    chosen = dealer(play, purpose).pick(freshest(play, options, key))
    meet(play, key(chosen))
    return chosen
