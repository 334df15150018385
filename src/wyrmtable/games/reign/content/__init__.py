"""The ready-made pack, on which a referee's own falls back."""

from typing import cast

from wyrmtable.engine import shipped_pack
from wyrmtable.games.reign.packs.model import Foe, PreparedFight, ReadyFighter, ReignPack
from wyrmtable.games.reign.state import Look

PACK = shipped_pack(__name__, ReignPack)
READY_MADE = {sheet.name: sheet.plain for sheet in PACK.fighters}


def pack_of(look: Look) -> ReignPack:
    return cast(ReignPack, look.room.pack or PACK)


def foes_of(pack: ReignPack) -> dict[str, Foe]:
    """Its own come first."""
    return pack.foe_named | {name: foe for name, foe in PACK.foe_named.items() if name not in pack.foe_named}


def find_foe(pack: ReignPack, name: str) -> Foe | None:
    return pack.foe_named.get(name) or PACK.foe_named.get(name)


def find_fighter(pack: ReignPack, name: str) -> ReadyFighter | None:
    return pack.fighter_named.get(name) or PACK.fighter_named.get(name)


def prepared_fight(look: Look) -> PreparedFight | None:
    """The one that the fight at hand was laid out from."""
    prepared = look.state.fight.prepared
    return pack_of(look).fight_named.get(prepared.title) if prepared else None


def sayings(look: Look, kind: str) -> list[str]:
    own = [line.strip() for line in getattr(pack_of(look).lines, kind) if line.strip()]
    return own or getattr(PACK.lines, kind)
