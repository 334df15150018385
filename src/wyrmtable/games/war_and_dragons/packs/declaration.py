"""War & Dragons packs, as the engine sees them."""

from collections.abc import Iterable

from wyrmtable.engine import Finding, Opening, Packs
from wyrmtable.engine.packs.ladders import ladder_openings
from wyrmtable.games.war_and_dragons.content import PACK
from wyrmtable.games.war_and_dragons.packs import making, review
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle, WarPack
from wyrmtable.games.war_and_dragons.scenario import Scenario
from wyrmtable.games.war_and_dragons.state import Battle, Contingent, Look


class WarPacks(Packs[Battle, WarPack]):
    def new(self) -> WarPack:
        armies = [PACK.force_named[name] for name in ("Lady Maren", "Lord Harrow")]
        hosts = [Contingent(army.name, side) for side, army in enumerate(armies, 1)]
        return WarPack(forces=armies, battles=[PreparedBattle(title="The first battle", forces=hosts)])

    def review(self, pack: WarPack) -> Iterable[Finding]:
        return review.findings(pack)

    def openings(self, pack: WarPack) -> list[Opening]:
        titles = enumerate(battle.title for battle in pack.battles)
        battles = [Opening(title, {"battle": title}, ("battles", at)) for at, title in titles]
        return [*ladder_openings(pack.rungs), *battles] or [Opening(pack.title)]

    def from_scenario(self, scenario: Scenario) -> WarPack:
        return making.from_scenario(scenario)

    def from_table(self, look: Look) -> WarPack:
        return making.from_table(look)


PACKS = WarPacks(PACK)
