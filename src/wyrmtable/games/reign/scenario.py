"""What can be laid out before a fight."""

from itertools import cycle, islice
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import Name, about
from wyrmtable.engine.reading import suggestion
from wyrmtable.errors import Malformed
from wyrmtable.games.reign import initiative, roster
from wyrmtable.games.reign.content import FIGHTERS, FOES
from wyrmtable.games.reign.sheet import Bonus, FighterSheet, Modifier
from wyrmtable.games.reign.state import Fighter, Orders, ReignPlay, Side, Terrain

_MOST = roster.MOST_COMBATANTS // 2
_Size = Annotated[int, Meta(ge=1, le=_MOST)]
_Health = Annotated[int, Meta(ge=0, le=99)]
_Sheets = Annotated[list[FighterSheet], Meta(max_length=_MOST)]


class Scenario(Struct, forbid_unknown_fields=True):
    party_size: Annotated[_Size, about("Ready-made fighters", "Simulated when none are listed.")] = 1
    foe: Annotated[Name, about("Foe", "A template, used when no foes are listed.")] = "Bandit"
    foe_count: Annotated[_Size, about("How many foes")] = 2
    bonus: Annotated[Bonus, about("The fighters’ edge", "Added to all their rolls.")] = 0
    foe_bonus: Annotated[Bonus, about("The foes’ edge", "Added to all their rolls.")] = 0
    health: Annotated[_Health, about("Each fighter’s Health", "Before armour. 0 keeps the sheet’s.")] = 0
    foe_health: Annotated[_Health, about("Each foe’s Health", "Before armour. 0 keeps the sheet’s.")] = 0
    terrain: Annotated[Terrain, about("Uncertain terrain for")] = "none"
    first_strike: Annotated[Literal["rolled", "fighters", "foes"], about("Who strikes first")] = "rolled"
    relentless: Annotated[bool, about("Everyone always attacks")] = False
    fighters: _Sheets = []
    foes: _Sheets = []


def lay_out(play: ReignPlay, scenario: Scenario) -> None:
    if scenario.foe not in FOES:
        raise Malformed(f"“foe” cannot be “{scenario.foe}”. {suggestion(scenario.foe, FOES)}")
    fight = play.state.fight
    fight.terrain = scenario.terrain
    ready = islice(cycle(FIGHTERS.values()), 0 if play.room.seats else scenario.party_size)
    for sheet in scenario.fighters or ready:
        _field(play, scenario, roster.enlist(play, sheet), "first")
    foes = [roster.enlist(play, sheet) for sheet in scenario.foes]
    for foe in foes or [roster.enlist_foe(play, scenario.foe) for _ in range(scenario.foe_count)]:
        foe.npc = True
        _field(play, scenario, foe, "second")
    if scenario.first_strike != "rolled" and fight.standing("first") and fight.standing("second"):
        side: Side = "first" if scenario.first_strike == "fighters" else "second"
        initiative.narrate(play, [who.id for who in fight.standing(side)])


def _field(play: ReignPlay, scenario: Scenario, fighter: Fighter, side: Side) -> None:
    first = side == "first"
    fighter.health = (scenario.health if first else scenario.foe_health) or fighter.health
    if edge := scenario.bonus if first else scenario.foe_bonus:
        fighter.modifiers.append(Modifier("edge", edge, lasting=False))
    if scenario.relentless:
        fighter.orders = Orders(nerve="relentless")
    if not fighter.felled:
        roster.place(play.state, fighter, side)
