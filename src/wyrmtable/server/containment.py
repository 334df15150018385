"""Keeps one table's trouble to itself.

An import is checked field by field, and a file that was edited by hand can still hold a game that the rules
never make. That is the file's fault, so it is a refusal and no error of the server's.
"""

from collections.abc import Callable
from typing import TypeVar

from litestar.exceptions import HTTPException

from wyrmtable.errors import Illegal, WyrmtableError
from wyrmtable.server.watchdog import Overrun, time_limit
from wyrmtable.tables.records import Table

T = TypeVar("T")

PATIENT_SECONDS = 60.0
"""For work in a thread, which may be large or wait for a disk."""
_STEP_SECONDS = 5.0


class Damaged(Illegal):
    def __init__(self) -> None:
        super().__init__(
            "This table was imported, and its game does not hold together here. "
            "Rewind it, or import the file as it was exported."
        )


def contained(table: Table, work: Callable[[], T], seconds: float = _STEP_SECONDS) -> T:
    """Runs the rules, which must not keep every other table waiting for ever."""
    try:
        with time_limit(seconds):
            return work()
    except Overrun as error:
        raise (Damaged() if table.setup.imported else TimeoutError("The rules did not finish.")) from error
    except Exception as error:
        if is_damage(table, error):
            raise Damaged from error
        raise


def is_damage(table: Table, error: Exception) -> bool:
    return table.setup.imported and not isinstance(error, WyrmtableError | HTTPException)
