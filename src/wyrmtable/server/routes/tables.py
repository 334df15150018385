"""The HTTP routes of tables. Each handler's docstring is its description in the OpenAPI document."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated, Any

from litestar import Response, Router, get, post
from litestar.params import FromPath, QueryParameter
from msgspec.structs import replace

from wyrmtable.engine.corrections import Correctable
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.errors import Forbidden
from wyrmtable.games import find_game
from wyrmtable.history.export import export_table
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.live.table import LiveTable
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.routes.context import (
    SEATED,
    AnyRequest,
    cache_of,
    limits_of,
    seated,
    store_of,
    token_of,
    workers_of,
)
from wyrmtable.server.routes.downloads import attachment, left_out
from wyrmtable.server.routes.repeats import Making, new_token, once
from wyrmtable.server.workers.files import check_files
from wyrmtable.server.workers.imports import read_export
from wyrmtable.server.workers.spools import spooled
from wyrmtable.storage.blobs import Owner
from wyrmtable.tables import keys, seating
from wyrmtable.tables.actions import admin
from wyrmtable.tables.model import Change, Invites, Moment, Table
from wyrmtable.tables.protocol import (
    Command,
    Intent,
    Invitation,
    LogPage,
    NewSeat,
    NewTable,
    Preview,
    Receipt,
    SeatMade,
    Snapshot,
    TableMade,
)
from wyrmtable.tables.snapshots import offer_for
from wyrmtable.units import MIB

_IMPORT_SECONDS = 120


async def table_once(request: AnyRequest, add: Making[Table]) -> TableMade:
    async def make(table_id: str, token: str) -> TableMade:
        return TableMade(table_id, token, (await add(table_id, token)).setup.invites.player)

    async def recall(table_id: str, token: str) -> TableMade:
        live = await cache_of(request).open(table_id)
        live.holder(live.table, token)
        return TableMade(table_id, token, live.table.setup.invites.player)

    return await once(request, "table", make, recall)


async def add_by_worker(request: AnyRequest, table_id: str, create: Callable[[], Change], what: str) -> Table:
    return await cache_of(request).add(_adopted(await workers_of(request).run(create, what), table_id))


@post("/", opt=guarded("keyed", "new table", "idempotent"))
async def create_table(request: AnyRequest, data: NewTable) -> TableMade:
    """Start a table. Its maker is the referee, or with `solo` a player whom the autopilot referees."""

    async def add(table_id: str, token: str) -> Table:
        create = partial(seating.create, data, token, Moment(time.time()))
        if data.scenario is None:
            return await cache_of(request).add(_adopted(create(), table_id))
        return await add_by_worker(request, table_id, create, "The scenario")

    return await table_once(request, add)


@post("/import", opt=guarded("keyed", "new table", "import", "idempotent"))
async def import_file(request: AnyRequest) -> TableMade:
    """Make a table from an export, sent as the body. The token opens the exporter's seat."""

    async def add(table_id: str, token: str) -> Table:
        job = partial(read_export, token, time.time(), limits_of(request))
        with TemporaryFile() as spool:
            files = (request.state.upload, spool)
            latest = await workers_of(request).run(job, "This export", _IMPORT_SECONDS, files=files)
            return await cache_of(request).add_import(_adopted(latest, table_id), spooled(spool))

    return await table_once(request, add)


def _adopted(change: Change, table_id: str) -> Change:
    """Gives it its id, and for a worker's copy of the game the registry's, by which caches are keyed."""
    return replace(change, table=replace(change.table, id=table_id, game=find_game(change.table.game.id)))


@post("/{table:str}/preview", status_code=200)
async def preview(request: AnyRequest, table: FromPath[str], data: Invitation) -> Preview:
    """What an invitation leads to."""
    found = (await cache_of(request).open(table)).table
    role = keys.invited_as(found, data.invite)
    return Preview(found.game.id, found.setup.title, role, seating.is_members_only(found, role))


@post("/{table:str}/seats", opt=guarded("command", "idempotent"))
async def join(request: AnyRequest, table: FromPath[str], data: NewSeat) -> SeatMade:
    """Take a seat. The invitation decides whether it is a player's or a spectator's."""
    live, token = await cache_of(request).open(table), new_token(request)
    joined = await _give_token(
        live,
        token,
        lambda now, moment: seating.join(now, data.name, keys.invited_as(now, data.invite), token, moment),
    )
    return SeatMade(keys.holder(joined, token).id, token)


