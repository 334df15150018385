"""The encounter, as it is saved."""

from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from wyrmtable import engine
from wyrmtable.engine import GameState, Question, Words, about
from wyrmtable.engine.characters.resting import next_step
from wyrmtable.errors import Illegal
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.rules.board import TERRAIN, painted
from wyrmtable.games.cabour.rules.geometry import (
    MOST_SQUARES,
    USUAL_HEIGHT,
    USUAL_START,
    USUAL_WIDTH,
    Grid,
    Side,
    Square,
    grid_of,
)
from wyrmtable.games.cabour.rules.mechanics import PATIENCE, Attack, Band, Noise
from wyrmtable.games.cabour.rules.scaling import Might, might
from wyrmtable.games.cabour.rulings import AS_RELEASED, Rulings, When
from wyrmtable.games.cabour.sheet import FullHp, Hero, Hp
from wyrmtable.games.cabour.sheet import Power as Power

DRAGON = "dragon"
UNNAMED = "the dragon"
CABOUR = "Cabour"
HIGHEST_TN = 40
_SQUARE_OF = attrgetter("square")
_LETTERS = "".join(TERRAIN).encode()
Phase = Literal["setup", "lurking", "hunting", "flying", "over"]
Outcome = Literal["victory", "defeat", "fled"]
Title = Annotated[str, Meta(max_length=80)]
Step = Literal["tick", "alarm", "retreat", "next", "extra", "dragon", "round", "patience"]


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


class Dragon(Struct, kw_only=True):
    name: Title = UNNAMED
    """As it stands in mid-sentence."""
    hp: Hp = 0
    max_hp: FullHp = 1
    square: Square | None = None
    speed: Annotated[int, Meta(ge=0, le=20), about("MV")] = 0
    warned_in: int | None = None
    unwarned: list[str] = []
    """Heroes who have not had a turn since the warning."""
    breathed_in: int = 0
    carrying: str | None = None
    seized_in: int = 0
    pinned_until: int = 0
    matched_to: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many heroes it was scaled for, if it was."""
    guise: Title = ""
    """The name of its looks in the pack, once it is found."""
    struck_by: str | None = None
    """Who wounded it last."""

    @property
    def title(self) -> str:
        return capitalised(self.name)

    @property
    def is_named(self) -> bool:
        return self.name != UNNAMED


class Entrance(Struct):
    square: Square
    revealed: bool = False


class Relic(Struct, kw_only=True):
    square: Square = 0
    power: Power = "ground"
    text: Words = ""
    effort: Annotated[int, Meta(ge=0, le=99)] = 0
    located: bool = False
    holder: str | None = None
    spent: Annotated[bool, about("Power used")] = False
    waiting: bool = False
    """Its power has been invoked, and takes effect at the next breath or blow."""


class Hint(Struct):
    quarry: Literal["dragon", "relic"]
    square: Square
    band: Band
    stale: bool = False
    scale: tuple[int, int] | None = None
    """How far close and near reached when it was given."""


class Fire(Struct, frozen=True, cache_hash=True):
    squares: tuple[Square, ...]
    last_round: int


@lru_cache(maxsize=16)
def _ablaze(*fires: Fire) -> frozenset[int]:
    return frozenset().union(*[fire.squares for fire in fires])


class Clock(Struct):
    tn: Annotated[int, Meta(ge=1, le=HIGHEST_TN), about("TN")] = 10
    timer: Annotated[int, Meta(ge=1, le=20)] = 1
    round: int = 0
    fresh: bool = False
    """The timer was rolled during this turn, which therefore does not count against it."""


class HeroTurn(Struct, tag=True):
    hero: str
    began_at: Square
    moved: bool = False
    acted: bool = False
    burned: bool = False
    noise: Noise = "quiet"
    unseen: bool = False
    """It began in hiding."""
    attacked: bool = False


class DragonTurn(Struct, tag=True):
    extra: bool
    attacks: Annotated[list[Attack], Meta(max_length=3)]
    moved: bool = False
    smashed: bool = False
    by_instinct: bool = False
    came_from: Square | None = None
    flames: tuple[Square, ...] = ()
    """Where it has breathed this turn."""


class Save(Question):
    hero: str
    against: Literal["breath", "fall", "wings"]
    target: int
    damage: int = 0
    cover: bool = False
    lethal: bool = True


class NoiseCall(Question):
    hero: str
    suggested: Noise


class Ambush(Question):
    """The referee aims the breath from the dragon's entrance."""


class Exit(Question):
    hero: str


class Clue(Question):
    """On the table's own board, the referee says what a search finds."""

    hero: str
    quarry: Literal["dragon", "relic"]
    device: bool


class Ending(Question):
    outcome: Outcome


Asked = Save | NoiseCall | Ambush | Exit | Clue | Ending


