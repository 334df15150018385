"""Scenario files: a little TOML that a person can write, for a simulation or a new table."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.chance import RandomChance
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.play import Play
from wyrmtable.engine.schema.fields import Line, fields_of
from wyrmtable.engine.schema.reading import read, typed_value
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.errors import Malformed, WyrmtableError
from wyrmtable.formats.toml_reading import clean_pasted, parse_toml, plain_key

FORMAT = 1
LARGEST_SCENARIO = 200_000


class Plan(Struct):
    """A scenario as read: everything needed to start a game."""

    game: AnyGame
    title: str
    rulings: Struct
    scenario: Struct
    pack: Pack | None = None


def ready_made(game: AnyGame) -> Plan:
    return Plan(game, "", game.rulings(), game.scenario())


def first_edition(game: AnyGame) -> Plan:
    """The ready-made plan of 0.1.0, whose scripts know nothing of later questions and moves."""
    return Plan(game, "", game.rulings(**game.file_rulings), game.scenario(**game.file_layout))


def for_solo(plan: Plan) -> Plan:
    """The ready-made plan, as it is for someone who plays alone."""
    return replace(plan, scenario=replace(plan.scenario, **plan.game.solo_layout))


def example(game: AnyGame) -> str:
    return files(type(game).__module__.rpartition(".")[0]).joinpath("docs/example.toml").read_text("utf-8")


def read_plan(text: str, name: str, find_game: Callable[[str], AnyGame], game: AnyGame | None = None) -> Plan:
    """Parses and validates a scenario file. Error messages begin with `name`.

    With `game`, the file need not name one, but must not name another.
    """
    data = _parse(text, name)
    version = read(int, data.pop("format", FORMAT), f"{name}, at “format”", lenient=True)
    if version < 1:
        raise Malformed(f"{name}: “format” cannot be {version}. Write format = {FORMAT}.")
    if version > FORMAT:
        raise Malformed(
            f"{name} is in format {version}, and this Wyrmtable reads up to {FORMAT}. Upgrade it."
        )
    game = game_of(data.pop("game", None), name, find_game, game)
    title: str = read(dict[str, Line], {"title": data.pop("title", "")}, name)["title"]
    given = data.pop("rulings", {})
    if isinstance(given, dict):
        given = {**game.file_rulings, **given}
    rulings = read(game.rulings, given, f"{name}, in [rulings]", lenient=True)
    for field in fields_of(game.rulings):
        if field.name in data and field.name not in game.scenario.__struct_fields__:
            raise Malformed(f"{name}: “{field.name}” is a ruling. Move it below a line that says [rulings].")
    plan = Plan(game, title, rulings, read(game.scenario, {**game.file_layout, **data}, name, lenient=True))
    rehearse(plan, name)
    return plan


def adjusted(
    plan: Plan, rulings: Mapping[str, Any], layout: Mapping[str, Any], *, from_text: bool = False
) -> Plan:
    """The plan with some rulings, and some of its scenario's own keys, changed."""
    new = overlaid(plan, rulings, layout, from_text=from_text)
    rehearse(new, "The scenario")
    return new


def overlaid(
    plan: Plan, rulings: Mapping[str, Any], layout: Mapping[str, Any], *, from_text: bool = False
) -> Plan:
    """As `adjusted`, but not yet tried against the game's rules."""

    def changed(record: Struct, changes: Mapping[str, Any], what: str) -> Struct:
        kinds = {field.name: field for field in fields_of(type(record))}
        values = msgspec.to_builtins(record)
        for given, value in changes.items():
            key = plain_key(given)
            values[key] = typed_value(kinds[key], value) if from_text and key in kinds else value
        return read(type(record), values, what)

    return Plan(
        plan.game,
        plan.title,
        changed(plan.rulings, rulings, "The rulings"),
        changed(plan.scenario, layout, "The scenario"),
        plan.pack,
    )


def plan_for(
    game: AnyGame,
    text: str | None,
    rulings: Mapping[str, Any],
    layout: Mapping[str, Any],
    find_game: Callable[[str], AnyGame],
) -> Plan:
    """A scenario's text, or else the ready-made one, with changes laid over it."""
    plan = ready_made(game) if text is None else read_plan(text, "The scenario", find_game, game)
    return adjusted(plan, rulings, layout) if rulings or layout else plan


def plan_of_pack(game: AnyGame, pack: Pack, layout: Mapping[str, Any], rulings: Mapping[str, Any]) -> Plan:
    """The pack's first opening, with changes laid over it. It is not yet tried against the game's rules."""
    first = next((opening.layout for opening in game.packs.openings(pack)), {})
    own = overlaid(replace(ready_made(game), title=pack.title, pack=pack), pack.rulings, pack.layout | first)
    return overlaid(own, rulings, layout)


def _parse(text: str, name: str) -> dict[str, Any]:
    if len(text) > LARGEST_SCENARIO:
        raise Malformed(f"{name} is too long for a scenario: the most is {LARGEST_SCENARIO:,} characters.")
    try:
        data: dict[str, Any] = _normalised(parse_toml(clean_pasted(text), name), name)
    except RecursionError:
        raise Malformed(f"{name} holds a list or a number that is far too large.") from None
    if not data:
        raise Malformed(f"{name} is empty. A scenario begins with format = {FORMAT} and its game.")
    return data


def _normalised(value: Any, name: str) -> Any:
    """Normalises keys, which may be in any case, with hyphens or spaces."""
    if isinstance(value, list):
        return [_normalised(item, name) for item in value]
    if not isinstance(value, dict):
        return value
    tidy: dict[str, Any] = {}
    for given, item in value.items():
        if plain_key(given) in tidy:
            raise Malformed(f"{name}: “{given}” is given twice.")
        tidy[plain_key(given)] = _normalised(item, name)
    return tidy


def game_of(
    named: object,
    name: str,
    find_game: Callable[[str], AnyGame],
    wanted: AnyGame | None,
    kind: str = "scenario",
) -> AnyGame:
    if named is None and wanted:
        return wanted
    if not isinstance(named, str):
        raise Malformed(f"{name}: “game” must say which game this is for, in quotes.")
    try:
        game = find_game(named.strip().lower())
    except WyrmtableError as error:
        raise Malformed(f"{name}, at “game”: {error}") from None
    if wanted not in (None, game):
        raise Malformed(f"{name} is a {kind} for {game.id}, and not for this game.")
    return game


def rehearse(plan: Plan, name: str) -> None:
    """Lays the scenario out as a dry run, to find mistakes that only the game's rules can."""
    house = RandomChance(0, logged=False)
    state = plan.game.state_type(rulings=plan.rulings)
    try:
        plan.game.lay_out(
            Play(state, AUTOPILOT_REFEREE, Room(pack=plan.pack), house, house, narrating=False), plan.scenario
        )
    except WyrmtableError as error:
        raise Malformed(f"{name}: {error}") from None
