"""The grid: squares, neighbours and distances.

A square is a number inside the rules, and a name such as "C7" outside.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import Annotated

from msgspec import Meta

from wyrmtable.errors import Malformed

WIDTH, HEIGHT = 20, 14
SHORTEST_SIDE, LONGEST_SIDE = 8, 60
SQUARES = range(WIDTH * HEIGHT)
Square = Annotated[int, Meta(ge=0, lt=WIDTH * HEIGHT)]
SquareName = Annotated[str, Meta(max_length=8, title="Square", description="A column and a row, such as C7.")]

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_NAMES = [f"{chr(ord('A') + square % WIDTH)}{square // WIDTH + 1}" for square in SQUARES]
_SQUARES_BY_NAME = {name: square for square, name in enumerate(_NAMES)}


def name_of(square: int) -> str:
    return _NAMES[square]


def names_of(squares: Iterable[int]) -> list[str]:
    return list(map(_NAMES.__getitem__, squares))


def named(name: str) -> int:
    square = _SQUARES_BY_NAME.get(name.strip().upper())
    if square is None:
        raise Malformed(f"“{name}” is not a square. The board runs from A1 to T14.")
    return square


def shifted(square: int, across: int, down: int) -> int | None:
    x, y = square % WIDTH + across, square // WIDTH + down
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


NEIGHBOURS = [
    tuple(near for step in STEPS if (near := shifted(square, *step)) is not None) for square in SQUARES
]


AROUND = [frozenset((square, *NEIGHBOURS[square])) for square in SQUARES]
"""Each square with its neighbours."""
SURROUNDINGS = [itemgetter(square, *NEIGHBOURS[square]) for square in SQUARES]
"""Each reads those squares from a board, or from anything else with an item for every square."""


@cache
def distances_from(square: int) -> bytes:
    """To every square."""
    left, top = square % WIDTH, square // WIDTH
    return bytes([max(abs(x - left), abs(y - top)) for y in range(HEIGHT) for x in range(WIDTH)])


def distance(one: int, other: int) -> int:
    return distances_from(one)[other]


@cache
def distances_from_dragon(corner: int) -> bytes:
    """From its 2×2 token, named by the top left square, to every square."""
    token = [square for x in (0, 1) for y in (0, 1) if (square := shifted(corner, x, y)) is not None]
    return bytes(map(min, zip(*map(distances_from, token), strict=True)))


@cache
def _by_distance(square: int) -> list[int]:
    return sorted(SQUARES, key=distances_from(square).__getitem__)


@cache
def within(square: int, reach: int) -> tuple[int, ...]:
    """Nearest first."""
    squares = _by_distance(square)
    return tuple(squares[: bisect(squares, reach, key=distances_from(square).__getitem__)])


@cache
def area(square: int, reach: int) -> frozenset[int]:
    return frozenset(within(square, reach))


@cache
def around_dragon(corner: int, reach: int) -> frozenset[int]:
    gaps = distances_from_dragon(corner)
    return frozenset([square for square in SQUARES if gaps[square] <= reach])


def fits_dragon(corner: int) -> bool:
    return corner % WIDTH < WIDTH - 1 and corner // WIDTH < HEIGHT - 1


@cache
def corners_within(square: int, reach: int) -> tuple[int, ...]:
    """Where the dragon's token fits, nearest first."""
    return tuple(filter(fits_dragon, within(square, reach)))


@cache
def gaps_to(square: int) -> bytes:
    """From the dragon's token, wherever it stands, to a square."""
    return bytes([distances_from_dragon(corner)[square] for corner in SQUARES])


@cache
def corners_reaching(square: int, reach: int) -> frozenset[int]:
    """Where the dragon's token would be within reach of a square."""
    return frozenset([corner for corner, gap in enumerate(gaps_to(square)) if gap <= reach])


def on_edge(square: int) -> bool:
    return len(NEIGHBOURS[square]) < 8
