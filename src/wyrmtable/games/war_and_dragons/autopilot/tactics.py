"""The order that a sensible commander would give, from what is plain on the field."""

from msgspec.structs import replace

from wyrmtable.games.war_and_dragons.rules import forces, mechanics, pressing, rungs
from wyrmtable.games.war_and_dragons.sheet import Force, Order
from wyrmtable.games.war_and_dragons.state import Battle, Look

_LOW = 2


def hit_chance(battle: Battle, force: Force, target: Force) -> float:
    pool = forces.pool_of(forces.attack_dice(battle, force, target))
    return float(mechanics.success_chance(pool, target.full_defence))


def suggested_order(battle: Battle, force: Force) -> Order:
    """It reads no orders and no preparations, so it can be shown to anyone."""
    if not force.fighting:
        return Order("flee")
    foes = [enemy for enemy in battle.enemies(force) if enemy.fighting]
    # To flee would be the end of a ladder.
    if force.rides and not (battle.climb and force.side == 1) and _should_flee(battle, force, foes):
        return Order("flee", favor=force.favors > 0)
    fallen = [ally for ally in battle.host(force.side) if ally.fallen]
    if fallen and force.is_army:
        return Order("rescue", fallen[0].id)
    targets = [foe for foe in foes if not forces.why_not_attack(battle, force, foe)]
    if not targets:
        # An army that can reach nothing only stands to be burned.
        return Order("hold" if forces.has_allies(battle, force) else "flee")
    target = max(targets, key=lambda foe: _worth(battle, force, foe))
    all_shoot = all(foe.scorpions for foe in foes if foe.is_army)
    landed = force.rides and force.dragon_left <= 1 and all_shoot and not any(foe.rides for foe in foes)
    # A rider keeps the last Favor for the landing.
    kept = 1 if force.rides else 0
    favor = force.favors > kept and hit_chance(battle, force, target) < 0.7
    return Order("attack", target.id, landed, favor)


def advice(look: Look, force: Force) -> Order:
    """The suggested order, but for a rearguard whose time is up, or whose army is near to breaking."""
    battle, until = look.state, rungs.rearguard(look) if force.side == 1 else 0
    if until:
        covered = any(ally.rides and ally.fighting for ally in battle.host(1))
        if until <= battle.round or (force.is_army and covered and forces.endurance(battle, force) <= _LOW):
            return Order("flee")
    return suggested_order(battle, force)


def advises_repeating(look: Look) -> bool:
    """Whether a lone player's forces should all attack as they did last round, with no Favor."""
    if not (pressing.is_alone(look) and pressing.can_repeat(look)):
        return False
    advised = ((force, advice(look, force)) for force in pressing.host(look))
    return all((one.kind, one.target, one.favor) == ("attack", force.target, False) for force, one in advised)


def plain_order(look: Look, force: Force) -> Order:
    """The attack that is likeliest to hit, and of those the one that is nearest to finishing its target."""
    battle = look.state
    targets = [
        foe for foe in battle.enemies(force) if foe.fighting and not forces.why_not_attack(battle, force, foe)
    ]
    if not targets or 0 < rungs.rearguard(look) <= battle.round:
        return replace(advice(look, force), favor=False)
    target = max(targets, key=lambda foe: (hit_chance(battle, force, foe), -forces.endurance(battle, foe)))
    return Order("attack", target.id)


def _worth(battle: Battle, force: Force, foe: Force) -> float:
    """How quickly the foe could be removed, weighed by how much it matters."""
    left = forces.endurance(battle, foe, duel=True)
    if foe.is_army and foe.on_field and not foe.last_stand:
        left += foe.health_left
    grudge = 1.5 if foe.target == force.id else 1
    if force.rides:
        menace = 2 if foe.rides else 1 if foe.scorpions else 0.3
    else:
        # An army leaves a dragon to its own side's dragon while the two are locked in a duel.
        duelling = foe.rides and foe.target and battle.force(foe.target).mounted
        menace = 0.1 if duelling else 1
    return hit_chance(battle, force, foe) * grudge * menace / max(1, left)


def _should_flee(battle: Battle, rider: Force, foes: list[Force]) -> bool:
    """A rider runs from a duel that is all but lost. Against armies alone, defeat is not death."""
    left = forces.endurance(battle, rider, duel=True)
    rivals = [foe for foe in foes if foe.rides and foe.target == rider.id]
    return left <= _LOW and any(forces.endurance(battle, foe, duel=True) > left + _LOW for foe in rivals)
