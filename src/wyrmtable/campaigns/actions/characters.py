"""Correcting a character on the roster, retiring it, and changing who plays it."""

from typing import Any

from msgspec.structs import replace

from wyrmtable.campaigns import roster, seats
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.actions.base import (
    CharacterAction,
    Group,
    must_be_home,
    must_be_unlent,
    must_have_own_room,
)
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import CharacterRecord
from wyrmtable.campaigns.protocol import FieldChange
from wyrmtable.engine.schema.fields import Id, Line
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Illegal


class Correct(CharacterAction):
    """Set any of a character's `values`, or its `group`. It is how staff heal, free or raise someone."""

    ID = "edit_character"
    LABEL = "Correct a sheet"

    values: dict[str, Any]
    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_be_staff("correct a sheet")
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        must_be_unlent(character)
        values = dict(self.values)
        given = {"group": values.pop("group", character.group)}
        group = " ".join(read(dict[str, Group], given, self.LABEL)["group"].split())
        sheet = draft.sheets.corrected(character.sheet, values)
        roster.must_be_unique(draft.campaign, sheet, character.id)
        moved = (
            ()
            if group == character.group
            else (FieldChange("Group", character.group or "none", group or "none"),)
        )
        if moved or sheet != draft.sheets.today(character.sheet):
            text = f"{draft.reader.member.name} corrects {character.name}."
            roster.rewrite(
                draft, replace(character, group=group), sheet, self.ID, text, why=self.why, also=moved
            )


class Retire(CharacterAction):
    """Retire a character of your own, or as staff anyone's."""

    ID = "retire"
    LABEL = "Retire"

    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        if not reader.owns(character):
            reader.must_be_staff("retire someone else’s character")
        if character.status != "approved":
            raise Illegal(
                f"Only an approved, living character can retire, and {character.name} is {character.status}."
            )
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        must_be_unlent(character)
        retired = replace(character, standing="retired", revision=None, why_returned="", before_table=None)
        self.change(draft, retired, f"retires {character.name}", why=self.why)


class Restore(CharacterAction):
    """Bring a retired character back."""

    ID = "restore"
    LABEL = "Bring back"

    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        if reader.campaign.settings.approval or not reader.owns(character):
            reader.must_be_staff("bring a character back")
        if character.standing != "retired":
            raise Illegal(f"{character.name} has not retired.")

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        self.change(
            draft, replace(character, standing="approved"), f"brings {character.name} back", why=self.why
        )


class Delete(CharacterAction):
    """Take a character off the roster for good. The history keeps what it did."""

    ID = "delete_character"
    LABEL = "Delete a character"

    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_be_staff("delete a character")
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        must_be_unlent(character)
        self.change(draft, character, f"deletes {character.name}", why=self.why)
        draft.remove(character)


class Assign(CharacterAction):
    """Give a character to a `member`, even at a table. With none it is staff's, or `free` to claim."""

    ID = "assign"
    LABEL = "Assign"

    member: Id | None
    free: bool = False
    why: Line = ""

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_be_staff("assign a character")
        if table := reader.campaign.tables.get(reader.table_of(character) or ""):
            reader.must_be_staff_at(table, "assign a character who is there")

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        member = draft.campaign.member(self.member) if self.member else None
        if character.sheet.hidden and (member or self.free):
            raise Illegal(f"{character.name} is hidden, and so stays with staff.")
        if character.sheet.veiled and self.free and not member:
            raise Illegal(f"{character.name}’s sheet is secret, so it cannot be left for anyone to claim.")
        assigned = replace(character, member=member.id if member else None, free=self.free and not member)
        if assigned == character:
            return
        whose = FieldChange("Played by", _holder(draft, character), _holder(draft, assigned))
        does = (
            f"gives {character.name} to {member.name}" if member else f"makes {character.name} {whose.after}"
        )
        self.change(draft, replace(assigned, revision=None), does, why=self.why, changes=[whose])
        if character.table:
            seats.hand_to_member(draft, assigned)
            draft.at(character.table).catch_up()


class Claim(CharacterAction):
    """Take a character that is free."""

    ID = "claim"
    LABEL = "Claim"

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        if (
            not character.free
            or character.status != "approved"
            or character.sheet.veiled
            or character.sheet.hidden
        ):
            raise Illegal(f"{character.name} is not free to claim.")
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        must_have_own_room(draft.reader)
        self.change(
            draft, replace(character, member=draft.reader.member.id, free=False), f"claims {character.name}"
        )


class Release(CharacterAction):
    """Give away a character of your own, for anyone to claim."""

    ID = "release"
    LABEL = "Give away"

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        reader.must_play(character)
        if character.status != "approved":
            raise Illegal(f"{character.name} is {character.status}, so nobody could claim them.")
        must_be_home(reader, character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        released = replace(
            character, member=None, free=not character.sheet.veiled, revision=None, why_returned=""
        )
        self.change(draft, released, f"gives up {character.name}", member=character.member)


def _holder(draft: CampaignDraft, character: CharacterRecord) -> str:
    return draft.campaign.name_of(character.member) or ("free to claim" if character.free else "staff’s")
