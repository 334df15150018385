"""What can be laid out before a fight."""

from itertools import cycle, islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wyrmtable.engine import Choice, Name, about
from wyrmtable.engine.packs.ladders import Climb, can_climb
from wyrmtable.engine.schema.controls import Layout, Presentation, as_on_sheets
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.reign.characters import FIGHTERS, enlist_foe
from wyrmtable.games.reign.content import PACK, find_fighter, find_foe, foes_of, pack_of
from wyrmtable.games.reign.forms import FighterSheet
from wyrmtable.games.reign.packs.model import PreparedFight, ReignPack
from wyrmtable.games.reign.rules import climbing, initiative, prepared, roster
from wyrmtable.games.reign.sheet import Bonus, Fighter, Short, highest_skill
from wyrmtable.games.reign.state import MOST_ON_A_SIDE, SIDES, Edge, FirstStrike, Play, Side, Terrain

_Size = Annotated[int, Meta(ge=1, le=MOST_ON_A_SIDE)]
_Health = Annotated[int, Meta(ge=0, le=99)]
"""0 keeps each sheet's own."""
_Sheets = Annotated[list[FighterSheet], Meta(max_length=MOST_ON_A_SIDE)]


class Scenario(Layout):
    party_size: Annotated[_Size, about("Ready-made fighters")] = 1
    foe: Annotated[Name, about("Foe")] = "Bandit"
    foe_count: Annotated[_Size, about("How many foes")] = 2
    bonus: Annotated[Bonus, about("The fighters’ edge", "Added to all their rolls.")] = 0
    foe_bonus: Annotated[Bonus, about("The foes’ edge", "Added to all their rolls.")] = 0
    health: Annotated[_Health, about("Each fighter’s Health", "Before armour.")] = 0
    foe_health: Annotated[_Health, about("Each foe’s Health", "Before armour.")] = 0
    terrain: Annotated[Terrain, about("Uncertain terrain for")] = "none"
    first_strike: FirstStrike = "rolled"
    relentless: Annotated[bool, about("Everyone always attacks")] = False
    fighters: _Sheets = []
    foes: _Sheets = []
    as_simulated: Annotated[bool, about("Ready-made fighters at a table too")] = False
    fight: Annotated[Short, about("Prepared fight")] = ""
    """The title of one of the pack's, which then takes the place of `foe`."""
    ladder: Annotated[bool, about("Climb the ladder", "A run of fights, with wounds carried on.")] = False

    @property
    def climbs(self) -> bool:
        return self.ladder and not self.fight

    def named_party(self, pack: ReignPack) -> list[FighterSheet]:
        fight = pack.fight_named.get(self.fight)
        found = [find_fighter(pack, name) for name in fight.party] if fight else []
        return self.fighters or list(filter(None, found))

    def party(self, pack: ReignPack) -> list[FighterSheet]:
        return self.named_party(pack) or list(islice(cycle(pack.fighters or PACK.fighters), self.party_size))

    def needs_party(self, pack: ReignPack) -> bool:
        """At a table, players bring their own fighters, unless the scenario says something of them."""
        changed = self.health or self.bonus or self.first_strike != "rolled"
        return bool(self.as_simulated or self.named_party(pack) or changed)

    def edge(self, side: Side) -> Edge:
        if side == "first":
            return Edge(self.bonus, self.health, self.relentless)
        return Edge(self.foe_bonus, self.foe_health, self.relentless)

    def presentation(self, pack: ReignPack) -> Presentation:
        fight = pack.fight_named.get(self.fight)
        names = [group.foe for group in fight.groups if group.side == "second"] if fight else [self.foe]
        foes = self.foes or list(filter(None, (find_foe(pack, name) for name in names)))
        from_template = not (self.foes or fight or self.climbs)
        return Presentation(
            applies={
                "party_size": not self.named_party(pack),
                "foe": from_template,
                "foe_count": from_template,
                "terrain": not fight or fight.terrain == "none",
                "first_strike": not fight or fight.first_strike == "rolled",
                "as_simulated": False,
                "fight": bool(pack.fights),
                "ladder": bool(pack.rungs) and not fight,
            },
            unset={
                "health": as_on_sheets(map(_health, self.party(pack))),
                "foe_health": as_on_sheets(map(_health, foes)),
            },
            choices={
                "foe": [Choice(name, name) for name in foes_of(pack)],
                "fight": [Choice("", "None"), *(Choice(title, title) for title in pack.fight_named)],
            },
            ready_made=("party_size", "health", "ladder"),
        )


