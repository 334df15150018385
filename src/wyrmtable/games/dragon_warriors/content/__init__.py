"""The ready-made pack."""

from wyrmtable.engine import shipped_pack
from wyrmtable.games.dragon_warriors.forms import GEAR
from wyrmtable.games.dragon_warriors.pack import AdventurePack
from wyrmtable.games.dragon_warriors.rules.scores import Profession
from wyrmtable.games.dragon_warriors.sheet import Numbers

PACK = shipped_pack(__name__, AdventurePack)
READY_MADE = {sheet.profession: sheet for sheet in PACK.adventurers}
FOES = {foe.name: Numbers(**{n: getattr(foe, n) for n in Numbers.__struct_fields__}) for foe in PACK.foes}
SPELLS = list(PACK.spells_by_name.values())
ADVENTURES = {one.key: one for one in PACK.adventures[:2]}
CAMPAIGN = PACK.adventures


def usual_gear(profession: Profession) -> dict[str, str | bool]:
    return {item: getattr(READY_MADE[profession], item) for item in GEAR}
