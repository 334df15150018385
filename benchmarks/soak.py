"""SIGKILLs at random moments under mixed load, on Linux or macOS: python -m benchmarks.soak --help"""

import argparse
import random
import sqlite3
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from tests.support.killing import Forked, Traffic
from tests.support.load import playing
from tests.support.mixed_load import BY_SOCKET, IMPORTS, LOANS, MOVES, UPLOADS, Crowd, Export
from tests.support.postgres import programs, running_postgres
from wyrmtable.storage import Store

KINDS = (*MOVES, BY_SOCKET, *LOANS, *UPLOADS)
CHECK_EVERY = 100
UPLOADS_EVERY = 6
"""A file needs a worker, which costs more to start than all the rest of a server's short life."""


def soak(server: Forked, kills: int, seed: int, say: Callable[[str], object] = print) -> Traffic:
    """Raises AssertionError at the first fault."""
    rng, traffic, crowds = random.Random(seed), Traffic(), []
    server.start()
    export = Export(server)
    for done in range(0, kills, CHECK_EVERY):
        crowds.append(Crowd(server, traffic, rng, export))
        until = min(done + CHECK_EVERY, kills)
        with playing(crowds[-1].clients):
            for number in range(done, until):
                _live(traffic, rng, with_uploads=number % UPLOADS_EVERY == 0)
                _restart(server, traffic)
            traffic.playing.set()
            traffic.uploading.set()
            crowds[-1].wait_for_a_correction()
        if traffic.faults:
            raise traffic.faults[0]
        # Once more, so that what is checked comes from the disk.
        _restart(server, traffic)
        with closing(Store(server.db_path)) as store:
            for crowd in crowds if until == kills else crowds[-1:]:
                crowd.check(store)
            export.check(store)
            _check_integrity(server.db_path, store)
        left = [path.name for path in server.temporary.iterdir()]
        assert not left, f"Temporary files were left behind: {left}"
        say(f"{until:,} kills: no fault")
    return traffic


def _live(traffic: Traffic, rng: random.Random, *, with_uploads: bool) -> None:
    """A life is measured in answers and not in seconds, so that a slow machine sees as much."""
    if with_uploads:
        traffic.uploading.set()
        traffic.wait_for(len(UPLOADS), UPLOADS)
    traffic.playing.set()
    if with_uploads:
        traffic.wait_for(rng.randint(1, len(UPLOADS)), UPLOADS)
    else:
        traffic.wait_for(rng.randint(1, 12), (*MOVES, *LOANS))
    time.sleep(rng.uniform(0, 0.03))


def _restart(server: Forked, traffic: Traffic) -> None:
    traffic.playing.clear()
    traffic.uploading.clear()
    output = server.kill()
    assert "Traceback" not in output, output
    server.start()


def _check_integrity(database: str, store: Store) -> None:
    if not store.shared:
        with closing(sqlite3.connect(database)) as file:
            found = [*file.execute("PRAGMA integrity_check"), *file.execute("PRAGMA foreign_key_check")]
        assert found == [("ok",)], found
        return
    # Each of these raises or gives a row where a table or an index is damaged.
    ours = "FROM pg_class c, {} WHERE relnamespace = 'public'::regnamespace AND relkind = '{}'"
    with store.transaction() as connection:
        connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS amcheck")
        assert connection.exec_driver_sql("SELECT 1 " + ours.format("bt_index_check(c.oid, true)", "i")).all()
        found = connection.exec_driver_sql("SELECT msg " + ours.format("verify_heapam(c.oid)", "r")).all()
    assert not found, found


def _report(traffic: Traffic, server: Forked) -> None:
    print(f"\n{'':26}{'acknowledged':>14}{'in flight at a kill':>21}{'stored, not answered':>22}")
    for kind in KINDS:
        # When these are resent, nothing shows whether they had been stored.
        stored = (
            "-"
            if kind in ("picture", "lent sheet changed", *IMPORTS)
            else f"{traffic.stored_unanswered[kind]:,}"
        )
        print(f"{kind:26}{traffic.acknowledged[kind]:>14,}{traffic.in_flight[kind]:>21,}{stored:>22}")
    print(f"\n{server.workers_ended:,} child processes ended by themselves when their server was killed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, metavar="N")
    parser.add_argument("--postgres", action="store_true", help="use a PostgreSQL that it starts, not SQLite")
    parser.add_argument("--seed", type=int, default=1, help="of the clients' choices; timing and dice vary")
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills must be at least 1.")
    if options.postgres and programs() is None:
        parser.error("PostgreSQL or its driver is not installed.")
    if not __debug__:
        parser.error("Its checks are assertions, so it cannot run under -O.")
    began = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(running_postgres()) if options.postgres else None
        database = postgres.new_database() if postgres else str(folder / "tables.db")
        server = stack.enter_context(closing(Forked(database, folder)))
        try:
            traffic = soak(server, options.kills, options.seed, lambda line: print(line, flush=True))
        except AssertionError:
            traceback.print_exc()
            sys.exit(f"FAULT. The last server said:\n{server.output}")
    _report(traffic, server)
    print(f"It took {time.monotonic() - began:,.0f} s.")


if __name__ == "__main__":
    main()
