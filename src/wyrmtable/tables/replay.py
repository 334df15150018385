"""A game step by step, as one seat saw it at the time.

A step is an entry of which the seat could read something, and steps are numbered afresh for each seat. So
neither their number nor their order tells of anything that was done in secret.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection import CastMember, as_read, cast_of
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.engine.state import AnyState
from wyrmtable.tables.protocol import LogEntry
from wyrmtable.tables.records import Entry, Person, Save, Table

PAGE_FRAMES = 20

_TOLD_OUTSIDE_THE_GAME = ("speech", "roll")


class Replay(Struct):
    steps: int
    log: list[LogEntry]
    """Each line's `seq` is its step, from 1."""


class Frame(Struct):
    """The game just after a step."""

    step: int
    at: float
    view: Any
    cast: list[CastMember]
    rulings: dict[str, Any]


class _Step(Struct):
    at: float
    events: list[Event]
    save: Save


def replay(table: Table, person: Person, entries: Iterable[Entry], history: Iterable[Save]) -> Replay:
    log = [
        LogEntry(
            seq=number,
            index=index,
            at=step.at,
            kind=event.kind,
            text=event.text,
            speaker=event.speaker,
            sums=event.sums,
            cue=event.cue,
            private=event.audience is not None,
            voided=False,
            rewindable=False,
            voidable=False,
        )
        for number, step in enumerate(_steps(table, person, entries, history), 1)
        for index, event in enumerate(step.events)
    ]
    return Replay(log[-1].seq if log else 0, log)


def frames(
    table: Table, person: Person, entries: Iterable[Entry], history: Iterable[Save], after: int
) -> list[Frame]:
    steps = enumerate(_steps(table, person, entries, history), 1)
    return [_frame(table, person, *step) for step in islice(steps, after, after + PAGE_FRAMES)]


def _steps(
    table: Table, person: Person, entries: Iterable[Entry], history: Iterable[Save]
) -> Iterator[_Step]:
    stored, standing = iter(history), None
    for entry in entries:
        rewound = table.is_voided(entry.seq)
        if entry.saved:
            save = next(stored)
            standing = standing if rewound else save
        if standing is None or (rewound and entry.voidable):
            continue
        told = [e for e in entry.events if entry.voidable or e.kind in _TOLD_OUTSIDE_THE_GAME]
        # Who played whom at the time decides who heard, but few lines are worth opening a save for.
        by_character = any(event.audience and event.audience.characters for event in told)
        look = Look(_state(table, standing) if by_character else table.state, person.seat, Room())
        if events := [seen for event in told if (seen := as_read(event, look)) is not None]:
            yield _Step(entry.at, events, standing)


def _frame(table: Table, person: Person, number: int, step: _Step) -> Frame:
    state = _state(table, step.save)
    # Who is away today says nothing of who was then.
    room = Room(tuple(Seat(p.id, p.name, p.role) for p in table.setup.people), step.at, table.setup.pace)
    seat = Seat(person.id, person.name, person.role)
    if seat.role == "player" and seat.id not in state.control.values():
        # With no character yet, they would be shown how to make one instead of the game.
        seat = replace(seat, role="spectator")
    look = Look(state, seat, room)
    rulings = msgspec.to_builtins(state.rulings)
    return Frame(number, step.at, table.game.view(look), cast_of(table.game, look), rulings)


def _state(table: Table, save: Save) -> AnyState:
    state: AnyState = saves.load(table.game, save.version, save.state)
    return state
