"""What is waiting to go down one socket."""

import asyncio

import msgspec

from wyrmtable.tables.keys import hashed

_MOST_WAITING = 256

_encode = msgspec.json.Encoder().encode


def encoded(message: object) -> str:
    return _encode(message).decode()


class Outbox:
    """Posting never waits, so one slow phone cannot hold up a table."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.token_hash = hashed(token)
        self.closed = False
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()

    def post(self, text: str) -> None:
        if self._queue.qsize() >= _MOST_WAITING:
            # It has stopped reading. When it reconnects, it is sent what it missed.
            self.close()
        if not self.closed:
            self._queue.put_nowait(text)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait(None)

    async def next(self) -> str | None:
        """None once it is closed and empty."""
        return await self._queue.get()
