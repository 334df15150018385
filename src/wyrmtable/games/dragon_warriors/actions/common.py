"""What several kinds of action have in common."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine import Action, Choice, Id, Line, about, shared
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.items import Carried, keyed
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look

MANAGE = "manage"
"""The panel for what is done to a `target` from its card: a rank, a dismissal, or showing its numbers."""
FOES = "foes"
SCENES = "scenes"
ITEMS = "items"
"""The panel for what an adventurer does with their belongings, and for the Host taking one away."""
TREASURE = "treasure"
"""The panel from which the Host gives things."""
UNSETTLED = "Something must be settled first."

ItemKey = Annotated[Line, about("Item")]
"""The `key` on an item's card."""
Several = Annotated[list[Id], Meta(max_length=40), about("Who")]


class HostAction(Action[Expedition]):
    BY = "referee"


class Lead(Action[Expedition]):
    """The Host's to do, or any player's where the autopilot is Host."""

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo


def item_in(pile: Iterable[Carried], key: str) -> Carried:
    if (item := keyed(pile).get(key)) is None:
        raise Illegal("That item is no longer there.")
    return item


def as_choices(those: Iterable[Combatant]) -> list[Choice]:
    return [Choice(one.id, one.name) for one in those]


@shared
def roll_call(look: Look) -> object:
    """All that the Host's calls read of the characters."""
    return [(one.id, one.name, one.dead, one.hp > 0) for one in look.state.characters]
