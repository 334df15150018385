"""The board: a campaign's tables, and who is awaited at each."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import Struct

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.commands import TABLE_ACTIONS
from wyrmtable.campaigns.model import TableRecord
from wyrmtable.campaigns.opening import check_following, why_no_rematch
from wyrmtable.campaigns.pages.paging import page_of, passes
from wyrmtable.campaigns.protocol import AtTable, Awaiting, SeatPower, TableCard, TableList, TablePower
from wyrmtable.campaigns.sheets import Sheets
from wyrmtable.engine.characters.names import name_key
from wyrmtable.tables.model import Board

CARDS = 12
_MOST_NAMED = 24
"""Of a table's characters. The roster's search has the rest."""

_CLOSED = Board()


class TableQuery(Struct, kw_only=True):
    closed: bool | None = None
    q: str = ""
    character: str | None = None
    member: str | None = None
    after: str = ""


class BoardReader:
    """`boards` are those of the open tables, by id."""

    def __init__(self, reader: Reader, boards: Mapping[str, Board]) -> None:
        self._reader, self._campaign, self._boards = reader, reader.campaign, boards
        self._sheets = Sheets(reader.campaign, reader.now)

    def card(self, table: TableRecord) -> TableCard:
        reader, name_of, you = self._reader, self._campaign.name_of, self._reader.member
        board = self._board(table)
        waiting = () if board.paused else board.waiting
        may = [
            cast(TablePower | SeatPower, a.ID) for a in TABLE_ACTIONS if passes(a.check, reader, table, board)
        ]
        if table.next is None and passes(check_following, reader, table, board.ended):
            if not (table.closed and why_no_rematch(self._campaign, self._sheets, table)):
                may.append("follow")
            if you.is_staff:
                may.append("set_up_next")
        shown = [one for one in table.characters if not one.hidden or reader.is_staff_at(table.id)]
        refereeing = table.referee == you.id and you.is_staff
        return TableCard(
            id=table.id,
            title=board.title or table.title,
            closed=table.closed,
            ended=table.ended or board.ended,
            paused=board.paused,
            opened_at=table.opened_at,
            closed_at=table.closed_at,
            closes_at=board.closes_at,
            referee=table.referee,
            referee_name=name_of(table.referee),
            characters=[AtTable(c.character, c.name, c.side, c.outcome) for c in shown[:_MOST_NAMED]],
            more_characters=max(len(shown) - _MOST_NAMED, 0),
            waiting=[Awaiting(one.name, one.task, one.member, name_of(one.member)) for one in waiting],
            waiting_since=board.since if waiting else None,
            due_at=board.due_at,
            asked=self._asked(board),
            role="referee" if refereeing else "player" if you.id in table.seated else "spectator",
            challenged=table.challenged == you.id,
            agreed_to_close=[name_of(one) for one in table.agreed_to_close],
            recap=list(table.recap),
            next=table.next,
            story_only=table.story_only,
            may=may,
        )

    def search(self, query: TableQuery) -> TableList:
        tables = self._campaign.tables
        if query.closed is False:
            found = [tables[one] for one in self._boards if one in tables and not tables[one].closed]
        else:
            found = [one for one in tables.values() if query.closed is None or one.closed]
        if part := name_key(query.q):
            found = [one for one in found if any(part in name_key(word) for word in self._words(one))]
        if query.character:
            found = [one for one in found if self._has(one, query.character)]
        if query.member:
            found = [one for one in found if query.member in (*one.players, *one.referees)]
        after = self._campaign.table(query.after) if query.after else None
        rows, more = page_of(found, self._order, after, CARDS)
        return TableList([self.card(one) for one in rows], more)

    def latest(self) -> TableCard | None:
        you = self._reader.member.id
        theirs = [
            t for t in self._campaign.tables.values() if t.closed and (you in t.seated or you == t.referee)
        ]
        return self.card(max(theirs, key=lambda one: one.closed_at or 0)) if theirs else None

    def _board(self, table: TableRecord) -> Board:
        return _CLOSED if table.closed else self._boards.get(table.id, _CLOSED)

    def _asked(self, board: Board) -> list[str]:
        return [] if board.paused else board.asked.get(self._reader.member.id, [])

    def _order(self, table: TableRecord) -> tuple[Any, ...]:
        if table.closed_at is not None:
            return True, False, False, False, -table.closed_at, table.id
        board, you = self._board(table), self._reader.member.id
        is_theirs = you == table.referee or you in table.seated
        return False, not self._asked(board), not is_theirs, not board.waiting, board.since, table.id

    def _words(self, table: TableRecord) -> list[str]:
        members = map(self._campaign.name_of, (*table.seated, table.referee))
        return [
            self._board(table).title or table.title,
            *members,
            *(c.name for c in table.characters if not c.hidden),
        ]

    def _has(self, table: TableRecord, character: str) -> bool:
        appeared = next((one for one in table.characters if one.character == character), None)
        return appeared is not None and (not appeared.hidden or self._reader.is_staff_at(table.id))
