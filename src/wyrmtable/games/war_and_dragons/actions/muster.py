"""Gathering the hosts."""

from collections.abc import Iterable
from typing import Annotated, Self

import msgspec

from wyrmtable.engine import AUTOPILOT, Action, Caption, Choice, Id, Line, Name, about
from wyrmtable.games.war_and_dragons import scenario, sheets, sides
from wyrmtable.games.war_and_dragons.forces import enlist
from wyrmtable.games.war_and_dragons.sheets import BATTLES, FORCES, SIDES, Attribute, ForceSheet, Skill
from wyrmtable.games.war_and_dragons.state import Battle, BattleLook, BattlePlay


def _side_choices(look: BattleLook) -> list[Choice]:
    return [Choice(side, look.state.side_name(side)) for side in SIDES if sides.may_join(look, side)]


def _may_enlist(look: BattleLook) -> bool:
    """A player brings one force at a time, except while setting up a table that has no Staff."""
    battle = look.state
    if battle.stage not in ("muster", "orders"):
        return False
    free_hand = look.is_referee or (look.room.solo and battle.stage == "muster")
    return free_hand or not any(force.on_the_field for force in sides.my_forces(look))


class _Enlisting(Action[Battle], kw_only=True):
    side: sheets.SideNumber

    @staticmethod
    def open_sides(look: BattleLook) -> list[int]:
        """The side to suggest, if this seat may bring a force at all."""
        joinable = [side for side in SIDES if sides.may_join(look, side) and _may_enlist(look)]
        return sorted(joinable, key=lambda side: len(look.state.host(side)))[:1]

    def guard(self, look: BattleLook) -> str | None:
        if not _may_enlist(look):
            return "A new force can join only between rounds, and a player brings one at a time."
        if not sides.may_join(look, self.side):
            return "You are sworn to the other side."
        if len(look.state.forces) >= sheets.MOST_FORCES:
            return f"A battle holds {sheets.MOST_FORCES} forces at most."
        return None

    def caption(self, look: BattleLook) -> Caption:
        return Caption(choices={"side": _side_choices(look)})

    def sheet(self) -> ForceSheet:
        return ForceSheet(**msgspec.structs.asdict(self))

    def apply(self, play: BattlePlay) -> None:
        play.give(enlist(play, self.sheet()).id)


class _Writing(_Enlisting, kw_only=True):
    name: Name
    strength: Attribute = 2
    agility: Attribute = 2
    presence: Attribute = 2
    wisdom: Attribute = 2
    combat: Skill = 2
    acrobatics: Skill = 2
    investigation: Skill = 2
    other_skills: Line = ""
    defence: sheets.Defence = 14


_PERSON = ("strength", "agility", "presence", "wisdom", "combat", "acrobatics", "investigation", "defence")


class AddArmy(_Writing, kw_only=True):
    """Bring a commander of your own, with an army or a fleet."""

    ID = "add_army"
    LABEL = "Raise an army"
    ASKS = ("name", "side", "men", "scorpions", "on_field", *_PERSON, "other_skills")
    # Whoever joins a side reads its secrets.
    CONSULTS_SECRET = True

    men: sheets.Men = 2500
    scorpions: bool = True
    on_field: sheets.OnField = True

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        return [cls(name=f"Captain {len(look.state.forces) + 1}", side=side) for side in cls.open_sides(look)]


class AddRider(_Writing, kw_only=True):
    """Bring a rider and a dragon of your own."""

    ID = "add_rider"
    LABEL = "Bring a dragon"
    ASKS = (
        *("name", "dragon", "side", "dragon_dice", "dragon_defence", "dragon_health"),
        *(*_PERSON, "other_skills"),
    )
    CONSULTS_SECRET = True

    dragon: Annotated[Name, about("Dragon’s name")]
    dragon_dice: sheets.DragonDice = 2
    dragon_defence: sheets.DragonDefence = 6
    dragon_health: sheets.DragonHealth = 6

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        name = f"Rider {len(look.state.forces) + 1}"
        return [cls(name=name, dragon="Ashwing", side=s, combat=1, defence=10) for s in cls.open_sides(look)]


def unused_forces(battle: Battle) -> list[ForceSheet]:
    taken = {force.name for force in battle.forces}
    return [sheet for sheet in FORCES.values() if sheet.name not in taken]


class AddReadyForce(_Enlisting, kw_only=True):
    """Bring a ready-made army or dragon."""

    ID = "add_ready_force"
    LABEL = "Add a ready-made force"
    ASKS = ("name", "side")
    CONSULTS_SECRET = True

    name: Annotated[Name, about("Force")]

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        unused = unused_forces(look.state)[:1]
        return [cls(name=sheet.name, side=side) for side in cls.open_sides(look) for sheet in unused]

    def guard(self, look: BattleLook) -> str | None:
        if FORCES.get(self.name) not in unused_forces(look.state):
            return "No ready-made force of that name is still to be had."
        return super().guard(look)

    def caption(self, look: BattleLook) -> Caption:
        ready = [
            Choice(s.name, s.name, f"{s.dragon}, health {s.dragon_health}" if s.dragon else f"{s.men:,} men")
            for s in unused_forces(look.state)
        ]
        return Caption(choices={"name": ready, "side": _side_choices(look)})

    def sheet(self) -> ForceSheet:
        return msgspec.structs.replace(FORCES[self.name], side=self.side)


