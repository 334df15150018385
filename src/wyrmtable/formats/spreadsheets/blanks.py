"""The blank cells that may be something else, since calamine gives an error or an unsaved formula as one."""

from wyrmtable.formats.spreadsheets.columns import AnyRoster
from wyrmtable.formats.spreadsheets.grids import letters
from wyrmtable.formats.spreadsheets.matching import Matched
from wyrmtable.formats.spreadsheets.rows import Row
from wyrmtable.formats.spreadsheets.screening import Unseen
from wyrmtable.formats.spreadsheets.values import some

_KINDS = "an error, or a formula with no saved result"


def doubted(roster: AnyRoster, unseen: Unseen, found: Matched, rows: list[Row]) -> str:
    """A note on them, or nothing."""
    if unseen.may_hide_errors:
        numbers = {field.name for field in roster.fields if field.kind == "number"}
        columns = [at for at, name in enumerate(found.fields) if name in numbers]
        blanks = (found.listing.place(row.number, at) for row in rows for at in columns if not row.cells[at])
        if first := next(blanks, ""):
            return (
                f"{first}: this is the first number that is blank. In this format, an error such as #DIV/0! "
                "looks blank too. To have that checked, save it as XLSX."
            )
    if not unseen.valueless:
        return ""
    if found.listing.layout != "rows":
        return f"Some cells hold {_KINDS}. They are read as blank."
    columns = [at for at, name in enumerate(found.fields) if name]
    blanks = (f"{letters(at)}{row.number}" for row in rows for at in columns if not row.cells[at])
    if cells := [cell for cell in blanks if cell in unseen.valueless]:
        return (
            f"Read as blank: {some(cells)}, where the workbook has {_KINDS}. "
            "Open it in a spreadsheet, look, and save it."
        )
    return ""
