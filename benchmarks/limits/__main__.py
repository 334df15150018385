"""Tries each stated limit from both sides, on Linux: python -m benchmarks.limits [LIMIT ...]"""

import argparse
import resource
import sys
import time

from benchmarks.limits import (  # noqa: F401
    campaigns,
    exports,
    lab,
    packs,
    pictures,
    play,
    rosters,
    times,
    traffic,
)
from benchmarks.limits.rig import (
    HEADING,
    MEMORY_MIB,
    TRIALS,
    Overtime,
    Rig,
    capped_server,
    change_address,
)
from wyrmtable.server.settings import Limits


def run(rig: Rig, name: str) -> None:
    rig.limit = name
    change_address()
    try:
        TRIALS[name].run(rig)
    except (Exception, Overtime) as error:
        rig.fail(f"{error!r:.400}")
    if "Traceback" in (said := rig.new_output()):
        rig.fail(f"the server logged an error:\n{said[-2000:]}")


def main(names: list[str], seconds: int) -> int:
    if forgotten := [name for name in Limits.__struct_fields__ if name not in TRIALS]:
        sys.exit(f"These limits have no trial: {', '.join(forgotten)}.")
    if unknown := [name for name in names if name not in TRIALS]:
        sys.exit(f"There is no trial of {', '.join(unknown)}. Choose from: {', '.join(TRIALS)}.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    names, began, faults = names or list(TRIALS), time.monotonic(), 0
    print(f"The server may take {MEMORY_MIB} MiB, and an attempt {seconds} seconds.\n{HEADING}")
    for setting in dict.fromkeys(TRIALS[name].setting for name in names):
        print(setting)
        with capped_server(setting, seconds) as rig:
            for name in names:
                if TRIALS[name].setting == setting:
                    run(rig, name)
        faults += rig.faults
    print(f"{len(names)} limits in {time.monotonic() - began:.0f} seconds, with {faults} faults.")
    return int(faults > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="LIMIT", help="try only these")
    parser.add_argument("--seconds", type=int, default=60, help="the cap on each attempt")
    sys.exit(main(**vars(parser.parse_args())))
