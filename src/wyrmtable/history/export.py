"""A table as one JSON file, and back."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict, replace

from wyrmtable.engine import saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.packs.model import MOST_HANDOUTS
from wyrmtable.engine.schema.fields import Id, Line, Name
from wyrmtable.engine.schema.images import images_in
from wyrmtable.engine.schema.reading import nests_deeper, read
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Pace, Role
from wyrmtable.errors import Forbidden, Malformed, Unknown
from wyrmtable.games import find_game
from wyrmtable.history.export_history import (
    DAMAGED,
    ExportedSave,
    checked,
    dump_within_limit,
    latest_that_fit,
)
from wyrmtable.history.export_pack import ExportedPack, checked_pack, exported_pack
from wyrmtable.history.export_pictures import CarriedPictures
from wyrmtable.tables import keys
from wyrmtable.tables.actions.chat import Note, NoteText, Say
from wyrmtable.tables.deadlines import Deadline
from wyrmtable.tables.limits import MOST_CHARACTERS, MOST_SEATS
from wyrmtable.tables.model import Change, Entry, Person, Safety, Save, Setup, ShownHandout, Table, Undo
from wyrmtable.tables.seating import hash_of

FORMAT = "wyrmtable-table"
VERSION = 2
"""Release 0.1.0 reads only version 1. It would pass over a pack, pictures and a state's newer fields."""
LARGEST_EXPORT = 64 * 1024 * 1024
MOST_UNPACKED = 2048 * 1024 * 1024
INCOHERENT = f"{DAMAGED}: the game in it does not hold together."

_SEATS = f"{DAMAGED}: its seats do not add up."
_SEAT_ID = r"^seat-[1-9][0-9]{0,8}$"
_MIB = 1024 * 1024
_LARGEST_ENTRY = 8 * _MIB
_ROOM_FOR_NEEDED_SAVES = _MIB // 4
_LARGEST_CUE = 8 * 1024
_MOST_LINES = 1_000_000
_DEEPEST = 210
"""Room for the arguments of any command that a server could have taken."""

_encode = msgspec.json.Encoder().encode
_decode_entry = msgspec.json.Decoder(Entry).decode


class ExportedSeat(Struct):
    id: Annotated[str, Meta(pattern=_SEAT_ID)]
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


class Import(Struct):
    latest: Change
    """The table, with its last entry and its last save."""
    earlier_entries: list[PackedEntry]
    earlier_saves: list[ExportedSave]
    pictures: dict[str, bytes]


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
    encoded = [_encode(Entry(entry.seq, 0) if _is_anothers(entry, by) else entry) for entry in entries]
    room = largest - len(_encode(export)) - sum(len(entry) + len(",") for entry in encoded)
    named = images_in([table.state, export.handouts, table.pack])
    room = carried.take(named, room - _ROOM_FOR_NEEDED_SAVES) + _ROOM_FOR_NEEDED_SAVES
    earlier = carried.noting(table.game, (save for save in history if save.seq < table.save_seq))
    needed = {1, table.undo.to} if table.undo else {1}
    export.earlier_saves = latest_that_fit(earlier, needed, room, most_unpacked)
    if carried.earlier:
        carried.take(reversed(carried.earlier), room - len(_encode(export.earlier_saves)))
    export.pictures = carried.bodies
    kept = {table.save_seq, *(save.seq for save in export.earlier_saves)}
    marked = [entry if seq in kept else _without_save(entry) for seq, entry in enumerate(encoded, 1)]
    left_out = sum(entry != whole for entry, whole in zip(marked, encoded, strict=True))
    return ExportFile(
        _encode(asdict(export) | {"entries": list(map(Raw, marked))}), left_out, carried.left_out
    )


def import_table(file: bytes, token: str, now: float, most_unpacked: int = MOST_UNPACKED) -> Import:
    """Validates an export, and makes a new table of it.

    `token` opens the seat of whoever exported it, who becomes the owner. The others need new links.
    The caller checks its pictures.
    """
    if file.startswith(b"PK"):
        raise Malformed("This file is an archive, not one table. If it is a campaign, import it as one.")
    return read_export(file, token, now, most_unpacked)


def read_export(file: bytes, token: str | None, now: float, most_unpacked: int) -> Import:
    """With no `token`, the table has no owner, as in a campaign."""
    export, raw_entries = _read(file)
    if token and not any(one.id == export.exported_by and one.role != "spectator" for one in export.seats):
        raise Malformed(_SEATS)
    try:
        game = find_game(export.game)
    except Unknown:
        raise Malformed(f"This export is of “{export.game}”, a game that this Wyrmtable lacks.") from None
    # The defaults that a file leaves out take room when they are stored.
    entries = list(_checked_entries(raw_entries, room=2 * len(file) + _MIB))
    saved = _check_history(export, entries)
    people = tuple(_person(seat, export, token) for seat in export.seats)
    pack = checked_pack(game, export.pack, export.pictures) if export.pack else None
    setup = Setup(
        title=export.title,
        invites=keys.new_invites(),
        people=people,
        seats_made=export.seats_made,
        pace=export.pace,
        players_enter_dice=export.players_enter_dice,
        voided=tuple(export.voided),
        deadline=export.deadline,
        safety=export.safety,
        imported=True,
        pack=hash_of(game, pack),
        handouts=tuple(export.handouts),
    )
    state = saves.load(game, export.state_version, msgspec.json.encode(export.state))
    state.portraits = {key: image for key, image in state.portraits.items() if image in export.pictures}
    table = Table(keys.new_table_id(), game, setup, len(entries), state, saved[-1], export.undo, pack=pack)
    last_save = Save(table.save_seq, game.version, dump_within_limit(state), export.undo)
    try:
        history = list(checked(game, export.earlier_saves, most_unpacked))
        cast = [character.id for character in game.cast(table.look(AUTOPILOT_REFEREE, now))]
    except (Malformed, MemoryError):
        raise
    except Exception as error:
        raise Malformed(INCOHERENT) from error
    if len(cast) > MOST_CHARACTERS or len(set(cast)) < len(cast):
        raise Malformed(f"{DAMAGED}: it has too many characters, or one twice.")
    last_entry = _decode_entry(zlib.decompress(entries.pop().zlib))
    return Import(Change(None, table, [last_entry], [last_save]), entries, history, export.pictures)


