"""The cache of tables in memory. They are loaded on demand or when due, and evicted when idle."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wyrmtable.errors import Stale, Unknown, WyrmtableError
from wyrmtable.integrations.discord.sender import DiscordSender
from wyrmtable.server.live.campaign import LiveCampaign
from wyrmtable.server.live.campaigns import CampaignCache
from wyrmtable.server.live.peers import Peers
from wyrmtable.server.live.scheduler import Scheduler
from wyrmtable.server.live.table import LiveTable
from wyrmtable.server.workers.imports import Batch
from wyrmtable.storage import Store, StoreError, Writer, blobs, jobs
from wyrmtable.storage.clock_watch import ClockWatch
from wyrmtable.tables.limits import TableLimits
from wyrmtable.tables.model import Change, Table

IDLE_SECONDS = 300.0

_JOB_SECONDS = 0.25
_CHECK_SECONDS = 2.0
_BROKEN_WAKE_SECONDS = 600.0
_SWEEP_SECONDS = 600.0
_LONGEST_IMPORT_SECONDS = 3600.0

_logger = logging.getLogger(__name__)


class TableCache:
    def __init__(
        self,
        store: Store,
        idle_seconds: float = IDLE_SECONDS,
        webhook_origin: str | None = None,
        bounds: TableLimits | None = None,
    ) -> None:
        self.store = store
        self.webhook_origin = webhook_origin
        self.writer = Writer(store)
        self._bounds = bounds or TableLimits()
        self._idle_seconds = idle_seconds
        self._open: dict[str, LiveTable] = {}
        self._opening: dict[str, asyncio.Task[LiveTable]] = {}
        self.campaigns = CampaignCache(store, self.writer, self.open, self._members_changed, self._bounds)
        self._discord = DiscordSender(store, self.open, webhook_origin)
        self._peers = Peers(store, self._changed, self._moved)
        scheduler = self._scheduler = Scheduler()
        scheduler.every(idle_seconds / 4, self._evict_idle)
        scheduler.every(_JOB_SECONDS, self._wake_due)
        scheduler.every(_JOB_SECONDS, self._discord.send_due)
        scheduler.every(_JOB_SECONDS, ClockWatch(store, self.open).check)
        scheduler.every(_CHECK_SECONDS, self._check_watched)
        scheduler.every(_CHECK_SECONDS, self.campaigns.close_due)
        scheduler.every(_SWEEP_SECONDS, partial(self.writer.run, self._sweep))
        if store.shared:
            scheduler.every(_JOB_SECONDS, self._peers.gossip)

    def __len__(self) -> int:
        return len(self._open)

    async def add(self, change: Change) -> Table:
        self._bounds.check(change)
        await self.writer.commit(change)
        return (await self._admit(change.table)).table

    async def add_import(self, latest: Change, history: Iterator[Batch]) -> Table:
        """Stores the history in batches, between other tables' commands. The last step makes it a table."""
        table = latest.table
        self._bounds.check(replace(latest, entries=[]))
        give_up_at = time.time() + _LONGEST_IMPORT_SECONDS
        await self.writer.run(partial(self.store.begin_import, table.id, table.game.id, give_up_at))
        try:
            for batch in history:
                await self.writer.run(partial(self.store.add_history, table.id, batch))
            await self.writer.run(partial(self.store.finish_import, latest))
        except BaseException:
            with suppress(StoreError):
                await asyncio.to_thread(self.store.delete, table.id)
            raise
        return (await self._admit(table)).table

    async def open(self, table_id: str) -> LiveTable:
        live = self._open.get(table_id)
        if live is None or live.closed:
            # Everyone who asks during a load shares it, so a table is never in memory twice.
            if table_id not in self._opening:
                self._opening[table_id] = asyncio.create_task(self._load(table_id))
            live = await asyncio.shield(self._opening[table_id])
        live.last_used = time.monotonic()
        # What another server or `wyrmtable link` has stored must show here at once.
        latest = await asyncio.to_thread(self.store.latest, [table_id])
        await live.follow(latest.get(table_id))
        await live.find_campaign()
        return live

    async def delete(self, table_id: str) -> None:
        """For a lone table. It is held, so that it does not join a campaign meanwhile."""
        live = await self.open(table_id)
        async with live.held() as table:
            if table.setup.campaign:
                raise Stale("This table has just become part of a campaign. Delete it from there.")
            await asyncio.to_thread(self.store.delete, table_id)
        with suppress(Unknown):
            await live.follow(None)

    async def close(self) -> None:
        self._scheduler.close()
        self._peers.close()
        await self._discord.close()
        for live in self._open.values():
            live.close()
        await self.writer.close()

    async def _load(self, table_id: str) -> LiveTable:
        try:
            return await self._admit(await asyncio.to_thread(self.store.load, table_id))
        finally:
            del self._opening[table_id]

    async def _admit(self, table: Table) -> LiveTable:
        """Whatever fell due while the table was not in memory happens before anyone sees it."""
        live = LiveTable(table, self.store, self.writer, self._peers, self._bounds, self.campaigns.open)
        await live.wake()
        # A new table can fall due, and be opened for that, before its maker gets here.
        if (first := self._open.get(table.id)) and not first.closed:
            live.close()
            return first
        self._open[table.id] = live
        return live

    async def _evict_idle(self) -> None:
        cutoff = time.monotonic() - self._idle_seconds
        for table_id, live in list(self._open.items()):
            if live.closed or (live.last_used < cutoff and not live.busy):
                self._open.pop(table_id).close()
        self.campaigns.evict(cutoff)

    def _sweep(self) -> None:
        with self.store.transaction() as connection:
            blobs.sweep(connection, time.time())

    async def _wake_due(self) -> None:
        """Every server may try. The store takes one entry for each `seq`, so only one succeeds."""
        for table_id, due in await asyncio.to_thread(jobs.due_jobs, self.store, time.time()):
            again: float | None = time.time() + _BROKEN_WAKE_SECONDS
            try:
                live = await self.open(table_id)
                if not live.overdue or await live.wake():
                    again = live.table.wake_at
            except StoreError:
                raise
            except Unknown:
                await asyncio.to_thread(self.store.drop_import, table_id)
            except WyrmtableError as error:
                _logger.error("Table %s could not be woken: %s", table_id, error)
            except Exception:
                _logger.exception("Table %s could not be woken", table_id)
            await asyncio.to_thread(jobs.move_wake, self.store, table_id, due, again)

    async def _check_watched(self) -> None:
        """News can be lost, and SQLite carries none, so what people are looking at is also checked."""
        if watched := [table_id for table_id, live in self._open.items() if live.busy]:
            latest = await asyncio.to_thread(self.store.latest, watched)
            for table_id in watched:
                self._changed(table_id, latest.get(table_id))
            for campaign in {live.campaign for live in self._open.values() if live.campaign and live.busy}:
                with suppress(Unknown):
                    await campaign.catch_up()

    def _members_changed(self, campaign: LiveCampaign) -> None:
        for live in self._open.values():
            if live.campaign is campaign:
                live.subscribers.check_tokens()

    def _changed(self, table_id: str, seq: int | None) -> None:
        if live := self._open.get(table_id):
            live.follow_soon(seq)

    def _moved(self, table_id: str) -> None:
        if live := self._open.get(table_id):
            live.subscribers.show_presence()
