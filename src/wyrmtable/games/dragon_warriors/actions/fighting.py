"""Striking, shooting, breathing fire, and staying out of harm."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Caption, CharacterAction, Id, shared
from wyrmtable.games.dragon_warriors.actions.deed import Deed, why_not_enemy
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules import combat, draws
from wyrmtable.games.dragon_warriors.rules.mechanics import MOST_ATTACKERS
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Fight, Look, Play

BREATH_EVERY = 3


def _fight(look: Look) -> Fight:
    assert look.state.fight is not None
    return look.state.fight


class Strike(Deed, kw_only=True):
    """Strike an enemy: the card plus their DEFENCE must not pass your ATTACK."""

    ID = "strike"
    LABEL = "Strike"
    STRIKES = True

    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [cls(character=actor.id, target=enemy.id) for enemy in look.state.enemies(actor)]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        return why_not_enemy(look.state, actor, self.target) or combat.why_out_of_reach(look.state)

    @property
    def plan(self) -> Plan:
        return Plan("strike", self.target)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target = look.state.get(self.target)
        draw = combat.blow(look.state, actor, target)
        return Caption(
            label=f"Strike {target.name}",
            hint=f"With the {actor.equipped.weapon}, for {combat.damage_of(look.state, draw)} HP",
            odds=draws.odds_of(look, draw),
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        target = play.state.get(self.target)
        combat.engage(_fight(play), actor, target)
        draws.make(play, play.chance, combat.blow(play.state, actor, target))


class Shoot(Deed, kw_only=True):
    """Shoot an enemy, ignoring DEFENCE. Nobody may be engaged with you."""

    ID = "shoot"
    LABEL = "Shoot"

    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [
            cls(character=actor.id, target=enemy.id)
            for enemy in look.state.enemies(actor)
            if actor.equipped.missile
        ]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if not actor.equipped.missile:
            return f"{actor.name} has nothing to shoot with."
        if pressing := combat.attackers_of(look.state, actor):
            return f"{pressing[0].name} is too close for a shot."
        return why_not_enemy(look.state, actor, self.target)

    @property
    def plan(self) -> Plan:
        return Plan("shoot", self.target)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        target = look.state.get(self.target)
        draw = combat.shot(_fight(look), actor, target)
        return Caption(
            label=f"Shoot {target.name}",
            hint=f"With the {actor.equipped.missile}, for {combat.damage_of(look.state, draw)} HP",
            odds=draws.odds_of(look, draw),
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        combat.engage(_fight(play), actor, None)
        draws.make(play, play.chance, combat.shot(_fight(play), actor, play.state.get(self.target)))


class Breathe(Deed):
    """Breathe on every enemy: SPEED against each one's EVASION, every third round."""

    ID = "breathe"
    LABEL = "Breathe fire"

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        return [cls(character=actor.id)] if actor.breath_speed else []

    def objection(self, look: Look, actor: Combatant) -> str | None:
        if not actor.breath_speed:
            return f"{actor.name} has no such breath."
        if actor.breathes_in_round > _fight(look).round:
            return f"Its fire returns in round {actor.breathes_in_round}."
        return combat.why_out_of_reach(look.state)

    @property
    def plan(self) -> Plan:
        return Plan("breathe")

    def reveals_secret(self, look: Look) -> bool:
        return not look.state.get(self.character).revealed

    def describe(self, look: Look, actor: Combatant) -> Caption:
        risks = [
            f" {enemy.name} on {cards}."
            for enemy in look.state.enemies(actor)
            if (cards := draws.in_cards(look, combat.hazard_draw("", actor.breath_speed, enemy, actor)))
        ]
        hint = f"{actor.breath_damage} HP to each that it catches.{''.join(risks)}"
        return Caption(hint=hint, likely=self.is_likely(look))

    def do(self, play: Play, actor: Combatant) -> None:
        actor.breathes_in_round = _fight(play).round + BREATH_EVERY
        play.tell(f"{actor.name} breathes fire!", effect="flame")
        for enemy in play.state.enemies(actor):
            draw = combat.hazard_draw("The fire", actor.breath_speed, enemy, actor)
            combat.strike_hazard(play, play.chance, draw, actor.breath_damage, veiled=not actor.revealed)


class Flee(Deed):
    """Leave the fight with a Reflexes draw."""

    ID = "flee"
    LABEL = "Flee"

    def _draw(self, look: Look) -> Draw:
        draw = draws.task(look.state.get(self.character), "reflexes")
        draw.kind, draw.label = "flee", "tries to flee"
        return draw

    def describe(self, look: Look, actor: Combatant) -> Caption:
        return Caption(odds=draws.odds_of(look, self._draw(look)))

    def do(self, play: Play, actor: Combatant) -> None:
        draws.make(play, play.chance, self._draw(play))


class HoldBack(Deed):
    """Pass the turn, or spend it on something that the Host will judge."""

    ID = "hold_back"
    LABEL = "Hold back"

    @property
    def plan(self) -> Plan:
        return Plan("close in")

    def describe(self, look: Look, actor: Combatant) -> Caption:
        if _fight(look).closing:
            return Caption(label="Close in", likely=self.is_likely(look))
        return Caption()

    def do(self, play: Play, actor: Combatant) -> None:
        deed = "closes in" if _fight(play).closing else "holds back"
        play.tell(f"{actor.name} {deed}.", "rule", routine=is_routine(play, actor.id))


@shared
def _splits(look: Look) -> dict[str, list[int]]:
    """The present shares of everyone who faces several attackers."""
    state = look.state
    if state.fight is None or state.rulings.full_defence:
        return {}
    beset = [state.find(who) for who, attackers in state.fight.attackers.items() if len(attackers) > 1]
    shares = {one.id: list(combat.shares(state, one).values()) for one in beset if one and one.active}
    return {who: split[:MOST_ATTACKERS] for who, split in shares.items() if len(split) > 1}


class SplitDefence(CharacterAction[Expedition]):
    """Share your DEFENCE among your first three attackers, in their order. It takes no turn."""

    ID = "split_defence"
    LABEL = "Split DEFENCE"

    shares: Annotated[list[Annotated[int, Meta(ge=0, le=99)]], Meta(max_length=MOST_ATTACKERS)]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(shares, character=who) for who, shares in _splits(look).items() if look.plays(who)]

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if _splits(look) else "There is nothing to split."

    def guard(self, look: Look) -> str | None:
        one = look.state.get(self.character)
        attackers = combat.strikers_at(look.state, one)[:MOST_ATTACKERS]
        if len(attackers) < 2:
            return "There is nothing to split."
        if len(self.shares) != len(attackers):
            return f"Give a share to each of the {len(attackers)} attackers."
        total = sum(self.shares)
        return None if total == one.guard else f"Share out exactly {one.guard} DEFENCE: these make {total}."

    def apply(self, play: Play) -> None:
        one = play.state.get(self.character)
        split = list(zip(combat.strikers_at(play.state, one), self.shares, strict=False))
        _fight(play).splits[one.id] = {attacker.id: share for attacker, share in split}
        told = ", ".join(f"{share} against {attacker.name}" for attacker, share in split)
        play.tell(f"{one.name} splits DEFENCE{f': {told}' if one.revealed else ' anew'}.", "rule")
