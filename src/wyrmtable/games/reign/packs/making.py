"""Makes a pack of a scenario, or of what stands at a table."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import TypeVar

from msgspec.structs import asdict, replace

from wyrmtable.chance import RandomChance
from wyrmtable.engine import changed_keys
from wyrmtable.engine.packs.declaration import add_sheet
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.games.reign.content import PACK, emblem_of, find_foe, pack_of, prepared_fight
from wyrmtable.games.reign.narration import title
from wyrmtable.games.reign.packs.model import Foe, PreparedFight, ReadyFighter, ReignPack
from wyrmtable.games.reign.rulings import Rulings
from wyrmtable.games.reign.scenario import Scenario, lay_out
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import (
    LAST_CUE,
    MOST_GROUPS,
    MOST_ON_A_SIDE,
    Combatant,
    Fight,
    FirstStrike,
    Group,
    Look,
    Play,
    Reign,
)

T = TypeVar("T", bound=ReadyFighter)

_MADE_CONTENT = ("foe", "foe_count", "terrain", "first_strike", "fighters", "foes", "fight", "ladder")


def from_scenario(scenario: Scenario) -> ReignPack:
    pack = ReignPack(layout=changed_keys(scenario, but=_MADE_CONTENT))
    if scenario.climbs:
        return deepcopy(replace(pack, fights=PACK.fights, foes=PACK.foes, rungs=PACK.rungs))
    groups = [Group(add_sheet(pack.foes, Foe(**asdict(sheet)))) for sheet in scenario.foes]
    fight = PACK.fight_named.get(scenario.fight)
    if fight:
        groups += [replace(one, foe=add_sheet(pack.foes, PACK.foe_named[one.foe])) for one in fight.groups]
    elif not groups:
        groups = [Group(add_sheet(pack.foes, PACK.foe_named[scenario.foe]), scenario.foe_count)]
    fight = replace(fight or PreparedFight(title=_heading(scenario, groups[0].foe)[:80]), groups=groups)
    if scenario.fighters:
        fight.party = [add_sheet(pack.fighters, ReadyFighter(**asdict(sheet))) for sheet in scenario.fighters]
    elif scenario.needs_party(PACK):
        fight.party = [sheet.name for sheet in scenario.party(PACK)]
    if fight.terrain == "none":
        fight.terrain = scenario.terrain
    if fight.first_strike == "rolled":
        fight.first_strike = scenario.first_strike
    pack.fights.append(fight)
    return pack


def _heading(scenario: Scenario, foe: str) -> str:
    """What a table would call the fight, if the scenario says who is on both sides."""
    if not scenario.needs_party(PACK):
        return f"Against {foe}"
    dice = RandomChance(0, logged=False)
    play = Play(Reign(rulings=Rulings()), AUTOPILOT_REFEREE, Room(), dice, dice, narrating=False)
    lay_out(play, scenario)
    return title(play.state)


def from_table(look: Look) -> ReignPack:
    state, pack = look.state, ReignPack()
    fight = state.fight
    people = {one.id: one for one in state.characters if not one.keeper}
    party = [
        who.id for who in fight.ladder if who.side == "first" and who.id in people and not people[who.id].npc
    ]
    party = party[:MOST_ON_A_SIDE]
    in_fight = {who.id for who in fight.ladder} | {who.id for who in fight.lurkers}
    # Untouched foes go first, so that they keep their templates' names.
    foes = {
        one.id: add_sheet(pack.foes, _as_foe(look, one))
        for one in sorted(people.values(), key=lambda one: _template(look, one) is None)
        if (one.id in in_fight and one.id not in party) or (one.npc and _template(look, one) is None)
    }
    groups = list(_groups(fight, foes))
    waiting = [*fight.prepared.springing, *fight.prepared.held.values()] if fight.prepared else []
    for group in waiting:
        if foe := find_foe(pack_of(look), group.foe):
            groups.append(replace(group, foe=add_sheet(pack.foes, foe)))
    if any(group.side == "second" for group in groups):
        made = replace(
            prepared_fight(look) or PreparedFight(title="A fight"),
            title=title(state)[:80],
            party=[add_sheet(pack.fighters, _unhurt(look, ReadyFighter, people[who])) for who in party],
            groups=groups[:MOST_GROUPS],
            terrain=fight.first_terrain or fight.terrain,
            first_strike=_first_strike(fight),
        )
        pack.fights.append(made)
    return pack


def _unhurt(look: Look, kind: type[T], fighter: Fighter) -> T:
    sheet = kind.of(look, fighter, whole=True)
    past = {"wounds": 0, "healer": False, "false_surrenders": 0, "refused_surrenders": 0}
    return replace(
        sheet, portrait=look.state.portraits.get(fighter.id, ""), emblem=emblem_of(look, fighter), **past
    )


def _template(look: Look, fighter: Fighter) -> Foe | None:
    """The one that they were made from, if their sheet is still as it came."""
    template = find_foe(pack_of(look), fighter.template)
    if template is None or template.name not in fighter.name:
        return None
    fresh = replace(
        _unhurt(look, Foe, template.draft(look)),
        name=fighter.name,
        portrait=template.portrait,
        emblem=template.emblem,
    )
    return template if fresh == _unhurt(look, Foe, fighter) else None


def _as_foe(look: Look, fighter: Fighter) -> Foe:
    return _template(look, fighter) or _unhurt(look, Foe, fighter)


def _groups(fight: Fight, foes: dict[str, str]) -> Iterator[Group]:
    leaders = fight.prepared.leaders if fight.prepared else []
    alone = {who.id: _alone(who, foes[who.id]) for who in fight.ladder if who.id in foes}
    alone |= {who.id: Group(foes[who.id], 1, who.side, "ambush") for who in fight.lurkers if who.id in foes}
    leading = [*leaders, *(who.id for who in fight.ladder if who.foresight is not None)]
    led = {alone[who] for who in leading if who in alone}
    # By id, since Initiative has shuffled the ladder.
    in_order = (alone[who] for who in sorted(alone, key=lambda who: (len(who), who)))
    for group, count in Counter(in_order).items():
        for first in range(0, count, MOST_ON_A_SIDE):
            yield replace(
                group, count=min(MOST_ON_A_SIDE, count - first), foresight=group in led and not first
            )


def _alone(who: Combatant, name: str) -> Group:
    cue = min(max(1, who.came), LAST_CUE)
    return Group(name, 1, who.side, "ambush" if who.lurked else "reserve" if who.came else "open", cue)


def _first_strike(fight: Fight) -> FirstStrike:
    if fight.narrated and fight.ladder:
        return "fighters" if fight.ladder[0].side == "first" else "foes"
    return fight.prepared.first_strike if fight.prepared else "rolled"
