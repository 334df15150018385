"""The grid: terrain, distance, routes, leaps, cover and the breath's cone. It holds no secret.

A square is a number inside the rules, and a name such as "C7" outside. A board has a letter for each.
"""

import re
from collections import deque
from collections.abc import Iterable
from functools import cache, lru_cache
from math import atan, atan2, cos, hypot, pi
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from wyrmtable.errors import Malformed

WIDTH, HEIGHT = 20, 14
SQUARES = range(WIDTH * HEIGHT)
Square = Annotated[int, Meta(ge=0, lt=WIDTH * HEIGHT)]
SquareName = Annotated[str, Meta(max_length=8, title="Square", description="A column and a row, such as C7.")]

Terrain = Literal["ground", "chasm", "bridge", "hill", "tower", "hollow", "tree", "ruin", "rubble"]
LETTERS: dict[Terrain, str] = {
    "ground": ".",
    "chasm": "~",
    "bridge": "=",
    "hill": "h",
    "tower": "T",
    "hollow": "o",
    "tree": "t",
    "ruin": "r",
    "rubble": "x",
}
TERRAIN = {letter: terrain for terrain, letter in LETTERS.items()}
FLOORS = "T="
FULL_COVER = "Tor"
SHELTER = "Tort"
BREAKABLE = "Tort="
_LEVELS = {"~": -2, "h": 1, "T": 2}
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

CONE_LENGTH = 6
DIRECTIONS = range(16)
"""Clockwise from east."""


_NAMES = [f"{chr(ord('A') + square % WIDTH)}{square // WIDTH + 1}" for square in SQUARES]


def name_of(square: int) -> str:
    return _NAMES[square]


def named(name: str) -> int:
    found = re.fullmatch(r"([A-T])(1[0-4]|[1-9])", name.strip().upper())
    if not found:
        raise Malformed(f"“{name}” is not a square. The board runs from A1 to T14.")
    return (int(found[2]) - 1) * WIDTH + ord(found[1]) - ord("A")


def shifted(square: int, across: int, down: int) -> int | None:
    x, y = square % WIDTH + across, square // WIDTH + down
    return y * WIDTH + x if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


NEIGHBOURS = [
    tuple(near for step in _STEPS if (near := shifted(square, *step)) is not None) for square in SQUARES
]


