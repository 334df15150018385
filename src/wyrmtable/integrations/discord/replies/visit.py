"""One person's command or click: who they are, where, and in which campaign."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import hikari

from wyrmtable.campaigns import discord_members, founding
from wyrmtable.campaigns.access import AsMember, Reader
from wyrmtable.campaigns.model import Member
from wyrmtable.campaigns.protocol import CampaignCommand, CampaignReceipt
from wyrmtable.engine.characters.names import name_key
from wyrmtable.errors import Forbidden, Unknown
from wyrmtable.integrations.discord.replies.screens import Screen, Step
from wyrmtable.integrations.discord.story import plain
from wyrmtable.server.live.cache import TableCache
from wyrmtable.server.live.campaign import LiveCampaign
from wyrmtable.server.live.table import LiveTable
from wyrmtable.storage import Store, discord_threads, discord_ties
from wyrmtable.storage.discord_ties import Tie

if TYPE_CHECKING:
    from wyrmtable.integrations.discord.bot import Bot

P = ParamSpec("P")
T = TypeVar("T")

_THREADS = (
    hikari.ChannelType.GUILD_PUBLIC_THREAD,
    hikari.ChannelType.GUILD_PRIVATE_THREAD,
    hikari.ChannelType.GUILD_NEWS_THREAD,
)


class Untied(Forbidden):
    """`channels` are the server's that do have a campaign."""

    def __init__(self, channels: list[str]) -> None:
        super().__init__(
            "This channel has no campaign."
            if channels
            else "No campaign is tied to this place, though /roll and /odds work anywhere. "
            "Staff can get a code for /tie from the Settings of their campaign’s page."
        )
        self.channels = channels


class Visit:
    """`tie`, `live` and `token` are there once it has entered a campaign."""

    tie: Tie
    live: LiveCampaign
    token: AsMember

    def __init__(self, bot: "Bot", interaction: hikari.PartialInteraction) -> None:
        self.bot, self.interaction = bot, interaction
        self.cache: TableCache = bot.server.cache
        self.user, self.guild = str(interaction.user.id), str(interaction.guild_id or "")
        channel = interaction.channel
        self.thread = str(channel.id) if channel.type in _THREADS else ""
        self.channel = str(channel.parent_id if self.thread else channel.id)
        self.command_id = str(interaction.id)
        self.campaign_id = ""
        self.page: Step | None = None
        """What the message that was clicked on shows."""
        self.asides: list[str] = []
        """More private messages, to follow the reply."""
        self.news: list[tuple[str, str]] = []
        """Public lines, each with the user whom it pings, if any."""

    @property
    def reader(self) -> Reader:
        return self.live.reader(self.token)

    async def stored(self, query: Callable[Concatenate[Store, P], T], *args: P.args, **more: P.kwargs) -> T:
        return await asyncio.to_thread(query, self.cache.store, *args, **more)

    async def find_tie(self) -> Tie | None:
        return await self.stored(discord_ties.tie_at, self.guild, self.channel) if self.guild else None

    async def glance(self) -> Reader | None:
        """The campaign here as they see it, without making a member of them."""
        if (tie := await self.find_tie()) is None:
            return None
        live = await self.cache.campaigns.open(tie.campaign)
        link = await self.stored(discord_ties.link_of, tie.campaign, self.user)
        if link and link.staff_by_role and link.member in live.campaign.members and not self._holds_role(tie):
            # Or suggestions would go on naming what only staff may know of.
            await self.enter()
        campaign = live.campaign
        member = campaign.members.get(link.member) if link else None
        return Reader(campaign, member or Member(id="stranger", name="", joined_at=0), time.time())

    async def enter(self, campaign_id: str = "") -> None:
        """A button gives the campaign that it was made for."""
        if (tie := await self.find_tie()) is None:
            raise Untied(await self.stored(discord_ties.channels_in, self.guild))
        if campaign_id and campaign_id != tie.campaign:
            raise Forbidden("That button is for a campaign that is not tied to this channel.")
        self.tie, self.live = tie, await self.cache.campaigns.open(tie.campaign)
        link = await self.stored(discord_ties.link_of, tie.campaign, self.user)
        if link is None or link.member not in self.live.campaign.members:
            link = await self._join()
        self.token, self.campaign_id = AsMember(link.member), tie.campaign
        await self._follow_role(link.staff_by_role)

    async def command(self, action: str, args: dict[str, Any]) -> CampaignReceipt:
        return await self.live.command(self.token, CampaignCommand(self.command_id, action, args))

    async def table(self, table_id: str) -> LiveTable:
        return await self.cache.open(self.live.campaign.table(table_id).id)

    async def table_here(self) -> str | None:
        return await self.stored(discord_threads.table_in, self.thread) if self.thread else None

    async def again(self, note: str = "") -> Screen:
        if self.page is None:
            raise Unknown("There is nothing to go back to.")
        return (await self.page.take(self)).noting(note)

    @property
    def can_announce(self) -> bool:
        """Only in the campaign's own channel and its threads. Another may be for staff alone."""
        return self.channel == self.tie.channel

    async def announce(self, line: str, ping_member: str | None = None) -> None:
        if self.can_announce:
            users = await self.stored(discord_ties.users_of, self.campaign_id, [ping_member or ""])
            user = next(iter(users.values()), "")
            self.news.append((f"{line} <@{user}>" if user else line, user))

    async def _join(self) -> discord_ties.UserLink:
        name = (self.interaction.member or self.interaction.user).display_name or ""
        name = name if name_key(name) else self.interaction.user.username
        member = await self.live.change(None, partial(founding.join, name=name, token=None))
        await self.stored(discord_ties.link_user, self.tie.campaign, self.user, member.id)
        if member.key != name_key(name):
            self.asides.append(
                f"You have joined as **{plain(member.name)}**, since {plain(name)} is a member already. "
                "If that is you, choose **You** in the menu of the campaign’s page, then **Link Discord**."
            )
        return discord_ties.UserLink(member.id, staff_by_role=False)

    def _holds_role(self, tie: Tie) -> bool:
        held = self.interaction.member.role_ids if self.interaction.member else ()
        return tie.staff_role in map(str, held)

    async def _follow_role(self, by_role: bool) -> None:
        holds = self._holds_role(self.tie)
        follow = partial(discord_members.follow_role, member_id=self.token, staff=holds)
        # In this order, a crash never leaves someone staff with no mark to take it back by.
        if holds and not self.reader.member.is_staff:
            await self.stored(discord_ties.set_staff_by_role, self.campaign_id, self.user, True)
            await self.live.change(None, follow)
        elif by_role and not holds:
            await self.live.change(None, follow)
            await self.stored(discord_ties.set_staff_by_role, self.campaign_id, self.user, False)
