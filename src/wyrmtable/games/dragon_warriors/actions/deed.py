"""The base of every action that takes a combatant's turn."""

from collections.abc import Container, Iterable
from typing import ClassVar, Self

from wyrmtable.engine import (
    TurnAction,
    Words,
    shared,
)
from wyrmtable.games.dragon_warriors.actions.common import UNSETTLED
from wyrmtable.games.dragon_warriors.autopilot import tactics
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.rules import combat
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play

_LIKELY = "likely"
"""A subject that is no character, so that only likely deeds are pushed."""


@shared
def _able(look: Look) -> list[Combatant]:
    """Whoever is due in a fight, or else anyone who could cast a spell or use an item."""
    if look.state.fight:
        return combat.due(look.state)
    return [one for one in look.state.characters if one.active]


@shared
def _mine(look: Look) -> list[Combatant]:
    return [
        one
        for one in _able(look)
        if (look.state.fight or one.magical_attack > 0 or one.items) and look.plays(one.id)
    ]


@shared
def _plan_for(look: Look, one: Combatant) -> Plan | None:
    return tactics.plan_at(look, one)


def why_not_enemy(state: Expedition, actor: Combatant, target: str) -> str | None:
    other = state.find(target)
    is_enemy = other is not None and other.active and other.is_foe != actor.is_foe
    return None if is_enemy else "Choose an enemy who is still standing."


class Deed(TurnAction[Expedition, Combatant], kw_only=True):
    """Takes the character's turn, if there is a fight.

    A seat with several characters due is pushed only their likely deeds, since each has one for every enemy.
    """

    PANEL = "turn"
    IN_PEACE: ClassVar[bool] = False
    STRIKES: ClassVar[bool] = False

    words: Words = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.questions:
            return UNSETTLED
        if look.state.fight or (cls.IN_PEACE and look.state.phase == "adventure"):
            return None
        return "There is no fight."

    @classmethod
    def actors(cls, look: Look) -> Iterable[Combatant]:
        return _able(look)

    def why_not_their_turn(self, look: Look) -> str:
        name = look.state.get(self.character).name
        return f"It is not {name}’s turn." if look.state.fight else f"{name} is down."

    @classmethod
    def is_pressing(cls, look: Look) -> bool | set[str]:
        several_due = look.state.rulings.free_order and look.state.fight and len(_mine(look)) > 1
        return {_LIKELY} if several_due else True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        mine = _mine(look)
        return [deed for one in mine for deed in cls.options(look, one)] if mine else ()

    @classmethod
    def candidates_about(cls, look: Look, subjects: Container[str]) -> Iterable[Self]:
        return [deed for deed in cls.candidates(look) if deed.character in subjects or deed.is_likely(look)]

    @property
    def plan(self) -> Plan | None:
        """The tactic that this deed carries out, if any does."""
        return None

    def is_likely(self, look: Look) -> bool:
        plan = self.plan
        return plan is not None and plan == _plan_for(look, look.state.get(self.character))

    def reveals_secret(self, look: Look) -> bool:
        """How a deed against an enemy turns out tells something of either's hidden numbers."""
        actor, target = look.state.get(self.character), look.state.find(getattr(self, "target", ""))
        return (
            target is not None and target.is_foe != actor.is_foe and not (actor.revealed and target.revealed)
        )

    def take(self, play: Play, actor: Combatant) -> None:
        if play.state.fight:
            combat.spend_turn(play.state.fight, actor, striking=self.STRIKES)
        play.quote(actor.name, self.words)
        self.do(play, actor)

    def do(self, play: Play, actor: Combatant) -> None:
        raise NotImplementedError
