"""The routes that play by post needs, and the end of a table."""

import asyncio
import secrets
import time
from functools import partial

from litestar import Router, delete, get, post
from litestar.params import FromPath

from wyrmtable.campaigns.protocol import CampaignCommand
from wyrmtable.errors import Forbidden
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.routes.context import SEATED, AnyRequest, cache_of, seated, token_of
from wyrmtable.storage import jobs
from wyrmtable.tables.actions import discord
from wyrmtable.tables.protocol import NewWebhook, Receipt, Summary
from wyrmtable.tables.snapshots import summary


@get("/{table:str}/summary", security=SEATED)
async def summarise(request: AnyRequest, table: FromPath[str]) -> Summary:
    """What is asked of this seat, and by when."""
    found, person = await seated(request, table)
    return contained(found, partial(summary, found, person, time.time()))


@post("/{table:str}/discord", status_code=200, security=SEATED, opt=guarded("command"))
async def connect_discord(request: AnyRequest, table: FromPath[str], data: NewWebhook) -> Receipt:
    """Post public events to a Discord webhook, or stop if `url` is null. For the referee or the owner."""
    cache = cache_of(request)
    _, by = await seated(request, table)
    changed = await (await cache.open(table)).change(
        lambda now, moment: discord.connect(now, by, data.url, cache.webhook_origin, moment)
    )
    await asyncio.to_thread(jobs.post_afresh, cache.store, table)
    return Receipt(changed.seq)


@delete("/{table:str}", security=SEATED)
async def delete_table(request: AnyRequest, table: FromPath[str]) -> None:
    """Delete the table and its story, for everyone and for good. For the referee or the owner.

    A campaign's table is closed first, so that its characters go home.
    """
    cache = cache_of(request)
    found, by = await seated(request, table)
    if (link := found.setup.campaign) and by.member:
        command = CampaignCommand(secrets.token_hex(8), "delete_table", {"table": table})
        await (await cache.campaigns.open(link.id)).command(token_of(request), command)
    elif by.administers:
        await cache.delete(table)
    else:
        raise Forbidden("Only whoever runs this table can delete it.")


BY_POST_ROUTES = Router(
    "/api/tables", tags=["Tables"], route_handlers=[summarise, connect_discord, delete_table]
)
