"""Giving a character a portrait."""

from wyrmtable.engine.schema.fields import Id, Image
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.tables.actions.base import CommandContext, TableAction


class SetPortrait(TableAction):
    """Give a character of yours a portrait, or as referee anyone. An empty `image` removes it."""

    ID = "set_portrait"
    LABEL = "Set a portrait"

    character: Id
    image: Image

    def apply(self, context: CommandContext) -> None:
        draft = context.draft
        look = draft.look(context.by)
        known = next((one for one in draft.table.game.cast(look) if one.id == self.character), None)
        if known is None:
            raise Illegal("There is no such character at this table.")
        if not (look.presides or look.owns(known.id)):
            raise Forbidden(f"{known.name} is not yours, so you cannot choose their portrait.")
        draft.append()
        draft.portray(known.id, self.image)
