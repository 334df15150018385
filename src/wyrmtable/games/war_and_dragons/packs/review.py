"""What is wrong with a pack, and the numbers that its forces come to."""

from collections.abc import Iterator

from wyrmtable.engine import Finding, repeated_names
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.engine.packs.declaration import rulings_of
from wyrmtable.engine.packs.ladders import review_rungs
from wyrmtable.engine.packs.model import Path
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.content import sheet_of, sheets_of
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle, ReadyForce, WarPack
from wyrmtable.games.war_and_dragons.rulings import Rulings
from wyrmtable.games.war_and_dragons.sheet import ATTRIBUTES, MOST_FORCES, SIDES, SKILLS
from wyrmtable.games.war_and_dragons.state import Battle, Look


def findings(pack: WarPack) -> Iterator[Finding]:
    look = Look(Battle(rulings=rulings_of(pack, Rulings)), AUTOPILOT_REFEREE, Room())
    yield from repeated_names(("forces",), (force.name for force in pack.forces))
    for at, force in enumerate(pack.forces):
        yield from _force(look, force, ("forces", at))
    yield from repeated_names(("battles",), (battle.title for battle in pack.battles), "title")
    for at, battle in enumerate(pack.battles):
        yield from _hosts(look, pack, battle, ("battles", at, "forces"))
        yield from _preparations(look, pack, battle, ("battles", at, "forces"))
    yield from review_rungs(pack.rungs, pack.battle_named, "battle")
    if pack.forces and not pack.battles:
        yield Finding(
            ("battles",), "With no battle of its own, a table opens with a ready-made one.", "warning"
        )


def _figures(look: Look, sheet: ReadyForce, path: Path) -> Iterator[Finding]:
    for label, value in MUSTER.figures(look, sheet.draft(look)).items():
        yield Finding(path, f"{label} {value}", "figure")


def _force(look: Look, sheet: ReadyForce, path: Path) -> Iterator[Finding]:
    rulings = look.state.rulings
    if not can_be_seen(sheet.name):
        yield Finding((*path, "name"), "Nothing in this name can be seen.")
    for scores, cap in ((ATTRIBUTES, rulings.attribute_cap), (SKILLS, rulings.skill_cap)):
        for score in scores:
            if getattr(sheet, score) > cap:
                yield Finding((*path, score), f"The rulings cap it at {cap}. Lower it, or raise the cap.")
    yield from _figures(look, sheet, path)


def _hosts(look: Look, pack: WarPack, battle: PreparedBattle, path: Path) -> Iterator[Finding]:
    for at, contingent in enumerate(battle.forces):
        if sheet := sheet_of(pack, contingent):
            yield from _figures(look, sheet, (*path, at))
        else:
            yield Finding((*path, at, "force"), f"The pack has no force called “{contingent.force}”.")
    if (everyone := sum(one.count for one in battle.forces)) > MOST_FORCES:
        yield Finding(path, f"A battle holds {MOST_FORCES} forces at most, and this has {everyone}.")
    sheets = sheets_of(pack, battle.forces)
    for side, name in zip(SIDES, (battle.first_side, battle.second_side), strict=True):
        faces_dragon = any(sheet.side != side and sheet.rides for sheet in sheets)
        if all(one.reserve for one in battle.forces if one.side == side):
            yield Finding(path, f"{name} needs a force that is on the field from the start.")
        elif faces_dragon and not any(one.side == side and (one.rides or one.scorpions) for one in sheets):
            yield Finding(
                path,
                f"{name} has no scorpions and no dragon, so nothing that reaches one in flight.",
                "warning",
            )


def _preparations(look: Look, pack: WarPack, battle: PreparedBattle, path: Path) -> Iterator[Finding]:
    present = sheets_of(pack, [one for one in battle.forces if not one.reserve])
    armies = {(sheet.side, sheet.name) for sheet in present if not sheet.rides}
    defended = set()
    for at, contingent in enumerate(battle.forces):
        enemy = 3 - contingent.side
        for place, stratagem in enumerate(contingent.preparations):
            here = (*path, at, "preparations", place)
            if stratagem.kind == "front":
                if (enemy, stratagem.target) not in armies:
                    text = "A second front needs an enemy army that is on the field from the start."
                    yield Finding((*here, "target"), text)
                continue
            holder = at if look.state.rulings.defence_per_commander else contingent.side
            if holder in defended:
                yield Finding(here, "Defences do not add up: only one of these can be called.", "warning")
            defended.add(holder)
