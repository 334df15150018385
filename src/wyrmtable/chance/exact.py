"""Exact odds, by running a mechanic once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from typing import Any, TypeVar

from wyrmtable.chance.cards import Card
from wyrmtable.chance.sources import Chance

T = TypeVar("T")
Outcome = TypeVar("Outcome", bound=Hashable)
Branches = Sequence[tuple[Any, int]]


@lru_cache(maxsize=256)
def total_weights(count: int, sides: int) -> tuple[tuple[int, int], ...]:
    """Each total of `count` dice, with the number of ways to roll it."""
    ways = [1]
    for _ in range(count):
        sums = list(accumulate(ways + [0] * (sides - 1)))
        ways = [total - (sums[at - sides] if at >= sides else 0) for at, total in enumerate(sums)]
    return tuple(enumerate(ways, start=count))


@lru_cache(maxsize=64)
def _face_weights(count: int, sides: int) -> Branches:
    orders = factorial(count)
    return [
        (faces, orders // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


class _Walk(Chance):
    """Follows one path through the tree of possibilities; `step` moves to the next path."""

    def __init__(self) -> None:
        super().__init__()
        self._path: list[int] = []
        self._widths: list[int] = []
        self._depth = 0
        self.ways = 1
        self.out_of = 1

    def _branch(self, branches: Branches, out_of: int) -> Any:
        depth = self._depth
        if depth == len(self._path):
            self._path.append(0)
            self._widths.append(len(branches))
        value, ways = branches[self._path[depth]]
        self._depth = depth + 1
        self.ways *= ways
        self.out_of *= out_of
        return value

    def step(self) -> bool:
        path, widths = self._path, self._widths
        while path and path[-1] + 1 == widths[-1]:
            path.pop()
            widths.pop()
        if path:
            path[-1] += 1
        self._depth, self.ways, self.out_of = 0, 1, 1
        return bool(path)

    def die(self, sides: int) -> int:
        return self.total(1, sides)

    def total(self, count: int, sides: int) -> int:
        total: int = self._branch(total_weights(count, sides), sides**count)
        return total

    def faces(self, count: int, sides: int) -> tuple[int, ...]:
        faces: tuple[int, ...] = self._branch(_face_weights(count, sides), sides**count)
        return faces

    def card(self, deck: Sequence[Card]) -> Card:
        return self.pick(deck)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]


def distribution(mechanic: Callable[[Chance], Outcome]) -> dict[Outcome, Fraction]:
    """The chance of each result. The mechanic must be pure, and must end however the dice fall."""
    tally: defaultdict[tuple[Outcome, int], int] = defaultdict(int)
    walk = _Walk()
    while True:
        outcome = mechanic(walk)
        tally[outcome, walk.out_of] += walk.ways
        if not walk.step():
            break
    odds: dict[Outcome, Fraction] = {}
    for (outcome, out_of), ways in tally.items():
        chance = Fraction(ways, out_of)
        odds[outcome] = odds[outcome] + chance if outcome in odds else chance
    return odds
