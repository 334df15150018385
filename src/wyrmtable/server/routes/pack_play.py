"""The HTTP routes between a pack and play: its tables, its forecasts, and saving a table to one."""

import asyncio
import time
from functools import partial

import msgspec
from litestar import Router, get, post
from litestar.params import FromPath
from litestar.response import Stream

from wyrmtable.analysis.simulation import trial_of
from wyrmtable.errors import Forbidden, Illegal, Malformed
from wyrmtable.formats.packs.drafts import images_of, read_draft
from wyrmtable.formats.packs.gathering import gathered
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.protocol.packs import (
    NewPackTable,
    PackCover,
    PackMade,
    PackSimulation,
    SaveToPack,
)
from wyrmtable.server.routes.context import SEATED, AnyRequest, limits_of, seated, store_of, token_of, written
from wyrmtable.server.routes.downloads import UNCOMPRESSED
from wyrmtable.server.routes.handouts import read_whole
from wyrmtable.server.routes.lab import JSON_LINES, simulated
from wyrmtable.server.routes.pack_access import as_player, as_writer, is_writer, named_pack, plan_of
from wyrmtable.server.routes.packs import checked_draft, make_pack
from wyrmtable.server.routes.tables import add_by_worker, table_once
from wyrmtable.storage import blobs, packs
from wyrmtable.storage.pictures import share_pictures
from wyrmtable.tables import improvised, seating
from wyrmtable.tables.handouts import known_to
from wyrmtable.tables.model import Moment, Table
from wyrmtable.tables.protocol import NewTable, TableMade


@get("/packs/{pack:str}/cover", security=SEATED, tags=[INTERNAL])
async def read_cover(request: AnyRequest, pack: FromPath[str]) -> PackCover:
    """What a link to play the pack shows. It takes the pack's token or its `play_key`."""
    found = await as_player(request, pack)
    draft = await asyncio.to_thread(found.draft)
    return PackCover(found.game_id, *(draft[name] for name in PackCover.__struct_fields__[1:]))


@post("/packs/{pack:str}/tables", security=SEATED, opt=guarded("keyed", "new table", "idempotent"))
async def create_table(request: AnyRequest, pack: FromPath[str], data: NewPackTable) -> TableMade:
    """Start a table from the pack as it stands now. A `play_key` starts only a solo one."""
    return await table_once(request, partial(_add_table, request, pack, data))


async def _add_table(request: AnyRequest, pack: str, data: NewPackTable, table_id: str, token: str) -> Table:
    found = await as_player(request, pack)
    sealed = not is_writer(found, token_of(request))
    if sealed and (data.layout or data.rulings or not data.solo):
        raise Forbidden("This link is for playing the pack solo, as it is. To referee it, ask for its file.")
    try:
        plan = await plan_of(request, found, data.layout, data.rulings)
    except (Illegal, Malformed):
        if sealed:
            # The mistake's own words could tell a secret.
            raise Illegal("This pack is not finished. Ask its writer to mend it.") from None
        raise
    asked = NewTable(found.game_id, data.name, quickstart=True, solo=data.solo, seen=data.seen)
    create = partial(seating.create_from, plan, asked, token, Moment(time.time()), sealed=sealed)
    return await add_by_worker(request, table_id, create, "The pack")


@post(
    "/packs/{pack:str}/simulations",
    status_code=200,
    media_type=JSON_LINES,
    security=SEATED,
    opt=UNCOMPRESSED | guarded("lab"),
)
async def simulate_pack(request: AnyRequest, pack: FromPath[str], data: PackSimulation) -> Stream:
    """Simulate one of the pack's openings. Each line is `{report, done}` so far."""
    plan = await plan_of(request, await as_writer(request, pack), data.layout, data.rulings)
    return simulated(request, trial_of(plan, data.seed), data.runs)


@post("/tables/{table:str}/pack", security=SEATED, opt=guarded("keyed", "new table", "idempotent"))
async def save_to_pack(request: AnyRequest, table: FromPath[str], data: SaveToPack) -> PackMade:
    """Keep what was improvised at a table, in a new pack or one of your own. For the referee."""
    found, person = await seated(request, table)
    game, store = found.game, store_of(request)
    shown = await asyncio.to_thread(
        lambda: [read_whole(store, found, one) for one in known_to(found, person)]
    )
    gather = partial(improvised.pack_of, found, person, time.time(), shown)
    draft = msgspec.to_builtins(contained(found, gather))
    limits = limits_of(request)
    share = partial(share_pictures, blobs.Owner("table", found.id))
    if data.pack:
        target = await named_pack(request, data.pack, data.token, game)
        own = await asyncio.to_thread(target.draft)
        joined = gathered(own, draft, ("handouts", *game.packs.own_fields))
        if joined == own:
            raise Illegal("That pack has everything from here that it can take. Save to a new pack instead.")
        joined = await checked_draft(request, game.id, joined)
        furnish = partial(share, images_of(game.packs.kind, joined).values(), limits.picture_quota())
        await written(request, partial(packs.save, store, target, joined, time.time(), furnish))
        return PackMade(data.pack, data.token)
    draft, _ = await asyncio.to_thread(read_draft, game.packs.kind, draft, "The pack")
    furnish = partial(share, images_of(game.packs.kind, draft).values(), limits.picture_quota())
    made, _ = await make_pack(request, game, draft, furnish)
    return made


PACK_PLAY_ROUTES = Router(
    "/api", tags=["Workshop"], route_handlers=[read_cover, create_table, simulate_pack, save_to_pack]
)
