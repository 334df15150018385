"""Middleware for every route: the operator's key, the origin check, and each client's limits."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from ipaddress import IPv6Address, ip_address, ip_network
from tempfile import TemporaryFile
from typing import Any, Literal, cast

from litestar.enums import ScopeType
from litestar.exceptions import HTTPException, NotFoundException
from litestar.types import ASGIApp, Message, Receive, ReceiveMessage, Scope, Send

from wyrmtable.errors import Forbidden
from wyrmtable.formats.packs.drafts import LARGEST_DRAFT
from wyrmtable.server.limits.idempotency import Fingerprint
from wyrmtable.server.limits.origins import is_foreign
from wyrmtable.server.limits.rate_limits import ConcurrencyLimit, RateLimit
from wyrmtable.server.problems import KeyNeeded
from wyrmtable.server.settings import Settings
from wyrmtable.units import KIB, MIB

KEY_HEADER = "Wyrmtable-Key"

Trait = Literal[
    "keyed",
    "new table",
    "command",
    "lab",
    "file",
    "import",
    "roster",
    "campaign",
    "pack",
    "draft",
    "picture",
    "idempotent",
]
"""A `file` is a whole document to read or write, which takes a thread for a while.

An `import` or a `roster` goes to a worker instead, so a crafted one keeps no `file` waiting. The import
of a `campaign` or a `pack` may be larger than a table's, and a `draft` than any other request. A `picture`
waits on disk for its worker, as an import does. An `idempotent` route heeds an `Idempotency-Key`.
"""

_FILES_AT_ONCE = 2
_LARGEST_DRAFT_REQUEST = LARGEST_DRAFT + KIB
_FOREIGN = (
    "Other sites’ pages cannot use this server. "
    "If this is its own page, whoever runs it should give this address as --public-url."
)


def guarded(*traits: Trait) -> dict[str, Any]:
    """Marks a route with traits, as its `opt`. One with none still has the limits on every request."""
    return {"traits": frozenset(traits)}


class Guard:
    """The server's rate limits and concurrency limits, and the middleware that applies them."""

    def __init__(self, settings: Settings, public_url: str | None = None) -> None:
        self._public_url = public_url
        self.key = settings.key
        self.limits = limits = settings.limits

        def rate(name: str, refusal: str, unit: int = 1) -> RateLimit:
            return RateLimit(
                name, getattr(limits, name) * unit, 60 if name.endswith("minute") else 3600, refusal
            )

        def at_once(name: str, refusal: str) -> ConcurrencyLimit:
            return ConcurrencyLimit(name, getattr(limits, name), refusal)

        self.requests = rate("requests_per_minute", "Too many requests are coming from your address.")
        self.commands = rate("commands_per_minute", "Too many commands are coming from your address.")
        self.sent = rate("sent_mib_per_hour", "Too much has been sent from your address.", MIB)
        self.tables = rate("tables_per_hour", "Too many tables have been made from your address.")
        self._guesses = rate("wrong_keys_per_hour", "Too many wrong keys have come from your address.")
        self._sockets = at_once("sockets", "This server is full. Try again in a while.")
        self._address_sockets = at_once("sockets_per_address", "Your address has too many tables open.")
        self.seat_sockets = at_once("sockets_per_seat", "This seat is open in too many windows. Close some.")
        self.jobs = at_once("lab_jobs_per_address", "The Lab is busy. Try again in a moment.")
        self._files = at_once(
            "files_per_address", "You have too many files under way. Try again in a moment."
        )
        self._file_slots = asyncio.Semaphore(_FILES_AT_ONCE)
        # One of each at a time, which leaves a worker for the small files.
        self._importing = asyncio.Lock()
        self._reading_picture = asyncio.Lock()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        self.requests.spend(address)
        with self._address_sockets.one(address), self._sockets.one(address, holder=""):
            yield

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def guarded_app(scope: Scope, receive: Receive, send: Send) -> None:
            if "\0" in scope["path"]:
                # PostgreSQL cannot even be asked about such a name.
                raise NotFoundException
            if scope["type"] != ScopeType.HTTP:
                if self._is_foreign(scope):
                    # Closing before it is accepted refuses the handshake with 403.
                    return await send({"type": "websocket.close", "code": 1008, "reason": ""})
                return await app(scope, receive, send)
            traits = scope["route_handler"].opt.get("traits", frozenset())
            address, headers = address_of(scope), dict(scope["headers"])
            self.requests.spend(address)
            if scope["method"] not in ("GET", "HEAD") and self._is_foreign(scope):
                raise Forbidden(_FOREIGN)
            self._admit(address, traits, headers)
            if "idempotent" in traits:
                fingerprint = scope["state"]["fingerprint"] = Fingerprint(scope, headers)
                receive = _noting(fingerprint, receive)
            with ExitStack() as held:
                if "lab" in traits:
                    held.enter_context(self.jobs.one(address))
                if traits & {"file", "import", "roster", "picture"}:
                    held.enter_context(self._files.one(address))
                read_body = partial(self._read_body, address, headers, receive, self._largest(traits))
                if traits & {"import", "picture"}:
                    upload = scope["state"]["upload"] = held.enter_context(TemporaryFile())
                    if not await read_body(upload.write):
                        return None
                    upload.flush()
                    async with self._importing if "import" in traits else self._reading_picture:
                        return await app(scope, _replaying(b"", receive), send)
                parts: list[bytes] = []
                if not await read_body(parts.append):
                    return None
                if "file" in traits:
                    send = await self._hold_file_slot(held, send)
                return await app(scope, _replaying(b"".join(parts), receive), send)

        return guarded_app

    def _is_foreign(self, scope: Scope) -> bool:
        server = scope["server"]
        return is_foreign(dict(scope["headers"]), self._public_url, server[1] if server else None)

    def _admit(self, address: str, traits: frozenset[Trait], headers: Mapping[bytes, bytes]) -> None:
        if "command" in traits:
            self.commands.spend(address)
        if "keyed" in traits and self.key is not None:
            given = headers.get(KEY_HEADER.lower().encode())
            if not given:
                raise KeyNeeded("This server asks for a key to start a table or use the Lab.")
            # The right key waits too, or the refusal would still tell a guesser which one it is.
            self._guesses.check(address)
            if not secrets.compare_digest(given, self.key.encode()):
                self._guesses.spend(address)
                raise KeyNeeded("That is not this server’s key. Ask whoever runs the server.")
        if "new table" in traits:
            self.tables.spend(address)

    def _largest(self, traits: frozenset[Trait]) -> int:
        if "roster" in traits:
            return self.limits.roster_mib * MIB
        if "picture" in traits:
            return self.limits.picture_mib * MIB
        if "draft" in traits:
            return _LARGEST_DRAFT_REQUEST
        if "pack" in traits:
            return self.limits.pack_mib * MIB
        if "campaign" in traits:
            return self.limits.campaign_mib * MIB
        return self.limits.import_mib * MIB if "import" in traits else self.limits.request_kib * KIB

    async def _read_body(
        self,
        address: str,
        headers: Mapping[bytes, bytes],
        receive: Receive,
        largest: int,
        keep: Callable[[bytes], object],
    ) -> bool:
        """Reads the request's body into `keep`, within the limits. False if the client has gone."""
        size = int(headers.get(b"content-length", 0))
        if not size and b"transfer-encoding" not in headers:
            return True
        received = 0
        while max(size, received) <= largest:
            try:
                async with asyncio.timeout(self.limits.stall_seconds):
                    message = await receive()
            except TimeoutError:
                detail = "The rest of the request never came."
                raise HTTPException(detail, status_code=408, headers={"Connection": "close"}) from None
            if message["type"] != "http.request":
                return False
            self.sent.spend(address, len(message["body"]))
            keep(message["body"])
            received += len(message["body"])
            if not message["more_body"] and received <= largest:
                return True
        # A draft's request has a little room besides, which is no part of the limit that its writer knows.
        in_mib = largest % MIB == 0 or largest == _LARGEST_DRAFT_REQUEST
        most = f"{largest // MIB:,} MiB" if in_mib else f"{largest // KIB:,} KiB"
        raise HTTPException(f"That is too large: this server takes up to {most}.", status_code=413)

    async def _hold_file_slot(self, held: ExitStack, send: Send) -> Send:
        """Holds one of a few slots until the reply begins, so that files leave threads for the tables."""
        await self._file_slots.acquire()
        slot = held.enter_context(ExitStack())
        slot.callback(self._file_slots.release)

        async def sending(message: Message) -> None:
            slot.close()
            await send(message)

        return sending


def address_of(scope: Scope) -> str:
    """The address that limits are counted by. uvicorn has already applied a trusted proxy's header."""
    client = scope.get("client")
    return _subscriber(client[0][:64]) if client else "unknown"


@lru_cache(maxsize=4096)
def _subscriber(host: str) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
    return host


def _noting(fingerprint: Fingerprint, receive: Receive) -> Receive:
    async def note() -> ReceiveMessage:
        message = await receive()
        if message["type"] == "http.request":
            fingerprint.update(message["body"])
        return message

    return note


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [cast(ReceiveMessage, {"type": "http.request", "body": body, "more_body": False})]

    async def replay() -> ReceiveMessage:
        return waiting.pop() if waiting else await receive()

    return replay
