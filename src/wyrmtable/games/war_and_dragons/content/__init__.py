"""The ready-made pack, on which a referee's own falls back."""

from msgspec.structs import replace

from wyrmtable.engine import shipped_pack
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle, ReadyForce, WarPack
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Contingent, Look

PACK = shipped_pack(__name__, WarPack)
_DEALT = [PACK.battle_named[title] for rung in PACK.rungs for title in rung.deck]
_ENEMIES = {one.force for battle in _DEALT for one in battle.forces if one.side == 2}
FORCES = {sheet.name: sheet.plain for sheet in PACK.forces if sheet.name not in _ENEMIES}
"""The ladder's enemies are in no list, which keeps them a surprise."""
BATTLES = {
    "dragons": PACK.battle_named["The Field of Two Fires"],
    "dragon-and-army": PACK.battle_named["The Burning of Stonebridge"],
    "armies": PACK.battle_named["The Ford at Greywater"],
}
"""By the short names that scenario files know them by."""


def pack_of(look: Look) -> WarPack:
    return look.room.pack_or(PACK)


def own_battles(look: Look) -> dict[str, PreparedBattle]:
    """Those of the table's own pack, which are secrets until they are laid out."""
    return pack_of(look).battle_named if look.room.pack or look.state.climb else {}


def battles_of(pack: WarPack) -> dict[str, PreparedBattle]:
    """Those to choose among, by what a scenario calls them."""
    return pack.battle_named if pack.battles and pack is not PACK else BATTLES


def find_battle(pack: WarPack, name: str) -> PreparedBattle | None:
    return pack.battle_named.get(name) or BATTLES.get(name)


def find_force(pack: WarPack, name: str) -> ReadyForce | None:
    return pack.force_named.get(name) or PACK.force_named.get(name)


def emblem_of(look: Look, force: Force) -> str:
    usual = PACK.force_named[force.name].emblem if force.name in FORCES else ""
    return look.state.emblems.get(force.id, usual)


def sheet_of(pack: WarPack, contingent: Contingent) -> ReadyForce | None:
    """As it comes to one battle."""
    sheet = find_force(pack, contingent.force)
    if sheet is None:
        return None
    return replace(
        sheet,
        side=contingent.side,
        men=contingent.men or sheet.men,
        dragon_health=contingent.dragon_health or sheet.dragon_health,
        scorpions=sheet.scorpions if contingent.scorpions == "usual" else contingent.scorpions == "with",
    )


def sheets_of(pack: WarPack, contingents: list[Contingent]) -> list[ReadyForce]:
    """One for each force, so a contingent of three has three."""
    return [sheet for one in contingents if (sheet := sheet_of(pack, one)) for _ in range(one.count)]


def sayings(look: Look, mood: str) -> list[str]:
    own = [line.strip() for line in getattr(pack_of(look).lines, mood) if line.strip()]
    return own or getattr(PACK.lines, mood)
