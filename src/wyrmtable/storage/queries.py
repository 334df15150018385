"""Reads and writes tables. Every call blocks, and every query walks an index from a known place."""

import hashlib
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from wyrmtable.engine.saves import load
from wyrmtable.errors import Malformed, Unknown
from wyrmtable.games import find_game
from wyrmtable.history.export import PackedEntry
from wyrmtable.history.export.earlier_saves import ExportedSave
from wyrmtable.history.export.pictures import CarriedPictures, PackedBlob
from wyrmtable.storage import blobs, pictures, postgres, stems
from wyrmtable.storage.database import open_database
from wyrmtable.storage.engines import Conflict, StoreError, cause_of, describe, file_of
from wyrmtable.storage.packing import Pack, Packer, as_whole, compressed, unpack
from wyrmtable.storage.pinned_packs import PinnedPacks, pin
from wyrmtable.storage.schema import UNFINISHED, boards, entries, posts, saves, tables
from wyrmtable.tables.model import CampaignLink, Change, Entry, Save, Setup, Table, Undo

NO_SUCH_TABLE = "There is no such table on this server. It may have been deleted."

_ROWS_AT_ONCE = 128

_encode = msgspec.json.Encoder().encode
_decode_entry = msgspec.json.Decoder(Entry).decode
_decode_setup = msgspec.json.Decoder(Setup).decode

_ADD_TABLE, _ADD_ENTRY, _ADD_SAVE = tables.insert(), entries.insert(), saves.insert()
_ADD_POST = posts.insert()
_ADD_BOARD = boards.insert()
_SET_BOARD = boards.update().where(boards.c.table_id == bindparam("of_table"))
_DROP_BOARD = boards.delete().where(boards.c.table_id == bindparam("of_table"))
_SET_UP = tables.update().where(tables.c.id == bindparam("table_id"))
_LAST_SEQ = select(func.max(entries.c.seq)).where(entries.c.table_id == tables.c.id).scalar_subquery()


class News(msgspec.Struct, omit_defaults=True):
    """Between servers: a table's latest `seq` (None once deleted), or the seats connected to one `server`."""

    table: str
    seq: int | None = None
    server: str = ""
    seats: list[str] = []
    waiting: bool = False
    """Says only that `server` has lost a race at this table, and is about to try again."""


class Head(msgspec.Struct):
    """What changes in place of a table's rows. The rest of it, up to `seq`, can be read at any later time."""

    id: str
    game: str
    setup: bytes
    seq: int
    wake_at: float | None


