"""Staff bring on a pack's battles and reserves."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption, Id, Name
from wyrmtable.engine.packs.bringing import BringEncounter, BringHeldBack
from wyrmtable.games.war_and_dragons.actions.muster import ChooseBattle
from wyrmtable.games.war_and_dragons.characters import summary
from wyrmtable.games.war_and_dragons.content import own_battles, pack_of, sheets_of
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle
from wyrmtable.games.war_and_dragons.rules import prepared
from wyrmtable.games.war_and_dragons.state import Battle, Contingent, Look, Play


class BringBattle(BringEncounter[Battle, PreparedBattle]):
    """Lay out one of the pack's battles, by its title, around the forces that players command."""

    ID = "bring_battle"
    LABEL = "Bring on a prepared battle"
    NOUN = "battle"
    UNDER_WAY = "The battle has already begun."

    battle: Name

    @property
    def title(self) -> str:
        return self.battle

    @classmethod
    def stage(cls, look: Look) -> str:
        return look.state.stage

    @classmethod
    def plans(cls, look: Look) -> dict[str, PreparedBattle]:
        return own_battles(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        if look.room.in_campaign or ChooseBattle.why_unavailable(look):
            return [cls(title) for title in own_battles(look)]
        return []

    def objection(self, look: Look, plan: PreparedBattle) -> str | None:
        return prepared.why_not_swap(look, plan)

    def caption(self, look: Look) -> Caption:
        price = "Replaces Staff’s forces, and all preparations"
        if look.state.stage == "over":
            price = "Clears this report, so copy it first"
        return Caption(label=self.battle, hint=own_battles(look)[self.battle].summary, price=price)

    def apply(self, play: Play) -> None:
        if play.state.stage == "over":
            prepared.gather_again(play.state)
        prepared.swap_in(play, own_battles(play)[self.battle])


class BringReserve(BringHeldBack[Battle]):
    """Bring on a force that a prepared battle held back. `reserve` is its place in that list, from “1”."""

    ID = "bring_reserve"
    LABEL = "Bring on a reserve"

    reserve: Id

    @property
    def place(self) -> str:
        return self.reserve

    @classmethod
    def waiting(cls, look: Look) -> dict[str, Contingent]:
        return look.state.reserves

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return (
            None if look.state.stage in ("muster", "orders") else "A new force can join only between rounds."
        )

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(reserve) for reserve in look.state.reserves]

    def objection(self, look: Look) -> str | None:
        return prepared.why_not_field(look, [look.state.reserves[self.reserve]])

    def is_due(self, battle: Battle) -> bool:
        return battle.reserves[self.reserve].round <= battle.round

    def caption(self, look: Look) -> Caption:
        battle, contingent = look.state, look.state.reserves[self.reserve]
        many = f" ×{contingent.count}" if contingent.count > 1 else ""
        strength = [summary(sheet.draft(look)) for sheet in sheets_of(pack_of(look), [contingent])[:1]]
        facts = [*strength, battle.side_name(contingent.side), f"planned for round {contingent.round}"]
        return Caption(
            label=f"Bring on {contingent.force}{many}", hint=" · ".join(facts), likely=self.is_due(battle)
        )

    def apply(self, play: Play) -> None:
        prepared.bring_on(play, self.reserve)