def _without_save(encoded: bytes) -> bytes:
    entry = _decode_entry(encoded)
    return _encode(replace(entry, saved=False)) if entry.saved else encoded


def _is_anothers(entry: Entry, by: Person) -> bool:
    if entry.action == Note.ID:
        return entry.seat != by.id
    audiences = (event.audience for event in entry.events)
    return entry.action == Say.ID and any(
        heard and not heard.referee and by.id not in heard.seats for heard in audiences
    )


def _decoded(text: bytes | Raw, kind: Any = Any, otherwise: str = "") -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError:
        raise Malformed(otherwise or f"{DAMAGED}: it holds a number that is far too large.") from None
    except (ValueError, RecursionError):
        raise Malformed("This file is not JSON, or it has been cut short.") from None


def _shallow(data: object) -> object:
    if nests_deeper(data, _DEEPEST):
        raise Malformed(f"{DAMAGED}: it has lists within lists, too many deep.")
    return data


def check_version(version: object, latest: int, damaged: str) -> None:
    if type(version) is not int or version < 1:
        raise Malformed(f"{damaged}: it does not say which format it is in.")
    if version > latest:
        raise Malformed(
            f"This export is in format {version}, and this Wyrmtable reads up to {latest}. "
            "Upgrade Wyrmtable to import it."
        )


def _read(file: bytes) -> tuple[Export, list[Raw]]:
    """Decodes all but the entries, which are decoded one at a time to save memory."""
    foreign = "This file is not a table exported from Wyrmtable."
    parts = _decoded(file.removeprefix(b"\xef\xbb\xbf"), dict[str, Raw], foreign)
    wanted = set(Export.__struct_fields__) - {"entries", "pictures"}
    data = {name: _decoded(part) for name, part in parts.items() if name in wanted}
    if data.get("format") != FORMAT:
        raise Malformed(foreign)
    check_version(data.get("version"), VERSION, DAMAGED)
    export = read(Export, _shallow(data | {"entries": []}), DAMAGED)
    unreadable = f"{DAMAGED}: its pictures cannot be read."
    export.pictures = _decoded(parts.get("pictures", b"{}"), dict[str, bytes], unreadable)
    ids = [seat.id for seat in export.seats]
    if (
        len(set(ids)) < len(ids)
        or any(int(seat_id.removeprefix("seat-")) > export.seats_made for seat_id in ids)
        or sum(seat.role == "referee" for seat in export.seats) > 1
    ):
        raise Malformed(_SEATS)
    return export, _decoded(parts.get("entries", b"[]"), list[Raw], f"{DAMAGED}: “entries” must be a list.")


def _checked_entries(raw_entries: list[Raw], room: int) -> Iterator[PackedEntry]:
    lines = 0
    for number, raw in enumerate(raw_entries, 1):
        too_large = f"{DAMAGED}: entry {number} is larger than any command makes."
        if len(raw) > _LARGEST_ENTRY:
            raise Malformed(too_large)
        entry = read(Entry, _shallow(_decoded(raw)), f"{DAMAGED}, in entry {number}")
        for event in entry.events:
            _drop_large_cues(event)
        encoded = _encode(entry)
        room -= len(encoded)
        if room < 0 or len(encoded) > _LARGEST_ENTRY:
            raise Malformed(too_large)
        lines += len(entry.events) or 1
        if lines > _MOST_LINES:
            raise Malformed(f"This export’s story is too long to import: the most is {_MOST_LINES:,} lines.")
        yield PackedEntry(entry.seq, entry.saved, zlib.compress(encoded))


def _drop_large_cues(event: Event | None) -> None:
    """Drops oversized animation cues: they have no type to bound them, and a log page loads many."""
    while event is not None:
        if event.cue is not None and len(_encode(event.cue)) > _LARGEST_CUE:
            event.cue = None
        event = event.public


def _check_history(export: Export, entries: list[PackedEntry]) -> list[int]:
    """Returns the seqs that have a save."""
    saved = [entry.seq for entry in entries if entry.saved]
    undos = [export.undo, *(save.undo for save in export.earlier_saves)]
    if (
        any(entry.seq != seq for seq, entry in enumerate(entries, 1))
        or saved[:1] != [1]
        or [save.seq for save in export.earlier_saves] != saved[:-1]
        or not {undo.to for undo in undos if undo} <= set(saved)
        or not all(re.fullmatch(_SEAT_ID, undo.seat) for undo in undos if undo)
        or not all(1 <= low < high < saved[-1] for low, high in export.voided)
        or any(earlier[1] > later[0] for earlier, later in pairwise(export.voided))
    ):
        raise Malformed(f"{DAMAGED}: part of its history is missing or out of order.")
    return saved


def _person(seat: ExportedSeat, export: Export, token: str | None) -> Person:
    token_hash = keys.hashed(token) if token and seat.id == export.exported_by else ""
    return Person(seat.id, seat.name, seat.role, bool(token_hash), seat.away, seat.note, token_hash)
