"""What can be laid out before a fight."""

from itertools import cycle, islice
from typing import Annotated, Literal

from msgspec import Meta

from wyrmtable.engine import Choice, Name, about
from wyrmtable.engine.schema.controls import Layout, Presentation, as_on_sheets
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.reign.characters import FIGHTERS, enlist_foe
from wyrmtable.games.reign.content import FOES, READY_MADE
from wyrmtable.games.reign.forms import FighterSheet
from wyrmtable.games.reign.rules import initiative, roster
from wyrmtable.games.reign.sheet import Bonus, Fighter, Modifier, Orders, highest_skill
from wyrmtable.games.reign.state import Play, Side, Terrain

_MOST = roster.MOST_COMBATANTS // 2
_Size = Annotated[int, Meta(ge=1, le=_MOST)]
_Health = Annotated[int, Meta(ge=0, le=99)]
"""0 keeps each sheet's own."""
_Sheets = Annotated[list[FighterSheet], Meta(max_length=_MOST)]


class Scenario(Layout):
    party_size: Annotated[_Size, about("Ready-made fighters")] = 1
    foe: Annotated[Name, about("Foe")] = "Bandit"
    foe_count: Annotated[_Size, about("How many foes")] = 2
    bonus: Annotated[Bonus, about("The fighters’ edge", "Added to all their rolls.")] = 0
    foe_bonus: Annotated[Bonus, about("The foes’ edge", "Added to all their rolls.")] = 0
    health: Annotated[_Health, about("Each fighter’s Health", "Before armour.")] = 0
    foe_health: Annotated[_Health, about("Each foe’s Health", "Before armour.")] = 0
    terrain: Annotated[Terrain, about("Uncertain terrain for")] = "none"
    first_strike: Annotated[Literal["rolled", "fighters", "foes"], about("Who strikes first")] = "rolled"
    relentless: Annotated[bool, about("Everyone always attacks")] = False
    fighters: _Sheets = []
    foes: _Sheets = []
    as_simulated: Annotated[bool, about("Ready-made fighters at a table too")] = False

    @property
    def party(self) -> list[FighterSheet]:
        return self.fighters or list(islice(cycle(READY_MADE.values()), self.party_size))

    @property
    def needs_party(self) -> bool:
        """At a table, players bring their own fighters, unless the scenario says something of them."""
        changed = self.health or self.bonus or self.first_strike != "rolled"
        return bool(self.as_simulated or self.fighters or changed)

    def presentation(self, pack: object) -> Presentation:
        foes = self.foes or ([FOES[self.foe]] if self.foe in FOES else [])
        return Presentation(
            applies={
                "party_size": not self.fighters,
                "foe": not self.foes,
                "foe_count": not self.foes,
                "as_simulated": False,
            },
            unset={
                "health": as_on_sheets(map(_health, self.party)),
                "foe_health": as_on_sheets(map(_health, foes)),
            },
            choices={"foe": [Choice(name, name) for name in FOES]},
            ready_made=("party_size", "health"),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    if scenario.needs_party or not play.room.seats:
        for sheet in scenario.party:
            _field(play, scenario, FIGHTERS.enlist(play, sheet.draft(play)), "first")
    _oppose(play, scenario, scenario.foe_count)


def lay_out_around(play: Play, scenario: Scenario) -> None:
    """For fighters who have taken their sides already, and whose sheets it leaves as they are."""
    state = play.state
    for who in state.fight.ladder:
        _give_edge(scenario, state.fighters[who.id], who.side)
    _oppose(play, scenario, 0 if state.fight.standing("second") else scenario.foe_count)


def _oppose(play: Play, scenario: Scenario, from_template: int) -> None:
    if scenario.foe not in FOES:
        raise Malformed(f"“foe” cannot be “{scenario.foe}”. {suggestion(scenario.foe, FOES)}")
    fight = play.state.fight
    fight.terrain = scenario.terrain
    foes = [FIGHTERS.enlist(play, sheet.draft(play)) for sheet in scenario.foes]
    for foe in foes or [enlist_foe(play, scenario.foe) for _ in range(from_template)]:
        foe.npc, foe.extra = True, foe.extra or play.room.in_campaign
        _field(play, scenario, foe, "second")
    if len(fight.ladder) > roster.MOST_COMBATANTS:
        raise Illegal(f"A fight holds {roster.MOST_COMBATANTS} at most, foes included.")
    if scenario.first_strike != "rolled" and fight.standing("first") and fight.standing("second"):
        side: Side = "first" if scenario.first_strike == "fighters" else "second"
        initiative.narrate(play, [who.id for who in fight.standing(side)])


def _health(sheet: FighterSheet) -> int:
    return sheet.health or highest_skill(sheet)


def _field(play: Play, scenario: Scenario, fighter: Fighter, side: Side) -> None:
    fighter.health = (scenario.health if side == "first" else scenario.foe_health) or fighter.health
    _give_edge(scenario, fighter, side)
    if not fighter.felled:
        roster.place(play.state, fighter, side)


def _give_edge(scenario: Scenario, fighter: Fighter, side: Side) -> None:
    if edge := scenario.bonus if side == "first" else scenario.foe_bonus:
        fighter.modifiers.append(Modifier("edge", edge, lasting=False))
    if scenario.relentless:
        fighter.orders = Orders(nerve="relentless")
