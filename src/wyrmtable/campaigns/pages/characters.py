"""The roster, the queue of submissions, and one character's page."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, cast

import msgspec
from msgspec import Struct

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.commands import CHARACTER_ACTIONS
from wyrmtable.campaigns.model import CharacterRecord
from wyrmtable.campaigns.opening import why_unfit
from wyrmtable.campaigns.pages.paging import page_of, passes
from wyrmtable.campaigns.protocol import (
    CharacterList,
    CharacterPage,
    CharacterPower,
    CharacterRow,
    FieldChange,
    RosterFilter,
    RosterOrder,
    SheetTrial,
    Submission,
    SubmissionList,
)
from wyrmtable.campaigns.sheets import Sheets, Sight
from wyrmtable.campaigns.writing import Desk
from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.offers import Offer
from wyrmtable.engine.seats import PUBLIC
from wyrmtable.errors import Forbidden, WyrmtableError
from wyrmtable.tables.actions import transfer
from wyrmtable.tables.model import Moment
from wyrmtable.units import DAY

ROWS = 50
IDLE_DAYS = 30

_SUBMISSIONS = 20


class RosterQuery(Struct, kw_only=True):
    q: str = ""
    after: str = ""
    filter: RosterFilter | None = None
    order: RosterOrder = "name"
    group: str | None = None
    member: str | None = None


class RosterReader:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._campaign = reader, reader.campaign
        self._sheets = Sheets(reader.campaign, reader.now)

    def sight(self, character: CharacterRecord) -> Sight:
        if self._reader.is_staff_for(character):
            return "staff"
        return "player" if self._reader.owns(character) else "public"

    def row(self, character: CharacterRecord) -> CharacterRow:
        reader, sheet = self._reader, character.sheet
        condition, table = self._sheets.condition(sheet), reader.table_of(character)
        return CharacterRow(
            id=character.id,
            name=character.name,
            member=character.member,
            status=character.status,
            table=table,
            member_name=self._campaign.name_of(character.member),
            free=character.free,
            group=character.group,
            summary=condition.summary,
            marks=condition.marks,
            why_unfit=self._why_unfit(character),
            hidden=sheet.hidden,
            veiled=sheet.veiled,
            revised=character.revision is not None and not character.revision.returned,
            why_returned=character.why_returned,
            tally=character.tally,
            last_played_at=character.last_played_at,
            portrait=character.portrait,
        )

    def search(self, query: RosterQuery) -> CharacterList:
        reader, part = self._reader, name_key(query.q)
        found = list(self._campaign.characters.values())
        if part:
            found = [one for one in found if part in one.sheet.key]
        if not reader.member.is_staff:
            found = [one for one in found if not one.sheet.hidden]
        if query.group is not None:
            found = [one for one in found if one.group == query.group]
        if query.member is not None:
            found = [one for one in found if one.member == query.member]
        keep = self._filter(query.filter) if query.filter else None
        after = reader.character(query.after) if query.after else None
        rows, more = page_of(found, self._order(query.order), after, ROWS, keep)
        return CharacterList([self.row(one) for one in rows], more)

    def own(self) -> list[CharacterRow]:
        """The living first."""
        theirs = [one for one in self._campaign.characters.values() if one.member == self._reader.member.id]
        rows, _ = page_of(theirs, lambda c: (not _is_living(c), c.sheet.key, c.id), None, ROWS)
        return [self.row(one) for one in rows if self._reader.knows(one)]

    def queue(self, after: str) -> SubmissionList:
        self._reader.must_be_staff("read the queue")
        waiting = [one for one in self._campaign.characters.values() if one.awaits_approval]
        last = self._reader.character(after) if after else None
        rows, more = page_of(waiting, lambda one: (one.submitted_at, one.id), last, _SUBMISSIONS)
        return SubmissionList([Submission(self.row(c), c.submitted_at, self._pending(c)) for c in rows], more)

    def page(self, character_id: str) -> CharacterPage:
        reader, sheets = self._reader, self._sheets
        character = reader.character(character_id)
        sight, today = self.sight(character), sheets.today(character.sheet)
        fields = sheets.fields(sight, today.veiled)
        may = [cast(CharacterPower, a.ID) for a in CHARACTER_ACTIONS if passes(a.check, reader, character)]
        is_rival = character.member not in (None, reader.member.id) and self._campaign.lending.has_sides
        if is_rival and not self._why_unfit(character):
            may.append("challenge")
        written, figures = None, {}
        if sight != "public":
            written = self._desk(as_staff=True).written(today)
            written |= character.revision.changes if character.revision else {}
        if sight != "public" or not today.veiled:
            figures = self._campaign.game.characters.figures(sheets.look, sheets.character(today))
        values = {field.name: today.values[field.name] for field in fields}
        return CharacterPage(
            character=self.row(character),
            fields=fields,
            values=values,
            needless=self._campaign.lending.needless(values),
            editable=[*sheets.editable(), "group"] if "edit_character" in may else [],
            sheet=written,
            figures=figures,
            healing=sheets.condition(character.sheet).healing,
            changes=self._pending(character),
            may=may,
        )

    def file(self, character_id: str) -> bytes:
        """As a lone table would give it, and take it."""
        character, game, look = self._reader.character(character_id), self._campaign.game, self._sheets.look
        whole = self.sight(character) != "public"
        if character.sheet.veiled and not whole:
            raise Forbidden(f"{character.name}’s sheet is secret.")
        public: Look[Any] = Look(look.state, PUBLIC, look.room)
        record = game.characters.file.of(public, self._sheets.character(character.sheet), whole=whole)
        values = msgspec.to_builtins(record)
        file = transfer.CharacterFile(
            transfer.FORMAT, transfer.VERSION, game.id, game.characters.version, values
        )
        return msgspec.json.format(msgspec.json.encode(file)) + b"\n"

    def trial(self, trial: SheetTrial) -> Offer:
        reader = self._reader
        character = reader.character(trial.character) if trial.character else None
        if character and self.sight(character) == "public":
            raise Forbidden(f"{character.name} is not yours.")
        if character is None or not (character.standing == "approved" or character.tally.played):
            as_staff = reader.member.is_staff and trial.keep != "mine"
            return self._desk(as_staff=as_staff).trial(trial.sheet, trial.options, None)
        return self._desk(as_staff=character.member is None).trial(trial.sheet, {}, character.sheet)

    def _desk(self, *, as_staff: bool) -> Desk:
        return Desk(self._campaign, Moment(self._reader.now), as_staff=as_staff)

    def _why_unfit(self, character: CharacterRecord) -> str | None:
        table = self._campaign.tables.get(self._reader.table_of(character) or "")
        return self._reader.why_kept_from(character) or why_unfit(self._sheets, character, table)

    def _pending(self, character: CharacterRecord) -> list[FieldChange]:
        if character.revision is None:
            return []
        try:
            edited = self._desk(as_staff=False).edit(character.sheet, character.revision.changes)
        except WyrmtableError as error:
            return (
                [FieldChange("It no longer fits", "", str(error))]
                if self.sight(character) != "public"
                else []
            )
        return self._sheets.changes(self._sheets.today(character.sheet), edited, self.sight(character))

    def _filter(self, wanted: RosterFilter) -> Callable[[CharacterRecord], bool]:
        reader, condition = self._reader, self._sheets.condition
        filters: dict[RosterFilter, Callable[[CharacterRecord], bool]] = {
            "living": _is_living,
            "gone": lambda one: not _is_living(one),
            "wounded": lambda one: condition(one.sheet).wounded and _is_living(one),
            "captive": lambda one: condition(one.sheet).captive and _is_living(one),
            "free": lambda one: one.free and _is_living(one),
            "staff": lambda one: one.member is None and not one.free and _is_living(one),
            "playing": lambda one: reader.table_of(one) is not None,
            "ready": lambda one: self._why_unfit(one) is None,
            "idle": self._is_idle,
        }
        return filters[wanted]

    def _is_idle(self, one: CharacterRecord) -> bool:
        rested = self._reader.now - (one.last_played_at or one.submitted_at) >= IDLE_DAYS * DAY
        return rested and one.status == "approved" and self._reader.table_of(one) is None

    def _order(self, order: RosterOrder) -> Callable[[CharacterRecord], tuple[Any, ...]]:
        name_of = self._campaign.name_of
        first: dict[RosterOrder, Callable[[CharacterRecord], Any]] = {
            "group": lambda one: (not one.group, one.group.casefold()),
            "member": lambda one: (one.member is None, name_of(one.member).casefold()),
            "played": lambda one: -(one.last_played_at or 0),
            "wins": lambda one: -one.tally.won,
        }
        if order == "name":
            return attrgetter("sheet.key", "id")
        return lambda one: (first[order](one), one.sheet.key, one.id)


def _is_living(character: CharacterRecord) -> bool:
    return character.status not in ("retired", "dead")
