"""An adventurer or a foe, as one seat sees it."""

from typing import Annotated, Literal

from msgspec import Struct

from wyrmtable.chance import Card
from wyrmtable.engine import CharacterCard, WorkedOut, card_of, section, shared
from wyrmtable.games.dragon_warriors.feats import FEATS
from wyrmtable.games.dragon_warriors.rules import combat, deck, scores
from wyrmtable.games.dragon_warriors.rules.scores import Weapon
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Look
from wyrmtable.games.dragon_warriors.views.belongings import ItemView, SpellView, item_views, spell_views

Condition = Literal["unhurt", "wounded", "unconscious", "dead", "fled"]


class NumbersView(Struct):
    hp: int
    full_hp: int
    characteristics: dict[str, int]
    scores: dict[str, int]
    magic: str
    gear: list[str]


class Attacker(Struct):
    name: str
    share: int | None


@card_of(Combatant)
class CombatantView(CharacterCard, kw_only=True):
    profession: Annotated[str, WorkedOut]
    rank: int
    description: str
    mine: bool
    condition: Condition
    marks: list[str]
    kings: list[Card]
    numbers: NumbersView | None
    notes: Annotated[str, WorkedOut]
    attackers: list[Attacker]
    due: bool
    acted: bool
    deck: str
    emblem: Annotated[str, WorkedOut]
    coin: int
    items: Annotated[list[ItemView], WorkedOut]
    spells: Annotated[list[SpellView], WorkedOut]
    """Those that it knows beside the table's."""


class _Situation(Struct):
    """What a card shows that the combatant's own record does not hold."""

    kings: list[Card]
    attackers: list[tuple[str, int]]
    due: bool
    acted: bool
    set_out: bool
    has_feat: bool


@shared
def _situations(look: Look) -> dict[str, _Situation]:
    state, fight = look.state, look.state.fight
    due = [] if state.questions else [one.id for one in combat.due(state)]
    hands = deck.hands(state)
    situations = {}
    for one in state.characters:
        shares = combat.shares(state, one) if fight and one.id in fight.attackers and one.active else None
        situations[one.id] = _Situation(
            kings=hands.get(one.id, []),
            attackers=[(state.get(name).name, share) for name, share in shares.items()] if shares else [],
            due=one.id in due,
            acted=fight is not None and one.id in fight.acted,
            set_out=state.phase != "muster",
            has_feat=state.has_feat(one),
        )
    return situations


@section(lambda look, one: (one, _situations(look)[one.id]))
def card_for(look: Look, one: Combatant) -> CombatantView:
    situation, known = _situations(look)[one.id], one.revealed or look.is_referee
    marks = {
        "Dazed": one.dazed > 0,
        f"Warded +{one.ward}": one.ward > 0,
        "Numbers hidden": not one.revealed,
        FEATS[one.profession].name if one.profession else "": situation.has_feat,
        "Autopilot": not one.is_foe and situation.set_out and look.is_piloted(one.id),
        "Away": not one.is_foe and look.is_away(one.id),
    }
    return CombatantView(
        **CombatantView.shown(look, one),
        profession=one.profession or "",
        mine=look.owns(one.id),
        condition=_condition(one),
        marks=[mark for mark, holds in marks.items() if holds],
        kings=situation.kings,
        numbers=_numbers(look, one) if known else None,
        notes=one.notes if one.notes and look.is_referee else "",
        attackers=[Attacker(name, share if known else None) for name, share in situation.attackers],
        due=situation.due,
        acted=situation.acted,
        emblem=one.emblem,
        deck=deck.owner_of(look.state, one),
        items=item_views(one.items),
        spells=spell_views(one.spells) if known else [],
    )


def _condition(one: Combatant) -> Condition:
    if one.dead:
        return "dead"
    if one.hp <= 0:
        return "unconscious"
    if one.fled:
        return "fled"
    return "wounded" if one.hp < one.full_hp else "unhurt"


@section(lambda look, one: one)
def _numbers(look: Look, one: Combatant) -> NumbersView:
    one = one.equipped
    shown = {name: getattr(one, name) for name in scores.SCORES if name != "hp"}
    if one.magical_attack <= 0:
        del shown["magical_attack"]
    return NumbersView(
        hp=min(one.hp, 0) if one.dead else one.hp,
        full_hp=one.full_hp,
        characteristics={name: getattr(one, name) for name in scores.CHARACTERISTICS},
        scores=shown,
        magic=_magic(one),
        gear=gear_of(one),
    )


def _magic(one: Combatant) -> str:
    if one.magical_attack <= 0:
        return ""
    if one.fatigued:
        return "No magic until dawn"
    return (
        "Magic ready" if one.profession == "mystic" else f"Magic Points {one.magic_points}/{one.full_magic}"
    )


def gear_of(one: Combatant) -> list[str]:
    one = one.equipped
    gear = [f"{one.weapon} ({Weapon(one.weapon_die, one.damage, one.weapon_dice).terms})"]
    if one.missile:
        gear.append(f"{one.missile} ({Weapon(one.missile_die, one.missile_damage).terms})")
    gear.append(f"Armour Factor {one.armour}")
    if one.shield:
        gear.append("shield")
    if one.breath_speed:
        gear.append(f"breath (SPEED {one.breath_speed}, {one.breath_damage})")
    return gear
