"""The Host gives, makes up and takes away coin, items and spells."""

from collections.abc import Iterable
from copy import copy
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Caption, Choice, Id, Name, about, fields_from, listed
from wyrmtable.games.dragon_warriors.actions.belongings import adventurer
from wyrmtable.games.dragon_warriors.actions.common import (
    ITEMS,
    TREASURE,
    HostAction,
    ItemKey,
    Several,
    as_choices,
    item_in,
)
from wyrmtable.games.dragon_warriors.items import MOST_COIN, Carried, Item, keyed, spell_card
from wyrmtable.games.dragon_warriors.pack import MOST_OF_A_KIND
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import course, inventory, library
from wyrmtable.games.dragon_warriors.spells import Effect, Level, Spell
from wyrmtable.games.dragon_warriors.state import Look, Play

Common = Annotated[bool, about("Every caster knows it", "Otherwise it is a card, which teaches one.")]


class FindTreasure(HostAction):
    """Let the party find this scene's treasure, though it has not passed the scene."""

    ID = "find_treasure"
    LABEL = "Let them find the treasure"
    PANEL = TREASURE
    CONSULTS_SECRET = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if inventory.unfound(look.state) else "There is no treasure left in this scene."

    def caption(self, look: Look) -> Caption:
        treasure = inventory.unfound(look.state)
        return Caption(hint=inventory.in_words(treasure) if treasure else "")

    def apply(self, play: Play) -> None:
        inventory.find_treasure(play)


class Gift(HostAction, kw_only=True):
    PANEL = TREASURE

    to: Annotated[Id, about("To")] = ""
    """An adventurer, or nobody for the party to find."""

    def guard(self, look: Look) -> str | None:
        if not self.to:
            return inventory.why_ground_is_full(look.state)
        one = adventurer(look.state, self.to)
        return f"{one.name} is dead." if one.dead else inventory.why_no_room(one)

    def caption(self, look: Look) -> Caption:
        return Caption(
            choices={"to": [Choice("", "Whoever takes it"), *as_choices(course.living(look.state))]}
        )

    def hand_over(self, play: Play, item: Item) -> None:
        card = recast(item, Carried)
        name = f"the spell {card.name}" if card.kind == "spell" else card.name
        if self.to:
            one = play.state.get(self.to)
            play.tell(f"{one.name} gains {name}.")
            inventory.receive(play, one, card)
        else:
            play.state.found.append(card)
            play.tell(f"The party finds {name}.")


class GrantItem(Gift, kw_only=True):
    """Give an item from the pack, a ready-made one, or another of one that you wrote."""

    ID = "grant_item"
    LABEL = "Give an item"
    ASKS = ("item", "to")
    CONSULTS_SECRET = True

    item: Name

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(item=next(iter(library.items(look))))]

    def guard(self, look: Look) -> str | None:
        return super().guard(look) if self.item in library.items(look) else "There is no item of that name."

    def caption(self, look: Look) -> Caption:
        items = [Choice(name, name, item.terms) for name, item in library.items(look).items()]
        return Caption(choices=super().caption(look).choices | {"item": items})

    def apply(self, play: Play) -> None:
        self.hand_over(play, library.items(play)[self.item])


@fields_from(Item, Item.__struct_fields__, asked=True)
class WriteItem(Gift, kw_only=True):
    """Make up an item and give it. Its kind says which of its numbers count."""

    ID = "write_item"
    LABEL = "Write an item"
    ASKS = ("to",)

    name: Name = "A curious thing"

    def guard(self, look: Look) -> str | None:
        return _why_no_more(look.state.improvised.items, self.name, "items") or super().guard(look)

    def apply(self, play: Play) -> None:
        item = play.state.improvised.items[self.name] = recast(self, Item)
        self.hand_over(play, item)


def _why_no_more(written: Iterable[str], name: str, what: str) -> str | None:
    return (
        f"A table holds {MOST_OF_A_KIND} {what} of your own."
        if len({*written, name}) > MOST_OF_A_KIND
        else None
    )


class SpellGift(Gift, kw_only=True):
    common: Common = False

    def why_not_give(self, look: Look, name: str) -> str | None:
        known = [spell.name for spell in look.state.spells]
        if name in known:
            return f"Every caster knows {name} already."
        return _why_no_more(known, name, "spells") if self.common else super().guard(look)

    def teach(self, play: Play, spell: Spell) -> None:
        if self.common:
            play.state.spells.append(copy(spell))
            play.tell(f"Every caster now knows {spell.name}, which {spell.terms}.", "rule")
        else:
            self.hand_over(play, spell_card(spell))


def _rare_spells(look: Look) -> dict[str, Spell]:
    known = {spell.name for spell in look.state.spells}
    return {name: spell for name, spell in library.spells(look).items() if name not in known}


