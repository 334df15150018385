"""The live connection: a hello, then commands one way and updates the other."""

import asyncio
from contextlib import suppress
from typing import Any

from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from wyrmtable.engine.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.server.hall import Hall
from wyrmtable.server.live import LiveTable
from wyrmtable.server.outbox import Outbox, encoded
from wyrmtable.server.problems import problem_of, read_json
from wyrmtable.tables.protocol import Ack, Command, Hello, Refusal

Socket = WebSocket[Any, Any, Any]

_HELLO_SECONDS = 20
_PONG = encoded({"type": "pong"})
# What sending to a socket that has just gone raises, by whichever layer notices first.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


@websocket("/api/tables/{table:str}/live")
async def live_socket(socket: Socket, table: FromPath[str]) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    try:
        hello = await _hello(socket)
        live = await hall.open(table)
        outbox = Outbox(hello.token)
        await live.attach(outbox, hello.after)
    except WebSocketDisconnect:
        return
    except Exception as error:
        with suppress(*_GONE):
            await socket.send_text(encoded(Refusal(None, problem_of(error))))
            await socket.close()
        return
    sending = asyncio.create_task(_send(socket, outbox))
    try:
        with suppress(WebSocketDisconnect):
            while True:
                await _answer(await _receive(socket), live, outbox)
    finally:
        sending.cancel()
        live.detach(outbox)


async def _receive(socket: Socket) -> str | bytes:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The client has gone.")
    return message.get("text") or message.get("bytes") or ""


async def _hello(socket: Socket) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return read(Hello, read_json(await _receive(socket)), "The first message")
    except TimeoutError:
        raise Malformed("The first message, with the seat’s token, never came.") from None


async def _answer(text: str | bytes, live: LiveTable, outbox: Outbox) -> None:
    command_id = None
    try:
        data = read_json(text)
        if isinstance(data, dict):
            if data.get("type") == "ping":
                outbox.post(_PONG)
                return
            command_id = data["id"] if isinstance(data.get("id"), str) else None
        command = read(Command, data, "The command")
        await live.command(outbox.token, command, lambda seq: outbox.post(encoded(Ack(command.id, seq))))
    except Exception as error:
        outbox.post(encoded(Refusal(command_id, problem_of(error))))


async def _send(socket: Socket, outbox: Outbox) -> None:
    with suppress(*_GONE):
        while (text := await outbox.next()) is not None:
            await socket.send_text(text)
        await socket.close()
