"""The live connection: a hello, then commands one way and updates the other."""

import asyncio
from contextlib import suppress
from typing import Any

from litestar import WebSocket, websocket
from litestar.datastructures import State
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.server.limits.guard import Guard, address_of
from wyrmtable.server.live.cache import TableCache
from wyrmtable.server.live.direct import EXTENSION, SendNow
from wyrmtable.server.live.outbox import Outbox, encoded
from wyrmtable.server.live.table import LiveTable
from wyrmtable.server.problems import problem_of, read_json
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.files import check_files
from wyrmtable.tables.protocol import Ack, Command, Hello, OpenPanels, Refusal
from wyrmtable.tables.updates import Feed
from wyrmtable.units import KIB

Socket = WebSocket[Any, Any, Any]

_PONG = encoded({"type": "pong"})
# What sending to a socket that has just gone raises, by whichever layer notices first.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


@websocket("/api/tables/{table:str}/live")
async def live_socket(socket: Socket, table: FromPath[str]) -> None:
    cache: TableCache = socket.app.state.cache
    guard: Guard = socket.app.state.guard
    address = address_of(socket.scope)
    with suppress(*_GONE):
        await socket.accept()
        try:
            with guard.socket(address):
                hello = await _hello(socket, guard.limits)
                live = await cache.open(table)
                feed = Feed(frozenset(hello.panels) if hello.changes else None)
                outbox = Outbox(
                    hello.token, feed, guard.limits.backlog, guard.limits.backlog_kib * KIB, _send_now(socket)
                )
                with guard.seat_sockets.one(address, outbox.token_hash):
                    await live.attach(outbox, hello.after)
                    await _converse(socket, live, outbox, address)
        except WebSocketDisconnect:
            return
        except Exception as error:
            await socket.send_text(encoded(Refusal(None, problem_of(error))))
            await socket.close()


async def _converse(socket: Socket, live: LiveTable, outbox: Outbox, address: str) -> None:
    """Answers messages until the socket has gone."""
    sender = asyncio.create_task(_send(socket, outbox))
    # It is dropped during a broadcast, which must finish before the seats change.
    outbox.on_drop = lambda: asyncio.get_running_loop().call_soon(live.detach, outbox)
    try:
        while True:
            text = await _receive(socket)
            if outbox.closed or not await _answer(text, live, outbox, socket.app.state, address):
                # Nothing was waited for, so a flood of these would keep every other client waiting.
                await asyncio.sleep(0)
    except _GONE:
        return
    finally:
        sender.cancel()
        live.detach(outbox)


def _send_now(socket: Socket) -> SendNow | None:
    extensions: Any = socket.scope.get("extensions") or {}
    send_now: SendNow | None = extensions.get(EXTENSION, {}).get("send")
    return send_now


async def _receive(socket: Socket) -> str | bytes:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The client has gone.")
    return message.get("text") or message.get("bytes") or ""


async def _hello(socket: Socket, limits: Limits) -> Hello:
    try:
        async with asyncio.timeout(limits.stall_seconds):
            return read(Hello, read_json(await _receive(socket), limits.nesting), "The first message")
    except TimeoutError:
        raise Malformed("The first message, with the seat’s token, never came.") from None


async def _answer(text: str | bytes, live: LiveTable, outbox: Outbox, state: State, address: str) -> bool:
    """Says whether it was a command that was taken."""
    guard: Guard = state.guard
    command_id = None
    try:
        data = read_json(text, guard.limits.nesting)
        if isinstance(data, dict):
            if data.get("type") == "ping":
                outbox.enqueue(_PONG)
                return False
            command_id = data["id"] if isinstance(data.get("id"), str) else None
        guard.commands.spend(address)
        guard.sent.spend(address, len(text))
        if isinstance(data, dict) and data.get("type") == "panels":
            if outbox.feed.panels is None:
                raise Malformed("This socket is sent every offer already, since it did not ask for changes.")
            live.subscribers.open_panels(outbox, read(OpenPanels, data, "The message").panels)
            return False
        command = read(Command, data, "The command")
        await check_files(state.workers, live.table, outbox.token, command)
        await live.command(outbox.token, command, lambda seq: outbox.enqueue(encoded(Ack(command.id, seq))))
    except Exception as error:
        outbox.enqueue(encoded(Refusal(command_id, problem_of(error))))
        return False
    return True


async def _send(socket: Socket, outbox: Outbox) -> None:
    with suppress(*_GONE):
        while (message := await outbox.next()) is not None:
            await socket.send_text(message)
            # Or every idle socket would hold on to its last update.
            del message
        await socket.close()
