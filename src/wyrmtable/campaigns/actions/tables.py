"""Closing, reopening and deleting a campaign's tables, and coming to them."""

from typing import Annotated, Literal

from msgspec import Meta

from wyrmtable.campaigns import closing, opening, roster, seats
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.actions.base import CampaignAction
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import TableRecord
from wyrmtable.campaigns.protocol import CampaignReceipt
from wyrmtable.engine.schema.fields import Id, Line
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.tables.actions.base import CommandContext
from wyrmtable.tables.actions.rewinding import Rewind
from wyrmtable.tables.borrowing import check_loans
from wyrmtable.tables.model import Board, Person
from wyrmtable.units import DAY

ABANDONED_DAYS = 7
"""After so long without a move, a player who is not the one awaited may close a table alone."""


class TableAction(CampaignAction):
    """`check` also tells a page what to offer, so it has no arguments to go by."""

    table: Id

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        raise NotImplementedError

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        raise NotImplementedError

    def perform(self, draft: CampaignDraft) -> CampaignReceipt:
        table = draft.campaign.table(self.table)
        self.check(draft.reader, table, seats.link_of(draft.at(table.id)).board)
        self.apply(draft, table)
        return CampaignReceipt(table=table.id)

    def tell(self, draft: CampaignDraft, table: TableRecord, does: str) -> None:
        """At the table and in the history."""
        name = draft.reader.member.name
        draft.note(self.ID, f"{name} {does.format(f'“{table.title}”')}.", table=table.id)
        draft.at(table.id).announce(f"{name} {does.format('the table')}.")
        draft.at(table.id).catch_up()


class Close(TableAction):
    """Send a table's characters home as they stand. Staff may close one unfinished, or `discard` it."""

    ID = "close_table"
    LABEL = "Close a table"

    discard: bool = False
    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_open(table)
        if reader.is_staff_at(table.id):
            return
        if reader.member.id not in table.seated:
            raise Forbidden("Only the campaign’s staff, or someone who plays there, can close a table.")
        waited = reader.now - board.since >= ABANDONED_DAYS * DAY
        abandoned = waited and all(one.member != reader.member.id for one in board.waiting)
        if not (board.ended or abandoned):
            raise Forbidden(
                "This game has not ended. Staff who do not play there can close it, "
                "or all its players can agree to."
            )

    def perform(self, draft: CampaignDraft) -> CampaignReceipt:
        reader, table = draft.reader, draft.campaign.table(self.table)
        if self.discard:
            reader.must_be_staff_at(table, "set its results aside")
        elif table.closed and (reader.member.is_staff or reader.member.id in table.players):
            # It may have closed by itself, or for someone else, a moment ago.
            return CampaignReceipt(table=table.id)
        return super().perform(draft)

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        closing.close(draft, table, discard=self.discard, why=self.why)


class Decline(TableAction):
    """Turn down a challenge, or take one back, before the challenged member has moved. None of it counts."""

    ID = "decline"
    LABEL = "Decline a challenge"

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_open(table)
        if table.challenged is None or reader.member.id not in table.seated:
            raise Forbidden("Only the two members in a challenge can call it off.")
        if table.challenged in board.moved:
            raise Illegal("The challenge has been taken up. You can both agree to close the table.")
        if reader.member.id != table.challenged and reader.member.id in board.moved:
            raise Illegal("You have made a move, so only the one you challenged can call it off.")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        declined = draft.reader.member.id == table.challenged
        why = f"The challenge was {'declined' if declined else 'taken back'}."
        closing.close(draft, table, discard=True, why=why)


class AgreeToClose(TableAction):
    """Offer to end a game unfinished. It closes, as it stands, once every player has agreed."""

    ID = "agree_to_close"
    LABEL = "Agree to close"

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_open(table)
        if reader.member.id not in table.seated:
            raise Forbidden("Only someone who plays at a table can agree to close it.")
        if board.ended:
            raise Illegal("This game has ended, so you can simply close its table.")
        if reader.member.id in table.agreed_to_close:
            raise Illegal("You have agreed already.")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        table = seats.update(
            draft, table.id, agreed_to_close=(*table.agreed_to_close, draft.reader.member.id)
        )
        self.tell(draft, table, "would close {} unfinished")
        if set(table.seated) <= set(table.agreed_to_close):
            closing.close(draft, table, why="All its players agreed.")


