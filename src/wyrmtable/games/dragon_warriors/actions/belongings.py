"""What adventurers do with their coin, items and spell cards."""

from collections.abc import Container, Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Caption, CharacterAction, Id, about
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.actions.common import (
    ITEMS,
    UNSETTLED,
    ItemKey,
    Lead,
    as_choices,
    item_in,
)
from wyrmtable.games.dragon_warriors.items import MOST_COIN, WORN, Carried, keyed
from wyrmtable.games.dragon_warriors.rules import course, inventory
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play

Receiver = Annotated[Id, about("To")]


def adventurer(state: Expedition, character: str) -> Combatant:
    if (one := state.get(character)).is_foe:
        raise Illegal("Only adventurers carry things.")
    return one


def _why_busy(state: Expedition) -> str | None:
    if state.fight:
        return "Not in the middle of a fight."
    return UNSETTLED if state.questions else None


def _others(state: Expedition, one: Combatant) -> list[Combatant]:
    return [other for other in course.living(state) if other is not one]


def _why_not_to(state: Expedition, one: Combatant, to: str) -> str | None:
    return (
        None if any(other.id == to for other in _others(state, one)) else "Choose another living adventurer."
    )


class Keeping(CharacterAction[Expedition], kw_only=True):
    """Done between fights, by their player or the Host. Any player may for a companion or the dead."""

    PANEL = ITEMS

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return _why_busy(look.state)

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        raise NotImplementedError

    @staticmethod
    def may_keep(look: Look, one: Combatant) -> bool:
        if look.is_referee or look.plays(one.id):
            return True
        # A campaign's character is its member's, even while the autopilot plays it.
        return one.dead or (look.is_piloted(one.id) and not look.room.has_borrowed(one.id))

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return cls.candidates_about(look, {one.id for one in look.state.party})

    @classmethod
    def candidates_about(cls, look: Look, subjects: Container[str]) -> Iterable[Self]:
        party = [one for one in look.state.party if one.id in subjects]
        return [action for one in party for action in cls.options(look, one)]

    def permits(self, look: Look) -> bool:
        one = look.state.find(self.character)
        return self.may_keep(look, one) if one and not one.is_foe else look.is_referee

    def owner(self, look: Look) -> Combatant:
        return adventurer(look.state, self.character)


class WithItem(Keeping, kw_only=True):
    item: ItemKey

    @classmethod
    def suits(cls, one: Combatant, item: Carried) -> bool:
        return True

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        return [
            cls(character=one.id, item=key) for key, item in keyed(one.items).items() if cls.suits(one, item)
        ]

    def held(self, look: Look) -> Carried:
        return item_in(self.owner(look).items, self.item)


class TakeItem(Keeping, kw_only=True):
    """Pick up something that has been found or dropped."""

    ID = "take_item"
    LABEL = "Take"

    item: ItemKey

    @classmethod
    def is_pressing(cls, look: Look) -> set[str]:
        if not (look.state.found or look.state.dropped):
            return set()
        return {one.id for one in look.state.party if look.plays(one.id)}

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        lying = keyed([*look.state.found, *look.state.dropped]) if not one.dead else {}
        return [cls(character=one.id, item=key) for key in lying]

    def _lying(self, state: Expedition) -> Carried:
        return item_in([*state.found, *state.dropped], self.item)

    def guard(self, look: Look) -> str | None:
        one = self.owner(look)
        self._lying(look.state)
        return f"{one.name} is dead." if one.dead else inventory.why_no_room(one)

    def caption(self, look: Look) -> Caption:
        item = self._lying(look.state)
        return Caption(label=f"{self.owner(look).name} takes {item.name}", hint=item.terms)

    def apply(self, play: Play) -> None:
        one, item = self.owner(play), self._lying(play.state)
        inventory.take_from(play.state.found, item)
        inventory.take_from(play.state.dropped, item)
        play.tell(f"{one.name} takes {item.name}.", "rule")
        inventory.receive(play, one, item)


class ShareOut(Lead):
    """Give each thing that has been found to whoever gains most by it. Moving on does the same."""

    ID = "share_out"
    LABEL = "Share it out"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return _why_busy(look.state) if look.state.found else "There is nothing to share out."

    def guard(self, look: Look) -> str | None:
        return None if any(inventory.shares(look)) else "Nobody can carry any more."

    def caption(self, look: Look) -> Caption:
        return Caption(hint=", ".join(f"{item.name} to {one.name}" for item, one in inventory.shares(look)))

    def apply(self, play: Play) -> None:
        inventory.share_out(play)


class GiveItem(WithItem, kw_only=True):
    """Hand an item or a spell card to another adventurer."""

    ID = "give_item"
    LABEL = "Hand over"
    ASKS = ("to",)

    to: Receiver

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        others = (
            sorted(_others(look.state, one), key=lambda other: not look.owns(other.id)) if one.items else []
        )
        return [cls(character=one.id, item=key, to=others[0].id) for key in keyed(one.items) if others]

    def guard(self, look: Look) -> str | None:
        self.held(look)
        return _why_not_to(look.state, self.owner(look), self.to) or inventory.why_no_room(
            look.state.get(self.to)
        )

    def caption(self, look: Look) -> Caption:
        others = as_choices(_others(look.state, self.owner(look)))
        return Caption(label=f"Hand over {self.held(look).name}", choices={"to": others})

    def apply(self, play: Play) -> None:
        one, item, other = self.owner(play), self.held(play), play.state.get(self.to)
        play.tell(f"{item.name} passes from {one.name} to {other.name}.", "rule")
        inventory.receive(play, other, inventory.take_from(one.items, item))


