"""Gathering the hosts."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import AUTOPILOT, Action, Caption, Name, listed, played
from wyrmtable.errors import Malformed
from wyrmtable.games.war_and_dragons import scenario
from wyrmtable.games.war_and_dragons.content import BATTLES, battles_of, own_battles, pack_of
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle
from wyrmtable.games.war_and_dragons.rules import climbing, healing, prepared, sides
from wyrmtable.games.war_and_dragons.sheet import SIDES, SideNumber
from wyrmtable.games.war_and_dragons.state import Battle, Look, Outset, Play


def _battles(look: Look) -> dict[str, PreparedBattle]:
    """A pack's own are secrets, so a player has only the ready-made."""
    return BATTLES | own_battles(look) if look.is_referee else BATTLES


class ChooseBattle(Action[Battle]):
    """Lay out a ready-made battle, or one of the pack's by its title, in place of any forces on the field."""

    ID = "choose_battle"
    LABEL = "Choose a battle"
    LONE_TABLE_ONLY = True

    battle: Name

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.stage != "muster" or any(sides.has_player(look, f) for f in look.state.forces):
            return "A battle can be chosen only until a player takes a force."
        return None

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(name) for name in battles_of(pack_of(look)) if name in _battles(look)]

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def check(self, look: Look) -> None:
        # The name is not repeated, so that a right guess at a secret one is answered like a wrong one.
        if self.battle not in _battles(look):
            raise Malformed(f"“battle” must be one of {listed(_battles(look), 'or')}.")
        super().check(look)

    def guard(self, look: Look) -> str | None:
        plan = _battles(look)[self.battle]
        present = [one for one in plan.forces if not one.reserve]
        return prepared.why_not_field(look, present, len(look.state.forces))

    def reveals_secret(self, look: Look) -> bool:
        return bool(look.room.pack)

    def caption(self, look: Look) -> Caption:
        ready, empty = _battles(look)[self.battle], not look.state.forces
        price = "" if empty else "Replaces the forces on the field"
        if lost := [one.force for one in ready.forces if one.force in look.state.lost]:
            price = f"Starts afresh, as if {listed(lost)} had never been lost"
        return Caption(label=ready.title, hint=ready.summary, price=price, likely=empty, grave=not empty)

    def apply(self, play: Play) -> None:
        battle = play.state
        battle.forces, battle.preparations, battle.lost = [], [], []
        battle.control, battle.sworn, battle.climb = {}, {}, None
        scenario.lay_out(play, scenario.Scenario(self.battle))


class DelegateSide(Action[Battle]):
    """Give the autopilot every force of one side that no player commands."""

    ID = "delegate_side"
    LABEL = "Give a side to the autopilot"
    BY = "referee"
    PANEL = "autopilot"

    side: SideNumber

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(side) for side in SIDES if not cls(side).guard(look)]

    def _forces(self, look: Look) -> list[str]:
        return [f.id for f in look.state.host(self.side) if look.controller(f.id).role == "referee"]

    def guard(self, look: Look) -> str | None:
        return None if self._forces(look) and look.state.stage != "over" else "You command nothing there."

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Give {look.state.side_name(self.side)} to the autopilot")

    def apply(self, play: Play) -> None:
        play.state.control |= dict.fromkeys(self._forces(play), AUTOPILOT)
        play.tell(f"The autopilot takes Staff’s forces in {play.state.side_name(self.side)}.", "table")


class NewBattle(Action[Battle]):
    """Muster the survivors again, healed and on their old sides. Favors that were spent stay spent.

    With no Staff, a pack's next battle is laid out around the players' forces.
    """

    ID = "new_battle"
    LABEL = "Muster another battle"
    GRAVE = True
    LONE_TABLE_ONLY = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.climb and look.state.climb.is_between:
            return "The ladder has rungs still to climb."
        return None if look.state.stage == "over" else "This battle is not over."

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def caption(self, look: Look) -> Caption:
        return Caption(
            hint="Everyone returns healed, but for captives, the dead and riders who lost a dragon.",
            price="Clears this report, so copy it first",
        )

    def apply(self, play: Play) -> None:
        last = "" if play.state.climb else play.state.prepared
        prepared.gather_again(play.state)
        plan = prepared.following(play, last) if last else None
        if plan and not prepared.why_not_swap(play, plan):
            prepared.swap_in(play, plan)
        else:
            play.tell("The hosts gather again", "scene")

    def reveals_secret(self, look: Look) -> bool:
        return bool(look.room.pack and look.room.solo)


class BeginBattle(Action[Battle]):
    """End the preparations, and call for the first orders."""

    ID = "begin_battle"
    LABEL = "Begin the battle"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.stage != "muster":
            return "The battle has already begun."
        return None if look.state.forces else "Each side needs a force."

    def permits(self, look: Look) -> bool:
        return look.is_referee or (look.room.solo and bool(played(look)))

    def guard(self, look: Look) -> str | None:
        return None if all(look.state.host(side) for side in SIDES) else "Each side needs a force."

    def caption(self, look: Look) -> Caption:
        unjudged = look.is_referee and any(p.status == "requested" for p in look.state.preparations)
        late = look.room.in_campaign and look.room.solo
        hint = "Preparations end with the first round’s orders." if late else "Preparations end here."
        if sides.is_unprepared(look):
            return Caption(label="Begin unprepared", price="No defence, and no second front")
        return Caption(hint=hint, likely=not unjudged)

    def apply(self, play: Play) -> None:
        battle = play.state
        battle.stage, battle.round = "orders", 1
        battle.prepares_late = play.room.in_campaign and play.room.solo
        for force in battle.forces:
            battle.outset[force.id] = Outset(0, force.favors)
            if force.home:
                healing.reckon(force, battle.rulings, play.room.now)
        climbing.enrol(play)
        play.tell("The horns sound, and the battle begins.", routine=battle.climb is not None)
        for side in SIDES:
            host = battle.host(side)
            # So that whoever faces the autopilot cannot be sure either. A simulation gets only its scenario.
            unsure = (
                play.room.seats and not battle.prepared and all(play.is_piloted(force.id) for force in host)
            )
            if unsure and play.house.pick((True, False)) and not sides.ready_defences(battle, side):
                prepared.prepare(play, host[-1], prepared.DITCH)
