"""The baseline: the same stack with no rules. It commits each command, then pushes 4 KB to five sockets.

python -m benchmarks.relay serve --db FILE --port 0
"""

import argparse
import asyncio
import socket
from collections import Counter, defaultdict
from typing import Any

import msgspec
import uvicorn
from litestar import Litestar, WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from sqlalchemy import Column, Integer, LargeBinary, MetaData, String, Table, create_engine, event

_PADDING = "x" * 4000
_COMMANDS = Table(
    "commands",
    MetaData(),
    Column("table_id", String, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("body", LargeBinary),
)


class Relay:
    def __init__(self, path: str) -> None:
        self._engine = create_engine(f"sqlite:///{path}")
        for pragma in ("journal_mode=WAL", "synchronous=FULL"):
            event.listen(self._engine, "connect", lambda db, _, pragma=pragma: db.execute(f"PRAGMA {pragma}"))
        _COMMANDS.metadata.create_all(self._engine)
        self._sockets: defaultdict[str, list[WebSocket[Any, Any, Any]]] = defaultdict(list)
        self._seqs: Counter[str] = Counter()
        self._waiting: list[tuple[dict[str, Any], asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def serve(self, live: WebSocket[Any, Any, Any], table: str) -> None:
        await live.accept()
        await live.receive_text()
        self._sockets[table].append(live)
        await live.send_text('{"type":"update","seq":0}')
        while True:
            text = await live.receive_text()
            self._seqs[table] += 1
            seq = self._seqs[table]
            await self._commit({"table_id": table, "seq": seq, "body": text.encode()})
            await live.send_text(msgspec.json.encode({"type": "ack", "seq": seq}).decode())
            update = msgspec.json.encode({"type": "update", "seq": seq, "view": _PADDING}).decode()
            for other in self._sockets[table]:
                await other.send_text(update)

    async def _commit(self, row: dict[str, Any]) -> None:
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        self._draining = self._draining or asyncio.create_task(self._drain())
        await stored

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await asyncio.to_thread(self._write, [row for row, _ in batch])
            for _, stored in batch:
                stored.set_result(None)
        self._draining = None

    def _write(self, rows: list[dict[str, Any]]) -> None:
        with self._engine.begin() as connection:
            connection.execute(_COMMANDS.insert(), rows)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--db", required=True)
    relay = Relay(parser.parse_known_args()[0].db)

    @websocket("/api/tables/{table:str}/live")
    async def live(socket: WebSocket[Any, Any, Any], table: FromPath[str]) -> None:
        try:
            await relay.serve(socket, table)
        except WebSocketDisconnect:
            return

    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(
        f"The relay is running at http://127.0.0.1:{listener.getsockname()[1]}. Ctrl+C stops it.", flush=True
    )
    config = uvicorn.Config(
        Litestar([live]), log_level="warning", access_log=False, ws_per_message_deflate=False
    )
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
