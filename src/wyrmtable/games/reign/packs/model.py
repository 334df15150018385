"""What a Reign pack holds. Its field names are a stored format."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from wyrmtable.engine import Image, Line, Name, Pack, Words, about
from wyrmtable.engine.packs.ladders import Rungs
from wyrmtable.engine.schema.fields import Emblem
from wyrmtable.games.reign.forms import FighterSheet
from wyrmtable.games.reign.sheet import Fighter, Short
from wyrmtable.games.reign.state import MOST_GROUPS, MOST_ON_A_SIDE, FirstStrike, Group, Look, Terrain

Sayings = Annotated[list[Line], Meta(max_length=60)]


class ReadyFighter(FighterSheet, kw_only=True):
    portrait: Image = ""
    emblem: Emblem = ""

    @property
    def plain(self) -> FighterSheet:
        return FighterSheet(**{name: getattr(self, name) for name in FighterSheet.__struct_fields__})


class Voice(Struct, forbid_unknown_fields=True):
    """One foe's own words, in place of the pack's."""

    strike: Annotated[Sayings, about("Attacking")] = []
    hit: Annotated[Sayings, about("When hit")] = []
    miss: Annotated[Sayings, about("When missed")] = []
    down: Annotated[Sayings, about("When defeated")] = []


class Foe(ReadyFighter, kw_only=True):
    """An NPC's template. A fight may also put one on the players' side."""

    beast: Annotated[bool, about("A beast", "It never speaks or surrenders.")] = False
    hide_skills: Annotated[bool, about("Skills are hidden", "Players see only its totals.")] = False
    relentless: Annotated[bool, about("Relentless", "Under the autopilot, it always attacks.")] = False
    voice: Voice = field(default_factory=Voice)

    @classmethod
    def worked_out(cls, look: Look, character: Fighter) -> dict[str, Any]:
        relentless = character.orders.nerve == "relentless"
        return super().worked_out(look, character) | {
            "hide_skills": character.veiled,
            "relentless": relentless,
        }

    def fill_in(self, look: Look, character: Fighter) -> None:
        super().fill_in(look, character)
        character.npc, character.extra, character.veiled = True, True, self.hide_skills
        character.orders.nerve = "relentless" if self.relentless else "sensible"


class PreparedFight(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Name
    text: Annotated[Words, about("Words to read out")] = ""
    image: Annotated[Image, about("Picture")] = ""
    notes: Annotated[Words, about("Staff’s notes")] = ""
    party: Annotated[list[Short], Meta(max_length=MOST_ON_A_SIDE)] = []
    """The fighters who are there for players to take over. With none, players bring their own."""
    groups: Annotated[list[Group], Meta(max_length=MOST_GROUPS), about("Foes and allies")] = []
    terrain: Annotated[Terrain, about("Uncertain terrain", "−1 to Initiative and every combat roll.")] = (
        "none"
    )
    first_strike: FirstStrike = "rolled"
    emblem: Emblem = ""
    closing: Annotated[Words, about("Words for when its rung is cleared")] = ""
    lie_in_wait: Annotated[bool, about("The players lie in wait", "On any rung but the first.")] = False
    escape: Annotated[bool, about("Escape is the aim", "The autopilot’s party retreats at once.")] = False


class Lines(Struct, forbid_unknown_fields=True):
    """What the autopilot's fighters say, and the words between and after a ladder's rungs."""

    strike: Annotated[Sayings, about("Striking")] = []
    shoot: Annotated[Sayings, about("Shooting")] = []
    hit: Annotated[Sayings, about("When hit")] = []
    miss: Annotated[Sayings, about("When missed")] = []
    down: Annotated[Sayings, about("When defeated")] = []
    surrender: Annotated[Sayings, about("Surrendering")] = []
    retreat: Annotated[Sayings, about("Retreating")] = []
    accept: Annotated[Sayings, about("Accepting a surrender")] = []
    refuse: Annotated[Sayings, about("Refusing a surrender")] = []
    epithets: Annotated[Sayings, about("Epithets", "They tell apart foes of one kind.")] = []
    rest: Annotated[Sayings, about("A ladder: a week of rest")] = []
    drill: Annotated[Sayings, about("A ladder: a week of drill")] = []
    hire: Annotated[Sayings, about("A ladder: hiring a sword")] = []
    victory: Annotated[Sayings, about("A ladder ends in victory")] = []
    fled: Annotated[Sayings, about("A ladder ends in flight")] = []
    defeat: Annotated[Sayings, about("A ladder ends in defeat")] = []


class ReignPack(Pack, kw_only=True):
    fights: Annotated[list[PreparedFight], Meta(max_length=60)] = []
    foes: Annotated[list[Foe], Meta(max_length=200)] = []
    fighters: Annotated[list[ReadyFighter], Meta(max_length=60)] = []
    lines: Lines = field(default_factory=Lines)
    rungs: Rungs = []

    @property
    def characters(self) -> list[ReadyFighter]:
        return self.fighters

    @cached_property
    def fight_named(self) -> dict[str, PreparedFight]:
        return {fight.title: fight for fight in self.fights}

    @cached_property
    def foe_named(self) -> dict[str, Foe]:
        return {foe.name: foe for foe in self.foes}

    @cached_property
    def fighter_named(self) -> dict[str, ReadyFighter]:
        return {fighter.name: fighter for fighter in self.fighters}
