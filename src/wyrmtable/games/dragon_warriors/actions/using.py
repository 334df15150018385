"""Using a potion, a scroll, or something that the Host must judge."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import Caption, Id
from wyrmtable.games.dragon_warriors.actions.casting import targets_of
from wyrmtable.games.dragon_warriors.actions.common import ItemKey, item_in
from wyrmtable.games.dragon_warriors.actions.deed import Deed
from wyrmtable.games.dragon_warriors.autopilot.tactics import Plan
from wyrmtable.games.dragon_warriors.items import USED, Carried, keyed
from wyrmtable.games.dragon_warriors.rules import combat, draws, inventory
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Play


def _targets(state: Expedition, actor: Combatant, item: Carried) -> list[Combatant]:
    return [actor] if item.spell.effect == "told" else targets_of(state, actor, item.spell)


class UseItem(Deed, kw_only=True):
    """Use a potion or a scroll, which takes a turn and a charge but no magic. An enemy resists it."""

    ID = "use_item"
    LABEL = "Use"
    IN_PEACE = True

    item: ItemKey
    target: Id

    @classmethod
    def options(cls, look: Look, actor: Combatant) -> Iterable[Self]:
        # Three draughts of one kind are one choice.
        unlike: dict[str, Carried] = {}
        for key, item in keyed(actor.items).items():
            if item.kind in USED and item not in unlike.values():
                unlike[key] = item
        return [
            cls(character=actor.id, item=key, target=target.id)
            for key, item in unlike.items()
            for target in _targets(look.state, actor, item)
        ]

    def objection(self, look: Look, actor: Combatant) -> str | None:
        item = item_in(actor.items, self.item)
        if item.kind not in USED:
            return f"{item.name} is not used in that way."
        if item.kind == "scroll" and actor.magical_attack <= 0:
            return "Only a caster can read a scroll."
        if item.spell.effect == "told" and look.room.solo:
            return "That needs a person as Host, to say what it does."
        fits = any(one.id == self.target for one in _targets(look.state, actor, item))
        return None if fits else f"{item.name} would do nothing to that target now."

    @property
    def plan(self) -> Plan:
        return Plan("use", self.target, self.item)

    def describe(self, look: Look, actor: Combatant) -> Caption:
        item, target = item_in(actor.items, self.item), look.state.get(self.target)
        prices = {0: "", 1: "Uses it up"}
        return Caption(
            label=f"Use {item.name}" if target is actor else f"Use {item.name} on {target.name}",
            hint=f"It {item.spell.terms}",
            price=prices.get(item.charges, f"1 use of {item.charges}"),
            odds=draws.odds_of(look, draws.using(actor, item, target)) if target.is_foe else None,
            likely=self.is_likely(look),
        )

    def do(self, play: Play, actor: Combatant) -> None:
        item, target = item_in(actor.items, self.item), play.state.get(self.target)
        if play.state.fight:
            combat.engage(play.state.fight, actor, None)
        if item.charges == 1:
            inventory.take_from(actor.items, item)
        elif item.charges:
            item.charges -= 1
        if target.is_foe:
            draws.make(play, play.chance, draws.using(actor, item, target))
        else:
            play.tell(f"{actor.name} uses {item.name}{'' if target is actor else f' on {target.name}'}.")
            draws.finish_spell(play, play.chance, actor, item.spell, target, works=True, from_item=True)
