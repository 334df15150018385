"""How packs are started, checked and saved from a table."""

from wyrmtable.engine import Packs
from wyrmtable.games.cabour.pack import READY_MADE, CabourPack, BattleMap
from wyrmtable.games.cabour.state import Encounter


class CabourPacks(Packs[Encounter, CabourPack]):
    def new(self) -> CabourPack:
        return CabourPack(map=BattleMap(rows=["." * 20] * 14, start="B7"))


PACKS = CabourPacks(READY_MADE)
