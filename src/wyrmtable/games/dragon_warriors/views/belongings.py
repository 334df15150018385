"""Items and spells, as their cards show them."""

from collections.abc import Iterable

from msgspec import Struct

from wyrmtable.games.dragon_warriors.items import Carried, ItemKind, keyed
from wyrmtable.games.dragon_warriors.spells import Effect, Spell


class ItemView(Struct):
    key: str
    """The `item` argument of the actions that can be taken on it."""
    name: str
    kind: ItemKind
    text: str
    terms: str
    """What it does, with its uses left and its worth."""
    ready: bool
    """Whether it is wielded or worn."""
    emblem: str


class SpellView(Struct):
    name: str
    level: int
    effect: Effect
    text: str
    terms: str


def item_views(items: Iterable[Carried]) -> list[ItemView]:
    return [
        ItemView(key, one.name, one.kind, one.text, one.terms, one.ready, one.emblem)
        for key, one in keyed(items).items()
    ]


def spell_views(spells: Iterable[Spell]) -> list[SpellView]:
    return [SpellView(one.name, one.level, one.effect, one.text, one.terms) for one in spells]
