"""What a seat sees of the encounter. Squares are named, as "C7"."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from wyrmtable.engine import CharacterCard, Internal, WorkedOut, card_of, section, shared
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.lore import Guise
from wyrmtable.games.cabour.pack import READY_MADE, pack_of
from wyrmtable.games.cabour.reach import Reach, reach_of
from wyrmtable.games.cabour.rules import dragon, heroes
from wyrmtable.games.cabour.rules.board import TERRAIN, Terrain
from wyrmtable.games.cabour.rules.mechanics import (
    AMBUSH_TN,
    RELIC_EFFORT,
    STAT_POINTS,
    STATS,
    WEAPONS,
    Band,
    Stat,
    WeaponKind,
)
from wyrmtable.games.cabour.secrets import Secrets, secrets_of
from wyrmtable.games.cabour.sheet import Hero, Order, Status
from wyrmtable.games.cabour.state import (
    DRAGON,
    Encounter,
    HeroTurn,
    Hint,
    Look,
    Outcome,
    Phase,
    last_lurking_round,
    mapless,
)
from wyrmtable.games.cabour.voice import guises_at


class StatView(Struct):
    stat: Stat
    score: int
    lost: int


@card_of(Hero)
class HeroView(CharacterCard, kw_only=True):
    stats: list[StatView]
    hp: Annotated[int, WorkedOut]
    max_hp: int
    defence: int
    weapon: WeaponKind
    reach: int
    square: Annotated[str | None, WorkedOut]
    status: Status
    underground: bool
    carried: bool
    prone: bool
    hiding: bool
    readied: bool
    order: Annotated[Order, WorkedOut]
    mine: bool


class DragonView(Struct):
    square: str
    """The top left of its 2×2 token."""
    condition: str
    speed: int
    airborne: bool
    pinned: bool
    warned: bool
    guise: Guise | None


class RelicView(Struct):
    square: str | None
    effort: int
    needed: int
    holder: str | None
    name: str
    power: str
    spent: bool
    waiting: bool
    emblem: str
    """Its power's, once it is out of the ground."""


class HintView(Struct):
    quarry: Literal["dragon", "relic"]
    square: str
    band: Band
    least: int
    most: int | None
    """The distances that the band stands for."""
    stale: bool


class FireView(Struct):
    squares: list[str]
    rounds_left: int


class TurnView(Struct):
    who: str
    moved: bool
    acted: bool
    extra: bool


class EncounterView(Struct):
    phase: Phase
    outcome: Outcome | None
    mapless: bool
    rows: list[str]
    """The terrain from the top, 8 to 60 squares each way. Column AA follows Z."""
    first_rows: Internal[list[str] | None]
    """With a backdrop, the terrain as play began, which the picture shows. What differs is wreckage."""
    backdrop: Internal[Backdrop | None]
    """Before play, the referee sets it, and the size, by `set_map`."""
    start: str
    """Where heroes arrive. Before play, the referee moves it by `place`, with "start" as `what`."""
    dragon_name: str
    """As it stands in mid-sentence, such as "the dragon". Its portrait is in the cast, once it is found."""
    place: str
    """Likewise, such as "Cabour"."""
    legend: dict[str, Terrain]
    explored: list[str]
    """Rows of 1s and 0s: a 1 holds no hidden entrance, since a hero has been beside it."""
    round: int
    last_lurking_round: Internal[int | None]
    """By a house ruling, the dragon comes out by itself when this round ends."""
    tn: int
    ambush_tn: int
    stat_points: int
    timer: int | None
    timer_counts: Literal["turns", "rounds"]
    turn: TurnView | None
    heroes: list[HeroView]
    dragon: DragonView | None
    entrances: list[str]
    relic: RelicView | None
    hints: list[HintView]
    fires: list[FireView]
    reach: Reach | None
    secrets: Secrets | None


def view_of(look: Look) -> EncounterView:
    secrets = secrets_of(look) if look.is_referee else None
    return EncounterView(**_public(look), heroes=_heroes(look), reach=reach_of(look), secrets=secrets)


