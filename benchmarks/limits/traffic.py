"""Requests, sockets and rates."""

import json
import time
from contextlib import ExitStack
from functools import partial

import httpx

from benchmarks.limits.rig import KIB, Attempt, Outcome, Rig, change_address, trial, trial_with
from benchmarks.limits.wires import Live, dial, head, reply_on
from tests.support.clients import HTTP, Guest, command, new_table
from tests.support.packs import new_pack

_NEW = json.dumps({"game": "why-dragon", "name": "Ada"})
_PING = json.dumps({"type": "ping"})

with_low_rates = trial_with(
    commands_per_minute=120, requests_per_minute=240, tables_per_hour=50, sent_mib_per_hour=8
)
with_short_waits = trial_with(sockets=300, stall_seconds=2, lab_seconds=3)


def repeated(times: int, attempt: Attempt) -> Attempt:
    """Gives the first refusal, or else the last reply."""

    def run() -> httpx.Response | Outcome:
        for _ in range(times):
            result = attempt()
            if not (result.status == 200 if isinstance(result, Outcome) else result.is_success):
                break
        return result

    return run


@trial
def request_kib(rig: Rig) -> None:
    rig.within("256 KiB", lambda: rig.post("/tables", content=_NEW.ljust(256 * KIB)))
    rig.past("a byte more", lambda: rig.post("/tables", content=_NEW.ljust(256 * KIB + 1)), 413, "256 KiB")
    chunks = (b" " * KIB for _ in range(257))
    rig.past("257 KiB, of no stated length", lambda: rig.post("/tables", content=chunks), 413, "256 KiB")
    with ExitStack() as held:
        live, said = Live(rig, held, new_table(rig.server)), json.dumps(command("say", text="Hello"))
        live.greet()
        rig.within("256 KiB on a socket", lambda: live.ask(said.ljust(256 * KIB), "ack"))
        rig.past("a byte more", lambda: live.ask(said.ljust(256 * KIB + 1), "ack"), "closed", "too big")


@trial
def headers(rig: Rig) -> None:
    def send(size: int) -> Outcome:
        padding = "x" * (size - len(head("/tables", len(_NEW), "Padding: ")) - len(_NEW))
        with ExitStack() as held:
            wire = dial(rig, held)
            wire.sendall(head("/tables", len(_NEW), f"Padding: {padding}") + _NEW.encode())
            return reply_on(wire)

    rig.within("64 KiB", partial(send, 64 * KIB))
    rig.past("65 KiB", partial(send, 65 * KIB), 400, "headers are too large")


@trial
def panels(rig: Rig) -> None:
    with ExitStack() as held:
        live = Live(rig, held, new_table(rig.server))
        live.greet()

        def ask(count: int) -> Outcome:
            names = [f"sheet/hunter-{number}" for number in range(count)]
            return live.ask(json.dumps({"type": "panels", "panels": names}), "changes")

        rig.within("64 open on a socket", partial(ask, 64))
        rig.past("one more", partial(ask, 65), 400, "64")


@trial
def nesting(rig: Rig) -> None:
    writer = new_pack(rig.server)

    def save(depth: int) -> httpx.Response:
        # The request, its draft and the layout are three.
        return writer.save(layout={"deep": json.loads("[" * (depth - 3) + "]" * (depth - 3))})

    rig.within("32 deep", partial(save, 32))
    rig.past("33 deep", partial(save, 33), 400, "32 deep")
    rig.past("256 KiB of brackets", lambda: rig.post("/tables", content="[" * 256 * KIB), 400, "32 deep")


@trial
def files_per_address(rig: Rig) -> None:
    export = new_table(rig.server).get("/export").content
    with ExitStack() as held:

        def begin() -> None:
            wire = dial(rig, held)
            wire.sendall(head("/tables/import", len(export), "Expect: 100-continue"))
            assert wire.recv(KIB).startswith(b"HTTP/1.1 100")

        for _ in range(31):
            begin()
        rig.within("the 32nd upload", lambda: rig.post("/tables/import", content=export))
        begin()
        rig.past("the 33rd", lambda: rig.post("/tables/import", content=export), 429, "too many files")


def _opener(rig: Rig, held: ExitStack, guests: list[Guest]) -> Attempt:
    """Opens a socket each time, 100 to a seat."""
    seats = (guest for guest in guests for _ in range(100))
    return lambda: Live(rig, held, next(seats)).greet()


