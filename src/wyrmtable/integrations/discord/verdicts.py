"""Tells a member in Discord that staff have judged their sheet or answered their request."""

import asyncio
import hashlib
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import hikari

from wyrmtable.campaigns.model import Note
from wyrmtable.errors import Unknown
from wyrmtable.integrations.discord.pacing import backoff
from wyrmtable.integrations.discord.rest import PacedRest
from wyrmtable.integrations.discord.story import plain
from wyrmtable.server.live.cache import TableCache
from wyrmtable.storage import StoreError, discord_news, discord_ties
from wyrmtable.storage.discord_ties import Tie

_LOOK_SECONDS = 3.0
_LONGEST_WAIT = 60
_LOOK_BACK = 50
"""How many entries of a campaign that is newly seen may be recent."""
ANSWER_LINE = "✉️ Staff have an answer for you, under /ask."
"""The whole channel reads it, so it says neither what was asked nor how it went."""


def verdict_line(name: str, *, approved: bool) -> str:
    if approved:
        return f"✅ **{plain(name)}** is approved."
    return f"📜 **{plain(name)}** is returned. /character says why."


def _is_news(note: Note) -> bool:
    if note.action == "answer_request":
        return note.by != note.member
    return note.action in ("approve", "return") and not note.secret


class Verdicts:
    """It follows the history from when it starts. One that it misses is still under /character or /ask."""

    def __init__(self, cache: TableCache) -> None:
        self._cache = cache
        self._replied: Counter[str] = Counter()

    @contextmanager
    def told_in_reply(self, about: str) -> Iterator[None]:
        """Around a verdict that its own reply will tell, as only a reply can in a forum.

        `about` is the id of the character, or of the member whose request is answered.
        """
        self._replied[about] += 1
        try:
            yield
        except BaseException:
            self._replied -= Counter([about])
            raise

    async def run(self, api: PacedRest) -> None:
        since, failures = time.time(), 0
        read: dict[str, discord_news.Place] = {}
        while True:
            await asyncio.sleep(backoff(failures, _LONGEST_WAIT) if failures else _LOOK_SECONDS)
            try:
                await self._look(api, read, since)
                failures = 0
            except hikari.UnauthorizedError:
                raise
            except (hikari.HikariError, OSError, StoreError):
                failures += 1

    async def _look(self, api: PacedRest, read: dict[str, discord_news.Place], since: float) -> None:
        """`read` is the place of the last entry that was seen to, by campaign."""
        store = self._cache.store
        for tie, latest in await asyncio.to_thread(discord_news.latest_entries, store):
            after = read.setdefault(tie.campaign, (latest[0] - _LOOK_BACK, 0))
            if after >= latest:
                continue
            for note in await asyncio.to_thread(discord_news.entries, store, tie.campaign, after):
                if _is_news(note) and note.at >= max(since, tie.tied_at):
                    # A channel that is gone or barred is the threads' to report.
                    with suppress(
                        Unknown, hikari.BadRequestError, hikari.ForbiddenError, hikari.NotFoundError
                    ):
                        await self._tell(api, tie, note)
                read[tie.campaign] = note.number, note.part

    async def _tell(self, api: PacedRest, tie: Tie, note: Note) -> None:
        is_answer = note.action == "answer_request"
        about = note.member if is_answer else note.character
        if about and self._replied[about]:
            self._replied -= Counter([about])
            return
        member = note.member or ""
        users = await asyncio.to_thread(discord_ties.users_of, self._cache.store, tie.campaign, [member])
        if member not in users:
            return
        line = ANSWER_LINE
        if not is_answer:
            campaign = (await self._cache.campaigns.open(tie.campaign)).campaign
            character = campaign.characters.get(note.character or "")
            if character is None or character.sheet.hidden:
                return
            line = verdict_line(character.name, approved=note.action == "approve")
        async with api.turn() as rest:
            channel = await rest.fetch_channel(int(tie.channel))
        if isinstance(channel, hikari.TextableChannel):
            text = f"{line} <@{users[member]}>"
            nonce = hashlib.sha256(f"{tie.campaign} {note.id}".encode()).hexdigest()[:24]
            async with api.turn() as rest:
                await rest.create_message(
                    channel,
                    text,
                    user_mentions=[int(users[member])],
                    nonce=nonce,
                    flags=hikari.MessageFlag.SUPPRESS_EMBEDS,
                )
