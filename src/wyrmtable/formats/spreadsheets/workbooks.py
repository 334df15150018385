"""The cells of an XLSX, XLS, XLSB or ODS workbook.

calamine sets aside memory for the whole rectangle that a sheet's cells span, and ends the process if there is
none. So a stranger's workbook is read only in a capped worker.
"""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from wyrmtable.errors import Malformed
from wyrmtable.formats.spreadsheets.grids import MOST_COLUMNS, Grid, gathered
from wyrmtable.formats.spreadsheets.screening import DAMAGED, Unseen, screened
from wyrmtable.units import MIB

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_UNPACKED = 64 * MIB
MOST_TABS = 500

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_MERGED_CELLS = 100_000


class Workbook(Struct):
    grids: list[Grid]
    """Each worksheet that is not hidden."""
    unseen: Unseen


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, most_unpacked: int) -> Workbook:
    # Imported here, so that the server's own process does without it.
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        data, unseen = (
            screened(data, most_unpacked) if data.startswith(_ZIP) else (data, Unseen(may_hide_errors=True))
        )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [
            tab.name
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
        ]
        if len(shown) > MOST_TABS:
            raise Malformed(f"The workbook has more than {MOST_TABS} tabs. Save the roster’s by itself.")
        return Workbook([_grid(book.get_sheet_by_name(name)) for name in shown], unseen)
    except (Malformed, MemoryError):
        raise
    except PasswordError:
        raise Malformed("This workbook has a password. Save a copy without one.") from None
    except BaseException as error:
        # A panic in Rust arrives as a class that cannot be imported, and is no `Exception`.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise Malformed(DAMAGED) from None


def _grid(sheet: "CalamineSheet") -> Grid:
    grid = gathered(_rows(sheet), sheet.name[:80] or "Untitled")
    room = _MOST_MERGED_CELLS
    last = max(grid.rows, default=0)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        cells = grid.rows.get(top + 1, [])
        if column >= len(cells) or not cells[column]:
            continue
        below = range(top + 2, min(bottom + 1, last) + 1)
        if (room := room - len(below)) < 0:
            grid.fault = "It has too many merged cells."
            break
        for number in below:
            if row := grid.rows.get(number):
                row += [""] * (column + 1 - len(row))
                row[column] = cells[column]
                grid.merged.add((number, column))
    return grid


def _rows(sheet: "CalamineSheet") -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    # The rows are given from the first, but the columns only from the first that is used.
    margin = [""] * min(sheet.start[1], MOST_COLUMNS)
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            while row[-1] == "":
                row.pop()
            yield number, margin + [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
