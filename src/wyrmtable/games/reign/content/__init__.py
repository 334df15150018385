"""The ready-made pack, on which a referee's own falls back."""

from wyrmtable.engine import shipped_pack
from wyrmtable.games.reign.packs.model import Foe, PreparedFight, ReadyFighter, ReignPack
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import Look

PACK = shipped_pack(__name__, ReignPack)
READY_MADE = {sheet.name: sheet.plain for sheet in PACK.fighters}
_DEALT = {title for rung in PACK.rungs for title in rung.deck}
_ON_RUNGS = {group.foe for fight in PACK.fights if fight.title in _DEALT for group in fight.groups}
_OFF_RUNGS = {group.foe for fight in PACK.fights if fight.title not in _DEALT for group in fight.groups}
COMMON_FOES = {foe.name: foe for foe in PACK.foes if foe.name in _OFF_RUNGS or foe.name not in _ON_RUNGS}
"""Those who are met only on the ladder are in no list, which keeps them a surprise and the lists short."""


def pack_of(look: Look) -> ReignPack:
    return look.room.pack_or(PACK)


def foes_of(pack: ReignPack) -> dict[str, Foe]:
    """Its own come first."""
    own = {} if pack is PACK else pack.foe_named
    return own | {name: foe for name, foe in COMMON_FOES.items() if name not in own}


def find_foe(pack: ReignPack, name: str) -> Foe | None:
    return pack.foe_named.get(name) or PACK.foe_named.get(name)


def find_fighter(pack: ReignPack, name: str) -> ReadyFighter | None:
    return pack.fighter_named.get(name) or PACK.fighter_named.get(name)


def emblem_of(look: Look, fighter: Fighter) -> str:
    pack = pack_of(look)
    sheet = find_foe(pack, fighter.template) if fighter.template else find_fighter(pack, fighter.name)
    return sheet.emblem if sheet else ""


def prepared_fight(look: Look) -> PreparedFight | None:
    """The one that the fight at hand was laid out from."""
    prepared = look.state.fight.prepared
    return pack_of(look).fight_named.get(prepared.title) if prepared else None


def sayings(look: Look, kind: str) -> list[str]:
    own = [line.strip() for line in getattr(pack_of(look).lines, kind) if line.strip()]
    return own or getattr(PACK.lines, kind)


def own_sayings(look: Look, fighter: Fighter, kind: str) -> list[str]:
    """Those of a foe who has a voice of their own."""
    foe = find_foe(pack_of(look), fighter.template) if fighter.template else None
    lines = getattr(foe.voice, "strike" if kind == "shoot" else kind, []) if foe else []
    return [line.strip() for line in lines if line.strip()]
