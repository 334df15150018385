"""Where a sensible hero would go, judging only by what the players have seen."""

from collections.abc import Callable, Collection
from functools import lru_cache

from wyrmtable.games.cabour import board, dragon, maps
from wyrmtable.games.cabour.board import NEIGHBOURS, SQUARES, Route
from wyrmtable.games.cabour.heroes import first_floor, open_routes
from wyrmtable.games.cabour.mechanics import WEAPONS, Band, band
from wyrmtable.games.cabour.state import Encounter, Hero, Sight

_LOST = 99


@lru_cache(maxsize=256)
def _ring(centre: int, answer: Band, close: int, near: int) -> frozenset[int]:
    return frozenset(
        s for s in SQUARES if s != centre and band(board.distance(s, centre), close, near) == answer
    )


def _fitting(fight: Encounter, quarry: str, squares: list[int]) -> list[int]:
    close, near = fight.rulings.close, fight.rulings.near
    for hint in fight.hints:
        if hint.quarry == quarry and not hint.stale:
            ring = _ring(hint.square, hint.band, close, near)
            fits = [square for square in squares if square in ring]
            squares = fits or squares
    return squares


def dragon_suspects(fight: Encounter) -> list[int]:
    unseen = [square for square in SQUARES if not fight.explored[square]]
    return _fitting(fight, "dragon", [square for square in unseen if fight.board[square] in ".h"] or unseen)


def relic_suspects(fight: Encounter) -> list[int]:
    return (
        [fight.relic.square]
        if fight.relic.located
        else _fitting(fight, "relic", maps.relic_sites(fight.board))
    )


def seeks_relic(fight: Encounter, hero: Hero) -> bool:
    """A party of three or more can spare its wisest."""
    party = [other for other in fight.heroes if other.status == "up"]
    if fight.relic.holder or len(party) < 3 or hero is not max(party, key=lambda other: other.wisdom):
        return False
    return fight.phase == "lurking" or (fight.relic.located and hero.square == fight.relic.square)


def fallen_friends(fight: Encounter) -> list[Hero]:
    """Those worth going to: not carried off, at the bottom of the chasm, or lying in fire."""
    fallen = [hero for hero in fight.heroes if hero.status == "down" and hero.id != fight.dragon.carrying]
    return [hero for hero in fallen if fight.board[hero.square] != "~" and hero.square not in fight.burning]


def goals(look: Sight, hero: Hero) -> Collection[int]:
    fight = look.state
    if seeks_relic(fight, hero):
        return relic_suspects(fight)
    if fight.phase == "lurking":
        return [friend.square for friend in fallen_friends(fight)] or dragon_suspects(fight)
    assert fight.dragon.square is not None
    return [square for square in board.within(fight.dragon.square, 2) if fight.board[square] != "~"]


def _merit(look: Sight, hero: Hero, goal: Collection[int]) -> Callable[[int], float]:
    """What ending on a square achieves this turn. Zero is nothing."""
    fight, wanted = look.state, set(goal)
    fallen = {near for friend in fallen_friends(fight) for near in NEIGHBOURS[friend.square]}
    friends = [other.square for other in fight.heroes if other.exposed and other is not hero]
    if seeks_relic(fight, hero):
        return lambda square: 10.0 * (square in wanted)
    if fight.phase == "lurking":
        if fallen:
            return lambda square: 10.0 * (square in fallen)
        return lambda square: 2.0 * len(wanted.intersection(NEIGHBOURS[square]))
    melee, warned = WEAPONS[hero.weapon].reach == 1, fight.dragon.warned_in is not None

    def in_battle(square: int) -> float:
        if not dragon.why_not_attack(look, hero, square):
            merit = 20.0 + (0 if melee else min(fight.gap(square), 8) / 2)
        elif melee and fight.airborne and any(board.distance(square, friend) <= 2 for friend in friends):
            merit = 8.0
        else:
            merit = 0.0
        merit += 12.0 * (square in fallen)
        if merit and warned:
            merit += min((board.distance(square, friend) for friend in friends), default=0) / 2
        return merit

    return in_battle


def best_move(look: Sight, hero: Hero) -> tuple[int, bool] | None:
    """Where to go and whether cautiously, or None to stay."""
    fight, goal = look.state, goals(look, hero)
    options = {hero.square: Route(0, 0, ())} | open_routes(fight, hero, cautious=False)
    burning, merit = fight.burning, _merit(look, hero, goal)
    merits = {square: merit(square) for square in options}
    if not any(merits.values()):
        steps = board.steps_to(fight.board, goal)
        if hero.square not in steps:
            steps = board.steps_to(fight.board, goal, leaping=True)
        merits = {square: -3.0 * steps.get(square, _LOST) for square in options}

    def worth(square: int) -> float:
        route = options[square]
        return (
            merits[square]
            - 1.2 * route.hazards
            - 5 * (square in burning)
            - (0.6 if route.cost > 2 else 0)
            - 0.01 * route.cost
        )

    square = max(options, key=worth)
    if square == hero.square:
        return None
    route = options[square]
    return square, route.cost <= 2 and (
        fight.phase == "lurking" or first_floor(fight, route.path) is not None
    )


def best_leap(look: Sight, hero: Hero) -> int | None:
    """Only where no walk would get there."""
    fight = look.state
    leaps = board.leaps(fight.board, hero.square)
    if not leaps or hero.square in (steps := board.steps_to(fight.board, goals(look, hero))):
        return None
    return min((square for square in leaps if square in steps), key=steps.__getitem__, default=None)
