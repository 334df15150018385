"""The HTTP routes of a game's chronicle, its replay and its printed sheets."""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated, TypeVar, cast

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import asdict

from wyrmtable.engine.characters.paper import PaperSheet, blank_sheets, filled_sheets, reference
from wyrmtable.games import find_game
from wyrmtable.history.chronicle import Chronicle, Reading, chronicle
from wyrmtable.history.replay import Frame, Replay
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import contained
from wyrmtable.server.routes.context import SEATED, AnyRequest, seated, store_of
from wyrmtable.server.routes.downloads import attachment, file_to_stream, streamed
from wyrmtable.server.routes.markdown import as_markdown
from wyrmtable.server.routes.reference import rendered
from wyrmtable.server.routes.replays import Replays

T = TypeVar("T")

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


def _as_json(story: Chronicle) -> bytes:
    """A paragraph at a time, since the encoder lets no other thread run until it returns."""
    chapters = [
        {"title": chapter.title, "passages": [Raw(encode(one)) for one in chapter.passages]}
        for chapter in story.chapters
    ]
    return encode(asdict(story) | {"chapters": chapters})


async def _chronicle(
    request: AnyRequest, table_id: str, reading: Reading, write: Callable[[Chronicle], T]
) -> T:
    """A long story takes a while to write out and to let go of, so both happen in the thread."""
    table, person = await seated(request, table_id)
    # All that a chronicle asks of the rules, tried here first since a thread cannot be interrupted.
    contained(table, lambda: (table.ended, list(table.game.cast(table.look(person.seat, 0)))))
    store = store_of(request)
    entries = store.entries(table.id, 0, table.seq)
    return await asyncio.to_thread(lambda: write(chronicle(table, person, entries, reading)))


@get("/{table:str}/chronicle", security=SEATED, dependencies=_READING, opt=guarded("file"))
async def read_chronicle(
    request: AnyRequest, table: FromPath[str], reading: NamedDependency[Reading]
) -> Response[Chronicle]:
    """The game as a story, as far as this seat may know it."""
    encoded = await _chronicle(request, table, reading, _as_json)
    return cast(Response[Chronicle], Response(encoded, media_type="application/json"))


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
    game, text = await _chronicle(request, table, reading, lambda story: (story.game, as_markdown(story)))
    return Response(text, media_type="text/markdown", headers=attachment(f"wyrmtable-{game}-{table}.md"))


@get("/{table:str}/replay", security=SEATED, opt=guarded("file"))
async def read_replay(request: AnyRequest, table: FromPath[str]) -> Response[Replay]:
    """The steps of the game that this seat saw, and the lines of each."""
    found, person = await seated(request, table)
    with file_to_stream() as file:
        await _replays(request).write_lines(found, person, file)
    return cast(Response[Replay], streamed(file, {}, "application/json"))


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
