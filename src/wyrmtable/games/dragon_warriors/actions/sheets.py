"""Looking after an adventurer's sheet."""

from collections.abc import Iterable
from typing import Self

from msgspec import UNSET
from msgspec.structs import replace

from wyrmtable.engine import (
    Action,
    Caption,
    Choice,
    EditCharacter,
    Id,
    SetStandingOrders,
    with_changes,
)
from wyrmtable.games.dragon_warriors.actions.common import (
    MANAGE,
)
from wyrmtable.games.dragon_warriors.card import gear_of
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS
from wyrmtable.games.dragon_warriors.forms import GEAR, AdventurerSheet
from wyrmtable.games.dragon_warriors.rules import inventory, roster, scores
from wyrmtable.games.dragon_warriors.sheet import Combatant, Orders
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play

GEAR_CHOICES = {
    "weapon": [Choice(name, name.capitalize(), weapon.terms) for name, weapon in scores.WEAPONS.items()],
    "missile": [Choice("none", "None"), *(Choice(n, n.title(), w.terms) for n, w in scores.MISSILES.items())],
    "armour": [Choice(name, name.title(), f"Factor {factor}") for name, factor in scores.ARMOUR.items()],
}


@with_changes(AdventurerSheet)
class Equip(EditCharacter[Expedition, Combatant]):
    """Change an adventurer's gear, name or description, outside a fight. Whatever is left out stays."""

    ID = "equip"
    LABEL = "Change gear or details"
    OF = ADVENTURERS

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "Not in the middle of a fight." if look.state.fight else None

    @classmethod
    def options(cls, look: Look, character: Combatant) -> Iterable[Self]:
        """Gear that no list has is left out, and so stays."""
        if character.dead:
            return
        for action in super().options(look, character):
            unlisted = [
                name
                for name, choices in GEAR_CHOICES.items()
                if all(choice.value != getattr(action, name) for choice in choices)
            ]
            yield replace(action, **dict.fromkeys(unlisted, UNSET))

    def objection(self, look: Look, character: Combatant) -> str | None:
        edited = self.edited(look, character)
        in_hand = edited.weapon, edited.shield
        too_much = None if in_hand == (character.weapon, character.shield) else roster.why_not_gear(*in_hand)
        return too_much or super().objection(look, character)

    def caption(self, look: Look) -> Caption:
        return Caption(hint=", ".join(gear_of(look.state.get(self.character))), choices=GEAR_CHOICES)

    def change(self, play: Play, character: Combatant) -> None:
        before = [getattr(character, name) for name in GEAR]
        super().change(play, character)
        if [getattr(character, name) for name in GEAR] != before:
            told = f"{character.name} now has: {', '.join(gear_of(character))}."
            play.tell(told, "rule", audience=character.who_reads)


class SetOrders(SetStandingOrders[Expedition, Combatant]):
    """Say what happens to a failure while you hold a King, so that play need not wait."""

    OF = ADVENTURERS
    ASKS = ("on_failure",)

    on_failure: Orders

    @classmethod
    def options(cls, look: Look, character: Combatant) -> Iterable[Self]:
        return [cls(character.orders, character=character.id)] if look.owns(character.id) else []

    def change(self, play: Play, character: Combatant) -> None:
        character.orders = self.on_failure
        told = {
            "ask": "be asked about each King",
            "redraw": "redraw every failure",
            "keep": "keep every King",
        }
        play.tell(f"{character.name} will {told[self.on_failure]}.", "rule")


class Dismiss(Action[Expedition]):
    """Take someone off the table. With no Host, a player may dismiss a companion or the dead."""

    ID = "dismiss_adventurer"
    LABEL = "Dismiss"
    PANEL = MANAGE
    GRAVE = True

    target: Id

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(one.id) for one in look.state.characters if not look.room.has_borrowed(one.id)]

    @property
    def subject(self) -> str:
        return self.target

    def permits(self, look: Look) -> bool:
        one = look.state.find(self.target)
        if look.is_referee or one is None:
            return look.is_referee
        return look.room.solo and not one.is_foe and (one.dead or look.is_piloted(one.id))

    def guard(self, look: Look) -> str | None:
        one = look.state.get(self.target)
        if look.room.has_borrowed(one.id):
            return f"{one.name} belongs to the campaign, and goes home when this table closes."
        return None

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Dismiss {look.state.get(self.target).name}")

    def apply(self, play: Play) -> None:
        one = play.state.get(self.target)
        leaves_things = one.dead or play.is_piloted(one.id)
        ADVENTURERS.remove(play, one)
        play.tell(f"{one.name} leaves.", "rule")
        if leaves_things:
            inventory.bequeath(play, one)
