"""Ways across the board, by walking and by leaping."""

from collections.abc import Mapping
from functools import cache, lru_cache
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.games.cabour.rules.board import FLOORS, flags_for, footing_of, level
from wyrmtable.games.cabour.rules.geometry import STEPS, Grid, Reader

_FIRE_HAZARD = 2
"""A weak floor counts as 1."""
_STEEPEST = 4
_UNREACHED = 1_000_000
_NOWHERE: frozenset[int] = frozenset()


@cache
def _step_cost(start: str, end: str) -> int:
    """Zero where no step can be taken: nobody walks into the chasm, or climbs from it onto a bridge."""
    if (end == "~" and start != "~") or (start == "~" and end == "="):
        return 0
    return min(_STEEPEST, 1 + max(0, level(end) - level(start)))


@lru_cache(maxsize=8192)
def _steps_from(grid: Grid, square: int, surroundings: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    """Where one step leads, and what it costs."""
    here, *others = surroundings
    nearby = zip(grid.neighbours[square], others, strict=True)
    return tuple([(near, cost) for near, there in nearby if (cost := _step_cost(here, there))])


class Route(Struct, frozen=True, gc=False):
    hazards: int
    cost: int
    path: tuple[int, ...] = ()


class Walk(Struct, frozen=True, gc=False):
    """A move that is about to be made. Of two routes it takes the safer, and then the shorter.

    Routes over the bare terrain are remembered, and most of them meet no obstacle. Only the rest are
    searched for afresh.
    """

    grid: Grid
    board: str
    start: int
    budget: int
    burning: frozenset[int] = _NOWHERE
    barred: frozenset[int] = _NOWHERE

    def unhindered(self) -> Mapping[int, Route]:
        """The routes if there were no obstacle. No true route is better."""
        return _direct(self.grid, footing_of(self.board), self.start, self.budget)

    def is_clear(self, route: Route) -> bool:
        return self.burning.isdisjoint(route.path) and self.barred.isdisjoint(route.path)

    def route_to(self, end: int) -> Route | None:
        route = self.unhindered().get(end)
        return route if route is None or self.is_clear(route) else _detours(self).get(end)

    def routes(self) -> Mapping[int, Route]:
        """To each square in reach."""
        direct, is_clear = self.unhindered(), (self.burning | self.barred).isdisjoint
        if is_clear(direct):
            return direct
        detours = _detours(self)
        return {
            end: route if is_clear(route.path) else detours[end]
            for end, route in direct.items()
            if end in detours
        }


@lru_cache(maxsize=2048)
def _window(grid: Grid, start: int, budget: int) -> Reader:
    return itemgetter(*grid.within(start, budget))


@lru_cache(maxsize=1024)
def _direct(grid: Grid, footing: str, start: int, budget: int) -> dict[int, Route]:
    return _direct_over(grid, "".join(_window(grid, start, budget)(footing)), start, budget)


@lru_cache(maxsize=1536)
def _direct_over(grid: Grid, nearby: str, start: int, budget: int) -> dict[int, Route]:
    """Remembered by the terrain in reach alone, so that wreckage elsewhere costs no new search."""
    footing = bytearray(b"." * grid.size)
    for square, code in zip(grid.within(start, budget), nearby.encode(), strict=True):
        footing[square] = code
    return _search(Walk(grid, footing.decode(), start, budget))


@lru_cache(maxsize=16)
def _detours(walk: Walk) -> dict[int, Route]:
    return _search(replace(walk, board=footing_of(walk.board)))


def _search(walk: Walk) -> dict[int, Route]:
    """Its board is a footing. One step is never too steep, whatever the budget."""
    grid, footing, start, budget = walk.grid, walk.board, walk.start, walk.budget
    hazards = bytearray(footing, "ascii").translate(flags_for(FLOORS))
    for square in walk.burning:
        hazards[square] += _FIRE_HAZARD
    # Routes are ranked by one number, in which a hazard outweighs any cost.
    weight = max(budget, _STEEPEST) + 1
    ranks, costs = [_UNREACHED] * grid.size, [weight] * grid.size
    # No route improves on these, so none enters them.
    for square in (start, *walk.barred):
        ranks[square] = costs[square] = 0
    best = {}
    layers: list[dict[int, Route]] = [{} for _ in range(weight)]
    layers[0][start] = Route(0, 0)
    for spent, layer in enumerate(layers[:budget]):
        for square, route in layer.items():
            risked = route.hazards * weight
            for near, step in _steps_from(grid, square, grid.surroundings[square](footing)):
                cost = spent + step
                # A riskier way is followed up if it is shorter, since it may lead further.
                if (cost < costs[near] or risked + cost < ranks[near]) and (cost <= budget or not spent):
                    onward = Route(route.hazards + hazards[near], cost, (*route.path, near))
                    rank = onward.hazards * weight + cost
                    if cost < costs[near]:
                        costs[near], layers[cost][near] = cost, onward
                    if rank < ranks[near]:
                        ranks[near] = rank
                        best[near] = layers[cost][near] = onward
    return best


def leaps(grid: Grid, board: str, start: int) -> Mapping[int, int]:
    """Each square a straight leap away over a drop of one or two squares, with where a miss lands."""
    by_a_drop = board[start] == "T" or "~" in grid.surroundings[start](board)
    return _leaps(grid, footing_of(board), start) if by_a_drop else {}


@lru_cache(maxsize=1024)
def _leaps(grid: Grid, footing: str, start: int) -> dict[int, int]:
    found = {}
    height = level(footing[start])
    for line in _lines_from(grid, start):
        gap: list[int] = []
        for square in line:
            if level(footing[square]) > height - 2:
                if gap and level(footing[square]) <= height:
                    found[square] = gap[0]
                break
            gap.append(square)
    return found


@lru_cache(maxsize=1024)
def _lines_from(grid: Grid, start: int) -> list[tuple[int, ...]]:
    """The next three squares in each direction, as far as the board goes."""
    return [grid.shifted(start, [(across * n, down * n) for n in (1, 2, 3)]) for across, down in STEPS]
