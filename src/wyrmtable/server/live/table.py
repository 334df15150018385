"""A table in memory. It changes one step at a time, and only once the store has the step."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from wyrmtable.campaigns.access import seat_of
from wyrmtable.campaigns.protocol import CampaignCommand
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Forbidden, Unknown, WyrmtableError
from wyrmtable.server.limits.timeouts import Damaged, contained, contained_with_history
from wyrmtable.server.live.outbox import Outbox
from wyrmtable.server.live.peers import Peers
from wyrmtable.server.live.pictures import PictureAccess
from wyrmtable.server.live.subscribers import Subscribers
from wyrmtable.storage import Conflict, Store, StoreError, Writer
from wyrmtable.tables import commands, keys, pictures
from wyrmtable.tables.actions.rewinding import Rewind
from wyrmtable.tables.draft import catch_up
from wyrmtable.tables.limits import TableLimits
from wyrmtable.tables.model import Change, Moment, Person, Spare, Table
from wyrmtable.tables.protocol import Command, LogPage, Snapshot
from wyrmtable.tables.snapshots import PAGE_LINES, read_log, snapshot

if TYPE_CHECKING:
    from wyrmtable.server.live.campaign import LiveCampaign

_MOST_MISSED_LINES = 1000
_RETRY_SECONDS = 5.0

_logger = logging.getLogger(__name__)


class LiveTable:
    def __init__(
        self,
        table: Table,
        store: Store,
        writer: Writer,
        peers: Peers,
        bounds: TableLimits,
        open_campaign: Callable[[str], Awaitable["LiveCampaign"]],
    ) -> None:
        self.table = table
        self.campaign: LiveCampaign | None = None
        self._open_campaign = open_campaign
        self.last_used = time.monotonic()
        self._store = store
        self._writer = writer
        self._peers = peers
        self._bounds = bounds
        self._lock = asyncio.Lock()
        self.subscribers = Subscribers(table, peers, self.holder)
        self.pictures = PictureAccess(store)
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[object]] = set()
        self._spare: Spare | None = None
        self.closed = False

    @property
    def busy(self) -> bool:
        return bool(self.subscribers) or self._lock.locked()

    @property
    def overdue(self) -> bool:
        return self.table.wake_at is not None and self.table.wake_at <= time.time()

    def close(self) -> None:
        self.closed = True
        self._wake_at(None)

    def holder(self, table: Table, token: str) -> Person:
        """A member of the table's campaign has their own seat, or else watches."""
        member = self.campaign.holder(token) if self.campaign else None
        return seat_of(table, member) if member else keys.holder(table, token)

    async def find_campaign(self) -> None:
        """Brings its members up to date, since they decide what a token opens."""
        if link := self.table.setup.campaign:
            self.campaign = await self._open_campaign(link.id)

    @asynccontextmanager
    async def held(self) -> AsyncIterator[Table]:
        """Keeps this server's commands away while a campaign changes the table, and calls `adopt`."""
        async with self._lock:
            yield self.table

    async def snapshot(self, token: str) -> Snapshot:
        table = self.table
        person = self.holder(table, token)
        page = await self._latest(table, person, 0, table.seq, PAGE_LINES)
        return contained(
            table, partial(snapshot, table, person, time.time(), page, self.subscribers.online())
        )

    async def log(self, token: str, after: int, before: int | None) -> LogPage:
        table = self.table
        person = self.holder(table, token)
        if before is not None:
            return await self._latest(table, person, after, min(before - 1, table.seq), PAGE_LINES)
        entries = self._store.entries(table.id, after, table.seq)
        return await asyncio.to_thread(read_log, table, person, entries, PAGE_LINES)

    async def change(self, make: Callable[[Table, Moment], Change]) -> Table:
        async with self._lock:
            while True:
                change = contained(self.table, partial(make, self.table, Moment(time.time())))
                if not change.entries:
                    return self.table
                self._bounds.check(change)
                try:
                    await self._writer.commit(change)
                except Conflict:
                    if not await self._refresh():
                        raise
                else:
                    self.adopt(change)
                    return change.table

    async def command(self, token: str, command: Command, acknowledge: Callable[[int], None] | None) -> int:
        """Idempotent by the command's id. The store refuses a repeat, which spares other commands a read."""
        if self.campaign and self._store.shared:
            await self.campaign.catch_up()
        if self.campaign and self.table.closed and command.action == Rewind.ID:
            return await self._reopen(self.campaign, token, command, acknowledge)
        async with self._lock:
            await self._peers.give_way(self.table.id)
            change = None
            while True:
                person = self.holder(self.table, token)
                try:
                    change = await self._commit(person, command)
                    seq: int | None = change.entries[0].seq
                except WyrmtableError as error:
                    if isinstance(error, Conflict):
                        await self._peers.ask_for_way(self.table.id)
                    seq = await asyncio.to_thread(self._store.seq_of, self.table.id, person.id, command.id)
                    behind = await self._refresh()
                    if seq is None and not behind:
                        raise
                if seq is not None:
                    break
            if acknowledge is not None:
                acknowledge(seq)
            if change is not None:
                self.adopt(change)
            return seq

    async def attach(self, outbox: Outbox, after: int) -> None:
        """Holds the lock, so that no entry falls between the first update and the next."""
        async with self._lock:
            table = self.table
            person = self.holder(table, outbox.token)
            after, limit = (after, _MOST_MISSED_LINES) if 0 < after <= table.seq else (0, PAGE_LINES)
            page = await self._latest(table, person, after, table.seq, limit)
            self.subscribers.add(outbox, person, page)

    def detach(self, outbox: Outbox) -> None:
        self.last_used = time.monotonic()
        self.subscribers.remove(outbox)

    async def follow(self, seq: int | None) -> None:
        """Takes in what another server has stored, up to `seq`. None says that the table may be gone."""
        if seq is None or seq > self.table.seq:
            async with self._lock:
                if seq is None or seq > self.table.seq:
                    await self._refresh()

    def follow_soon(self, seq: int | None) -> None:
        async def follow() -> None:
            # The cache's next check makes up for a failure.
            with suppress(WyrmtableError):
                await self.follow(seq)

        if seq is None or seq > self.table.seq:
            self._start(follow())

    async def wake(self) -> bool:
        """Lets play catch up with the clock. A failure here must not keep anyone from the table.

        False when the rules failed, so that there is no use in trying again soon.
        """
        async with self._lock:
            try:
                change = contained(self.table, partial(catch_up, self.table, Moment(time.time())))
                if change.entries:
                    await self._writer.commit(change)
                self.adopt(change, time_passed=True)
            except Conflict:
                # Another server was first.
                self._wake_at(time.time() + _RETRY_SECONDS)
                with suppress(WyrmtableError):
                    await self._refresh()
            except StoreError as error:
                _logger.error("%s", error)
                self._wake_at(time.time() + _RETRY_SECONDS)
            except Damaged:
                return False
            except Exception:
                _logger.exception("Table %s could not catch up", self.table.id)
                return False
            return True

    def adopt(self, change: Change, *, time_passed: bool = False) -> None:
        self.table = change.table
        if change.saves:
            self._spare = change.spare if self.subscribers else None
        self._wake_at(self.table.wake_at)
        self.subscribers.publish(change.table, change.entries, time_passed=time_passed)

    async def _reopen(
        self,
        campaign: "LiveCampaign",
        token: str,
        command: Command,
        acknowledge: Callable[[int], None] | None,
    ) -> int:
        person, rewind = self.holder(self.table, token), read(Rewind, command.args, Rewind.LABEL)
        seq = await asyncio.to_thread(self._store.seq_of, self.table.id, person.id, command.id)
        if seq is None:
            if not person.member:
                raise Forbidden("Only the campaign’s staff can reopen a table.")
            args = {"table": self.table.id, "seq": rewind.seq, "command": command.id}
            await campaign.command(
                token, CampaignCommand(f"{self.table.id} {command.id}", "reopen_table", args)
            )
            seq = (
                await asyncio.to_thread(self._store.seq_of, self.table.id, person.id, command.id)
                or self.table.seq
            )
        if acknowledge is not None:
            acknowledge(seq)
        return seq

    async def _commit(self, person: Person, command: Command) -> Change:
        self._bounds.check_text(command.args)
        perform = partial(commands.perform, self.table, person, command, Moment(time.time()))
        history = partial(self._store.save_at, self.table.id)
        if commands.looks_back(command):
            change = await contained_with_history(self.table, perform, history)
        else:
            change = contained(self.table, partial(perform, history, self._spare))
        self._bounds.check(change)
        change.pictures = pictures.named_by(self.table, command)
        for image in change.pictures:
            if not await self.pictures.may_see(self.table, person, image):
                raise Unknown(pictures.NO_SUCH_PICTURE)
        await self._writer.commit(change)
        return change

    async def _refresh(self) -> bool:
        """Takes in whatever the store has that memory lacks, and says whether there was any."""
        known = self.table
        try:
            stored = await asyncio.to_thread(self._store.load, known.id)
        except Unknown as error:
            self.close()
            self.subscribers.dismiss_all(error)
            raise
        if stored.seq == known.seq:
            return False
        missed = await asyncio.to_thread(lambda: list(self._store.entries(known.id, known.seq, stored.seq)))
        if link := stored.setup.campaign:
            self.campaign = await self._open_campaign(link.id)
        self.table = stored
        self._wake_at(stored.wake_at)
        self.subscribers.publish(stored, missed)
        return True

    async def _latest(self, table: Table, person: Person, after: int, until: int, limit: int) -> LogPage:
        entries = self._store.entries(table.id, after, until, backwards=True)
        return await asyncio.to_thread(read_log, table, person, entries, limit)

    def _wake_at(self, when: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if when is not None and not self.closed:
            delay = min(max(when - time.time(), 0.001), 3600)
            self._timer = asyncio.get_running_loop().call_later(delay, lambda: self._start(self.wake()))

    def _start(self, work: Coroutine[None, None, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
