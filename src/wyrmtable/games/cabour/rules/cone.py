"""The breath's cone, and cover from it."""

from functools import cache, lru_cache
from math import atan, atan2, cos, hypot, pi

from wyrmtable.games.cabour.rules.board import FULL_COVER
from wyrmtable.games.cabour.rules.geometry import Grid, offsets

CONE_LENGTH = 6
DIRECTIONS = range(16)
"""Clockwise from east."""


def _directions_covering(across: float, down: float, size: int) -> tuple[int, ...]:
    reach = hypot(across, down)
    if max(abs(across), abs(down)) < 1 or reach > CONE_LENGTH + (size - 1) / 2 + 0.25:
        return ()
    # Half as wide as it is long, on each side.
    bearing, widest = atan2(down, across), cos(atan(0.5)) - 1e-9
    return tuple(direction for direction in DIRECTIONS if cos(bearing - direction * pi / 8) >= widest)


@cache
def _template(size: int) -> list[tuple[int, int, tuple[int, ...]]]:
    """Across and down from a token of that size to each square in range, and the aims that catch it."""
    mouth = (size - 1) / 2
    steps = offsets(CONE_LENGTH + 1)
    return [(x, y, aims) for x, y in steps if (aims := _directions_covering(x - mouth, y - mouth, size))]


@lru_cache(maxsize=1024)
def directions_at(grid: Grid, size: int, square: int) -> dict[int, tuple[int, ...]]:
    """For each place from which a token could catch a square, the aims that do."""
    width, height = grid.width, grid.height
    top, left = divmod(square, width)
    return {
        square - y * width - x: aims
        for x, y, aims in _template(size)
        if 0 <= left - x < width and 0 <= top - y < height
    }


@cache
def _cone(size: int, direction: int) -> list[tuple[int, int]]:
    return [(x, y) for x, y, aims in _template(size) if direction in aims]


@lru_cache(maxsize=8192)
def flames(grid: Grid, source: int, size: int, direction: int) -> tuple[int, ...]:
    return grid.shifted(source, _cone(size, direction))


def has_full_cover(grid: Grid, board: str, source: int, size: int, square: int) -> bool:
    """Whether a tower or ruin stands between the dragon's mouth and a square. A tower's top has none."""
    if board[square] == "T":
        return False
    width = grid.width
    x, y = source % width + (size - 1) / 2, source // width + (size - 1) / 2
    across, down = square % width - x, square // width - y
    samples = int(4 * max(abs(across), abs(down)))
    line = {
        int(y + down * n / samples + 0.5) * width + int(x + across * n / samples + 0.5)
        for n in range(samples)
    }
    own = grid.distances_from_dragon(source) if size == 2 else None
    return any(board[s] in FULL_COVER for s in line - {source, square} if own is None or own[s])
