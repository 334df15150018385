"""Grids of text cells, and the limits on their size."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from wyrmtable.errors import Malformed
from wyrmtable.formats.spreadsheets.values import cleaned
from wyrmtable.units import MIB

LARGEST_FILE = 2 * MIB
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_TEXT = 8 * MIB

_MOST_LINES = 100_000
_SEPARATORS = "\t,;|"


class Grid(Struct):
    rows: dict[int, list[str]] = {}
    """Those that are not empty, by their number from 1."""
    title: str = ""
    """A worksheet's name. Text has none."""
    fault: str = ""
    """Why the rest could not be read. It matters only if this grid turns out to be the roster."""
    merged: set[tuple[int, int]] = set()
    """The row and column of each cell that repeats the one above, with which it is merged."""


def letters(column: int) -> str:
    """A column's name, counting from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def gathered(rows: Iterable[tuple[int, list[str]]], title: str = "") -> Grid:
    grid, size = Grid(title=title), 0
    try:
        for number, cells in rows:
            text = "".join(cells)
            size += len(text)
            if size > MOST_TEXT:
                raise Malformed("It holds too much text to be a roster.")
            if "".join(cells[MOST_COLUMNS:]).strip():
                raise Malformed(f"Row {number} has more than {MOST_COLUMNS} columns.")
            if text.strip():
                if len(grid.rows) == MOST_ROWS:
                    raise Malformed(f"It has more than {MOST_ROWS:,} rows.")
                grid.rows[number] = [cell and cleaned(cell) for cell in cells[:MOST_COLUMNS]]
    except Malformed as error:
        grid.fault = str(error)
    return grid


def text_grids(text: str) -> Iterator[Grid]:
    """One grid for each possible delimiter. The headings will show which is meant.

    `csv.Sniffer` goes by how regular the rows are, and so is misled by a title, or by commas within cells.
    """
    text = text.rstrip(f" \n{_SEPARATORS}")
    if text.count("\n") >= _MOST_LINES:
        raise Malformed(f"This file has more than {_MOST_LINES:,} lines.")
    for separator in [separator for separator in _SEPARATORS if separator in text] or ",":
        grid = gathered(_rows(text, separator))
        if grid.fault and separator in "\t|":
            # Pasted cells are not quoted, so "Red" Rolf is a name.
            grid = gathered(_rows(text, separator, quoted=False))
        elif grid.fault:
            grid = gathered(_rows(re.sub(rf'(?m)" ++(?={separator}|$)', '"', text), separator))
        yield grid


def aligned_grid(text: str) -> Grid:
    """Columns that are lined up with spaces, as in a chat's code block."""
    lines = enumerate(text.split("\n"), 1)
    grid = gathered((number, re.split(" {2,}", line.strip())) for number, line in lines)
    widest = max(map(len, grid.rows.values()), default=0)
    if short := next((number for number, cells in grid.rows.items() if 1 < len(cells) < widest), None):
        grid.fault = (
            f"Row {short} has too few cells. Part them with two spaces, and put a dash in a blank one."
        )
    return grid


def _rows(text: str, separator: str, *, quoted: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells:
                yield number, cells
    except csv.Error:
        raise Malformed(
            f"Row {number + 1} has a quotation mark that is not closed at the end of its cell, "
            "or a cell that is far too long."
        ) from None
