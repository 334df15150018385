"""A table's content: its pack's, and the ready-made wherever the pack has none."""

from collections.abc import Mapping
from typing import Any

from wyrmtable.engine import Look, shipped_pack
from wyrmtable.games.why_dragon.content.strays import STRAYS
from wyrmtable.games.why_dragon.pack import (
    BarrierCard,
    GoalTale,
    HuntPack,
    Lure,
    Peril,
    Place,
    PreparedDragon,
    Stranger,
)
from wyrmtable.games.why_dragon.sheet import BarrierKind

READY_MADE = shipped_pack(__name__, HuntPack)

NAMES = ("Sigurd", "Vanda", "Skuba", "Bastian", "Fleur", "Martha", "Wulf", "Maud", "Juro", "Orm")
CLASSES = ("Knight", "King", "Bowman", "Wizard", "Maiden", "Mutant", "Trickster", "Saint")
LOOKS = ("radiant", "fair", "pale", "gaunt", "scarred", "sooty", "grim", "old", "white hair", "wild eyes")

_NOTHING = HuntPack()


def own(look: Look[Any]) -> HuntPack:
    """Only what the table's own pack has, which is nothing at a table without one."""
    return look.room.pack_or(_NOTHING)


def dragons(look: Look[Any]) -> Mapping[str, PreparedDragon]:
    return own(look).dragon_by_name or READY_MADE.dragon_by_name


def strangers(look: Look[Any]) -> list[Stranger]:
    return own(look).strangers or READY_MADE.strangers


def card_named(pack: HuntPack, name: str) -> BarrierCard | None:
    return pack.cards.get(name) or READY_MADE.cards.get(name)


def card_like(pack: HuntPack, name: str, kind: BarrierKind) -> BarrierCard | None:
    """A namesake of another kind is another Barrier, whose words would not fit."""
    namesakes = (pack.cards.get(name), READY_MADE.cards.get(name), STRAYS.get(name))
    return next((card for card in namesakes if card and card.kind == kind), None)


def places(look: Look[Any]) -> list[Place]:
    return own(look).places or READY_MADE.places


def quarry(look: Look[Any]) -> Stranger | None:
    """What is written about the Dragon on the table."""
    name = look.state.dragon_name
    return dragons(look).get(name) or next((one for one in strangers(look) if one.name == name), None)


def trail(look: Look[Any]) -> list[Place]:
    """The Dragon's own places."""
    dragon = quarry(look)
    return dragon.places if dragon else []


def every_place(look: Look[Any]) -> list[Place]:
    """The Dragon's own come first, and hide any namesakes."""
    first = {place.name: place for place in trail(look)}
    return [*first.values(), *(place for place in places(look) if place.name not in first)]


def place_named(look: Look[Any], name: str) -> Place | None:
    return next((place for place in (*trail(look), *places(look)) if place.name == name), None)


def perils_anywhere(look: Look[Any]) -> list[Peril]:
    return own(look).perils or READY_MADE.perils


def temptations(look: Look[Any], goal: str) -> list[Lure]:
    """Those for one Goal, or with no `goal` those for anyone."""
    wanted = goal.strip().casefold()
    for pack in (own(look), READY_MADE):
        if found := [lure for lure in pack.temptations if lure.goal.strip().casefold() == wanted]:
            return found
    return []


def _tales(pack: HuntPack, goal: str) -> list[GoalTale]:
    return [tale for tale in pack.goals if tale.goal.strip().casefold() == goal.strip().casefold()]


def lures(look: Look[Any], goal: str) -> list[Lure]:
    """As `temptations`, along with those of the Goal's tale."""
    for pack in (own(look), READY_MADE):
        found = [lure for tale in _tales(pack, goal) for lure in tale.temptations]
        found += [
            lure for lure in pack.temptations if lure.goal.strip().casefold() == goal.strip().casefold()
        ]
        if found:
            return found
    return []


def passages(look: Look[Any], goal: str, part: str) -> list[str]:
    """One part of a Goal's tale, or with no `goal` that part for anyone."""
    dragon_lives = look.state.ending != "victory"
    names = (f"{part}_despite", part) if dragon_lives and part in ("denied", "life") else (part,)
    for pack in (own(look), READY_MADE):
        for name in names:
            if found := [text for tale in _tales(pack, goal) for text in getattr(tale, name) if text.strip()]:
                return found
    return []


def lines(look: Look[Any], occasion: str) -> list[str]:
    return own(look).lines.pile(occasion) or READY_MADE.lines.pile(occasion)
