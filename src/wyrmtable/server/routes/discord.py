"""The HTTP routes that tie a campaign and its members to Discord."""

import asyncio
from functools import partial

from litestar import Router, delete, get, post
from litestar.params import FromPath, FromQuery

from wyrmtable.campaigns import discord_members
from wyrmtable.errors import Illegal
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.protocol.discord import DiscordCode, DiscordState, NewDiscordCode
from wyrmtable.server.routes.context import SEATED, AnyRequest, as_member, store_of, token_of
from wyrmtable.storage import discord_codes, discord_threads, discord_ties


@get("/", tags=[INTERNAL])
async def view_discord(
    request: AnyRequest, campaign: FromPath[str], member: FromQuery[str] = ""
) -> DiscordState:
    """How the campaign stands with the Discord bot. The owner may ask about another `member`."""
    _, reader = await as_member(request, campaign)
    store, bot = store_of(request), request.app.state.discord
    member = member or reader.member.id
    if member != reader.member.id:
        reader.must_own("see whether someone else is in Discord")
    tie = await asyncio.to_thread(discord_ties.tie_of, store, campaign)
    users = await asyncio.to_thread(
        discord_ties.users_of, store, campaign, [reader.campaign.member(member).id]
    )
    runs_it, troubles = bot is not None and reader.member.is_staff, []
    if runs_it:
        troubles = [bot.trouble, *await asyncio.to_thread(discord_threads.troubles_of, store, campaign)]
    return DiscordState(
        bot=bot is not None,
        tied=tie is not None,
        channel_url=f"https://discord.com/channels/{tie.guild}/{tie.channel}" if tie else "",
        whole_server=bool(tie and tie.whole_server),
        staff_role=bool(tie and tie.staff_role),
        linked=bool(users),
        add_url=bot.link if runs_it else "",
        troubles=list(filter(None, troubles)),
    )


@post("/codes", opt=guarded("command"))
async def new_discord_code(request: AnyRequest, campaign: FromPath[str], data: NewDiscordCode) -> DiscordCode:
    """A one-use code for `/link`, or as staff for `/tie`."""
    _, reader = await as_member(request, campaign)
    if data.purpose == "tie":
        reader.must_be_staff("tie it to Discord")
        if request.app.state.discord is None:
            raise Illegal("This server has no Discord bot. Whoever runs it can set WYRMTABLE_DISCORD_TOKEN.")
    code = discord_codes.Code(campaign, reader.member.id, data.purpose)
    text = await asyncio.to_thread(discord_codes.issue, store_of(request), code, reader.now)
    return DiscordCode(text, discord_codes.MINUTES)


@delete("/", opt=guarded("command"))
async def untie_discord(request: AnyRequest, campaign: FromPath[str]) -> None:
    """Untie the campaign from its channel. Its threads stay in Discord. For staff."""
    live, reader = await as_member(request, campaign)
    reader.must_be_staff("untie it from Discord")
    store = store_of(request)
    if await asyncio.to_thread(discord_ties.tie_of, store, campaign):
        await asyncio.to_thread(discord_ties.untie, store, campaign)
        await live.change(token_of(request), partial(discord_members.note_tie, tied=False))


@delete("/members/{member:str}", opt=guarded("command"))
async def unlink_discord(request: AnyRequest, campaign: FromPath[str], member: FromPath[str]) -> None:
    """Part a member from their Discord account: yourself, or as the owner anyone."""
    live, reader = await as_member(request, campaign)
    if member != reader.member.id:
        reader.must_own("unlink someone else from Discord")
    store, member = store_of(request), reader.campaign.member(member).id
    for user in (await asyncio.to_thread(discord_ties.users_of, store, campaign, [member])).values():
        link = await asyncio.to_thread(discord_ties.link_of, store, campaign, user)
        by_role = link is not None and link.staff_by_role
        await live.change(
            token_of(request), partial(discord_members.unlink, member_id=member, by_role=by_role)
        )
        await asyncio.to_thread(discord_ties.unlink_member, store, campaign, member)


DISCORD_ROUTES = Router(
    "/api/campaigns/{campaign:str}/discord",
    tags=["Campaigns"],
    security=SEATED,
    route_handlers=[view_discord, new_discord_code, untie_discord, unlink_discord],
)