async def _give_token(live: LiveTable, token: str, give: Callable[[Table, Moment], Change]) -> Table:
    """Does nothing if a seat has it already, since the request is then a repeat."""

    def unless_given(now: Table, moment: Moment) -> Change:
        return (
            Change(now, now, [], []) if keys.hashed(token) in now.setup.by_token_hash else give(now, moment)
        )

    return await live.change(unless_given)


@post("/{table:str}/seats/{seat:str}/token", security=SEATED, opt=guarded("command", "idempotent"))
async def reissue(request: AnyRequest, table: FromPath[str], seat: FromPath[str]) -> SeatMade:
    """Replace a seat's lost token. For the referee or the owner."""
    live, token = await cache_of(request).open(table), new_token(request)
    await _give_token(
        live,
        token,
        lambda now, moment: seating.reissue(now, live.holder(now, token_of(request)), seat, token, moment),
    )
    return SeatMade(seat, token)


@get("/{table:str}", security=SEATED)
async def view_table(request: AnyRequest, table: FromPath[str]) -> Snapshot:
    """The table as this seat sees it, with the latest part of the log."""
    return await (await cache_of(request).open(table)).snapshot(token_of(request))


@get("/{table:str}/log", security=SEATED)
async def read_log(
    request: AnyRequest,
    table: FromPath[str],
    after: Annotated[int, QueryParameter(ge=0)] = 0,
    before: Annotated[int | None, QueryParameter(ge=0)] = None,
) -> LogPage:
    """A page of this seat's log, oldest first: the first lines `after` a seq, or the last `before` one."""
    return await (await cache_of(request).open(table)).log(token_of(request), after, before)


@post("/{table:str}/offer", status_code=200, security=SEATED, opt=guarded("command"), tags=[INTERNAL])
async def try_offer(request: AnyRequest, table: FromPath[str], data: Intent) -> Offer:
    """What a sheet would come to: the offer of these arguments, with its `figures`. Nothing is changed."""
    found, person = await seated(request, table)
    return contained(found, partial(offer_for, found, person, time.time(), data))


@post("/{table:str}/commands", status_code=200, security=SEATED, opt=guarded("command"))
async def send_command(request: AnyRequest, table: FromPath[str], data: Command) -> Receipt:
    """Act. The reply comes once the command is on disk. It is idempotent: an `id` acts only once."""
    live, token = await cache_of(request).open(table), token_of(request)
    await check_files(workers_of(request), live.table, token, data)
    return Receipt(await live.command(token, data, None))


@get("/{table:str}/invites", security=SEATED)
async def invites(request: AnyRequest, table: FromPath[str]) -> Invites:
    """The invitations for players and for spectators."""
    found, person = await seated(request, table)
    if person.role == "spectator":
        raise Forbidden("Spectators cannot invite others.")
    return found.setup.invites


@get("/{table:str}/corrections", security=SEATED)
async def corrections(request: AnyRequest, table: FromPath[str]) -> list[Correctable]:
    """The sheets and fields that `correct` takes. For the referee, or the owner of a solo table."""
    found, person = await seated(request, table)
    return contained(found, partial(admin.correctables, found, person, time.time()))


@get("/{table:str}/export", security=SEATED, media_type="application/json", opt=guarded("file"))
async def export_file(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """The whole table as one file, the game's secrets included. For the referee or the owner."""
    found, person = await seated(request, table)
    store = store_of(request)
    entries, history = store.entries(found.id, 0, found.seq), store.saves(found.id, found.seq)
    limits = limits_of(request)
    room = (limits.import_mib * MIB, limits.history_mib * MIB)
    pictures = await asyncio.to_thread(
        store.carrying, Owner("table", found.id), limits.stored_pictures_mib * MIB
    )
    file = await asyncio.to_thread(export_table, found, person, entries, history, *room, pictures)
    name = attachment(f"wyrmtable-{found.game.id}-{found.id}.json")
    return Response(file.data, headers=name | left_out(file.saves_left_out, file.pictures_left_out))


TABLE_ROUTES = Router(
    "/api/tables",
    tags=["Tables"],
    route_handlers=[
        create_table,
        import_file,
        preview,
        join,
        reissue,
        view_table,
        read_log,
        try_offer,
        send_command,
        invites,
        corrections,
        export_file,
    ],
)
