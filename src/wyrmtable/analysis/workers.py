"""Spreads a simulation over processes."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from wyrmtable.analysis.report import Report, report
from wyrmtable.analysis.simulation import Tally, Trial, batches, play_batch

T = TypeVar("T")

_WORTH_SPREADING_SECONDS = 1.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_pool(workers: int, *, humble: bool = False) -> ProcessPoolExecutor:
    """`humble` workers give way to everything else on the machine."""
    # Forking would copy a server's sockets and threads, and Windows cannot.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in, (humble,))


def _settle_in(humble: bool) -> None:
    # Ctrl-C reaches every process in the terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if humble and hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def simulate(
    trial: Trial, runs: int, workers: int | None = 1, progress: Callable[[int], None] | None = None
) -> Report:
    """With no number of `workers`, every core is used if the job is long enough to repay starting them."""
    firsts, tally = iter(batches(runs)), Tally()

    def count(batch: Tally) -> None:
        tally.add(batch)
        if progress:
            progress(tally.runs)

    if workers is None:
        began = time.perf_counter()
        count(play_batch(trial, runs, next(firsts)))
        expected = (time.perf_counter() - began) * len(batches(runs))
        workers = cores() if expected > _WORTH_SPREADING_SECONDS else 1
    if workers == 1:
        for first in firsts:
            count(play_batch(trial, runs, first))
        return report(trial, tally)

    pool = new_pool(workers)
    # Batches are counted in order, and only a few are ever waiting.
    waiting: deque[Future[Tally]] = deque()
    try:
        for first in firsts:
            waiting.append(submit_undisturbed(pool, partial(play_batch, trial, runs, first)))
            if len(waiting) > 3 * workers:
                count(waiting.popleft().result())
        while waiting:
            count(waiting.popleft().result())
    finally:
        if waiting or tally.runs < runs:
            for worker in multiprocessing.active_children():
                if worker.pid in (pool._processes or {}):
                    worker.terminate()
        pool.shutdown(cancel_futures=True)
    return report(trial, tally)


def submit_undisturbed(pool: ProcessPoolExecutor, work: Callable[[], T]) -> Future[T]:
    """Submitting may start a worker, which a Ctrl-C during its imports would end with a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        return pool.submit(work)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return pool.submit(work)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
