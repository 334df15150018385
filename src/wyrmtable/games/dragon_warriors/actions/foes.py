"""The Host brings on foes, and begins and ends fights."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta

from wyrmtable.engine import AUTOPILOT, REFEREE_ONLY, Caption, Choice, Id, Line, Name, about, private
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.actions.common import (
    FOES,
    MANAGE,
    UNSETTLED,
    HostAction,
)
from wyrmtable.games.dragon_warriors.pack import MOST_OF_A_KIND
from wyrmtable.games.dragon_warriors.recasting import recast
from wyrmtable.games.dragon_warriors.rules import adventure, combat, course, flow, library, roster
from wyrmtable.games.dragon_warriors.rules.scores import Health
from wyrmtable.games.dragon_warriors.scenes import Range
from wyrmtable.games.dragon_warriors.sheet import ArmourFactor, Damage, Numbers, Rating, Sides
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Moving, Offstage, Play

Count = Annotated[int, Meta(ge=1, le=8), about("How many")]
Revealed = Annotated[bool, about("Players see its numbers", "And so the odds of their blows.")]
OpeningRange = Annotated[
    Literal["short", "medium", "long"],
    about(
        "Range",
        "It closes by a step each round. Until it is short, only missiles and spells reach.",
        short="Short",
        medium="Medium",
        long="Long",
    ),
]


class BringOn(HostAction):
    PANEL = FOES

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.phase == "adventure" else "Begin an adventure first."


def _why_no_room(state: Expedition, count: int) -> str | None:
    return f"A table holds {roster.MOST_FOES} foes." if len(state.foes) + count > roster.MOST_FOES else None


class AddFoe(BringOn):
    """Bring on foes from the bestiary."""

    ID = "add_foe"
    LABEL = "Bring on a foe"
    ASKS = ("kind", "count", "revealed")

    kind: Annotated[Name, about("Foe")] = "Goblin"
    count: Count = 1
    revealed: Revealed = False

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(next(iter(library.bestiary(look))))]

    def reveals_secret(self, look: Look) -> bool:
        return look.room.pack is not None and self.kind in library.pack_of(look).foes_by_name

    def guard(self, look: Look) -> str | None:
        if self.kind not in library.bestiary(look):
            return "The bestiary has no foe of that name."
        return _why_no_room(look.state, self.count)

    def caption(self, look: Look) -> Caption:
        kinds = [
            Choice(name, name, f"HP {foe.hp}, ATT {foe.attack}, DEF {foe.defence}")
            for name, foe in library.bestiary(look).items()
        ]
        return Caption(choices={"kind": kinds})

    def apply(self, play: Play) -> None:
        roster.add_foes(play, library.bestiary(play)[self.kind], self.count, revealed=self.revealed)
        adventure.note_foes(play.state, self.kind, self.count)


def _bring_on_written(play: Play, kind: Numbers, count: int, *, revealed: bool) -> None:
    written = play.state.improvised.foes
    if kind.name in written or len(written) < MOST_OF_A_KIND:
        written[kind.name] = kind
        adventure.note_foes(play.state, kind.name, count)
    roster.add_foes(play, kind, count, revealed=revealed)


class WriteFoe(BringOn):
    """Bring on a foe of your own. Its other numbers can be corrected afterwards."""

    ID = "write_foe"
    LABEL = "Write a foe"
    ASKS = (
        "name",
        "count",
        "hp",
        "attack",
        "defence",
        "reflexes",
        "armour",
        "weapon",
        "weapon_die",
        "damage",
        "notes",
        "revealed",
        "offstage",
    )

    name: Annotated[Name, private(when="offstage", until="it is brought on")] = "Stranger"
    count: Count = 1
    hp: Annotated[Health, about("HP")] = 7
    attack: Annotated[Rating, about("ATTACK")] = 11
    defence: Annotated[Rating, about("DEFENCE")] = 5
    reflexes: Rating = 10
    armour: ArmourFactor = 0
    weapon: Name = "cudgel"
    weapon_die: Annotated[Sides, about("The weapon’s die")] = 6
    damage: Damage = 3
    notes: Annotated[Line, about("Your notes"), private()] = ""
    revealed: Revealed = False
    offstage: Annotated[bool, about("Keep it hidden", "Only you know of it, until you bring it on.")] = False

    def guard(self, look: Look) -> str | None:
        if not self.offstage:
            return _why_no_room(look.state, self.count)
        if not can_be_seen(self.name):
            return "A name cannot be blank."
        full = len(look.state.offstage) >= roster.MOST_FOES
        return f"No more than {roster.MOST_FOES} kinds of foe can wait in hiding." if full else None

    def apply(self, play: Play) -> None:
        state, kind = play.state, recast(self, Numbers)
        if self.offstage:
            state.offstage.append(Offstage(state.new_id("offstage"), kind, self.count, self.revealed))
            play.tell(f"{kind.name} waits in hiding.", "rule", audience=REFEREE_ONLY)
        else:
            _bring_on_written(play, kind, self.count, revealed=self.revealed)


class Waiting(BringOn):
    """Something done to foes that wait in hiding."""

    foe: Id

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(waiting.id) for waiting in look.state.offstage]

    def waiting(self, state: Expedition) -> Offstage:
        for waiting in state.offstage:
            if waiting.id == self.foe:
                return waiting
        raise Illegal("No such foe is waiting in hiding.")


class BringFoe(Waiting):
    """Bring on foes that you wrote and kept hidden."""

    ID = "bring_foe"
    LABEL = "Bring on"
    CONSULTS_SECRET = True

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return bool(look.state.offstage)

    def guard(self, look: Look) -> str | None:
        return _why_no_room(look.state, self.waiting(look.state).count)

    def caption(self, look: Look) -> Caption:
        waiting = self.waiting(look.state)
        return Caption(label=f"Bring on {waiting.kind.name}", hint=f"{waiting.count} waiting in hiding")

    def apply(self, play: Play) -> None:
        waiting = self.waiting(play.state)
        play.state.offstage.remove(waiting)
        _bring_on_written(play, waiting.kind, waiting.count, revealed=waiting.revealed)


class DiscardFoe(Waiting):
    """Discard foes that you kept hidden. The players never learn of them."""

    ID = "discard_foe"
    LABEL = "Discard"
    GRAVE = True

    def guard(self, look: Look) -> str | None:
        self.waiting(look.state)
        return None

    def caption(self, look: Look) -> Caption:
        return Caption(label=f"Discard {self.waiting(look.state).kind.name}")

    def apply(self, play: Play) -> None:
        waiting = self.waiting(play.state)
        play.state.offstage.remove(waiting)
        play.tell(f"{waiting.kind.name} is discarded.", "rule", audience=REFEREE_ONLY)


class RevealFoe(HostAction):
    """Show the players a foe's numbers. Its notes stay yours."""

    ID = "reveal_foe"
    LABEL = "Show its numbers"
    PANEL = MANAGE
    GRAVE = True
    CONSULTS_SECRET = True

    target: Id

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(foe.id) for foe in look.state.foes if not foe.revealed]

    @property
    def subject(self) -> str:
        return self.target

    def guard(self, look: Look) -> str | None:
        one = look.state.get(self.target)
        return f"The players see {one.name}’s numbers already." if one.revealed else None

    def caption(self, look: Look) -> Caption:
        return Caption(hint="The players see its sheet, but not your notes. This cannot be undone.")

    def apply(self, play: Play) -> None:
        foe = play.state.get(self.target)
        foe.revealed = True
        play.tell(f"The party has the measure of {foe.name}.", "rule")


