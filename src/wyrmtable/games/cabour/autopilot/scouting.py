"""Where a sensible hero would go, judging only by what the players have seen."""

from collections.abc import Mapping, Set

from wyrmtable.games.cabour.autopilot import suspects
from wyrmtable.games.cabour.rules import board, dragon, routes
from wyrmtable.games.cabour.rules.distances import Mask, mask_of, steps_to
from wyrmtable.games.cabour.rules.geometry import MOST_SQUARES
from wyrmtable.games.cabour.rules.heroes import first_floor, open_leaps, walk_of, with_room
from wyrmtable.games.cabour.rules.mechanics import CAUTIOUS_MOVE, WEAPONS
from wyrmtable.games.cabour.rules.routes import Route
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look

_LOST = MOST_SQUARES
_SPREAD_ENOUGH = 20
_BURN = 5


def seeks_relic(fight: Encounter, hero: Hero) -> bool:
    """A party of three or more can spare its wisest."""
    relic = fight.relic
    if relic.holder or not (fight.phase == "lurking" or (relic.located and hero.square == relic.square)):
        return False
    party = [other for other in fight.heroes if other.status == "up"]
    return len(party) >= 3 and hero is max(party, key=lambda other: other.wisdom)


def fallen_friends(fight: Encounter) -> list[Hero]:
    """Those worth going to: not carried off, at the bottom of the chasm, or lying in fire."""
    fallen = [hero for hero in fight.heroes if hero.status == "down" and hero.id != fight.dragon.carrying]
    return [hero for hero in fallen if fight.board[hero.square] != "~" and hero.square not in fight.burning]


def needs_relic(fight: Encounter) -> bool:
    """Whether its power would do good now."""
    match fight.relic.power:
        case "ground":
            return fight.airborne
        case "ward":
            return fight.warned
        case "mend":
            return bool(fallen_friends(fight))
    return fight.fighting


def goals(look: Look, hero: Hero) -> Mask:
    fight = look.state
    if seeks_relic(fight, hero):
        return suspects.as_mask(fight.grid, suspects.for_relic(fight))
    if fight.phase == "lurking":
        fallen = mask_of({friend.square for friend in fallen_friends(fight)})
        return fallen or suspects.as_mask(fight.grid, suspects.for_dragon(fight))
    return _around_dragon(fight)


def _around_dragon(fight: Encounter) -> Mask:
    assert fight.dragon.square is not None
    return mask_of([s for s in fight.grid.within(fight.dragon.square, 2) if fight.board[s] != "~"])


def steps_to_dragon(look: Look, hero: Hero) -> dict[int, int]:
    """On foot, from the hero's square and from each known entrance, once it is in the open."""
    fight = look.state
    squares = [hero.square, *(one.square for one in fight.entrances if one.revealed)]
    return dict.fromkeys(squares, _LOST) | steps_to(fight.grid, fight.board, _around_dragon(fight), squares)


def _merits(look: Look, hero: Hero, squares: Set[int]) -> dict[int, float]:
    """What ending on each square achieves this turn. Those that achieve nothing are left out."""
    fight = look.state
    if seeks_relic(fight, hero):
        suspected = suspects.flags_of(fight.grid, suspects.for_relic(fight))
        return dict.fromkeys(filter(suspected.__getitem__, squares), 10.0)
    fallen = {
        near
        for friend in fallen_friends(fight)
        for near in board.at_hand(fight.grid, fight.board, friend.square)
    }
    if fight.phase != "lurking":
        return _battle_merits(fight, hero, squares, squares & fallen)
    if fallen:
        return dict.fromkeys(squares & fallen, 10.0)
    seen = suspects.neighbours_in(fight.grid, suspects.for_dragon(fight))
    return {square: 2.0 * seen[square] for square in squares if seen[square]}


def _battle_merits(fight: Encounter, hero: Hero, squares: Set[int], helping: Set[int]) -> dict[int, float]:
    assert fight.dragon.square is not None
    friends = [other.square for other in fight.heroes if other.exposed and other is not hero]
    attacking, merits = squares & dragon.vantages(fight, hero), {}
    if WEAPONS[hero.weapon].reach > 1:
        gaps = fight.grid.distances_from_dragon(fight.dragon.square)
        merits = {square: 20 + gaps[square] / 2 for square in attacking}
    else:
        if fight.airborne:
            for friend in friends:
                merits |= dict.fromkeys(squares & fight.grid.area(friend, dragon.SWOOP_RANGE), 8.0)
        merits |= dict.fromkeys(attacking, 20.0)
    for square in helping:
        merits[square] = merits.get(square, 0) + 12
    if friends and fight.warned:
        apart = [fight.grid.distances_from(friend) for friend in friends]
        for square in merits:
            nearest = _SPREAD_ENOUGH
            for distances in apart:
                if distances[square] < nearest:
                    nearest = distances[square]
            merits[square] += nearest / 2
    return merits


def best_move(look: Look, hero: Hero) -> tuple[int, bool] | None:
    """Where to go and whether cautiously, or None to stay."""
    fight, walk = look.state, walk_of(look.state, hero, cautious=False)
    options = with_room(fight, walk.unhindered())
    merits = _merits(look, hero, {hero.square, *options}) or nearness(
        fight, goals(look, hero), hero, [hero.square, *options]
    )
    square = _worthiest(fight, hero, options, merits)
    # An obstacle only makes a route worse, so a choice that meets none stands.
    if square != hero.square and not walk.is_clear(options[square]):
        options = with_room(fight, walk.routes())
        square = _worthiest(fight, hero, options, merits)
    if square == hero.square:
        return None
    route = options[square]
    creepable = route.cost <= CAUTIOUS_MOVE or len(route.path) == 1
    return square, creepable and (fight.phase == "lurking" or first_floor(fight, route.path) is not None)


def nearness(fight: Encounter, goal: Mask, hero: Hero, squares: list[int]) -> dict[int, float]:
    """Merits for a turn in which no square achieves anything."""
    steps = steps_to(fight.grid, fight.board, goal, squares)
    if hero.square not in steps:
        steps = steps_to(fight.grid, fight.board, goal, squares, leaping=True)
    return {square: -3.0 * steps.get(square, _LOST) for square in squares}


def _worthiest(fight: Encounter, hero: Hero, options: Mapping[int, Route], merits: dict[int, float]) -> int:
    burning = fight.burning
    square, best = hero.square, merits.get(hero.square, 0.0) - (_BURN if hero.square in burning else 0)
    for end, route in options.items():
        merit = merits.get(end, 0.0)
        if merit > best:
            danger = _BURN if end in burning else 0
            haste = 0.6 if route.cost > CAUTIOUS_MOVE else 0
            worth = merit - 1.2 * route.hazards - danger - haste - 0.01 * route.cost
            if worth > best:
                square, best = end, worth
    return square


def best_leap(look: Look, hero: Hero) -> int | None:
    """Only where no walk would get there."""
    fight = look.state
    leaps = routes.leaps(fight.grid, fight.board, hero.square)
    if not leaps:
        return None
    steps = steps_to(fight.grid, fight.board, goals(look, hero), [hero.square, *leaps])
    if hero.square in steps:
        return None
    return min(
        (square for square in open_leaps(fight, hero) if square in steps), key=steps.__getitem__, default=None
    )
