"""A profession's own feat."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption, Id
from wyrmtable.engine.dealing import meet
from wyrmtable.engine.packs.ladders import fresh_line
from wyrmtable.games.dragon_warriors import feats
from wyrmtable.games.dragon_warriors.actions.deed import Deed, why_not_enemy
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.feats import FEATS, Feat
from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules import combat, draws
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Look, Play


def _blow(state: Expedition, actor: Combatant, target: Combatant) -> Draw:
    feat, draw = FEATS[actor.profession], combat.blow(state, actor, target)
    draw.force, draw.piercing = feat.force, feat.piercing
    if feat.unparried:
        draw.modifiers = []
    return draw


def _telling(play: Play, feat: Feat) -> str:
    """A delve has many feats, so each is told in the words that the player has heard least."""
    if not play.narrating:
        return feat.told[0]
    line = fresh_line(play, feat.told, play.state.progress.number)
    meet(play, line)
    return line


class UseFeat(Deed, kw_only=True):
    """In a delve, do what only your profession can. It returns with the party's magic."""

    ID = "use_feat"
    LABEL = "Feat"

    target: Id = ""

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        if not look.state.has_feat(actor):
            return []
        if not FEATS[actor.profession].aimed:
            return [cls(character=actor.id)]
        return [cls(character=actor.id, target=enemy.id) for enemy in look.state.enemies(actor)]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        state = look.state
        if not state.has_feat(actor):
            return f"{actor.name} has no feat to use."
        feat = FEATS[actor.profession]
        if feat.aimed and (reason := why_not_enemy(state, actor, self.target)):
            return reason
        if self.target and not feat.aimed:
            return f"{feat.name} takes no target."
        return combat.why_out_of_reach(state) if feat.force else None

    @property
    def plan(self) -> Plan:
        return Plan("feat", self.target)

    def reveals_secret(self, look: Look) -> bool:
        return not all(foe.revealed for foe in look.state.foes)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        feat, target = FEATS[actor.profession], look.state.find(self.target)
        return Caption(
            label=f"{feat.name}: {target.name}" if target else feat.name,
            hint=feat.terms,
            price="Your feat, until the party rests",
            odds=draws.odds_of(look, _blow(look.state, actor, target)) if target and feat.force else None,
            likely=self.is_likely(look),
        )

    def take(self, play: Play, actor: Combatant) -> None:
        assert play.state.fight is not None
        combat.spend_turn(play.state.fight, actor, striking=bool(FEATS[actor.profession].force))
        play.quote(actor.name, self.words)
        self.do(play, actor)

    def do(self, play: Play, actor: Combatant) -> None:
        state, fight, feat = play.state, play.state.fight, FEATS[actor.profession]
        assert fight is not None and state.progress.delve is not None
        state.progress.delve.feats_used.append(actor.id)
        targets = [state.get(self.target)] if feat.aimed else state.enemies(actor)
        routine = is_routine(play, actor.id)
        play.tell(
            f"{feat.name}: {actor.name} {_telling(play, feat)}.",
            effect=None if routine else "unveil",
            routine=routine,
        )
        combat.engage(fight, actor, targets[0] if feat.force else None)
        match actor.profession:
            case "knight":
                actor.ward = max(actor.ward, feats.CHALLENGE_WARD)
                for enemy in state.enemies(actor):
                    combat.engage(fight, enemy, actor)
            case "warlock":
                combat.heal(play, actor, feats.THIRST)
            case "sorcerer":
                targets[0].armour, targets[0].shield = max(0, targets[0].armour - feats.UNDOING), False
                stripped = f"up to {feats.UNDOING} Armour Factor from {targets[0].name}"
                play.tell(f"{actor.name}’s word strips {stripped}.", "rule")
            case "elementalist":
                for enemy in targets:
                    combat.wound(play, enemy, feats.TEMPEST)
            case "mystic":
                for friend in state.friends(actor):
                    combat.heal(play, friend, feats.STILLNESS)
        if feat.force:
            for target in targets[: feats.MOST_SWEPT]:
                draws.make(play, play.chance, _blow(state, actor, target))
