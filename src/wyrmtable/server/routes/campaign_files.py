"""The HTTP routes that go through all of a campaign's tables: its export, its import and its dice."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from tempfile import TemporaryFile

from litestar import Router, get, post
from litestar.params import FromPath
from litestar.response import Stream

from wyrmtable.campaigns import dice
from wyrmtable.campaigns.protocol import CampaignMade, MemberDice
from wyrmtable.errors import Unknown
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.live.campaign_files import add_import, export_campaign
from wyrmtable.server.routes.campaigns import campaign_once
from wyrmtable.server.routes.context import (
    SEATED,
    AnyRequest,
    as_member,
    campaigns_of,
    limits_of,
    store_of,
    token_of,
    workers_of,
)
from wyrmtable.server.routes.downloads import FILE_TYPE, attachment, file_to_stream, left_out, streamed
from wyrmtable.server.workers.campaign_imports import read_campaign
from wyrmtable.server.workers.spools import spooled
from wyrmtable.storage import Store

_IMPORT_SECONDS = 600


@get("/{campaign:str}/export", security=SEATED, media_type=FILE_TYPE, opt=guarded("file"))
async def export_campaign_file(request: AnyRequest, campaign: FromPath[str]) -> Stream:
    """The whole campaign as one file, with all that staff may know. For its owner."""
    live, _ = await as_member(request, campaign)
    store, limits = store_of(request), limits_of(request)
    with file_to_stream() as file:
        omitted = await export_campaign(live, token_of(request), store, file, limits)
    name = attachment(f"{live.campaign.game.id}-{campaign}.wyrmtable")
    return streamed(file, name | left_out(omitted.saves, omitted.pictures))


@post("/import", opt=guarded("keyed", "new table", "import", "campaign", "idempotent"))
async def import_campaign_file(request: AnyRequest) -> CampaignMade:
    """Make a new campaign from an export, sent as the body. The token is its owner's."""

    async def add(campaign_id: str, token: str) -> None:
        job = partial(read_campaign, campaign_id, token, time.time(), limits_of(request))
        with TemporaryFile() as spool:
            files = (request.state.upload, spool)
            read = await workers_of(request).run(job, "This export", _IMPORT_SECONDS, files=files)
            await add_import(campaigns_of(request).services, read, spooled(spool))

    return await campaign_once(request, add)


@get("/{campaign:str}/members/{member:str}/dice", security=SEATED, opt=guarded("file"))
async def member_dice(request: AnyRequest, campaign: FromPath[str], member: FromPath[str]) -> MemberDice:
    """The dice that everyone saw this member roll, at all the campaign's tables, against expectation."""
    _, reader = await as_member(request, campaign)
    reader.campaign.member(member)
    tables = [one.id for one in reader.campaign.tables.values() if member in (*one.players, *one.referees)]
    return await asyncio.to_thread(_dice_of, store_of(request), tables, member)


def _dice_of(store: Store, tables: list[str], member: str) -> MemberDice:
    faces: dice.Faces = Counter()
    for table_id, seq in store.latest(tables).items():
        with suppress(Unknown):
            faces.update(_dice_at(store, table_id, seq).get(member, {}))
    return dice.against_expectation(faces)


@lru_cache(maxsize=4096)
def _dice_at(store: Store, table_id: str, seq: int) -> dict[str, dice.Faces]:
    """Kept by `seq`, so that a table is read again only if it has moved."""
    return dice.count(store.load(table_id), store.entries(table_id, 0, seq))


CAMPAIGN_FILE_ROUTES = Router(
    "/api/campaigns",
    tags=["Campaigns"],
    route_handlers=[export_campaign_file, import_campaign_file, member_dice],
)