class Store:
    def __init__(self, location: str | Path) -> None:
        self._engine = open_database(location)
        self._packer = Packer()
        self._pinned = PinnedPacks()
        self.location = describe(self._engine)
        self.shared = file_of(self._engine) is None
        """Whether other servers may be using it too."""

    def close(self) -> None:
        self._engine.dispose()

    def append(
        self,
        changes: Sequence[Change],
        first: Callable[[Connection], None] | None = None,
        then_delete: Sequence[str] = (),
    ) -> None:
        """Stores all of them durably, or none. `first` writes whatever else must share their fate."""
        # Servers that take their locks in the same order cannot deadlock.
        changes = sorted(changes, key=lambda change: change.table.id)
        made = [
            {
                "id": c.table.id,
                "game": c.table.game.id,
                "setup": _encode(c.table.setup),
                "wake_at": c.table.wake_at,
            }
            for c in changes
            if c.before is None
        ]
        set_up = [
            {"table_id": c.table.id, "setup": _encode(c.table.setup)}
            for c in changes
            if c.before is not None and c.before.setup is not c.table.setup
        ]
        woken = [
            {"table_id": c.table.id, "wake_at": c.table.wake_at}
            for c in changes
            if c.before is not None and c.before.wake_at != c.table.wake_at
        ]
        posted = [
            {"table_id": c.table.id, "seq": c.table.seq, "part": part, "body": _encode(post)}
            for c in changes
            for part, post in enumerate(c.posts)
        ]
        added = [_entry_row(change, entry) for change in changes for entry in change.entries]
        with self._packer.storing() as pack, self.transaction() as connection:
            if first:
                first(connection)
            saved = [_save_row(change, save, pack) for change in changes for save in change.saves]
            work = ((_ADD_TABLE, made), (_ADD_ENTRY, added), (_ADD_SAVE, saved), (_SET_UP, set_up))
            for statement, rows in (*work, (_SET_UP, woken), (_ADD_POST, posted), *_board_work(changes)):
                if rows:
                    connection.execute(statement, rows)
            for change in changes:
                if change.before is None:
                    stems.must_be_first(connection, "table", change.table.id)
                    pin(connection, change.table)
                if change.pictures or change.lent_pictures:
                    owner = blobs.Owner("table", change.table.id)
                    blobs.share(connection, owner, change.lent_pictures)
                    pictures.mark_used(connection, owner, change.pictures, change.entries[0].seat)
            if self.shared and changes:
                _notify(connection, [News(change.table.id, change.table.seq) for change in changes])
            self.delete_within(connection, then_delete)

    def begin_import(self, table_id: str, game: str, give_up_at: float) -> None:
        """Makes the row that the history belongs to. If a crash leaves it, it falls due to be dropped."""
        row = {"id": table_id, "game": game, "setup": UNFINISHED, "wake_at": give_up_at}
        with self.transaction() as connection:
            connection.execute(_ADD_TABLE, row)

    def finish_import(self, latest: Change) -> None:
        table = latest.table
        with self._packer.storing() as pack, self.transaction() as connection:
            row = {"table_id": table.id, "setup": _encode(table.setup), "wake_at": table.wake_at}
            connection.execute(_SET_UP, row)
            stems.must_be_first(connection, "table", table.id)
            connection.execute(_ADD_ENTRY, [_entry_row(latest, entry) for entry in latest.entries])
            connection.execute(_ADD_SAVE, [_save_row(latest, save, pack) for save in latest.saves])
            pin(connection, table)

    def drop_import(self, table_id: str) -> None:
        """Deletes a table only if its import is unfinished."""
        with self.transaction() as connection, blobs.releasing(connection, blobs.Owner("table", table_id)):
            connection.execute(tables.delete().where(tables.c.id == table_id, tables.c.setup == UNFINISHED))

    def add_history(self, table_id: str, rows: Sequence[PackedEntry | ExportedSave | PackedBlob]) -> None:
        """Fills in some of an imported table's pictures, or of what came before its last entry."""
        added = [{"seq": row.seq, "body": row.zlib} for row in rows if isinstance(row, PackedEntry)]
        saved = [_save_columns(row, as_whole(row.zlib)) for row in rows if isinstance(row, ExportedSave)]
        with self.transaction() as connection:
            for statement, values in ((_ADD_ENTRY, added), (_ADD_SAVE, saved)):
                if values:
                    connection.execute(statement, [row | {"table_id": table_id} for row in values])
            brought = [row for row in rows if isinstance(row, PackedBlob)]
            blobs.add_imported(connection, blobs.Owner("table", table_id), brought)

    def delete(self, table_id: str) -> None:
        with self.transaction() as connection:
            self.delete_within(connection, [table_id])

    def delete_within(self, connection: Connection, table_ids: Sequence[str]) -> None:
        for table_id in sorted(table_ids):
            with blobs.releasing(connection, blobs.Owner("table", table_id)):
                connection.execute(tables.delete().where(tables.c.id == table_id))
        if self.shared and table_ids:
            _notify(connection, [News(table_id) for table_id in table_ids])

    def latest(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The last `seq` of each of these that exists."""
        query = select(tables.c.id, _LAST_SEQ.label("seq")).where(tables.c.id.in_(table_ids))
        with self.transaction() as connection:
            return {row.id: row.seq for row in connection.execute(query)}

    def tell(self, news: Sequence[News]) -> None:
        with self.transaction() as connection:
            _notify(connection, news)

    def listen(self, heard: Callable[[News], None], stop: threading.Event) -> None:
        def read(payload: str) -> None:
            with suppress(msgspec.DecodeError):
                heard(msgspec.json.decode(payload, type=News))

        postgres.listen(self._engine, read, stop)

    def load(self, table_id: str) -> Table:
        found = self.heads([table_id]) if table_id.isalnum() else []
        if not found:
            raise Unknown(NO_SUCH_TABLE)
        return self.table_at(found[0])

    def heads(self, table_ids: Sequence[str]) -> list[Head]:
        """Of those that exist."""
        query = select(tables, _LAST_SEQ.label("seq")).where(tables.c.id.in_(table_ids))
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        return [Head(r.id, r.game, r.setup, r.seq, r.wake_at) for r in rows if r.setup != UNFINISHED]

    def table_at(self, head: Head) -> Table:
        game, save = find_game(head.game), self.save_at(head.id, head.seq)
        state = load(game, save.version, save.state)
        setup = _decode_setup(head.setup)
        fetch = partial(self.blob, blobs.Owner("table", head.id), setup.pack)
        pack = self._pinned.get(game, setup.pack, fetch) if setup.pack else None
        return Table(head.id, game, setup, head.seq, state, save.seq, save.undo, head.wake_at, pack=pack)

    def blob(self, owner: blobs.Owner, blob_id: str) -> bytes | None:
        with self.transaction() as connection:
            return blobs.read(connection, owner, blob_id)

    def carrying(
        self, owner: blobs.Owner, quota: int, put_beside: Callable[[str, bytes], bool] | None = None
    ) -> CarriedPictures:
        """For an export to take the owner's pictures with."""
        with self.transaction() as connection:
            held = blobs.held(connection, owner)
        return CarriedPictures(held, partial(self.blob, owner), quota, put_beside)

    def save_at(self, table_id: str, seq: int) -> Save:
        """The latest save at or before `seq`."""
        query = select(saves).where(saves.c.table_id == table_id, saves.c.seq <= seq)
        with self.transaction() as connection:
            row = connection.execute(query.order_by(saves.c.seq.desc()).limit(1)).first()
        if row is None:
            raise Unknown(NO_SUCH_TABLE)
        return _save(row, partial(self._packed_at, table_id))

    def seq_of(self, table_id: str, seat: str, command_id: str) -> int | None:
        """Where this seat's command was stored, if it was."""
        query = select(entries.c.seq).where(
            entries.c.table_id == table_id, entries.c.command_key == command_key(seat, command_id)
        )
        with self.transaction() as connection:
            return connection.execute(query).scalar()

    def entries(self, table_id: str, after: int, until: int, *, backwards: bool = False) -> Iterator[Entry]:
        """Those with `after < seq <= until`, fetched as they are needed."""
        for row in self._rows(entries, table_id, after, until, backwards):
            yield _decode_entry(zlib.decompress(row.body))

    def saves(self, table_id: str, until: int) -> Iterator[Save]:
        packed_at = lru_cache(maxsize=4)(partial(self._packed_at, table_id))
        return (_save(row, packed_at) for row in self._rows(saves, table_id, 0, until, backwards=False))

    def _packed_at(self, table_id: str, seq: int) -> bytes:
        query = select(saves.c.state).where(saves.c.table_id == table_id, saves.c.seq == seq)
        with self.transaction() as connection:
            packed: bytes | None = connection.execute(query).scalar()
        if packed is None:
            raise Unknown(NO_SUCH_TABLE)
        return packed

    def _rows(self, kind: SqlTable, table_id: str, after: int, until: int, backwards: bool) -> Iterator[Any]:
        seq = kind.c.seq
        while after < until:
            query = select(kind).where(kind.c.table_id == table_id, seq > after, seq <= until)
            query = query.order_by(seq.desc() if backwards else seq).limit(_ROWS_AT_ONCE)
            with self.transaction() as connection:
                rows = connection.execute(query).all()
            yield from rows
            if len(rows) < _ROWS_AT_ONCE:
                return
            after, until = (after, rows[-1].seq - 1) if backwards else (rows[-1].seq, until)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict("The table changed while that was being saved. Try again.") from error
        except DataError as error:
            raise Malformed("That holds a value that the database cannot keep.") from error
        except (DBAPIError, PoolTimeout) as error:
            # A failure to connect has no code, and its words give the database's address.
            unreached = self.shared and not getattr(getattr(error, "orig", None), "sqlstate", None)
            cause = "it does not answer" if unreached else cause_of(error)
            raise StoreError(f"The server cannot use its database ({cause}). Try again.") from error


def _notify(connection: Connection, news: Sequence[News]) -> None:
    postgres.notify(connection, [_encode(one).decode() for one in news])


def command_key(seat: str, command_id: str) -> bytes:
    """Each seat has its own ids, so one seat's cannot swallow another's command."""
    return hashlib.sha256(f"{seat} {command_id}".encode()).digest()[:16]


def _board_work(changes: Sequence[Change]) -> list[tuple[Any, list[dict[str, Any]]]]:
    """A table has a row on its campaign's board for as long as it is open."""
    added, changed, dropped = [], [], []
    for change in changes:
        old, new, table_id = _open_link(change.before), _open_link(change.table), change.table.id
        if new and not (old and old.board is new.board):
            row = {"closes_at": new.board.closes_at, "body": _encode(new.board)}
            if old:
                changed.append(row | {"of_table": table_id})
            else:
                added.append(row | {"table_id": table_id, "campaign_id": new.id})
        elif old and not new:
            dropped.append({"of_table": table_id})
    return [(_ADD_BOARD, added), (_SET_BOARD, changed), (_DROP_BOARD, dropped)]


def _open_link(table: Table | None) -> CampaignLink | None:
    return table.setup.campaign if table and not table.closed else None


def _entry_row(change: Change, entry: Entry) -> dict[str, Any]:
    command_id = change.command_id if entry is change.entries[0] else None
    return {
        "table_id": change.table.id,
        "seq": entry.seq,
        "command_key": None if command_id is None else command_key(entry.seat, command_id),
        "body": compressed(_encode(entry)),
    }


def _save_row(change: Change, save: Save, pack: Pack) -> dict[str, Any]:
    table_id = change.table.id
    return _save_columns(save, pack(table_id, save.seq, save.state)) | {"table_id": table_id}


def _save_columns(save: Save | ExportedSave, packed: bytes) -> dict[str, Any]:
    return {
        "seq": save.seq,
        "version": save.version,
        "undo_seat": save.undo.seat if save.undo else None,
        "undo_to": save.undo.to if save.undo else None,
        "state": packed,
    }


def _save(row: Any, packed_at: Callable[[int], bytes]) -> Save:
    undo = None if row.undo_seat is None else Undo(row.undo_seat, row.undo_to)
    return Save(row.seq, row.version, unpack(row.state, packed_at), undo)
