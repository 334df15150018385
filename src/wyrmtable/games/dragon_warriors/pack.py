"""What a pack holds. Its parts name one another, and the ready-made pack supplies any that it lacks."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta, field

from wyrmtable.engine import Emblem, Image, Name, Pack, Words, about
from wyrmtable.games.dragon_warriors.delves import Delve
from wyrmtable.games.dragon_warriors.forms import AdventurerRow
from wyrmtable.games.dragon_warriors.items import MOST_CARRIED, MOST_LEARNT, Coin, Item
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.scenes import MOST_SCENES, Adventure, Names, Scene
from wyrmtable.games.dragon_warriors.sheet import Numbers
from wyrmtable.games.dragon_warriors.spells import Spell

MOST_ADVENTURES = 20
MOST_DELVES = 5
MOST_OF_A_KIND = 100


class Foe(Numbers, kw_only=True):
    """Scenes are written for a party of four: a band's number, or a lone foe's HP, is scaled to any other."""

    portrait: Annotated[Image, about("Portrait")] = ""
    emblem: Emblem = ""
    knows: Annotated[Names, about("Its own spells")] = []
    """Beside the common ones. It needs a MAGICAL ATTACK and Magic Points to cast any."""


class PackSpell(Spell, kw_only=True):
    common: Annotated[bool, about("Every caster knows it")] = False
    """Otherwise it is a secret until its card is found, or the Host gives it."""


class PackAdventurer(AdventurerRow, kw_only=True):
    """The four characteristics before Looks should make 40. Scores that are left out are worked out."""

    portrait: Annotated[Image, about("Portrait")] = ""
    coin: Coin = 0
    carries: Annotated[list[Name], Meta(max_length=MOST_CARRIED), about("Items")] = []
    knows: Annotated[list[Name], Meta(max_length=MOST_LEARNT), about("Spells of their own")] = []


class PackScene(Scene, kw_only=True):
    notes: Words = field(default="", name="notes")


class PackAdventure(Adventure, kw_only=True):
    scenes: Annotated[list[PackScene], Meta(max_length=MOST_SCENES)] = []  # type: ignore[assignment]

    @classmethod
    def of(cls, adventure: Adventure) -> Self:
        return recast(adventure, cls, scenes=[recast(scene, PackScene) for scene in adventure.scenes])


class AdventurePack(Pack, kw_only=True):
    """A layout of `adventure = TITLE` plays one adventure, and with `scene = TITLE` only that scene."""

    adventures: Annotated[list[PackAdventure], Meta(max_length=MOST_ADVENTURES)] = []
    """In the order that a campaign plays them."""
    delves: Annotated[list[Delve], Meta(max_length=MOST_DELVES)] = []
    """Adventures that are dealt afresh each time."""
    foes: Annotated[list[Foe], Meta(max_length=MOST_OF_A_KIND)] = []
    spells: Annotated[list[PackSpell], Meta(max_length=MOST_OF_A_KIND)] = []
    usual_spells: Annotated[bool, about("Casters know the ready-made spells too")] = True
    items: Annotated[list[Item], Meta(max_length=MOST_OF_A_KIND)] = []
    adventurers: Annotated[list[PackAdventurer], Meta(max_length=16)] = []
    """With none, players take the ready-made ones."""

    @property
    def characters(self) -> Sequence[PackAdventurer]:
        return self.adventurers

    @cached_property
    def plain_adventures(self) -> list[Adventure]:
        """As a table stores them."""
        return [
            recast(one, Adventure, scenes=[recast(scene, Scene) for scene in one.scenes])
            for one in self.adventures
        ]

    @cached_property
    def foes_by_name(self) -> dict[str, Foe]:
        return {foe.name: foe for foe in self.foes}

    @cached_property
    def spells_by_name(self) -> dict[str, Spell]:
        """As a table stores them."""
        return {one.name: recast(one, Spell) for one in self.spells}

    @cached_property
    def common_spells(self) -> list[Spell]:
        return [recast(one, Spell) for one in self.spells if one.common]

    @cached_property
    def items_by_name(self) -> dict[str, Item]:
        return {item.name: item for item in self.items}