class ChooseBattle(Action[Battle]):
    """Lay out a ready-made battle, in place of any forces on the field."""

    ID = "choose_battle"
    LABEL = "Choose a battle"

    battle: sheets.BattleName

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        return [cls(name) for name in BATTLES if not cls(name).guard(look)]

    def permits(self, look: BattleLook) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: BattleLook) -> str | None:
        if look.state.stage != "muster" or any(sides.has_player(look, f) for f in look.state.forces):
            return "A battle can be chosen only until a player takes a force."
        return None

    def caption(self, look: BattleLook) -> Caption:
        ready, empty = BATTLES[self.battle], not look.state.forces
        price = "" if empty else "Replaces the forces on the field"
        return Caption(label=ready.title, hint=ready.summary, price=price, likely=empty)

    def apply(self, play: BattlePlay) -> None:
        battle = play.state
        battle.forces, battle.preparations, battle.control, battle.sworn = [], [], {}, {}
        scenario.lay_out(play, scenario.Scenario(self.battle))


class RemoveForce(Action[Battle]):
    """Take a force off the field before the battle."""

    ID = "remove_force"
    LABEL = "Remove"
    BY = "referee"
    GRAVE = True

    force: Id

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        return [cls(force.id) for force in look.state.forces if look.state.stage == "muster"]

    def guard(self, look: BattleLook) -> str | None:
        if look.state.stage != "muster" or not look.state.find(self.force):
            return "Only a force that is mustering can be removed."
        return None

    def caption(self, look: BattleLook) -> Caption:
        return Caption(label=f"Remove {look.state.force(self.force).name}")

    def apply(self, play: BattlePlay) -> None:
        battle = play.state
        force = battle.force(self.force)
        battle.forces.remove(force)
        battle.control.pop(force.id, None)
        battle.preparations = [p for p in battle.preparations if force.id not in (p.owner, p.target)]
        play.tell(f"{force.title} will not fight today.", "rule")


class DelegateSide(Action[Battle]):
    """Give the autopilot every force of one side that no player commands."""

    ID = "delegate_side"
    LABEL = "Give a side to the autopilot"
    BY = "referee"

    side: sheets.SideNumber

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        return [cls(side) for side in SIDES if not cls(side).guard(look)]

    def _forces(self, look: BattleLook) -> list[str]:
        return [f.id for f in look.state.host(self.side) if look.controller(f.id).role == "referee"]

    def guard(self, look: BattleLook) -> str | None:
        return None if self._forces(look) and look.state.stage != "over" else "You command nothing there."

    def caption(self, look: BattleLook) -> Caption:
        return Caption(label=f"Give {look.state.side_name(self.side)} to the autopilot")

    def apply(self, play: BattlePlay) -> None:
        play.state.control |= dict.fromkeys(self._forces(play), AUTOPILOT)
        play.tell(f"The autopilot takes Staff’s forces in {play.state.side_name(self.side)}.", "table")


class BeginBattle(Action[Battle]):
    """End the preparations, and call for the first orders."""

    ID = "begin_battle"
    LABEL = "Begin the battle"

    @classmethod
    def candidates(cls, look: BattleLook) -> Iterable[Self]:
        return [cls()] if look.state.stage == "muster" and look.state.forces else []

    def permits(self, look: BattleLook) -> bool:
        return look.is_referee or (look.room.solo and bool(sides.my_forces(look)))

    def guard(self, look: BattleLook) -> str | None:
        if look.state.stage != "muster":
            return "The battle has already begun."
        return None if all(look.state.host(side) for side in SIDES) else "Each side needs a force."

    def caption(self, look: BattleLook) -> Caption:
        unjudged = look.is_referee and any(p.status == "requested" for p in look.state.preparations)
        return Caption(hint="No more story requests after this.", likely=not unjudged)

    def apply(self, play: BattlePlay) -> None:
        battle = play.state
        battle.stage, battle.round = "orders", 1
        play.tell("The horns sound, and the battle begins.")
        for side in SIDES:
            host = battle.host(side)
            # So that whoever faces the autopilot cannot be sure either. A simulation gets only its scenario.
            unsure = play.room.seats and all(play.is_piloted(force.id) for force in host)
            if unsure and not sides.ready_defences(battle, side) and play.house.pick((True, False)):
                scenario.dig_in(play, host[-1])
