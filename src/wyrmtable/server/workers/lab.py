"""The Lab's job queue. Its worker processes are its own, at low priority, so no table or file waits."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from wyrmtable.analysis.report import report
from wyrmtable.analysis.simulation import Tally, Trial, batches, play_batch
from wyrmtable.analysis.workers import cores
from wyrmtable.server.limits.rate_limits import Busy
from wyrmtable.server.protocol.lab import Progress
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.pool import OverLimit, WorkerLost, Workers

T = TypeVar("T")

_LONGEST_STEP_SECONDS = 20
"""For one answer, story or batch of runs, which has a worker to itself."""
_BATCH = 10
"""Few runs, so that nobody waits long behind another's batch."""
_IDLE_SECONDS = 120.0
_NICENESS = 15
_PROGRESS_SECONDS = 0.25
_INTERRUPTED = "The Lab was interrupted. Try again."


class Lab:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._closed = False
        self._size = max(1, min(4, cores() - 1))
        self._workers = Workers(self._size, limits.worker_mib, _IDLE_SECONDS, _NICENESS)
        self._jobs = 0

    def must_have_room(self) -> None:
        if self._closed:
            raise Busy(_INTERRUPTED)
        if self._jobs >= self._limits.lab_jobs:
            raise Busy("The Lab is busy. Try again in a moment.")

    async def compute(self, work: Callable[[], T]) -> T:
        with self._job():
            return await self._step(work)

    async def simulate(self, trial: Trial, runs: int) -> AsyncGenerator[Progress, None]:
        """Reports as it goes, and ends early if it meets a limit. Closing it cancels the rest."""
        loop, tally, firsts = asyncio.get_running_loop(), Tally(), deque(batches(runs, _BATCH))
        reported, end = loop.time(), loop.time() + self._limits.lab_seconds
        waiting: deque[asyncio.Task[Tally]] = deque()
        with self._job():
            try:
                while (firsts or waiting) and (not tally.runs or loop.time() < end):
                    # Only a batch or two is queued at a time, so jobs take turns.
                    while firsts and len(waiting) <= self._size:
                        work = partial(play_batch, trial, runs, firsts.popleft(), _BATCH)
                        waiting.append(asyncio.create_task(self._step(work)))
                    tally.add(await waiting.popleft())
                    if tally.runs < runs and loop.time() - reported > _PROGRESS_SECONDS:
                        reported = loop.time()
                        yield Progress(report(trial, tally), done=False)
            except OverLimit:
                if not tally.runs:
                    raise
            finally:
                for batch in waiting:
                    batch.cancel()
                # Collects their errors, or asyncio would log that nobody had looked.
                asyncio.gather(*waiting, return_exceptions=True)
        yield Progress(report(trial, tally), done=True)

    def close(self) -> None:
        """Refuses whatever is under way, and stops the workers."""
        self._closed = True
        self._workers.close()

    async def _step(self, work: Callable[[], T]) -> T:
        try:
            return await self._workers.call(work, min(_LONGEST_STEP_SECONDS, self._limits.lab_seconds))
        except TimeoutError:
            raise OverLimit("That takes too long for this server. Try something smaller.") from None
        except MemoryError:
            raise OverLimit("That takes too much memory for this server. Try something smaller.") from None
        except WorkerLost:
            raise Busy(_INTERRUPTED) from None

    @contextmanager
    def _job(self) -> Iterator[None]:
        self.must_have_room()
        self._jobs += 1
        try:
            yield
        finally:
            self._jobs -= 1