def lay_out(play: Play, scenario: Scenario) -> None:
    pack = pack_of(play)
    if scenario.climbs:
        if not can_climb(pack.rungs, pack.fight_named):
            raise Malformed("“ladder” needs a pack with rungs, and a fight for each.")
        scenario = replace(scenario, fight=climbing.deal_fight(play, Climb()).title)
    # In 0.1.0, only naming fighters brought any to a table. Scripts count on who is there, and on their ids.
    asked = (
        scenario.needs_party(pack) if play.room.pack else scenario.as_simulated or scenario.named_party(pack)
    )
    if asked or not play.room.seats:
        for sheet in scenario.party(pack):
            fighter = FIGHTERS.enlist(play, sheet.draft(play))
            play.portray(fighter.id, getattr(sheet, "portrait", ""))
            _field(play, scenario, fighter, "first")
    _oppose(play, scenario, scenario.foe_count)


def lay_out_around(play: Play, scenario: Scenario) -> None:
    """For fighters who have taken their sides already, and whose sheets it leaves as they are."""
    state = play.state
    if scenario.climbs:
        # A campaign's table is one fight.
        scenario = replace(scenario, fight=next(iter(pack_of(play).fight_named), ""))
    for who in state.fight.ladder:
        prepared.give_edge(state.fighters[who.id], replace(scenario.edge(who.side), health=0))
    _oppose(play, scenario, 0 if state.fight.standing("second") else scenario.foe_count)


def _oppose(play: Play, scenario: Scenario, from_template: int) -> None:
    pack, fight = pack_of(play), play.state.fight
    template = find_foe(pack, scenario.foe)
    if template is None and not scenario.fight:
        raise Malformed(f"“foe” cannot be “{scenario.foe}”. {suggestion(scenario.foe, foes_of(pack))}")
    fight.terrain = scenario.terrain
    foes = [FIGHTERS.enlist(play, sheet.draft(play)) for sheet in scenario.foes]
    if template and not (foes or scenario.fight):
        foes = [enlist_foe(play, template) for _ in range(from_template)]
    for foe in foes:
        foe.npc, foe.extra = True, foe.extra or play.room.in_campaign
        _field(play, scenario, foe, "second")
    if len(fight.ladder) > roster.MOST_COMBATANTS:
        raise Illegal(f"A fight holds {roster.MOST_COMBATANTS} at most, foes included.")
    if scenario.fight:
        prepared.lay_out(play, _chosen(pack, scenario), (scenario.edge("first"), scenario.edge("second")))
    elif scenario.first_strike != "rolled" and all(fight.standing(side) for side in SIDES):
        initiative.strike_first(play, scenario.first_strike)


def _chosen(pack: ReignPack, scenario: Scenario) -> PreparedFight:
    """The scenario's ground and first strike apply where the fight leaves them as usual."""
    fight = pack.fight_named.get(scenario.fight)
    if fight is None:
        advice = suggestion(scenario.fight, pack.fight_named) if pack.fights else "The pack has no fights."
        raise Malformed(f"“fight” cannot be “{scenario.fight}”. {advice}")
    return replace(
        fight,
        terrain=scenario.terrain if fight.terrain == "none" else fight.terrain,
        first_strike=scenario.first_strike if fight.first_strike == "rolled" else fight.first_strike,
    )


def _health(sheet: FighterSheet) -> int:
    return sheet.health or highest_skill(sheet)


def _field(play: Play, scenario: Scenario, fighter: Fighter, side: Side) -> None:
    prepared.give_edge(fighter, scenario.edge(side))
    if not fighter.felled:
        roster.place(play.state, fighter, side)
