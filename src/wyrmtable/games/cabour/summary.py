"""The encounter at a glance: the heroes' HP, the TN, and the map."""

from collections.abc import Iterator

from msgspec.structs import replace

from wyrmtable.engine import Gauge, Mark, Picture, Standing, Summary, counted
from wyrmtable.games.cabour.rules.geometry import COLUMNS, grid_of
from wyrmtable.games.cabour.state import DRAGON, capitalised
from wyrmtable.games.cabour.view import DragonView, EncounterView, HeroView

_ENDINGS = {"victory": "{It} has fallen", "defeat": "{It} keeps {place}", "fled": "The heroes have fled"}
_FRAME = 26, 20
_AROUND_TOKENS = 6
"""A map larger than the frame is cropped to the tokens, or they would be too small to read."""

_GROUND = "#e3d2a4"
_MARKS = {
    "chasm": Mark(0, 0, "square", "#33251f"),
    "bridge": Mark(0, 0, "square", "#a8763e", "="),
    "hill": Mark(0, 0, "square", "#bfbd7c"),
    "tower": Mark(0, 0, "square", "#7d7f86", "T"),
    "hollow": Mark(0, 0, "ring", "#7d7f86"),
    "tree": Mark(0, 0, "triangle", "#3f6b3a"),
    "ruin": Mark(0, 0, "square", "#aaa59b", "#"),
    "rubble": Mark(0, 0, "square", "#cdbf9f", "x"),
    "fire": Mark(0, 0, "triangle", "#f0731d", "!"),
    "entrance": Mark(0, 0, "ring", "#20140e"),
    "relic": Mark(0, 0, "diamond", "#f2c230"),
}
_DRAGON = Mark(0, 0, "disc", "#a3231b", "D", span=2)
_HERO = Mark(0, 0, "disc", "#1f5fa8")
_FALLEN = "#5c5c5c"


def summary_of(view: EncounterView) -> Summary:
    standings = [_hero(view, number, hero) for number, hero in enumerate(view.heroes, 1)]
    if view.dragon:
        standings.append(_dragon(view, view.dragon))
    drawn = not view.mapless and view.phase != "setup"
    return Summary(_heading(view), list(_lines(view)), standings, picture=_picture(view) if drawn else None)


def _heading(view: EncounterView) -> str:
    if view.outcome:
        return _ENDINGS[view.outcome].format(It=capitalised(view.dragon_name), place=view.place)
    return "The heroes gather" if view.phase == "setup" else f"Round {view.round} · TN {view.tn}"


def _lines(view: EncounterView) -> Iterator[str]:
    if view.outcome:
        return
    if view.phase == "lurking":
        yield f"{capitalised(view.dragon_name)} is out of sight."
    if view.timer is not None:
        yield f"Timer: {counted(view.timer, view.timer_counts.removesuffix('s'))}"
    if view.relic and not view.relic.holder:
        yield f"The relic: {view.relic.effort}/{view.relic.needed} Effort"


def _hero(view: EncounterView, number: int, hero: HeroView) -> Standing:
    states = {
        hero.status.capitalize(): hero.status != "up",
        hero.square or "": bool(hero.square) and not view.mapless,
        "Underground": hero.underground,
        "Carried": hero.carried,
        "Prone": hero.prone,
        "Hiding": hero.hiding,
        "Readied": hero.readied,
        "Has the relic": view.relic is not None and view.relic.holder == hero.id,
    }
    return Standing(
        hero.name if view.mapless else f"{hero.name} ({number})",
        [Gauge("HP", hero.hp, hero.max_hp)],
        [state for state, holds in states.items() if holds],
        up=view.turn is not None and view.turn.who == hero.id,
        out=hero.status in ("dead", "fled"),
    )


def _dragon(view: EncounterView, dragon: DragonView) -> Standing:
    states = {dragon.square: not view.mapless, "Airborne": dragon.airborne, "Pinned": dragon.pinned}
    return Standing(
        capitalised(view.dragon_name),
        notes=[dragon.condition, *(state for state, holds in states.items() if holds)],
        up=view.turn is not None and view.turn.who == DRAGON,
        out=view.outcome == "victory",
    )


def _picture(view: EncounterView) -> Picture:
    grid = grid_of(len(view.rows[0]), len(view.rows))

    def placed(mark: Mark, name: str) -> Mark:
        row, column = divmod(grid.named(name), grid.width)
        return replace(mark, column=column, row=row)

    tokens = [placed(_DRAGON, view.dragon.square)] if view.dragon else []
    for number, hero in enumerate(view.heroes, 1):
        if hero.square:
            token = replace(_HERO, label=str(number), colour=_HERO.colour if hero.status == "up" else _FALLEN)
            tokens.append(placed(token, hero.square))
    framed = tokens or [placed(_HERO, view.start)]
    columns = _cropped([mark.column for mark in framed], grid.width, _FRAME[0])
    rows = _cropped([mark.row for mark in framed], grid.height, _FRAME[1])
    things: list[tuple[str, int, int]] = [(view.legend[view.rows[y][x]], x, y) for y in rows for x in columns]
    for kind, name in _on_the_ground(view):
        y, x = divmod(grid.named(name), grid.width)
        if x in columns and y in rows:
            things.append((kind, x, y))
    marks = [replace(_MARKS[kind], column=x, row=y) for kind, x, y in things if kind in _MARKS] + tokens
    present = {kind for kind, _, _ in things}
    return Picture(
        COLUMNS[columns.start : columns.stop],
        tuple(str(row + 1) for row in rows),
        _GROUND,
        tuple(replace(mark, column=mark.column - columns.start, row=mark.row - rows.start) for mark in marks),
        tuple((kind.capitalize(), mark) for kind, mark in _MARKS.items() if kind in present),
    )


def _on_the_ground(view: EncounterView) -> Iterator[tuple[str, str]]:
    yield from (("fire", square) for fire in view.fires for square in fire.squares)
    yield from (("entrance", square) for square in view.entrances)
    if view.relic and view.relic.square:
        yield "relic", view.relic.square


def _cropped(tokens: list[int], side: int, least: int) -> range:
    """The columns, or the rows, to draw."""
    length = min(side, max(least, max(tokens) - min(tokens) + 1 + 2 * _AROUND_TOKENS))
    first = max(0, min(side - length, (min(tokens) + max(tokens) + 1 - length) // 2))
    return range(first, first + length)
