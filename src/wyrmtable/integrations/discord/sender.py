"""Sends queued posts to Discord in the background, so that a slow or dead webhook delays nobody."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from wyrmtable import __version__
from wyrmtable.errors import WyrmtableError
from wyrmtable.server.live.table import LiveTable
from wyrmtable.storage import Store, jobs
from wyrmtable.tables.actions import discord
from wyrmtable.tables.model import DiscordMessage
from wyrmtable.tables.notifications import joined
from wyrmtable.units import DAY

if TYPE_CHECKING:
    import httpx

_TIMEOUT_SECONDS = 10
_CLAIM_SECONDS = 30
"""Well over a request's time, so that only a dead server's claim runs out."""
_LONGEST_WAIT = 300
_FAILURES_TO_TELL = 3
_FAILURES_TO_GIVE_UP = 300
"""About a day of them."""
_MOST_AT_ONCE = 20
_SUPPRESS_EMBEDS = 1 << 2
_NEEDS_A_THREAD = 220001
_BLOCKED_BY_CLOUDFLARE = 40333

_STOPPED = "Posting to Discord has stopped"
_logger = logging.getLogger(__name__)
# httpx logs each request's address, and a webhook's is its key.
logging.getLogger("httpx").setLevel(logging.WARNING)


class _Outcome(Struct):
    done: bool
    """Whether the message is finished with, be it sent or dropped."""
    wait: float = 0
    failures: int = 0
    trouble: str | None = None
    """What the referee should now be told. Empty says that all is well."""
    give_up: bool = False
    refused: bool = False
    """Whether Discord objects to something in the message itself."""


class DiscordSender:
    """Delivers each table's posts in order, with retries and exponential backoff."""

    def __init__(
        self, store: Store, open_table: Callable[[str], Awaitable[LiveTable]], other_origin: str | None
    ) -> None:
        self._store = store
        self._open_table = open_table
        self._origins = tuple(f"{origin}/" for origin in (discord.DISCORD, other_origin) if origin)
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._singly_through: dict[str, jobs.PostKey] = {}
        """For each table, the last post of a joined message that Discord refused."""

    async def send_due(self) -> None:
        for table_id in await asyncio.to_thread(jobs.due_posts, self._store, time.time()):
            if table_id not in self._rounds and len(self._rounds) < _MOST_AT_ONCE:
                self._rounds[table_id] = asyncio.create_task(self._round(table_id))

    async def close(self) -> None:
        """Waits briefly for a message in flight to be marked as sent, or it would be sent again."""
        if self._rounds:
            for unfinished in (await asyncio.wait(self._rounds.values(), timeout=2))[1]:
                unfinished.cancel()
        if "_client" in vars(self):
            await self._client.aclose()

    @cached_property
    def _client(self) -> "httpx.AsyncClient":
        # Most servers post nothing, and need not hold this library in memory.
        import httpx

        headers = {"User-Agent": f"DiscordBot (wyrmtable, {__version__})"}
        return httpx.AsyncClient(headers=headers, timeout=None, follow_redirects=False, trust_env=False)

    async def _round(self, table_id: str) -> None:
        try:
            now = time.time()
            claimed = await asyncio.to_thread(
                jobs.claim_posts, self._store, table_id, now, now + _CLAIM_SECONDS
            )
            if claimed is not None:
                await self._deliver(claimed)
        except WyrmtableError as error:
            _logger.error("Table %s could not post to Discord: %s", table_id, error)
        except Exception:
            _logger.exception("Table %s could not post to Discord", table_id)
        finally:
            del self._rounds[table_id]

    async def _deliver(self, claimed: jobs.Round) -> None:
        address, outcome, count = claimed.webhook.address, _Outcome(done=True), len(claimed.posts)
        if address and count:
            outcome, count = await self._send_first(claimed)
        if outcome.trouble not in (None, claimed.webhook.trouble):
            with suppress(WyrmtableError):
                live, trouble = await self._open_table(claimed.table_id), outcome.trouble or ""
                await live.change(
                    lambda table, at: discord.report(table, address, trouble, outcome.give_up, at)
                )
        done, again_at = count if outcome.done else 0, time.time() + outcome.wait
        await asyncio.to_thread(jobs.release_posts, self._store, claimed, done, again_at, outcome.failures)

    async def _send_first(self, claimed: jobs.Round) -> tuple[_Outcome, int]:
        """Sends the first posts as one message, and says how many they were."""
        table_id = claimed.table_id
        singly = table_id in self._singly_through and claimed.keys[0] <= self._singly_through[table_id]
        if not singly:
            self._singly_through.pop(table_id, None)
        message, count = joined(claimed.posts[:1] if singly else claimed.posts)
        outcome = await self._send(claimed.webhook.address, message, claimed.failures)
        if outcome.refused and count > 1:
            # One line must not take the others, and their pings, with it.
            self._singly_through[table_id] = claimed.keys[count - 1]
            return _Outcome(False, outcome.wait), count
        return outcome, count

    async def _send(self, address: str, message: DiscordMessage, failures: int) -> _Outcome:
        import httpx

        if not address.startswith(self._origins):
            return _stop("this server no longer accepts that address. Connect another webhook.")
        mentions = {"parse": [], "users": list(message.users)} if message.users else {"parse": []}
        body = {"content": message.text, "allowed_mentions": mentions, "flags": _SUPPRESS_EMBEDS}
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                response = await self._client.post(address, json=body)
        except (httpx.HTTPError, TimeoutError):
            return _failed(failures + 1)
        return _outcome_of(response, failures)


def _outcome_of(response: "httpx.Response", failures: int) -> _Outcome:
    status, headers = response.status_code, response.headers
    said: dict[str, object] = {}
    with suppress(ValueError, TypeError):
        said = dict(response.json())
    spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return _Outcome(True, pause, trouble="")
    if status == 429:
        return _Outcome(False, _seconds(said.get("retry_after", headers.get("Retry-After"))), failures)
    # Cloudflare's blocks pass. They come with this code, or as a web page with none.
    if status == 403 and said.get("code") in (_BLOCKED_BY_CLOUDFLARE, None):
        return _failed(failures + 1)
    if status in (401, 403, 404):
        return _stop("the webhook or its thread is gone or locked, or its address is wrong. Connect another.")
    if said.get("code") == _NEEDS_A_THREAD:
        return _stop(
            "that channel is a forum. Connect it again, with ?thread_id= and a post’s ID at the end."
        )
    if status == 400:
        return _Outcome(True, pause, trouble="Discord refused a message, so it was left out.", refused=True)
    return _failed(failures + 1)


def _stop(cause: str) -> _Outcome:
    return _Outcome(True, trouble=f"{_STOPPED}: {cause}", give_up=True)


def _failed(failures: int) -> _Outcome:
    if failures >= _FAILURES_TO_GIVE_UP:
        return _stop("it has not answered for a day. Connect it again.")
    trouble = "Discord is not answering. Messages are kept, and will be sent when it does."
    wait = min(2 ** (failures - 2), _LONGEST_WAIT)
    return _Outcome(False, wait, failures, trouble if failures >= _FAILURES_TO_TELL else None)


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(value))) <= DAY:
            return seconds
    return 5
