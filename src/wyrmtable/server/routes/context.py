"""What every route needs of its request: the server's parts, its token, and whose that is."""

from collections.abc import Callable
from typing import Any, TypeVar

from litestar import Request

from wyrmtable.campaigns.access import Reader
from wyrmtable.server.live.cache import TableCache
from wyrmtable.server.live.campaign import LiveCampaign
from wyrmtable.server.live.campaigns import CampaignCache
from wyrmtable.server.settings import Limits
from wyrmtable.server.workers import Workers
from wyrmtable.storage import Store
from wyrmtable.tables.model import Person, Table

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]

SEATED: list[dict[str, list[str]]] = [{"seat": []}]


def cache_of(request: AnyRequest) -> TableCache:
    cache: TableCache = request.app.state.cache
    return cache


def store_of(request: AnyRequest) -> Store:
    return cache_of(request).store


def limits_of(request: AnyRequest) -> Limits:
    limits: Limits = request.app.state.guard.limits
    return limits


def workers_of(request: AnyRequest) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


def token_of(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def seated(request: AnyRequest, table_id: str) -> tuple[Table, Person]:
    live = await cache_of(request).open(table_id)
    table = request.state.table = live.table
    return table, live.holder(table, token_of(request))


def campaigns_of(request: AnyRequest) -> CampaignCache:
    return cache_of(request).campaigns


async def as_member(request: AnyRequest, campaign_id: str) -> tuple[LiveCampaign, Reader]:
    live = await campaigns_of(request).open(campaign_id)
    return live, live.reader(token_of(request))


async def written(request: AnyRequest, work: Callable[[], T]) -> T:
    """Takes its turn with the tables' commits, which would otherwise time out behind a large one."""
    return await cache_of(request).writer.run(work)
