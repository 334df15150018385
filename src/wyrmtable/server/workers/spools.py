"""What is to be stored passes from a worker to the server by disk, so that neither holds it all."""

import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from wyrmtable.server.workers.hatch import File


def spooling(spool: File) -> Callable[[object], None]:
    """Empties it first, since a job that ran out of memory may be tried again."""
    spool.truncate(0)
    return partial(pickle.dump, file=spool)


def spooled(spool: File) -> Iterator[Any]:
    end = spool.seek(0, 2)
    spool.seek(0)
    while spool.tell() < end:
        yield pickle.load(spool)
