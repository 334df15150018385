"""The Host's foes, fights, wounds and judgements."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import asdict

from wyrmtable.engine import AUTOPILOT, Action, Answer, Caption, Choice, Id, Line, Name, Words, about, cite
from wyrmtable.games.dragon_warriors import adventure, combat, flow, roster
from wyrmtable.games.dragon_warriors.actions.drawing import Several, as_choices
from wyrmtable.games.dragon_warriors.records import ArmourFactor, Damage, Numbers, Rating, Sides
from wyrmtable.games.dragon_warriors.scores import Health
from wyrmtable.games.dragon_warriors.state import Campaign, Death, Enchantment, Moving, Range, Sight, Table

Count = Annotated[int, Meta(ge=1, le=8), about("How many")]
Revealed = Annotated[bool, about("Players see its numbers", "And so the odds of their blows.")]


class HostAction(Action[Campaign]):
    BY = "referee"


def _why_not_foes(state: Campaign, count: int) -> str | None:
    if state.phase != "adventure":
        return "Begin an adventure first."
    return f"A table holds {roster.MOST_FOES} foes." if len(state.foes) + count > roster.MOST_FOES else None


class AddFoe(HostAction):
    """Bring on foes from the bestiary."""

    ID = "add_foe"
    LABEL = "Bring on a foe"
    ASKS = ("kind", "count", "revealed")

    kind: Annotated[Name, about("Foe")] = "Goblin"
    count: Count = 1
    revealed: Revealed = False

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls()] if look.state.phase == "adventure" else []

    def guard(self, look: Sight) -> str | None:
        if self.kind not in roster.bestiary(look.state):
            return "The bestiary has no foe of that name."
        return _why_not_foes(look.state, self.count)

    def caption(self, look: Sight) -> Caption:
        kinds = [
            Choice(name, name, f"HP {foe.hp}, ATT {foe.attack}, DEF {foe.defence}")
            for name, foe in roster.bestiary(look.state).items()
        ]
        return Caption(choices={"kind": kinds})

    def apply(self, play: Table) -> None:
        roster.add_foes(play, roster.bestiary(play.state)[self.kind], self.count, revealed=self.revealed)


class WriteFoe(HostAction):
    """Bring on a foe of your own. Its other numbers can be corrected afterwards."""

    ID = "write_foe"
    LABEL = "Write a foe"
    ASKS = (
        *("name", "count", "hp", "attack", "defence", "reflexes", "armour"),
        *("weapon", "weapon_die", "damage", "notes", "revealed"),
    )

    name: Name = "Stranger"
    count: Count = 1
    hp: Annotated[Health, about("HP")] = 7
    attack: Annotated[Rating, about("ATTACK")] = 11
    defence: Annotated[Rating, about("DEFENCE")] = 5
    reflexes: Rating = 10
    armour: ArmourFactor = 0
    weapon: Name = "cudgel"
    weapon_die: Annotated[Sides, about("The weapon’s die")] = 6
    damage: Damage = 3
    notes: Annotated[Line, about("Your notes")] = ""
    revealed: Revealed = False

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls()] if look.state.phase == "adventure" else []

    def guard(self, look: Sight) -> str | None:
        return _why_not_foes(look.state, self.count)

    def apply(self, play: Table) -> None:
        numbers = {name: value for name, value in asdict(self).items() if name not in ("count", "revealed")}
        roster.add_foes(play, Numbers(**numbers), self.count, revealed=self.revealed)


class RevealFoe(HostAction):
    """Show the players a foe's numbers. Its notes stay yours."""

    ID = "reveal_foe"
    LABEL = "Show its numbers"

    target: Id

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls(foe.id) for foe in look.state.foes if not foe.revealed]

    def apply(self, play: Table) -> None:
        foe = play.state.get(self.target)
        foe.revealed = True
        play.tell(f"The party has the measure of {foe.name}.", "rule")


class PilotFoes(HostAction):
    """Have the autopilot play every foe, or take them back."""

    ID = "pilot_foes"
    LABEL = "Let the autopilot run the foes"

    piloted: bool

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls(not look.state.foes_piloted)] if look.state.phase == "adventure" else []

    def caption(self, look: Sight) -> Caption:
        return Caption(label="" if self.piloted else "Run the foes yourself")

    def apply(self, play: Table) -> None:
        state = play.state
        state.foes_piloted = self.piloted
        for foe in state.foes:
            state.control.pop(foe.id, None)
            if self.piloted:
                state.control[foe.id] = AUTOPILOT
        play.tell(f"The {'autopilot' if self.piloted else 'Host'} runs the foes.", "table")


class StartFight(HostAction):
    """Start a fight with the foes on the table. Whichever side is surprised loses its first turn."""

    ID = "start_fight"
    LABEL = "Start a fight"
    ASKS = ("surprised", "poor_light")

    surprised: Annotated[
        Literal["nobody", "foes", "party"],
        about("Surprised", nobody="Nobody", foes="The foes", party="The party"),
    ] = "nobody"
    poor_light: bool = False

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [] if cls().guard(look) else [cls()]

    def guard(self, look: Sight) -> str | None:
        state = look.state
        if not adventure.is_idle(state):
            return "Something must be settled first."
        able = any(foe.active for foe in state.foes) and any(one.active for one in state.party)
        return None if able else "Each side needs someone standing."

    def caption(self, look: Sight) -> Caption:
        return Caption(likely=not look.state.progress.setback)

    def apply(self, play: Table) -> None:
        for one in {"nobody": [], "foes": play.state.foes, "party": play.state.party}[self.surprised]:
            one.dazed = 1
        combat.start_fight(play, poor_light=self.poor_light)


