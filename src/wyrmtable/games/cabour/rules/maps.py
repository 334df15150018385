"""A seeded maker of maps, with all the author's features."""

from collections.abc import Sequence
from functools import lru_cache

from wyrmtable.chance import Chance, RandomChance
from wyrmtable.games.cabour.rules.distances import mask_of, steps_to
from wyrmtable.games.cabour.rules.geometry import USUAL_HEIGHT, USUAL_START, USUAL_WIDTH, grid_of
from wyrmtable.games.cabour.rules.sites import Site

_GRID = grid_of(USUAL_WIDTH, USUAL_HEIGHT)


@lru_cache(maxsize=16)
def make_map(seed: int) -> Site:
    """Every square but the chasm's can be walked to."""
    chance = RandomChance(f"cabour map {seed}", logged=False)
    while True:
        board = _sketch(chance)
        if board and _is_connected(board):
            return Site(_GRID, board, USUAL_START, seed=seed)


def _is_connected(board: str) -> bool:
    land = [square for square in _GRID.squares if board[square] != "~"]
    return len(steps_to(_GRID, board, mask_of([USUAL_START]), land)) == len(land)


def _sketch(chance: Chance) -> str | None:
    width, height, from_start = _GRID.width, _GRID.height, _GRID.distances_from(USUAL_START)
    letters = ["."] * _GRID.size
    bridges = (chance.pick(range(1, 5)), chance.pick(range(9, 13)))
    x = chance.pick(range(8, 11))
    for y in range(height):
        if all(abs(y - row - 0.5) > 1 for row in bridges):
            x = min(12, max(7, x + chance.pick((-1, 0, 0, 1))))
        letters[y * width + x : y * width + x + 2] = "==" if y in bridges else "~~"

    def place(shape: Sequence[tuple[int, int]], letter: str, gap: int) -> bool:
        for _ in range(60):
            left, top = chance.pick(range(width)), chance.pick(range(height))
            if all(left + across < width and top + down < height for across, down in shape):
                squares = [(top + down) * width + left + across for across, down in shape]
                if all(
                    letters[n] == "." and from_start[s] > 1 for s in squares for n in _GRID.within(s, gap)
                ):
                    for square in squares:
                        letters[square] = letter
                    return True
        return False

    tower = [(0, 0), (1, 0), (0, 1), (1, 1)]
    a_leap_apart = chance.pick(
        [tower + [(x + 4, y) for x, y in tower], tower + [(x, y + 4) for x, y in tower]]
    )
    hill = [(x, y) for x in range(4) for y in range(4) if x in (1, 2) or y in (1, 2)]
    ruins = [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0), (1, 1)]]
    pieces = [(a_leap_apart, "T", 1), (hill, "h", 1), (tower, "T", 1)]
    pieces += [(chance.pick(ruins), "r", 1) for _ in range(5)] + [([(0, 0)], "t", 0)] * 14
    return "".join(letters) if all(place(*piece) for piece in pieces) else None
