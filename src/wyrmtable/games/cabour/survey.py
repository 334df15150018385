"""Reads a map as someone has written it, and finds what would break or spoil play on it."""

from collections.abc import Iterator

from wyrmtable.engine import Finding, counted
from wyrmtable.engine.packs.model import Path
from wyrmtable.games.cabour.battle_map import BattleMap
from wyrmtable.games.cabour.rules import board
from wyrmtable.games.cabour.rules.board import BREAKABLE, TERRAIN
from wyrmtable.games.cabour.rules.distances import steps_from
from wyrmtable.games.cabour.rules.geometry import SHORTEST_SIDE, Grid, grid_of
from wyrmtable.games.cabour.rules.mechanics import ENTRANCES
from wyrmtable.games.cabour.rules.sites import (
    FURTHEST_SECRET,
    Site,
    entrance_sites,
    is_by_ruins,
    room_at_start,
    usual_start,
)

_ROOM_TO_START = 6
_IN_SIGHT_OF_START = 2
_LARGEST_TOWER = 36


def surveyed(drawn: BattleMap) -> tuple[Site | None, list[Finding]]:
    """The site if it can be played on, or else the mistakes. Their paths begin inside the map."""
    if mistakes := list(_misdrawn(drawn.rows)):
        return None, mistakes
    grid, terrain = grid_of(len(drawn.rows[0]), len(drawn.rows)), "".join(drawn.rows)
    if mistakes := list(_misplaced(drawn, grid, terrain)):
        return None, mistakes
    site = Site(
        grid,
        terrain,
        start=grid.named(drawn.start) if drawn.start else usual_start(grid, terrain),
        entrances=tuple(map(grid.named, drawn.entrances)),
        relic=grid.named(drawn.relic) if drawn.relic else None,
        backdrop=drawn.backdrop if drawn.backdrop.image else None,
    )
    mistakes = list(_cut_off(site))
    return None if mistakes else site, mistakes


def _misdrawn(rows: list[str]) -> Iterator[Finding]:
    widths = list(map(len, rows))
    width = max(widths, key=widths.count, default=0)
    if min(width, len(rows)) < SHORTEST_SIDE:
        yield Finding(
            ("rows",),
            f"A map needs {SHORTEST_SIDE} squares or more each way. This is {width} by {len(rows)}.",
        )
    for number, row in enumerate(rows):
        if len(row) != width:
            yield Finding(
                ("rows", number),
                f"Row {number + 1} has {counted(len(row), 'square')}, and the others have {width}.",
            )
        elif strange := [letter for letter in row if letter not in TERRAIN]:
            yield Finding(
                ("rows", number),
                f"Row {number + 1} has “{strange[0]}”, which is none of {' '.join(TERRAIN)}",
            )


def _misplaced(drawn: BattleMap, grid: Grid, terrain: str) -> Iterator[Finding]:
    if drawn.backdrop.image and (reason := drawn.backdrop.why_misaligned()):
        yield Finding(("backdrop",), reason)
    things: list[tuple[Path, str, str]] = [
        (("entrances", number), f"Entrance {number + 1}", name) for number, name in enumerate(drawn.entrances)
    ]
    things += [(("start",), "The heroes’ start", drawn.start)] if drawn.start else []
    things += [(("relic",), "The relic", drawn.relic)] if drawn.relic else []
    entrances: set[int] = set()
    for path, what, name in things:
        square = grid.find(name)
        if square is None:
            yield Finding(path, f"{what} is off the map. {grid.no_such_square(name)}")
        elif terrain[square] == "~":
            yield Finding(path, f"{what} is in the chasm, at {grid.name_of(square)}. Move it onto the land.")
        elif path[0] == "entrances":
            if square in entrances:
                yield Finding(path, f"There is another entrance at {grid.name_of(square)} already.")
            entrances.add(square)


def _cut_off(site: Site) -> Iterator[Finding]:
    grid = site.grid
    if len(room_at_start(grid, site.board, site.start)) < _ROOM_TO_START:
        yield Finding(
            ("start",),
            f"There is no room to start at {grid.name_of(site.start)}. "
            f"The heroes need {_ROOM_TO_START} squares of land within a move of it.",
        )
        return
    missing = ENTRANCES - len(site.entrances)
    if len(entrance_sites(site)) < missing:
        yield Finding(
            ("entrances",),
            f"The heroes can reach too little land to hide {counted(missing, 'more entrance')} on.",
        )
    elif not missing and steps_from(grid, site.board, site.start).keys().isdisjoint(site.entrances):
        yield Finding(
            ("entrances",), "The heroes can reach none of the entrances. Build a bridge, or move one."
        )
    elif site.relic is not None and site.relic not in steps_from(
        grid, site.board, site.start, *site.entrances
    ):
        yield Finding(
            ("relic",),
            f"The heroes cannot reach the relic at {grid.name_of(site.relic)}. Build a bridge, or move it.",
        )


def warnings(site: Site) -> Iterator[Finding]:
    for path, text in (*_awkward_entrances(site), *_awkward_relic(site), *_awkward_terrain(site)):
        yield Finding(path, text, "warning")


def _awkward_entrances(site: Site) -> Iterator[tuple[Path, str]]:
    grid, steps = site.grid, steps_from(site.grid, site.board, site.start)
    if 0 < len(site.entrances) < ENTRANCES:
        missing = ENTRANCES - len(site.entrances)
        yield (
            ("entrances",),
            f"The lair has {ENTRANCES} entrances, so {missing} more will be hidden at random.",
        )
    for number, square in enumerate(site.entrances):
        path, what = ("entrances", number), f"Entrance {number + 1}, at {grid.name_of(square)},"
        if square not in steps:
            yield path, f"{what} can be reached only by the tunnels, which the forecast leaves out."
        elif grid.distance(site.start, square) <= _IN_SIGHT_OF_START:
            yield path, f"{what} is so near the start that the heroes may see it at once."
        elif steps[square] > FURTHEST_SECRET:
            yield (
                path,
                f"{what} is {steps[square]} steps from the start. Expect many ambushes first.",
            )


def _awkward_relic(site: Site) -> Iterator[tuple[Path, str]]:
    if site.relic is None:
        return
    if site.relic not in steps_from(site.grid, site.board, site.start):
        yield ("relic",), "The relic can be reached only by the tunnels, which the forecast leaves out."
    elif not is_by_ruins(site.grid, site.board, site.relic) and not set(board.RUINS).isdisjoint(site.board):
        yield ("relic",), "The relic is not on open ground beside a ruin, where heroes will look for it."


def _awkward_terrain(site: Site) -> Iterator[tuple[Path, str]]:
    grid, terrain = site.grid, site.board
    reached = steps_from(grid, terrain, site.start, *site.entrances)
    if lost := [square for square in grid.squares if terrain[square] != "~" and square not in reached]:
        yield (
            ("rows", lost[0] // grid.width),
            f"Nobody can reach {counted(len(lost), 'square')} of land, from {grid.name_of(lost[0])} on.",
        )
    if set(BREAKABLE).isdisjoint(terrain):
        yield (
            ("rows",),
            "There is nothing to hide behind, or for the dragon to wreck. Add ruins, trees or towers.",
        )
    seen: set[int] = set()
    for square in grid.squares:
        if terrain[square] == "T" and square not in seen:
            seen.update(tower := board.piece_at(grid, terrain, square))
            if len(tower) > _LARGEST_TOWER:
                yield (
                    ("rows", square // grid.width),
                    f"The tower at {grid.name_of(square)} has {len(tower)} squares, and one blow "
                    "fells them all. Paint walls as ruins, which go a square at a time.",
                )
                return
