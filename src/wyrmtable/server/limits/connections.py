"""Limits on connections: the size of headers, a timeout for them, and the backlog of pongs."""

import asyncio
import socket
import sys
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

LARGEST_HEAD = 64 * 1024

_ENOUGH_FILES = 65_536
_MOST_UNREAD_PONGS = 1000


class BoundedWebSocket(WebSocketsSansIOProtocol):
    """Drops a client that pings and never reads, for which uvicorn would queue pongs for ever."""

    _unread_pongs = 0

    def handle_ping(self) -> None:
        self._unread_pongs = 0 if self.writable.is_set() else self._unread_pongs + 1
        if self._unread_pongs > _MOST_UNREAD_PONGS:
            self.transport.abort()
        else:
            super().handle_ping()


def http_with_header_timeout(stall_seconds: float) -> type[asyncio.Protocol]:
    """uvicorn's HTTP protocol, with the limits on the time and size of headers that it lacks."""

    class HeaderTimeout(HttpToolsProtocol):
        _head: int | None = 0
        """How much of a request's head has come, or None during its body."""
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._timer = self.loop.call_later(stall_seconds, transport.abort)

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_timer()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            if self._head is None:
                super().data_received(data)
                return
            # One read can hold a whole head that is too large, so the parser is given only what may be one.
            start, rest = data[: LARGEST_HEAD - self._head], data[LARGEST_HEAD - self._head :]
            self._head += len(start)
            self._timer = self._timer or self.loop.call_later(stall_seconds, self.transport.abort)
            super().data_received(start)
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            if self._head == LARGEST_HEAD:
                self.send_400_response(
                    f"The request's headers are too large: the most is {LARGEST_HEAD // 1024} KiB."
                )
            elif rest:
                self.data_received(rest)

        def on_headers_complete(self) -> None:
            self._head = None
            self._stop_timer()
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head = 0
            super().on_message_complete()

        def _stop_timer(self) -> None:
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None

    return HeaderTimeout


def prepare(listener: socket.socket, stall_seconds: int) -> None:
    """Sets the listener's send timeout, and raises the process's limit on open files."""
    if sys.platform == "linux":
        # Closing waits for what is unsent, so only the system can cut off a client that never reads again.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, stall_seconds * 1000)
    if sys.platform != "win32":
        import resource

        # Each socket is an open file, and the usual allowance is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else min(hard, _ENOUGH_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
