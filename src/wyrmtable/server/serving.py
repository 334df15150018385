"""Runs the app until it is told to stop."""

import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn

from wyrmtable.server.app import create_app
from wyrmtable.server.extras import without_extras
from wyrmtable.server.limits.connections import http_with_header_timeout, prepare
from wyrmtable.server.live.direct import DirectWebSocket
from wyrmtable.server.settings import Settings
from wyrmtable.storage import Store
from wyrmtable.units import KIB


def run(
    listener: socket.socket,
    store: Store,
    settings: Settings,
    shared_urls: list[str],
    ready: Callable[[], None],
    webhook_origin: str | None = None,
) -> None:
    """`shared_urls` are where others may reach it, the likeliest first."""
    public_url = shared_urls[0] if shared_urls else None
    limits = settings.limits
    with without_extras():
        app = create_app(store, settings, public_url, webhook_origin)
    app.state.other_urls = shared_urls[1:]

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                _tune_interpreter()
                ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, or a simulation's reply would keep the server waiting.
            app.state.lab.close()
            await super().shutdown(sockets)
            # uvicorn ends by raising the signal again, so there is no later chance.
            store.close()

    config = uvicorn.Config(
        app,
        loop="wyrmtable.server.network:new_loop" if sys.platform == "win32" else "auto",
        http=http_with_header_timeout(limits.stall_seconds),
        ws=DirectWebSocket,
        forwarded_allow_ips=list(settings.trusted_proxies),
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=limits.request_kib * KIB,
        # Compressing would cost a window of memory for every socket, and the work again for each.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    prepare(listener, limits.stall_seconds)
    # So that a service manager's stop ends as Ctrl+C does, with status 0.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    Server(config).run([listener])


def _tune_interpreter() -> None:
    # A command makes thousands of short-lived objects and almost no cycles, so most collections find nothing.
    gc.collect()
    gc.freeze()
    # Each also walks every table that has changed since the last, which takes tens of milliseconds.
    gc.set_threshold(150_000, 10, 10)
    # The writer needs the interpreter several times a commit, and would wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)
