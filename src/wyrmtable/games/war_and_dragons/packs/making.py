"""Makes a pack of a scenario, or of what stands at a table."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec.structs import asdict, replace

from wyrmtable.engine.packs.declaration import add_sheet
from wyrmtable.games.war_and_dragons.content import PACK, emblem_of, find_force, own_battles, pack_of
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle, ReadyForce, WarPack
from wyrmtable.games.war_and_dragons.rules.prepared import DITCH
from wyrmtable.games.war_and_dragons.scenario import Scenario
from wyrmtable.games.war_and_dragons.sheet import MOST_FORCES, SIDES, Force
from wyrmtable.games.war_and_dragons.state import LAST_CUE, Contingent, Look, Names, Outset, Stratagem


def _named(battle: PreparedBattle | None, names: Names, forces: list[Contingent]) -> PreparedBattle:
    plan = battle or PreparedBattle(title=names.title)
    return replace(plan, **asdict(names), acts_first=forces[0].side, forces=forces[:MOST_FORCES])


def from_scenario(scenario: Scenario) -> WarPack:
    if scenario.climbs:
        return deepcopy(WarPack(battles=PACK.battles, forces=PACK.forces, rungs=PACK.rungs))
    pack = WarPack()
    forces = []
    for sheet in scenario.sheets(PACK):
        name = add_sheet(pack.forces, replace(ReadyForce(**asdict(sheet)), side=1))
        forces.append(scenario.changed(Contingent(name, sheet.side)))
    last = {one.side: at for at, one in enumerate(forces)}
    for side in scenario.defended:
        if side in last:
            forces[last[side]] = replace(forces[last[side]], preparations=[DITCH])
    pack.battles.append(
        _named(None if scenario.forces else scenario.plan(PACK), scenario.names(PACK), forces)
    )
    return pack


def from_table(look: Look) -> WarPack:
    battle, pack = look.state, WarPack()
    forces = []
    for force in battle.forces:
        outset = battle.outset.get(force.id, Outset(0, force.favors))
        sheet = replace(
            ReadyForce.of(look, force, whole=True),
            side=1,
            favors=outset.favors,
            portrait=battle.portraits.get(force.id, ""),
            emblem=emblem_of(look, force),
        )
        contingent = Contingent(
            add_sheet(pack.forces, sheet), force.side, preparations=list(_granted(look, force))
        )
        forces.append(
            replace(contingent, reserve=True, round=min(outset.round, LAST_CUE))
            if outset.round
            else contingent
        )
    for contingent in battle.reserves.values():
        if waiting := find_force(pack_of(look), contingent.force):
            forces.append(replace(contingent, force=add_sheet(pack.forces, waiting)))
    if {one.side for one in forces if not one.reserve} == set(SIDES):
        pack.battles.append(_named(own_battles(look).get(battle.prepared), battle.names, forces))
    return pack


def _granted(look: Look, force: Force) -> Iterator[Stratagem]:
    """One of each kind, whether or not it has been used."""
    battle = look.state
    own = [one for one in battle.preparations if one.owner == force.id and one.status in ("approved", "used")]
    for made in {one.kind: one for one in own}.values():
        target = battle.find(made.target)
        yield Stratagem(made.kind, made.story, target.name if target else "")
