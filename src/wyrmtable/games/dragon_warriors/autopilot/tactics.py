"""What a sensible combatant would do. It marks the likely offer, and steers the autopilot."""

from typing import Literal

from msgspec import Struct

from wyrmtable.games.dragon_warriors.feats import FEATS, STILLNESS, UNDOING
from wyrmtable.games.dragon_warriors.items import Carried, keyed
from wyrmtable.games.dragon_warriors.rules import combat, pressing
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.spells import Spell
from wyrmtable.games.dragon_warriors.state import Expedition, Look

_WORTHY_HP = 14


class Plan(Struct, frozen=True):
    deed: Literal["strike", "shoot", "cast", "use", "feat", "breathe", "close in", "all out", "fight on"]
    target: str = ""
    spell: str = ""
    """Or the key of the item that is used."""


def why_not_cast(one: Combatant, level: int) -> str | None:
    if one.magical_attack <= 0:
        return f"{one.name} has no magic."
    if one.fatigued:
        return f"{one.name} is out of magic until dawn."
    if one.profession != "mystic" and one.magic_points < level:
        return f"That costs {level} in Magic Points, and {one.name} has {one.magic_points}."
    return None


def _known(state: Expedition, one: Combatant, effect: str) -> list[Spell]:
    if one.magical_attack <= 0:
        return []
    spells = state.spells_of(one).values()
    return [spell for spell in spells if spell.effect == effect and not why_not_cast(one, spell.level)]


def _usable(one: Combatant, effect: str) -> dict[str, Carried]:
    kinds = ("potion", "scroll") if one.magical_attack > 0 else ("potion",)
    return {
        key: item for key, item in keyed(one.items).items() if item.kind in kinds and item.effect == effect
    }


def first_aid(state: Expedition, one: Combatant) -> Plan | None:
    return _healing_spell(state, one) or (_healing_item(state, one) if one.items and one.active else None)


def _healing_item(state: Expedition, one: Combatant) -> Plan | None:
    """It is kept for the fallen, for oneself at a third of full HP, and between fights for anyone at half."""
    for key, item in _usable(one, "heal").items():
        hurt = [
            other
            for other in state.friends(one)
            if other.hp <= 0 < other.hp + item.amount
            or (other is one and 3 * one.hp <= one.full_hp)
            or (state.fight is None and 2 * other.hp <= other.full_hp)
        ]
        if hurt:
            return Plan("use", min(hurt, key=lambda other: other.hp).id, key)
    return None


def _is_climax(state: Expedition) -> bool:
    return state.progress.delve is not None and state.progress.delve.is_ending


def _feat(state: Expedition, one: Combatant, target: Combatant) -> Plan | None:
    """Each is kept until it would count. It reads a foe's numbers only if they are shown."""
    feat, enemies = FEATS[one.profession], state.enemies(one)
    if feat.force and state.fight and state.fight.closing:
        return None
    shown = [enemy for enemy in enemies if enemy.revealed] or [target]
    chief = max(shown, key=lambda enemy: enemy.hp)
    is_worthy = chief.revealed and chief.hp >= _WORTHY_HP
    match one.profession:
        case "mystic":
            suits = sum(min(STILLNESS, o.full_hp - o.hp) for o in state.friends(one)) >= 5 * STILLNESS / 2
        case "sorcerer":
            suits = is_worthy and chief.armour >= UNDOING
        case "assassin" | "warlock":
            suits = is_worthy
        case "knight":
            suits = (is_worthy or len(enemies) > 2) and 3 * one.hp >= 2 * one.full_hp
        case _:
            suits = len(enemies) > 2 or _is_climax(state)
    return Plan("feat", chief.id if feat.aimed else "") if suits else None


def _fighting_item(state: Expedition, one: Combatant, target: Combatant) -> Plan | None:
    """Charges are kept for a foe whose numbers are hidden, as a chief's are, or for when things go badly."""
    if not one.ward and len(combat.attackers_of(state, one)) > 1:
        for key in _usable(one, "ward"):
            return Plan("use", one.id, key)
    is_dire = (
        _is_climax(state)
        or not target.revealed
        or any(2 * other.hp <= other.full_hp for other in state.friends(one))
    )
    for key, item in _usable(one, "wound").items():
        if item.amount > one.equipped.damage and (is_dire or not item.charges):
            return Plan("use", target.id, key)
    for key, item in _usable(one, "daze").items():
        if is_dire and item.charges and not target.dazed:
            return Plan("use", target.id, key)
    return None


def _healing_spell(state: Expedition, one: Combatant) -> Plan | None:
    """Between fights a Mystic tends any real wound. Otherwise magic is kept for waking the fallen."""
    if one.is_foe or not one.active or not (cures := _known(state, one, "heal")):
        return None
    cure = min(cures, key=lambda spell: spell.level)
    freely = one.profession == "mystic" and state.fight is None
    hurt = [o for o in state.friends(one) if o.hp <= 0 or (freely and o.full_hp - o.hp >= cure.amount)]
    return Plan("cast", min(hurt, key=lambda other: other.hp).id, cure.name) if hurt else None


def plan(state: Expedition, one: Combatant) -> Plan | None:
    """Uses nothing of an enemy but who it is fighting, and any numbers that are shown."""
    enemies = state.enemies(one)
    if state.fight is None or not enemies:
        return None
    has_breath = one.breath_speed and one.breathes_in_round <= state.fight.round
    if has_breath and len(enemies) > 1 and not state.fight.closing:
        return Plan("breathe")
    if aid := first_aid(state, one):
        return aid
    target = pressing.usual_target(state, one)
    if state.has_feat(one) and (feat := _feat(state, one, target)):
        return feat
    if one.items and (use := _fighting_item(state, one, target)):
        return use
    if darts := _known(state, one, "wound"):
        return Plan("cast", target.id, max(darts, key=lambda spell: spell.amount / spell.level).name)
    if state.fight.closing and not one.equipped.missile:
        return Plan("close in")
    if (
        not state.fight.closing
        and pressing.may_go_all_out(state, one)
        and _is_worth_the_risk(state, one, target)
    ):
        return Plan("all out", target.id)
    return Plan("shoot" if pressing.can_shoot(state, one) else "strike", target.id)


def _is_worth_the_risk(state: Expedition, one: Combatant, target: Combatant) -> bool:
    """Going all out is for a foe that cannot answer, or one that only the harder blow would fell."""
    if not target.revealed or any(other is not target for other in combat.attackers_of(state, one)):
        return False
    damage = combat.damage_of(state, pressing.attack(state, one, target))
    if target.hp <= damage:
        return False
    is_hale = one.hp > target.damage + combat.EXPOSED_DAMAGE
    return bool(target.dazed) or (is_hale and target.hp <= damage + pressing.ALL_OUT_DAMAGE)


def plan_at(look: Look, one: Combatant) -> Plan | None:
    """A player is also spared the last plain blows of a fight that is as good as won."""
    chosen = plan(look.state, one)
    if chosen is None or chosen.deed not in ("strike", "shoot") or one.is_foe or look.is_piloted(one.id):
        return chosen
    return Plan("fight on") if look.room.solo and pressing.is_ahead(look.state, times=2) else chosen
