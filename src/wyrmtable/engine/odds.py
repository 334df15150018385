"""Named questions with exact answers, for the command line and the Python interface."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Struct


class Odds(Struct):
    outcomes: dict[str, Fraction]
    exact: bool = True
    error: Fraction = Fraction(0)
    """When not exact: the most by which any one chance may be out."""
    note: str = ""


class OddsQuestion(Struct, kw_only=True, forbid_unknown_fields=True):
    """Subclasses' fields are the options. Bound them, so that every answer comes quickly."""

    ID: ClassVar[str]
    LABEL: ClassVar[str]

    def solve(self) -> Odds:
        raise NotImplementedError


def in_order(chances: Mapping[Any, Fraction], outcomes: Iterable[Any] | None = None) -> dict[str, Fraction]:
    """Keyed by text, in the given order and with impossible outcomes kept, or else sorted."""
    order = sorted(chances) if outcomes is None else outcomes
    return {str(outcome): chances.get(outcome, Fraction(0)) for outcome in order}
