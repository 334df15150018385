"""A map that is ready to be laid out, and where its secrets can lie."""

from functools import lru_cache

from msgspec import Struct

from wyrmtable.chance import Chance
from wyrmtable.games.cabour.backdrop import Backdrop
from wyrmtable.games.cabour.rules.board import OPEN, RUINS
from wyrmtable.games.cabour.rules.distances import mask_of, steps_from, steps_to
from wyrmtable.games.cabour.rules.geometry import Grid
from wyrmtable.games.cabour.rules.mechanics import ENTRANCES, HERO_MOVE

FURTHEST_SECRET = 20
"""In steps from the start, for one that is hidden at random. Further off, the ambushes outlast the party."""
_FIRST_MOVE, _WELL_APART = 6, 3


class Site(Struct, frozen=True):
    grid: Grid
    board: str
    start: int
    entrances: tuple[int, ...] = ()
    relic: int | None = None
    """Whatever is not given is hidden at random."""
    backdrop: Backdrop | None = None
    seed: int | None = None
    """None for a map of someone's own."""


def usual_start(grid: Grid, board: str) -> int:
    """By the middle of the west edge: on open ground and clear of the chasm, as far as the map allows."""
    nearest = sorted(
        grid.squares, key=grid.distances_from((grid.height - 1) // 2 * grid.width + 1).__getitem__
    )
    roomy = (s for s in nearest if board[s] in OPEN and "~" not in grid.surroundings[s](board))
    return next(roomy, next((square for square in nearest if board[square] != "~"), nearest[0]))


@lru_cache(maxsize=16)
def room_at_start(grid: Grid, terrain: str, start: int) -> list[int]:
    """The land within a walk of it, nearest first."""
    nearby = [square for square in grid.within(start, HERO_MOVE) if terrain[square] != "~"]
    steps = steps_to(grid, terrain, mask_of([start]), nearby)
    return [square for square in nearby if steps.get(square, HERO_MOVE + 1) <= HERO_MOVE]


@lru_cache(maxsize=16)
def entrance_sites(site: Site) -> list[int]:
    """On open ground, neither near the start nor far from it, or as close to that as leaves room."""
    grid, board = site.grid, site.board
    steps, apart = steps_from(grid, board, site.start), grid.distances_from(site.start)
    anywhere = [square for square in sorted(steps) if apart[square] > 1 and square not in site.entrances]
    open_ground = [square for square in anywhere if board[square] in OPEN]
    too_near = min(_FIRST_MOVE, max(grid.width, grid.height) // 3)
    beyond = [square for square in open_ground if apart[square] > too_near]
    best = [square for square in beyond if steps[square] <= FURTHEST_SECRET]
    return next((squares for squares in (best, beyond, open_ground) if len(squares) >= ENTRANCES), anywhere)


def hide_entrances(chance: Chance, site: Site) -> list[int]:
    """Those that the site gives, and the rest well apart."""
    entrances: list[int] = []
    apart = possible = entrance_sites(site)
    for number in range(ENTRANCES):
        if number < len(site.entrances):
            entrances.append(site.entrances[number])
        else:
            entrances.append(chance.pick(apart or [square for square in possible if square not in entrances]))
        from_latest = site.grid.distances_from(entrances[-1])
        apart = [square for square in apart if from_latest[square] > _WELL_APART]
    return entrances


def is_by_ruins(grid: Grid, board: str, square: int) -> bool:
    """On open ground beside a ruin, standing or not."""
    return board[square] in OPEN and any(board[near] in RUINS for near in grid.neighbours[square])


@lru_cache(maxsize=16)
def relic_sites(site: Site) -> list[int]:
    """By the ruins and not too far from the start, or as near to that as the map allows."""
    steps = steps_from(site.grid, site.board, site.start)
    anywhere = sorted(steps)
    open_ground = [square for square in anywhere if site.board[square] in OPEN]
    by_ruins = [square for square in open_ground if is_by_ruins(site.grid, site.board, square)]
    fitting = by_ruins or open_ground or anywhere
    return [square for square in fitting if steps[square] <= FURTHEST_SECRET] or fitting
