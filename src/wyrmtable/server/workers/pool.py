"""A pool of capped worker processes, which start on demand and end when idle."""

import asyncio
import gc
import multiprocessing
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from wyrmtable.analysis.workers import end_with_parent, sigint_blocked
from wyrmtable.errors import Malformed
from wyrmtable.server.limits.watchdog import Overrun, time_limit
from wyrmtable.server.workers.hatch import File, Hatch, Ticket
from wyrmtable.units import MIB

T = TypeVar("T")

_CLOCK_ALLOWANCE = 6
"""Code in C cannot be interrupted, so a worker is killed after this many times its limit, by the clock."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

_hatch: Hatch
"""Set in a worker only."""


class OverLimit(Malformed):
    """The work needed more memory or time than a worker has."""


class WorkerLost(Exception):
    """The worker process died, or the pool was closed, before the job was done."""


class Workers:
    """At most `most` processes, each with one job at a time. Other jobs wait in order."""

    def __init__(self, most: int, memory_mib: int, idle_seconds: float = 5.0, niceness: int = 5) -> None:
        self._caps, self._idle_seconds = (memory_mib, niceness), idle_seconds
        self._free = asyncio.Semaphore(most)
        # One of pebble's pools starts all its workers at once, so each of these has only one.
        self._running: dict[ProcessPool, Hatch] = {}
        self._idle: dict[ProcessPool, asyncio.TimerHandle] = {}
        self._jobs: set[asyncio.Future[Any]] = set()
        self._closed = False

    async def run(
        self, work: Callable[..., T], what: str, seconds: float = 10, *, files: Sequence[File] = ()
    ) -> T:
        """As `call`, for reading a file. `what` opens the refusal: "This roster"."""
        try:
            was_used = bool(self._idle)
            try:
                return await self.call(work, seconds, files=files)
            except MemoryError:
                if not was_used:
                    raise
                # What earlier jobs left in a worker must not count against this one.
                return await self.call(work, seconds, files=files, fresh=True)
        except TimeoutError:
            raise OverLimit(f"{what} takes too long to read.") from None
        # Code in C that runs out of memory may take its process with it.
        except (MemoryError, WorkerLost):
            raise OverLimit(f"{what} takes too much memory to read.") from None

    async def call(
        self, work: Callable[..., T], seconds: float, *, files: Sequence[File] = (), fresh: bool = False
    ) -> T:
        """Gives what `work` returns or raises, all of which must pickle. Cancelling it ends the worker.

        `files` are temporary ones, which `work` is given as arguments, each at its start.
        Raises TimeoutError after `seconds` of processor time, MemoryError at the cap, or WorkerLost.
        """
        async with self._free:
            if self._closed:
                raise WorkerLost
            with sigint_blocked():
                worker = self._take(fresh)
                if files:
                    work = partial(_with_files, work, self._running[worker].lend(files))
                scheduled = worker.schedule(
                    partial(_within, seconds, work), timeout=seconds * _CLOCK_ALLOWANCE
                )
            job = asyncio.wrap_future(scheduled)
            self._jobs.add(job)
            try:
                return await job
            except (TimeoutError, MemoryError):
                self._stop(worker)
                raise
            except (ProcessExpired, BrokenExecutor):
                self._stop(worker)
                raise WorkerLost from None
            except asyncio.CancelledError:
                if self._closed:
                    raise WorkerLost from None
                self._stop(worker)
                raise
            finally:
                self._jobs.discard(job)
                if worker in self._running:
                    loop = asyncio.get_running_loop()
                    self._idle[worker] = loop.call_later(self._idle_seconds, self._stop, worker)

    def close(self) -> Awaitable[object]:
        """Fails every job with WorkerLost at once. The result waits for the processes to end."""
        self._closed = True
        for job in self._jobs:
            job.cancel()
        return asyncio.gather(*map(self._stop, list(self._running)))

    def _take(self, fresh: bool) -> ProcessPool:
        while self._idle:
            worker, retirement = self._idle.popitem()
            retirement.cancel()
            if worker.active and not fresh:
                return worker
            # It was killed while idle, or is not wanted.
            self._stop(worker)
        # Forking would copy the server's sockets and threads, and Windows cannot.
        spawn = multiprocessing.get_context("spawn")
        hatch = Hatch()
        worker = ProcessPool(1, initializer=_start_worker, initargs=(*self._caps, hatch), context=spawn)
        self._running[worker] = hatch
        return worker

    def _stop(self, worker: ProcessPool) -> asyncio.Future[None]:
        hatch = self._running.pop(worker, None)
        if retirement := self._idle.pop(worker, None):
            retirement.cancel()
        worker.stop()  # type: ignore[no-untyped-call]
        return asyncio.get_running_loop().run_in_executor(None, _join, worker, hatch)


def _join(worker: ProcessPool, hatch: Hatch | None) -> None:
    worker.join()
    if hatch:
        hatch.close()


def _start_worker(memory_mib: int, niceness: int, hatch: Hatch) -> None:
    global _hatch
    _hatch = hatch
    end_with_parent()
    # Parsing makes millions of objects and no cycles, and would spend most of its time in the collector.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform != "win32":
        os.nice(niceness)
    # Other systems have no such limit, or do not enforce it.
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        most = memory_mib * MIB if hard == resource.RLIM_INFINITY else min(memory_mib * MIB, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _with_files(work: Callable[..., T], ticket: Ticket) -> T:
    with ExitStack() as held:
        files = [held.enter_context(file) for file in _hatch.take(ticket)]
        for file in files:
            file.seek(0)
        return work(*files)


def _within(seconds: float, work: Callable[[], T]) -> T:
    try:
        with time_limit(seconds):
            return work()
    except Overrun:
        failure: type[Exception] = TimeoutError
    except MemoryError:
        failure = MemoryError
    # Raised out here, where the first traceback no longer holds on to all that memory.
    raise failure
