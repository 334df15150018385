"""One tap for several turns, for someone who climbs a ladder alone."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption
from wyrmtable.games.reign.actions.combat import Attack, Retreat, exchange, is_fleeing
from wyrmtable.games.reign.rules import pressing
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS
from wyrmtable.games.reign.sheet import Skill
from wyrmtable.games.reign.state import Combatant, Look, Play, Press


def _why_not_press(look: Look, actor: Combatant) -> str | None:
    return None if pressing.is_alone(look, actor) else "That is for someone who climbs a ladder alone."


def _press(play: Play, actor: Combatant, target: str, skill: Skill) -> None:
    fight = play.state.fight
    fight.press = Press(actor.id, target, skill, actor.harm, pressing.standing(fight), pressing.MOST_REPEATS)


class FightOn(Attack):
    """Alone on a ladder, attack each turn until you are hit, a fighter comes or goes, or you are asked."""

    ID = "fight_on"
    LABEL = "Fight on"

    @classmethod
    def why_not_now(cls, look: Look, actor: Combatant) -> str | None:
        return _why_not_press(look, actor)

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        for foe in [] if is_fleeing(look, actor) else look.state.fight.foes(actor):
            attacks, _ = exchange(look, foe)
            yield cls(foe.id, next(iter(attacks)), character=actor.id)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        caption = super().describe(look, actor)
        caption.label, caption.likely = f"Fight {look.state.name(self.target)}", True
        caption.hint = "Attack until you are hit, or someone falls or yields."
        return caption

    def take(self, play: Play, actor: Combatant) -> None:
        _press(play, actor, self.target, self.skill)
        super().take(play, actor)


class RunOn(Retreat):
    """Alone on a ladder, retreat each turn until you are away, or hit, or a fighter comes or goes."""

    ID = "run_on"
    LABEL = "Run for it"

    @classmethod
    def why_not_now(cls, look: Look, actor: Combatant) -> str | None:
        return _why_not_press(look, actor)

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return list(super().options(look, actor))[:1] if is_fleeing(look, actor) else []

    def describe(self, look: Look, actor: Combatant) -> Caption:
        caption = super().describe(look, actor)
        caption.label, caption.likely = "", True
        caption.hint = f"Retreat until you are hit or away. {actor.marks} of {ESCAPE_MARKS} so far."
        return caption

    def take(self, play: Play, actor: Combatant) -> None:
        _press(play, actor, "", self.skill)
        super().take(play, actor)
