"""What is wrong with a pack, and the numbers that its sheets come to."""

from collections.abc import Iterator

from wyrmtable.engine import Finding, repeated_names, signed
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.engine.packs.declaration import rulings_of
from wyrmtable.engine.packs.ladders import review_rungs
from wyrmtable.engine.packs.model import Path
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.errors import Malformed
from wyrmtable.games.reign.content import find_fighter, find_foe
from wyrmtable.games.reign.packs.model import Foe, PreparedFight, ReadyFighter, ReignPack
from wyrmtable.games.reign.rules import health, prepared, rolls
from wyrmtable.games.reign.rules.roster import MOST_COMBATANTS
from wyrmtable.games.reign.rulings import Rulings
from wyrmtable.games.reign.sheet import Skill
from wyrmtable.games.reign.state import Combatant, Group, Look, Reign


def findings(pack: ReignPack) -> Iterator[Finding]:
    look = Look(Reign(rulings=rulings_of(pack, Rulings)), AUTOPILOT_REFEREE, Room())
    for field, sheets in (("foes", pack.foes), ("fighters", pack.fighters)):
        yield from repeated_names((field,), (sheet.name for sheet in sheets))
        for at, sheet in enumerate(sheets):
            yield from _sheet(look, sheet, (field, at))
    yield from repeated_names(("fights",), (fight.title for fight in pack.fights), "title")
    for at, fight in enumerate(pack.fights):
        yield from _fight(pack, fight, ("fights", at))
    yield from review_rungs(pack.rungs, pack.fight_named, "fight")
    if pack.foes and not pack.fights:
        yield Finding(("fights",), f"With no fight, a table opens facing {pack.foes[0].name}.", "warning")


def _sheet(look: Look, sheet: ReadyFighter, path: Path) -> Iterator[Finding]:
    if not can_be_seen(sheet.name):
        yield Finding((*path, "name"), "Nothing in this name can be seen.")
    try:
        fighter = sheet.draft(look)
    except Malformed as error:
        yield Finding((*path, "modifiers"), str(error))
        return
    if fighter.felled:
        text = f"With so many wounds, {sheet.name} is at 0 Health and cannot fight."
        yield Finding((*path, "wounds"), text, "mistake" if isinstance(sheet, Foe) else "warning")
    state, who = look.state, Combatant(fighter.id, "first")
    state.fighters = {fighter.id: fighter}

    def best(reason: rolls.Reason, *skills: Skill) -> str:
        return signed(max(rolls.bonus(state, who, reason, skill) for skill in skills))

    figures = {
        "Health": health.health_at(fighter, look.room.now),
        "Attack": best("attack", *rolls.usable(state, who, "attack", "")),
        "Defence": best("defence", *rolls.usable(state, who, "defence", "")),
        "Initiative": best("initiative", "awareness"),
        "Ambush": best("ambush", "stealth"),
    }
    yield from (Finding(path, f"{label} {value}", "figure") for label, value in figures.items())


def _fight(pack: ReignPack, fight: PreparedFight, path: Path) -> Iterator[Finding]:
    for at, name in enumerate(fight.party):
        if not find_fighter(pack, name):
            yield Finding((*path, "party", at), f"The pack has no fighter called “{name}”.")
    at_outset = list(filter(prepared.is_at_outset, fight.groups))
    if not any(group.side == "second" for group in at_outset):
        text = "It needs a foe who is in the open, or who springs an ambush in round 1."
        yield Finding((*path, "groups"), text)
    everyone = max(1, len(fight.party)) + sum(group.count for group in fight.groups)
    if everyone > MOST_COMBATANTS:
        text = (
            f"A fight holds {MOST_COMBATANTS} at most, the players’ fighters included. This has {everyone}."
        )
        yield Finding((*path, "groups"), text)
    for at, group in enumerate(fight.groups):
        foe = find_foe(pack, group.foe)
        if foe is None:
            yield Finding((*path, "groups", at, "foe"), f"The pack has no foe called “{group.foe}”.")
        elif group.foresight and (reason := _why_no_foresight(fight, at_outset, group, foe)):
            yield Finding((*path, "groups", at, "foresight"), reason, "warning")


def _why_no_foresight(fight: PreparedFight, at_outset: list[Group], group: Group, foe: Foe) -> str | None:
    allies = [other for other in at_outset if other.side == group.side]
    if fight.first_strike != "rolled":
        return "Foresight does nothing here, since Initiative is not rolled."
    if group not in allies:
        return "Foresight does nothing for those who come after Initiative is rolled."
    if group.side == "second" and sum(other.count for other in allies) < 2:
        return "Foresight needs allies to coordinate."
    if any(other.foresight for other in allies[: allies.index(group)]):
        return "Only one on each side can use Foresight."
    return None if foe.tactics else f"{foe.name} has no Tactics to lend."
