"""Interrupts Python code that has run for too long, in whichever thread it is."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_LOOK_SECONDS = 0.25

_deadlines: dict[int, float] = {}
_lock = threading.Lock()


class Overrun(BaseException):
    """Not an Exception, so that the code being interrupted does not catch it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Counts the process's working time, so that a busy machine interrupts nothing.

    Only for work that can be dropped at any point: no awaiting, no locks, and no limit within it.
    """
    _start_watching()
    thread = threading.get_ident()
    _deadlines[thread] = time.process_time() + seconds
    landed = False
    try:
        yield
    except Overrun:
        landed = True
        raise
    finally:
        with _lock:
            if _deadlines.pop(thread, None) is None and not landed:
                # It may have finished first, and the interruption must not land on what follows.
                _interrupt(thread, None)


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(_LOOK_SECONDS)
        with _lock:
            for thread, deadline in _deadlines.copy().items():
                if deadline < time.process_time():
                    del _deadlines[thread]
                    _interrupt(thread, ctypes.py_object(Overrun))


def _interrupt(thread: int, error: object) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)
