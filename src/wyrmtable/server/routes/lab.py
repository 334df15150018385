"""The Lab's HTTP routes."""

import asyncio
import inspect
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from litestar import Router, get, post
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream

from wyrmtable.analysis.simulation import Trial
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.errors import Forbidden, Malformed
from wyrmtable.formats.scenarios import Plan, example
from wyrmtable.games import find_game
from wyrmtable.server.limits.guard import guarded
from wyrmtable.server.limits.timeouts import Damaged, is_damage
from wyrmtable.server.openapi import INTERNAL
from wyrmtable.server.problems import problem_of
from wyrmtable.server.protocol.lab import (
    Bench,
    ForecastRequest,
    OddsAnswer,
    OddsRequest,
    QuestionInfo,
    ScenarioControls,
    ScenarioRead,
    ScenarioRequest,
    SimulationRequest,
    Story,
)
from wyrmtable.server.routes.context import SEATED, AnyRequest, seated, workers_of
from wyrmtable.server.routes.downloads import UNCOMPRESSED
from wyrmtable.server.routes.pack_access import named_pack, plan_of
from wyrmtable.server.workers import lab_jobs
from wyrmtable.server.workers.lab import Lab
from wyrmtable.tables.model import Table

T = TypeVar("T")
Asked = TypeVar("Asked", bound=ScenarioRequest)

JSON_LINES = "application/x-ndjson"


def _lab(request: AnyRequest) -> Lab:
    lab: Lab = request.app.state.lab
    return lab


@get("/lab/games/{game:str}")
async def bench(game: FromPath[str]) -> Bench:
    """A game's odds questions, the keys of its scenarios, its rulings, and an example scenario file."""
    found = find_game(game)
    questions = [
        QuestionInfo(q.ID, q.LABEL, inspect.getdoc(q) or "", list(fields_of(q))) for q in found.odds_questions
    ]
    return Bench(questions, list(fields_of(found.scenario)), list(fields_of(found.rulings)), example(found))


@post("/lab/odds", status_code=200, opt=guarded("keyed", "lab"))
async def odds(request: AnyRequest, data: OddsRequest) -> OddsAnswer:
    """The exact answer to one of a game's questions, or to a dice formula."""
    return await _lab(request).compute(partial(lab_jobs.answer, data))


@post("/lab/scenarios", status_code=200, opt=guarded("keyed", "file"))
async def read_scenario(
    request: AnyRequest, name: Annotated[str, QueryParameter(max_length=200)] = "The scenario"
) -> ScenarioRead:
    """Check a scenario file, sent as the body. `name` is what a complaint calls it."""
    return await workers_of(request).run(partial(lab_jobs.read_file, await request.body(), name), name)


@post("/lab/controls", status_code=200, opt=guarded("keyed", "file"), tags=[INTERNAL])
async def controls(request: AnyRequest, data: ScenarioRequest) -> ScenarioControls:
    """What can be set in this scenario, with the values that a simulation of it would play."""
    return await _reading(request, lab_jobs.controls, data)


@post("/lab/files", status_code=200, opt=guarded("keyed", "file"), tags=[INTERNAL])
async def write_scenario(request: AnyRequest, data: ScenarioRequest) -> ScenarioRead:
    """A scenario file with `rulings` and `layout` written into it."""
    return await workers_of(request).run(partial(lab_jobs.write_file, data), "The scenario")


@post("/lab/simulations", status_code=200, media_type=JSON_LINES, opt=UNCOMPRESSED | guarded("keyed", "lab"))
async def simulation(request: AnyRequest, data: SimulationRequest) -> Stream:
    """Simulate a scenario. Each line is `{report, done}` so far; close the connection to cancel."""
    return simulated(request, await _reading(request, lab_jobs.trial, data), data.runs)


@post("/lab/stories", status_code=200, opt=guarded("keyed", "lab"))
async def one_story(request: AnyRequest, data: SimulationRequest) -> Story:
    """The first game of a simulation, told line by line."""
    trial = await _reading(request, lab_jobs.trial, data)
    return await _lab(request).compute(partial(lab_jobs.tell, trial))


@post(
    "/tables/{table:str}/forecast",
    status_code=200,
    media_type=JSON_LINES,
    security=SEATED,
    opt=UNCOMPRESSED | guarded("lab"),
)
async def forecast(request: AnyRequest, table: FromPath[str], data: ForecastRequest) -> Stream:
    """Simulate a game onward from where it stands. It uses the secrets, so it is the referee's alone."""
    found, person = await seated(request, table)
    if person.role != "referee":
        raise Forbidden("A forecast depends on the game’s secrets, so only its referee can ask for one.")
    seed = secrets.randbelow(10**6)
    trial = Trial(
        found.game.id, found.state.rulings, seed, state=found.state, now=time.time(), pack=found.pack
    )
    return simulated(request, trial, data.runs, found)


def simulated(request: AnyRequest, trial: Trial, runs: int, table: Table | None = None) -> Stream:
    lab = _lab(request)
    lab.must_have_room()

    async def lines() -> AsyncIterator[bytes]:
        try:
            async with aclosing(lab.simulate(trial, runs)) as reports:
                async for progress in reports:
                    yield msgspec.json.encode(progress) + b"\n"
        except Exception as error:
            # The status has been sent, so the last line has to say it.
            problem = problem_of(Damaged() if table and is_damage(table, error) else error)
            yield msgspec.json.encode({"problem": problem}) + b"\n"

    # The header keeps nginx from holding the lines back.
    return Stream(lines(), media_type=JSON_LINES, headers={"X-Accel-Buffering": "no"})


async def _reading(request: AnyRequest, job: Callable[[Asked, Plan | None], T], data: Asked) -> T:
    """Runs a job in a worker process if it has a file or a pack, which are untrusted, or else in a thread."""
    of_pack = None
    if data.pack:
        if data.scenario is not None:
            raise Malformed("Give a pack or a scenario, and not both.")
        pack = await named_pack(request, data.pack, data.pack_token, find_game(data.game))
        of_pack = await plan_of(request, pack, {}, {})
    elif data.scenario is None:
        return await asyncio.to_thread(job, data, None)
    return await workers_of(request).run(partial(job, data, of_pack), "The scenario")


LAB_ROUTES = Router(
    "/api",
    tags=["Lab"],
    route_handlers=[bench, odds, read_scenario, controls, write_scenario, simulation, one_story, forecast],
)
