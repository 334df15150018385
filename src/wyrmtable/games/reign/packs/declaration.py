"""Reign's packs, as the engine sees them."""

from collections.abc import Iterable

from wyrmtable.engine import Finding, Opening, Packs
from wyrmtable.engine.packs.ladders import ladder_openings
from wyrmtable.games.reign.content import PACK
from wyrmtable.games.reign.packs import making, review
from wyrmtable.games.reign.packs.model import PreparedFight, ReignPack
from wyrmtable.games.reign.scenario import Scenario
from wyrmtable.games.reign.state import Group, Look, Reign


class ReignPacks(Packs[Reign, ReignPack]):
    def new(self) -> ReignPack:
        foe = PACK.foes[0]
        return ReignPack(
            foes=[foe], fights=[PreparedFight(title="The first fight", groups=[Group(foe.name, 2)])]
        )

    def review(self, pack: ReignPack) -> Iterable[Finding]:
        return review.findings(pack)

    def openings(self, pack: ReignPack) -> list[Opening]:
        fights = [
            Opening(one.title, {"fight": one.title}, ("fights", at)) for at, one in enumerate(pack.fights)
        ]
        return [*ladder_openings(pack.rungs), *fights] or [
            Opening(pack.title, {"foe": pack.foes[0].name} if pack.foes else {})
        ]

    def from_scenario(self, scenario: Scenario) -> ReignPack:
        return making.from_scenario(scenario)

    def from_table(self, look: Look) -> ReignPack:
        return making.from_table(look)


PACKS = ReignPacks(PACK)
