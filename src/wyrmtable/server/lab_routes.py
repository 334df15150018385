"""The Lab's HTTP routes."""

import asyncio
import inspect
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Annotated

import msgspec
from litestar import Router, get, post
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream

from wyrmtable.analysis import dice_odds, game_odds
from wyrmtable.analysis.simulation import Trial, story, trial_of
from wyrmtable.engine.fields import fields_of
from wyrmtable.engine.odds import Odds
from wyrmtable.engine.prose import as_line
from wyrmtable.engine.scenarios import example, plan_for, read_plan
from wyrmtable.engine.texts import decoded
from wyrmtable.errors import Forbidden, Malformed
from wyrmtable.games import find_game
from wyrmtable.server.containment import Damaged, is_damage
from wyrmtable.server.guard import guarded
from wyrmtable.server.lab import Lab
from wyrmtable.server.lab_protocol import (
    Bench,
    ForecastRequest,
    OddsAnswer,
    OddsRequest,
    QuestionInfo,
    ScenarioRead,
    SimulationRequest,
    Story,
)
from wyrmtable.server.problems import problem_of
from wyrmtable.server.table_routes import SEATED, AnyRequest, seated
from wyrmtable.tables.records import Table

_LINES = "application/x-ndjson"
_UNPACKED = {"skip_compression": True}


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
    return await _lab(request).compute(partial(_answer, data))


@post("/lab/scenarios", status_code=200, opt=guarded("keyed", "file"))
async def read_scenario(
    request: AnyRequest, name: Annotated[str, QueryParameter(max_length=200)] = "The scenario"
) -> ScenarioRead:
    """Check a scenario file, sent as the body. `name` is what a complaint calls it."""
    text = decoded(await request.body(), name)
    plan = await asyncio.to_thread(read_plan, text, name, find_game)
    return ScenarioRead(
        plan.game.id, plan.title, text, *map(msgspec.to_builtins, (plan.rulings, plan.scenario))
    )


@post("/lab/simulations", status_code=200, media_type=_LINES, opt=_UNPACKED | guarded("keyed", "lab"))
async def simulation(request: AnyRequest, data: SimulationRequest) -> Stream:
    """Simulate a scenario. Each line is `{report, done}` so far; close the connection to cancel."""
    return _stream(_lab(request), await asyncio.to_thread(_trial, data), data.runs)


@post("/lab/stories", status_code=200, opt=guarded("keyed", "lab"))
async def one_story(request: AnyRequest, data: SimulationRequest) -> Story:
    """The first game of a simulation, told line by line."""
    return await _lab(request).compute(partial(_story, data))


@post(
    "/tables/{table:str}/forecast",
    status_code=200,
    media_type=_LINES,
    security=SEATED,
    opt=_UNPACKED | guarded("lab"),
)
async def forecast(request: AnyRequest, table: FromPath[str], data: ForecastRequest) -> Stream:
    """Simulate a game onward from where it stands. It uses the secrets, so it is the referee's alone."""
    found, person = await seated(request, table)
    if person.role != "referee":
        raise Forbidden("A forecast depends on the game’s secrets, so only its referee can ask for one.")
    trial = Trial(
        found.game.id, found.state.rulings, secrets.randbelow(10**6), state=found.state, now=time.time()
    )
    return _stream(_lab(request), trial, data.runs, found)


def _stream(lab: Lab, trial: Trial, runs: int, table: Table | None = None) -> Stream:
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
    return Stream(lines(), media_type=_LINES, headers={"X-Accel-Buffering": "no"})


def _trial(request: SimulationRequest) -> Trial:
    plan = plan_for(find_game(request.game), request.scenario, request.rulings, request.layout, find_game)
    return trial_of(plan, request.seed)


def _story(request: SimulationRequest) -> Story:
    return Story([(event.kind, as_line(event)) for event in story(_trial(request))])


def _answer(request: OddsRequest) -> OddsAnswer:
    found: Odds
    if request.game != "dice":
        found = game_odds(find_game(request.game), request.question, request.options)
    elif request.options:
        raise Malformed("The odds of a formula take no options.")
    else:
        found = dice_odds(request.question)
    return OddsAnswer(
        found.exact,
        {outcome: str(chance) for outcome, chance in found.outcomes.items()},
        {outcome: float(chance) for outcome, chance in found.outcomes.items()},
        float(found.error),
        found.note,
    )


LAB_ROUTES = Router(
    "/api", tags=["Lab"], route_handlers=[bench, odds, read_scenario, simulation, one_story, forecast]
)
