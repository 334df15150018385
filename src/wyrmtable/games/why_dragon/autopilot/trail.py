"""Where a tale goes next and what is met there, with what its player has not seen dealt first."""

from operator import attrgetter
from typing import TypeVar

from wyrmtable.engine.dealing import deal, fingerprint, freshest
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.pack import Lure, Peril, Place
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import Play

P = TypeVar("P", bound=Peril)

_NAME, _TEXT = attrgetter("name"), attrgetter("text")


def next_place(play: Play) -> Place:
    """The Dragon's own places come first, and then those that suit any Dragon."""
    visited = set(play.state.met)
    own = [place for place in content.trail(play) if not place.lair]
    if ahead := [place for place in own if fingerprint(place.name) not in visited]:
        # The Dragon's intro leads into the first of them.
        return deal(play, "place", ahead if play.state.scene else ahead[:1], _NAME)
    return deal(play, "place", content.places(play), _NAME)


def lair(play: Play) -> Place | None:
    return next((place for place in content.trail(play) if place.lair), None)


def _unfaced(play: Play, perils: list[P]) -> list[P]:
    faced = set(play.state.met)
    return [peril for peril in perils if fingerprint(peril.text) not in faced]


def next_peril(play: Play, place: Place) -> Peril:
    perils = _unfaced(play, place.perils) or _unfaced(play, content.own(play).perils)
    return deal(play, "peril", perils or content.READY_MADE.perils, _TEXT)


def next_lure(play: Play, hunter: Hunter) -> Lure | None:
    """One for the Hunter's own Goal, unless they have seen all of those and not all that suit anyone."""
    own, common = (_unfaced(play, content.lures(play, goal)) for goal in (hunter.goal, ""))
    if not own + common:
        return None
    fresh = freshest(play, own + common, _TEXT)
    return deal(play, "temptation", [lure for lure in fresh if lure in own] or fresh, _TEXT)
