"""The HTTP routes for a pack's file."""

import asyncio
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from litestar import Router, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Stream

from wyrmtable.formats.packs.reading import PackLimits, PackRead, read_pack
from wyrmtable.formats.packs.writing import SUFFIX, write_pack
from wyrmtable.games import find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.routes.campaign_files import FILE_TYPE, chunks_of
from wyrmtable.server.routes.lab import UNCOMPRESSED
from wyrmtable.server.routes.pack_access import as_writer, store_of
from wyrmtable.server.routes.pack_protocol import PackMade
from wyrmtable.server.routes.packs import make_pack
from wyrmtable.server.routes.tables import SEATED, AnyRequest, workers_of
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers.picture_spool import PictureSpool
from wyrmtable.storage import Store
from wyrmtable.storage.packs import StoredPack

_IMPORT_SECONDS = 120


@get("/packs/{pack:str}/file", security=SEATED, media_type=FILE_TYPE, opt=UNCOMPRESSED | guarded("file"))
async def download_pack(request: AnyRequest, pack: FromPath[str]) -> Stream:
    """The pack as it stands, finished or not, with its pictures and its secrets."""
    found = await as_writer(request, pack)
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        await asyncio.to_thread(_write, file, store_of(request), found)
        unless_sent.pop_all()
    disposition = f'attachment; filename="{found.game_id}-{found.id}{SUFFIX}"'
    return Stream(chunks_of(file), media_type=FILE_TYPE, headers={"Content-Disposition": disposition})


@post("/packs/import", opt=guarded("keyed", "new table", "import", "pack"))
async def import_pack(request: AnyRequest, game: FromQuery[str] = "") -> PackMade:
    """Make a pack of the body: a pack's file, its bare TOML, or a scenario. `game` refuses any other."""
    limits: Limits = request.app.state.guard.limits
    upload: Path = request.state.upload
    found = await workers_of(request).run(
        partial(_read, upload, game, limits.for_packs), "This file", _IMPORT_SECONDS
    )
    furnish = partial(PictureSpool(upload).store, found.pictures)
    return await make_pack(request, find_game(found.game_id), found.draft, furnish)


def _write(file: IO[bytes], store: Store, pack: StoredPack) -> None:
    write_pack(file, pack.game, pack.draft(), partial(store.blob, pack.owner))


def _read(upload: Path, game_id: str, limits: PackLimits) -> PackRead:
    game = find_game(game_id) if game_id else None
    with upload.open("rb") as file:
        return read_pack(file, "This file", game=game, limits=limits, keep=PictureSpool(upload).keep)


PACK_FILE_ROUTES = Router("/api", tags=["Workshop"], route_handlers=[download_pack, import_pack])
