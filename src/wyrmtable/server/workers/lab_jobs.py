"""What the Lab's routes hand to worker processes."""

import msgspec

from wyrmtable.analysis.odds import formula_odds, game_odds
from wyrmtable.analysis.simulation import Trial, story, trial_of
from wyrmtable.chance.formula import parse
from wyrmtable.engine.odds import Odds
from wyrmtable.engine.prose import as_line
from wyrmtable.engine.schema.controls import controls_of
from wyrmtable.errors import Malformed
from wyrmtable.formats.scenario_files import rewritten
from wyrmtable.formats.scenarios import Plan, adjusted, overlaid, plan_for, read_plan, rehearse
from wyrmtable.formats.texts import decoded
from wyrmtable.games import find_game
from wyrmtable.server.protocol.lab import (
    OddsAnswer,
    OddsRequest,
    ScenarioControls,
    ScenarioRead,
    ScenarioRequest,
    SimulationRequest,
    Story,
)


def read_file(file: bytes, name: str) -> ScenarioRead:
    text = decoded(file, name)
    plan = read_plan(text, name, find_game)
    return ScenarioRead(
        plan.game.id, plan.title, text, *map(msgspec.to_builtins, (plan.rulings, plan.scenario))
    )


def write_file(request: ScenarioRequest) -> ScenarioRead:
    if request.pack:
        raise Malformed("A pack is changed, and saved as a file, in the Workshop.")
    before = plan_for(find_game(request.game), request.scenario, {}, {}, find_game)
    text = rewritten(request.scenario, before, overlaid(before, request.rulings, request.layout))
    after = read_plan(text, "The scenario", find_game, before.game)
    return ScenarioRead(
        after.game.id, after.title, text, *map(msgspec.to_builtins, (after.rulings, after.scenario))
    )


def controls(request: ScenarioRequest, of_pack: Plan | None = None) -> ScenarioControls:
    written = of_pack or plan_for(find_game(request.game), request.scenario, {}, {}, find_game)
    plan, problem = overlaid(written, request.rulings, request.layout), ""
    try:
        rehearse(plan, "The scenario")
    except Malformed as error:
        # The controls are still needed, to mend it with.
        problem = str(error)
    differs_at_a_table = "as_simulated" in plan.scenario.__struct_fields__
    return ScenarioControls(
        plan.title,
        controls_of(plan.scenario, plan.rulings, plan.pack or plan.game.packs.ready_made),
        {"as_simulated": True} if differs_at_a_table else {},
        problem,
        plan.game.packs.openings(plan.pack) if plan.pack else [],
    )


def trial(request: SimulationRequest, of_pack: Plan | None = None) -> Trial:
    if of_pack:
        return trial_of(adjusted(of_pack, request.rulings, request.layout), request.seed, request.policy)
    plan = plan_for(find_game(request.game), request.scenario, request.rulings, request.layout, find_game)
    return trial_of(plan, request.seed, request.policy)


def tell(first: Trial) -> Story:
    return Story([(event.kind, as_line(event)) for event in story(first)])


def answer(request: OddsRequest) -> OddsAnswer:
    found: Odds
    formula = None
    if request.game != "dice":
        found = game_odds(find_game(request.game), request.question, request.options)
    elif request.options:
        raise Malformed("The odds of a formula take no options.")
    else:
        formula = parse(request.question)
        found = formula_odds(formula)
    return OddsAnswer(
        found.exact,
        {outcome: str(chance) for outcome, chance in found.outcomes.items()},
        {outcome: float(chance) for outcome, chance in found.outcomes.items()},
        float(found.error),
        found.note,
        formula.text if formula else "",
        formula.reading if formula else "",
    )
