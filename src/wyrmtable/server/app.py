"""Puts the server together."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import CacheControlHeader, ResponseHeader, State

from wyrmtable.engine.schema.reading import read
from wyrmtable.server.compression import COMPRESSION
from wyrmtable.server.limits.guard import Guard
from wyrmtable.server.limits.timeouts import Damaged, is_damage
from wyrmtable.server.live.cache import TableCache
from wyrmtable.server.live.sockets import live_socket
from wyrmtable.server.openapi import OPENAPI
from wyrmtable.server.problems import problem_of, read_json
from wyrmtable.server.routes import pages
from wyrmtable.server.routes.access import ACCESS_ROUTES
from wyrmtable.server.routes.by_post import BY_POST_ROUTES
from wyrmtable.server.routes.campaign_files import CAMPAIGN_FILE_ROUTES
from wyrmtable.server.routes.campaign_layouts import CAMPAIGN_LAYOUT_ROUTES
from wyrmtable.server.routes.campaign_pages import CAMPAIGN_PAGE_ROUTES
from wyrmtable.server.routes.campaign_pictures import CAMPAIGN_PICTURE_ROUTES
from wyrmtable.server.routes.campaign_rosters import CAMPAIGN_ROSTER_ROUTES
from wyrmtable.server.routes.campaigns import CAMPAIGN_ROUTES
from wyrmtable.server.routes.discord import DISCORD_ROUTES
from wyrmtable.server.routes.handouts import HANDOUT_ROUTES
from wyrmtable.server.routes.history import HISTORY_ROUTES
from wyrmtable.server.routes.lab import LAB_ROUTES
from wyrmtable.server.routes.maps import MAP_ROUTES
from wyrmtable.server.routes.pack_files import PACK_FILE_ROUTES
from wyrmtable.server.routes.pack_play import PACK_PLAY_ROUTES
from wyrmtable.server.routes.packs import PACK_ROUTES
from wyrmtable.server.routes.pictures import PICTURE_ROUTES
from wyrmtable.server.routes.reference import REFERENCE_ROUTES
from wyrmtable.server.routes.replays import Replays
from wyrmtable.server.routes.rosters import ROSTER_ROUTES
from wyrmtable.server.routes.tables import TABLE_ROUTES
from wyrmtable.server.settings import Settings
from wyrmtable.server.workers import Workers
from wyrmtable.server.workers.lab import Lab
from wyrmtable.storage import Store
from wyrmtable.tables.protocol import Problem

_FILE_WORKERS = 3
"""An import and a picture may each hold one for minutes. The third saves drafts and reads small files."""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # Under "no-referrer", a browser may give the page's own posts a null Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    store: Store, settings: Settings, public_url: str | None = None, webhook_origin: str | None = None
) -> Litestar:
    guard = Guard(settings, public_url)

    @asynccontextmanager
    async def open_cache(app: Litestar) -> AsyncIterator[None]:
        cache = app.state.cache = TableCache(
            store, webhook_origin=webhook_origin, bounds=settings.limits.bounds
        )
        app.state.replays = Replays(store)
        lab = app.state.lab = Lab(settings.limits)
        workers = app.state.workers = Workers(_FILE_WORKERS, settings.limits.worker_mib)
        bot = app.state.discord = None
        if settings.discord:
            # Its libraries are large, and most servers have no bot.
            from wyrmtable.integrations.discord.bot import Bot

            bot = app.state.discord = Bot(app.state, settings.discord)
        try:
            yield
        finally:
            if bot:
                await bot.close()
            lab.close()
            await workers.close()
            await cache.close()

    api = Router(
        "/",
        route_handlers=[
            ACCESS_ROUTES,
            TABLE_ROUTES,
            BY_POST_ROUTES,
            REFERENCE_ROUTES,
            LAB_ROUTES,
            HISTORY_ROUTES,
            ROSTER_ROUTES,
            CAMPAIGN_ROUTES,
            CAMPAIGN_PAGE_ROUTES,
            CAMPAIGN_LAYOUT_ROUTES,
            DISCORD_ROUTES,
            CAMPAIGN_ROSTER_ROUTES,
            CAMPAIGN_FILE_ROUTES,
            PACK_ROUTES,
            PACK_FILE_ROUTES,
            PACK_PLAY_ROUTES,
            PICTURE_ROUTES,
            CAMPAIGN_PICTURE_ROUTES,
            HANDOUT_ROUTES,
            MAP_ROUTES,
        ],
        before_request=_check_body,
        cache_control=CacheControlHeader(no_store=True),
    )
    return Litestar(
        [api, live_socket, pages.home, pages.asset],
        lifespan=[open_cache],
        state=State({"public_url": public_url, "guard": guard}),
        middleware=[guard.middleware],
        exception_handlers={Exception: _refuse},
        # The guard has read the body by then, within the operator's limits.
        request_max_body_size=sys.maxsize,
        response_headers=[ResponseHeader(name=name, value=value) for name, value in _HEADERS.items()],
        compression_config=COMPRESSION,
        openapi_config=OPENAPI,
        logging_config=None,
    )


async def _check_body(request: Request[Any, Any, Any]) -> None:
    """Reads a body strictly before Litestar does, so that a complaint is a plain sentence."""
    if expected := request.route_handler.parsed_fn_signature.parameters.get("data"):
        guard: Guard = request.app.state.guard
        read(expected.annotation, read_json(await request.body(), guard.limits.nesting), "The request")


def _refuse(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    table = request.state.get("table")
    problem = problem_of(Damaged() if table and is_damage(table, error) else error)
    headers = _HEADERS | (getattr(error, "headers", None) or {})
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(
        problem, status_code=problem.status, media_type="application/problem+json", headers=headers
    )
