"""The queue of messages for one socket, bounded in count and in bytes."""

import asyncio
from collections.abc import Callable

import msgspec

from wyrmtable.server.live.direct import SendNow
from wyrmtable.tables.keys import hashed
from wyrmtable.tables.updates import Feed
from wyrmtable.units import MIB

encoded: Callable[[object], bytes] = msgspec.json.Encoder().encode


class Outbox:
    """Enqueueing never waits, so one slow phone cannot hold up a table."""

    def __init__(
        self,
        token: str,
        feed: Feed,
        backlog: int = 256,
        backlog_bytes: int = 4 * MIB,
        send_now: SendNow | None = None,
    ) -> None:
        self.token = token
        self.token_hash = hashed(token)
        self.feed = feed
        self.closed = False
        self.on_drop: Callable[[], object] | None = None
        self._backlog = backlog
        self._backlog_bytes = backlog_bytes
        self._send_now = send_now
        self._bytes = self._largest = 0
        self._queue: list[bytes] = []
        """Nearly always empty, when a list is a tenth of a deque's size."""
        self._idle: asyncio.Future[None] | None = None
        """What the sender waits on while it has nothing left to send."""

    def enqueue(self, message: bytes) -> None:
        if self.closed or (self._idle and self._send_now and self._send_now(message)):
            return
        # One message may be of any size, or a large table could never be shown.
        if len(self._queue) >= self._backlog or self._bytes - self._largest > self._backlog_bytes:
            # It has stopped reading. When it reconnects, it is sent what it missed.
            self._queue.clear()
            self.close()
            if self.on_drop:
                self.on_drop()
            return
        self._bytes += len(message)
        self._largest = max(self._largest, len(message))
        self._queue.append(message)
        self._wake_sender()

    def close(self) -> None:
        self.closed = True
        self._wake_sender()

    async def next(self) -> bytes | None:
        """None once it is closed and empty."""
        if not self._queue and not self.closed:
            self._idle = asyncio.get_running_loop().create_future()
            await self._idle
        if not self._queue:
            return None
        self._bytes -= len(self._queue[0])
        return self._queue.pop(0)

    def _wake_sender(self) -> None:
        if self._idle and not self._idle.done():
            self._idle.set_result(None)
        self._idle = None
