"""What an export holds. Its field names are a stored format."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from wyrmtable.engine.packs.model import MOST_HANDOUTS
from wyrmtable.engine.schema.fields import Id, Line, Name
from wyrmtable.engine.seats import Pace, Role
from wyrmtable.history.export.earlier_saves import (
    ExportedSave,
)
from wyrmtable.history.export.pack import ExportedPack
from wyrmtable.tables.actions.chat import NoteText
from wyrmtable.tables.deadlines import Deadline
from wyrmtable.tables.limits import MOST_SEATS
from wyrmtable.tables.model import Entry, Safety, ShownHandout, Undo
from wyrmtable.units import MIB

FORMAT = "wyrmtable-table"
VERSION = 2
"""Release 0.1.0 reads only version 1. It would pass over a pack, pictures and a state's newer fields."""
LARGEST_EXPORT = 64 * MIB
MOST_UNPACKED = 2048 * MIB
SEAT_ID = r"^seat-[1-9][0-9]{0,8}$"

decode_entry = msgspec.json.Decoder(Entry).decode


class ExportedSeat(Struct):
    id: Annotated[str, Meta(pattern=SEAT_ID)]
    name: Name
    role: Role
    away: bool
    note: NoteText


class Export(Struct):
    format: str
    version: int
    game: Id
    title: Line
    pace: Pace
    players_enter_dice: bool
    deadline: Deadline
    safety: Safety
    exported_by: Id
    seats: Annotated[list[ExportedSeat], Meta(max_length=MOST_SEATS)]
    seats_made: Annotated[int, Meta(ge=1, le=10**8)]
    state_version: int
    state: dict[str, Any]
    undo: Undo | None
    voided: list[tuple[int, int]]
    entries: list[Entry]
    earlier_saves: list[ExportedSave]
    handouts: Annotated[list[ShownHandout], Meta(max_length=MOST_HANDOUTS)] = []
    pack: ExportedPack | None = None
    pictures: dict[str, bytes] = {}
    """Each one's WebP, by its id. In a campaign's export they are empty, and the archive has them."""


class PackedEntry(Struct):
    seq: int
    saved: bool
    zlib: bytes
