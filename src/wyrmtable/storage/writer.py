"""One writer, off the event loop. Whatever arrives during one commit shares the next."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from wyrmtable.storage.engines import Conflict, StoreError
from wyrmtable.storage.queries import Store
from wyrmtable.tables.model import Change

T = TypeVar("T")


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk."""
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        await stored

    async def run(self, work: Callable[[], T]) -> T:
        """Another write, which takes its turn between commits."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def close(self) -> None:
        if self._draining is not None:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await loop.run_in_executor(self._thread, self._write, [change for change, _ in batch])
            for (_, stored), error in zip(batch, errors, strict=True):
                if stored.cancelled():
                    continue
                if error is None:
                    stored.set_result(None)
                else:
                    stored.set_exception(error)
        self._draining = None

    def _write(self, changes: list[Change]) -> list[Exception | None]:
        try:
            self._store.append(changes)
        except Exception as error:
            database_failed = isinstance(error, StoreError) and not isinstance(error, Conflict)
            if database_failed or len(changes) == 1:
                return [error] * len(changes)
            # One table's trouble must not fail the others that shared its commit.
            return [self._write([change])[0] for change in changes]
        return [None] * len(changes)
