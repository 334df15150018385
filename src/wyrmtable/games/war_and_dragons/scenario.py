"""What can be laid out before a battle."""

from typing import Annotated, Literal

from msgspec import Meta

from wyrmtable.engine import Name, about
from wyrmtable.engine.characters.names import visible_name
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset, as_on_sheets
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.content import BATTLES, BattleName
from wyrmtable.games.war_and_dragons.forms import ForceSheet
from wyrmtable.games.war_and_dragons.rules import sides
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, SIDES, DragonHealth, Force, Men
from wyrmtable.games.war_and_dragons.state import Names, Play, Preparation

DITCH = "A ditch, stakes and wet hides, hidden under turf in the night."


class Scenario(Layout):
    battle: Annotated[
        BattleName, about("Ready-made battle", **{str(name): one.title for name, one in BATTLES.items()})
    ] = "dragons"
    name: Annotated[Name | None, about("The battle’s name")] = None
    first_side: Name | None = None
    second_side: Name | None = None
    first_men: Annotated[Men | None, about("Men in each army of the first side")] = None
    second_men: Annotated[Men | None, about("Men in each army of the second side")] = None
    first_dragon_health: Annotated[DragonHealth | None, about("Health of the first side’s dragons")] = None
    second_dragon_health: Annotated[DragonHealth | None, about("Health of the second side’s dragons")] = None
    prepared_defence: Annotated[
        Literal["neither", "first", "second", "both"], about("Sides with a prepared defence")
    ] = "neither"
    forces: Annotated[list[ForceSheet], Meta(max_length=MOST_FORCES)] = []

    @property
    def usual_names(self) -> Names:
        ready = BATTLES[self.battle]
        return Names() if self.forces else Names(ready.title, *ready.sides)

    @property
    def sheets(self) -> list[ForceSheet]:
        return self.forces or BATTLES[self.battle].sheets

    def presentation(self, pack: object) -> Presentation:
        numbers = {}
        for side, word in zip(SIDES, ("first", "second"), strict=True):
            host = [sheet for sheet in self.sheets if sheet.side == side]
            numbers[f"{word}_men"] = [sheet.men for sheet in host if not sheet.dragon.strip()]
            numbers[f"{word}_dragon_health"] = [sheet.dragon_health for sheet in host if sheet.dragon.strip()]
        names = self.usual_names
        return Presentation(
            applies={"battle": not self.forces, "healing_days": False}
            | {key: bool(found) for key, found in numbers.items()},
            unset={
                "name": Unset(names.title),
                "first_side": Unset(names.first_side),
                "second_side": Unset(names.second_side),
                "scorpion_shots": Unset("No limit", near=5),
                **{key: as_on_sheets(found) for key, found in numbers.items()},
            },
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    battle, ready = play.state, BATTLES[scenario.battle]
    usual, sheets = scenario.usual_names, scenario.sheets
    battle.names = Names(
        visible_name(scenario.name or usual.title),
        visible_name(scenario.first_side or usual.first_side),
        visible_name(scenario.second_side or usual.second_side),
    )
    if {sheet.side for sheet in sheets} != set(SIDES):
        raise Malformed("“forces” needs at least one force with side = 1 and one with side = 2.")
    play.tell(battle.names.title, "scene")
    if not scenario.forces:
        play.tell(ready.opening)
    _deploy(play, scenario, sheets)


def lay_out_around(play: Play, scenario: Scenario) -> None:
    """For forces that are on the field already. Only a side that they leave empty is filled."""
    battle = play.state
    empty = [side for side in SIDES if not battle.host(side) and (battle.forces or side == SIDES[1])]
    sheets = [sheet for sheet in scenario.sheets if sheet.side in empty]
    if reason := MUSTER.why_full(play, len(sheets)):
        raise Illegal(reason)
    _deploy(play, scenario, sheets)


def _deploy(play: Play, scenario: Scenario, sheets: list[ForceSheet]) -> None:
    battle = play.state
    for sheet in sheets:
        men = (scenario.first_men, scenario.second_men)[sheet.side - 1]
        health = (scenario.first_dragon_health, scenario.second_dragon_health)[sheet.side - 1]
        force = sheet.draft(play)
        force.men, force.dragon_health = men or force.men, health or force.dragon_health
        MUSTER.welcome(play, MUSTER.enlist(play, force))
    for side, word in zip(SIDES, ("first", "second"), strict=True):
        if scenario.prepared_defence in (word, "both") and battle.host(side):
            dig_in(play, battle.host(side)[-1])


def dig_in(play: Play, owner: Force) -> None:
    battle = play.state
    name = battle.new_id(f"request{owner.side}")
    battle.preparations.append(Preparation(name, owner.id, "defence", DITCH, status="approved"))
    play.tell(f"{owner.name} has a prepared defence.", "rule", audience=sides.audience(battle, owner.side))
