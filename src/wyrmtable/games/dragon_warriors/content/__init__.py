"""The ready-made pack."""

from wyrmtable.engine import shipped_pack
from wyrmtable.games.dragon_warriors.forms import GEAR
from wyrmtable.games.dragon_warriors.pack import AdventurePack
from wyrmtable.games.dragon_warriors.rules.scores import Profession

PACK = shipped_pack(__name__, AdventurePack)
READY_MADE = {sheet.profession: sheet for sheet in PACK.adventurers}
FOES = PACK.foes_by_name
SPELLS = PACK.common_spells
ADVENTURES = {one.key: one for one in PACK.plain_adventures[:2]}
"""Those that any table is offered, unless its pack has adventures."""
CAMPAIGN = PACK.plain_adventures


def usual_gear(profession: Profession) -> dict[str, str | bool]:
    return {item: getattr(READY_MADE[profession], item) for item in GEAR}
