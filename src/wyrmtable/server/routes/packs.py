"""The HTTP routes for writing a pack."""

import asyncio
import time
from functools import partial
from typing import Annotated

import msgspec
from litestar import Router, delete, get, post
from litestar.params import FromPath, QueryParameter

from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.errors import Stale
from wyrmtable.formats.packs.drafts import Draft, read_draft, shape_of
from wyrmtable.formats.packs.review import Review, review
from wyrmtable.games import find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.protocol.packs import (
    DraftSaved,
    NewDraft,
    NewLink,
    NewPack,
    PackDraft,
    PackKind,
    PackLinks,
    PackMade,
    PackReview,
)
from wyrmtable.server.routes.context import SEATED, AnyRequest, store_of, token_of, workers_of, written
from wyrmtable.server.routes.pack_access import as_writer, is_writer
from wyrmtable.server.routes.repeats import new_token, once
from wyrmtable.storage import blobs, packs
from wyrmtable.storage.packs import CHANGED_ELSEWHERE, Furnish, StoredPack
from wyrmtable.tables import keys


async def make_pack(
    request: AnyRequest, game: AnyGame, draft: Draft, furnish: Furnish | None = None
) -> tuple[PackMade, bool]:
    """Also says whether it is new, and not what an earlier sending of this request made."""

    def store(pack_id: str, token: str) -> None:
        with store_of(request).transaction() as connection:
            packs.add(connection, pack_id, game, keys.hashed(token), keys.new_token(), draft, time.time())
            if furnish:
                furnish(connection, blobs.Owner("pack", pack_id))

    async def make(pack_id: str, token: str) -> tuple[PackMade, bool]:
        await written(request, partial(store, pack_id, token))
        return PackMade(pack_id, token), True

    async def recall(pack_id: str, token: str) -> tuple[PackMade, bool]:
        await as_writer(request, pack_id, token)
        return PackMade(pack_id, token), False

    return await once(request, "pack", make, recall)


async def checked_draft(request: AnyRequest, game_id: str, data: Draft) -> Draft:
    """In a worker, since a draft with thousands of mistakes takes seconds to read."""
    return await workers_of(request).run(partial(_filled, game_id, data), "The pack")


@get("/games/{game:str}/pack", tags=[INTERNAL])
async def pack_kind(game: FromPath[str]) -> PackKind:
    """The fields of a game's packs, and its ready-made one."""
    found = find_game(game)
    kind: type[Pack] = found.packs.kind
    ready_made, rulings = map(msgspec.to_builtins, (found.packs.ready_made, found.rulings()))
    return PackKind(shape_of(kind), ready_made, rulings)


@post("/packs", opt=guarded("keyed", "new table", "idempotent"))
async def create_pack(request: AnyRequest, data: NewPack) -> PackMade:
    """Start a pack, with the least that can be played or as a copy of the ready-made one."""
    game = find_game(data.game)
    draft = msgspec.to_builtins(game.packs.ready_made if data.ready_made else game.packs.new())
    draft["title"] = data.title.strip() or draft["title"]
    made, _ = await make_pack(request, game, draft)
    return made


@get("/packs/{pack:str}", security=SEATED)
async def read_pack(
    request: AnyRequest, pack: FromPath[str], known_revision: Annotated[int, QueryParameter(ge=0)] = 0
) -> PackDraft:
    """The pack as it stands, finished or not. The draft is left out if it is still at `known_revision`."""
    found = await as_writer(request, pack)
    draft = None if known_revision == found.revision else await asyncio.to_thread(found.draft)
    return PackDraft(found.game_id, found.revision, draft, found.play_key)


@post("/packs/{pack:str}/draft", status_code=200, security=SEATED, opt=guarded("command", "draft"))
async def save_draft(request: AnyRequest, pack: FromPath[str], data: NewDraft) -> DraftSaved:
    """Replace the draft. It is refused as stale if the pack has passed `revision`: read it, and merge."""
    found = await as_writer(request, pack)
    if data.revision != found.revision:
        raise Stale(CHANGED_ELSEWHERE)
    draft = await checked_draft(request, found.game_id, data.draft)
    return DraftSaved(
        await written(request, partial(packs.save, store_of(request), found, draft, time.time()))
    )


@get("/packs/{pack:str}/review", security=SEATED, opt=guarded("command"))
async def review_pack(request: AnyRequest, pack: FromPath[str]) -> PackReview:
    """Its mistakes and warnings, each with the path of its field, and what can be played from it."""
    found = await as_writer(request, pack)
    pictures = await asyncio.to_thread(packs.pictures_of, store_of(request), found)
    reviewed = await workers_of(request).run(partial(_review, found, pictures), "The pack")
    return PackReview(found.revision, reviewed.findings, reviewed.openings)


@post("/packs/{pack:str}/links", security=SEATED, opt=guarded("command", "idempotent"))
async def replace_link(request: AnyRequest, pack: FromPath[str], data: NewLink) -> PackLinks:
    """Replace the link to edit the pack, or the one to play it. Tables under way are left as they are."""
    token = new_token(request)
    found = await asyncio.to_thread(packs.load, store_of(request), pack)
    if is_writer(found, token):
        # A repeat, whose own token the first sending replaced.
        return PackLinks(token, found.play_key)
    found = await as_writer(request, pack)
    links = PackLinks(token_of(request), found.play_key)
    if data.link == "edit":
        links.token = token
    else:
        links.play_key = token
    await written(
        request,
        partial(packs.replace_keys, store_of(request), found, keys.hashed(links.token), links.play_key),
    )
    return links


@delete("/packs/{pack:str}", security=SEATED)
async def delete_pack(request: AnyRequest, pack: FromPath[str]) -> None:
    """Delete the pack for good. Tables that were made from it play on."""
    await written(request, partial(packs.delete, store_of(request), await as_writer(request, pack)))


def _filled(game_id: str, data: Draft) -> Draft:
    return read_draft(find_game(game_id).packs.kind, data, "The pack")[0]


def _review(pack: StoredPack, pictures: set[str]) -> Review:
    return review(pack.game, pack.draft(), pictures)


PACK_ROUTES = Router(
    "/api",
    tags=["Workshop"],
    route_handlers=[pack_kind, create_pack, read_pack, save_draft, review_pack, replace_link, delete_pack],
)