@trial
def sockets_per_seat(rig: Rig) -> None:
    with ExitStack() as held:
        another = _opener(rig, held, [new_table(rig.server)] * 2)
        rig.within("100 sockets", repeated(100, another))
        rig.past("one more", another, 429, "too many windows")


@trial
def sockets_per_address(rig: Rig) -> None:
    with ExitStack() as held:
        another = _opener(rig, held, [new_table(rig.server) for _ in range(21)])
        rig.within("2,000 sockets", repeated(2000, another))
        rig.past("one more", another, 429, "too many tables open")


def _unread(rig: Rig, messages: int, most: int, note: str) -> None:
    """The system's buffers take some megabytes first, so the socket is dropped by `most` messages."""
    referee = new_table(rig.server)
    reader = referee.invite("Bryn")
    # A socket that does not ask for changes is sent its seat's note with every update.
    reader.act("note", text=note)
    with ExitStack() as held:
        live = Live(rig, held, reader)
        live.greet(changes=False)

        def catch_up() -> Outcome:
            for _ in range(messages):
                referee.act("say", text="Hello")
            return live.ask(_PING, "pong")

        def never_read() -> Outcome:
            for _ in range(most // 50):
                for _ in range(50):
                    referee.act("say", text="Hello")
                if not referee.snapshot()["seats"][1]["online"]:
                    return Outcome("dropped")
            return Outcome()

        rig.within(f"{messages} messages, read late", catch_up)
        rig.past("never read", never_read, "dropped", "")


@trial
def backlog(rig: Rig) -> None:
    _unread(rig, 250, 1000, "x" * 10_000)


@trial
def backlog_kib(rig: Rig) -> None:
    _unread(rig, 48, 250, "🐉" * 20_000)


@trial
def wrong_keys_per_hour(rig: Rig) -> None:
    def guess(times: int) -> httpx.Response:
        for _ in range(times):
            assert rig.post("/tables", content=_NEW, headers={"Wyrmtable-Key": "wrong"}).status_code == 403
        return rig.post("/tables", content=_NEW)

    rig.within("the right key after 99 wrong", partial(guess, 99))
    rig.past("and after 100", partial(guess, 1), 429, "wrong keys")


def _rate(rig: Rig, most: int, what: str, attempt: Attempt, says: str) -> None:
    change_address()
    rig.within(f"{most} {what}", repeated(most, attempt))
    # Some of the allowance has come back meanwhile.
    rig.past("up to a quarter more", repeated(most // 4, attempt), 429, says)


@with_low_rates
def commands_per_minute(rig: Rig) -> None:
    _rate(rig, 120, "commands", partial(new_table(rig.server).send, "say", text="Hi"), "Too many commands")


@with_low_rates
def requests_per_minute(rig: Rig) -> None:
    _rate(rig, 240, "requests", partial(HTTP.get, f"{rig.server.url}/api/server"), "Too many requests")


@with_low_rates
def tables_per_hour(rig: Rig) -> None:
    _rate(rig, 50, "tables", partial(rig.post, "/tables", content=_NEW), "Too many tables")


@with_low_rates
def sent_mib_per_hour(rig: Rig) -> None:
    send = partial(rig.post, "/tables", content=_NEW.ljust(256 * KIB))
    _rate(rig, 32, "bodies of 256 KiB", send, "Too much has been sent")


@with_short_waits
def sockets(rig: Rig) -> None:
    with ExitStack() as held:
        another = _opener(rig, held, [new_table(rig.server) for _ in range(4)])
        rig.within("300 sockets", repeated(300, another))
        change_address()
        rig.past("one more, from elsewhere", another, 429, "server is full")


@with_short_waits
def stall_seconds(rig: Rig) -> None:
    request, guest = head("/tables", len(_NEW)) + _NEW.encode(), new_table(rig.server)
    with ExitStack() as held:

        def send(first: int, *, finish: bool) -> Outcome:
            wire = dial(rig, held)
            wire.sendall(request[:first])
            if finish:
                time.sleep(1.5)
                wire.sendall(request[first:])
            return reply_on(wire)

        rig.within("a pause of 1.5 s in the headers", partial(send, 30, finish=True))
        rig.past("no more of them", partial(send, 30, finish=False), "cut off", "")
        rig.within("a pause of 1.5 s in the body", partial(send, -5, finish=True))
        rig.past("no more of it", partial(send, -5, finish=False), 408, "never came")
        rig.past("no first message on a socket", lambda: Live(rig, held, guest).until(), 400, "never came")
