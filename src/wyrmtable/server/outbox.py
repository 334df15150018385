"""What is waiting to go down one socket."""

import asyncio
from collections.abc import Callable

import msgspec

from wyrmtable.tables.keys import hashed

_encode = msgspec.json.Encoder().encode


def encoded(message: object) -> str:
    return _encode(message).decode()


class Outbox:
    """Posting never waits, so one slow phone cannot hold up a table."""

    def __init__(self, token: str, backlog: int = 256) -> None:
        self.token = token
        self.token_hash = hashed(token)
        self.closed = False
        self.on_drop: Callable[[], object] | None = None
        self._backlog = backlog
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()

    def post(self, text: str) -> None:
        if self._queue.qsize() >= self._backlog and not self.closed:
            # It has stopped reading. When it reconnects, it is sent what it missed.
            while not self._queue.empty():
                self._queue.get_nowait()
            self.close()
            if self.on_drop:
                self.on_drop()
        if not self.closed:
            self._queue.put_nowait(text)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait(None)

    async def next(self) -> str | None:
        """None once it is closed and empty."""
        return await self._queue.get()
