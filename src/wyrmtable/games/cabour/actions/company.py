"""Leading companions: how many come, and what they are told to do."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Caption, Choice, about, listed, played
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.sheet import Hero, Order
from wyrmtable.games.cabour.state import Encounter, Look, Play, mapless, why_begun, why_over

LARGEST_CHOSEN_PARTY = 5
_ORDERS: dict[Order, tuple[str, str, str]] = {
    "own": (
        "Seek relic and lair",
        "The wisest goes for the relic, and the rest search without a sound",
        "seek the relic and the lair",
    ),
    "close": ("Stay close and quiet", "They creep after you and listen, without a sound", "stay close"),
    "scout": ("Search quietly", "They fan out after its lair, and leave the relic", "search for the lair"),
    "relic": ("Find the relic", "It may be heard, but they stop short of an ambush", "go after the relic"),
    "attack": ("Attack", "They hurry, never hide, and do not mind the noise", "attack"),
    "cover": ("Keep to cover", "They hide whenever they can, and strike out of hiding", "keep to cover"),
}


def _companions(look: Look) -> list[Hero]:
    return [one for one in look.state.heroes if look.is_piloted(one.id) and one.status in ("up", "down")]


class GiveOrder(Action[Encounter]):
    """Tell a hero whom the autopilot plays what to do from now on. With no `hero`, tell them all."""

    ID = "give_order"
    LABEL = "Give an order"
    ASKS = ("hero", "order")

    order: Annotated[Order, about("Order", **{order: words[0] for order, words in _ORDERS.items()})]
    hero: Annotated[str, Meta(max_length=40), about("To")] = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if mapless(look):
            return "The autopilot cannot see the table’s own board."
        return why_over(look) or (None if _companions(look) else "The autopilot plays no hero here.")

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls("close")]

    def permits(self, look: Look) -> bool:
        return look.is_referee or bool(played(look))

    def _told(self, look: Look) -> list[Hero]:
        return [one for one in _companions(look) if self.hero in ("", one.id)]

    def guard(self, look: Look) -> str | None:
        return None if self._told(look) else "Only a hero whom the autopilot plays takes orders."

    def caption(self, look: Look) -> Caption:
        who = [Choice("", "Everyone"), *(Choice(one.id, one.name) for one in _companions(look))]
        orders = [Choice(order, label, hint) for order, (label, hint, _) in _ORDERS.items()]
        return Caption(choices={"hero": who, "order": orders})

    def apply(self, play: Play) -> None:
        told = self._told(play)
        for one in told:
            one.order = self.order
        play.tell(f"{listed(one.name for one in told)} will {_ORDERS[self.order][2]}.", "rule")


class SizeParty(Action[Encounter]):
    """With no referee, take ready-made companions along or leave them behind, to make a party of `size`."""

    ID = "size_party"
    LABEL = "Choose the party’s size"
    ASKS = ("size",)

    size: Annotated[int, Meta(ge=1, le=LARGEST_CHOSEN_PARTY), about("Heroes")]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        alone = look.room.solo and not look.room.in_campaign
        return why_begun(look) or (None if alone else "Bring heroes in, or leave them behind, one by one.")

    @classmethod
    def _sizes(cls, look: Look) -> range:
        here = len(look.state.heroes)
        least, most = here - len(_companions(look)), here + len(_at_home(look))
        return range(max(1, least), min(LARGEST_CHOSEN_PARTY, most) + 1)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        here = len(look.state.heroes)
        return [cls(size) for size in sorted(cls._sizes(look), key=lambda size: abs(size - here))[:1]]

    def permits(self, look: Look) -> bool:
        return bool(played(look))

    def guard(self, look: Look) -> str | None:
        if self.size in self._sizes(look):
            return None
        too_few = self.size < len(look.state.heroes)
        return "People play more heroes than that." if too_few else "There are not so many ready-made heroes."

    def caption(self, look: Look) -> Caption:
        sizes = [Choice(size, "Alone" if size == 1 else str(size)) for size in self._sizes(look)]
        return Caption(choices={"size": sizes})

    def apply(self, play: Play) -> None:
        wanted = self.size - len(play.state.heroes)
        if wanted < 0:
            for hero in _companions(play)[wanted:]:
                HEROES.leave_behind(play, hero)
        for name in _at_home(play)[: max(0, wanted)]:
            HEROES.bring_along(play, HEROES.ready_at(play)[name])


def _at_home(look: Look) -> list[str]:
    here = {hero.name for hero in look.state.heroes}
    return [name for name in HEROES.ready_at(look) if name not in here]