@shared
def _public(look: Look) -> dict[str, Any]:
    fight, clock = look.state, look.state.clock
    timed = fight.fighting or (fight.phase == "lurking" and fight.rulings.lurking_timer)
    return {
        "phase": fight.phase,
        "outcome": fight.outcome,
        "mapless": mapless(look),
        **_terrain(look),
        "backdrop": fight.backdrop,
        "start": fight.grid.name_of(fight.start),
        "dragon_name": fight.dragon.name,
        "place": fight.place,
        "legend": TERRAIN,
        "explored": _explored(look),
        "round": clock.round,
        "last_lurking_round": last_lurking_round(look),
        "tn": clock.tn,
        "ambush_tn": AMBUSH_TN,
        "stat_points": STAT_POINTS,
        "timer": clock.timer if timed else None,
        "timer_counts": fight.rulings.timer_counts,
        "turn": _turn(fight),
        "dragon": _dragon(look),
        "entrances": fight.grid.names_of(
            sorted([entrance.square for entrance in fight.entrances if entrance.revealed])
        ),
        "relic": _relic(look),
        "hints": _hints(look),
        "fires": _fires(look),
    }


@section(lambda look: (look.state.board, look.state.width, look.state.wrecked, look.state.backdrop))
def _terrain(look: Look) -> dict[str, Any]:
    fight, rows = look.state, look.state.grid.rows
    return {"rows": rows(fight.board), "first_rows": rows(fight.unwrecked) if fight.backdrop else None}


@section(lambda look: (look.state.explored, look.state.width))
def _explored(look: Look) -> list[str]:
    return look.state.grid.rows(look.state.explored.hex()[1::2])


@section(lambda look: (look.state.fires, look.state.clock.round, look.state.width))
def _fires(look: Look) -> list[FireView]:
    fight = look.state
    return [
        FireView(fight.grid.names_of(fire.squares), fire.last_round - fight.clock.round)
        for fire in fight.fires
    ]


@section(lambda look: (look.state.hints, look.state.width))
def _hints(look: Look) -> list[HintView]:
    return [_hint(look.state, hint) for hint in look.state.hints]


def _hint(fight: Encounter, hint: Hint) -> HintView:
    close, near = fight.scale_of(hint)
    spans: dict[Band, tuple[int, int | None]] = {
        "close": (1, close),
        "near": (close + 1, near),
        "far": (max(close, near) + 1, None),
    }
    return HintView(hint.quarry, fight.grid.name_of(hint.square), hint.band, *spans[hint.band], hint.stale)


def _turn(fight: Encounter) -> TurnView | None:
    turn = fight.turn
    if isinstance(turn, HeroTurn):
        return TurnView(turn.hero, turn.moved, turn.acted, extra=False)
    return TurnView(DRAGON, turn.moved, not turn.attacks, turn.extra) if turn else None


@section(lambda look: (look.state.heroes, look.state.dragon.carrying, look.state.width))
def _heroes(look: Look) -> list[HeroView]:
    return [_hero(look, hero) for hero in look.state.heroes]


@section(lambda look, hero: (hero, look.state.dragon.carrying == hero.id, look.state.width))
def _hero(look: Look, hero: Hero) -> HeroView:
    return HeroView(
        **HeroView.shown(look, hero),
        stats=[StatView(stat, hero.stat(stat), hero.lost.count(stat)) for stat in STATS],
        hp=0 if hero.is_dead else hero.hp,
        defence=hero.defence,
        reach=WEAPONS[hero.weapon].reach,
        square=look.state.grid.name_of(hero.square) if hero.on_board else None,
        carried=look.state.dragon.carrying == hero.id,
        order=hero.order or "own",
        mine=look.plays(hero.id),
    )


def _dragon(look: Look) -> DragonView | None:
    fight, beast = look.state, look.state.dragon
    if beast.square is None:
        return None
    condition = "Dead" if fight.dragon_dead else dragon.condition(fight)
    warned = fight.warned and fight.fighting and beast.hp > 0
    return DragonView(
        fight.grid.name_of(beast.square),
        condition,
        beast.speed,
        fight.airborne,
        fight.pinned,
        warned,
        guises_at(look).get(beast.guise),
    )


def _relic(look: Look) -> RelicView | None:
    fight, relic = look.state, look.state.relic
    if not relic.located:
        return None
    name, power = heroes.relic_words(fight) if relic.holder else ("The relic", "")
    square = None if relic.holder else fight.grid.name_of(relic.square)
    own, usual = (getattr(pack.powers, relic.power).emblem for pack in (pack_of(look), READY_MADE))
    emblem = (own or usual) if relic.holder else ""
    return RelicView(
        square, relic.effort, RELIC_EFFORT, relic.holder, name, power, relic.spent, relic.waiting, emblem
    )
