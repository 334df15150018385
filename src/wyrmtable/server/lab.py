"""The Lab's processes. They are few and humble, so that no table waits on them."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from wyrmtable.analysis.report import report
from wyrmtable.analysis.simulation import Tally, Trial, batches, play_batch
from wyrmtable.analysis.workers import cores, new_pool
from wyrmtable.errors import WyrmtableError
from wyrmtable.server.lab_protocol import Progress

T = TypeVar("T")

MOST_JOBS = 8
LONGEST_JOB_SECONDS = 120.0
_IDLE_SECONDS = 120.0
_PROGRESS_SECONDS = 0.25


class Busy(WyrmtableError):
    """There is too much to do just now."""


class Lab:
    def __init__(self) -> None:
        self._workers = max(1, min(4, cores() - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._retiring: asyncio.TimerHandle | None = None

    def must_have_room(self) -> None:
        if self._jobs >= MOST_JOBS:
            raise Busy("The Lab is busy. Try again in a moment.")

    async def compute(self, work: Callable[[], T]) -> T:
        with self._job() as pool:
            return await asyncio.wrap_future(pool.submit(work))

    async def simulate(self, trial: Trial, runs: int) -> AsyncGenerator[Progress, None]:
        """Reports as it goes, and ends early if it runs out of time. Closing it cancels the rest."""
        loop, tally, firsts = asyncio.get_running_loop(), Tally(), deque(batches(runs))
        began = reported = loop.time()
        waiting: deque[asyncio.Future[Tally]] = deque()
        with self._job() as pool:
            try:
                while (firsts or waiting) and (not tally.runs or loop.time() - began < LONGEST_JOB_SECONDS):
                    # Only a batch or two is queued at a time, so jobs take turns.
                    while firsts and len(waiting) <= self._workers:
                        waiting.append(
                            asyncio.wrap_future(pool.submit(play_batch, trial, runs, firsts.popleft()))
                        )
                    tally.add(await waiting[0])
                    waiting.popleft()
                    if tally.runs < runs and loop.time() - reported > _PROGRESS_SECONDS:
                        reported = loop.time()
                        yield Progress(report(trial, tally), done=False)
            finally:
                for batch in waiting:
                    batch.cancel()
        yield Progress(report(trial, tally), done=True)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    @contextmanager
    def _job(self) -> Iterator[ProcessPoolExecutor]:
        self.must_have_room()
        if self._retiring:
            self._retiring.cancel()
        self._pool = self._pool or new_pool(self._workers, humble=True)
        self._jobs += 1
        try:
            yield self._pool
        except BrokenExecutor:
            self.close()
            raise Busy("The Lab was interrupted. Try again.") from None
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._retiring = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)
