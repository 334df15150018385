"""The board's terrain, kept as a letter for each square. It holds no secret."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

from wyrmtable.games.cabour.rules.geometry import Grid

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
OPEN = ".h"
RUINS = "rx"
FLOORS = "T="
FULL_COVER = "Tor"
SHELTER = "Tort"
BREAKABLE = "Tort="
_FLATTENED = str.maketrans("otrx", "....")
_LEVELS = {"~": -2, "h": 1, "T": 2}


def level(letter: str) -> int:
    return _LEVELS.get(letter, 0)


def is_level(board: str, one: int, other: int) -> bool:
    """Whether no wall or cliff parts two squares. The hill is only a slope."""
    here, there = board[one], board[other]
    return here == there or (here not in "T~" and there not in "T~")


def at_hand(grid: Grid, board: str, square: int) -> list[int]:
    """The square, and those beside it that someone standing there can touch."""
    return [near for near in grid.within(square, 1) if is_level(board, square, near)]


@cache
def flags_for(letters: str) -> bytes:
    """Translates an encoded board to 1 for each of these letters, and 0 for the rest."""
    return bytes([chr(code) in letters for code in range(256)])


@lru_cache(maxsize=256)
def footing_of(board: str) -> str:
    """The board as a walker finds it. Most wreckage leaves this alone, so what is known of it is kept."""
    return board.translate(_FLATTENED)


def foot_of(grid: Grid, board: str, square: int) -> int:
    """Where someone lands who falls off a tower or a bridge."""
    below = {"T": ".hotrx", "=": "~"}.get(board[square], "")
    return next((near for near in grid.within(square, 2) if board[near] in below), square)


def painted(board: str, squares: Iterable[int], letter: str) -> str:
    letters, code = bytearray(board, "ascii"), ord(letter)
    for square in squares:
        letters[square] = code
    return letters.decode()


def piece_at(grid: Grid, board: str, square: int) -> list[int]:
    """A tower or a bridge comes down whole. Trees and ruins go a square at a time."""
    kin = next((letters for letters in ("To", "=") if board[square] in letters), "")
    piece, seen = [square], {square}
    for part in piece:
        joined = [near for near in grid.neighbours[part] if board[near] in kin and near not in seen]
        piece += joined
        seen.update(joined)
    return piece


def piece_name(board: str, square: int) -> str:
    return "tower" if board[square] == "o" else TERRAIN[board[square]]


def beside_shelter(grid: Grid, board: str, square: int) -> bool:
    """Nothing on the brink shelters someone at the bottom of the chasm."""
    return board[square] != "~" and any(letter in SHELTER for letter in grid.surroundings[square](board))
