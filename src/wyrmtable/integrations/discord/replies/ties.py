"""Tying a channel to a campaign and an account to a member, and checking what the bot may do."""

import time
from functools import partial

import hikari

from wyrmtable.campaigns import discord_members
from wyrmtable.campaigns.access import AsMember, Reader
from wyrmtable.campaigns.model import Campaign
from wyrmtable.errors import Forbidden, Illegal, Malformed
from wyrmtable.integrations.discord.replies import wording
from wyrmtable.integrations.discord.replies.page_links import PageLink
from wyrmtable.integrations.discord.replies.screens import Screen, Step
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.story import plain
from wyrmtable.integrations.discord.troubles import PERMISSIONS
from wyrmtable.server.live.campaign import LiveCampaign
from wyrmtable.storage import discord_codes, discord_threads, discord_ties

_BAD_CODE = (
    f"That code is wrong, used, or over {discord_codes.MINUTES} minutes old. The page gives a new one."
)


async def _issuer(visit: Visit, text: str, purpose: str) -> tuple[LiveCampaign, Reader]:
    if (code := await visit.stored(discord_codes.find, text, time.time())) is None:
        raise Forbidden(_BAD_CODE)
    if code.purpose != purpose:
        raise Malformed(f"That code is for /{code.purpose}.")
    live = await visit.cache.campaigns.open(code.campaign)
    if code.member not in live.campaign.members:
        raise Forbidden(_BAD_CODE)
    return live, live.reader(AsMember(code.member))


async def _become(visit: Visit, live: LiveCampaign, member: str, code: str) -> None:
    """A refusal before this leaves the code good."""
    earlier = await visit.stored(discord_ties.link_of, live.campaign.id, visit.user)
    earlier_id = earlier.member if earlier else None
    discord_members.must_be_free_to_link(live.campaign, member, earlier_id)
    if not await visit.stored(discord_codes.spend, code):
        raise Forbidden(_BAD_CODE)
    if earlier_id != member:
        if earlier and earlier.staff_by_role and earlier.member in live.campaign.members:
            await live.change(
                None, partial(discord_members.follow_role, member_id=earlier.member, staff=False)
            )
        await live.change(AsMember(member), partial(discord_members.link, earlier_id=earlier_id))
        await visit.stored(discord_ties.link_user, live.campaign.id, visit.user, member)


class TieUp(Step, kw_only=True):
    IN_CAMPAIGN = False

    code: str
    channel: str = ""
    whole_server: bool = False
    staff_role: str = ""

    async def take(self, visit: Visit) -> Screen:
        live, reader = await _issuer(visit, self.code, "tie")
        reader.must_be_staff("tie it to Discord")
        campaign, channel = reader.campaign, self.channel or visit.channel
        if self.staff_role:
            reader.must_own("let a Discord role make staff")
        if self.staff_role == visit.guild:
            raise Illegal("That role would make everyone staff. Choose one that only your staff have.")
        other = await visit.stored(discord_ties.tie_at, visit.guild, channel)
        if other and other.channel == channel and other.campaign != campaign.id:
            raise Illegal("That channel has another campaign. Choose another, or untie that one on its page.")
        old = await visit.stored(discord_ties.tie_of, campaign.id)
        # Only the owner can take the role away, as only the owner can give it.
        kept = old.staff_role if old and old.guild == visit.guild and reader.member.role != "owner" else ""
        tie = discord_ties.Tie(
            campaign=campaign.id,
            guild=visit.guild,
            channel=channel,
            whole_server=self.whole_server,
            staff_role=self.staff_role or kept,
            tied_by=visit.user,
            tied_at=time.time(),
        )
        await _become(visit, live, reader.member.id, self.code)
        await visit.stored(discord_ties.set_tie, tie)
        await live.change(AsMember(reader.member.id), partial(discord_members.note_tie, tied=True))
        visit.bot.threads.retry()
        title = plain(campaign.settings.title)
        place = "anywhere in this server" if tie.whole_server else "there"
        lines = [
            f"✅ **{title}** is tied to <#{channel}>. Each table gets a thread there.",
            f"Anyone who uses a command {place} becomes a member. /character is the way to begin.",
            *([f"Whoever has <@&{tie.staff_role}> is staff."] if tie.staff_role else []),
        ]
        if channel == visit.channel and not (old and old.channel == channel):
            visit.news.append((_welcome(campaign), ""))
        return Screen(lines + (_lacking(visit) if channel == visit.channel else []))


class Link(Step, kw_only=True):
    IN_CAMPAIGN = False

    code: str = ""

    async def take(self, visit: Visit) -> Screen:
        if not self.code:
            await visit.enter()
            return await PageLink().take(visit)
        live, reader = await _issuer(visit, self.code, "link")
        tie = await visit.stored(discord_ties.tie_of, live.campaign.id)
        if tie is None or tie.guild != visit.guild:
            raise Forbidden("That code’s campaign is not tied to this Discord server.")
        await _become(visit, live, reader.member.id, self.code)
        title = live.campaign.settings.title
        return Screen([wording.done(f"You are {reader.member.name} of “{title}”, here as on the page.")])


class Check(Step):
    IN_CAMPAIGN = False

    async def take(self, visit: Visit) -> Screen:
        lines = _lacking(visit) or [
            wording.done("The bot has every permission that it needs in this channel.")
        ]
        tie, reader = await visit.find_tie(), await visit.glance()
        if tie is None or reader is None:
            return Screen([*lines, "No campaign is tied to this channel. /tie does that."])
        lines.append(
            f"The tables of **{plain(reader.campaign.settings.title)}** have threads in <#{tie.channel}>."
        )
        if tie.channel != visit.channel:
            lines.append("-# Permissions differ by channel, so use /check there too.")
        if troubles := await visit.stored(discord_threads.troubles_of, tie.campaign):
            visit.bot.threads.retry()
            lines += [
                *map(wording.warning, troubles),
                "-# If that has been mended, the bot is trying again now.",
            ]
        return Screen(lines)


def _welcome(campaign: Campaign) -> str:
    """Every other reply is private, so nothing else would tell the channel how to begin."""
    ways = "/challenge someone" if campaign.lending.has_sides else "open or join a table with /tables"
    return (
        f"🐉 **{plain(campaign.settings.title)}** is played here. Get a character with /character, "
        f"then {ways}. The bot answers you privately.\n"
        "-# Already a member on the page? First choose **You** in its menu, and then **Link Discord**."
    )


def _lacking(visit: Visit) -> list[str]:
    held = visit.interaction.app_permissions or hikari.Permissions.NONE
    missing = [f"**{name}**" for permission, name in PERMISSIONS.items() if permission not in held]
    if not missing or hikari.Permissions.ADMINISTRATOR in held:
        return []
    return [
        f"⚠️ In this channel the bot lacks {', '.join(missing)}. Allow that under Edit Channel → Permissions."
    ]
