"""`wyrmtable serve`, forked from a process that has done its imports, so that it starts in a moment.

`Forked` in `killing.py` runs it as `PROGRAM`.
"""

import gc
import os
import sys
from contextlib import suppress

PROGRAM = (sys.executable, "-P", __file__)

_IMPORTED_LATE = (
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.lifespan.on",
    "uvicorn.loops.uvloop",
    "anyio.streams.memory",
    "encodings.idna",
    "segno",
    "webbrowser",
    *(["psycopg"] if any(arg.startswith("postgresql:") for arg in sys.argv) else []),
)


def _warm_up():
    import pkgutil
    from importlib import import_module

    from wyrmtable.games import GAME_IDS
    from wyrmtable.server.extras import without_extras
    from wyrmtable.tables import seating
    from wyrmtable.tables.model import Moment
    from wyrmtable.tables.protocol import LogPage, NewTable
    from wyrmtable.tables.snapshots import snapshot

    # Typer loads this, and all of pydantic, when it first reads an option.
    with suppress(ImportError):
        import_module("typer._adapters")
    with without_extras():
        for package in ("wyrmtable.cli", "wyrmtable.server", "wyrmtable.storage"):
            for found in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
                import_module(found.name)
        for name in _IMPORTED_LATE:
            import_module(name)
        from wyrmtable.server.app import create_app
        from wyrmtable.server.settings import read_settings

        create_app(None, read_settings(None, "", [], {}))
    for game in GAME_IDS:
        table = seating.create(NewTable(game, "Ada", quickstart=True, solo=True), "token", Moment(0)).table
        snapshot(table, table.setup.people[0], 0, LogPage([], False))
    # Or each server's first collection would copy every page.
    gc.freeze()


def serve_on_demand():
    """Forks a server for each line that it reads. It writes its pid, and a line once it has ended."""
    from wyrmtable.cli import main

    _warm_up()
    while sys.stdin.readline():
        if not (pid := os.fork()):
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            main()
        print(pid, flush=True)
        os.waitpid(pid, 0)
        print(flush=True)


# Each of the server's workers imports this file, so its own imports are few.
if __name__ == "__main__":
    serve_on_demand()
