"""What a pack holds: one map, the relic, the dragon with its looks and lines, and heroes.

The dragon's numbers are rulings, so they are in the pack's `rulings`: `dragon_hp`, `dragon_attack` and
`crush_dice`, which are the house's, and `dragon_move`, `dragon_reach`, `bite_die`, `claws_die`, `tail_die`
and `breath_dice`, which are the author's until they are changed.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from wyrmtable.engine import Finding, Image, Pack, Words, about, shipped_pack
from wyrmtable.errors import Malformed
from wyrmtable.games.cabour.battle_map import BattleMap
from wyrmtable.games.cabour.forms import HeroSheet
from wyrmtable.games.cabour.lore import MOST_GUISES, Guise, Lines, PowerSigns
from wyrmtable.games.cabour.rules.sites import Site
from wyrmtable.games.cabour.sheet import POWER_LABELS, Power
from wyrmtable.games.cabour.state import CABOUR, UNNAMED, Look, Title
from wyrmtable.games.cabour.survey import surveyed

MOST_HEROES = 12


def _in_a_sentence(name: str) -> str:
    return re.sub(r"^The ", "the ", " ".join(name.split()))


class PackRelic(Struct, kw_only=True, forbid_unknown_fields=True):
    power: Annotated[
        Literal["any", Power], about("The relic’s power", any="Any, at random", **POWER_LABELS)
    ] = "any"
    text: Annotated[Words, about("A written relic’s power")] = ""


class PackDragon(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[Title, about("Name", "As a sentence has it, such as “Old Smoke” or “the Grey Worm”.")] = (
        ""
    )
    """Players know it from the start. If it is blank, it is “the dragon”."""
    portrait: Image = ""
    """It is the dragon's in the cast, once the dragon has been found."""

    @property
    def called(self) -> str:
        """In mid-sentence."""
        return _in_a_sentence(self.name) or UNNAMED


class PackHero(HeroSheet, kw_only=True):
    portrait: Image = ""


class CabourPack(Pack, kw_only=True):
    map: BattleMap = field(default_factory=BattleMap)
    relic: PackRelic = field(default_factory=PackRelic)
    dragon: PackDragon = field(default_factory=PackDragon)
    heroes: Annotated[list[PackHero], Meta(max_length=MOST_HEROES)] = []
    """Each has 6 points of stats. With none, players take the ready-made heroes."""
    place: Annotated[Title, about("The place", "As a sentence has it, such as “the Quarry”.")] = ""
    """If it is blank, the ready-made map is Cabour, and any other is “the ruins”."""
    lines: Lines = field(default_factory=Lines)
    guises: Annotated[list[Guise], Meta(max_length=MOST_GUISES)] = []
    powers: PowerSigns = field(default_factory=PowerSigns)

    @property
    def place_called(self) -> str:
        return _in_a_sentence(self.place) or ("the ruins" if self.has_own_map else CABOUR)

    @property
    def characters(self) -> Sequence[PackHero]:
        return self.heroes

    @cached_property
    def survey(self) -> tuple[Site | None, list[Finding]]:
        return surveyed(self.map)

    @property
    def has_own_map(self) -> bool:
        return self.map.rows != [] and self.map != READY_MADE.map

    def site(self) -> Site:
        site, mistakes = (self if self.has_own_map else READY_MADE).survey
        if site is None:
            raise Malformed(f"“map”: {mistakes[0].text}")
        return site if self.has_own_map else replace(site, seed=0)


READY_MADE = shipped_pack("wyrmtable.games.cabour.content", CabourPack)


def pack_of(look: Look) -> CabourPack:
    return look.room.pack_or(READY_MADE)
