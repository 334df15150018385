"""Runs a simulation in worker processes, for the command line and the Python interface."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker

from wyrmtable.analysis.report import Report, report
from wyrmtable.analysis.simulation import Tally, Trial, batches, play_batch

_WORTH_SPREADING_SECONDS = 1.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    # Ctrl-C reaches every process in the terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()


def end_with_parent() -> None:
    """For a worker, which would otherwise go on with its job after its parent was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # A thread's stack counts against a cap on memory, and the usual one is 8 MiB.
    usual = threading.stack_size(256 * 1024)
    threading.Thread(target=watch, daemon=True).start()
    threading.stack_size(usual)


def simulate(
    trial: Trial, runs: int, workers: int | None = 1, progress: Callable[[int], None] | None = None
) -> Report:
    """Plays `runs` games and reports on them.

    With no number of `workers`, every core is used if the job is long enough to repay starting them.
    """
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

    # Forking would copy the caller's sockets and threads, and Windows cannot.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    # Batches are counted in order, and only a few are ever waiting.
    waiting: deque[Future[Tally]] = deque()
    try:
        for first in firsts:
            with sigint_blocked():
                waiting.append(pool.submit(play_batch, trial, runs, first))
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


@contextmanager
def sigint_blocked() -> Iterator[None]:
    """Holds back Ctrl-C while a worker starts, or one during its imports would end it with a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this unblocks the signal, so it must not be left for the first worker to do.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
