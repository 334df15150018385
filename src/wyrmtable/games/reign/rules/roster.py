"""The lasting roster, and the way from it into a fight."""

from wyrmtable.engine import AUTOPILOT, Audience, counted, name_for, shared
from wyrmtable.games.reign.rules import health
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import Combatant, Look, Lurker, Play, Reign, Side

MOST_COMBATANTS = 24


@shared
def availability(look: Look) -> object:
    """The inputs of any section that asks only who is on the roster, who is fit and who is in the fight."""
    fight, now = look.state.fight, look.room.now
    fighters = [
        (f.id, f.name, f.offstage, f.dead, f.captor, f.felled and health.health_at(f, now) == 0)
        for f in look.state.characters
    ]
    return fighters, fight.stage, [(who.id, who.side, who.status) for who in fight.ladder]


@shared
def lurking(look: Look) -> dict[str, Lurker]:
    """Those whom the seat knows to be lying in wait."""
    return {lurker.id: lurker for lurker in look.state.fight.lurkers if look.hears(lurker.audience)}


@shared
def by_name(look: Look) -> dict[str, Fighter]:
    return {fighter.name: fighter for fighter in look.state.fighters.values() if not fighter.offstage}


def musters(look: Look, who: str) -> bool:
    """Whether the seat may send this fighter in or out. With no Staff, players place the autopilot's."""
    if look.is_referee or look.plays(who):
        return True
    climb = look.state.climb
    if climb and not climb.outcome and who in look.state.fighters and look.state.fighters[who].npc:
        return False
    return look.room.solo and look.is_piloted(who) and not is_someones(look, who)


def is_someones(look: Look, who: str) -> bool:
    """Whether they have a life in a campaign, as a member's or as Staff's, whoever plays them here."""
    return look.room.in_campaign and not (who in look.state.fighters and look.state.fighters[who].extra)


def is_unstaffed_alone(look: Look) -> bool:
    """Whether players make Staff's small calls. In a campaign those wait for Staff."""
    return look.room.solo and not look.room.in_campaign


def why_closed(look: Look) -> str | None:
    """To roll Initiative is to accept the odds, and in a campaign only Staff may change them afterwards."""
    fight = look.state.fight
    if not (look.room.in_campaign and look.room.solo) or fight.stage == "muster":
        return None
    if fight.stage == "initiative" and not any(who.roll and is_person(look, who.id) for who in fight.ladder):
        return None
    return why_over(look.state) or "This fight has begun, and nobody can join it unless Staff referee."


def why_no_extra(look: Look, side: Side) -> str | None:
    """Why this seat cannot put a foe from a template on that side."""
    if look.is_referee or not look.room.in_campaign:
        return None
    if any(is_someones(look, who.id) for who in look.state.fight.ladder if who.side == side):
        return "In a campaign, only Staff can give anyone’s character an ally."
    return None


def insiders(look: Look, who: str, side: Side) -> Audience:
    """A fighter's player, and Staff unless they are playing the other side."""
    foes = (c.id for c in look.state.fight.ladder if c.side != side)
    staff = look.room.referee.id
    impartial = all(look.controller(foe).id != staff and not look.is_away(foe) for foe in foes)
    return Audience(referee=impartial or look.controller(who).id == staff, characters=(who,))


def why_unknown(look: Look, who: str) -> str | None:
    fighter = look.state.fighters.get(who)
    if fighter is None or (fighter.offstage and not look.is_referee):
        return "There is no such fighter at this table."
    return None


def why_unfit(look: Look, who: str) -> str | None:
    return why_unknown(look, who) or why_out(look.state.fighters[who], look.room.now)


def why_out(fighter: Fighter, now: float) -> str | None:
    if fighter.dead:
        return f"{fighter.name} is dead."
    if fighter.captor:
        return f"{fighter.name} is held captive by {fighter.captor}."
    return None if health.health_at(fighter, now) else f"{fighter.name} must heal first."


def why_kept_out(look: Look, who: str) -> str | None:
    """Why this seat cannot bring the fighter into the present fight."""
    if who in look.state.fight.backed_out and not look.is_referee:
        return f"{look.state.name(who)} stood aside after rolling, and sits this fight out."
    closed = None if look.is_referee else why_closed(look)
    return why_unfit(look, who) or why_no_room(look.state) or closed