class GrantSpell(SpellGift, kw_only=True):
    """Give one of the pack's spells as a card, or let every caster know it."""

    ID = "grant_spell"
    LABEL = "Give a spell"
    ASKS = ("spell", "to", "common")
    CONSULTS_SECRET = True

    spell: Name

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(spell=name) for name in list(_rare_spells(look))[:1]]

    def guard(self, look: Look) -> str | None:
        if self.spell not in library.spells(look):
            return "There is no spell of that name."
        return self.why_not_give(look, self.spell)

    def caption(self, look: Look) -> Caption:
        spells = [
            Choice(name, name, f"Level {one.level}: {one.terms}") for name, one in _rare_spells(look).items()
        ]
        return Caption(choices=super().caption(look).choices | {"spell": spells})

    def apply(self, play: Play) -> None:
        self.teach(play, library.spells(play)[self.spell])


@fields_from(Spell, Spell.__struct_fields__, asked=True)
class WriteSpell(SpellGift, kw_only=True):
    """Make up a spell, and give it as a card or let every caster know it."""

    ID = "write_spell"
    LABEL = "Write a spell"
    ASKS = ("to", "common")

    name: Name = "A nameless charm"
    level: Level = 1
    effect: Effect = "wound"

    def guard(self, look: Look) -> str | None:
        return _why_no_more(look.state.improvised.spells, self.name, "spells") or self.why_not_give(
            look, self.name
        )

    def apply(self, play: Play) -> None:
        spell = play.state.improvised.spells[self.name] = recast(self, Spell)
        self.teach(play, spell)


class GrantCoin(HostAction):
    """Give coin to each of some adventurers, or take it from them."""

    ID = "grant_coin"
    LABEL = "Give or take coin"
    PANEL = TREASURE
    ASKS = ("characters", "amount")

    characters: Several
    amount: Annotated[
        int, Meta(ge=-MOST_COIN, le=MOST_COIN), about("Coin each", "Below 0 takes it away.")
    ] = 10

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        party = [one.id for one in course.living(look.state)]
        return [cls(party)] if party else []

    def guard(self, look: Look) -> str | None:
        for one in (adventurer(look.state, character) for character in self.characters):
            if one.coin + self.amount < 0:
                return f"{one.name} has only {one.coin:,} coin."
            if one.coin + self.amount > MOST_COIN:
                return f"A purse holds {MOST_COIN:,} coin."
        return None if self.characters and self.amount else "Choose someone, and an amount."

    def caption(self, look: Look) -> Caption:
        return Caption(choices={"characters": as_choices(course.living(look.state))})

    def apply(self, play: Play) -> None:
        party = [play.state.get(character) for character in dict.fromkeys(self.characters)]
        for one in party:
            one.coin += self.amount
        verb = "gain" if self.amount > 0 else "lose"
        told = f"{verb}s" if len(party) == 1 else f"each {verb}"
        play.tell(f"{listed(one.name for one in party)} {told} {abs(self.amount):,} coin.")


class RemoveItem(HostAction):
    """Take an item out of the game: an adventurer's, or with no `character` one that is lying about."""

    ID = "remove_item"
    LABEL = "Take away"
    PANEL = ITEMS
    GRAVE = True

    item: ItemKey
    character: Id = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        piles = {"": [*look.state.found, *look.state.dropped]} | {
            one.id: one.items for one in look.state.party
        }
        return [cls(key, holder) for holder, pile in piles.items() for key in keyed(pile)]

    def _piles(self, look: Look) -> list[list[Carried]]:
        state = look.state
        return [adventurer(state, self.character).items] if self.character else [state.found, state.dropped]

    def _item(self, look: Look) -> Carried:
        return item_in([item for pile in self._piles(look) for item in pile], self.item)

    def guard(self, look: Look) -> str | None:
        self._item(look)
        return None

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Take away {self._item(look).name}")

    def apply(self, play: Play) -> None:
        item = self._item(play)
        for pile in self._piles(play):
            inventory.take_from(pile, item)
        play.tell(
            f"{play.state.get(self.character).name} loses {item.name}."
            if self.character
            else f"{item.name} is gone."
        )


class ForgetSpell(HostAction):
    """Take away a spell that an adventurer has learnt."""

    ID = "forget_spell"
    LABEL = "Take away a spell"
    PANEL = ITEMS
    GRAVE = True

    character: Id
    spell: Name

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(one.id, spell.name) for one in look.state.party for spell in one.spells]

    def guard(self, look: Look) -> str | None:
        one = adventurer(look.state, self.character)
        return (
            None
            if any(spell.name == self.spell for spell in one.spells)
            else f"{one.name} has learnt no such spell."
        )

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Take away {self.spell}")

    def apply(self, play: Play) -> None:
        one = play.state.get(self.character)
        one.spells = [spell for spell in one.spells if spell.name != self.spell]
        play.tell(f"{one.name} forgets {self.spell}.")
