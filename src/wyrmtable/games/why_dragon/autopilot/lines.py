"""Deals the autopilot's prompts, so that none comes twice until its whole pile has been used."""

from collections.abc import Sequence
from typing import TypeVar

from wyrmtable.engine.dealing import deal
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules.solo import tells_tales
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import Hunt, Play, Plot

T = TypeVar("T")


def plot_of(hunt: Hunt) -> Plot:
    if hunt.plot is None:
        hunt.plot = Plot()
    return hunt.plot


def fresh(play: Play, pile: str, options: Sequence[T]) -> T:
    told = plot_of(play.state).told.setdefault(pile, [])
    if len(told) >= len(options):
        told.clear()
    told.append(play.house.pick([at for at in range(len(options)) if at not in told]))
    return options[told[-1]]


def has_fresh(hunt: Hunt, pile: str, size: int) -> bool:
    return len(plot_of(hunt).told.get(pile, ())) < size


def pile_of(play: Play, sort: str, name: str) -> str:
    """A pack may give a place a Barrier's name, or an occasion's. Saves without one have bare names."""
    return f"{sort} {name}" if play.room.pack else name


def line(play: Play, pile: str, hunter: Hunter | None = None) -> str:
    lines = content.lines(play, pile)
    return filled(
        play.state, deal(play, pile, lines) if tells_tales(play) else fresh(play, pile, lines), hunter
    )


def say(play: Play, pile: str, hunter: Hunter | None = None) -> None:
    play.tell(line(play, pile, hunter))
