"""Checks an export, and makes a new table of it."""

import codecs
import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Raw, Struct

from wyrmtable.engine import saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.schema.reading import nests_deeper, read
from wyrmtable.engine.seats import AUTOPILOT_REFEREE
from wyrmtable.errors import Malformed, Unknown
from wyrmtable.games import find_game
from wyrmtable.history.export.earlier_saves import (
    DAMAGED,
    LARGEST_SAVE,
    TOO_LARGE,
    ExportedSave,
    check_size,
    checked,
    dump_within_limit,
)
from wyrmtable.history.export.format import (
    FORMAT,
    LARGEST_EXPORT,
    MOST_UNPACKED,
    SEAT_ID,
    VERSION,
    Export,
    ExportedSeat,
    PackedEntry,
    decode_entry,
)
from wyrmtable.history.export.pack import checked_pack
from wyrmtable.tables import keys
from wyrmtable.tables.limits import MOST_CHARACTERS
from wyrmtable.tables.model import Change, Entry, Person, Save, Setup, Table
from wyrmtable.tables.seating import hash_of
from wyrmtable.units import MIB

INCOHERENT = f"{DAMAGED}: the game in it does not hold together."

_SEATS = f"{DAMAGED}: its seats do not add up."
_LARGEST_ENTRY = 8 * MIB
_LARGEST_CUE = 8 * 1024
_MOST_LINES = 1_000_000
_TOO_LONG = f"This export’s story is too long to import: the most is {_MOST_LINES:,} lines."
_MOST_ENTRY_LINES = 50_000
"""A page of the log holds whole entries, and every seat is sent one."""
_DEEPEST = 210
"""Room for the arguments of any command that a server could have taken."""


class Import(Struct):
    latest: Change
    """The table, with its last entry and its last save."""
    earlier_entries: list[PackedEntry]
    earlier_saves: list[ExportedSave]
    pictures: dict[str, bytes]


def import_table(
    file: bytes, token: str, now: float, most_unpacked: int = MOST_UNPACKED, quota: int = LARGEST_EXPORT
) -> Import:
    """Validates an export, and makes a new table of it.

    `token` opens the seat of whoever exported it, who becomes the owner. The others need new links.
    Its pictures may take `quota` bytes, and the caller checks what they are.
    """
    if file.startswith(b"PK"):
        raise Malformed("This file is an archive, not one table. If it is a campaign, import it as one.")
    return read_export(file, token, now, most_unpacked, quota)


def read_export(
    file: bytes, token: str | None, now: float, most_unpacked: int, quota: int = LARGEST_EXPORT
) -> Import:
    """With no `token`, the table has no owner, as in a campaign."""
    export, raw_entries = _read(file)
    if token and not any(one.id == export.exported_by and one.role != "spectator" for one in export.seats):
        raise Malformed(_SEATS)
    try:
        game = find_game(export.game)
    except Unknown:
        raise Malformed(f"This export is of “{export.game}”, a game that this Wyrmtable lacks.") from None
    check_quota(sum(map(len, export.pictures.values())), quota)
    if len(raw_entries) > _MOST_LINES:
        raise Malformed(_TOO_LONG)
    check_size(export.earlier_saves, most_unpacked)
    # The defaults that a file leaves out take room when they are stored.
    entries = list(_checked_entries(raw_entries, room=2 * len(file) + MIB))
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
        history = list(checked(game, export.earlier_saves))
        cast = [character.id for character in game.cast(table.look(AUTOPILOT_REFEREE, now))]
    except (Malformed, MemoryError):
        raise
    except Exception as error:
        raise Malformed(INCOHERENT) from error
    if len(cast) > MOST_CHARACTERS or len(set(cast)) < len(cast):
        raise Malformed(f"{DAMAGED}: it has too many characters, or one twice.")
    last_entry = decode_entry(zlib.decompress(entries.pop().zlib))
    return Import(Change(None, table, [last_entry], [last_save]), entries, history, export.pictures)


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


def check_quota(size: int, quota: int) -> None:
    if size > quota:
        raise Malformed(
            f"This export has more pictures than the {quota // MIB:,} MiB that this server takes."
        )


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
    parts = _decoded(file.removeprefix(codecs.BOM_UTF8), dict[str, Raw], foreign)
    if len(parts.get("state", b"")) > LARGEST_SAVE and parts.get("format") == Raw(f'"{FORMAT}"'):
        raise Malformed(TOO_LARGE)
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
            raise Malformed(f"{too_large} The most is {_LARGEST_ENTRY // MIB} MiB.")
        entry = read(Entry, _shallow(_decoded(raw)), f"{DAMAGED}, in entry {number}")
        if len(entry.events) > _MOST_ENTRY_LINES:
            raise Malformed(f"{too_large} The most is {_MOST_ENTRY_LINES:,} lines.")
        for event in entry.events:
            _drop_large_cues(event)
        encoded = msgspec.json.encode(entry)
        room -= len(encoded)
        if room < 0 or len(encoded) > _LARGEST_ENTRY:
            raise Malformed(too_large)
        lines += len(entry.events) or 1
        if lines > _MOST_LINES:
            raise Malformed(_TOO_LONG)
        yield PackedEntry(entry.seq, entry.saved, zlib.compress(encoded))


def _drop_large_cues(event: Event | None) -> None:
    """Drops oversized animation cues: they have no type to bound them, and a log page loads many."""
    while event is not None:
        if event.cue is not None and len(msgspec.json.encode(event.cue)) > _LARGEST_CUE:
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
        or not all(re.fullmatch(SEAT_ID, undo.seat) for undo in undos if undo)
        or not all(1 <= low < high < saved[-1] for low, high in export.voided)
        or any(earlier[1] > later[0] for earlier, later in pairwise(export.voided))
    ):
        raise Malformed(f"{DAMAGED}: part of its history is missing or out of order.")
    return saved


def _person(seat: ExportedSeat, export: Export, token: str | None) -> Person:
    token_hash = keys.hashed(token) if token and seat.id == export.exported_by else ""
    return Person(seat.id, seat.name, seat.role, bool(token_hash), seat.away, seat.note, token_hash)
