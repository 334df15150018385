"""A capped server, the list of trials, and the judging of each attempt."""

import itertools
import resource
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from benchmarks.limits import slowed
from benchmarks.limits.watch import Watch
from tests.support import seeded
from tests.support.clients import HTTP
from tests.support.server import Server, environment, running_server
from wyrmtable.server.limits.guard import KEY_HEADER

KIB = 1024
MIB = 1024 * KIB

MEMORY_MIB = 768
"""For the server's own process. Its workers cap themselves at `worker_mib`."""
STALL_SECONDS = 0.25
"""Of the event loop's processor time, during one of the bystander's commands."""

KEY = "the operator's key"
HEADING = (
    f"{'':20} {'':6} {'':44}  Status Seconds  Server  Worker Bystander  Loop Threads\n"
    f"{'':88} {'MiB':>7} {'MiB':>7} {'ms':>9} {'ms':>5} {'ms':>7}"
)

Lowered = tuple[tuple[str, int], ...]

_addresses = itertools.count()


class Outcome(NamedTuple):
    """What stands for a reply where there is none, as on a socket."""

    status: int | str = 200
    detail: str = ""


Attempt = Callable[[], Any]
"""Gives an `httpx.Response` or an `Outcome`."""


class Overtime(BaseException):
    """Not an `Exception`, so that no client library takes it for a failure of its own."""


@dataclass
class Rig:
    server: Server
    watch: Watch
    seconds: int
    """The cap on each attempt."""
    orders: Path
    """For a `slowed` server."""
    limit: str = ""
    faults: int = 0
    most_stall: float = STALL_SECONDS
    read_to: int = 0
    """How much of the server's output has been judged."""

    def post(self, path: str, **options: Any) -> httpx.Response:
        return HTTP.post(f"{self.server.url}/api{path}", **options)

    def within(self, what: str, attempt: Attempt) -> Any:
        """Gives what the attempt did, for a trial that goes on from it."""
        return self._judge("within", what, attempt, lambda status, _: status in (200, 201))

    def past(self, what: str, attempt: Attempt, status: int | str, says: str) -> None:
        self._judge("past", what, attempt, lambda found, detail: found == status and says in detail)

    @contextmanager
    def stalling(self, seconds: float) -> Iterator[None]:
        """The watchdog looks four times a second, so it may be that much late."""
        self.most_stall = seconds + 2 * STALL_SECONDS
        try:
            yield
        finally:
            self.most_stall = STALL_SECONDS

    def new_output(self) -> str:
        said = self.server.output[self.read_to :]
        self.read_to += len(said)
        return said

    def must_have_logged(self, words: str) -> None:
        if words not in self.new_output():
            self.fail(f"the server did not log “{words}”")

    def fail(self, why: str) -> None:
        self.faults += 1
        print(f"  FAILED {self.limit}: {why}", flush=True)

    def _judge(self, side: str, what: str, attempt: Attempt, is_right: Callable[[Any, str], bool]) -> Any:
        self.watch.begin()
        began = time.monotonic()
        with time_cap(self.seconds):
            result = attempt()
        seconds, seen = time.monotonic() - began, self.watch.end()
        status, detail = result if isinstance(result, Outcome) else outcome_of(result)
        print(
            f"{self.limit:20} {side:6} {what:44} {status:>7} {seconds:7.2f} {seen.server_mib:7.0f} "
            f"{seen.worker_mib:7.0f} {seen.slowest * 1000:9.0f} {seen.loop * 1000:5.0f} "
            f"{seen.threads * 1000:7.0f}",
            flush=True,
        )
        if not is_right(status, detail):
            self.fail(f"it was answered {status} {detail[:300]}")
        if seen.loop > self.most_stall:
            self.fail("it stalled the bystander")
        if seen.trouble:
            self.fail(seen.trouble)
        return result


class Setting(NamedTuple):
    """Trials with the same one share a server."""

    lowered: Lowered = ()
    is_slowed: bool = False

    def __str__(self) -> str:
        if self.is_slowed:
            return "With work that is made to take long, and workers' time running fast"
        changes = ", ".join(f"{name}={most}" for name, most in self.lowered)
        return f"Lowered with --limit: {changes}" if changes else "At the defaults"


class Trial(NamedTuple):
    run: Callable[[Rig], None]
    setting: Setting


TRIALS: dict[str, Trial] = {}


def trial(run: Callable[[Rig], None]) -> None:
    """A trial is named after its limit, and runs on a server with every default."""
    TRIALS[run.__name__] = Trial(run, Setting())


def slowed_trial(run: Callable[[Rig], None]) -> None:
    TRIALS[run.__name__] = Trial(run, Setting(is_slowed=True))


def trial_with(**lowered: int) -> Callable[[Callable[[Rig], None]], None]:
    return lambda run: TRIALS.update({run.__name__: Trial(run, Setting(tuple(lowered.items())))})


def outcome_of(reply: httpx.Response) -> Outcome:
    if reply.is_success:
        return Outcome(reply.status_code)
    reply.read()
    return Outcome(reply.status_code, reply.json()["detail"] if reply.text.startswith("{") else reply.text)


def change_address() -> None:
    """The server believes this header from loopback, so what follows has allowances of its own."""
    HTTP.headers["X-Forwarded-For"] = "127.2.{}.{}".format(*divmod(next(_addresses), 256))


@contextmanager
def time_cap(seconds: int) -> Iterator[None]:
    def overtime(*_: object) -> None:
        raise Overtime(f"it took more than {seconds} seconds")

    signal.signal(signal.SIGALRM, overtime)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)


@contextmanager
def capped_server(setting: Setting, seconds: int) -> Iterator[Rig]:
    options = ("--no-browser", f"--key={KEY}", *(f"--limit={name}={most}" for name, most in setting.lowered))
    HTTP.headers[KEY_HEADER], HTTP.timeout = KEY, httpx.Timeout(2 * seconds)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as held:
        (orders := Path(folder, "orders.json")).write_text("[0, 1]")
        program, env = (
            (slowed if setting.is_slowed else seeded).PROGRAM,
            environment(**{slowed.ORDERS: str(orders)}),
        )
        server = held.enter_context(
            running_server(Path(folder, "tables.db"), options=options, program=program, env=env)
        )
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_MIB * MIB, MEMORY_MIB * MIB))
        with closing(Watch(server)) as watch:
            yield Rig(server, watch, seconds, orders)
