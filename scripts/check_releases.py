"""Holds this version to an earlier release: its programs still work, and what it stored opens whole.

It installs the release from its commit, so it needs the git history and a package registry.
Run it from the repository's root: python -m scripts.check_releases
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.releases import interface, manual, play, stored
from scripts.releases.verdict import Verdict
from scripts.releases.versions import Version, install, this_version
from tests.support.postgres import programs, running_postgres

RELEASES = {"0.1.0": "c3fef56"}
PARTS = ("interface", "manual", "play", "sqlite", "postgresql")


def check(old: Version, new: Version, part: str, folder: Path, seeds: range, verdict: Verdict) -> None:
    if part == "sqlite":
        stored.check(old, new, str(folder / "tables.db"), seeds, verdict, files=True)
    elif part == "postgresql":
        if programs() is None:
            raise SystemExit("PostgreSQL or its driver is not installed. Install it, or choose with --only.")
        with running_postgres() as postgres:
            stored.check(old, new, postgres.new_database(), seeds, verdict, files=False)
    else:
        with old.serving(folder / "old.db") as then, new.serving(folder / "new.db") as now:
            if part == "interface":
                interface.check(old, new, then.url, now.url, verdict)
            elif part == "manual":
                manual.check(old, new, now.url, folder, verdict)
            else:
                play.check(then.url, now.url, seeds, verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=RELEASES, action="append", help="Every release by default.")
    parser.add_argument("--only", choices=PARTS, action="append", help="Every part by default.")
    parser.add_argument("--python", default=sys.executable, help="The Python to install the release for.")
    parser.add_argument("--scratch", type=Path, help="A folder that keeps the installed releases.")
    parser.add_argument("--seeds", type=int, default=2, help="Tables of each game, solo and refereed.")
    options = parser.parse_args()
    verdict = Verdict()
    with ExitStack() as stack:
        work = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in options.release or RELEASES:
            old = install(RELEASES[name], (options.scratch or work).resolve() / name, options.python, work)
            for part in options.only or PARTS:
                (folder := work / f"{name}-{part}").mkdir()
                with verdict.part(f"{name}, {part}"):
                    check(old, this_version(work), part, folder, range(options.seeds), verdict)
    sys.exit(f"Broken: {verdict.breaks}" if verdict.breaks else 0)


if __name__ == "__main__":
    main()
