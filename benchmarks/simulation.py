"""How fast the autopilot plays: python -m benchmarks.simulation"""

import subprocess
import sys
import time

import wyrmtable
from wyrmtable.games import GAME_IDS

_PEAK = (
    "import resource, wyrmtable; wyrmtable.simulate('reign', runs={runs});"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
)


def on_one_core() -> None:
    print("The ready-made scenario, 1,000 runs, on one core")
    for game in GAME_IDS:
        wyrmtable.simulate(game, runs=5)
        began = time.perf_counter()
        report = wyrmtable.simulate(game, runs=1000)
        taken, victories = time.perf_counter() - began, report["outcomes"]["victory"]["count"] / 1000
        print(
            f"{game:16} {report['actions'] / taken:7,.0f} actions/s {1000 / taken:6,.0f} games/s", end="   "
        )
        print(f"victory {victories:.0%}, median {report['length']['median']} {report['length_unit']}")


def with_two_workers() -> None:
    print("The whole command, its start included")
    for game, runs in (("cabour", 1000), ("reign", 20_000)):
        times = []
        for workers in (1, 2):
            command = [
                "-m",
                "wyrmtable",
                "simulate",
                game,
                f"--runs={runs}",
                "--seed=0",
                f"--workers={workers}",
            ]
            began = time.perf_counter()
            subprocess.run([sys.executable, *command], check=True, capture_output=True)
            times.append(time.perf_counter() - began)
        one, two = times
        print(f"{game:16} {runs:,} runs: {one:.1f} s, and {two:.1f} s on two ({one / two:.2f}×)")


def memory() -> None:
    for runs in (10_000, 100_000):
        peak = subprocess.run(
            [sys.executable, "-c", _PEAK.format(runs=runs)], check=True, capture_output=True
        )
        print(f"reign, {runs:,} runs: {int(peak.stdout) / 1024:.1f} MB at the peak")


if __name__ == "__main__":
    on_one_core()
    with_two_workers()
    memory()
