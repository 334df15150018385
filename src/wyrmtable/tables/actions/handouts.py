"""Showing handouts, and taking them back. They lie outside the game, so a rewind leaves them."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.engine.characters.names import visible_name
from wyrmtable.engine.events import Audience, Event, HandoutText
from wyrmtable.engine.packs.model import MOST_HANDOUTS, Markdown
from wyrmtable.engine.packs.reading import content_hash
from wyrmtable.engine.schema.fields import Id, Image, Name
from wyrmtable.errors import Forbidden, Illegal, Malformed
from wyrmtable.tables import handouts
from wyrmtable.tables.actions.base import CommandContext, TableAction
from wyrmtable.tables.limits import MOST_SEATS
from wyrmtable.tables.model import ShownHandout


class ShowHandout(TableAction):
    """Show Markdown, a picture or both `to` some seats, or else to everyone.

    The same handout again is no new one: it reaches those seats too.
    """

    ID = "show_handout"
    LABEL = "Show a handout"
    KEEPS_ARGS = False

    title: Name
    text: Markdown | None = None
    image: Image | None = None
    to: Annotated[list[Id], Meta(max_length=MOST_SEATS)] | None = None

    def apply(self, context: CommandContext) -> None:
        _must_preside(context, "show a handout")
        draft, table = context.draft, context.draft.table
        title, text, seq = visible_name(self.title), self.text or "", table.seq + 1
        if self.to == []:
            raise Malformed("Choose at least one seat to show it to, or show it to everyone.")
        to = self.to and tuple(dict.fromkeys(table.person(seat).id for seat in self.to))
        shown = ShownHandout(seq, seq, title, self.image or "", content_hash(text.encode()), to or None)
        kept = list(table.setup.handouts)
        if earlier := next((one for one in kept if _content(one) == _content(shown)), None):
            seats = tuple(dict.fromkeys((*earlier.to, *to))) if earlier.to is not None and to else None
            present = seats and tuple(p.id for p in table.setup.people if p.id in seats)
            shown = kept[kept.index(earlier)] = replace(earlier, to=present)
        elif len(kept) >= MOST_HANDOUTS:
            raise Illegal(f"A table keeps {MOST_HANDOUTS} handouts at most. Take back an old one first.")
        else:
            kept.append(shown)
        draft.set_up(handouts=tuple(kept))
        line = handouts.announcement(context.by.name, title, text)
        audience = Audience(seats=(*to, context.by.id)) if to else None
        draft.append([Event(line, audience=audience, handout=HandoutText(shown.id, text))])


class WithdrawHandout(TableAction):
    """Take a handout off everyone's list. Its line stays in the story."""

    ID = "withdraw_handout"
    LABEL = "Take back a handout"

    handout: int

    def apply(self, context: CommandContext) -> None:
        _must_preside(context, "take back a handout")
        draft, by = context.draft, context.by
        shown = handouts.find(draft.table, by, self.handout)
        draft.set_up(handouts=tuple(one for one in draft.table.setup.handouts if one is not shown))
        audience = None if shown.to is None else Audience(seats=(*shown.to, by.id))
        draft.append(
            [Event(f"{by.name} takes back the handout “{shown.title}”.", "table", audience=audience)]
        )


def _content(shown: ShownHandout) -> tuple[str, str, str]:
    return shown.title, shown.image, shown.text_hash


def _must_preside(context: CommandContext, doing: str) -> None:
    if not context.draft.look(context.by).presides:
        raise Forbidden(f"Only the referee, or the owner of a solo table, can {doing}.")