class GiveCoin(Keeping, kw_only=True):
    """Hand coin to another adventurer."""

    ID = "give_coin"
    LABEL = "Hand over coin"
    ASKS = ("to", "amount")

    to: Receiver
    amount: Annotated[int, Meta(ge=1, le=MOST_COIN), about("Coin")]

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        others = _others(look.state, one)[:1] if one.coin else []
        return [cls(character=one.id, to=other.id, amount=one.coin) for other in others]

    def guard(self, look: Look) -> str | None:
        one = self.owner(look)
        if reason := _why_not_to(look.state, one, self.to):
            return reason
        if look.state.get(self.to).coin + self.amount > MOST_COIN:
            return f"A purse holds {MOST_COIN:,} coin."
        return f"{one.name} has only {one.coin:,} coin." if self.amount > one.coin else None

    def caption(self, look: Look) -> Caption:
        return Caption(choices={"to": as_choices(_others(look.state, self.owner(look)))})

    def apply(self, play: Play) -> None:
        one, other = self.owner(play), play.state.get(self.to)
        one.coin, other.coin = one.coin - self.amount, other.coin + self.amount
        play.tell(f"{self.amount:,} coin passes from {one.name} to {other.name}.", "rule")


class ReadyItem(WithItem, kw_only=True):
    """Wield or wear an item in place of the usual gear, or put it away."""

    ID = "ready_item"
    LABEL = "Wield or wear"

    ready: bool = True

    @classmethod
    def options(cls, look: Look, one: Combatant) -> Iterable[Self]:
        worn = {key: item for key, item in keyed(one.items).items() if item.kind in WORN and not one.dead}
        return [cls(character=one.id, item=key, ready=not item.ready) for key, item in worn.items()]

    def guard(self, look: Look) -> str | None:
        item = self.held(look)
        if item.ready == self.ready:
            return f"{item.name} is {'in use' if item.ready else 'put away'} already."
        return inventory.why_not_ready(self.owner(look), item) if self.ready else None

    def caption(self, look: Look) -> Caption:
        item = self.held(look)
        return Caption(
            label=f"{item.verb.capitalize() if self.ready else 'Put away'} {item.name}", hint=item.terms
        )

    def apply(self, play: Play) -> None:
        one, item = self.owner(play), self.held(play)
        item.ready = False
        if self.ready:
            inventory.make_ready(one, item)
        play.tell(f"{one.name} {f'{item.verb}s' if self.ready else 'puts away'} {item.name}.", "rule")


class LearnSpell(WithItem, kw_only=True):
    """Learn the spell on a card for good, which uses the card up."""

    ID = "learn_spell"
    LABEL = "Learn"

    @classmethod
    def is_pressing(cls, look: Look) -> set[str]:
        casters = (one for one in look.state.party if one.items and one.magical_attack > 0)
        return {one.id for one in casters if look.plays(one.id)}

    @classmethod
    def suits(cls, one: Combatant, item: Carried) -> bool:
        return item.kind == "spell" and not one.dead

    def guard(self, look: Look) -> str | None:
        one = self.owner(look)
        return (
            inventory.why_not_learn(look.state, one, self.held(look)) if one.awake else f"{one.name} is down."
        )

    def caption(self, look: Look) -> Caption:
        spell = self.held(look).spell
        return Caption(
            label=f"Learn {spell.name}", hint=f"Level {spell.level}: {spell.terms}", price="Uses the card up"
        )

    def apply(self, play: Play) -> None:
        inventory.learn(play, self.owner(play), self.held(play))


class SellItem(WithItem, kw_only=True):
    """Sell an item for what it is worth, before or after an adventure."""

    ID = "sell_item"
    LABEL = "Sell"
    GRAVE = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "There is no market until the adventure is over." if look.state.phase == "adventure" else None

    @classmethod
    def suits(cls, one: Combatant, item: Carried) -> bool:
        return item.value > 0 and not one.dead

    def guard(self, look: Look) -> str | None:
        one, item = self.owner(look), self.held(look)
        if one.coin + item.value > MOST_COIN:
            return f"A purse holds {MOST_COIN:,} coin."
        return None if self.suits(one, item) else f"Nobody will buy {item.name} from {one.name}."

    def caption(self, look: Look) -> Caption:
        item = self.held(look)
        return Caption(label=f"Sell {item.name} for {item.value:,} coin")

    def apply(self, play: Play) -> None:
        one, item = self.owner(play), self.held(play)
        one.coin += inventory.take_from(one.items, item).value
        play.tell(f"{one.name} sells {item.name} for {item.value:,} coin.", "rule")


class DropItem(WithItem, kw_only=True):
    """Put an item down. Anyone can pick it up until the party moves on."""

    ID = "drop_item"
    LABEL = "Drop"

    def guard(self, look: Look) -> str | None:
        self.held(look)
        return inventory.why_ground_is_full(look.state)

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Drop {self.held(look).name}", hint="It is lost when the party moves on.")

    def apply(self, play: Play) -> None:
        one, item = self.owner(play), self.held(play)
        play.state.dropped.append(inventory.take_from(one.items, item))
        play.tell(f"{one.name} drops {item.name}.", "rule")
