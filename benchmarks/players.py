"""Five people at a table, each on a socket, taking offers as they come."""

import asyncio
import random
import time
from typing import Any

import httpx
import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from tests.support.patches import patched

SEATS = 5


def ready_made(game: str) -> dict[str, Any]:
    """The request for a group's table, as the home page makes it."""
    return {"game": game, "name": "Ref", "quickstart": True, "edition": 2}


class _Patch(msgspec.Struct):
    offers: Any = None


class _Message(msgspec.Struct):
    type: str
    seq: int = 0
    offers: Any = None
    patch: _Patch | None = None
    panels: list[str] | None = None


_read_message = msgspec.json.Decoder(_Message).decode


class _Socket(WSListener):
    def __init__(self, party: "Party") -> None:
        self.party = party
        self.seq = -1
        self.offers: list[dict[str, Any]] = []
        self.fetched: asyncio.Future[None] | None = None

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.TEXT:
            return
        self.party.received += frame.payload_size
        message = _read_message(frame.get_payload_as_bytes())
        if message.type in ("update", "changes"):
            self.seq = message.seq
            if message.offers is not None:
                self.offers = message.offers
            elif message.patch and message.patch.offers:
                self.offers = patched(self.offers, message.patch.offers)
        if message.panels is not None and self.fetched and not self.fetched.done():
            self.fetched.set_result(None)
        self.party.heard(message)

    def send(self, message: object) -> None:
        self.transport.send(WSMsgType.TEXT, msgspec.json.encode(message))

    async def open(self, panels: list[str]) -> None:
        self.fetched = asyncio.get_running_loop().create_future()
        self.send({"type": "panels", "panels": panels})
        await self.fetched

    async def look_into(self, panels: list[str]) -> list[dict[str, Any]]:
        """The offers that could be taken with these panels open."""
        await self.open(panels)
        found = [offer for offer in self.offers if offer["enabled"] and not offer.get("grave")]
        await self.open([])
        return found


class Party:
    def __init__(self, seed: int) -> None:
        self.refused = self.received = 0
        self._random = random.Random(seed)
        self._sockets: list[_Socket] = []
        self._panels: dict[str, str] = {}
        self._seen: list[tuple[_Socket, dict[str, Any]]] = []
        self._wanted: int | None = 0
        self._done: asyncio.Future[bool] | None = None
        self._sent = 0
        self._idle = 0

    async def sit(self, api: httpx.AsyncClient, game: str | None) -> None:
        """With no game, the server is the relay."""
        self.game, self.table, self.tokens = game, str(id(self)), [""] * SEATS
        if game:
            made = (await api.post("/api/tables", json=ready_made(game))).json()
            self.table, self.tokens = made["table"], [made["token"]]
            actions = (await api.get(f"/api/games/{game}")).json()["actions"]
            self._panels = {action["id"]: action["panel"] for action in actions}
            for number in range(1, SEATS):
                guest = {"invite": made["invite"], "name": f"Player {number}"}
                self.tokens.append(
                    (await api.post(f"/api/tables/{self.table}/seats", json=guest)).json()["token"]
                )
        for token in self.tokens:
            url = f"ws://{api.base_url.netloc.decode()}/api/tables/{self.table}/live"
            _, socket = await ws_connect(lambda: _Socket(self), url)
            self._sockets.append(socket)
            self._done = asyncio.get_running_loop().create_future()
            socket.send({"token": token, "after": 0, "changes": True})
            await self._done

    @property
    def seq(self) -> int:
        return max(socket.seq for socket in self._sockets)

    def leave(self) -> None:
        for socket in self._sockets:
            socket.transport.disconnect()

    def heard(self, message: _Message) -> None:
        if message.type == "ack":
            self._wanted = message.seq
        if self._done is None or self._done.done():
            return
        if message.type == "refusal":
            self._done.set_result(False)
        elif self._wanted is not None and all(socket.seq >= self._wanted for socket in self._sockets):
            self._done.set_result(True)

    async def play(self) -> float:
        """Makes one accepted command, and gives the seconds until all five sockets had it."""
        while True:
            socket, action, args = await self._choose()
            self._sent += 1
            self._wanted, self._done = None, asyncio.get_running_loop().create_future()
            began = time.perf_counter()
            socket.send({"id": str(self._sent), "action": action, "args": args})
            if await self._done:
                return time.perf_counter() - began
            self.refused += 1

    async def _choose(self) -> tuple[_Socket, str, Any]:
        """A likely offer where there is one. A game that has ended, or idles, is rewound to its start."""
        if self.game is None:
            return self._random.choice(self._sockets), "say", {"text": "Hello"}
        for socket in self._random.sample(self._sockets, SEATS):
            if likely := [offer for offer in socket.offers if offer["enabled"] and offer.get("likely")]:
                offer, self._idle = self._random.choice(likely), 0
                return socket, offer["action"], offer["defaults"]
        self._idle += 1
        if self._idle < 20 and (other := await self._any_offer()):
            socket, offer = other
            return socket, offer["action"], offer["defaults"]
        self._idle = 0
        return self._sockets[0], "rewind", {"seq": 1}

    async def _any_offer(self) -> tuple[_Socket, dict[str, Any]] | None:
        """Any seat's, from any panel. All five look through every panel when play first idles.

        After that, whoever is drawn opens the one panel again, as a page would.
        """
        if self._idle > 1 and self._seen:
            socket, old = self._random.choice(self._seen)
            panel, character = self._panels[old["action"]], old["defaults"].get("character")
            if panel:
                fresh = await socket.look_into([f"{panel}/{character}" if character else panel])
            else:
                fresh = [offer for offer in socket.offers if offer["enabled"] and not offer.get("grave")]
            if same := [offer for offer in fresh if offer["action"] == old["action"]]:
                return socket, self._random.choice(same)
        every = sorted(set(self._panels.values()) - {""})
        found = await asyncio.gather(*(socket.look_into(every) for socket in self._sockets))
        self._seen = [
            (socket, offer) for socket, offers in zip(self._sockets, found, strict=True) for offer in offers
        ]
        return self._random.choice(self._seen) if self._seen else None