class PilotFoes(HostAction):
    """Have the autopilot play every foe, or take them back."""

    ID = "pilot_foes"
    LABEL = "Let the autopilot run the foes"
    PANEL = FOES

    piloted: bool

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(not look.state.foes_piloted)] if look.state.phase == "adventure" else []

    def caption(self, look: Look) -> Caption:
        return Caption(label="" if self.piloted else "Run the foes yourself")

    def apply(self, play: Play) -> None:
        state = play.state
        state.foes_piloted = self.piloted
        for foe in state.foes:
            state.control.pop(foe.id, None)
            if self.piloted:
                state.control[foe.id] = AUTOPILOT
        play.tell(f"The {'autopilot' if self.piloted else 'Host'} runs the foes.", "table")


class BeginFight(HostAction):
    """Begin a fight with the foes on the table. Whichever side is surprised loses its first turn."""

    ID = "begin_fight"
    LABEL = "Begin a fight"
    ASKS = ("surprised", "range", "poor_light")

    surprised: Annotated[
        Literal["nobody", "foes", "party"],
        about("Surprised", nobody="Nobody", foes="The foes", party="The party"),
    ] = "nobody"
    poor_light: bool = False
    range: OpeningRange = "short"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        state = look.state
        if not course.is_idle(state):
            return UNSETTLED
        able = any(foe.active for foe in state.foes) and any(one.active for one in state.party)
        return None if able else "Each side needs someone standing."

    def caption(self, look: Look) -> Caption:
        return Caption(likely=not look.state.progress.setback)

    def apply(self, play: Play) -> None:
        for one in {"nobody": [], "foes": play.state.foes, "party": play.state.party}[self.surprised]:
            one.dazed = 1
        combat.begin_fight(play, poor_light=self.poor_light, distance=self.range)
        if self.surprised != "nobody":
            play.tell("The foes are surprised." if self.surprised == "foes" else "The party is surprised.")


class EndFight(HostAction):
    """End the fight, for a surrender or a parley."""

    ID = "end_fight"
    LABEL = "End the fight"
    PANEL = FOES
    GRAVE = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.fight else "There is no fight."

    def guard(self, look: Look) -> str | None:
        return UNSETTLED if look.state.questions else None

    def apply(self, play: Play) -> None:
        flow.call_off(play, "The fighting stops.")


class SetShooting(HostAction):
    """Set the range, movement and light that missiles face in this fight."""

    ID = "set_shooting"
    LABEL = "Range and light"
    PANEL = FOES
    ASKS = ("range", "moving", "poor_light")

    range: Range
    moving: Moving
    poor_light: bool

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        fight = look.state.fight
        return [cls(fight.range, fight.moving, fight.poor_light)] if fight else []

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.fight else "There is no fight."

    def apply(self, play: Play) -> None:
        fight = play.state.fight
        assert fight is not None
        fight.moving, fight.poor_light = self.moving, self.poor_light
        light = "poor" if self.poor_light else "good"
        play.tell(f"Shots are at {self.range} range, at {self.moving} targets, in {light} light.", "rule")
        combat.set_range(play, fight, self.range)
