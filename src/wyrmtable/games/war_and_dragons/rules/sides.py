"""Who is on which side, what they may know, and their prepared defences."""

from msgspec.structs import replace

from wyrmtable.engine import AUTOPILOT, Audience, played, shared
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Battle, Hit, Look, Preparation


def knows(look: Look, side: int) -> bool:
    return look.is_referee or any(look.plays(force.id) for force in look.state.host(side))


def audience(battle: Battle, side: int) -> Audience:
    return Audience(characters=tuple(force.id for force in battle.host(side)))


@shared
def open_field(look: Look) -> list[Force]:
    """The forces without their sealed orders, as the inputs of whatever those orders leave unchanged."""
    return [replace(force, order=None) for force in look.state.forces]


def may_join(look: Look, side: int) -> bool:
    opponents = [seat for seat, sworn in look.state.sworn.items() if sworn != side]
    return look.is_referee or not any(map(look.is_seat, opponents))


def why_not_reinforce(look: Look) -> str | None:
    """A player brings one force at a time, except while setting up a table that has no Staff."""
    stage = look.state.stage
    if stage not in ("muster", "orders"):
        return "A new force can join only between rounds."
    if not look.is_referee and (reason := why_closed(look)):
        return reason
    free_hand = look.is_referee or (look.room.solo and stage == "muster" and not look.room.in_campaign)
    if not free_hand and any(force.on_the_field for force in played(look)):
        return "A player brings one force at a time."
    return None


def is_opening(battle: Battle) -> bool:
    """Whether it is waiting for its first orders."""
    return battle.stage == "orders" and battle.round == 1


def may_prepare(battle: Battle) -> bool:
    return battle.stage == "muster" or (battle.prepares_late and is_opening(battle))


def is_unprepared(look: Look) -> bool:
    """Whether the seat is about to take a ladder's host into battle with nothing prepared."""
    battle = look.state
    if not (battle.climb and look.room.solo and battle.stage == "muster"):
        return False
    commands = any(force.side == 1 and has_player(look, force) for force in played(look))
    return commands and all(battle.force(made.owner).side != 1 for made in battle.preparations)


def why_closed(look: Look) -> str | None:
    """To give an order is to accept the odds, and in a campaign only Staff may change them afterwards."""
    battle = look.state
    if not (look.room.in_campaign and look.room.solo) or battle.stage == "muster":
        return None
    if is_opening(battle) and not any(force.order and has_player(look, force) for force in battle.forces):
        return None
    return "This battle has begun, and nobody can join it unless Staff referee."


def swear_in(battle: Battle) -> None:
    """A seat's side changes only if Staff leave it with nothing but forces of the other."""
    held: dict[str, list[int]] = {}
    for force in battle.forces:
        seat = battle.control.get(force.id, AUTOPILOT)
        if seat != AUTOPILOT:
            held.setdefault(seat, []).append(force.side)
    for seat, sides in held.items():
        if battle.sworn.get(seat) not in sides:
            battle.sworn[seat] = sides[0]


def has_player(look: Look, force: Force) -> bool:
    seat = look.controller(force.id)
    return seat.role == "player" and seat.id != AUTOPILOT


def is_abandoned(look: Look, force: Force) -> bool:
    """Whether its player is away with no Staff to stand in, and is keeping another player waiting."""
    return (
        look.room.solo
        and look.is_away(force.id)
        and any(has_player(look, other) and not look.is_away(other.id) for other in look.state.forces)
    )


def is_watched(look: Look, side: int) -> bool:
    """Whether anyone at the table could learn something from the side not being asked."""
    return any(s.role != "referee" and look.state.sworn.get(s.id) != side for s in look.room.seats)


def standing(battle: Battle) -> list[int]:
    """The sides that still have something fighting."""
    return sorted({force.side for force in battle.forces if force.status == "fighting"})


def spokesmen(look: Look, side: int) -> list[Force]:
    """Those who answer for a side. Everyone sees who is awaited, so it cannot depend on who has a defence."""
    host = look.state.host(side)
    present = [force for force in host if has_player(look, force) and not look.is_away(force.id)]
    return present or [force for force in host if not look.is_piloted(force.id)][:1] or host[:1]


def might_defend(battle: Battle, side: int) -> bool:
    """Whether, for all that the enemy knows, the side could still call a defence."""
    used = [force.defence_used for force in battle.host(side)]
    return not (all(used) if battle.rulings.defence_per_commander else any(used))


def ready_defences(battle: Battle, side: int) -> list[Preparation]:
    return [
        preparation
        for preparation in battle.preparations
        if preparation.kind == "defence"
        and preparation.status == "approved"
        and (owner := battle.force(preparation.owner)).side == side
        and not owner.defence_used
        and might_defend(battle, side)
    ]


def negatable_hits(battle: Battle, side: int) -> list[Hit]:
    return [
        hit
        for hit in battle.hits
        if hit.negatable and (target := battle.force(hit.target)).side == side and target.on_the_field
    ]
