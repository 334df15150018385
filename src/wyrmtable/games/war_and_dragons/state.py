"""A battle, as it is saved."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable import engine
from wyrmtable.chance import Die
from wyrmtable.engine import GameState, Id, Name, Question, Words, about
from wyrmtable.engine.packs.ladders import Climb
from wyrmtable.engine.schema.fields import Emblem
from wyrmtable.games.war_and_dragons.rules.mechanics import Grade
from wyrmtable.games.war_and_dragons.rulings import Rulings
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, Force, SideNumber

Stage = Literal["muster", "orders", "resolving", "aftermath", "over"]
PreparationKind = Literal["defence", "front"]
PreparationStatus = Literal["requested", "approved", "refused", "used"]
RollKind = Literal["attack", "perception", "escape", "kill", "landing", "fall"]
StepKind = RollKind | Literal["flee", "chase", "leave", "rescue", "respond", "wounds", "mercy"]

LAST_CUE = 30


class Preparation(Struct):
    id: str
    owner: str
    kind: PreparationKind
    story: str
    target: str = ""
    status: PreparationStatus = "requested"


class Stratagem(Struct, frozen=True, forbid_unknown_fields=True):
    """A preparation as a pack has it, which needs no approval."""

    kind: PreparationKind = "defence"
    story: Annotated[Words, about("How it was prepared")] = ""
    target: Annotated[Id, about("Against")] = ""
    """For a second front, the name of an enemy army."""


class Contingent(Struct, frozen=True, forbid_unknown_fields=True):
    """A force's part in a prepared battle. A number that is 0 is its sheet's own."""

    force: Id
    side: SideNumber = 1
    count: Annotated[int, Meta(ge=1, le=MOST_FORCES // 2), about("How many")] = 1
    men: Annotated[int, Meta(ge=0, le=50_000)] = 0
    dragon_health: Annotated[int, Meta(ge=0, le=30), about("Dragon’s health")] = 0
    scorpions: Literal["usual", "with", "without"] = "usual"
    reserve: Annotated[bool, about("Held back in reserve")] = False
    round: Annotated[int, Meta(ge=1, le=LAST_CUE), about("Comes in round")] = 2
    preparations: Annotated[list[Stratagem], Meta(max_length=2)] = []


class Outset(Struct, frozen=True):
    """How a force entered the battle."""

    round: int
    """0 if it was there from the start."""
    favors: int


class Hit(Struct):
    """A successful attack whose wounds have yet to land."""

    id: str
    attacker: str
    target: str
    wounds: int
    critical: bool = False
    negatable: bool = False
    duel: bool = False


class Step(Struct):
    """Something that the round has still to do."""

    kind: StepKind
    force: str = ""
    target: str = ""
    favor: bool = False


class Thrown(Struct):
    dice: list[Die]
    total: int
    grade: Grade


class Roll(Question):
    step: Step
    thrown: Thrown | None = None
    """Set while the dice wait for Staff to grade them."""


class Response(Question):
    """Put to a side that has been hit, whether or not it has a defence to call."""

    side: int


class FriendlyFire(Question):
    force: str
    target: str


class Chase(Question):
    force: str
    target: str


class Mercy(Question):
    force: str
    target: str


class LastStand(Question):
    force: str


class Range(Question):
    force: str


class Fate(Question):
    force: str
    """The captor, or nobody where Staff decide."""
    target: str


Asked = Roll | Response | FriendlyFire | Chase | Mercy | LastStand | Range | Fate


class Press(Struct):
    """Attacks that are being repeated, and how things stood when that was chosen."""

    picture: list[str]
    left: int
    round: int
    """The latest for which they were ordered."""


class Names(Struct):
    title: Name = "The Battle"
    first_side: Name = "The Red Host"
    second_side: Name = "The Blue Host"


class Battle(GameState[Rulings, Asked], kw_only=True, dict=True):
    names: Names = field(default_factory=Names)
    stage: Stage = "muster"
    round: int = 0
    forces: Annotated[list[Force], Meta(max_length=MOST_FORCES)] = []
    """In the order that Staff have set."""
    preparations: list[Preparation] = []
    sworn: dict[str, int] = {}
    """Each seat's side. It outlasts the seat's forces, because what it has read cannot be unread."""
    steps: list[Step] = []
    hits: list[Hit] = []
    stepwise: bool = False
    prepares_late: bool = False
    """Whether requests are taken with the first orders: in a campaign, if it began with no Staff."""
    to_beat: int = 0
    """The best perception roll against whoever is fleeing now."""
    holder: int = 0
    """The side that holds the field at the end, or 0 for neither."""
    moments: list[str] = []
    lost: list[str] = []
    """The names of those who died, were captured or lost their dragon in earlier battles."""
    prepared: str = ""
    """The title of the battle in the table's own pack that this one was laid out from."""
    reserves: dict[str, Contingent] = {}
    """Staff's secret, by their place in that battle's list, from 1. They have no sheets here yet."""
    outset: dict[str, Outset] = {}
    emblems: dict[str, Emblem] = {}
    """By the id of a force that a prepared battle brought on."""
    climb: Climb | None = None
    press: Press | None = None

    @property
    def characters(self) -> list[Force]:
        return self.forces

    @cached_property
    def _places(self) -> dict[str, int]:
        """Where each force last stood in `forces`. It is not saved, and `find` checks what it reads here."""
        return {}

    def find(self, force_id: str) -> Force | None:
        if not force_id:
            return None
        place = self._places.get(force_id, 0)
        if place < len(self.forces) and self.forces[place].id == force_id:
            return self.forces[place]
        self._places.update((force.id, place) for place, force in enumerate(self.forces))
        return next((force for force in self.forces if force.id == force_id), None)

    def force(self, force_id: str) -> Force:
        force = self.find(force_id)
        assert force is not None
        return force

    def host(self, side: int) -> list[Force]:
        return [force for force in self.forces if force.side == side]

    def enemies(self, force: Force) -> list[Force]:
        return [other for other in self.forces if other.side != force.side]

    def side_name(self, side: int) -> str:
        return self.names.first_side if side == 1 else self.names.second_side

    def next(self, *steps: Step) -> None:
        self.steps[:0] = steps


Look = engine.Look[Battle]
Play = engine.Play[Battle]
