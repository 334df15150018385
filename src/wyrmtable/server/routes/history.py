"""The HTTP routes of a game's chronicle, its replay and its printed sheets."""

import asyncio
import time
from typing import Annotated

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct

from wyrmtable.engine.characters.paper import PaperSheet, blank_sheets, filled_sheets, reference
from wyrmtable.games import find_game
from wyrmtable.history.chronicle import Chronicle, Reading, chronicle
from wyrmtable.history.replay import Frame, Replay
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.routes.context import SEATED, AnyRequest, seated, store_of
from wyrmtable.server.routes.downloads import attachment
from wyrmtable.server.routes.markdown import as_markdown
from wyrmtable.server.routes.reference import rendered
from wyrmtable.server.routes.replays import Replays

_MOST_STEPS = 2**31


class Paper(Struct):
    reference: str
    """The rules on one page, as HTML."""
    sheets: list[PaperSheet]


async def _reading(
    rolls: FromQuery[bool] = True,
    rules: FromQuery[bool] = True,
    secrets: FromQuery[bool] = True,
    asides: FromQuery[bool] = False,
    whispers: FromQuery[bool] = False,
) -> Reading:
    return Reading(rolls=rolls, rules=rules, secrets=secrets, asides=asides, whispers=whispers)


_READING = {"reading": Provide(_reading)}


def _replays(request: AnyRequest) -> Replays:
    replays: Replays = request.app.state.replays
    return replays


async def _chronicle(request: AnyRequest, table_id: str, reading: Reading) -> Chronicle:
    table, person = await seated(request, table_id)
    # All that a chronicle asks of the rules, tried here first since a thread cannot be interrupted.
    contained(table, lambda: (table.ended, list(table.game.cast(table.look(person.seat, 0)))))
    store = store_of(request)
    entries = store.entries(table.id, 0, table.seq)
    return await asyncio.to_thread(chronicle, table, person, entries, reading)


@get("/{table:str}/chronicle", security=SEATED, dependencies=_READING, opt=guarded("file"))
async def read_chronicle(
    request: AnyRequest, table: FromPath[str], reading: NamedDependency[Reading]
) -> Chronicle:
    """The game as a story, as far as this seat may know it."""
    return await _chronicle(request, table, reading)


@get(
    "/{table:str}/chronicle.md",
    security=SEATED,
    dependencies=_READING,
    media_type="text/markdown",
    opt=guarded("file"),
)
async def download_chronicle(
    request: AnyRequest, table: FromPath[str], reading: NamedDependency[Reading]
) -> Response[str]:
    """The same story as a Markdown file."""
    story = await _chronicle(request, table, reading)
    text = await asyncio.to_thread(as_markdown, story)
    return Response(
        text, media_type="text/markdown", headers=attachment(f"wyrmtable-{story.game}-{table}.md")
    )


@get("/{table:str}/replay", security=SEATED, opt=guarded("file"))
async def read_replay(request: AnyRequest, table: FromPath[str]) -> Replay:
    """The steps of the game that this seat saw, and the lines of each."""
    found, person = await seated(request, table)
    return await _replays(request).lines(found, person)


@get("/{table:str}/replay/frames", security=SEATED, opt=guarded("file"))
async def read_frames(
    request: AnyRequest, table: FromPath[str], after: Annotated[int, QueryParameter(ge=0, le=_MOST_STEPS)] = 0
) -> list[Frame]:
    """The game as this seat saw it at each of the 20 steps `after` one."""
    found, person = await seated(request, table)
    return await _replays(request).frames(found, person, after)


@get("/{table:str}/sheets", security=SEATED)
async def read_sheets(request: AnyRequest, table: FromPath[str]) -> list[PaperSheet]:
    """The characters' sheets, filled in from what this seat sees."""
    found, person = await seated(request, table)
    return contained(found, lambda: filled_sheets(found.game, found.look(person.seat, time.time())))


@get("/games/{game:str}/paper", tags=["Reference"])
async def game_paper(game: FromPath[str]) -> Paper:
    """A game's rules on one page, and its blank sheets."""
    found = find_game(game)
    return Paper(rendered(reference(found)), blank_sheets(found))


_AT_A_TABLE = Router(
    "/tables",
    tags=["Tables"],
    route_handlers=[read_chronicle, download_chronicle, read_replay, read_frames, read_sheets],
)
HISTORY_ROUTES = Router("/api", route_handlers=[_AT_A_TABLE, game_paper])
