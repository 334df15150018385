"""Reads an export in a worker. The file and its history pass by disk, so the server never holds them."""

from collections.abc import Iterable, Iterator

import msgspec

from wyrmtable.engine.characters.paper import filled_sheets
from wyrmtable.engine.packs.reading import content_hash
from wyrmtable.errors import Malformed
from wyrmtable.formats.pictures import is_own_picture
from wyrmtable.history.export import INCOHERENT, PackedEntry, import_table
from wyrmtable.history.export.earlier_saves import DAMAGED, ExportedSave
from wyrmtable.history.export.pictures import PackedBlob
from wyrmtable.server.limits.watchdog import time_limit
from wyrmtable.server.settings import IMPORTED_SECONDS, Limits
from wyrmtable.server.workers.hatch import File
from wyrmtable.server.workers.spools import spooling
from wyrmtable.tables.actions import admin
from wyrmtable.tables.draft import catch_up
from wyrmtable.tables.model import WATCHER, Change, Moment, Person, Table
from wyrmtable.tables.protocol import LogPage
from wyrmtable.tables.snapshots import snapshot
from wyrmtable.units import MIB

Row = PackedEntry | ExportedSave | PackedBlob
Batch = list[Row]

_BATCH_ROWS = 500
_BATCH_BYTES = MIB


def read_export(token: str, now: float, limits: Limits, file: File, spool: File) -> Change:
    """Returns the table as it stands, and writes its pictures, earlier entries and saves to `spool`."""
    found = import_table(file.read(), token, now, limits.history_mib * MIB, limits.stored_pictures_mib * MIB)
    for image, body in found.pictures.items():
        check_picture(image, body, DAMAGED)
    dry_run(found.latest.table, now)
    pictures = [PackedBlob(image, body) for image, body in found.pictures.items()]
    keep = spooling(spool)
    for batch in batches([*found.earlier_entries, *found.earlier_saves, *pictures]):
        keep(batch)
    return found.latest


def dry_run(table: Table, now: float) -> None:
    """Tries the table in a dry run: values may each be valid and still make no sense together."""
    people = table.setup.people
    if table.setup.campaign:
        people = (*people, Person(WATCHER, "A member", "spectator"))
    for person in people:
        try:
            with time_limit(IMPORTED_SECONDS):
                msgspec.json.encode(snapshot(table, person, now, LogPage([], False)))
        except (Malformed, MemoryError):
            raise
        except Exception as error:
            raise Malformed(INCOHERENT) from error
    owner = next((person for person in people if person.owner), Person("", "Staff", "referee"))
    for work in (
        lambda: catch_up(table, Moment(now)),
        lambda: filled_sheets(table.game, table.look(owner.seat, now)),
        lambda: admin.correctables(table, owner, now),
    ):
        # A table is of use even if one of these fails, so long as it fails quickly.
        try:
            with time_limit(IMPORTED_SECONDS):
                work()
        except MemoryError:
            raise
        except Exception:
            continue


def batches(rows: Iterable[Row]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row.body if isinstance(row, PackedBlob) else row.zlib)
        if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def check_picture(image: str, body: bytes, damaged: str) -> None:
    if content_hash(body) != image or not is_own_picture(body):
        raise Malformed(f"{damaged}: one of its pictures is not as Wyrmtable stores them.")
