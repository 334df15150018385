"""A table in memory. It changes one step at a time, and only once the store has the step."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial

from wyrmtable.engine.execution import next_wake
from wyrmtable.errors import WyrmtableError
from wyrmtable.server.outbox import Outbox, encoded
from wyrmtable.server.problems import problem_of
from wyrmtable.tables import commands, keys
from wyrmtable.tables.draft import catch_up
from wyrmtable.tables.protocol import Command, LogPage, Refusal, Snapshot, Update
from wyrmtable.tables.records import Change, Entry, Moment, Person, Table
from wyrmtable.tables.snapshots import PAGE_LINES, read_log, snapshot
from wyrmtable.tables.store import Conflict, Store, StoreError, Writer

_MOST_MISSED_LINES = 1000
_BREATH_SECONDS = 0.25
"""Between the autopilot's bursts, so that other tables get their turn."""
_RETRY_SECONDS = 5.0

_logger = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, table: Table, store: Store, writer: Writer) -> None:
        self.table = table
        self.last_used = time.monotonic()
        self._store = store
        self._writer = writer
        self._lock = asyncio.Lock()
        self._outboxes: dict[str, list[Outbox]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._waking: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        return bool(self._outboxes) or self._lock.locked()

    def close(self) -> None:
        self._closed = True
        self._wake_at(None)

    async def snapshot(self, token: str) -> Snapshot:
        table = self.table
        person = keys.holder(table, token)
        page = await self._latest(table, person, 0, table.seq, PAGE_LINES)
        return snapshot(Snapshot, table, person, time.time(), page, self._outboxes)

    async def log(self, token: str, after: int, before: int | None) -> LogPage:
        table = self.table
        person = keys.holder(table, token)
        if before is not None:
            return await self._latest(table, person, after, min(before - 1, table.seq), PAGE_LINES)
        entries = self._store.entries(table.id, after, table.seq)
        return await asyncio.to_thread(read_log, table, person, entries, PAGE_LINES)

    async def change(self, make: Callable[[Table, Moment], Change]) -> Table:
        async with self._lock:
            while True:
                change = make(self.table, Moment(time.time()))
                try:
                    await self._writer.commit(change)
                except Conflict:
                    if not await self._refresh():
                        raise
                else:
                    self._adopt(change)
                    return change.table

    async def command(self, token: str, command: Command, acknowledge: Callable[[int], None] | None) -> int:
        """A repeat is found by the store's refusing it, which spares every other command a read."""
        async with self._lock:
            change = None
            while True:
                person = keys.holder(self.table, token)
                try:
                    change = await self._commit(person, command)
                    seq: int | None = change.entries[0].seq
                except WyrmtableError:
                    seq = await asyncio.to_thread(self._store.seq_of, self.table.id, person.id, command.id)
                    behind = await self._refresh()
                    if seq is None and not behind:
                        raise
                if seq is not None:
                    break
            if acknowledge is not None:
                acknowledge(seq)
            if change is not None:
                self._adopt(change)
            return seq

    async def attach(self, outbox: Outbox, after: int) -> None:
        """Holds the lock, so that no entry falls between the first update and the next."""
        async with self._lock:
            table = self.table
            person = keys.holder(table, outbox.token)
            after, limit = (after, _MOST_MISSED_LINES) if 0 < after <= table.seq else (0, PAGE_LINES)
            page = await self._latest(table, person, after, table.seq, limit)
            online = {*self._outboxes, person.id}
            outbox.post(encoded(snapshot(Update, table, person, time.time(), page, online)))
            arriving = person.id not in self._outboxes
            self._outboxes.setdefault(person.id, []).append(outbox)
            if arriving:
                self._broadcast(skip=person.id)

    def detach(self, outbox: Outbox) -> None:
        self.last_used = time.monotonic()
        for seat, outboxes in self._outboxes.items():
            if outbox in outboxes:
                outboxes.remove(outbox)
                if not outboxes:
                    del self._outboxes[seat]
                    self._broadcast()
                return

    async def wake(self) -> None:
        """Lets play catch up with the clock. A failure here must not keep anyone from the table."""
        async with self._lock:
            try:
                change = catch_up(self.table, Moment(time.time()))
                if change.entries:
                    await self._writer.commit(change)
                self._adopt(change)
            except StoreError as error:
                _logger.error("%s", error)
                self._wake_at(time.time() + _RETRY_SECONDS)
                if isinstance(error, Conflict):
                    await self._refresh()
            except Exception:
                _logger.exception("Table %s could not catch up", self.table.id)

    async def _commit(self, person: Person, command: Command) -> Change:
        history = partial(self._store.save_at, self.table.id)
        perform = partial(commands.perform, self.table, person, command, Moment(time.time()), history)
        change = await asyncio.to_thread(perform) if commands.looks_back(command) else perform()
        await self._writer.commit(change)
        return change

    def _adopt(self, change: Change) -> None:
        """A pause that ended while the change was being stored is still owed its wake."""
        self.table = change.table
        if change.unfinished:
            self._wake_at(time.time() + _BREATH_SECONDS)
        elif change.settled_at is not None:
            self._wake_at(next_wake(self.table.state, change.settled_at))
        self._broadcast(change.entries)

    async def _refresh(self) -> bool:
        """Takes in whatever the store has that memory lacks, and says whether there was any."""
        known = self.table
        stored = await asyncio.to_thread(self._store.load, known.id)
        if stored.seq == known.seq:
            return False
        missed = await asyncio.to_thread(lambda: list(self._store.entries(known.id, known.seq, stored.seq)))
        self.table = stored
        self._wake_at(time.time())
        self._broadcast(missed)
        return True

    async def _latest(self, table: Table, person: Person, after: int, until: int, limit: int) -> LogPage:
        entries = self._store.entries(table.id, after, until, backwards=True)
        return await asyncio.to_thread(read_log, table, person, entries, limit)

    def _wake_at(self, when: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if when is not None and not self._closed:
            delay = min(max(when - time.time(), 0.001), 3600)
            self._timer = asyncio.get_running_loop().call_later(delay, self._start_waking)

    def _start_waking(self) -> None:
        self._waking = asyncio.create_task(self.wake())

    def _broadcast(self, entries: Sequence[Entry] = (), skip: str = "") -> None:
        table, now = self.table, time.time()
        self._dismiss_revoked()
        for person in table.setup.people:
            if person.id in self._outboxes and person.id != skip:
                try:
                    page = read_log(table, person, entries)
                    text = encoded(snapshot(Update, table, person, now, page, self._outboxes))
                except Exception:
                    # The change is already stored, so this must not be reported as its refusal.
                    _logger.exception("Table %s could not be shown to %s", table.id, person.id)
                    for outbox in self._outboxes[person.id]:
                        outbox.close()
                else:
                    for outbox in self._outboxes[person.id]:
                        outbox.post(text)

    def _dismiss_revoked(self) -> None:
        hashes = {person.id: person.token_hash for person in self.table.setup.people}
        for seat, outboxes in list(self._outboxes.items()):
            # A seat has one token at a time, so its sockets stand or fall together.
            if hashes.get(seat) != outboxes[0].token_hash:
                for outbox in self._outboxes.pop(seat):
                    outbox.post(encoded(Refusal(None, problem_of(keys.Unseated()))))
                    outbox.close()
