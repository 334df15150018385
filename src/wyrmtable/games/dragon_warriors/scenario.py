"""What can be laid out before an adventure."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.engine import about
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.engine.schema.controls import Layout, Presentation
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS
from wyrmtable.games.dragon_warriors.content import ADVENTURES, FOES, READY_MADE
from wyrmtable.games.dragon_warriors.forms import AdventurerRow
from wyrmtable.games.dragon_warriors.rules import roster
from wyrmtable.games.dragon_warriors.rules.scores import Health, Score
from wyrmtable.games.dragon_warriors.scenes import MOST_SCENES, Adventure, Scene
from wyrmtable.games.dragon_warriors.sheet import Numbers, Rank
from wyrmtable.games.dragon_warriors.state import USUAL_PARTY, Play


class Scenario(Layout):
    adventure: Annotated[
        Literal["barrow", "bell"],
        about("Adventure", None, **{k: v.title for k, v in ADVENTURES.items()}),
    ] = "barrow"
    party_size: Annotated[int, Meta(ge=1, le=len(READY_MADE)), about("Ready-made adventurers")] = USUAL_PARTY
    rank: Annotated[Rank, about("Their rank")] = 1
    dragon_hp: Annotated[Health, about("The dragon’s HP", "Against a party of four.")] = FOES["Dragon"].hp
    dragon_attack: Annotated[Score, about("The dragon’s ATTACK")] = FOES["Dragon"].attack
    party: Annotated[list[AdventurerRow], Meta(max_length=ADVENTURERS.most)] = []
    foes: Annotated[list[Numbers], Meta(max_length=40)] = []
    scenes: Annotated[list[Scene], Meta(max_length=MOST_SCENES)] = []

    def presentation(self, pack: object) -> Presentation:
        met = any("Dragon" in scene.foes for scene in self.scenes or ADVENTURES[self.adventure].scenes)
        usual_dragon = met and all(foe.name != "Dragon" for foe in self.foes)
        return Presentation(
            applies={
                "adventure": not self.scenes,
                "party_size": not self.party,
                "rank": not self.party,
                "dragon_hp": usual_dragon,
                "dragon_attack": usual_dragon,
            },
            ready_made=("party_size", "rank"),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    plan(play, scenario)
    enlist(play, scenario.party)
    if not scenario.party:
        for sheet in list(READY_MADE.values())[: scenario.party_size]:
            ADVENTURERS.enlist_row(play, replace(sheet, rank=scenario.rank)).stand_in = True
    play.state.party_size = scenario.party_size


def enlist(play: Play, party: list[AdventurerRow]) -> None:
    for sheet in party:
        if reason := roster.why_not_sheet(sheet):
            raise Malformed(f"“party”, {sheet.name}: {reason}")
        ADVENTURERS.enlist_row(play, sheet)


def plan(play: Play, scenario: Scenario) -> None:
    """Everything but the party."""
    state = play.state
    dragon = replace(FOES["Dragon"], hp=scenario.dragon_hp, attack=scenario.dragon_attack)
    state.bestiary = {foe.name: foe for foe in (dragon, *scenario.foes)}
    if not all(map(can_be_seen, state.bestiary)):
        raise Malformed("“foes”: a name cannot be blank, and nothing in one of these can be seen.")
    known = roster.bestiary(state)
    for scene in scenario.scenes:
        if scene.task == "stealth" and not scene.foes:
            raise Malformed(f"“scenes”, {scene.title}: stealth needs foes to creep up on.")
        for name in sorted(set(scene.foes) - set(known)):
            raise Malformed(f"“scenes”, {scene.title}: there is no foe “{name}”. {suggestion(name, known)}")
    if scenario.scenes:
        state.planned = Adventure(
            title=scenario.scenes[0].title, hook="The party sets out.", scenes=scenario.scenes
        )
    else:
        state.planned = ADVENTURES[scenario.adventure]
