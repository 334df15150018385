"""Makes a table, a campaign or a pack once, however often a request with an `Idempotency-Key` is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from wyrmtable.errors import Forbidden, Stale
from wyrmtable.server.routes.context import AnyRequest, store_of
from wyrmtable.storage import Conflict, stems
from wyrmtable.tables import keys

T = TypeVar("T")

Making = Callable[[str, str], Awaitable[T]]
"""Is given an id and a token."""


def new_token(request: AnyRequest) -> str:
    """For a route that is marked `idempotent`. A repeat gets the same one."""
    return request.state.fingerprint.token or keys.new_token()


async def once(request: AnyRequest, kind: stems.Kind, make: Making[T], recall: Making[T]) -> T:
    """`recall` answers for what was made before, and raises `Forbidden` if the token no longer opens it."""
    token = request.state.fingerprint.token
    if token is None:
        return await make(keys.new_table_id(), keys.new_token())
    attempt = stems.new_id(token)

    def find() -> list[str]:
        with store_of(request).transaction() as connection:
            return stems.finished(connection, kind, attempt)

    if not (found := await asyncio.to_thread(find)):
        try:
            return await make(attempt, token)
        except Conflict:
            if not (found := await asyncio.to_thread(find)):
                raise
    try:
        return await recall(found[0], token)
    except Forbidden:
        raise Stale(f"This request has made its {kind} already, and the link has changed since.") from None
