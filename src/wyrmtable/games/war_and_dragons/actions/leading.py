"""One tap for what a lone player on a ladder nearly always wants: to prepare, and to fight on."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Action, Caption, Id, listed, played
from wyrmtable.games.war_and_dragons.actions.muster import BeginBattle
from wyrmtable.games.war_and_dragons.actions.preparations import OpenFront, ready_front
from wyrmtable.games.war_and_dragons.autopilot.tactics import advises_repeating
from wyrmtable.games.war_and_dragons.rules import prepared, pressing, sides
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play, Stratagem


def _enemy_armies(battle: Battle) -> list[Force]:
    """The largest first."""
    return sorted((force for force in battle.host(2) if force.is_army), key=lambda army: -army.men)


class PrepareAndBegin(Action[Battle]):
    """On a ladder, prepare a defence, open a second front against the army `target`, and begin."""

    ID = "prepare_and_begin"
    LABEL = "Prepare, and begin"
    CONSULTS_SECRET = True

    target: Id = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if sides.is_unprepared(look):
            return BeginBattle.why_unavailable(look)
        return "That is for a ladder’s host, before it has prepared anything."

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(army.id) for army in _enemy_armies(look.state)] or [cls()]

    def guard(self, look: Look) -> str | None:
        if self.target and all(army.id != self.target for army in _enemy_armies(look.state)):
            return "A second front needs an enemy army to split."
        return BeginBattle().guard(look)

    def caption(self, look: Look) -> Caption:
        battle, ditch = look.state, "A ditch will stop the first critical or fatal hit on the ground."
        if not self.target:
            return Caption(label="Dig in, and begin", hint=ditch, likely=True)
        army = battle.force(self.target)
        return Caption(
            label=f"Dig in, and outflank {army.name}",
            hint=f"That army loses {battle.rulings.front_penalty}d6 against yours. {ditch}",
            likely=army is _enemy_armies(battle)[0],
        )

    def apply(self, play: Play) -> None:
        battle = play.state
        BeginBattle().apply(play)
        own = [force for force in played(play) if force.side == 1]
        owner = max(own, key=lambda force: force.is_army)
        prepared.prepare(play, owner, prepared.DITCH)
        for force in own:
            # Or the round would stop at every hit, to ask about the ditch.
            force.on_hit = "spend"
        if self.target:
            prepared.prepare(play, owner, Stratagem("front", target=battle.force(self.target).name))
            if ready_front(battle, owner):
                OpenFront(character=owner.id).apply(play)


class FightOn(Action[Battle]):
    """Alone on a ladder, repeat last round's attacks, with no Favor, until something changes."""

    ID = "fight_on"
    LABEL = "Fight on"
    CONSULTS_SECRET = True

    round: int

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if not (pressing.is_alone(look) and played(look)):
            return "That is for someone who climbs a ladder alone."
        return None if pressing.can_repeat(look) else "Last round’s attacks cannot all be made again."

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(look.state.round)]

    def guard(self, look: Look) -> str | None:
        return None if self.round == look.state.round else "Orders for that round are not being taken now."

    def caption(self, look: Look) -> Caption:
        targets = dict.fromkeys(look.state.force(force.target).name for force in pressing.host(look))
        return Caption(
            hint=f"Attack {listed(targets)} until a force comes or goes, or one of yours is in danger.",
            likely=advises_repeating(look),
        )

    def apply(self, play: Play) -> None:
        pressing.begin(play)
