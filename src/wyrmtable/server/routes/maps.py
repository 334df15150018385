"""The HTTP routes that take a Universal VTT file, for a game that is played on a map."""

import secrets
import time
from functools import partial

from litestar import Router, post
from litestar.params import FromPath

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import ImportedMap
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.formats.universal_vtt import read_map_file
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.protocol.packs import MapSize, PackMap
from wyrmtable.server.routes.context import AnyRequest, cache_of, seated, store_of, token_of, workers_of
from wyrmtable.server.routes.pack_access import as_writer
from wyrmtable.server.routes.pictures import READING_SECONDS, TAKES_PICTURE, keep_picture
from wyrmtable.storage.blobs import Owner
from wyrmtable.tables.commands import perform
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import Command


def _sides(game: AnyGame) -> range:
    if not game.packs.map_sides:
        raise Illegal("This game is not played on a map. Show the picture as a handout instead.")
    return game.packs.map_sides


async def _take_map(request: AnyRequest, game: AnyGame, owner: Owner, sender: str = "") -> ImportedMap:
    job = partial(read_map_file, sides=_sides(game))
    imported, picture = await workers_of(request).run(
        job, "This map", READING_SECONDS, files=[request.state.upload]
    )
    if picture:
        await keep_picture(request, owner, picture, sender)
    return imported


def _laying_out(game: AnyGame, imported: ImportedMap) -> Command:
    return Command(secrets.token_hex(8), *game.packs.map_action(imported))


@post("/tables/{table:str}/map", **TAKES_PICTURE)
async def set_table_map(request: AnyRequest, table: FromPath[str]) -> MapSize:
    """Send a Universal VTT file as the body, and play on it. For the referee, before play."""
    found, person = await seated(request, table)
    if person.role != "referee":
        raise Forbidden("Only the referee can bring a map. To play one solo, put it in a pack.")
    side = _sides(found.game)[0]
    # A table that would refuse a blank map is spared the reading, and stores nothing.
    trial, history = (
        _laying_out(found.game, ImportedMap(side, side, ())),
        partial(store_of(request).save_at, found.id),
    )
    contained(found, partial(perform, found, person, trial, Moment(time.time()), history))
    imported = await _take_map(request, found.game, Owner("table", found.id), person.id)
    live = await cache_of(request).open(table)
    await live.command(token_of(request), _laying_out(found.game, imported), None)
    return MapSize(imported.width, imported.height)


@post("/packs/{pack:str}/map", **TAKES_PICTURE, tags=[INTERNAL])
async def read_pack_map(request: AnyRequest, pack: FromPath[str]) -> PackMap:
    """Send a Universal VTT file as the body. Its picture is kept, and its `fields` are yours to save."""
    found = await as_writer(request, pack)
    imported = await _take_map(request, found.game, found.owner)
    return PackMap(imported.width, imported.height, found.game.packs.map_fields(imported))


MAP_ROUTES = Router("/api", tags=["Pictures"], route_handlers=[set_table_map, read_pack_map])
