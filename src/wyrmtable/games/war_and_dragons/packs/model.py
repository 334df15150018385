"""What a War & Dragons pack holds. Its field names are a stored format."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, field

from wyrmtable.engine import Image, Line, Name, Pack, Words, about
from wyrmtable.engine.packs.ladders import Rungs
from wyrmtable.engine.schema.fields import Emblem
from wyrmtable.games.war_and_dragons.forms import ForceSheet
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, SideNumber
from wyrmtable.games.war_and_dragons.state import LAST_CUE, Contingent, Names

Sayings = Annotated[list[Line], Meta(max_length=60)]
_USUAL = Names()


class ReadyForce(ForceSheet, kw_only=True):
    portrait: Image = ""
    emblem: Emblem = ""
    for_players: Annotated[
        bool, about("Players may take it", "Otherwise they know nothing of it until it takes the field.")
    ] = False

    @property
    def plain(self) -> ForceSheet:
        return ForceSheet(**{name: getattr(self, name) for name in ForceSheet.__struct_fields__})


class PreparedBattle(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Name
    summary: Annotated[Line, about("A line to choose it by")] = ""
    text: Annotated[Words, about("Words to read out")] = ""
    image: Annotated[Image, about("Picture")] = ""
    notes: Annotated[Words, about("Staff’s notes")] = ""
    first_side: Name = _USUAL.first_side
    second_side: Name = _USUAL.second_side
    acts_first: Annotated[SideNumber, about("Who acts first")] = 1
    forces: Annotated[list[Contingent], Meta(max_length=MOST_FORCES)] = []
    emblem: Emblem = ""
    closing: Annotated[Words, about("Words for when its rung is passed")] = ""
    hold_until: Annotated[
        int,
        Meta(ge=0, le=LAST_CUE),
        about("A rearguard: hold until round", "The first side may then withdraw. With 0 it must win."),
    ] = 0

    @property
    def names(self) -> Names:
        return Names(self.title, self.first_side, self.second_side)


class Lines(Struct, forbid_unknown_fields=True):
    """What the autopilot's commanders say. {target} stands for the enemy's name."""

    charge: Annotated[Sayings, about("An army attacks an army", "Write {target} for the enemy’s name.")] = []
    shoot: Annotated[Sayings, about("An army attacks a dragon")] = []
    burn: Annotated[Sayings, about("A dragon attacks an army")] = []
    duel: Annotated[Sayings, about("A dragon attacks a dragon")] = []
    flee: Annotated[Sayings, about("Fleeing")] = []
    rescue: Annotated[Sayings, about("To the rescue")] = []
    tend: Annotated[Sayings, about("A ladder: tending the dragons")] = []
    levy: Annotated[Sayings, about("A ladder: raising levies")] = []
    court: Annotated[Sayings, about("A ladder: courting the lords")] = []
    victory: Annotated[Sayings, about("A ladder ends in victory")] = []
    defeat: Annotated[Sayings, about("A ladder ends in defeat")] = []


class WarPack(Pack, kw_only=True):
    battles: Annotated[list[PreparedBattle], Meta(max_length=60)] = []
    forces: Annotated[list[ReadyForce], Meta(max_length=200)] = []
    lines: Lines = field(default_factory=Lines)
    rungs: Rungs = []

    @cached_property
    def characters(self) -> list[ReadyForce]:
        return [force for force in self.forces if force.for_players]

    @cached_property
    def battle_named(self) -> dict[str, PreparedBattle]:
        return {battle.title: battle for battle in self.battles}

    @cached_property
    def force_named(self) -> dict[str, ReadyForce]:
        return {force.name: force for force in self.forces}
