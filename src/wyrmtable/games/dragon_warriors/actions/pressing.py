"""Two more things to do with a turn, in a delve."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption, Id
from wyrmtable.games.dragon_warriors.actions.deed import Deed, why_not_enemy
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.rules import combat, draws, pressing
from wyrmtable.games.dragon_warriors.rules.combat import EXPOSED_DAMAGE
from wyrmtable.games.dragon_warriors.rules.pressing import ALL_OUT_DAMAGE
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Look, Play


class AllOut(Deed, kw_only=True):
    """In a delve, attack for more damage. The enemy turns on you, and hits hurt more until your next turn."""

    ID = "all_out"
    LABEL = "All out"

    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        if not pressing.may_go_all_out(look.state, actor):
            return []
        return [cls(character=actor.id, target=enemy.id) for enemy in look.state.enemies(actor)]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if not pressing.may_go_all_out(look.state, actor):
            return "Only an adventurer in a delve can go all out, and only with that ruling on."
        return why_not_enemy(look.state, actor, self.target) or combat.why_out_of_reach(look.state)

    @property
    def plan(self) -> Plan:
        return Plan("all out", self.target)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target = look.state.get(self.target)
        draw = pressing.attack(look.state, actor, target, ALL_OUT_DAMAGE)
        return Caption(
            label=f"All out at {target.name}",
            hint=f"A {draw.kind} for {combat.damage_of(look.state, draw)} HP",
            price=f"It turns on you. Hits on you do +{EXPOSED_DAMAGE} for a round",
            odds=draws.odds_of(look, draw),
            likely=self.is_likely(look),
        )

    def take(self, play: Play, actor: Combatant) -> None:
        state, fight, target = play.state, play.state.fight, play.state.get(self.target)
        assert fight is not None
        play.quote(actor.name, self.words)
        draw = pressing.take_turn(state, fight, actor, target, ALL_OUT_DAMAGE)
        draw.label += ", all out"
        fight.exposed.append(actor.id)
        combat.engage(fight, target, actor)
        draws.make(play, play.chance, draw)


class FightOn(Deed):
    """In a delve with no Host, strike or shoot each turn until the fight is won or turns dangerous."""

    ID = "fight_on"
    LABEL = "Finish the fight"

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        deed = cls(character=actor.id)
        return [] if deed.objection(look, actor) else [deed]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if actor.is_foe or not look.room.solo or look.state.progress.delve is None:
            return "That is for an adventurer in a delve with no Host."
        return None if pressing.is_ahead(look.state) else "This fight is not decided yet."

    @property
    def plan(self) -> Plan:
        return Plan("fight on")

    def describe(self, look: Look, actor: Combatant) -> Caption:
        hint = "Plain attacks, spending nothing. Stops if you drop to half HP, or a friend falls"
        return Caption(hint=hint, likely=self.is_likely(look))

    def take(self, play: Play, actor: Combatant) -> None:
        assert play.state.fight is not None
        play.quote(actor.name, self.words)
        play.state.fight.fighting_on[actor.id] = pressing.resolve_of(play.state, actor)
