"""Where the dragon and the relic could be, judging only by what the players have seen.

A set of squares is one number here, with a byte for each square as in `Encounter.explored`. That lets a
whole board be intersected, or its neighbours counted, in a few operations.
"""

from functools import cache, lru_cache

from wyrmtable.games.cabour.rules.board import OPEN, RUINS, flags_for
from wyrmtable.games.cabour.rules.distances import Mask, mask_where
from wyrmtable.games.cabour.rules.geometry import Grid
from wyrmtable.games.cabour.rules.mechanics import Band, band
from wyrmtable.games.cabour.state import Encounter

Region = int

_COLUMN = 8
"""How far a region is shifted to move it by one square."""
_IS_ZERO = bytes([1]) + bytes(255)
_IS_SOME = bytes([0]) + bytes([1]) * 255


def _region(flags: bytes | bytearray) -> Region:
    return int.from_bytes(flags, "little")


def flags_of(grid: Grid, region: Region) -> bytes:
    return region.to_bytes(grid.size, "little")


def as_mask(grid: Grid, region: Region) -> Mask:
    return mask_where(flags_of(grid, region), b"\1")


@lru_cache(maxsize=64)
def _but_east_and_west(grid: Grid) -> tuple[Region, Region]:
    others = b"\1" * (grid.width - 1)
    return _region((others + b"\0") * grid.height), _region((b"\0" + others) * grid.height)


def neighbours_in(grid: Grid, region: Region) -> bytes:
    """For each square, how many of those beside it are in the region."""
    (but_east, but_west), row = _but_east_and_west(grid), _COLUMN * grid.width
    across = region + ((region & but_east) << _COLUMN) + ((region & but_west) >> _COLUMN)
    around = across + (across << row) + (across >> row) - region
    return around.to_bytes(grid.size + grid.width, "little")


def is_all_near(grid: Grid, region: Region, square: int, reach: int) -> bool:
    flags = flags_of(grid, region)
    return sum(map(flags.__getitem__, grid.within(square, reach))) == region.bit_count()


@cache
def _distances_in(answer: Band, close: int, near: int) -> bytes:
    return bytes([apart > 0 and band(apart, close, near) == answer for apart in range(256)])


@lru_cache(maxsize=1024)
def _ring(grid: Grid, centre: int, answer: Band, close: int, near: int) -> Region:
    return _region(grid.distances_from(centre).translate(_distances_in(answer, close, near)))


def _fitting(fight: Encounter, quarry: str, region: Region) -> Region:
    """A hint that would leave nowhere is set aside."""
    grid = fight.grid
    for hint in fight.hints:
        if hint.quarry == quarry and not hint.stale:
            region = region & _ring(grid, hint.square, hint.band, *fight.scale_of(hint)) or region
    return region


@lru_cache(maxsize=64)
def _terrain(board: str, letters: str) -> Region:
    return _region(board.encode().translate(flags_for(letters)))


@lru_cache(maxsize=64)
def _relic_sites(grid: Grid, board: str) -> Region:
    """Open ground beside a ruin, or any if there is none."""
    beside = _region(neighbours_in(grid, _terrain(board, RUINS)).translate(_IS_SOME))
    return beside & _terrain(board, OPEN) or _terrain(board, OPEN)


def for_dragon(fight: Encounter) -> Region:
    unseen = _region(fight.explored.translate(_IS_ZERO))
    return _fitting(fight, "dragon", unseen & _terrain(fight.board, OPEN) or unseen)


def for_relic(fight: Encounter) -> Region:
    if fight.relic.located:
        return 1 << _COLUMN * fight.relic.square
    return _fitting(fight, "relic", _relic_sites(fight.grid, fight.board))
