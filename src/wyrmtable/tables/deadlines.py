"""The referee's deadline. Its clock follows only what everyone can see, so its timing tells no secret."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine.deadlines import open_asks, openly_awaited
from wyrmtable.engine.events import counted
from wyrmtable.engine.projection.seat import as_read
from wyrmtable.engine.seats import PUBLIC
from wyrmtable.tables.model import Clock, Entry, Table
from wyrmtable.units import DAY

Deadline = Annotated[int, Meta(ge=0, le=30 * DAY)]

MOST_LAPSES = 10
"""In a row, with nobody making a move. Then the clock stops, so an abandoned game does not play itself."""

_UNITS = ((DAY, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


def in_words(seconds: int) -> str:
    return next(counted(seconds // size, unit) for size, unit in _UNITS if seconds % size == 0)


def after_lapse(table: Table, moved: bool, now: float) -> Clock:
    lapses = table.setup.clock.lapses + 1
    return Clock(now + table.setup.deadline if moved and lapses < MOST_LAPSES else None, lapses)


def after_change(before: Table, table: Table, entries: Sequence[Entry], now: float) -> Clock:
    """During a pause the clock holds what is left, in place of a time."""
    setup, clock = table.setup, table.setup.clock
    if not setup.deadline or table.closed:
        return Clock()
    if clock.left is not None:
        clock = Clock(now + clock.left, clock.lapses)
    elif before.setup.safety.paused and not clock.lapses:
        # A pause that was imported, or stored by release 0.1.0, does not say what was left.
        clock = Clock(now + setup.deadline)
    clock = _running(before, table, entries, clock, now)
    if setup.safety.paused and clock.due_at is not None:
        return Clock(None, clock.lapses, left=round(max(clock.due_at - now, 0), 3))
    return clock


def _running(before: Table, table: Table, entries: Sequence[Entry], clock: Clock, now: float) -> Clock:
    setup = table.setup
    afresh = Clock(now + setup.deadline)
    if before.setup.deadline != setup.deadline or before.closed:
        return afresh
    played = any(entry.saved for entry in entries)
    if not played and before.setup.people is setup.people:
        return clock
    game, actor, public = table.game, entries[0].seat, table.look(PUBLIC, now)
    then = now if before.setup.paused_at is None else before.setup.paused_at
    asked_before = open_asks(game, before.state, before.look(PUBLIC, then).room)
    if open_asks(game, table.state, public.room) - asked_before:
        return afresh if actor else Clock(afresh.due_at, clock.lapses)
    if not (played and actor):
        return clock
    # Someone partway through a turn is not absent, and a referee who moves play on starts a new wait.
    excused = {one.seat for one in openly_awaited(game, table.state, public.room)}
    excused |= {person.id for person in setup.people if person.administers}
    seen = any(as_read(event, public) for entry in entries for event in entry.events)
    return afresh if clock.due_at is None or (seen and actor in excused) else clock
