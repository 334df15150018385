"""The part of the view that shows a hero's player where they can go, and at what risk."""

from fractions import Fraction
from functools import cache, lru_cache

from msgspec import Struct

from wyrmtable.engine import shared
from wyrmtable.games.cabour.actions.turns import noise_price
from wyrmtable.games.cabour.rules import board, dragon, heroes
from wyrmtable.games.cabour.rules.geometry import Grid
from wyrmtable.games.cabour.rules.mechanics import (
    HARDER,
    HERO_MOVE,
    STATS,
    Stat,
    check_odds,
    floor_odds,
)
from wyrmtable.games.cabour.state import (
    HeroTurn,
    Look,
    mapless,
)

Path = tuple[int, ...]


class Way(Struct):
    path: list[str]
    floor: bool
    fire: bool


class MoveView(Struct):
    square: str
    hurried: Way
    cautious: Way | None


class Reach(Struct):
    """For the hero whose turn it is, sent to whoever plays them."""

    moves: list[MoveView]
    attack_from: list[str]
    hurry_noise: str
    floor_odds: dict[str, str]
    check_odds: dict[Stat, dict[str, dict[str, str]]]
    """For the free-form check: by stat, then by difficulty."""


@shared
def reach_of(look: Look) -> Reach | None:
    fight, turn = look.state, look.state.turn
    if not isinstance(turn, HeroTurn) or fight.questions or not look.plays(turn.hero):
        return None
    hero, grid, terrain = fight.hero(turn.hero), fight.grid, fight.board
    stuck = turn.moved or hero.prone or hero.underground or fight.dragon.carrying == hero.id or mapless(look)
    hurried = {} if stuck else heroes.open_routes(fight, hero, cautious=False)
    careful = {} if stuck else heroes.open_routes(fight, hero, cautious=True)
    floors = frozenset([s for s in grid.within(hero.square, HERO_MOVE) if terrain[s] in board.FLOORS])
    burning = frozenset() if turn.burned else fight.burning
    vantages = dragon.vantages(fight, hero) if fight.fighting and not turn.acted else frozenset()
    return Reach(
        moves=[
            _move(grid, route.path, careful[end].path if end in careful else None, floors, burning)
            for end, route in hurried.items()
        ],
        attack_from=fight.grid.names_of(filter(vantages.__contains__, hurried)),
        hurry_noise=noise_price(look, heroes.hurry_noise(hero)),
        floor_odds=_as_text(floor_odds()),
        check_odds={stat: _by_difficulty(hero.stat(stat), fight.clock.tn) for stat in STATS},
    )


def _move(
    grid: Grid, hurried: Path, careful: Path | None, floors: frozenset[int], burning: frozenset[int]
) -> MoveView:
    fast = _way(grid, hurried, not floors.isdisjoint(hurried), not burning.isdisjoint(hurried))
    slow = None if careful is None else _way(grid, careful, False, not burning.isdisjoint(careful))
    return MoveView(fast.path[-1], fast, slow)


@lru_cache(maxsize=8192)
def _way(grid: Grid, path: Path, floor: bool, fire: bool) -> Way:
    return Way(grid.names_of(path), floor, fire)


@cache
def _by_difficulty(score: int, tn: int) -> dict[str, dict[str, str]]:
    return {name: _as_text(check_odds(score, tn + harder)) for name, harder in HARDER.items()}


def _as_text(odds: dict[str, Fraction]) -> dict[str, str]:
    return {outcome: str(chance) for outcome, chance in odds.items()}
