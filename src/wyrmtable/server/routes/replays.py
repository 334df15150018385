"""Serves replays from a cache of each seat's step index, so that every page costs the same."""

import asyncio
from collections import OrderedDict
from functools import partial
from typing import IO

from wyrmtable.history.replay import Frame, History, StepIndex, encoded_replay, frame, page, state_at
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.storage import Store
from wyrmtable.tables.model import Person, Table

_MOST_INDEXES = 64
_MOST_STEPS = 250_000


class Replays:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._indexes: OrderedDict[object, tuple[StepIndex, asyncio.Lock]] = OrderedDict()

    async def write_lines(self, table: Table, person: Person, file: IO[bytes]) -> None:
        """Writes a `Replay`, as JSON."""
        index = StepIndex()
        await asyncio.to_thread(file.writelines, encoded_replay(table, person, self._history(table), index))
        self._keep(_key(table, person), (index, asyncio.Lock()))

    async def frames(self, table: Table, person: Person, after: int, most: int | None = None) -> list[Frame]:
        key, history = _key(table, person), self._history(table)
        index, reading = kept = self._indexes.get(key) or (StepIndex(), asyncio.Lock())
        self._keep(key, kept)
        async with reading:
            steps = await asyncio.to_thread(page, table, person, history, index, after)
        frames = []
        for number, step in enumerate(steps[:most], after + 1):
            state = await asyncio.to_thread(state_at, table, history, step)
            # On the loop, where the rules can be interrupted.
            frames.append(contained(table, partial(frame, table, person, number, step, state)))
        return frames

    def _history(self, table: Table) -> History:
        store = self._store
        return History(partial(store.entries, table.id, until=table.seq), partial(store.save_at, table.id))

    def _keep(self, key: object, kept: tuple[StepIndex, asyncio.Lock]) -> None:
        self._indexes[key] = kept
        self._indexes.move_to_end(key)
        steps = sum(len(index.steps) for index, _ in self._indexes.values())
        while len(self._indexes) > _MOST_INDEXES or (steps > _MOST_STEPS and len(self._indexes) > 1):
            _, (oldest, _) = self._indexes.popitem(last=False)
            steps -= len(oldest.steps)


def _key(table: Table, person: Person) -> object:
    # Every rewind ends its stretch at the latest entry, so the last stretch stands for them all.
    return table.id, person.id, person.role, table.setup.voided[-1:]
