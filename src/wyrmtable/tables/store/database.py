"""Opens a database, and brings it up to date without ever putting it at risk."""

import itertools
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from wyrmtable.errors import WyrmtableError

MIGRATIONS = Path(__file__).with_name("migrations")

_logger = logging.getLogger(__name__)


class StoreError(WyrmtableError):
    """The database cannot be opened, read or written."""


def open_database(location: str | Path, migrations: Path = MIGRATIONS) -> Engine:
    path = _sqlite_path(str(location))
    # Parameters hold secrets, so they stay out of error messages.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _prepare)
    event.listen(engine, "begin", _begin)
    try:
        _migrate(engine, path, migrations)
        # This rewrites the file's header, so it waits until the file is known to be ours.
        with closing(engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA journal_mode=WAL").fetchall()
    except (DBAPIError, sqlite3.Error) as error:
        engine.dispose()
        raise StoreError(f"The database {path} cannot be opened: {getattr(error, 'orig', error)}.") from error
    except StoreError:
        engine.dispose()
        raise
    return engine


def back_up(source: Path, destination: Path) -> None:
    """Makes a consistent copy, even during play."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(destination)) as copy:
        original.backup(copy)


def _sqlite_path(location: str) -> Path:
    if "://" in location:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError):
            raise StoreError("The database’s URL cannot be read. Give the path of a file instead.") from None
        if url.get_backend_name() != "sqlite":
            raise StoreError(f"Tables are kept in SQLite, not {url.get_backend_name()}. Give a file’s path.")
        location = url.database or ""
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
    connection.execute("PRAGMA foreign_keys=ON")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN")


def _migrate(engine: Engine, path: Path, migrations: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.connect() as connection:
        found = MigrationContext.configure(connection).get_current_revision()
        if found is None and inspect(connection).get_table_names():
            raise StoreError(f"{path} is some other program’s database. It has been left untouched.")
    if found == known[0]:
        return
    if found is not None:
        if found not in known:
            raise StoreError(
                f"{path} was written by a newer Wyrmtable (format {found}; this one reads up to {known[0]}). "
                "It has been left untouched. Upgrade Wyrmtable to open it."
            )
        names = (path.with_name(f"{path.name}.{found}-{number}.backup") for number in itertools.count(1))
        backup = next(name for name in names if not name.exists())
        back_up(path, backup)
        _logger.warning("Upgrading the database. A copy of it as it was is at %s", backup)
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
