"""The HTTP routes of a campaign's roster as a spreadsheet."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery

from wyrmtable.campaigns import spreadsheets
from wyrmtable.campaigns.spreadsheets import Outdated, RosterUpdate, Upload
from wyrmtable.formats.spreadsheets.choices import read_choices
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.routes.context import SEATED, AnyRequest, as_member, limits_of, token_of, workers_of
from wyrmtable.server.routes.downloads import attachment
from wyrmtable.units import MIB

_RETRIES = 2
_SECONDS = 30


@post("/campaigns/{campaign:str}/roster", status_code=200, security=SEATED, opt=guarded("roster"))
async def import_roster(
    request: AnyRequest,
    campaign: FromPath[str],
    preview: FromQuery[bool] = False,
    choices: FromQuery[str] = "",
    explain: FromQuery[bool] = False,
) -> RosterUpdate:
    """Update the roster by name, from a spreadsheet sent as the body: all of it, or none. For staff."""
    live, reader = await as_member(request, campaign)
    spreadsheets.must_import(reader)
    limits, token = limits_of(request), token_of(request)
    sizes = limits.roster_mib * MIB, limits.workbook_mib * MIB
    upload = Upload(await request.body(), read_choices(choices), *sizes, preview, preview and explain)

    async def attempt() -> RosterUpdate:
        job = partial(spreadsheets.plan, live.reader(token), upload)
        plan = await workers_of(request).run(job, "This roster", _SECONDS)
        if not preview:
            await live.change(token, partial(spreadsheets.apply, planned=plan))
        return plan.update

    for _ in range(_RETRIES):
        with suppress(Outdated):
            return await attempt()
    return await attempt()


@get("/campaigns/{campaign:str}/roster", security=SEATED, media_type="text/csv", opt=guarded("file"))
async def download_campaign_roster(request: AnyRequest, campaign: FromPath[str]) -> Response[Any]:
    """The sheets that this member may see, with their groups and players, as CSV."""
    _, reader = await as_member(request, campaign)
    file = await asyncio.to_thread(spreadsheets.as_csv, reader)
    return Response(file, headers=attachment(f"{reader.campaign.game.id}-roster.csv"))


CAMPAIGN_ROSTER_ROUTES = Router(
    "/api", tags=["Campaigns"], route_handlers=[import_roster, download_campaign_roster]
)