class Encounter(GameState[Rulings, Asked], kw_only=True, dict=True):
    phase: Phase = "setup"
    place: Title = CABOUR
    """As it stands in mid-sentence."""
    width: Side = USUAL_WIDTH
    height: Side = USUAL_HEIGHT
    board: Annotated[str, Meta(max_length=MOST_SQUARES)] = ""
    wrecked: list[tuple[Square, Annotated[str, Meta(pattern="^[Tort=]$", max_length=1)]]] = []
    """Each square that play has destroyed, in order, with what stood there."""
    backdrop: Backdrop | None = None
    start: Square = USUAL_START
    """Where heroes arrive."""
    map_seed: int = 0
    own_map: bool = False
    """Whether it is a pack's or the referee's, which no seed makes."""
    heroes: Annotated[list[Hero], Meta(max_length=100)] = []
    dragon: Dragon = field(default_factory=Dragon)
    entrances: Annotated[list[Entrance], Meta(max_length=6)] = []
    lair: Annotated[int, Meta(ge=0, le=5)] = 0
    """Which entrance hides the dragon."""
    relic: Relic = field(default_factory=Relic)
    hints: list[Hint] = []
    explored: bytearray = field(default_factory=lambda: bytearray(USUAL_WIDTH * USUAL_HEIGHT))
    fires: list[Fire] = []
    clock: Clock = field(default_factory=Clock)
    turn: HeroTurn | DragonTurn | None = None
    next_hero: Annotated[int, Meta(ge=0, le=100)] = 0
    steps: list[Step] = []
    """What happens by itself once no question is open, in order."""
    ambushes: int = 0
    furthest: int = 1
    outcome: Outcome | None = None
    dragon_dead: bool = False
    has_solo_rulings: bool = False
    """Set as the board is laid, so a save that has a board without it is from before those rulings."""

    def __post_init__(self) -> None:
        """Keeps an old save to its rules, and checks the bounds that depend on the board's size."""
        if self.board and not self.has_solo_rulings:
            self.rulings, self.has_solo_rulings = replace(self.rulings, **AS_RELEASED), True
        size = self.width * self.height
        if len(self.board) not in (0, size) or self.board.encode().translate(None, _LETTERS):
            raise ValueError(f"The board must be {self.width} by {self.height} letters of terrain")
        turn = self.turn
        squares = [self.start, self.relic.square, self.dragon.square or 0]
        squares += map(_SQUARE_OF, (*self.heroes, *self.entrances, *self.hints))
        if self.wrecked:
            squares.append(max(self.wrecked)[0])
        for fire in self.fires:
            squares += fire.squares
        if turn:
            squares += (turn.began_at,) if isinstance(turn, HeroTurn) else (turn.came_from or 0, *turn.flames)
        if max(squares) >= size or len(self.explored) != size:
            raise ValueError("Something is off the board")

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height)

    def resize(self, grid: Grid) -> None:
        self.width, self.height, self.grid = grid.width, grid.height, grid

    def wreck(self, squares: list[int], letter: str) -> None:
        self.wrecked += [(square, self.board[square]) for square in squares]
        self.board = painted(self.board, squares, letter)

    @property
    def unwrecked(self) -> str:
        letters = bytearray(self.board, "ascii")
        for square, letter in reversed(self.wrecked):
            letters[square] = ord(letter)
        return letters.decode()

    @property
    def next_change(self) -> float | None:
        return next_step((one.resting_since for one in self.heroes), self.rulings.healing_days)

    @property
    def characters(self) -> list[Hero]:
        return self.heroes

    def hero(self, hero_id: str) -> Hero:
        for hero in self.heroes:
            if hero.id == hero_id:
                return hero
        raise Illegal("There is no such hero at this table.")

    @property
    def anyone_up(self) -> bool:
        for hero in self.heroes:  # noqa: SIM110 (asked at every step of play, where any() is slow)
            if hero.status == "up":
                return True
        return False

    @property
    def might(self) -> Might:
        return might(self.rulings, self.dragon.matched_to)

    @property
    def fighting(self) -> bool:
        return self.phase in ("hunting", "flying")

    @property
    def pinned(self) -> bool:
        return self.dragon.pinned_until >= self.clock.round > 0

    @property
    def airborne(self) -> bool:
        return self.phase == "flying" and self.dragon.hp > 0 and not self.pinned

    @property
    def warned(self) -> bool:
        """A warning of the breath holds until the end of the next round."""
        return self.dragon.warned_in is not None and self.dragon.warned_in >= self.clock.round - 1

    def quarry_name(self, quarry: str) -> str:
        return self.dragon.name if quarry == DRAGON else "the relic"

    def scale_of(self, hint: Hint) -> tuple[int, int]:
        return hint.scale or (self.rulings.close, self.rulings.near)

    @property
    def burning(self) -> frozenset[int]:
        return _ablaze(*self.fires)

    def gap(self, square: int) -> int:
        """From the dragon's token to a square."""
        assert self.dragon.square is not None
        return self.grid.distances_from_dragon(self.dragon.square)[square]


Look = engine.Look[Encounter]
Play = engine.Play[Encounter]


def mapless(look: Look) -> bool:
    """Whether positions are on the table's own board, which the autopilot cannot see."""
    return look.state.rulings.miniatures and not look.room.solo


def holds(look: Look, when: When) -> bool:
    """Whether a ruling is in force. A pack's simulation is a forecast for a referee, and is not solo play."""
    if when != "solo":
        return when == "always"
    room = look.room
    return room.solo and not room.in_campaign and (room.pack is None or bool(room.seats))


def is_brisk(look: Look) -> bool:
    """Whether people are playing under brisk turns."""
    return bool(look.room.seats) and holds(look, look.state.rulings.brisk_turns)


def last_lurking_round(look: Look) -> int | None:
    return PATIENCE if holds(look, look.state.rulings.short_lurk) else None


def matched_party(look: Look) -> int:
    """How many heroes the dragon would be scaled for, if the encounter began now."""
    return len(look.state.heroes) if holds(look, look.state.rulings.scaled_dragon) else 0


def why_begun(look: Look) -> str | None:
    return None if look.state.phase == "setup" else "The encounter has begun."


def why_over(look: Look) -> str | None:
    return "The encounter is over." if look.state.phase == "over" else None
