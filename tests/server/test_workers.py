"""The worker processes that read untrusted files and do the Lab's jobs."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import closing
from functools import partial
from tempfile import TemporaryFile

import psutil
import pytest

from tests.support.clients import eventually
from wyrmtable.errors import Unknown
from wyrmtable.games import find_game
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers import OverLimit, Workers
from wyrmtable.server.workers.lab import Lab

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")


def with_workers(use, **options):
    async def run():
        workers = Workers(2, 128, **options)
        try:
            await use(workers)
        finally:
            await workers.close()

    asyncio.run(run())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "says"),
    [
        pytest.param(partial(bytearray, 200 * 2**20), "takes too much memory", marks=on_linux),
        (partial(os._exit, 1), "takes too much memory"),
        (partial(exec, "while True: pass", {}), "takes too long"),
        (partial(re.fullmatch, "(a+)+b", "a" * 99), "takes too long"),
        (partial(sum, range(10**15)), "takes too long"),
    ],
)
def test_work_past_a_cap_is_refused_and_the_next_is_done(work, says):
    async def use(workers):
        with pytest.raises(OverLimit, match=f"This file {says}"):
            await workers.run(work, "This file", 0.5)
        assert await workers.run(partial(sum, [1, 2]), "This file") == 3

    with_workers(use)


def test_a_job_is_lent_its_own_files_even_after_one_that_never_took_its_files():
    async def use(workers):
        await workers.run(os.getpid, "It")
        with TemporaryFile() as stray, TemporaryFile() as source, TemporaryFile() as copy:
            for file, text in ((stray, b"Another's"), (source, b"Mine")):
                file.write(text)
                file.flush()
            with pytest.raises(Exception, match="pickle"):
                await workers.run(lambda _: None, "It", files=[stray])
            await workers.run(shutil.copyfileobj, "It", files=[source, copy])
            copy.seek(0)
            assert copy.read() == b"Mine"

    with_workers(use)


def test_a_worker_is_used_again_even_after_a_refusal_and_ends_when_idle():
    async def use(workers):
        pid = await workers.run(os.getpid, "It")
        with pytest.raises(Unknown, match="chess"):
            await workers.run(partial(find_game, "chess"), "It")
        assert await workers.run(os.getpid, "It") == pid != os.getpid()
        await asyncio.to_thread(eventually, lambda: not psutil.pid_exists(pid))

    with_workers(use, idle_seconds=0.1)


def test_a_worker_that_is_killed_while_idle_is_replaced():
    async def use(workers):
        pid = await workers.run(os.getpid, "It")
        [pool] = workers._idle
        psutil.Process(pid).kill()
        await asyncio.to_thread(eventually, lambda: not pool.active)
        assert await workers.run(os.getpid, "It") != pid

    with_workers(use, idle_seconds=60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "says"),
    [
        pytest.param(partial(bytearray, 200 * 2**20), "takes too much memory", marks=on_linux),
        (partial(exec, "while True: pass", {}), "takes too long"),
    ],
)
def test_a_lab_job_past_a_cap_is_refused_and_the_next_is_done(work, says):
    async def run():
        with closing(Lab(Limits(worker_mib=128, lab_seconds=1))) as lab:
            with pytest.raises(OverLimit, match=f"That {says} for this server"):
                await lab.compute(work)
            assert await lab.compute(partial(sum, [1, 2])) == 3

    asyncio.run(run())


@on_linux
@pytest.mark.slow
def test_what_an_earlier_job_left_in_a_worker_does_not_count_against_the_next():
    async def use():
        workers = Workers(1, 256)
        try:
            await workers.run(partial(exec, "import sys; sys.left = bytearray(130 * 2**20)", {}), "This file")
            assert await workers.run(partial(eval, "len(bytearray(130 * 2**20))", {}), "This") == 130 * 2**20
        finally:
            await workers.close()

    asyncio.run(use())
