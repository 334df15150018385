"""A map as people write it."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from wyrmtable.engine import about
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.rules.geometry import LONGEST_SIDE, SquareName
from wyrmtable.games.cabour.rules.mechanics import ENTRANCES
from wyrmtable.games.cabour.state import Encounter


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


def terrain_of(fight: Encounter) -> BattleMap:
    """What everyone knows of a table's map, as it was before play wrecked any of it."""
    return BattleMap(rows=fight.grid.rows(fight.unwrecked), start=fight.grid.name_of(fight.start))


def with_secrets(fight: Encounter) -> BattleMap:
    return replace(
        terrain_of(fight),
        backdrop=fight.backdrop or Backdrop(),
        entrances=fight.grid.names_of([entrance.square for entrance in fight.entrances]),
        relic=fight.grid.name_of(fight.relic.square),
    )
