"""Whole turns that are worth a thought: a move and the action after it, judged by what players have seen.

Each function gives its plan only when that matters. Players are offered them, and the autopilot picks one.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple

from wyrmtable.games.cabour.autopilot import scouting, suspects
from wyrmtable.games.cabour.rules import board, dragon
from wyrmtable.games.cabour.rules.distances import Mask, mask_of
from wyrmtable.games.cabour.rules.edges import HEIGHTS, edge_of, has_edges
from wyrmtable.games.cabour.rules.heroes import dragons_body, first_floor, open_routes
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN, CAUTIOUS_MOVE, HERO_MOVE, WEAPONS
from wyrmtable.games.cabour.rules.routes import Route
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, HeroTurn, Look

Then = Literal["attack", "listen", "search", "dig", "hide", "tunnel", "ready", "help", "wait"]
_AVERAGE_TIMER = 3.5
_APART_ENOUGH = 4
_AT_HEEL = 2
_WORTH_A_TUNNEL = 2 * HERO_MOVE
"""Going down takes one turn, and coming up at least another."""


class Plan(NamedTuple):
    square: int
    cautious: bool
    then: Then


def is_ambush_near(fight: Encounter) -> bool:
    """Whether the round and the timer alone may well spring it before this hero's next turn."""
    standing = sum(hero.status == "up" for hero in fight.heroes)
    return fight.phase == "lurking" and fight.clock.tn + ceil(0.5 + standing / _AVERAGE_TIMER) >= AMBUSH_TN


def is_fire_coming(fight: Encounter) -> bool:
    return fight.warned if fight.fighting else is_ambush_near(fight)


