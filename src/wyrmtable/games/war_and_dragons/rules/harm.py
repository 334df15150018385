"""Wounds, and what becomes of those who take too many."""

from wyrmtable.engine import counted
from wyrmtable.games.war_and_dragons.narration import in_words, record
from wyrmtable.games.war_and_dragons.rules import forces, sides
from wyrmtable.games.war_and_dragons.rules.mechanics import LANDING_WOUNDS, SUCCESSES, Grade
from wyrmtable.games.war_and_dragons.sheet import SIDES, Force
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    Hit,
    LastStand,
    Play,
    Preparation,
    Range,
    Response,
    Step,
)

FRIENDLY_FIRE_WOUNDS = 1


def strike(play: Play, hit: Hit) -> None:
    """Hits that a defence might negate are gathered, until one could change what happens next."""
    battle = play.state
    together = battle.rulings.simultaneous_wounds
    if together or (hit.negatable and sides.might_defend(battle, battle.force(hit.target).side)):
        battle.hits.append(hit)
    else:
        land(play, hit)
    if not together and any(is_fatal(battle, held) for held in battle.hits):
        battle.next(Step("respond"))


def is_fatal(battle: Battle, hit: Hit) -> bool:
    waiting = sum(other.wounds for other in battle.hits if other.target == hit.target)
    return waiting >= forces.endurance(battle, battle.force(hit.target))


def worth_negating(battle: Battle, side: int) -> Hit | None:
    """A critical, or a hit that would destroy a force."""
    worthy = [h for h in sides.negatable_hits(battle, side) if h.critical or is_fatal(battle, h)]
    return max(worthy, key=lambda hit: (is_fatal(battle, hit), hit.wounds), default=None)


def ask_responses(play: Play) -> None:
    battle = play.state
    battle.next(Step("wounds"))
    for side in SIDES:
        for defence in sides.ready_defences(battle, side):
            ordered = battle.force(defence.owner).on_hit == "spend"
            hit = worth_negating(battle, side) if ordered else None
            if hit and defence in sides.ready_defences(battle, side):
                negate(play, defence, hit)
        worth_asking = sides.is_watched(play, side) or sides.ready_defences(battle, side)
        wanted = any(force.on_hit == "ask" for force in sides.spokesmen(play, side))
        if worth_asking and wanted and can_respond(battle, side):
            battle.ask(Response(side))


def can_respond(battle: Battle, side: int) -> bool:
    return bool(sides.negatable_hits(battle, side)) and sides.might_defend(battle, side)


def negate(play: Play, defence: Preparation, hit: Hit) -> None:
    battle = play.state
    owner = battle.force(defence.owner)
    battle.hits.remove(hit)
    defence.status, owner.defence_used = "used", True
    spared = f"{battle.force(hit.target).title} is spared {counted(hit.wounds, 'wound')}"
    record(play, in_words(play, "defence", owner.name, spared), "unveil")


def land_all(play: Play) -> None:
    hits, play.state.hits = play.state.hits, []
    for hit in hits:
        land(play, hit)


def stray_fire(play: Play, force: Force, ally: Force) -> None:
    record(play, in_words(play, "stray_fire", force.beast, ally.title))
    strike(play, Hit(play.state.new_id("hit"), force.id, ally.id, FRIENDLY_FIRE_WOUNDS))


def land(play: Play, hit: Hit) -> None:
    battle = play.state
    force = battle.force(hit.target)
    if not force.on_the_field or any(asked.force == force.id for asked in battle.open(LastStand)):
        return
    taken = min(hit.wounds, forces.endurance(battle, force, duel=hit.duel))
    if force.mounted:
        on_dragon = min(taken, force.dragon_left)
        force.dragon_wounds += on_dragon
        force.wounds += taken - on_dragon
        track = "combined health" if hit.duel or battle.rulings.always_combine else "dragon’s health"
    elif force.is_army and not force.last_stand:
        force.morale_lost += taken
        track = "morale"
    else:
        force.wounds += taken
        track = "health"
    left = forces.endurance(battle, force, duel=hit.duel)
    change = f"{track} {left + taken} → {left}" if taken else f"{track} was already 0"
    play.tell(f"{force.title} takes {counted(hit.wounds, 'wound')}: {change}.", "rule")
    if left == 0:
        defeat(play, force, battle.force(hit.attacker) if hit.duel else None)


def defeat(play: Play, force: Force, victor: Force | None = None) -> None:
    """`victor` is the rider who won, if it was a duel."""
    battle = play.state
    if force.mounted:
        force.dragon_fate, force.tried_to_flee = "defeated", False
        if victor:
            record(play, f"{force.title} is beaten by {victor.name}.", "fall")
            force.status = "beaten"
            battle.next(Step("mercy", victor.id, force.id))
            return
        _keep_alive(force)
        if force.landed:
            force.status = "afoot"
            record(play, f"{force.name} dismounts from the stricken {force.beast}, within the enemy’s range.")
        else:
            record(play, f"{force.title} is shot out of the sky.", "fall")
            force.status = "beaten"
            battle.next(Step("landing", force.id))
    elif not force.is_army or force.last_stand:
        force.status = "down"
        fell = in_words(play, "last_fall", force.name) if force.last_stand else f"{force.name} is cut down."
        record(play, fell)
    elif force.on_field and force.health_left:
        battle.ask(LastStand(force.id))
    else:
        rout(play, force)


def rout(play: Play, army: Force) -> None:
    record(play, in_words(play, "rout", army.title), "fall")
    army.status = "broken"


def leave(play: Play, force: Force, how: str = "") -> None:
    if how:
        record(play, f"{force.title} {how}.")
    elif force.is_army or force.mounted:
        record(play, in_words(play, "withdrawal" if force.is_army else "flight", force.title))
    else:
        record(play, f"{force.title} flees the field.")
    if forces.is_spent(play.state, force):
        force.dragon_fate = "defeated"
    force.status = "left"
    _keep_alive(force)


def crash(play: Play, rider: Force, grade: Grade) -> None:
    """The landing of a rider whose dragon was defeated in flight."""
    wounds = LANDING_WOUNDS[grade]
    rider.wounds = min(rider.health, rider.wounds + wounds)
    rider.status = "afoot" if rider.health_left else "down"
    if not wounds:
        record(play, f"{rider.name} rides the fall and walks away unharmed.")
        play.state.ask(Range(rider.id))
    else:
        state = "is left on foot" if rider.health_left else "is down,"
        cost = counted(wounds, "wound")
        record(play, f"{rider.name} takes {cost} in the crash, and {state} within the enemy’s range.")


def slay_dragon(play: Play, victor: Force, rider: Force) -> None:
    rider.dragon_fate = "dead"
    _keep_alive(rider)
    record(play, f"{victor.title} kills {rider.beast}.", "fall")
    if rider.landed:
        fall(play, rider, "success")
    else:
        play.state.next(Step("fall", rider.id))


def fall(play: Play, rider: Force, grade: Grade) -> None:
    """The landing of a rider whose dragon is dead."""
    if grade in SUCCESSES:
        rider.status = "unconscious"
        record(play, f"{rider.name} lies unconscious beside {rider.beast}, but alive.")
    else:
        rider.status = "dead"
        record(play, f"{rider.name} dies with {rider.beast}.")


def _keep_alive(force: Force) -> None:
    """A shared bar runs to 0, but it is the landing that decides whether the rider does."""
    force.wounds = min(force.wounds, force.health - 1)
