"""The HTTP routes of rosters and of characters' files. Adding either to a table is a command."""

import time
from functools import partial
from typing import Any

from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery

from wyrmtable.formats import spreadsheets
from wyrmtable.formats.spreadsheets.choices import read_choices
from wyrmtable.formats.spreadsheets.columns import columns_of, heading
from wyrmtable.games import find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.protocol.rosters import RosterPreview, Traveller, Travellers
from wyrmtable.server.routes.context import SEATED, AnyRequest, limits_of, seated, workers_of
from wyrmtable.server.routes.downloads import attachment
from wyrmtable.server.workers import files
from wyrmtable.tables.actions import transfer


@get("/games/{game:str}/roster-template", media_type="text/csv")
async def roster_template(game: FromPath[str]) -> Response[Any]:
    """A roster to fill in, as CSV."""
    found = find_game(game)
    return Response(
        spreadsheets.template(transfer.roster_of(found)),
        headers=attachment(f"{found.id}-roster-template.csv"),
    )


@get("/tables/{table:str}/roster", security=SEATED, media_type="text/csv")
async def download_roster(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """The sheets that this seat may see, as CSV."""
    found, person = await seated(request, table)
    roster = transfer.roster_of(found.game)
    rows = contained(found, lambda: list(roster.rows(found.look(person.seat, time.time()))))
    return Response(spreadsheets.as_csv(roster, rows), headers=attachment(f"{found.game.id}-roster.csv"))


@post(
    "/tables/{table:str}/roster/preview",
    status_code=200,
    security=SEATED,
    opt=guarded("roster"),
)
async def preview_roster(
    request: AnyRequest, table: FromPath[str], choices: FromQuery[str] = "", explain: FromQuery[bool] = False
) -> RosterPreview:
    """Read a spreadsheet or text, sent as the body, and save nothing. For the referee or a solo owner."""
    found, person = await seated(request, table)
    transfer.must_enlist(found, person)
    limits, chosen = limits_of(request), read_choices(choices)
    job = partial(files.read_roster, found, person, await request.body(), limits, chosen, explain)
    return await workers_of(request).run(job, "This roster")


@get("/tables/{table:str}/characters", security=SEATED)
async def list_travellers(request: AnyRequest, table: FromPath[str]) -> Travellers:
    """The characters whose files this seat may download, and the columns of the game's roster."""
    found, person = await seated(request, table)
    roster = found.game.roster
    travellers = contained(found, partial(transfer.travellers, found, person, time.time()))
    return Travellers(
        [Traveller(*one) for one in travellers.items()],
        [heading(roster, name) for name in columns_of(roster)] if roster else [],
    )


@get("/tables/{table:str}/characters/{character:str}", security=SEATED, media_type="application/json")
async def download_character(
    request: AnyRequest, table: FromPath[str], character: FromPath[str]
) -> Response[Any]:
    """One character as a file, for `import_character` at another table."""
    found, person = await seated(request, table)
    file = contained(found, partial(transfer.export_character, found, person, character, time.time()))
    return Response(file, headers=attachment(f"{found.game.id}-character.json"))


ROSTER_ROUTES = Router(
    "/api",
    tags=["Rosters and characters"],
    route_handlers=[roster_template, download_roster, preview_roster, list_travellers, download_character],
)
