"""The grid: squares, neighbours and distances.

A square is a number inside the rules, counted along the rows, and a name such as "C7" outside. What is
worked out about a square costs little more on a large grid than on a small one, and is remembered.
"""

# Grids are few and shared, and each cache is bounded.
# ruff: noqa: B019

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import product
from operator import itemgetter
from string import ascii_uppercase
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from wyrmtable.errors import Malformed

SHORTEST_SIDE, LONGEST_SIDE = 8, 60
MOST_SQUARES = LONGEST_SIDE**2
Side = Annotated[int, Meta(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
Square = Annotated[int, Meta(ge=0, lt=MOST_SQUARES)]
SquareName = Annotated[str, Meta(max_length=8, title="Square", description="A column and a row, such as C7.")]

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
COLUMNS = (*ascii_uppercase, *map("".join, product("AB", ascii_uppercase)))

T = TypeVar("T")
Reader = Callable[[Any], tuple[Any, ...]]
"""Reads some squares from a board, or from anything else with an item for every square."""


class _BySquare(dict[int, T]):
    """Works out each square's item when it is first asked for."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, square: int) -> T:
        item = self[square] = self._work_out(square)
        return item


@cache
def offsets(reach: int) -> list[tuple[int, int]]:
    """Across and down to each square within reach: nearest first, and then along the rows."""
    span = range(-reach, reach + 1)
    return sorted(((x, y) for y in span for x in span), key=lambda step: max(map(abs, step)))


@cache
def _distance_chart(first: int, last: int) -> list[bytes]:
    """Rows of distances around a token that runs from `first` to `last` each way. A grid is part of it."""
    apart = [max(first - at, at - last, 0) for at in range(-LONGEST_SIDE, LONGEST_SIDE)]
    return [bytes([max(across, down) for across in apart]) for down in apart]


class Grid:
    """Get one from `grid_of`, so that what is remembered of it is shared."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.size = width, height, width * height
        self.squares = range(self.size)
        self._names = [f"{column}{row}" for row in range(1, height + 1) for column in COLUMNS[:width]]
        self._by_name = dict(zip(self._names, self.squares, strict=True))
        self.name_of: Callable[[int], str] = self._names.__getitem__
        self.neighbours = _BySquare(lambda square: self.shifted(square, STEPS))
        self.surroundings = _BySquare[Reader](lambda square: itemgetter(square, *self.neighbours[square]))
        """For each square, a reader of it and then its neighbours."""

    def names_of(self, squares: Iterable[int]) -> list[str]:
        return list(map(self.name_of, squares))

    def find(self, name: str) -> int | None:
        return self._by_name.get(name.strip().upper())

    def named(self, name: str) -> int:
        square = self._by_name.get(name.strip().upper())
        if square is None:
            raise Malformed(self.no_such_square(name))
        return square

    def no_such_square(self, name: str) -> str:
        return f"“{name}” is not a square. The board runs from A1 to {self._names[-1]}."

    def rows(self, letters: str) -> list[str]:
        return [letters[start : start + self.width] for start in range(0, len(letters), self.width)]

    def shifted(self, square: int, steps: Iterable[tuple[int, int]]) -> tuple[int, ...]:
        """Where each step across and down leads, unless that is off the grid."""
        width, height = self.width, self.height
        top, left = divmod(square, width)
        return tuple(
            [square + y * width + x for x, y in steps if 0 <= left + x < width and 0 <= top + y < height]
        )

    def on_edge(self, square: int) -> bool:
        return len(self.neighbours[square]) < 8

    def fits_dragon(self, corner: int) -> bool:
        """Its 2×2 token is named by the top left square."""
        return corner % self.width < self.width - 1 and corner < self.size - self.width

    def distance(self, one: int, other: int) -> int:
        return self.distances_from(one)[other]

    @lru_cache(maxsize=1024)
    def distances_from(self, square: int) -> bytes:
        """To every square."""
        return self._distances(square, 0, 0)

    @lru_cache(maxsize=1024)
    def distances_from_dragon(self, corner: int) -> bytes:
        return self._distances(corner, 0, 1)

    @lru_cache(maxsize=1024)
    def gaps_to(self, square: int) -> bytes:
        """From the dragon's token, wherever it stands, to a square."""
        return self._distances(square, -1, 0)

    @lru_cache(maxsize=4096)
    def within(self, square: int, reach: int) -> tuple[int, ...]:
        """Nearest first."""
        return self.shifted(square, offsets(reach))

    @lru_cache(maxsize=2048)
    def corners_within(self, square: int, reach: int) -> tuple[int, ...]:
        """Where the dragon's token fits, nearest first."""
        fitting = self._box(square, reach, reach, margin=1)
        return tuple(filter(fitting.__contains__, self.within(square, reach)))

    @lru_cache(maxsize=2048)
    def area(self, square: int, reach: int) -> frozenset[int]:
        return self._box(square, reach, reach)

    @lru_cache(maxsize=2048)
    def around_dragon(self, corner: int, reach: int) -> frozenset[int]:
        return self._box(corner, reach, reach + 1)

    @lru_cache(maxsize=1024)
    def reader_around_dragon(self, corner: int, reach: int) -> Reader:
        return itemgetter(*self.around_dragon(corner, reach))

    @lru_cache(maxsize=2048)
    def corners_reaching(self, square: int, reach: int) -> frozenset[int]:
        """Where the dragon's token would be within reach of a square."""
        return self._box(square, reach + 1, reach)

    def _distances(self, square: int, first: int, last: int) -> bytes:
        top, left = (LONGEST_SIDE - part for part in divmod(square, self.width))
        part = itemgetter(slice(left, left + self.width))
        return b"".join(map(part, _distance_chart(first, last)[top : top + self.height]))

    def _box(self, square: int, before: int, after: int, margin: int = 0) -> frozenset[int]:
        """`margin` leaves out the grid's last columns and rows."""
        width = self.width
        y, x = divmod(square, width)
        left, right = max(0, x - before), min(width - margin, x + after + 1)
        rows = range(max(0, y - before) * width, min(self.height - margin, y + after + 1) * width, width)
        return frozenset().union(*[range(row + left, row + right) for row in rows])


@lru_cache(maxsize=64)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)


USUAL_WIDTH, USUAL_HEIGHT = 20, 14
"""Of the ready-made map, and of those that are made from a seed."""
USUAL_START = 6 * USUAL_WIDTH + 1
