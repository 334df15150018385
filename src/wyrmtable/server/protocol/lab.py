"""What the Lab's clients send and receive."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from wyrmtable.analysis.report import Report
from wyrmtable.engine.packs.model import Opening
from wyrmtable.engine.schema.controls import Control
from wyrmtable.engine.schema.fields import Field, Id, Line
from wyrmtable.engine.seats import Policy
from wyrmtable.formats.scenarios import LARGEST_SCENARIO

Runs = Annotated[int, Meta(ge=1, le=20_000)]
Seed = Annotated[int, Meta(ge=0, le=10**15)]
ScenarioText = Annotated[str, Meta(max_length=LARGEST_SCENARIO)]


class QuestionInfo(Struct):
    id: str
    label: str
    about: str
    fields: list[Field]


class Bench(Struct):
    """What can be asked of one game."""

    questions: list[QuestionInfo]
    scenario: list[Field]
    rulings: list[Field]
    example: str


class OddsRequest(Struct, forbid_unknown_fields=True):
    """With `dice` for the game, the question is a formula."""

    game: Id
    question: Annotated[str, Meta(max_length=1000)]
    options: dict[str, Any] = {}


class OddsAnswer(Struct):
    exact: bool
    outcomes: dict[str, str]
    chances: dict[str, float]
    """The same as decimals, since a fraction's terms can outgrow a float."""
    error: float
    note: str
    formula: str = ""
    reading: str = ""
    """A formula as it was understood, and the same in words."""


class ScenarioRead(Struct):
    game: str
    title: str
    text: str
    rulings: dict[str, Any]
    layout: dict[str, Any]


class ScenarioRequest(Struct, forbid_unknown_fields=True):
    game: Id
    scenario: ScenarioText | None = None
    rulings: dict[str, Any] = {}
    layout: dict[str, Any] = {}
    """Laid over the scenario's own keys, as `rulings` are over its rulings."""
    pack: Id = ""
    pack_token: Line = ""
    """A pack of the Workshop's and its writer's token, in place of `scenario`."""


class ScenarioControls(Struct):
    title: str
    controls: list[Control]
    table_layout: dict[str, Any]
    """Added to a new table's `layout`, so that it holds what a simulation does."""
    problem: str
    """Why the rules refuse these values together, if they do."""
    openings: list[Opening] = []
    """What else can be played from its pack, if it has one."""


class SimulationRequest(ScenarioRequest, forbid_unknown_fields=True):
    runs: Runs = 1000
    seed: Seed = 0
    policy: Policy = "careful"


class ForecastRequest(Struct, forbid_unknown_fields=True):
    runs: Runs = 500


class Progress(Struct):
    """One line of a simulation's reply."""

    report: Report
    done: bool


class Story(Struct):
    lines: list[tuple[str, str]]
    """Each line's kind and text."""
