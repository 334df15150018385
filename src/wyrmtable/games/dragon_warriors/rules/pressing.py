"""Pressing a delve's fight: going all out, and fighting on without a tap for each blow."""

from wyrmtable.games.dragon_warriors.rules import combat, draws
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Fight, Play, Resolve

ALL_OUT_DAMAGE = 3


def can_shoot(state: Expedition, one: Combatant) -> bool:
    return bool(one.equipped.missile) and not combat.attackers_of(state, one)


def usual_target(state: Expedition, one: Combatant) -> Combatant:
    return combat.target_of(state, one) or (combat.attackers_of(state, one) or state.enemies(one))[0]


def attack(state: Expedition, one: Combatant, target: Combatant, extra: int = 0) -> Draw:
    """A shot where one is possible, and otherwise a blow."""
    assert state.fight is not None
    draw = combat.shot(state.fight, one, target) if can_shoot(state, one) else combat.blow(state, one, target)
    draw.extra = extra
    return draw


def take_turn(state: Expedition, fight: Fight, one: Combatant, target: Combatant, extra: int = 0) -> Draw:
    """Spends the turn on an attack, whose card is still to be turned."""
    shoots = can_shoot(state, one)
    combat.spend_turn(fight, one, striking=not shoots)
    combat.engage(fight, one, None if shoots else target)
    return attack(state, one, target, extra)


def may_go_all_out(state: Expedition, one: Combatant) -> bool:
    in_delve = state.phase == "adventure" and state.progress.delve is not None
    return in_delve and state.rulings.all_out and not one.is_foe


def is_ahead(state: Expedition, times: int = 1) -> bool:
    """Whether the party has so many `times` its foes' HP, in a delve. The last foe is never written off."""
    delve, foes = state.progress.delve, [foe for foe in state.foes if foe.active]
    if delve is None or state.fight is None or state.fight.closing or not all(foe.revealed for foe in foes):
        return False
    if delve.is_ending and any(foe.name in delve.quest.foes[:1] for foe in foes):
        return False
    return times * sum(foe.hp for foe in foes) <= sum(one.hp for one in state.party if one.active)


def resolve_of(state: Expedition, one: Combatant) -> Resolve:
    return Resolve(one.hp, [friend.id for friend in state.party if friend.active])


def _alarm(state: Expedition, one: Combatant, resolve: Resolve) -> str:
    if one.hp < resolve.hp and 2 * one.hp <= one.full_hp:
        return f"{one.name} is badly hurt"
    if lost := [friend for friend in state.party if friend.id in resolve.standing and not friend.active]:
        return f"{lost[0].name} is out of the fight"
    return "" if is_ahead(state) else "the foes have the upper hand"


def fight_on(play: Play, fight: Fight, one: Combatant) -> None:
    """Takes the turn of one who is fighting on, or hands it back if there is danger."""
    state = play.state
    if alarm := _alarm(state, one, fight.fighting_on[one.id]):
        del fight.fighting_on[one.id]
        play.tell(f"Time to think again: {alarm}.", "rule")
    else:
        draws.make(play, play.house, take_turn(state, fight, one, usual_target(state, one)))
