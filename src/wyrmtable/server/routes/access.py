"""The HTTP routes for access: a table's invitations, the operator's key, and the health check."""

import asyncio

from litestar import Router, get, post
from litestar.params import FromPath
from msgspec import Struct

from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.routes.context import SEATED, AnyRequest, cache_of, token_of
from wyrmtable.storage.served import check_health
from wyrmtable.tables import seating
from wyrmtable.tables.model import Invites


class Health(Struct):
    status: str


@get("/health")
async def health(request: AnyRequest) -> Health:
    """Answers 200 while the server can use its database, and 503 when it is unreadable, gone or read-only."""
    cache = cache_of(request)
    await asyncio.to_thread(check_health, cache.store)
    return Health("ok")


@get("/key", status_code=204, opt=guarded("keyed"))
async def check_key() -> None:
    """Whether the operator's key, if one is needed, is the one in the request."""


@post("/tables/{table:str}/invites", security=SEATED, tags=["Tables"], opt=guarded("command"))
async def rotate_invites(request: AnyRequest, table: FromPath[str]) -> Invites:
    """Replace both invitations. Seats already taken are kept. For the referee or the owner."""
    cache = cache_of(request)
    live = await cache.open(table)
    changed = await live.change(
        lambda now, moment: seating.rotate_invites(now, live.holder(now, token_of(request)), moment)
    )
    return changed.setup.invites


ACCESS_ROUTES = Router("/api", route_handlers=[health, check_key, rotate_invites])
