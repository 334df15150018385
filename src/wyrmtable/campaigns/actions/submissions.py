"""Sending a sheet to the roster, and approving, returning or withdrawing it."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.campaigns import roster
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.actions.base import (
    CampaignAction,
    CharacterAction,
    Group,
    must_be_home,
    must_be_unlent,
    must_have_own_room,
)
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import CharacterRecord, Revision, StoredSheet
from wyrmtable.campaigns.protocol import CampaignReceipt, Keeper
from wyrmtable.campaigns.writing import Desk
from wyrmtable.engine.schema.fields import Id, Name
from wyrmtable.errors import Illegal, Malformed

Reason = Annotated[str, Meta(max_length=1000)]


class Submit(CampaignAction):
    """Add a `sheet`, a `ready_made` character or a `file`; or with `character`, send a new sheet for one.

    Staff's are approved at once, as everyone's are with approval off. Staff may `keep` one, or leave it free.
    """

    ID = "submit"
    LABEL = "Submit a character"

    sheet: dict[str, Any] | None = None
    options: dict[str, Any] = {}
    """The other arguments of the game's action that makes a character."""
    ready_made: Name | None = None
    file: str | dict[str, Any] | None = None
    character: Id | None = None
    keep: Keeper = "mine"
    group: Group = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        if not (character.member is None and reader.member.is_staff):
            reader.must_play(character)
        if character.status in ("retired", "dead"):
            raise Illegal(f"{character.name} is {character.status}.")
        must_be_home(reader, character)

    def perform(self, draft: CampaignDraft) -> CampaignReceipt:
        reader = draft.reader
        if sum(source is not None for source in (self.sheet, self.ready_made, self.file)) != 1:
            raise Malformed("Give one of “sheet”, “ready_made” and “file”.")
        if self.character is None:
            return CampaignReceipt(self._add(draft).id)
        character = reader.character(self.character)
        self.check(reader, character)
        must_be_unlent(character)
        if character.standing == "approved" or character.tally.played:
            self._revise(draft, character)
        else:
            self._resubmit(draft, character)
        return CampaignReceipt(character.id)

    def _written(self, draft: CampaignDraft) -> StoredSheet:
        desk = Desk(
            draft.campaign, draft.moment, as_staff=draft.reader.member.is_staff and self.keep != "mine"
        )
        if self.sheet is not None:
            return desk.create(self.sheet, self.options)
        return desk.take(self.ready_made) if self.ready_made else desk.bring(self.file)

    def _add(self, draft: CampaignDraft) -> CharacterRecord:
        reader, by, mine = draft.reader, draft.reader.member, self.keep == "mine"
        if mine:
            must_have_own_room(reader)
        else:
            reader.must_be_staff("add a character for others to play")
        roster.must_have_room(draft.campaign)
        sheet = self._written(draft)
        roster.must_be_unique(draft.campaign, sheet)
        approved = _needs_no_approval(reader)
        character = roster.add(
            draft,
            sheet,
            standing="approved" if approved else "submitted",
            member=by.id if mine else None,
            free=self.keep == "free" and not (sheet.hidden or sheet.veiled),
            group=" ".join(self.group.split()),
        )
        text = (
            f"{by.name} adds {sheet.name} to the roster." if approved else f"{by.name} submits {sheet.name}."
        )
        roster.note(draft, character, self.ID, text)
        return character

    def _resubmit(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        sheet = self._written(draft)
        roster.must_be_unique(draft.campaign, sheet, character.id)
        standing = "approved" if _needs_no_approval(draft.reader) else "submitted"
        character = replace(character, standing=standing, why_returned="", submitted_at=draft.now)
        roster.rewrite(
            draft, character, sheet, self.ID, f"{draft.reader.member.name} submits {sheet.name} again."
        )

    def _revise(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        if self.sheet is None:
            raise Malformed(f"Give {character.name}’s new “sheet”.")
        by, old = (
            draft.reader.member,
            Desk(draft.campaign, draft.moment, as_staff=True).written(character.sheet),
        )
        changes = {name: value for name, value in self.sheet.items() if name not in old or value != old[name]}
        character = replace(character, revision=Revision(changes), why_returned="", submitted_at=draft.now)
        sheet = _revised(draft, character)
        if sheet == draft.sheets.today(character.sheet) and character.standing == "approved":
            raise Illegal(f"That changes nothing that you may change on {character.name}’s sheet.")
        if _needs_no_approval(draft.reader):
            character = replace(character, revision=None, standing="approved")
            roster.rewrite(draft, character, sheet, self.ID, f"{by.name} edits {character.name}’s sheet.")
        else:
            draft.put(
                character if character.standing == "approved" else replace(character, standing="submitted")
            )
            roster.note(draft, character, self.ID, f"{by.name} submits a change to {character.name}’s sheet.")


class Approve(CharacterAction):
    """Approve a submitted character, or a change to one."""

    ID = "approve"
    LABEL = "Approve"

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_be_staff("approve a sheet")
        _must_await_approval(character)
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        approved = replace(character, standing="approved", revision=None, why_returned="")
        if character.revision is None:
            self.change(draft, approved, f"approves {character.name}")
        else:
            text = f"{draft.reader.member.name} approves a change to {character.name}’s sheet."
            roster.rewrite(draft, approved, _revised(draft, character), self.ID, text)


class Return(CharacterAction):
    """Send a submission back, and say `why`."""

    ID = "return"
    LABEL = "Return"

    why: Reason

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_be_staff("return a sheet")
        _must_await_approval(character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        if not self.why.strip():
            raise Malformed("Give a reason, so that they know what to change.")
        returned = replace(
            character,
            standing="returned" if character.standing == "submitted" else character.standing,
            revision=character.revision and replace(character.revision, returned=True),
            why_returned=self.why.strip(),
        )
        what = f"a change to {character.name}’s sheet" if character.revision else character.name
        self.change(draft, returned, f"returns {what}", why=self.why)


class Withdraw(CharacterAction):
    """Take back a submission of your own."""

    ID = "withdraw"
    LABEL = "Withdraw"

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_play(character)
        if character.revision is None:
            if character.standing not in ("submitted", "returned"):
                raise Illegal(f"Nothing about {character.name} is waiting for approval.")
            must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        if character.revision:
            self.change(
                draft,
                replace(character, revision=None, why_returned=""),
                f"withdraws a change to {character.name}",
            )
        else:
            self.change(draft, character, f"withdraws {character.name}")
            draft.remove(character)


def _revised(draft: CampaignDraft, character: CharacterRecord) -> StoredSheet:
    assert character.revision is not None
    desk = Desk(draft.campaign, draft.moment, as_staff=character.member is None)
    sheet = desk.edit(character.sheet, character.revision.changes)
    roster.must_be_unique(draft.campaign, sheet, character.id)
    return sheet


def _needs_no_approval(reader: Reader) -> bool:
    return reader.member.is_staff or not reader.campaign.settings.approval


def _must_await_approval(character: CharacterRecord) -> None:
    if not character.awaits_approval:
        raise Illegal(f"Nothing about {character.name} is waiting for approval.")