def is_out(fighter: Fighter) -> bool:
    """Whether they cannot take a side. Their wounds must have been reckoned up to now."""
    return fighter.dead or fighter.felled or bool(fighter.captor)


def why_over(state: Reign) -> str | None:
    return "This fight is over." if state.fight.stage in ("aftermath", "over") else None


def why_not_fighting(state: Reign) -> str | None:
    return None if state.fight.stage == "fighting" else "No round is being fought."


def why_no_room(state: Reign) -> str | None:
    if reason := why_over(state):
        return reason
    full = len(state.fight.ladder) >= MOST_COMBATANTS
    return f"A fight holds {MOST_COMBATANTS} at most." if full else None


def is_engaged(state: Reign, who: str) -> bool:
    return state.fight.stage not in ("muster", "over") and state.fight.find(who) is not None


def place(state: Reign, fighter: Fighter, side: Side) -> Combatant:
    """Puts a fighter on the ladder. A latecomer acts from the next round."""
    fight = state.fight
    if fighter.offstage:
        fighter.offstage = False
        fighter.name = name_for(state, fighter, fighter.name)
    combatant = Combatant(fighter.id, side, acted=fight.stage == "fighting", came=fight.round)
    if fighter.companion and (beast := beast_of(state, fighter.id)):
        if fight.find(beast.id):
            combatant.companion = "fights"
        elif is_out(beast):
            combatant.companion = "stays"
    if fighter.keeper and (keeper := fight.find(fighter.keeper)):
        keeper.companion = "fights"
    fight.ladder.append(combatant)
    if fight.lurkers:
        combatant.lurked = any(lurker.id == fighter.id for lurker in fight.lurkers)
        fight.lurkers = [lurker for lurker in fight.lurkers if lurker.id != fighter.id]
    return combatant


def unplace(state: Reign, who: str) -> None:
    """Takes a fighter, and any beast of theirs, out of a fight that has not begun."""
    fight = state.fight
    fight.ladder = [c for c in fight.ladder if who not in (c.id, state.fighters[c.id].keeper)]
    fight.lurkers = [lurker for lurker in fight.lurkers if lurker.id != who]
    fight.free = [other for other in fight.free if fight.find(other)]
    if keeper := fight.find(state.fighters[who].keeper):
        keeper.companion = "stays" if is_out(state.fighters[who]) else "helps"


def beast_of(state: Reign, keeper: str) -> Fighter | None:
    return next((fighter for fighter in state.fighters.values() if fighter.keeper == keeper), None)


def strike_off(state: Reign, who: str) -> None:
    unplace(state, who)
    del state.fighters[who]
    state.control.pop(who, None)
    if beast := beast_of(state, who):
        beast.keeper = ""


def mend_all(play: Play) -> None:
    state = play.state
    wounded = [f for f in state.characters if f.wounds or f.mending.wounds]
    for fighter in wounded:
        if health.is_reckoned(fighter, state.rulings, play.room.now):
            continue
        was_down = fighter.felled
        if healed := health.reckon(fighter, state.rulings, play.room.now):
            text = f"{fighter.name} has healed {counted(healed, 'wound')}."
            play.tell(text, "rule", audience=fighter.who_knows)
        elif was_down and not fighter.felled:
            revive(state, fighter.id)


def revive(state: Reign, who: str) -> None:
    combatant = state.fight.find(who)
    if combatant and combatant.status == "down" and state.fight.stage == "fighting":
        combatant.status = "fighting"


def is_staffed(look: Look) -> bool:
    return not look.room.solo and not look.room.referee.away


def is_expendable(look: Look, who: str) -> bool:
    """Whether the autopilot may kill them, or give leave to."""
    return not (is_person(look, who) or is_someones(look, who))


def is_person(look: Look, who: str) -> bool:
    """Whether a player has this fighter, rather than Staff or the autopilot."""
    controller = look.controller(who)
    return controller.role == "player" and controller.id != AUTOPILOT
