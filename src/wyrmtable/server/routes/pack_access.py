"""Finds a request's pack, and checks what its token may do there."""

import asyncio
import secrets
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from wyrmtable.engine.game import AnyGame
from wyrmtable.errors import Forbidden, Malformed
from wyrmtable.formats.packs.review import playable
from wyrmtable.formats.scenarios import Plan
from wyrmtable.server.routes.context import AnyRequest, store_of, token_of, workers_of
from wyrmtable.storage import packs
from wyrmtable.storage.packs import StoredPack
from wyrmtable.tables import keys


class NotYourPack(keys.Unseated):
    def __init__(self) -> None:
        Forbidden.__init__(self, "This link does not open the pack. Ask its writer for a new one.")


def is_writer(pack: StoredPack, token: str) -> bool:
    return secrets.compare_digest(keys.hashed(token), pack.token_hash)


async def as_player(request: AnyRequest, pack_id: str, token: str | None = None) -> StoredPack:
    """For whoever has either of its links. `token` is the request's own, unless it is given."""
    token = token_of(request) if token is None else token
    pack = await asyncio.to_thread(packs.load, store_of(request), pack_id)
    if not (is_writer(pack, token) or secrets.compare_digest(token.encode(), pack.play_key.encode())):
        raise NotYourPack
    return pack


async def as_writer(request: AnyRequest, pack_id: str, token: str | None = None) -> StoredPack:
    token = token_of(request) if token is None else token
    pack = await as_player(request, pack_id, token)
    if not is_writer(pack, token):
        raise Forbidden("This link is for playing the pack. Only its writer’s link shows what is in it.")
    return pack


async def named_pack(request: AnyRequest, pack_id: str, token: str, game: AnyGame) -> StoredPack:
    """One that a request's body names, with its writer's token."""
    pack = await as_writer(request, pack_id, token)
    if pack.game is not game:
        raise Malformed("That pack is for another game.")
    return pack


async def plan_of(
    request: AnyRequest, pack: StoredPack, layout: Mapping[str, Any], rulings: Mapping[str, Any]
) -> Plan:
    """Checks the pack against the rules in a worker, since its numbers are a stranger's."""
    pictures = await asyncio.to_thread(packs.pictures_of, store_of(request), pack)
    plan = await workers_of(request).run(partial(_plan, pack, pictures, layout, rulings), "The pack")
    # Caches are keyed by the registry's game, and the worker's is a copy.
    return replace(plan, game=pack.game)


def _plan(
    pack: StoredPack, pictures: set[str], layout: Mapping[str, Any], rulings: Mapping[str, Any]
) -> Plan:
    return playable(pack.game, pack.draft(), pictures, layout, rulings)
