"""How packs are begun, opened, and made from scenarios and tables."""

from wyrmtable.engine import Packs
from wyrmtable.games.dragon_warriors.content import PACK
from wyrmtable.games.dragon_warriors.pack import AdventurePack
from wyrmtable.games.dragon_warriors.scenes import Adventure, Scene
from wyrmtable.games.dragon_warriors.state import Expedition


class AdventurePacks(Packs[Expedition, AdventurePack]):
    def new(self) -> AdventurePack:
        scene = Scene(
            title="On the road", text="Wolves have been following you since noon.", foes=["Wolf"] * 2
        )
        return AdventurePack(adventures=[Adventure(title="A new adventure", scenes=[scene])])


PACKS = AdventurePacks(PACK)
