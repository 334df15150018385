"""The tables that are in memory. They are opened on demand, and put away when idle."""

import asyncio
import time

from wyrmtable.server.live import LiveTable
from wyrmtable.tables.records import Change, Table
from wyrmtable.tables.store import Store, Writer

IDLE_SECONDS = 300.0


class Hall:
    def __init__(self, store: Store, idle_seconds: float = IDLE_SECONDS) -> None:
        self.store = store
        self._writer = Writer(store)
        self._idle_seconds = idle_seconds
        self._open: dict[str, LiveTable] = {}
        self._opening: dict[str, asyncio.Task[LiveTable]] = {}
        self._sweeper = asyncio.create_task(self._sweep())

    def __len__(self) -> int:
        return len(self._open)

    async def add(self, change: Change) -> Table:
        await self._writer.commit(change)
        return (await self._admit(change.table)).table

    async def open(self, table_id: str) -> LiveTable:
        live = self._open.get(table_id)
        if live is None:
            # Everyone who asks during a load shares it, so a table is never in memory twice.
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._load(table_id))
            live = await asyncio.shield(self._opening[table_id])
        live.last_used = time.monotonic()
        return live

    async def close(self) -> None:
        self._sweeper.cancel()
        for live in self._open.values():
            live.close()
        await self._writer.close()

    async def _load(self, table_id: str) -> LiveTable:
        try:
            return await self._admit(await asyncio.to_thread(self.store.load, table_id))
        finally:
            del self._opening[table_id]

    async def _admit(self, table: Table) -> LiveTable:
        """Whatever fell due while the table was put away happens before anyone sees it."""
        live = LiveTable(table, self.store, self._writer)
        await live.wake()
        self._open[table.id] = live
        return live

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self._idle_seconds / 4)
            cutoff = time.monotonic() - self._idle_seconds
            for table_id, live in list(self._open.items()):
                if live.last_used < cutoff and not live.busy:
                    self._open.pop(table_id).close()
