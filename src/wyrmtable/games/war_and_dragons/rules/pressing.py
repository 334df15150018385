"""Alone on a ladder, a host repeats its attacks until there is something to decide."""

from wyrmtable.games.war_and_dragons.rules import forces, rungs, sides
from wyrmtable.games.war_and_dragons.sheet import Force, Order
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play, Press

MOST_REPEATS = 5
LOW = 2
"""The wounds left at which a force is in danger."""


def is_alone(look: Look) -> bool:
    """Whether one person plays a ladder, so that nobody else is hurried."""
    battle = look.state
    commanders = {look.controller(force.id).id for force in battle.forces if sides.has_player(look, force)}
    return battle.climb is not None and look.room.solo and len(commanders) == 1


def host(look: Look) -> list[Force]:
    return [force for force in look.state.forces if force.on_the_field and sides.has_player(look, force)]


def can_repeat(look: Look) -> bool:
    """Whether each of the player's forces attacked last round, has no order yet, and can do the same."""
    battle, own = look.state, host(look)
    if battle.stage != "orders" or battle.questions or not own or 0 < rungs.rearguard(look) <= battle.round:
        return False
    return all(force.order is None and _can_attack_again(battle, force) for force in own)


def _can_attack_again(battle: Battle, force: Force) -> bool:
    target = battle.find(force.target)
    return bool(
        target and force.fighting and target.fighting and not forces.why_not_attack(battle, force, target)
    )


def _picture(look: Look) -> list[str]:
    """What is worth stopping for: who is on the field, and which of the player's are in danger."""
    battle = look.state
    field = [f"{force.id} {force.status} {force.last_stand}" for force in battle.forces]
    left = [forces.endurance(battle, force, duel=duel) for force in host(look) for duel in (False, True)]
    return [*field, *(str(wounds <= LOW) for wounds in left)]


def begin(play: Play) -> None:
    play.state.press = Press(_picture(play), MOST_REPEATS, play.state.round)
    _order_again(play)


def go_on(play: Play) -> None:
    battle, press = play.state, play.state.press
    if press is None or (battle.stage in ("orders", "resolving") and battle.round == press.round):
        return
    if any(reserve.round <= battle.round for reserve in battle.reserves.values()):
        # It is about to come on, which is a change.
        battle.press = None
    elif press.left and is_alone(play) and can_repeat(play) and _picture(play) == press.picture:
        press.left, press.round = press.left - 1, battle.round
        _order_again(play)
    else:
        battle.press = None


def _order_again(play: Play) -> None:
    for force in host(play):
        force.order = Order("attack", force.target, force.mounted and force.landed)
