import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks.soak import KINDS, soak
from tests.support.clients import eventually, new_table
from tests.support.killing import Forked, is_alive
from tests.support.server import environment

KILLS = 10

WITH_A_BUSY_WORKER = """
import asyncio, functools
from wyrmtable.server.workers import Workers

job = functools.partial(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(600)", {})
asyncio.run(Workers(1, 128).call(job, 600))
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork.")
def test_a_short_soak_loses_and_doubles_nothing(tmp_path):
    with closing(Forked(str(tmp_path / "tables.db"), tmp_path)) as server:
        traffic = soak(server, KILLS, seed=9)
    # Whether a table is reopened in so short a run is a matter of chance.
    assert {kind for kind in KINDS if not traffic.acknowledged[kind]} <= {"table reopened"}
    assert traffic.in_flight.total() > 0


@pytest.mark.slow
def test_a_worker_in_the_middle_of_a_job_ends_when_its_server_is_killed():
    command = [sys.executable, "-c", WITH_A_BUSY_WORKER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as server:
        try:
            worker = psutil.Process(int(server.stdout.readline()))
        finally:
            server.kill()
    try:
        eventually(lambda: not is_alive(worker))
    finally:
        if is_alive(worker):
            worker.kill()


def test_a_disk_that_takes_no_more_gives_a_clear_error_and_play_resumes_when_it_does(own_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    dm = new_table(own_server)
    before = dm.snapshot()
    usual = resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE)
    full = own_server.db_path.with_name("tables.db-wal").stat().st_size
    with dm.live() as line:
        resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
        refused = dm.send("add_barrier", id="tap", kind="fang", name="Teeth")
        line.drain()
    assert refused.status_code == 503
    assert "disk" in refused.json()["detail"]
    assert [update["seq"] for update in line.updates] == [before["seq"]]
    assert dm.snapshot()["view"] == before["view"]
    resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE, usual)
    assert dm.act("add_barrier", id="tap", kind="fang", name="Teeth") == before["seq"] + 1
    assert "Traceback" not in own_server.output
