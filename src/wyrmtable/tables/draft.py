"""A change to a table in the making. Dropping a draft leaves the table as it was."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from wyrmtable.chance import Card, Chance, Die
from wyrmtable.engine import execution, saves
from wyrmtable.engine.deadlines import lapse
from wyrmtable.engine.events import Event
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Seat
from wyrmtable.engine.state import AnyState
from wyrmtable.tables import boards, deadlines, timing
from wyrmtable.tables.model import Change, Entry, Moment, Person, Save, Spare, Table, Undo
from wyrmtable.tables.notifications import messages_about

_BREATH_SECONDS = 0.25
"""Between the autopilot's bursts, so that other tables get their turn."""


class Draft:
    def __init__(self, table: Table, moment: Moment) -> None:
        self.table = self._before = table
        self._moment = moment
        self._entries: list[Entry] = []
        self._saves: list[Save] = []
        self._unfinished = False
        self._settled = False
        self._lapsed = False
        self._spare: Spare | None = None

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

    def save(self, state: AnyState, undo: Undo | None = None, saved: bytes | None = None) -> None:
        """Makes `state` the game as it stands after the latest entry."""
        table = self.table = replace(self.table, state=state, save_seq=self.table.seq, undo=undo)
        self._entries[-1].saved = True
        self._saves.append(Save(table.seq, table.game.version, saved or saves.dump(state), undo))

    def take(self, step: execution.Step[Any], actor: Person | None = None) -> Entry:
        entry = self.append(step.events, step.dice)
        entry.voidable = True
        undo = Undo(actor.id, self.table.save_seq) if actor and step.undoable else None
        self.save(step.state, undo, step.saved)
        self._spare = Spare(step.state, step.spare)
        self._unfinished, self._settled = step.unfinished, True
        return entry

    def amend(self, person: Person, change: Callable[[Play[Any]], None]) -> None:
        self._amend(person.seat, change)

    def amend_as_referee(self, change: Callable[[Play[Any]], None]) -> None:
        self._amend(self.table.room(self._moment.now).referee, change)

    def stand_down(self) -> None:
        """For a table that has closed, which then waits on no clock."""
        self._settled = True

    def stop_time(self) -> None:
        if self.table.setup.paused_at is None:
            self.set_up(paused_at=self._moment.now)

    def restart_time(self) -> None:
        self.retime(timing.after_standstill(self.table, self._moment.now))
        self.set_up(paused_at=None)

    def retime(self, table: Table) -> None:
        """Takes the same table with other times in it, which is no move and so leaves Undo as it was."""
        old, self.table = self.table, table
        if table is not old and not self._entries:
            self.append()
        if table.state is not old.state:
            if self._entries[-1].saved:
                self.append()
            self.save(table.state, table.undo)

    def portray(self, character: str, image: str) -> None:
        """A portrait is no move, so it is not told and leaves Undo as it was."""
        state = self.table.state
        if state.portraits.get(character, "") != image:
            portraits = {key: one for key, one in (state.portraits | {character: image}).items() if one}
            self.retime(replace(self.table, state=replace(state, portraits=portraits)))

    def catch_up(self) -> None:
        """Lets the rules and the autopilot answer a change in the room, or the passing of time."""
        self._settled = True
        if self.table.setup.safety.paused or self.table.closed:
            return
        self.retime(timing.within_bounds(self.table, self._moment.now))
        look = self.table.look(AUTOPILOT_REFEREE, self._moment.now)
        step = execution.amend(self.table.game, look, self.house())
        if step.events or step.state != self.table.state:
            self.take(step)

    def lapse(self) -> None:
        """Always makes one entry, so that not even `seq` tells whether a secret question was open."""
        table, now = self.table, self._moment.now
        step, moved = lapse(table.game, table.state, table.look(AUTOPILOT_REFEREE, now).room, self.house())
        clock = deadlines.after_lapse(table, moved, now)
        if moved and clock.due_at is None:
            step.events.append(
                Event("Nobody seems to be here, so deadlines stop until the next move.", "table")
            )
        self.take(step)
        self.set_up(clock=clock)
        self._lapsed = True

    def finish(
        self,
        seat: str = "",
        action: str = "",
        args: dict[str, Any] | None = None,
        command_id: str | None = None,
    ) -> Change:
        """The first entry is the seat's doing, and any others follow from it."""
        before, entries, now, posts = self._before, self._entries, self._moment.now, []
        if entries:
            entries[0].seat, entries[0].action, entries[0].args = seat, action, args or {}
            if not self._lapsed:
                clock = deadlines.after_change(before, self.table, entries, now)
                if clock != self.table.setup.clock:
                    self.set_up(clock=clock)
            if (link := self.table.setup.campaign) and not link.closed:
                board = boards.after_change(before, self.table, link.board, entries, now)
                if board != link.board:
                    self.set_up(campaign=replace(link, board=board))
            if self.table.setup.webhook.address:
                posts = messages_about(before, self.table, entries, now, self._lapsed)
        # Chat does not run the rules, so a pause that has just ended is still owed its wake.
        if self._settled and (wake_at := self._next_wake()) != self.table.wake_at:
            self.table = replace(self.table, wake_at=wake_at)
        stored = before if before.seq else None
        return Change(
            stored, self.table, entries, self._saves, command_id, self._unfinished, posts, self._spare
        )

    def _amend(self, seat: Seat, change: Callable[[Play[Any]], None]) -> None:
        table = self.table = timing.after_standstill(self.table, self._moment.now)
        self.take(execution.amend(table.game, table.look(seat, self._moment.now), self.house(), change))

    def _next_wake(self) -> float | None:
        setup, now = self.table.setup, self._moment.now
        if setup.safety.paused or self.table.closed:
            return None
        rules = now + _BREATH_SECONDS if self._unfinished else execution.next_wake(self.table.state, now)
        return min((at for at in (rules, setup.clock.due_at) if at is not None), default=None)


def after_clock_change(table: Table, set_back: float, moment: Moment) -> Change:
    draft = Draft(table, moment)
    draft.retime(timing.moved_earlier(table, set_back, moment.now))
    draft.catch_up()
    return draft.finish()


def catch_up(table: Table, moment: Moment) -> Change:
    """Has no entries when there was nothing to do."""
    draft = Draft(table, moment)
    due_at = table.setup.clock.due_at
    if due_at is not None and due_at <= moment.now:
        draft.lapse()
    draft.catch_up()
    return draft.finish()
