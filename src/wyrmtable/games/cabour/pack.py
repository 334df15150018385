"""What a pack holds: one map, the relic, the dragon and heroes.

The dragon's numbers are rulings, so they are in the pack's `rulings`: `dragon_hp`, `dragon_attack` and
`crush_dice`, which are the house's, and `dragon_move`, `dragon_reach`, `bite_die`, `claws_die`, `tail_die`
and `breath_dice`, which are the author's until they are changed.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable.engine import Image, Pack, Words, about, shipped_pack
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.forms import HeroSheet
from wyrmtable.games.cabour.rules.geometry import LONGEST_SIDE, SquareName
from wyrmtable.games.cabour.rules.mechanics import ENTRANCES
from wyrmtable.games.cabour.sheet import POWER_LABELS, Power
from wyrmtable.games.cabour.state import Title

MOST_HEROES = 12


class BattleMap(Struct, kw_only=True, forbid_unknown_fields=True):
    """Squares are named as in a spreadsheet: A1 is the top left, and column AA follows Z."""

    rows: Annotated[list[Annotated[str, Meta(max_length=LONGEST_SIDE)]], Meta(max_length=LONGEST_SIDE)] = []
    """From the top, 8 to 60 each way. With none, the ready-made map is played.

    A letter is a square: `.` ground, `~` chasm, `=` bridge, `h` hill, `T` tower, `o` hollow tower, `t` tree,
    `r` ruin or wall, `x` rubble.
    """
    backdrop: Backdrop = field(default_factory=Backdrop)
    start: Annotated[SquareName, about("Where the heroes start")] = ""
    """If it is blank, they start on open ground by the middle of the west edge."""
    entrances: Annotated[list[SquareName], Meta(max_length=ENTRANCES), about("Hidden entrances")] = []
    """There are always six. Those that are not given are hidden at random, afresh for each table."""
    relic: Annotated[SquareName, about("Where the relic lies")] = ""
    """If it is blank, it is hidden at random, by a ruin if there is one."""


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


class PackHero(HeroSheet, kw_only=True):
    portrait: Image = ""


class CabourPack(Pack, kw_only=True):
    map: BattleMap = field(default_factory=BattleMap)
    relic: PackRelic = field(default_factory=PackRelic)
    dragon: PackDragon = field(default_factory=PackDragon)
    heroes: Annotated[list[PackHero], Meta(max_length=MOST_HEROES)] = []
    """Each has 6 points of stats. With none, players take the ready-made heroes."""

    @property
    def characters(self) -> Sequence[PackHero]:
        return self.heroes


READY_MADE = shipped_pack("wyrmtable.games.cabour.content", CabourPack)
