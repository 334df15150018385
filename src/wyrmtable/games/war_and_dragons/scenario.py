"""What can be laid out before a battle."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.engine import Choice, Name, about
from wyrmtable.engine.packs.ladders import Climb, can_climb
from wyrmtable.engine.schema.controls import Layout, Presentation, Unset, as_on_sheets
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.content import battles_of, find_battle, pack_of, sheets_of
from wyrmtable.games.war_and_dragons.forms import ForceSheet
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle, WarPack
from wyrmtable.games.war_and_dragons.rules import climbing, prepared
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, SIDES, DragonHealth, Men
from wyrmtable.games.war_and_dragons.state import Contingent, Names, Play

_USUAL = "dragons"
_SIDE_WORDS = dict(zip(SIDES, ("first", "second"), strict=True))


class Scenario(Layout):
    battle: Annotated[Name, about("Prepared battle")] = _USUAL
    """The title of one of the pack's, or the short name of a ready-made one."""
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
    ladder: Annotated[bool, about("Climb the ladder", "A run of battles, with losses carried on.")] = False

    @property
    def climbs(self) -> bool:
        return self.ladder and self.battle == _USUAL and not self.forces

    def plan(self, pack: WarPack) -> PreparedBattle:
        plan = find_battle(pack, self.battle)
        if plan is None:
            raise Malformed(
                f"“battle” cannot be “{self.battle}”. {suggestion(self.battle, battles_of(pack))}"
            )
        return plan

    def usual_names(self, pack: WarPack) -> Names:
        return Names() if self.forces else self.plan(pack).names

    def names(self, pack: WarPack) -> Names:
        usual = self.usual_names(pack)
        return Names(
            self.name or usual.title,
            self.first_side or usual.first_side,
            self.second_side or usual.second_side,
        )

    def sheets(self, pack: WarPack) -> list[ForceSheet]:
        return self.forces or [sheet.plain for sheet in sheets_of(pack, self.plan(pack).forces)]

    def changed(self, contingent: Contingent) -> Contingent:
        """With the numbers that the scenario gives its whole side."""
        men = (self.first_men, self.second_men)[contingent.side - 1]
        health = (self.first_dragon_health, self.second_dragon_health)[contingent.side - 1]
        return replace(
            contingent, men=men or contingent.men, dragon_health=health or contingent.dragon_health
        )

    @property
    def defended(self) -> list[int]:
        return [side for side, word in _SIDE_WORDS.items() if self.prepared_defence in (word, "both")]

    def presentation(self, pack: WarPack) -> Presentation:
        numbers, sheets = {}, self.sheets(pack)
        for side, word in _SIDE_WORDS.items():
            host = [sheet for sheet in sheets if sheet.side == side]
            numbers[f"{word}_men"] = [sheet.men for sheet in host if not sheet.rides]
            numbers[f"{word}_dragon_health"] = [sheet.dragon_health for sheet in host if sheet.rides]
        names, chosen = self.usual_names(pack), self.plan(pack)
        others = {
            name: one for name, one in battles_of(pack).items() if one is not chosen or name == self.battle
        }
        battles = others | {self.battle: chosen}
        return Presentation(
            applies={
                "battle": not self.forces,
                "healing_days": False,
                "ladder": bool(pack.rungs) and self.battle == _USUAL and not self.forces,
            }
            | {key: bool(found) for key, found in numbers.items()},
            unset={
                "name": Unset(names.title),
                "first_side": Unset(names.first_side),
                "second_side": Unset(names.second_side),
                "scorpion_shots": Unset("No limit", near=5),
                **{key: as_on_sheets(found) for key, found in numbers.items()},
            },
            choices={"battle": [Choice(name, one.title) for name, one in battles.items()]},
            ready_made=("ladder",),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    pack = pack_of(play)
    if scenario.climbs:
        if not can_climb(pack.rungs, pack.battle_named):
            raise Malformed("“ladder” needs a pack with rungs, and a battle for each.")
        scenario = replace(scenario, battle=climbing.deal_battle(play, Climb()).title)
    if {sheet.side for sheet in scenario.sheets(pack)} != set(SIDES):
        raise Malformed("“forces” needs at least one force with side = 1 and one with side = 2.")
    prepared.entitle(play, scenario.names(pack))
    if not scenario.forces:
        prepared.read_out(play, scenario.plan(pack))
    _deploy(play, scenario, list(SIDES))


def lay_out_around(play: Play, scenario: Scenario) -> None:
    """For forces that are on the field already. Only a side that they leave empty is filled."""
    battle = play.state
    empty = [side for side in SIDES if not battle.host(side) and (battle.forces or side == SIDES[1])]
    coming = sum(sheet.side in empty for sheet in scenario.sheets(pack_of(play)))
    if reason := MUSTER.why_full(play, coming):
        raise Illegal(reason)
    _deploy(play, scenario, empty)


def _deploy(play: Play, scenario: Scenario, filled: list[int]) -> None:
    battle, plan = play.state, scenario.plan(pack_of(play))
    if not scenario.forces:
        prepared.lay_out(play, replace(plan, forces=list(map(scenario.changed, plan.forces))), filled)
    for sheet in scenario.forces:
        if sheet.side in filled:
            force, numbers = sheet.draft(play), scenario.changed(Contingent(sheet.name, sheet.side))
            force.men, force.dragon_health = (
                numbers.men or force.men,
                numbers.dragon_health or force.dragon_health,
            )
            MUSTER.welcome(play, MUSTER.enlist(play, force))
    for side in scenario.defended:
        if host := battle.host(side):
            prepared.prepare(play, host[-1], prepared.DITCH)
