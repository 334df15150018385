"""`wyrmtable backup` and `wyrmtable restore`."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from wyrmtable.cli.serve import Database, default_database
from wyrmtable.engine.events import counted


def backup(
    destination: Annotated[str, typer.Argument(help="A new file, or a folder to put a dated one in.")],
    db: Database = None,
) -> None:
    """Copy every table, campaign and pack to one file. It is safe during play."""
    from wyrmtable.storage.database import back_up

    file = Path(destination).expanduser()
    # A Path forgets the closing slash that says a folder was meant.
    if file.is_dir() or destination.endswith(("/", os.sep)):
        file /= time.strftime("wyrmtable-%Y-%m-%d-%H%M%S.db")
    count = back_up(default_database() if db is None else db, file)
    print(f"Backed up {_contents(count, file)} to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or any Wyrmtable SQLite file.")], db: Database = None
) -> None:
    """Put a backup into a database that has no tables or packs."""
    from wyrmtable.storage import database

    location = default_database() if db is None else db
    count = database.restore(file, location)
    print(f"Restored {_contents(count, location)}. Their old links open them.")


def _contents(tables: int, database: str | Path) -> str:
    from wyrmtable.storage.database import packs_in

    packs = packs_in(database)
    return counted(tables, "table") + (f" and {counted(packs, 'pack')}" if packs else "")
