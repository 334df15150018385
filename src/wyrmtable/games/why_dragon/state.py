"""A hunt, as it is saved."""

from typing import Annotated, Literal

from msgspec import Struct

from wyrmtable import engine
from wyrmtable.chance import Die
from wyrmtable.engine import GameState, Image, Name, Question, Words, about
from wyrmtable.engine.characters.resting import next_step
from wyrmtable.errors import Illegal
from wyrmtable.games.why_dragon.pack import Ways
from wyrmtable.games.why_dragon.rules.mechanics import Grade
from wyrmtable.games.why_dragon.rulings import Rulings
from wyrmtable.games.why_dragon.sheet import BarrierKind, Hunter, Stat

Move = Literal["face_fury", "burn", "throw_sand"]
Ending = Literal["victory", "defeat", "fled"]
Stage = Literal["hunt", "doom", "praise", "spend", "ends", "pieces", "toast", "over"]
Aim = Literal["unveil", "destroy", "take", "kill", "flee"]
CostKind = Literal["wound", "loss", "fall_back", "keepsake"]
Approach = Literal["wary", "bold", "prying", "rallying", "fiery", "dogged"]
TellingKind = Literal["fire", "doom", "life", "legend", "desolation", "shadow", "pieces"]


class Barrier(Struct, kw_only=True):
    id: str
    name: Name
    kind: BarrierKind
    text: Annotated[Words, about("Description")] = ""
    secret: bool = False
    destroyed: bool = False
    holder: str | None = None
    claimed: bool = False
    image: Image = ""
    unveiled: bool = False
    """Whether it began as a Secret, and is one no longer."""
    cracked: bool = False
    """A Scale that a 7–9 has weakened, so that any 7+ now brings it down."""

    @property
    def standing(self) -> bool:
        return not self.destroyed and self.holder is None


class Dragon(Struct):
    name: Name = "The Dragon"
    look: Words = ""
    image: Image = ""


class Keepsake(Struct):
    """What following a Goal has won. It can pay for a 7–9, or come home for the epilogue."""

    hunter: str
    name: str
    kept: str = ""


class Chapter(Struct):
    """A scene of the epilogue."""

    title: str
    passages: list[str] = []


class Roll(Question):
    """Declared while it has no dice; then open to reactions until it settles."""

    hunter: str
    move: Move
    stat: Stat | None
    bonus: int
    danger: Stat
    dice: list[Die] = []
    facing: str | None = None
    sand: list[str] = []
    throwers: list[str] = []
    diminished: bool = False
    may_stop: bool = False
    helpers: list[str] = []
    passed: list[str] = []
    stoked: bool = False
    forced: Grade | None = None


class SandChoice(Question):
    hunter: str


class Consequence(Question):
    """A settled roll that the DM has yet to answer."""

    hunter: str
    helpers: list[str]
    move: Move
    result: Grade
    stat: Stat | None
    danger: Stat
    facing: str | None


class GoalClaim(Question):
    hunter: str


class Consumed(Question):
    hunter: str


class Telling(Question):
    """Words that the rules ask for. `hunter` tells them, or the DM when there is none."""

    hunter: str | None
    kind: TellingKind
    subject: str = ""


class Praise(Question):
    hunter: str
    left: int


class Spend(Question):
    hunter: str


class Toast(Question):
    seat: str


class Challenge(Question):
    """What the autopilot has put at stake. It looks to `hunter`, but anyone may face it."""

    hunter: str
    aim: Aim | Literal["survive", "escape"]
    text: str
    danger: Stat
    ways: Ways
    barrier: str | None = None
    approaches: dict[Stat, Approach] = {}
    prize: Keepsake | None = None


class Opening(Question):
    hunter: str
    text: str


class Cost(Question):
    hunter: str
    helpers: list[str]
    stat: Stat
    loss: str
    options: list[CostKind]
    facing: str | None
    approach: Approach | None = None


class Temptation(Question):
    hunter: str
    text: str
    danger: Stat
    ways: Ways
    prize: Keepsake | None = None


class Bargain(Question):
    hunter: str
    barrier: str
    text: str


class Lull(Question):
    hunter: str
    text: str


class Crossroads(Question):
    """No Hunter is left: bring another, or let the story end."""


