"""A crafted file costs a worker, and not the server."""

import base64
import json
import re
import sys
import zlib
from pathlib import Path

import psutil
import pytest

from tests.support.clients import HTTP, Guest, eventually, new_table, ok
from tests.support.server import seeded_server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory."),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ("--no-browser", "--limit=worker_mib=192", "--limit=history_mib=1")
    with seeded_server(tmp_path_factory.mktemp("files") / "tables.db", options=options) as server:
        yield server
        assert "Traceback" not in server.output


def peak_mib(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024


def workers(server):
    return [child for child in psutil.Process(server.pid).children() if "spawn_main" in str(child.cmdline())]


def import_file(server, file):
    return HTTP.post(f"{server.url}/api/tables/import", content=file, timeout=120)


def test_only_a_file_starts_a_worker(own_server):
    dm = new_table(own_server, quickstart=True)
    dm.invite("Bryn").act("say", text="Hello")
    assert psutil.Process(own_server.pid).children() == []
    assert dm.send("import_character", file="{}").status_code == 400
    [worker] = workers(own_server)
    own_server.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        (b"[%b[]]", "not a table exported"),
        (b'{"format":"wyrmtable-table","version":1,"voided":[%b[]]}', "too much memory"),
        (b'{"format":"wyrmtable-table","version":1,"state":[%b[]]}', "The most is 16 MiB"),
    ],
)
def test_sixty_mib_of_empty_lists_are_refused_and_never_held_by_the_server(server, dm, shape, says):
    before = peak_mib(server)
    refused = import_file(server, shape % (b"[]," * 20 * 2**20))
    assert (refused.status_code, says in refused.json()["detail"]) == (400, True)
    assert peak_mib(server) - before < 20
    ok(import_file(server, dm.get("/export").content))


def test_a_scenario_whose_key_has_endless_parts_is_refused_and_never_read_by_the_server(server, dm):
    before = peak_mib(server)
    body = {"game": "reign", "name": "Mal", "scenario": "a." * 30_000 + "a=1"}
    assert HTTP.post(f"{server.url}/api/tables", json=body).status_code == 400
    assert peak_mib(server) - before < 20


def test_junk_in_an_imports_saves_and_cues_is_not_stored(server, dm):
    dm.act("add_barrier", kind="fang", name="Claws")
    export, junk = ok(dm.get("/export")), [[]] * 100_000
    padded = json.loads(json.dumps(export))
    state = json.loads(zlib.decompress(base64.b64decode(export["earlier_saves"][0]["zlib"])))
    packed = zlib.compress(json.dumps(state | {"junk": junk}).encode())
    padded["earlier_saves"][0]["zlib"] = base64.b64encode(packed).decode()
    padded["entries"][0]["events"][0]["cue"] = junk
    made = ok(import_file(server, json.dumps(padded)))
    assert ok(Guest(server.url, made["table"], made["token"]).get("/export")) == export


def test_a_history_past_the_servers_limit_is_exported_so_that_it_imports_and_rewinds(server):
    staff = new_table(server, game="reign", quickstart=True)
    for _ in range(15):
        staff.take("add_foe")
    foe = staff.snapshot()["cast"][-1]["id"]
    seqs = [staff.act("correct", target=foe, field="fighting", value=1 + turn % 2) for turn in range(120)]
    export = ok(staff.get("/export"))
    assert 10 < len(export["earlier_saves"]) < 120
    made = ok(import_file(server, json.dumps(export)))
    copy = Guest(server.url, made["table"], made["token"])
    assert copy.texts() == staff.texts()
    for seat in (staff, copy):
        seat.act("rewind", seq=seqs[-10])
    assert copy.snapshot()["view"] == staff.snapshot()["view"]
