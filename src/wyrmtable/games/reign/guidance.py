"""Who is awaited, and what to tell each seat to do."""

from wyrmtable.engine import REFEREE, Awaited, played
from wyrmtable.games.reign.actions.agreeing import proposed
from wyrmtable.games.reign.actions.muster import why_not_ready
from wyrmtable.games.reign.actions.sheets import needs_fighter
from wyrmtable.games.reign.narration import verdict
from wyrmtable.games.reign.rules import climbing, prepared, roster
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS
from wyrmtable.games.reign.state import (
    Asked,
    Contest,
    Fate,
    Look,
    Proposal,
    Reign,
    StoryOrder,
    Surrender,
)

_ROLLS = {"attack": "defend", "ambush": "roll Awareness", "retreat": "pursue or let go"}


def awaited(look: Look) -> list[Awaited]:
    state, fight = look.state, look.state.fight
    if state.questions:
        return [one for question in pressing(state) for one in _awaited_by(state, question)]
    if state.climb and state.climb.is_between:
        alive = [fighter.id for fighter in climbing.survivors(state)]
        choosers = [who for who in alive if not look.is_piloted(who)] or alive[:1]
        return [Awaited(who, "choose a respite") for who in choosers]
    if fight.stage == "initiative":
        return [Awaited(who.id, "roll Initiative") for who in fight.ladder if who.roll is None]
    if fight.stage == "muster" and look.room.pace == "post":
        return [Awaited(who, "begin the fight") for who in _marshals(look)]
    who = fight.current()
    return [Awaited(who.id, "act")] if who else []


def _marshals(look: Look) -> list[str]:
    """Who should get a muster moving: Staff, or else the players in it, or else all the players."""
    if roster.is_staffed(look):
        return [REFEREE]
    present = [seat.id for seat in look.room.seats if seat.role == "player" and not seat.away]
    mustered = {look.state.control.get(who.id) for who in look.state.fight.ladder}
    return [seat for seat in present if seat in mustered] or present


def pressing(state: Reign) -> list[Asked]:
    """Dice that are down come before any surrender."""
    contest = state.latest(Contest)
    return [contest] if contest else state.questions[::-1]


def _awaited_by(state: Reign, question: Asked) -> list[Awaited]:
    match question:
        case Contest():
            return [Awaited(who, _ROLLS[question.kind]) for who in question.waiting]
        case Fate(plea="awaited"):
            return [Awaited(question.who, "say whether they yield")]
        case Fate():
            staff = [Awaited(REFEREE, "rule on the kill")] if question.leave == "asked" else []
            return [*staff, Awaited(question.to, f"decide {state.name(question.who)}’s fate")]
        case Surrender() if question.terms:
            return [Awaited(REFEREE, f"settle {state.name(question.who)}’s surrender")]
        case Surrender():
            return [Awaited(question.to, f"answer {state.name(question.who)}’s surrender")]
        case _:
            return [Awaited(question.to, f"answer {state.name(question.who)}")]


def prompt(look: Look) -> str:
    state, fight = look.state, look.state.fight
    if state.questions:
        return next(filter(None, (_asks(look, question) for question in pressing(state))), "")
    if not look.is_referee and needs_fighter(look):
        if look.room.needs_approval:
            return "Bring a fighter from the campaign’s page."
        if kept_out := [f.id for f in played(look) if not (f.dead or f.beast)]:
            return f"{roster.why_unfit(look, kept_out[-1])} Meanwhile, take another fighter."
        return "Take a ready-made fighter, or make your own."
    if fight.stage == "muster":
        if look.role == "spectator":
            return "The sides are mustering."
        if state.climb and any(map(look.plays, roster.lurking(look))):
            return "They have not seen you. Spring the Ambush."
        if fight.prepared and why_not_ready(state) and fight.standing("first"):
            if look.is_referee and prepared.held(fight):
                return "Bring on those in hiding when the story calls for them."
            return (
                "Begin when you are ready to go on."
                if prepared.is_ready(look)
                else "Staff are setting the scene."
            )
        if why_not_ready(state) and look.room.in_campaign:
            return "Each side needs a fighter. Others can be brought from the campaign’s page."
        if why_not_ready(state):
            return "Put a fighter on each side, or challenge someone to a duel."
        return "Begin the fight when the sides are right."
    if fight.stage == "initiative":
        mine = [who for who in fight.ladder if who.roll is None and look.plays(who.id)]
        if state.set_aside and len(fight.ladder) == 2 and [who.side for who in mine] == ["second"]:
            challenger = state.name(fight.foes(mine[0])[0].id)
            return f"{challenger} wants a duel. Roll Initiative to accept, or stand aside."
        if mine and look.room.in_campaign and look.room.solo:
            return "Roll Initiative to accept this fight, or stand aside."
        return "Roll Initiative." if mine else ""
    who = fight.current()
    if who and look.plays(who.id):
        name = state.name(who.id)
        if who.surprised:
            return f"{name} is ambushed: take Defense or Retreat."
        if fight.free:
            return f"{name} has a free round."
        if who.side == "first" and climbing.must_escape(look):
            return f"Get away, {name}: {who.marks} of {ESCAPE_MARKS} so far."
        if who.to_describe and not (look.is_referee or state.climb):
            return f"Describe the blow, {name}, and act."
        return f"Your turn, {name}."
    if fight.stage == "over":
        if state.climb and state.climb.is_between:
            return "There is a week before the next fight. How is it spent?"
        return state.climb.ending[0] if state.climb and state.climb.ending else verdict(state)
    if not look.is_referee and any(c.to_describe and look.plays(c.id) for c in fight.ladder) and who:
        return f"Your turn to describe the blow, while {state.name(who.id)} acts."
    return ""


def _asks(look: Look, question: Asked) -> str:
    name = look.state.name
    match question:
        case Contest() if any(map(look.plays, question.waiting)):
            who, total = name(question.roll.who), question.roll.total
            return {
                "attack": f"{who} attacks with {total}. Defend!",
                "ambush": f"{who} tries an Ambush with {total}. Roll Awareness.",
                "retreat": f"{who} retreats with {total}. Do you pursue?",
            }[question.kind]
        case Fate(plea="awaited"):
            return f"{name(question.who)} is down. Do you yield?" if look.plays(question.who) else ""
        case Fate(leave="asked") if look.is_referee:
            return f"May {name(question.to)} kill {name(question.who)}?"
        case Fate() if look.plays(question.to):
            return f"{name(question.who)} is at your mercy."
        case Surrender(terms=None) if look.plays(question.to):
            return f"{name(question.who)} offers to surrender. Do you accept?"
        case Proposal() if look.plays(question.to):
            return f"May {name(question.who)} {proposed(look.state, question)}?"
        case StoryOrder() if look.plays(question.to):
            return f"{name(question.who)} says the order is plain from the story. Is it?"
    return ""
