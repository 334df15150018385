"""Writes a table's export, within what a server would import."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict, replace

from wyrmtable.engine import saves
from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Forbidden
from wyrmtable.history.export.earlier_saves import (
    latest_that_fit,
)
from wyrmtable.history.export.format import (
    FORMAT,
    LARGEST_EXPORT,
    MOST_UNPACKED,
    VERSION,
    Export,
    ExportedSeat,
    decode_entry,
)
from wyrmtable.history.export.pack import exported_pack
from wyrmtable.history.export.pictures import CarriedPictures
from wyrmtable.tables.actions.chat import Note, Say
from wyrmtable.tables.model import Entry, Person, Save, Table

_ROOM_FOR_NEEDED_SAVES = 256 * 1024


class ExportFile(Struct):
    data: bytes
    saves_left_out: int
    pictures_left_out: int


def export_table(
    table: Table,
    by: Person,
    entries: Iterable[Entry],
    history: Iterable[Save],
    largest: int = LARGEST_EXPORT,
    most_unpacked: int = MOST_UNPACKED,
    pictures: CarriedPictures | None = None,
) -> ExportFile:
    if not by.administers:
        raise Forbidden("Only whoever runs this table can export it, since the file holds its secrets.")
    if table.setup.sealed:
        raise Forbidden(
            "This table came from a link to play a pack, and the file would hold the pack’s secrets. "
            "Ask its writer for the pack’s file."
        )
    return write_export(table, by, entries, history, largest, most_unpacked, pictures)


def write_export(
    table: Table,
    by: Person,
    entries: Iterable[Entry],
    history: Iterable[Save],
    largest: int,
    most_unpacked: int,
    pictures: CarriedPictures | None = None,
) -> ExportFile:
    """If the file would pass the limits on an import, the oldest saves are left out, and then pictures."""
    setup, carried = table.setup, pictures or CarriedPictures()
    export = Export(
        format=FORMAT,
        version=VERSION,
        game=table.game.id,
        title=setup.title,
        pace=setup.pace,
        players_enter_dice=setup.players_enter_dice,
        deadline=setup.deadline,
        safety=setup.safety,
        exported_by=by.id,
        seats=[
            ExportedSeat(p.id, p.name, p.role, p.away, p.note if p.id == by.id else "") for p in setup.people
        ],
        seats_made=setup.seats_made,
        state_version=table.game.version,
        state=msgspec.json.decode(saves.dump(table.state)),
        undo=table.undo,
        voided=list(setup.voided),
        entries=[],
        earlier_saves=[],
        handouts=list(setup.handouts),
        pack=exported_pack(table.game, table.pack) if table.pack else None,
    )
    # Encoded as they come, since a long history takes many times the room as records.
    encoded = [encode(Entry(entry.seq, 0) if _is_anothers(entry, by) else entry) for entry in entries]
    room = largest - len(encode(export)) - sum(len(entry) + len(",") for entry in encoded)
    named = images_in([table.state, export.handouts, table.pack])
    room = carried.take(named, room - _ROOM_FOR_NEEDED_SAVES) + _ROOM_FOR_NEEDED_SAVES
    earlier = carried.noting(table.game, (save for save in history if save.seq < table.save_seq))
    needed = {1, table.undo.to} if table.undo else {1}
    export.earlier_saves = latest_that_fit(earlier, needed, room, most_unpacked)
    if carried.earlier:
        carried.take(reversed(carried.earlier), room - len(encode(export.earlier_saves)))
    export.pictures = carried.bodies
    kept = {table.save_seq, *(save.seq for save in export.earlier_saves)}
    marked = [entry if seq in kept else _without_save(entry) for seq, entry in enumerate(encoded, 1)]
    left_out = sum(entry != whole for entry, whole in zip(marked, encoded, strict=True))
    return ExportFile(
        encode(asdict(export) | {"entries": list(map(Raw, marked))}), left_out, carried.left_out
    )


def _without_save(encoded: bytes) -> bytes:
    entry = decode_entry(encoded)
    return encode(replace(entry, saved=False)) if entry.saved else encoded


def _is_anothers(entry: Entry, by: Person) -> bool:
    if entry.action == Note.ID:
        return entry.seat != by.id
    audiences = (event.audience for event in entry.events)
    return entry.action == Say.ID and any(
        heard and not heard.referee and by.id not in heard.seats for heard in audiences
    )
