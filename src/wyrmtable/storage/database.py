"""Opens a database, and brings it up to date without ever putting it at risk."""

import itertools
import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import Connection, Engine, MetaData, func, inspect, select
from sqlalchemy.exc import DBAPIError

from wyrmtable.storage import postgres, revisions, sqlite_file
from wyrmtable.storage.engines import StoreError, cause_of, describe, engine_for, file_of
from wyrmtable.storage.schema import UNFINISHED, campaigns, packs, tables

MIGRATIONS = Path(__file__).with_name("migrations")

_logger = logging.getLogger(__name__)


def open_database(location: str | Path, migrations: Path = MIGRATIONS) -> Engine:
    engine = engine_for(location)
    with _attempt(engine, "opened"):
        path = file_of(engine)
        if path:
            sqlite_file.create_private(path)
        _migrate(engine, migrations)
        if path:
            sqlite_file.make_private(path)
            # This rewrites the file's header, so it waits until the file is known to be ours.
            with closing(engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA journal_mode=WAL").fetchall()
    return engine


def back_up(location: str | Path, destination: Path) -> int:
    """Makes a SQLite file as of one moment, even during play, and says how many tables it holds."""
    engine = engine_for(location)
    with _attempt(engine, "backed up"):
        return _back_up(engine, destination, MIGRATIONS)


def packs_in(location: str | Path) -> int:
    """It migrates nothing, so that a backup stays as it is."""
    engine = engine_for(location)
    with _attempt(engine, "read"), engine.connect() as reading:
        if not inspect(reading).has_table(packs.name):
            return 0
        return reading.scalar(select(func.count()).select_from(packs)) or 0


def restore(backup: Path, location: str | Path) -> int:
    """Fills a database that has no tables, in one transaction, and says how many it now holds."""
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated on the way, and must itself stay as it is.
        copy = Path(folder, "copy.db")
        count = back_up(backup, copy)
        source = open_database(copy)
        with _attempt(source, "read"), source.connect() as reading:
            target = open_database(location)
            with _attempt(target, "filled"), target.begin() as writing:
                if any(
                    writing.execute(select(kind.c.id).limit(1)).first() for kind in (tables, campaigns, packs)
                ):
                    raise StoreError(
                        f"{describe(target)} already holds tables or packs. Restore into a new database."
                    )
                _copy_rows(reading, writing)
    return count


@contextmanager
def _attempt(engine: Engine, done: str) -> Iterator[None]:
    """Leaves no connection open. The engine makes new ones if it is used again."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise StoreError(f"The database {describe(engine)} cannot be {done}: {cause_of(error)}.") from error
    finally:
        engine.dispose()


def _formats(connection: Connection, migrations: Path) -> tuple[str | None, str]:
    """The database's, which is None if it is empty, and the latest. Refuses what it must not touch."""
    known, found, name = (
        revisions.known(migrations),
        revisions.current(connection),
        describe(connection.engine),
    )
    present = inspect(connection).get_table_names()
    if present and (found is None or tables.name not in present):
        raise StoreError(f"{name} is some other program’s database. It has been left untouched.")
    if found is not None and found not in known:
        raise StoreError(
            f"{name} was written by a newer Wyrmtable (format {found}; this one reads up to {known[0]}). "
            "It has been left untouched. Upgrade Wyrmtable to open it."
        )
    return found, known[0]


def _migrate(engine: Engine, migrations: Path) -> None:
    with engine.begin() as connection:
        path = file_of(engine)
        if path is None:
            postgres.migrate_alone(connection)
        found, latest = _formats(connection, migrations)
        if found == latest:
            return
        if found is not None:
            path = path or user_data_path("wyrmtable", appauthor=False, ensure_exists=True) / "postgresql"
            names = (path.with_name(f"{path.name}.{found}-{number}.backup") for number in itertools.count(1))
            backup = next(name for name in names if not name.exists())
            _back_up(engine, backup, migrations)
            _logger.warning("Upgrading the database. A copy of it as it was is at %s", backup)
            revisions.upgrade(connection, migrations, latest)
            return
        if path:
            connection.exec_driver_sql(sqlite_file.new_stamp())
        revisions.create(connection, latest)


def _back_up(engine: Engine, destination: Path, migrations: Path) -> int:
    path = file_of(engine)
    if path is not None and not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    if destination.exists():
        raise StoreError(f"{destination} already exists, and has been left as it is. Name a new file.")
    if not destination.parent.is_dir():
        raise StoreError(f"The backup cannot be made: there is no folder {destination.parent}.")
    # It gets its name only once it is whole, and only its owner can read it.
    handle, name = tempfile.mkstemp(".partial", f"{destination.name}.", destination.parent)
    os.close(handle)
    partial = Path(name)
    try:
        with engine.connect() as reading:
            if path is None:
                reading.execution_options(isolation_level="REPEATABLE READ")
            found, _ = _formats(reading, migrations)
            if found is None:
                raise StoreError(f"{describe(engine)} is empty: Wyrmtable has never used it.")
            if path is None:
                _copy_to_file(reading, partial, found, migrations)
            else:
                with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(partial)) as copy:
                    original.backup(copy)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync=ON")
            copy.execute("PRAGMA journal_mode=DELETE").fetchall()
            if damage := _damage(copy):
                raise StoreError(
                    f"{describe(engine)} is damaged ({damage}), so it has not been copied. "
                    "Keep your earlier backups."
                )
            sqlite_file.stamp_copy(copy, partial)
            count: int = copy.execute(
                "SELECT count(*) FROM tables WHERE setup != ?", [UNFINISHED]
            ).fetchone()[0]
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
    return count


def _damage(copy: sqlite3.Connection) -> str | None:
    """SQLite copies pages without looking at them."""
    try:
        found: str = copy.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        return cause_of(error)
    return None if found == "ok" else found.splitlines()[-1]


def _copy_to_file(reading: Connection, path: Path, revision: str, migrations: Path) -> None:
    copy = engine_for(path)
    with _attempt(copy, "written"), copy.begin() as writing:
        revisions.upgrade(writing, migrations, revision)
        _copy_rows(reading, writing)


def _copy_rows(reading: Connection, writing: Connection) -> None:
    """Both are in the same format, which need not be the latest."""
    schema = MetaData()
    schema.reflect(reading if reading.engine.name == "sqlite" else writing)
    for kind in schema.sorted_tables:
        if kind.name != "alembic_version":
            rows = reading.execute(select(kind).execution_options(yield_per=500))
            for some in rows.mappings().partitions():
                writing.execute(kind.insert(), [dict(row) for row in some])
