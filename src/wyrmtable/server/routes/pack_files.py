"""The HTTP routes for a pack's file."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from litestar import Router, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Stream

from wyrmtable.formats.packs.reading import PackLimits, PackRead, read_pack
from wyrmtable.formats.packs.writing import SUFFIX, write_pack
from wyrmtable.games import find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.protocol.packs import PackMade
from wyrmtable.server.routes.context import SEATED, AnyRequest, limits_of, store_of, workers_of, written
from wyrmtable.server.routes.downloads import FILE_TYPE, UNCOMPRESSED, attachment, file_to_stream, streamed
from wyrmtable.server.routes.pack_access import as_writer
from wyrmtable.server.routes.packs import make_pack
from wyrmtable.server.workers.spools import spooled, spooling
from wyrmtable.storage import Store, StoreError, blobs, packs
from wyrmtable.storage.packs import StoredPack

_IMPORT_SECONDS = 120


@get("/packs/{pack:str}/file", security=SEATED, media_type=FILE_TYPE, opt=UNCOMPRESSED | guarded("file"))
async def download_pack(request: AnyRequest, pack: FromPath[str]) -> Stream:
    """The pack as it stands, finished or not, with its pictures and its secrets."""
    found = await as_writer(request, pack)
    with file_to_stream() as file:
        await asyncio.to_thread(_write, file, store_of(request), found)
    return streamed(file, attachment(f"{found.game_id}-{found.id}{SUFFIX}"))


@post("/packs/import", opt=guarded("keyed", "new table", "import", "pack", "idempotent"))
async def import_pack(request: AnyRequest, game: FromQuery[str] = "") -> PackMade:
    """Make a pack of the body: a pack's file, its bare TOML, or a scenario. `game` refuses any other."""
    job = partial(_read, game, limits_of(request).for_packs)
    with TemporaryFile() as spool:
        files = (request.state.upload, spool)
        found = await workers_of(request).run(job, "This file", _IMPORT_SECONDS, files=files)
        made, is_new = await make_pack(request, find_game(found.game_id), found.draft)
        if found.pictures:
            await add_pictures(
                partial(written, request),
                store_of(request),
                made.pack,
                spooled(spool),
                found.pictures,
                is_new=is_new,
            )
    return made


async def add_pictures(
    write: Callable[[Callable[[], None]], Awaitable[None]],
    store: Store,
    pack_id: str,
    pictures: Iterator[tuple[str, bytes]],
    images: set[str],
    *,
    is_new: bool = True,
) -> None:
    """One to a turn at the writer, so that tables' commits go between. A failure deletes a new pack.

    One that is not new was made by an earlier sending, which a crash may have cut short.
    """
    pack = await asyncio.to_thread(packs.load, store, pack_id)
    if pack.revision > 1:
        # Its writer has had the link, and has moved on.
        return

    def add_next() -> None:
        """As idle, so that it is swept away if the import never finishes."""
        image, body = next(pictures)
        with store.transaction() as connection:
            blobs.add(connection, pack.owner, image, body, idle_since=time.time())

    def finish() -> None:
        with store.transaction() as connection:
            blobs.keep_only(connection, pack.owner, images, time.time())

    try:
        for _ in images:
            await write(add_next)
        await write(finish)
    except Exception:
        if is_new:
            with suppress(StoreError):
                await write(partial(packs.delete, store, pack))
        raise


def _write(file: IO[bytes], store: Store, pack: StoredPack) -> None:
    write_pack(file, pack.game, pack.draft(), partial(store.blob, pack.owner))


def _read(game_id: str, limits: PackLimits, file: IO[bytes], spool: IO[bytes]) -> PackRead:
    game = find_game(game_id) if game_id else None
    keep = spooling(spool)
    return read_pack(file, "This file", game=game, limits=limits, keep=lambda *picture: keep(picture))


PACK_FILE_ROUTES = Router("/api", tags=["Workshop"], route_handlers=[download_pack, import_pack])
