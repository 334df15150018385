"""The Host's wounds, hazards and judgements."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Answer, Caption, Name, Words, about, cite
from wyrmtable.games.dragon_warriors.actions.common import (
    HostAction,
    Several,
    as_choices,
    roll_call,
)
from wyrmtable.games.dragon_warriors.rules import combat, flow
from wyrmtable.games.dragon_warriors.sheet import Damage, Rating
from wyrmtable.games.dragon_warriors.state import Death, Enchantment, Expedition, Look, Play


class Afflict(HostAction):
    """Something done to any of the living."""

    characters: Several

    @staticmethod
    def inputs(look: Look) -> object:
        return roll_call(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls([one.id]) for one in look.state.characters if not one.dead][:1]

    def guard(self, look: Look) -> str | None:
        if dead := [one.name for one in map(look.state.get, self.characters) if one.dead]:
            return f"{dead[0]} is dead."
        return None if self.characters else "Choose someone."

    def caption(self, look: Look) -> Caption:
        return Caption(choices={"characters": as_choices(o for o in look.state.characters if not o.dead)})


class Wound(Afflict):
    """Take HP from characters."""

    ID = "wound"
    LABEL = "Wound"
    ASKS = ("characters", "amount")

    amount: Annotated[Damage, about("HP lost")] = 1

    def apply(self, play: Play) -> None:
        for character in dict.fromkeys(self.characters):
            combat.wound(play, play.state.get(character), self.amount)


class Heal(Afflict):
    """Give HP back to characters."""

    ID = "heal"
    LABEL = "Heal"
    ASKS = ("characters", "amount")

    amount: Annotated[Damage, about("HP regained")] = 1

    def apply(self, play: Play) -> None:
        for character in dict.fromkeys(self.characters):
            one = play.state.get(character)
            if one.hp >= one.full_hp:
                play.tell(f"{one.name} has no wound to heal.", "rule")
            combat.heal(play, one, self.amount)


class Hazard(Afflict):
    """Loose a hazard: its SPEED is drawn against each character's EVASION."""

    ID = "hazard"
    LABEL = "Hazard"
    ASKS = ("name", "characters", "speed", "damage")

    name: Annotated[Name, about("What it is")] = "A falling rock"
    speed: Annotated[Rating, about("SPEED")] = 12
    damage: Damage = 3

    def apply(self, play: Play) -> None:
        for character in dict.fromkeys(self.characters):
            draw = combat.hazard_draw(self.name, self.speed, play.state.get(character))
            combat.strike_hazard(play, play.chance, draw, self.damage)


class JudgeDeath(Answer[Expedition, Death], kw_only=True):
    """Confirm the death of an adventurer at −3 HP or less, or leave them at −2."""

    ID = "judge_death"
    LABEL = "Confirm the death"
    BY = "referee"
    ANSWERS = Death

    dies: bool

    @classmethod
    def answers(cls, look: Look, question: Death) -> Iterable[Self]:
        return [cls(dies=dies, **cite(question)) for dies in (True, False)]

    def caption(self, look: Look) -> Caption:
        name = look.state.get(self.asked(look).character).name
        label = f"{name} dies" if self.dies else f"Spare {name}, at −2 HP"
        return Caption(label=label, likely=self.dies, grave=self.dies)

    def apply(self, play: Play) -> None:
        death = self.asked(play)
        if not self.dies:
            flow.close(play, death)
            return
        one = play.state.get(death.character)
        one.dead = True
        play.state.drop(death)
        play.state.progress.deaths += 1
        play.tell(f"{one.name} is dead.")


class ApplySpell(Answer[Expedition, Enchantment], kw_only=True):
    """Say what a caster's own spell does, and change its target's HP if it should."""

    ID = "apply_spell"
    LABEL = "Say what the spell does"
    BY = "referee"
    ASKS = ("words", "hp")
    ANSWERS = Enchantment

    words: Annotated[Words, about("What happens")] = ""
    hp: Annotated[int, Meta(ge=-30, le=30), about("Change to the target’s HP")] = 0

    def guard(self, look: Look) -> str | None:
        return "That spell has no target." if self.hp and not self.asked(look).target else None

    def caption(self, look: Look) -> Caption:
        asked = self.asked(look)
        name = look.state.get(asked.character).name
        if asked.from_item:
            return Caption(
                label="Say what the item does", hint=f"{name} has used {asked.spell}.", likely=True
            )
        return Caption(hint=f"{name} has cast {asked.spell}.", likely=True)

    def apply(self, play: Play) -> None:
        asked = self.asked(play)
        play.state.drop(asked)
        play.tell(self.words.strip() or f"{asked.spell if asked.from_item else 'The spell'} takes effect.")
        if self.hp:
            change = combat.heal if self.hp > 0 else combat.wound
            change(play, play.state.get(asked.target), abs(self.hp))