class StopFight(HostAction):
    """Stop the fight, for a surrender or a parley."""

    ID = "stop_fight"
    LABEL = "Stop the fight"
    GRAVE = True

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls()] if look.state.fight else []

    def guard(self, look: Sight) -> str | None:
        if look.state.fight is None:
            return "There is no fight."
        return "Something must be settled first." if look.state.questions else None

    def apply(self, play: Table) -> None:
        flow.call_off(play, "The fighting stops.")


class SetShooting(HostAction):
    """Set the range, movement and light that missiles face in this fight."""

    ID = "set_shooting"
    LABEL = "Range and light"
    ASKS = ("range", "moving", "poor_light")

    range: Range
    moving: Moving
    poor_light: bool

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        fight = look.state.fight
        return [cls(fight.range, fight.moving, fight.poor_light)] if fight else []

    def guard(self, look: Sight) -> str | None:
        return None if look.state.fight else "There is no fight."

    def apply(self, play: Table) -> None:
        fight = play.state.fight
        assert fight is not None
        fight.range, fight.moving, fight.poor_light = self.range, self.moving, self.poor_light
        light = "poor" if self.poor_light else "good"
        play.tell(f"Shots are at {self.range} range, at {self.moving} targets, in {light} light.", "rule")


class Afflict(HostAction):
    """Something done to any of the living."""

    characters: Several

    @classmethod
    def candidates(cls, look: Sight) -> Iterable[Self]:
        return [cls([one.id]) for one in look.state.everyone if not one.dead][:1]

    def guard(self, look: Sight) -> str | None:
        if dead := [one.name for one in map(look.state.get, self.characters) if one.dead]:
            return f"{dead[0]} is dead."
        return None if self.characters else "Choose someone."

    def caption(self, look: Sight) -> Caption:
        return Caption(choices={"characters": as_choices(o for o in look.state.everyone if not o.dead)})


class Wound(Afflict):
    """Take HP from characters."""

    ID = "wound"
    LABEL = "Wound"
    ASKS = ("characters", "amount")

    amount: Annotated[Damage, about("HP lost")] = 1

    def apply(self, play: Table) -> None:
        for character in dict.fromkeys(self.characters):
            combat.wound(play, play.state.get(character), self.amount)


class Heal(Afflict):
    """Give HP back to characters."""

    ID = "heal"
    LABEL = "Heal"
    ASKS = ("characters", "amount")

    amount: Annotated[Damage, about("HP regained")] = 1

    def apply(self, play: Table) -> None:
        for character in dict.fromkeys(self.characters):
            combat.heal(play, play.state.get(character), self.amount)


class Hazard(Afflict):
    """Loose a hazard: its SPEED is drawn against each character's EVASION."""

    ID = "hazard"
    LABEL = "Hazard"
    ASKS = ("name", "characters", "speed", "damage")

    name: Annotated[Name, about("What it is")] = "A falling rock"
    speed: Annotated[Rating, about("SPEED")] = 12
    damage: Damage = 3

    def apply(self, play: Table) -> None:
        for character in dict.fromkeys(self.characters):
            draw = combat.hazard_draw(self.name, self.speed, play.state.get(character))
            combat.strike_hazard(play, play.chance, draw, self.damage)


class JudgeDeath(Answer[Campaign, Death], kw_only=True):
    """Confirm the death of an adventurer at −3 HP or less, or leave them at −2."""

    ID = "judge_death"
    LABEL = "Confirm the death"
    BY = "referee"
    ANSWERS = Death

    dies: bool

    @classmethod
    def answers(cls, look: Sight, question: Death) -> Iterable[Self]:
        return [cls(dies=dies, **cite(question)) for dies in (True, False)]

    def caption(self, look: Sight) -> Caption:
        name = look.state.get(self.asked(look).character).name
        label = f"{name} dies" if self.dies else f"Spare {name}, at −2 HP"
        return Caption(label=label, likely=self.dies, grave=self.dies)

    def apply(self, play: Table) -> None:
        death = self.asked(play)
        if not self.dies:
            flow.close(play, death)
            return
        one = play.state.get(death.character)
        one.dead = True
        play.state.drop(death)
        play.state.progress.deaths += 1
        play.tell(f"{one.name} is dead.")


class ApplySpell(Answer[Campaign, Enchantment], kw_only=True):
    """Say what a caster's own spell does, and change its target's HP if it should."""

    ID = "apply_spell"
    LABEL = "Say what the spell does"
    BY = "referee"
    ASKS = ("words", "hp")
    ANSWERS = Enchantment

    words: Annotated[Words, about("What happens")] = ""
    hp: Annotated[int, Meta(ge=-30, le=30), about("Change to the target’s HP")] = 0

    def guard(self, look: Sight) -> str | None:
        return "That spell has no target." if self.hp and not self.asked(look).target else None

    def caption(self, look: Sight) -> Caption:
        asked = self.asked(look)
        return Caption(hint=f"{look.state.get(asked.character).name} has cast {asked.spell}.", likely=True)

    def apply(self, play: Table) -> None:
        asked = self.asked(play)
        play.state.drop(asked)
        play.tell(self.words.strip() or "The spell takes effect.")
        if self.hp:
            (combat.heal if self.hp > 0 else combat.wound)(play, play.state.get(asked.target), abs(self.hp))
