"""Five people at a table, each on a socket, taking offers as they come."""

import asyncio
import random
import time
from typing import Any

import httpx
import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

SEATS = 5


class _Offer(msgspec.Struct):
    action: str
    enabled: bool
    defaults: msgspec.Raw
    likely: bool = False
    grave: bool = False


class _Message(msgspec.Struct):
    type: str
    seq: int = 0
    offers: msgspec.Raw = msgspec.Raw(b"[]")


_read_message = msgspec.json.Decoder(_Message).decode
_read_offers = msgspec.json.Decoder(list[_Offer]).decode


class _Socket(WSListener):
    def __init__(self, party: "Party") -> None:
        self.party = party
        self.latest = _Message("update", -1)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.party.heard(self, _read_message(frame.get_payload_as_bytes()))


class Party:
    def __init__(self, seed: int) -> None:
        self.refused = 0
        self._random = random.Random(seed)
        self._sockets: list[tuple[WSTransport, _Socket]] = []
        self._wanted: int | None = 0
        self._done: asyncio.Future[bool] | None = None
        self._sent = 0
        self._idle = 0

    async def sit(self, api: httpx.AsyncClient, game: str | None) -> None:
        """With no game, the server is the relay."""
        self.game, self.table, self.tokens = game, str(id(self)), [""] * SEATS
        if game:
            made = (
                await api.post("/api/tables", json={"game": game, "name": "Ref", "quickstart": True})
            ).json()
            self.table, self.tokens = made["table"], [made["token"]]
            for number in range(1, SEATS):
                guest = {"invite": made["invite"], "name": f"Player {number}"}
                self.tokens.append(
                    (await api.post(f"/api/tables/{self.table}/seats", json=guest)).json()["token"]
                )
        for token in self.tokens:
            url = f"ws://{api.base_url.netloc.decode()}/api/tables/{self.table}/live"
            transport, socket = await ws_connect(lambda: _Socket(self), url)
            self._sockets.append((transport, socket))
            self._done = asyncio.get_running_loop().create_future()
            transport.send(WSMsgType.TEXT, msgspec.json.encode({"token": token, "after": 0}))
            await self._done

    @property
    def seq(self) -> int:
        return max(socket.latest.seq for _, socket in self._sockets)

    def leave(self) -> None:
        for transport, _ in self._sockets:
            transport.disconnect()

    def heard(self, socket: _Socket, message: _Message) -> None:
        if message.type == "update":
            socket.latest = message
        elif message.type == "ack":
            self._wanted = message.seq
        if self._done is None or self._done.done():
            return
        if message.type == "refusal":
            self._done.set_result(False)
        elif self._wanted is not None and all(other.latest.seq >= self._wanted for _, other in self._sockets):
            self._done.set_result(True)

    async def play(self) -> float:
        """Makes one accepted command, and gives the seconds until all five sockets had it."""
        while True:
            transport, action, args = self._choose()
            self._sent += 1
            self._wanted, self._done = None, asyncio.get_running_loop().create_future()
            body = msgspec.json.encode({"id": str(self._sent), "action": action, "args": args})
            began = time.perf_counter()
            transport.send(WSMsgType.TEXT, body)
            if await self._done:
                return time.perf_counter() - began
            self.refused += 1

    def _choose(self) -> tuple[WSTransport, str, Any]:
        """A likely offer where there is one. A game that has ended, or idles, is rewound to its start."""
        if self.game is None:
            return self._random.choice(self._sockets)[0], "say", {"text": "Hello"}
        others = []
        for transport, socket in self._random.sample(self._sockets, SEATS):
            offers = [offer for offer in _read_offers(socket.latest.offers) if offer.enabled]
            if likely := [offer for offer in offers if offer.likely]:
                offer, self._idle = self._random.choice(likely), 0
                return transport, offer.action, offer.defaults
            others += [(transport, offer.action, offer.defaults) for offer in offers if not offer.grave]
        self._idle += 1
        if others and self._idle < 20:
            return self._random.choice(others)
        self._idle = 0
        return self._sockets[0][0], "rewind", {"seq": 1}