def distance(one: int, other: int) -> int:
    return max(abs(one % WIDTH - other % WIDTH), abs(one // WIDTH - other // WIDTH))


@cache
def distances_from_dragon(corner: int) -> tuple[int, ...]:
    """From its 2×2 token, named by the top left square, to every square."""
    left, top = corner % WIDTH, corner // WIDTH
    return tuple(
        max(left - x, x - left - 1, top - y, y - top - 1, 0) for y in range(HEIGHT) for x in range(WIDTH)
    )


@cache
def within(square: int, reach: int) -> tuple[int, ...]:
    """Nearest first."""
    return tuple(
        sorted((s for s in SQUARES if distance(s, square) <= reach), key=lambda s: distance(s, square))
    )


def fits_dragon(corner: int) -> bool:
    return shifted(corner, 1, 1) is not None


def on_edge(square: int) -> bool:
    return len(NEIGHBOURS[square]) < 8


def level(letter: str) -> int:
    return _LEVELS.get(letter, 0)


def painted(board: str, squares: Iterable[int], letter: str) -> str:
    letters = list(board)
    for square in squares:
        letters[square] = letter
    return "".join(letters)


@cache
def _step_cost(start: str, end: str) -> int:
    """Zero where no step can be taken: nobody walks into the chasm, or climbs from it onto a bridge."""
    if (end == "~" and start != "~") or (start == "~" and end == "="):
        return 0
    return 1 + min(3, max(0, level(end) - level(start)))


class Route(NamedTuple):
    hazards: int
    cost: int
    path: tuple[int, ...]


@lru_cache(maxsize=512)
def routes(board: str, start: int, budget: int, burning: frozenset[int]) -> dict[int, Route]:
    """The safest way to each square in reach, and the shortest of those."""
    best = {start: Route(0, 0, ())}
    layers: list[dict[int, Route]] = [{start: best[start]}, *({} for _ in range(budget))]
    for spent, layer in enumerate(layers[:-1]):
        for square, (hazards, _, path) in layer.items():
            here = board[square]
            for near in NEIGHBOURS[square]:
                cost = spent + _step_cost(here, board[near])
                if spent < cost <= budget:
                    risk = hazards + (board[near] in FLOORS) + 2 * (near in burning)
                    known = best.get(near)
                    if known is None or risk < known[0] or (risk == known[0] and cost < known[1]):
                        best[near] = layers[cost][near] = Route(risk, cost, (*path, near))
    del best[start]
    return best


@lru_cache(maxsize=2048)
def leaps(board: str, start: int) -> dict[int, int]:
    """Each square a straight leap away over a drop of one or two squares, with where a miss lands."""
    found = {}
    height = level(board[start])
    for across, down in _STEPS:
        gap: list[int] = []
        for length in (1, 2, 3):
            square = shifted(start, across * length, down * length)
            if square is None:
                break
            if level(board[square]) > height - 2:
                if gap and level(board[square]) <= height:
                    found[square] = gap[0]
                break
            gap.append(square)
    return found


@lru_cache(maxsize=64)
def _ways_in(board: str) -> list[list[int]]:
    ways: list[list[int]] = [[n for n in NEIGHBOURS[s] if _step_cost(board[n], board[s])] for s in SQUARES]
    return ways


def steps_to(board: str, goals: Iterable[int], *, leaping: bool = False) -> dict[int, int]:
    """How many steps each square is from the nearest goal. Squares with no way there are left out."""
    steps = dict.fromkeys(goals, 0)
    ways, queue = _ways_in(board), deque(steps)
    while queue:
        square = queue.popleft()
        further = steps[square] + 1
        for near in (*ways[square], *leaps(board, square)) if leaping else ways[square]:
            if near not in steps:
                steps[near] = further
                queue.append(near)
    return steps


def piece_at(board: str, square: int) -> list[int]:
    """A tower or a bridge comes down whole. Trees and ruins go a square at a time."""
    kin = next((letters for letters in ("To", "=") if board[square] in letters), "")
    piece = [square]
    for part in piece:
        piece.extend(near for near in NEIGHBOURS[part] if board[near] in kin and near not in piece)
    return piece


def beside_shelter(board: str, square: int) -> bool:
    return any(board[near] in SHELTER for near in (square, *NEIGHBOURS[square]))


def _mouth(source: int, size: int) -> tuple[float, float]:
    return source % WIDTH + (size - 1) / 2, source // WIDTH + (size - 1) / 2


@cache
def _directions_covering(across: float, down: float, size: int) -> tuple[int, ...]:
    reach = hypot(across, down)
    if max(abs(across), abs(down)) < 1 or reach > CONE_LENGTH + (size - 1) / 2 + 0.25:
        return ()
    # Half as wide as it is long, on each side.
    bearing, widest = atan2(down, across), cos(atan(0.5)) - 1e-9
    return tuple(direction for direction in DIRECTIONS if cos(bearing - direction * pi / 8) >= widest)


def directions_at(source: int, size: int, square: int) -> tuple[int, ...]:
    """The aims that catch a square, from a token `size` squares across."""
    x, y = _mouth(source, size)
    return _directions_covering(square % WIDTH - x, square // WIDTH - y, size)


@lru_cache(maxsize=512)
def cone(source: int, size: int, direction: int) -> tuple[int, ...]:
    return tuple(s for s in within(source, CONE_LENGTH + 1) if direction in directions_at(source, size, s))


def has_full_cover(board: str, source: int, size: int, square: int) -> bool:
    """Whether a tower or ruin stands between the dragon's mouth and a square. A tower's top has none."""
    if board[square] == "T":
        return False
    x, y = _mouth(source, size)
    across, down = square % WIDTH - x, square // WIDTH - y
    samples = int(4 * max(abs(across), abs(down)))
    line = {
        int(y + down * n / samples + 0.5) * WIDTH + int(x + across * n / samples + 0.5)
        for n in range(samples)
    }
    own = distances_from_dragon(source) if size == 2 else None
    return any(board[s] in FULL_COVER for s in line - {source, square} if own is None or own[s])
