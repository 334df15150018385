"""The Lab's jobs, its odds and its scenario files."""

import json
from contextlib import ExitStack
from functools import partial

import httpx

from benchmarks.limits.rig import Outcome, Rig, change_address, trial
from benchmarks.limits.traffic import repeated, with_short_waits
from tests.support.clients import HTTP


def _begin(rig: Rig, held: ExitStack, runs: int = 20_000) -> httpx.Response:
    """A simulation that goes on until `held` is closed."""
    body = {"game": "why-dragon", "runs": runs}
    return held.enter_context(HTTP.stream("POST", f"{rig.server.url}/api/lab/simulations", json=body))


@trial
def scenario_files(rig: Rig) -> None:
    def send(length: int) -> httpx.Response:
        return rig.post("/lab/scenarios", content='format = 1\ngame = "cabour"\n#'.ljust(length, "x"))

    rig.within("200,000 characters", partial(send, 200_000))
    rig.past("one more", partial(send, 200_001), 400, "200,000")
    for what, line, says in (
        ("a key of 17 parts", f"a{'.a' * 16} = 1", "16 parts"),
        ("a number of 19 digits", f"map = {10**18}", "18 digits"),
    ):
        rig.past(what, partial(rig.post, "/lab/scenarios", content=f'game = "cabour"\n{line}'), 400, says)


@trial
def odds(rig: Rig) -> None:
    """What is too large to count is estimated, so only a formula's own limits refuse it."""

    def ask(formula: str) -> httpx.Response:
        return rig.post("/lab/odds", json={"game": "dice", "question": formula})

    for formula in ("d1000*d1000", "1000d1000000kh500"):
        rig.within(formula, partial(ask, formula))
    rig.past("1001d6", partial(ask, "1001d6"), 400, "1,000")


@trial
def lab_jobs(rig: Rig) -> None:
    with ExitStack() as held:

        def another() -> httpx.Response:
            change_address()
            return _begin(rig, held)

        rig.within("32 jobs", repeated(32, another))
        rig.past("one more", another, 429, "Lab is busy")


@trial
def lab_jobs_per_address(rig: Rig) -> None:
    with ExitStack() as held:
        rig.within("8 jobs", repeated(8, partial(_begin, rig, held)))
        rig.past("one more", partial(_begin, rig, held), 429, "Lab is busy")


@trial
def lab_runs(rig: Rig) -> None:
    with ExitStack() as held:
        rig.within("20,000 runs, begun", partial(_begin, rig, held))
        rig.past("one more", partial(_begin, rig, held, 20_001), 400, "20,000")


@with_short_waits
def lab_seconds(rig: Rig) -> None:
    def simulate(runs: int) -> Outcome:
        reply = rig.post("/lab/simulations", json={"game": "why-dragon", "runs": runs})
        last = json.loads(reply.text.splitlines()[-1])
        if not last.get("done"):
            return Outcome("failed", str(last))
        return Outcome() if last["report"]["runs"] == runs else Outcome("ended")

    rig.within("10 runs", partial(simulate, 10))
    rig.past("20,000 runs", partial(simulate, 20_000), "ended", "")
