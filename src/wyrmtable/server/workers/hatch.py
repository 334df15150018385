"""Lends a worker the server's temporary files. They have no names, so a crash leaves none behind."""

import os
import secrets
import socket
import sys
from collections.abc import Sequence
from typing import IO

File = IO[bytes]

_TICKET_BYTES = 16
_MOST_FILES = 4

if sys.platform == "win32":
    Ticket = list[str]

    class Hatch:
        """Here a temporary file has a name, and the system deletes it once nobody has it open."""

        def lend(self, files: Sequence[File]) -> Ticket:
            return [file.name for file in files]

        def take(self, ticket: Ticket) -> list[File]:
            flags = os.O_RDWR | os.O_BINARY | os.O_TEMPORARY
            return [os.fdopen(os.open(name, flags), "r+b") for name in ticket]

        def close(self) -> None:
            pass

else:
    Ticket = bytes

    class Hatch:
        """One for each worker, which is given it as it starts."""

        def __init__(self) -> None:
            self._server, self._worker = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
            self._server.setblocking(False)

        def lend(self, files: Sequence[File]) -> Ticket:
            ticket = secrets.token_bytes(_TICKET_BYTES)
            socket.send_fds(self._server, [ticket], [file.fileno() for file in files])
            return ticket

        def take(self, ticket: Ticket) -> list[File]:
            """In the worker. Files whose job never began are passed over, since they are someone else's."""
            while True:
                found, handles, _, _ = socket.recv_fds(self._worker, _TICKET_BYTES, _MOST_FILES)
                if found == ticket:
                    return [os.fdopen(handle, "r+b") for handle in handles]
                for handle in handles:
                    os.close(handle)

        def close(self) -> None:
            self._server.close()
            self._worker.close()
