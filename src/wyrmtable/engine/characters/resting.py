"""Healing by the calendar, in equal steps. A rest goes on at the next table, until play there begins."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine.events import counted
from wyrmtable.units import DAY

Timestamp = Annotated[float, Meta(ge=0, le=1e11)]


def steps_rested(since: float | None, now: float, days: int) -> tuple[int, float | None]:
    """How many whole steps of `days` have passed, and when the one that is under way began."""
    if since is None:
        return 0, None
    steps = max(0, int((now - since) // (days * DAY)))
    return steps, since + steps * days * DAY


def began(since: float | None, now: float) -> float:
    """A rest that has not begun begins now."""
    return now if since is None else since


def step_ends(since: float, days: int, step: int = 1) -> float:
    return since + step * days * DAY


def next_step(rests: Iterable[float | None], days: int) -> float | None:
    """When the first of these rests next heals someone."""
    return min((step_ends(since, days) for since in rests if since is not None), default=None)


def left_to_heal(*parts: str) -> str:
    wounds = [part for part in parts if part]
    return f"{' and '.join(wounds)} left to heal" if wounds else "Fully healed"


def some(number: int, one: str, many: str = "") -> str:
    """As `counted`, but empty for none."""
    return counted(number, one, many) if number > 0 else ""
