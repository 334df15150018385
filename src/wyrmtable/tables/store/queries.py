"""Reads and writes tables. Every call blocks, and every query walks an index from a known place."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import DBAPIError, IntegrityError

from wyrmtable.engine.saves import load
from wyrmtable.errors import Unknown
from wyrmtable.games import find_game
from wyrmtable.tables.records import Change, Entry, Save, Setup, Table, Undo
from wyrmtable.tables.store.database import StoreError, open_database
from wyrmtable.tables.store.schema import entries, saves, tables

_ROWS_AT_ONCE = 128

_encode = msgspec.json.Encoder().encode
_decode_entry = msgspec.json.Decoder(Entry).decode
_decode_setup = msgspec.json.Decoder(Setup).decode

_ADD_TABLE, _ADD_ENTRY, _ADD_SAVE = tables.insert(), entries.insert(), saves.insert()
_SET_UP = tables.update().where(tables.c.id == bindparam("table_id"))


class Conflict(StoreError):
    """The store already has an entry with this `seq`, or for this command."""


class Store:
    def __init__(self, location: str | Path) -> None:
        self._engine = open_database(location)
        self.location = str(self._engine.url.database)

    def close(self) -> None:
        self._engine.dispose()

    def append(self, changes: Sequence[Change]) -> None:
        """Stores all of them durably, or none."""
        made = [
            {"id": c.table.id, "game": c.table.game.id, "setup": _encode(c.table.setup)}
            for c in changes
            if c.before is None
        ]
        set_up = [
            {"table_id": c.table.id, "setup": _encode(c.table.setup)}
            for c in changes
            if c.before is not None and c.before.setup is not c.table.setup
        ]
        added = [_entry_row(change, entry) for change in changes for entry in change.entries]
        saved = [_save_row(change, save) for change in changes for save in change.saves]
        work = ((_ADD_TABLE, made), (_ADD_ENTRY, added), (_ADD_SAVE, saved), (_SET_UP, set_up))
        with self._transaction() as connection:
            for statement, rows in work:
                if rows:
                    connection.execute(statement, rows)

    def load(self, table_id: str) -> Table:
        last = select(func.max(entries.c.seq)).where(entries.c.table_id == table_id).scalar_subquery()
        query = select(tables.c.game, tables.c.setup, last.label("seq")).where(tables.c.id == table_id)
        with self._transaction() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise Unknown("There is no such table on this server.")
        game, save = find_game(row.game), self.save_at(table_id, row.seq)
        state = load(game, save.version, save.state)
        return Table(table_id, game, _decode_setup(row.setup), row.seq, state, save.seq, save.undo)

    def save_at(self, table_id: str, seq: int) -> Save:
        """The latest save at or before `seq`."""
        query = select(saves).where(saves.c.table_id == table_id, saves.c.seq <= seq)
        with self._transaction() as connection:
            return _save(connection.execute(query.order_by(saves.c.seq.desc()).limit(1)).one())

    def seq_of(self, table_id: str, seat: str, command_id: str) -> int | None:
        """Where this seat's command was stored, if it was."""
        query = select(entries.c.seq).where(
            entries.c.table_id == table_id, entries.c.command_key == _command_key(seat, command_id)
        )
        with self._transaction() as connection:
            return connection.execute(query).scalar()

    def entries(self, table_id: str, after: int, until: int, *, backwards: bool = False) -> Iterator[Entry]:
        """Those with `after < seq <= until`, fetched as they are needed."""
        for row in self._rows(entries, table_id, after, until, backwards):
            yield _decode_entry(zlib.decompress(row.body))

    def saves(self, table_id: str, until: int) -> Iterator[Save]:
        return map(_save, self._rows(saves, table_id, 0, until, backwards=False))

    def _rows(self, kind: SqlTable, table_id: str, after: int, until: int, backwards: bool) -> Iterator[Any]:
        seq = kind.c.seq
        while after < until:
            query = select(kind).where(kind.c.table_id == table_id, seq > after, seq <= until)
            query = query.order_by(seq.desc() if backwards else seq).limit(_ROWS_AT_ONCE)
            with self._transaction() as connection:
                rows = connection.execute(query).all()
            yield from rows
            if len(rows) < _ROWS_AT_ONCE:
                return
            after, until = (after, rows[-1].seq - 1) if backwards else (rows[-1].seq, until)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict("The table changed while that was being saved. Try again.") from error
        except DBAPIError as error:
            raise StoreError(f"The server cannot use its database ({error.orig}). Try again.") from error


def _command_key(seat: str, command_id: str) -> bytes:
    """Each seat has its own ids, so one seat's cannot swallow another's command."""
    return hashlib.sha256(f"{seat} {command_id}".encode()).digest()[:16]


def _entry_row(change: Change, entry: Entry) -> dict[str, Any]:
    command_id = change.command_id if entry is change.entries[0] else None
    return {
        "table_id": change.table.id,
        "seq": entry.seq,
        "command_key": None if command_id is None else _command_key(entry.seat, command_id),
        "body": zlib.compress(_encode(entry)),
    }


def _save_row(change: Change, save: Save) -> dict[str, Any]:
    return {
        "table_id": change.table.id,
        "seq": save.seq,
        "version": save.version,
        "undo_seat": save.undo.seat if save.undo else None,
        "undo_to": save.undo.to if save.undo else None,
        "state": zlib.compress(save.state),
    }


def _save(row: Any) -> Save:
    undo = None if row.undo_seat is None else Undo(row.undo_seat, row.undo_to)
    return Save(row.seq, row.version, zlib.decompress(row.state), undo)
