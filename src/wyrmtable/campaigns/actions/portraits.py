"""Giving a character of the roster a portrait."""

from msgspec.structs import replace

from wyrmtable.campaigns import seats
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.actions.base import CharacterAction
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import CharacterRecord
from wyrmtable.engine.schema.fields import Image


class SetPortrait(CharacterAction):
    """Give a character of your own a portrait, or as staff anyone's. An empty `image` removes it."""

    ID = "set_portrait"
    LABEL = "Set a portrait"

    image: Image

    @classmethod
    def check(cls, reader: Reader, character: CharacterRecord) -> None:
        if not reader.owns(character):
            reader.must_be_staff("choose the portrait of someone else’s character")
        reader.must_not_be_kept_from(character)

    def apply(self, draft: CampaignDraft, character: CharacterRecord) -> None:
        portrayed = replace(character, portrait=self.image)
        if portrayed != character:
            verb = "changes" if self.image else "removes"
            self.change(draft, portrayed, f"{verb} {character.name}’s portrait")
        if portrayed.table:
            seats.lend_portrait(draft, portrayed)
