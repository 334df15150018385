"""The HTTP routes that take and give the pictures of tables and packs."""

import asyncio
import time
from functools import partial
from typing import Annotated, Any

from litestar import Response, Router, get, post
from litestar.datastructures import CacheControlHeader
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Forbidden, Unknown
from wyrmtable.formats.pictures import Picture, Use, read_picture_file
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.routes.context import (
    SEATED,
    AnyRequest,
    cache_of,
    limits_of,
    seated,
    store_of,
    token_of,
    workers_of,
    written,
)
from wyrmtable.server.routes.downloads import UNCOMPRESSED
from wyrmtable.server.routes.pack_access import as_player, as_writer, is_writer
from wyrmtable.storage import packs
from wyrmtable.storage.blobs import Owner
from wyrmtable.storage.pictures import add_picture
from wyrmtable.tables.pictures import NO_SUCH_PICTURE
from wyrmtable.units import DAY

UseOfPicture = Annotated[Use, QueryParameter(description="It is shrunk to 512, 1,600 or 4,096 pixels.")]

TAKES_PICTURE: dict[str, Any] = {"security": SEATED, "opt": guarded("command", "picture")}
GIVES_PICTURE: dict[str, Any] = {
    "security": SEATED,
    "opt": UNCOMPRESSED,
    "media_type": "image/webp",
    # An id is a hash, so what it names never changes.
    "cache_control": CacheControlHeader(private=True, max_age=7 * DAY, immutable=True),
}

READING_SECONDS = 40


class PictureMade(Struct):
    image: str
    width: int
    height: int


async def take_picture(
    request: AnyRequest, owner: Owner, use: Use, sender: str = "", *, personal: bool = False
) -> PictureMade:
    job = partial(read_picture_file, use=use)
    picture = await workers_of(request).run(
        job, "This picture", READING_SECONDS, files=[request.state.upload]
    )
    await keep_picture(request, owner, picture, sender, personal=personal)
    return PictureMade(picture.id, picture.width, picture.height)


async def keep_picture(
    request: AnyRequest, owner: Owner, picture: Picture, sender: str, *, personal: bool = False
) -> None:
    limits = limits_of(request)
    idle_since: float | None = time.time()
    if owner.kind == "pack":
        # One that was lost and is sent again changes no draft, so no save would come to keep it.
        pack = await asyncio.to_thread(packs.load, store_of(request), owner.id)
        if picture.id in await asyncio.to_thread(pack.named_pictures):
            idle_since = None

    def store() -> None:
        with store_of(request).transaction() as connection:
            quota = limits.picture_quota(personal=personal)
            add_picture(connection, owner, picture.id, picture.body, quota, sender=sender, now=idle_since)

    await written(request, store)


async def give_picture(request: AnyRequest, owner: Owner, image: str, *, allowed: bool) -> Response[bytes]:
    body = await asyncio.to_thread(store_of(request).blob, owner, image) if allowed else None
    # A table also holds its pinned pack, whose hash a crafted file could give as a portrait.
    if body is None or not body.startswith(b"RIFF"):
        raise Unknown(NO_SUCH_PICTURE)
    return Response(body, media_type="image/webp", headers={"Vary": "Authorization"})


@post("/tables/{table:str}/images", **TAKES_PICTURE)
async def add_table_picture(
    request: AnyRequest, table: FromPath[str], use: UseOfPicture = "map"
) -> PictureMade:
    """Send a PNG, JPEG or WebP as the body. Only its sender sees it until a command uses it."""
    found, person = await seated(request, table)
    if person.role == "spectator":
        raise Forbidden("Spectators only watch. Ask for a player’s link to join in.")
    personal = person.role != "referee"
    return await take_picture(request, Owner("table", found.id), use, person.id, personal=personal)


@get("/tables/{table:str}/images/{image:str}", **GIVES_PICTURE)
async def read_table_picture(
    request: AnyRequest,
    table: FromPath[str],
    image: FromPath[str],
    step: Annotated[int, QueryParameter(ge=0, le=2**31)] = 0,
) -> Response[bytes]:
    """A picture as WebP, if this seat is shown it now or at that `step` of its replay. Otherwise 404."""
    live = await cache_of(request).open(table)
    found, person = await seated(request, table)
    allowed = await live.pictures.may_see(found, person, image)
    if step and not allowed:
        allowed = image in images_in(await request.app.state.replays.frames(found, person, step - 1, 1))
    return await give_picture(request, Owner("table", table), image, allowed=allowed)


@post("/packs/{pack:str}/images", **TAKES_PICTURE)
async def add_pack_picture(
    request: AnyRequest, pack: FromPath[str], use: UseOfPicture = "map"
) -> PictureMade:
    """Send a PNG, JPEG or WebP as the body. It is dropped after a day in which the draft does not name it."""
    return await take_picture(request, (await as_writer(request, pack)).owner, use)


@get("/packs/{pack:str}/images/{image:str}", **GIVES_PICTURE)
async def read_pack_picture(
    request: AnyRequest, pack: FromPath[str], image: FromPath[str]
) -> Response[bytes]:
    """A picture as WebP. A `play_key` fetches only the cover."""
    found = await as_player(request, pack)
    allowed = is_writer(found, token_of(request)) or image == (await asyncio.to_thread(found.draft))["cover"]
    return await give_picture(request, found.owner, image, allowed=allowed)


PICTURE_ROUTES = Router(
    "/api",
    tags=["Pictures"],
    route_handlers=[add_table_picture, read_table_picture, add_pack_picture, read_pack_picture],
)