class Reopen(TableAction):
    """Take back a closed table's results and borrow its characters again. With `seq`, rewind it too."""

    ID = "reopen_table"
    LABEL = "Reopen a table"

    seq: int | None = None
    command: Annotated[str, Meta(max_length=100)] = ""
    """The id of the table's own `rewind`, when that is what asked."""

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        reader.must_be_staff_at(table, "reopen a table")
        if not table.closed:
            raise Illegal(f"“{table.title}” is open.")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        for appeared in table.characters:
            if character := draft.campaign.characters.get(appeared.character):
                draft.reader.must_not_be_kept_from(character)
        if reason := closing.why_not_reopen(draft.campaign, table):
            raise Illegal(reason)
        opening.must_have_room(draft.campaign)
        closing.reopen(draft, table)
        at_table, by = draft.at(table.id), draft.reader.member
        if self.seq is not None:
            before = at_table.table
            seat = next(
                (one for one in before.setup.people if one.member == by.id), Person("", by.name, "referee")
            )
            Rewind(seq=self.seq).apply(CommandContext(at_table, seat, None, draft.history_of(table.id), 0))
            check_loans(before, at_table.table)
            if self.command and seat.id:
                draft.attribute(table.id, seat.id, Rewind.ID, {"seq": self.seq}, self.command)
        at_table.catch_up()


class Delete(TableAction):
    """Delete a table and its story. An open one is closed first, so its results go home."""

    ID = "delete_table"
    LABEL = "Delete a table"

    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        if not (table.closed and reader.member.role == "owner"):
            reader.must_be_staff_at(table, "delete a table")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        if not table.closed:
            table = closing.close(draft, table)
        draft.note(
            self.ID, f"{draft.reader.member.name} deletes “{table.title}”.", why=self.why, table=table.id
        )
        draft.delete_table(table.id)
        for earlier in [one for one in draft.campaign.tables.values() if one.next == table.id]:
            seats.update(draft, earlier.id, next=None)
            seats.relink(draft.at(earlier.id), next=None)
            draft.at(earlier.id).append()


class Referee(TableAction):
    """Take over as a table's referee, from the autopilot or from other staff."""

    ID = "referee_table"
    LABEL = "Referee"

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        reader.must_be_staff_at(table, "referee it" if reader.member.is_staff else "referee a table")
        _must_be_open(table)
        if table.referee == reader.member.id:
            raise Illegal("You referee this table already.")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        seats.seat_referee(draft, table.id, draft.reader.member)
        self.tell(draft, table, "now referees {}")


class Leave(TableAction):
    """Hand refereeing back to the autopilot, or give up a seat that has no character of the campaign's."""

    ID = "leave_table"
    LABEL = "Leave a table"

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_open(table)
        if reader.member.id not in (table.referee, *table.seated):
            raise Illegal("You have no seat at this table.")
        for appeared in table.characters:
            if reader.owns(reader.campaign.characters[appeared.character]):
                raise Illegal(f"{appeared.name} is at this table. Mark yourself away, and others play on.")

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        seats.unseat(draft, table.id, draft.reader.member.id)
        self.tell(draft, table, "leaves {}")


class Sit(TableAction):
    """Take a player's seat, to make or claim a character at the table. It needs approval to be off."""

    ID = "sit"
    LABEL = "Sit down"

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_under_way(table, board)
        if reader.member.id in (table.referee, *table.seated):
            raise Illegal("You have a seat at this table.")
        _must_be_welcome(reader, table)
        seats.must_not_have_refereed(table, reader.member)

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        seats.seat_player(draft, table.id, draft.reader.member)
        self.tell(draft, table, "joins {}")


class Bring(TableAction):
    """Lend an open table one more `character`: your own, or as staff anyone's."""

    ID = "bring"
    LABEL = "Bring a character"

    character: Id
    side: Literal[1, 2] = 1

    @classmethod
    def check(cls, reader: Reader, table: TableRecord, board: Board) -> None:
        _must_be_under_way(table, board)
        is_in_the_party = reader.member.id in table.seated and not reader.campaign.lending.has_sides
        if not (reader.is_staff_at(table.id) or is_in_the_party):
            _must_be_welcome(reader, table)

    def apply(self, draft: CampaignDraft, table: TableRecord) -> None:
        reader, character = draft.reader, draft.reader.character(self.character)
        if not reader.owns(character):
            reader.must_be_staff_at(table, "bring someone else’s character")
        elif reader.member.id not in table.seated and table.challenged:
            raise Forbidden("This is a challenge between two members. Other staff could bring you in.")
        opening.must_be_fit(draft, character)
        opening.bring(draft, table.id, character, self.side)
        text = f"{reader.member.name} brings {character.name} to “{table.title}”."
        roster.note(draft, character, self.ID, text, table=table.id)


def _must_be_open(table: TableRecord) -> None:
    if table.closed:
        raise Illegal(f"“{table.title}” has closed.")


def _must_be_under_way(table: TableRecord, board: Board) -> None:
    _must_be_open(table)
    if board.ended:
        raise Illegal(f"The game at “{table.title}” has ended.")


def _must_be_welcome(reader: Reader, table: TableRecord) -> None:
    """Friends, whose sheets need no approval, come and go as they like."""
    if table.challenged or reader.campaign.settings.approval:
        raise Forbidden("Only staff who do not play there can add to this table.")
