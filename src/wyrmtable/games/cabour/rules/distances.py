"""How many steps lie between places, however far apart.

A set of squares is one number here, with a bit for each, which a shift moves all at once.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from wyrmtable.games.cabour.rules.board import footing_of
from wyrmtable.games.cabour.rules.geometry import MOST_SQUARES, STEPS, Grid

Mask = int

_BITS = [1 << square for square in range(MOST_SQUARES)]
_LEAPS = (("T", ".=~", "hT"), ("h", "~", ".=h"), (".=", "~", ".="))
"""As in `routes.leaps`: from what, over what, and onto what."""


def mask_of(squares: Iterable[int]) -> Mask:
    """They must all differ."""
    return sum(map(_BITS.__getitem__, squares))


@cache
def _digits_for(chosen: bytes) -> bytes:
    return bytes([ord("1" if code in chosen else "0") for code in range(256)])


def mask_where(items: bytes, chosen: bytes) -> Mask:
    """The squares whose item is one of those chosen."""
    return int(items.translate(_digits_for(chosen))[::-1], 2)


@lru_cache(maxsize=512)
def _with_room(grid: Grid, across: int) -> Mask:
    """The squares from which a step across stays on the grid."""
    row = bytes([0 <= x + across < grid.width for x in range(grid.width)])
    return mask_where(row * grid.height, b"\1")


def _shifted(mask: Mask, by: int) -> Mask:
    return mask << by if by > 0 else mask >> -by


class _Ground(NamedTuple):
    land: Mask
    chasm: Mask
    but_bridges: Mask


@lru_cache(maxsize=256)
def _ground(footing: str) -> _Ground:
    return _Ground(*(mask_where(footing.encode(), letters) for letters in (b".hT=", b"~", b".hT~")))


@lru_cache(maxsize=64)
def _leaps(grid: Grid, footing: str) -> list[tuple[Mask, int]]:
    """For each direction and length, where such a leap can begin and how far it shifts a square."""
    kinds = [[mask_where(footing.encode(), letters.encode()) for letters in kind] for kind in _LEAPS]
    found = []
    for across, down in STEPS:
        step = down * grid.width + across
        for length in (2, 3):
            starts = 0
            for start, gap, landing in kinds:
                over = _shifted(gap, -step) & _shifted(gap, -step * (length - 1))
                starts |= start & over & _shifted(landing, -step * length)
            if starts := starts & _with_room(grid, across * length):
                found.append((starts, step * length))
    return found


def _waves(grid: Grid, board: str, edge: Mask, leaping: bool) -> Iterator[Mask]:
    """The squares themselves, then those a step away from them, and so on."""
    footing, width = footing_of(board), grid.width
    land, chasm, but_bridges = _ground(footing)
    eastward, westward = _with_room(grid, 1), _with_room(grid, -1)
    leaps = _leaps(grid, footing) if leaping else []

    def widened(mask: Mask) -> Mask:
        mask |= (mask & eastward) << 1 | (mask & westward) >> 1
        return mask | mask << width | mask >> width

    unseen = (land | chasm) ^ edge
    while edge:
        yield edge
        # Read backwards, as in `routes`: the chasm is not walked into, nor left by a bridge.
        further = widened(edge & land) & land | widened(edge & but_bridges) & chasm
        for starts, shift in leaps:
            further |= _shifted(edge & starts, shift)
        edge = further & unseen
        unseen ^= edge


def steps_to(
    grid: Grid, board: str, goals: Mask, starts: Iterable[int], *, leaping: bool = False
) -> dict[int, int]:
    """How many steps each start is from the nearest goal. Those with no way there are left out."""
    steps: dict[int, int] = {}
    left = mask_of(starts)
    for count, edge in enumerate(_waves(grid, board, goals, leaping)):
        if arrived := edge & left:
            left ^= arrived
            while arrived:
                square = arrived.bit_length() - 1
                steps[square] = count
                arrived ^= _BITS[square]
            if not left:
                break
    return steps


@lru_cache(maxsize=16)
def steps_from(grid: Grid, board: str, *starts: int) -> dict[int, int]:
    """To each square that can be reached by walking and leaping, without going down into the chasm."""
    land = [square for square, letter in enumerate(board) if letter != "~"]
    return steps_to(grid, board, mask_of(set(starts)), land, leaping=True)
