"""Turns what the operator typed into a connection to SQLite or PostgreSQL."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from wyrmtable.errors import WyrmtableError
from wyrmtable.storage import postgres
from wyrmtable.storage.lock_waits import share_lock_waits
from wyrmtable.storage.sqlite_file import WatchedConnection


class StoreError(WyrmtableError):
    """The database cannot be opened, read or written."""


class Conflict(StoreError):
    """The store already has an entry with this `seq`, or for this command."""


def engine_for(location: str | Path) -> Engine:
    """Touches nothing yet."""
    location = str(location)
    if "://" in location:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError):
            raise StoreError(
                "The database’s URL cannot be read. Give a file’s path, or postgresql://USER@HOST/NAME."
            ) from None
        backend = url.get_backend_name()
        if backend in ("postgresql", "postgres"):
            try:
                return share_lock_waits(postgres.engine_for(url))
            except ImportError:
                raise StoreError("PostgreSQL needs its driver: install Wyrmtable with [postgres].") from None
        if backend != "sqlite":
            raise StoreError(f"Tables are kept in SQLite or PostgreSQL, not {backend}.")
        location = url.database or ""
    engine = create_engine(
        URL.create("sqlite", database=str(_sqlite_path(location))),
        connect_args={"factory": WatchedConnection},
        # Parameters hold secrets, so they stay out of error messages.
        hide_parameters=True,
    )
    event.listen(engine, "connect", _prepare)
    event.listen(engine, "begin", _begin)
    return share_lock_waits(engine)


def file_of(engine: Engine) -> Path | None:
    return Path(str(engine.url.database)) if engine.name == "sqlite" else None


def describe(engine: Engine) -> str:
    return str(file_of(engine) or postgres.describe(engine.url))


def cause_of(error: Exception) -> str:
    """The driver's own words, without the lines of detail that may quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _sqlite_path(location: str) -> Path:
    if location in ("", ":memory:"):
        raise StoreError("The database needs a file, so that tables outlive the server. Give its path.")
    try:
        path = Path(location).expanduser().resolve()
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file, such as {path / 'wyrmtable.db'}.")
        if not path.parent.is_dir():
            raise StoreError(f"The database cannot be made: there is no folder {path.parent}.")
    except (OSError, RuntimeError) as error:
        raise StoreError(f"The database’s path cannot be used: {error}") from error
    return path


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions leave out schema changes, so `_begin` opens them instead.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS, a plain fsync leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA foreign_keys=ON")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN")
