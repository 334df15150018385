"""A game step by step, as one seat saw it at the time.

A step is an entry of which the seat could read something, and steps are numbered afresh for each seat. So
neither their number nor their order tells of anything that was done in secret.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wyrmtable.engine import saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.seat import CastMember, as_read, cast_of
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.engine.state import AnyState
from wyrmtable.tables.model import Entry, Person, Save, Table
from wyrmtable.tables.protocol import LogEntry

PAGE_FRAMES = 20

_LINES_AT_ONCE = 500
_TOLD_OUTSIDE_THE_GAME = ("speech", "emote", "roll")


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


class Step(Struct, frozen=True, gc=False):
    at: float
    save_seq: int


class History(Struct):
    entries_after: Callable[[int], Iterable[Entry]]
    save_at: Callable[[int], Save]


class StepIndex:
    """An index of one seat's steps, as far as the history has been read. A rewind invalidates it."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._seq = self._save_seq = 0

    def read_to(self, count: int, table: Table, person: Person, history: History) -> None:
        if len(self.steps) < count:
            for _ in islice(self.read_on(table, person, history), count - len(self.steps)):
                pass

    def read_on(self, table: Table, person: Person, history: History) -> Iterator[list[Event]]:
        """Adds a step, and gives its lines."""

        @lru_cache(maxsize=1)
        def look_at(save_seq: int) -> Look[Any]:
            control = _decode_control(history.save_at(save_seq).state).control
            return Look(replace(table.state, control=control), person.seat, Room(pack=table.pack))

        today = Look(table.state, person.seat, Room(pack=table.pack))
        for entry in history.entries_after(self._seq):
            rewound = table.is_voided(entry.seq)
            if entry.saved and not rewound:
                self._save_seq = entry.seq
            stands = self._save_seq and not (rewound and entry.voidable)
            told = [
                e
                for e in entry.events
                if stands and (entry.voidable or e.handout or e.kind in _TOLD_OUTSIDE_THE_GAME)
            ]
            # Who played whom at the time decides who heard, but few lines are worth opening a save for.
            by_character = any(event.audience and event.audience.characters for event in told)
            look = look_at(self._save_seq) if by_character else today
            self._seq = entry.seq
            if events := [seen for event in told if (seen := as_read(event, look)) is not None]:
                self.steps.append(Step(entry.at, self._save_seq))
                yield events


class _Control(Struct):
    control: dict[str, str] = {}


_decode_control = msgspec.json.Decoder(_Control).decode


def encoded_replay(table: Table, person: Person, history: History, index: StepIndex) -> Iterator[bytes]:
    """A `Replay` as pieces of JSON, since a long one is too large to hold.

    Fills `index`, which must be new.
    """
    log = (
        LogEntry(
            seq=len(index.steps),
            index=place,
            at=index.steps[-1].at,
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
        for events in index.read_on(table, person, history)
        for place, event in enumerate(events)
    )
    yield b'{"log":['
    separator = b""
    while lines := list(islice(log, _LINES_AT_ONCE)):
        yield separator + msgspec.json.encode(lines)[1:-1]
        separator = b","
    yield b'],"steps":%d}' % len(index.steps)


def page(table: Table, person: Person, history: History, index: StepIndex, after: int) -> list[Step]:
    index.read_to(after + PAGE_FRAMES, table, person, history)
    return index.steps[after : after + PAGE_FRAMES]


def state_at(table: Table, history: History, step: Step) -> AnyState:
    save = history.save_at(step.save_seq)
    state: AnyState = saves.load(table.game, save.version, save.state)
    return state


def frame(table: Table, person: Person, number: int, step: Step, state: AnyState) -> Frame:
    # Who is away today says nothing of who was then.
    seats = tuple(Seat(p.id, p.name, p.role) for p in table.setup.people)
    room = Room(seats, step.at, table.setup.pace, pack=table.pack)
    seat = Seat(person.id, person.name, person.role)
    if seat.role == "player" and seat.id not in state.control.values():
        # With no character yet, they would be shown how to make one instead of the game.
        seat = replace(seat, role="spectator")
    # A portrait that was chosen or removed since is the one to show, for those whom the seat still knows of.
    today = {one.id: one.portrait for one in cast_of(table.look(person.seat, 0), table.game)}
    look = Look(replace(state, portraits=state.portraits | today), seat, room)
    rulings = msgspec.to_builtins(state.rulings)
    return Frame(number, step.at, table.game.view(look), cast_of(look, table.game), rulings)
