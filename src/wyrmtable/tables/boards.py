"""Keeps a campaign's board up to date with one of its tables. Its times follow only what everyone can see."""

from collections.abc import Sequence

from msgspec.structs import replace

from wyrmtable.engine.projection.seat import as_read, waiting
from wyrmtable.engine.projection.sections import SectionCache
from wyrmtable.engine.seats import PUBLIC, Pace
from wyrmtable.tables.model import Board, Entry, Table, Wait
from wyrmtable.units import DAY

CLOSES_AFTER: dict[Pace, float] = {"table": 3600.0, "live": 3600.0, "post": float(DAY)}
"""How long an ended game stays open after its last move, for its aftermath."""

_MOST_AWAITED = 12


def after_change(before: Table, table: Table, board: Board, entries: Sequence[Entry], now: float) -> Board:
    setup = table.setup
    board = replace(board, title=setup.title, paused=setup.safety.paused)
    afresh = before.setup.campaign is None or before.closed or not before.seq
    if afresh or table.state is not before.state or setup.seats != before.setup.seats:
        stood, board = board, as_play_stands(table, board, now)
        public = table.look(PUBLIC, now)
        seen = [e for e in entries if e.saved and any(as_read(event, public) for event in e.events)]
        # A wound that heals by the calendar is nobody's move, so whoever was awaited still is.
        idle = not entries[0].seat and (board.waiting, board.ended) == (stood.waiting, stood.ended)
        if afresh or (seen and not idle):
            board = replace(board, since=now)
        if not afresh and seen[:1] == entries[:1] and entries[0].voidable:
            movers = [person.member for person in setup.people if person.id == entries[0].seat]
            board = replace(board, moved=tuple(dict.fromkeys([*board.moved, *movers])))
    closes_at = board.since + _aftermath(table) if board.ended and not board.paused else None
    return replace(board, closes_at=closes_at, due_at=setup.clock.due_at if board.waiting else None)


def _aftermath(table: Table) -> float:
    lending = table.game.lending
    return 0.0 if lending and lending.called_off(table.state) else CLOSES_AFTER[table.setup.pace]


def as_play_stands(table: Table, board: Board, now: float) -> Board:
    sections = SectionCache()
    sections.begin(table.state, table.room(now))
    members = {person.id: person.member for person in table.setup.people if person.member}
    openly = waiting(sections.public, table.game)[:_MOST_AWAITED]
    asked = {}
    for seat in table.setup.seats:
        if seat.id in members:
            tasks = [one.task for one in waiting(sections.look(seat), table.game) if one.seat == seat.id]
            if tasks:
                asked[members[seat.id]] = list(dict.fromkeys(tasks))
    waits = tuple(Wait(one.name, one.task, members.get(one.seat, "")) for one in openly)
    return replace(board, ended=table.ended, waiting=waits, asked=asked)
