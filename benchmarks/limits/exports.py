"""A table's export. What is imported is also read back, since it then costs the server and not a worker."""

import base64
import json
import zlib
from functools import partial
from typing import Any

import httpx

from benchmarks.limits.rig import KIB, MIB, Outcome, Rig, trial
from tests.support.clients import Guest, new_table, ok

Export = dict[str, Any]


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _fresh(rig: Rig) -> Export:
    """It has one entry, of one line."""
    return ok(new_table(rig.server, game="reign", quickstart=True).get("/export"))


def _with_entries(export: Export, entries: list[dict[str, Any]], **changes: Any) -> bytes:
    numbered = [{"seq": seq, "at": 0.0} | entry for seq, entry in enumerate(entries, 2)]
    return _encoded(export | {"entries": export["entries"] + numbered} | changes)


def _with_saves(export: Export, sizes: list[int], *, stated: bool = True) -> bytes:
    state = _encoded(export["state"])
    packed = {size: base64.b64encode(zlib.compress(state.ljust(size))).decode() for size in set(sizes)}
    saves = [
        {"seq": seq, "version": export["state_version"], "undo": None, "zlib": packed[size]}
        | {"size": size if stated else 0}
        for seq, size in enumerate(sizes, 1)
    ]
    return _with_entries(export, [{"saved": True}] * len(sizes), earlier_saves=saves)


def _sending(rig: Rig, file: bytes) -> partial[httpx.Response]:
    return partial(rig.post, "/tables/import", content=file)


def _import_and_read(rig: Rig, what: str, file: bytes) -> None:
    made = ok(rig.within(what, _sending(rig, file)))
    owner = Guest(rig.server.url, made["table"], made["token"])
    for name in ("", "chronicle", "replay", "export"):
        rig.within(f"its {name or 'page'}", partial(owner.get, f"/{name}".rstrip("/")))


@trial
def import_mib(rig: Rig) -> None:
    said = {"action": "say", "events": [{"text": "Hark! " * 666, "kind": "speech", "speaker": "Ada"}]}
    file = _with_entries(_fresh(rig), [said] * 16_300)
    _import_and_read(rig, "64 MiB of talk", file.ljust(64 * MIB))
    rig.past("a byte more", _sending(rig, file.ljust(64 * MIB + 1)), 413, "64 MiB")


@trial
def export_lines(rig: Rig) -> None:
    def story(lines: int) -> bytes:
        whole, rest = divmod(lines - 1, 101)
        counts = [101] * whole + [rest]
        return _with_entries(
            export, [{"events": [{"text": "It rains."}] * count, "voidable": True} for count in counts]
        )

    export = _fresh(rig)
    _import_and_read(rig, "1,000,000 lines", story(1_000_000))
    rig.past("one more", _sending(rig, story(1_000_001)), 400, "1,000,000")


@trial
def export_entry(rig: Rig) -> None:
    export = _fresh(rig)

    def of(*events: dict[str, str]) -> bytes:
        return _with_entries(export, [{"events": events, "voidable": True}])

    _import_and_read(rig, "50,000 blank lines in one entry", of(*[{"text": ""}] * 50_000))
    rig.past("one more", _sending(rig, of(*[{"text": ""}] * 50_001)), 400, "50,000")
    room = 8 * MIB - len(_encoded({"seq": 2, "at": 0.0, "events": [{"text": ""}], "voidable": True}))
    _import_and_read(rig, "8 MiB in one entry", of({"text": "x" * room}))
    rig.past("a byte more", _sending(rig, of({"text": "x" * (room + 1)})), 400, "8 MiB")


@trial
def export_cue(rig: Rig) -> None:
    export = _fresh(rig)

    def send(size: int) -> Outcome:
        line = {"text": "It rains.", "cue": "x" * (size - len('""'))}
        made = ok(_sending(rig, _with_entries(export, [{"events": [line]}]))())
        shown = Guest(rig.server.url, made["table"], made["token"]).snapshot()["log"][-1]
        return Outcome(201 if shown.get("cue") else "dropped")

    rig.within("an animation of 8 KiB", partial(send, 8 * KIB))
    rig.past("a byte more", partial(send, 8 * KIB + 1), "dropped", "")


@trial
def export_save(rig: Rig) -> None:
    export = _fresh(rig)
    rig.within("a save of 16 MiB", _sending(rig, _with_saves(export, [16 * MIB])))
    rig.past("a byte more", _sending(rig, _with_saves(export, [16 * MIB + 1])), 400, "16 MiB")
    latest = _encoded(export | {"state": export["state"] | {"junk": [[]] * 6_000_000}})
    rig.past("a latest state of 17 MiB", _sending(rig, latest), 400, "16 MiB")


@trial
def history_mib(rig: Rig) -> None:
    export, sizes = _fresh(rig), [8 * MIB] * 256
    rig.within("2,048 MiB of saves", _sending(rig, _with_saves(export, sizes)))
    sizes[-1] += 1
    rig.past("a byte more", _sending(rig, _with_saves(export, sizes)), 400, "2,048 MiB")
    hidden = _with_saves(export, sizes, stated=False)
    rig.past("the same, with no sizes stated", _sending(rig, hidden), 400, "2,048 MiB")


@trial
def worker_mib(rig: Rig) -> None:
    export = _encoded(_fresh(rig))

    def with_lists(count: int) -> bytes:
        """Each takes three bytes in the file, and over 100 in memory."""
        return export.replace(b'"state":{', b'"state":{"junk":[%b[]],' % (b"[]," * count), 1)

    rig.within("2 million empty lists", _sending(rig, with_lists(2_000_000)))
    rig.past("5 million", _sending(rig, with_lists(5_000_000)), 400, "too much memory")
