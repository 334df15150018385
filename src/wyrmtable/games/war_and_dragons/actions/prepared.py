"""Staff bring on what a pack has prepared. Only they are offered it, since its names are secrets."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Action, Caption, Id, Name
from wyrmtable.games.war_and_dragons.actions.muster import ChooseBattle
from wyrmtable.games.war_and_dragons.characters import summary
from wyrmtable.games.war_and_dragons.content import own_battles, pack_of, sheets_of
from wyrmtable.games.war_and_dragons.rules import prepared
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play


class BringBattle(Action[Battle]):
    """Lay out one of the pack's battles, by its title, around the forces that players command."""

    ID = "bring_battle"
    LABEL = "Bring on a prepared battle"
    BY = "referee"
    GRAVE = True
    CONSULTS_SECRET = True

    battle: Name

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        stage = look.state.stage
        if stage == "over" and look.room.in_campaign:
            return "A campaign’s next battle has a table of its own."
        return None if stage in ("muster", "over") else "The battle has already begun."

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        if look.room.in_campaign or ChooseBattle.why_unavailable(look):
            return [cls(title) for title in own_battles(look)]
        return []

    def guard(self, look: Look) -> str | None:
        plan = own_battles(look).get(self.battle)
        return prepared.why_not_swap(look, plan) if plan else "This table’s pack has no such battle."

    def caption(self, look: Look) -> Caption:
        price = "Replaces Staff’s forces, and all preparations"
        if look.state.stage == "over":
            price = "Clears this report, so copy it first"
        return Caption(label=self.battle, hint=own_battles(look)[self.battle].summary, price=price)

    def apply(self, play: Play) -> None:
        if play.state.stage == "over":
            prepared.gather_again(play.state)
        prepared.swap_in(play, own_battles(play)[self.battle])


class BringReserve(Action[Battle]):
    """Bring on a force that a prepared battle held back. `reserve` is its place in that list, from “1”."""

    ID = "bring_reserve"
    LABEL = "Bring on a reserve"
    BY = "referee"
    CONSULTS_SECRET = True

    reserve: Id

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return (
            None if look.state.stage in ("muster", "orders") else "A new force can join only between rounds."
        )

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(reserve) for reserve in look.state.reserves]

    def guard(self, look: Look) -> str | None:
        contingent = look.state.reserves.get(self.reserve)
        return (
            prepared.why_not_field(look, [contingent]) if contingent else "They are not waiting to come on."
        )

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
