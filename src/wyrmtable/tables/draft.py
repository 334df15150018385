"""A change to a table in the making. Dropping a draft leaves the table as it was."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from wyrmtable.chance import Card, Chance, Die
from wyrmtable.engine import execution, saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE
from wyrmtable.engine.state import AnyState
from wyrmtable.tables.records import Change, Entry, Moment, Person, Save, Table, Undo


class Draft:
    def __init__(self, table: Table, moment: Moment) -> None:
        self.table = self._before = table
        self._moment = moment
        self._entries: list[Entry] = []
        self._saves: list[Save] = []
        self._unfinished = False
        self._settled_at: float | None = None

    def look(self, person: Person) -> Look[Any]:
        return self.table.look(person.seat, self._moment.now)

    def house(self) -> Chance:
        return self._moment.house(self.table.seq)

    def set_up(self, **changes: Any) -> None:
        self.table = replace(self.table, setup=replace(self.table.setup, **changes))

    def update(self, person: Person, **changes: Any) -> Person:
        changed = replace(person, **changes)
        self.set_up(people=tuple(changed if p.id == person.id else p for p in self.table.setup.people))
        return changed

    def append(self, events: Sequence[Event] = (), dice: Sequence[Die | Card] = ()) -> Entry:
        self.table = replace(self.table, seq=self.table.seq + 1)
        entry = Entry(self.table.seq, self._moment.now, dice=list(dice), events=list(events))
        self._entries.append(entry)
        return entry

    def announce(self, *lines: str) -> Entry:
        return self.append([Event(line, "table") for line in lines])

    def save(self, state: AnyState, undo: Undo | None = None) -> None:
        """Makes `state` the game as it stands after the latest entry."""
        table = self.table = replace(self.table, state=state, save_seq=self.table.seq, undo=undo)
        self._entries[-1].saved = True
        self._saves.append(Save(table.seq, table.game.version, saves.dump(state), undo))

    def take(self, step: execution.Step[Any], actor: Person | None = None) -> Entry:
        entry = self.append(step.events, step.dice)
        entry.voidable = True
        self.save(step.state, Undo(actor.id, self.table.save_seq) if actor and step.undoable else None)
        self._unfinished, self._settled_at = step.unfinished, self._moment.now
        return entry

    def amend(self, person: Person, change: Callable[[Play[Any]], None]) -> None:
        self.take(execution.amend(self.table.game, self.look(person), self.house(), change))

    def catch_up(self) -> None:
        """Lets the rules and the autopilot answer a change in the room, or the passing of time."""
        look = self.table.look(AUTOPILOT_REFEREE, self._moment.now)
        step = execution.amend(self.table.game, look, self.house())
        self._settled_at = self._moment.now
        if step.events or step.state != self.table.state:
            self.take(step)

    def finish(
        self,
        seat: str = "",
        action: str = "",
        args: dict[str, Any] | None = None,
        command_id: str | None = None,
    ) -> Change:
        """The first entry is the seat's doing, and any others follow from it."""
        if self._entries:
            first = self._entries[0]
            first.seat, first.action, first.args = seat, action, args or {}
        before = self._before if self._before.seq else None
        return Change(
            before, self.table, self._entries, self._saves, command_id, self._unfinished, self._settled_at
        )


def catch_up(table: Table, moment: Moment) -> Change:
    """Has no entries when there was nothing to do."""
    draft = Draft(table, moment)
    draft.catch_up()
    return draft.finish()
