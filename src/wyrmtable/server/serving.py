"""Runs the app until it is told to stop."""

import socket
from collections.abc import Callable

import uvicorn

from wyrmtable.server.app import LARGEST_REQUEST, create_app
from wyrmtable.tables.store import Store


def run(
    listener: socket.socket,
    store: Store,
    public_url: str | None,
    ready: Callable[[], None],
    webhook_origin: str | None = None,
) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await super().shutdown(sockets)
            # uvicorn ends by raising the signal again, so there is no later chance.
            store.close()

    config = uvicorn.Config(
        create_app(store, public_url, webhook_origin),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=LARGEST_REQUEST,
        # Compressing would cost a window of memory for every socket, and the work again for each.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    Server(config).run([listener])