class Planner:
    """For the hero whose turn it is, who is on the board and has yet to act. `quiet` keeps to creeping."""

    def __init__(self, look: Look, hero: Hero, *, quiet: bool = False) -> None:
        self.look, self.fight, self.hero, self.quiet = look, look.state, hero, quiet
        turn = look.state.turn
        self.rooted = hero.prone or not isinstance(turn, HeroTurn) or turn.moved
        self.burned = isinstance(turn, HeroTurn) and turn.burned

    @cached_property
    def ways(self) -> dict[int, Route]:
        """Those that end clear of fire, and cross none unless it has had its turn's due. Staying is one."""
        hero, burning = self.hero, self.fight.burning
        routes = {} if self.rooted else open_routes(self.fight, hero, self.quiet)
        clear = {
            end: route
            for end, route in routes.items()
            if (end not in burning if self.burned else burning.isdisjoint(route.path))
        }
        return clear if clear and hero.square in burning else {hero.square: Route(0, 0), **clear}

    @cached_property
    def vantages(self) -> frozenset[int]:
        return dragon.vantages(self.fight, self.hero) if self.fight.fighting else frozenset()

    def _plan(self, square: int, then: Then) -> Plan:
        route = self.ways[square]
        creepable = route.cost <= CAUTIOUS_MOVE or len(route.path) == 1
        wary = not self.fight.fighting or first_floor(self.fight, route.path) is not None
        return Plan(square, creepable and wary, then)

    def _best(self, squares: Iterable[int], then: Then, merit: Callable[[int], float]) -> Plan | None:
        ways = self.ways

        def worth(square: int) -> tuple[float, int]:
            hazards, cost = ways[square].hazards, ways[square].cost
            return merit(square) - (hazards + 0.5 if cost > CAUTIOUS_MOVE else 0) - cost / 100, square

        best = max(filter(ways.__contains__, squares), key=worth, default=None)
        return None if best is None else self._plan(best, then)

    def _towards(self, goal: Mask, then: Then) -> Plan:
        merits = scouting.nearness(self.fight, goal, self.hero, list({self.hero.square, *self.ways}))
        plan = self._best(self.ways, then, merits.__getitem__)
        assert plan is not None
        return plan

    @cached_property
    def _friends(self) -> list[bytes]:
        others = (other for other in self.fight.heroes if other.exposed and other is not self.hero)
        return [self.fight.grid.distances_from(other.square) for other in others]

    def _room(self, square: int) -> int:
        """How far the nearest friend is, up to the distance at which one breath seldom takes both."""
        return min([_APART_ENOUGH, *[distances[square] for distances in self._friends]])

    def _standoff(self, square: int) -> float:
        ranged = WEAPONS[self.hero.weapon].reach > 1
        return self._room(square) / 2 + (self.fight.gap(square) / 2 if ranged else 0)

    def scout(self) -> Plan | None:
        """On to where the dragon may be, and listen."""
        fight = self.fight
        if fight.phase != "lurking":
            return None
        places = suspects.for_dragon(fight)
        seen = suspects.neighbours_in(fight.grid, places)
        telling = [square for square in self.ways if seen[square]]
        plan = self._best(telling, "listen", lambda square: 2 * seen[square] + min(2, self._room(square)))
        return plan or self._towards(suspects.as_mask(fight.grid, places), "listen")

    def follow(self, leader: Hero) -> Plan | None:
        """Near enough to help, and not so near that one burst of fire takes both."""
        if self.fight.phase != "lurking":
            return None
        apart = self.fight.grid.distances_from(leader.square)
        near = [square for square in self.ways if apart[square] <= _AT_HEEL]
        return self._best(near, "listen", self._room) or self._towards(mask_of([leader.square]), "listen")

    def relic(self) -> Plan | None:
        """In a fight it is worth a turn only where it may be within this move."""
        fight, relic = self.fight, self.fight.relic
        if relic.holder:
            return None
        places = suspects.for_relic(fight)
        if relic.located:
            if relic.square in self.ways:
                return self._plan(relic.square, "dig")
            taken = any(other.on_board and other.square == relic.square for other in fight.heroes)
            plan = None if taken else self._towards(mask_of([relic.square]), "wait")
            return plan if plan and plan.square != self.hero.square else None
        suspected = suspects.flags_of(fight.grid, places)
        around = suspects.neighbours_in(fight.grid, places)
        plan = self._best(filter(suspected.__getitem__, self.ways), "search", around.__getitem__)
        if fight.fighting:
            return plan if any(hint.quarry == "relic" and not hint.stale for hint in fight.hints) else None
        return plan or self._towards(suspects.as_mask(fight.grid, places), "search")

    def shelter(self) -> Plan | None:
        """The best place to hide, whether or not fire is coming."""
        fight = self.fight
        sheltered = [square for square in self.ways if board.beside_shelter(fight.grid, fight.board, square)]
        if not fight.fighting:
            return self._best(sheltered, "hide", self._room)
        return self._best(sheltered, "hide", lambda s: self._standoff(s) + (3 if s in self.vantages else 0))

    def cover(self) -> Plan | None:
        return self.shelter() if is_fire_coming(self.fight) else None

    def height(self) -> Plan | None:
        """Up a hill or a tower, where that makes an attack easy, or possible."""
        terrain, here = self.fight.board, self.hero.square
        in_range = here in self.vantages and here in self.ways
        if in_range and (terrain[here] in HEIGHTS or not has_edges(self.look)):
            return None
        high = [square for square in self.vantages if terrain[square] in HEIGHTS]
        return self._best(high, "attack", lambda s: self._standoff(s) + (1 if terrain[s] == "h" else 0))

    def strike(self) -> Plan | None:
        """From the best square in range, which for a bow or magic is far from it and from friends."""
        here = self.hero.square
        return self._best(self.vantages, "attack", lambda s: self._standoff(s) + (1 if s == here else 0))

    def close_in(self) -> Plan | None:
        """For a hero who cannot attack this turn."""
        fight = self.fight
        if not fight.fighting or not self.vantages.isdisjoint(self.ways):
            return None
        return self._towards(scouting.goals(self.look, self.hero), "ready" if fight.airborne else "wait")

    def rescue(self) -> Plan | None:
        fight = self.fight
        fallen = scouting.fallen_friends(fight)
        beside = {near for one in fallen for near in board.at_hand(fight.grid, fight.board, one.square)}
        return self._best(beside, "help", self._room)

    @cached_property
    def _mouths(self) -> set[int]:
        fight = self.fight
        known = {one.square for one in fight.entrances if one.revealed} - dragons_body(fight)
        return {near for square in known for near in board.at_hand(fight.grid, fight.board, square)}

    def tunnel(self) -> Plan | None:
        """A way to search while it lurks. Afterwards, a bolthole from the fire, or for the badly hurt."""
        if self.fight.fighting and not self.fight.warned and 3 * self.hero.hp > self.hero.max_hp:
            return None
        return self._best(self._mouths, "tunnel", lambda _: 0)

    def short_cut(self) -> Plan | None:
        """Down a tunnel, when a known one comes up by the dragon and the walk is long or there is none."""
        fight, here = self.fight, self.hero.square
        if not fight.fighting or fight.airborne or not self.vantages.isdisjoint(self.ways):
            return None
        plan = self._best(self._mouths, "tunnel", lambda _: 0)
        if plan is None:
            return None
        steps = scouting.steps_to_dragon(self.look, self.hero)
        nearest = min(steps[one.square] for one in fight.entrances if one.revealed)
        return plan if nearest + _WORTH_A_TUNNEL <= steps[here] else None

    def out_of_fire(self) -> Plan | None:
        """The one thing that is still worth a move after an attack."""
        if self.hero.square not in self.fight.burning or self.hero.square in self.ways:
            return None
        return self._best(self.ways, "wait", self._standoff if self.fight.fighting else self._room)


def worth_offering(look: Look, hero: Hero) -> list[Plan]:
    """The likeliest first. One that goes nowhere is left to its action's own offer, if that is prominent."""
    free, turn = Planner(look, hero), look.state.turn
    if isinstance(turn, HeroTurn) and turn.acted:
        found = [free.out_of_fire()]
    elif look.state.fighting:
        height = free.height()
        strike = None if height and hero.square not in free.vantages else free.strike()
        if (
            hero.square in free.vantages
            and hero.square in free.ways
            and edge_of(look, hero, hero.square).harder
        ):
            # The attack is easy already, so a climb would add nothing but the risk of a fall.
            height = None
            strike = None if strike and look.state.board[strike.square] == "T" else strike
        tunnel = free.short_cut() or free.tunnel()
        found = [free.cover(), height, free.rescue(), strike, free.close_in(), free.relic(), tunnel]
    else:
        quiet = Planner(look, hero, quiet=True)
        relic = quiet.relic()
        if look.state.relic.located and not (relic and relic.then == "dig"):
            relic = free.relic()
        cover = quiet.cover() or free.cover()
        found = [cover, free.rescue(), relic, quiet.scout(), free.scout(), quiet.tunnel() or free.tunnel()]
    plans = dict.fromkeys(filter(None, found))
    return [plan for plan in plans if plan.square != hero.square or plan.then in ("hide", "dig")]
