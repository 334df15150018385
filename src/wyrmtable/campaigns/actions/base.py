"""What a campaign's actions have in common."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from wyrmtable.campaigns import roster
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.limits import MOST_OWN_CHARACTERS
from wyrmtable.campaigns.model import CharacterRecord
from wyrmtable.campaigns.protocol import CampaignReceipt
from wyrmtable.engine.schema.fields import Id
from wyrmtable.errors import Illegal

Group = Annotated[str, Meta(max_length=80)]


class CampaignAction(Struct, kw_only=True, forbid_unknown_fields=True):
    """Subclasses' fields are the arguments."""

    ID: ClassVar[str]
    LABEL: ClassVar[str]

    def perform(self, draft: CampaignDraft) -> CampaignReceipt | None:
        raise NotImplementedError


class CharacterAction(CampaignAction):
    """`check` also tells a page what to offer, so it has no arguments to go by."""

    character: Id

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        raise NotImplementedError

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        raise NotImplementedError

    def perform(self, draft: CampaignDraft) -> CampaignReceipt:
        character = draft.reader.character(self.character)
        self.check(draft.reader, character)
        self.apply(draft, character)
        return CampaignReceipt(character.id)

    def change(self, draft: CampaignDraft, character: CharacterRecord, does: str, **more: Any) -> None:
        draft.put(character)
        roster.note(draft, character, self.ID, f"{draft.reader.member.name} {does}.", **more)


def must_be_home(reader: Reader, character: CharacterRecord) -> None:
    """As far as the reader may know."""
    reader.must_not_be_kept_from(character)
    if table := reader.campaign.tables.get(reader.table_of(character) or ""):
        raise Illegal(f"{character.name} is at “{table.title}”, which keeps their sheet until it closes.")


def must_be_unlent(character: CharacterRecord) -> None:
    """Play on can leave a hidden character at a table that has no referee."""
    if character.table is not None:
        raise Illegal(f"Other staff have {character.name} at a table. Ask them, or wait until it closes.")


def must_have_own_room(reader: Reader) -> None:
    theirs = (one for one in reader.campaign.characters.values() if reader.owns(one))
    if sum(one.status not in ("retired", "dead") for one in theirs) >= MOST_OWN_CHARACTERS:
        raise Illegal(f"You have {MOST_OWN_CHARACTERS} characters. Retire or withdraw one first.")