Asked = (
    Roll
    | SandChoice
    | Consequence
    | GoalClaim
    | Consumed
    | Telling
    | Praise
    | Spend
    | Toast
    | Challenge
    | Opening
    | Cost
    | Temptation
    | Bargain
    | Lull
    | Crossroads
)


class Plot(Struct):
    """What the autopilot DM remembers."""

    beats: list[Literal["peril", "fang", "temptation", "opening", "kill", "rest"]] = []
    told: dict[str, list[int]] = {}
    threatened: bool = False
    last_move: str = ""
    fangs_faced: list[str] = []
    last_scene: int = 0
    """In a race, the scene after which the Dragon wins."""
    pressed_in: int = 0
    """The last scene in which a bold approach won an opening, since each has only one to win."""
    in_company: bool = False
    """Whether several Hunters were in the first scene, which shortens a race."""
    length: Literal["short", "long"] | None = None
    """Where a player may still choose it."""
    added: list[str] = []
    """The ids of the Barriers that choosing a long hunt added."""
    cornered: bool = False
    """Whether the Hunters have been to the lair."""


class RaisedToast(Struct):
    name: str
    wish: str
    highlight: str


class Hunt(GameState[Rulings, Asked], kw_only=True):
    stage: Stage = "hunt"
    dragon: Dragon | None = None
    hunters: list[Hunter] = []
    barriers: list[Barrier] = []
    scene: int = 0
    place: str = ""
    resting: bool = False
    ending: Ending | None = None
    praised: list[str] = []
    spenders: list[str] = []
    plot: Plot | None = None
    spotlight: str | None = None
    """By post, the Hunter who is asked what they do."""
    fresh_success: Roll | None = None
    """A 10+ that has settled, which Sand can reopen until the next roll or the DM's next move."""
    toasts: list[RaisedToast] | None = None
    """None until the Toast begins, and for good where it began in 0.1.0, which kept it only in the story."""
    dragons_met: list[str] = []
    """The Dragons of a campaign's earlier hunts, the latest last."""
    keepsakes: list[Keepsake] = []
    epilogue: list[Chapter] = []

    def hunter(self, hunter_id: str) -> Hunter:
        for hunter in self.hunters:
            if hunter.id == hunter_id:
                return hunter
        raise Illegal("There is no such Hunter at this table.")

    def barrier(self, barrier_id: str | None) -> Barrier:
        for barrier in self.barriers:
            if barrier.id == barrier_id:
                return barrier
        raise Illegal("That Barrier is not on the table.")

    @property
    def may_hold_secrets(self) -> bool:
        """Whether a Barrier may be Secret, as far as the players can tell."""
        return self.rulings.hide_secret_count or any(barrier.secret for barrier in self.barriers)

    def standing(self, kind: BarrierKind) -> list[Barrier]:
        return [barrier for barrier in self.barriers if barrier.kind == kind and barrier.standing]

    def pieces(self, hunter: Hunter) -> list[Barrier]:
        return [barrier for barrier in self.barriers if barrier.holder == hunter.id]

    def keepsakes_of(self, hunter: Hunter) -> list[Keepsake]:
        return [keepsake for keepsake in self.keepsakes if keepsake.hunter == hunter.id]

    def powers(self, hunter: Hunter) -> dict[str, str]:
        """The names, by id, of what the Hunter can Burn with: pieces of this Dragon, and of earlier ones."""
        ids = {piece.name: f"kept-{at}" for at, piece in enumerate(hunter.kept, 1)}
        kept = {piece: name for name, piece in ids.items()}
        return {piece.id: piece.name for piece in self.pieces(hunter)} | kept

    @property
    def next_change(self) -> float | None:
        return next_step((one.resting_since for one in self.hunters), self.rulings.healing_days)

    @property
    def characters(self) -> list[Hunter]:
        return self.hunters

    @property
    def hunting(self) -> bool:
        return self.stage == "hunt"

    @property
    def has_begun(self) -> bool:
        """The autopilot frames the first scene as soon as a table opens, so that alone does not count."""
        return not self.hunting or self.scene > 1 or any(hunter.rolls for hunter in self.hunters)

    @property
    def dragon_name(self) -> str:
        return self.dragon.name if self.dragon else "The Dragon"

    @property
    def threatened(self) -> bool:
        return self.plot is not None and self.plot.threatened


Look = engine.Look[Hunt]
Play = engine.Play[Hunt]
