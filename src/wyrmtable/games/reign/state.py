"""A lasting roster, the fight at hand, and the fights before it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from wyrmtable import engine
from wyrmtable.engine import Audience, GameState, Question, Term, about
from wyrmtable.engine.packs.ladders import Climb
from wyrmtable.games.reign.rulings import Rulings
from wyrmtable.games.reign.sheet import Fighter, Short, Skill

Side = Annotated[Literal["first", "second"], about("Side", first="First side", second="Second side")]
SIDES: tuple[Side, Side] = ("first", "second")
Stage = Literal["muster", "initiative", "fighting", "aftermath", "over"]
Status = Literal["fighting", "down", "escaped", "captured", "withdrawn", "dead"]
Terms = Literal["capture", "release"]
Terrain = Literal["none", "both", "first", "second"]
Use = Annotated[Literal["attack", "defence"], about("Used for", attack="Attack", defence="Defence")]
CompanionRole = Literal["helps", "fights", "stays"]
FirstStrike = Annotated[Literal["rolled", "fighters", "foes"], about("Who strikes first")]
Entrance = Annotated[
    Literal["open", "ambush", "reserve"],
    about("They begin", open="In the open", ambush="In ambush", reserve="Held back"),
]

MOST_ON_A_SIDE = 12
MOST_GROUPS = 48
LAST_CUE = 30


class Roll(Struct):
    who: str
    skill: Skill
    die: int
    """0 for Foresight, which has none."""
    terms: list[Term]
    total: int
    entered: bool = False


class Agreement(Struct, frozen=True):
    opponent: str
    use: Use
    skill: Skill


class Combatant(Struct):
    """A fighter's part in one fight."""

    id: str
    side: Side
    status: Status = "fighting"
    companion: CompanionRole = "helps"
    roll: Roll | None = None
    initiative: Annotated[int, Meta(ge=-999, le=999)] | None = None
    foresight: int | None = None
    """The Tactics that they lend to their allies, if they lead."""
    acted: Annotated[bool, about("Has acted this round")] = False
    defending: Annotated[bool, about("Has Defense’s +1")] = False
    surprised: bool = False
    out_of_sight: bool = False
    marks: Annotated[int, Meta(ge=0, le=3), about("Retreat successes")] = 0
    ambushed: list[str] = []
    """Those whom they have tried to ambush."""
    agreed: list[Agreement] = []
    offered_on: int = -1
    """The turn of their latest offer of surrender."""
    refused: Annotated[bool, about("Their surrender was refused")] = False
    treacherous: bool = False
    felled_by: str = ""
    to_describe: str = ""
    harm: int = 0
    came: int = 0
    """The round in which a latecomer joined."""
    lurked: bool = False


class Lurker(Struct):
    id: str
    side: Side
    audience: Audience


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    """Foes of one kind, in a prepared fight."""

    foe: Short
    count: Annotated[int, Meta(ge=1, le=MOST_ON_A_SIDE), about("How many")] = 1
    side: Side = "second"
    entrance: Entrance = "open"
    round: Annotated[int, Meta(ge=1, le=LAST_CUE), about("Come on in round")] = 1
    foresight: Annotated[bool, about("Leads with Foresight")] = False


class Edge(Struct, frozen=True):
    """What a scenario changes about everyone on one side."""

    bonus: int = 0
    health: int = 0
    relentless: bool = False


class Prepared(Struct):
    """What is still to come of a pack's fight. All but its title is Staff's secret."""

    title: str
    first_strike: FirstStrike
    edges: tuple[Edge, Edge]
    held: dict[str, Group]
    """By their place in the pack's list, from 1. They have no sheets here until they come on."""
    springing: list[Group] = []
    """Ambushers who have had their cue, and whose turn to roll has not yet come."""
    leaders: list[str] = []


class Press(Struct):
    """A Combat Action that is being repeated, and how things stood when it was chosen."""

    who: str
    target: str
    """Nobody, for a Retreat."""
    skill: Skill
    harm: int
    standing: list[str]
    left: int


class Fight(Struct):
    number: int = 1
    stage: Stage = "muster"
    title: Short = ""
    terrain: Terrain = "none"
    ladder: list[Combatant] = []
    lurkers: list[Lurker] = []
    narrated: bool = False
    round: int = 0
    turns: int = 0
    free: list[str] = []
    """Who is still to act in an Ambush's free round, before the ladder resumes."""
    winner: Side | None = None
    backed_out: list[str] = []
    """Who stood aside after rolling, and so may not come back for better dice."""
    prepared: Prepared | None = None
    first_terrain: Terrain | None = None
    """As it was when the first round began."""
    press: Press | None = None

    def find(self, who: str) -> Combatant | None:
        for combatant in self.ladder:
            if combatant.id == who:
                return combatant
        return None

    def of(self, who: str) -> Combatant:
        for combatant in self.ladder:
            if combatant.id == who:
                return combatant
        raise KeyError(who)

    def standing(self, side: Side) -> list[Combatant]:
        return [c for c in self.ladder if c.side == side and c.status == "fighting"]

    def foes(self, of: Combatant | Lurker) -> list[Combatant]:
        return [c for c in self.ladder if c.side != of.side and c.status == "fighting"]

    def is_standing(self, who: str) -> bool:
        combatant = self.find(who)
        return combatant is not None and combatant.status == "fighting"

    def current(self) -> Combatant | None:
        if self.stage != "fighting":
            return None
        if self.free:
            return self.of(self.free[0])
        for combatant in self.ladder:
            if not combatant.acted and combatant.status == "fighting":
                return combatant
        return None


class Veteran(Struct):
    name: str
    side: Side
    status: Status
    harm: int


class PastFight(Struct):
    number: int
    title: str
    ended: float
    rounds: int
    verdict: str
    fighters: list[Veteran]


class Contest(Question):
    """An opposed roll whose first die is down."""

    kind: Literal["attack", "ambush", "retreat"]
    roll: Roll
    waiting: list[str]
    answers: list[Roll] = []
    takes_turn: bool = True


class Proposal(Question):
    who: str
    to: str
    use: Use
    skill: Skill


class StoryOrder(Question):
    who: str
    to: str
    order: list[str]


class Surrender(Question):
    who: str
    to: str
    feigned: bool
    insiders: Audience
    terms: Terms | None = None
    """Set once it is accepted, while it waits for Staff."""


class Fate(Question):
    who: str
    to: str
    plea: Literal["awaited", "yielded", "defiant", "silent"]
    leave: Literal["unasked", "asked", "given", "denied"] = "unasked"
    """Staff's leave to kill."""


Asked = Contest | Proposal | StoryOrder | Surrender | Fate


class Reign(GameState[Rulings, Asked]):
    fighters: dict[str, Fighter] = {}
    fight: Fight = field(default_factory=Fight)
    past: list[PastFight] = []
    set_aside: Fight | None = None
    """The muster that a duel has interrupted."""
    climb: Climb | None = None

    @property
    def characters(self) -> Iterable[Fighter]:
        return self.fighters.values()

    def name(self, who: str) -> str:
        return self.fighters[who].name


Look = engine.Look[Reign]
Play = engine.Play[Reign]
