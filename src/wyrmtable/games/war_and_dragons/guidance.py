"""Who is awaited, and what each seat should do now."""

from wyrmtable.engine import REFEREE, Awaited, counted, listed, played, shared
from wyrmtable.games.war_and_dragons import narration
from wyrmtable.games.war_and_dragons.rules import rounds, rungs, sides
from wyrmtable.games.war_and_dragons.state import (
    Asked,
    Battle,
    Chase,
    Fate,
    FriendlyFire,
    LastStand,
    Look,
    Mercy,
    Range,
    Response,
    Roll,
)


def asked_of(look: Look, question: Asked) -> list[Awaited]:
    match question:
        case Response():
            return [Awaited(force.id, "answer the hits") for force in sides.spokesmen(look, question.side)]
        case Roll() if question.thrown:
            return [Awaited(REFEREE, "grade the roll")]
        case Roll():
            return [Awaited(question.step.force, "roll")]
        case FriendlyFire():
            return [Awaited(REFEREE, "name the nearest ally")]
        case Chase():
            return [Awaited(question.force, "chase or let go")]
        case Mercy():
            return [Awaited(question.force, "spare or pursue")]
        case LastStand():
            return [Awaited(question.force, "stand or break")]
        case Range():
            return [Awaited(question.force, "choose where to land")]
        case Fate():
            return [
                Awaited(question.force or REFEREE, f"decide {look.state.force(question.target).name}’s fate")
            ]


def awaited(look: Look) -> list[Awaited]:
    unjudged = any(request.status == "requested" for request in look.state.preparations)
    if unjudged and look.is_referee:
        return [Awaited(REFEREE, "judge a story request"), *awaited_openly(look)]
    return awaited_openly(look)


@shared
def awaited_openly(look: Look) -> list[Awaited]:
    battle = look.state
    if battle.questions:
        return [entry for question in reversed(battle.questions) for entry in asked_of(look, question)]
    if battle.climb and battle.climb.is_between:
        players = [seat.id for seat in look.room.seats if seat.role == "player" and look.room.solo]
        return [Awaited(who, "choose a respite") for who in players or [REFEREE]]
    if battle.stage == "muster" and look.room.solo:
        return [Awaited(seat.id, "begin the battle") for seat in look.room.seats if seat.role == "player"]
    if battle.stage == "muster":
        return [Awaited(REFEREE, "begin the battle")]
    if owing := rounds.owing(look):
        return [Awaited(force.id, "give orders") for force in owing]
    if battle.stage == "orders":
        return [Awaited(REFEREE, "end the day" if rounds.is_decided(battle) else "resolve the round")]
    return []


@shared
def prompt(look: Look) -> str:
    battle = look.state
    if battle.climb and battle.climb.is_between:
        return "There is a month before the next battle. How is it spent?"
    if battle.climb and battle.climb.ending:
        return battle.climb.ending[0]
    if battle.stage == "over":
        return f"{narration.outcome_in_words(battle)}."
    if look.role == "spectator":
        return "The hosts are gathering." if battle.stage == "muster" else ""
    if battle.stage == "muster":
        return _muster_prompt(look)
    if battle.questions:
        hit = [f for asked in battle.open(Response) for f in sides.spokesmen(look, asked.side)]
        return "Your side is hit. How do you answer?" if any(look.plays(f.id) for f in hit) else ""
    if mine := [force.name for force in rounds.owed_by(look)]:
        if sides.may_prepare(battle):
            return f"Prepare in secret if you wish, then give orders for {listed(mine)}."
        if until := rungs.rearguard(look):
            aim = f"hold on until round {until}" if battle.round < until else "it is time to get away"
            return f"Round {battle.round}: {aim}. Give orders for {listed(mine)}."
        return f"Round {battle.round}: give orders for {listed(mine)}."
    return ""


def _muster_prompt(look: Look) -> str:
    battle = look.state
    if look.room.in_campaign and not (battle.forces if look.is_referee else played(look)):
        at_table = look.is_referee or not look.room.needs_approval
        return f"Bring a force from the campaign’s page{', or make one here' if at_table else ''}."
    if not battle.forces:
        return f"{'Choose a battle, or bring' if look.is_referee or look.room.solo else 'Bring'} a force."
    if look.is_referee:
        waiting = sum(request.status == "requested" for request in battle.preparations)
        return (
            f"Judge {counted(waiting, 'story request')}." if waiting else "Begin when both sides are ready."
        )
    if battle.climb and not played(look):
        return f"Take command of a force of {battle.side_name(1)}."
    if not played(look):
        return "Take command of a force. That chooses your side."
    if sides.is_unprepared(look):
        return "Prepare before the battle: dig in, and choose an army to outflank."
    return f"Prepare in secret if you wish, {'then begin' if look.room.solo else 'until Staff begin'}."


def situation(battle: Battle, question: Asked) -> tuple[str, str]:
    """What has happened, and what hangs on the answer."""
    if isinstance(question, Roll):
        stakes = {
            "landing": "Succeed and take 1 wound (none on a critical). Fail and take 2 (or 4).",
            "fall": "Succeed and the rider lives, unconscious. Fail and the rider dies.",
            "kill": "A hit kills the dragon.",
            "escape": "Fail and the pursuer strikes to kill." if question.step.target else "",
        }
        return narration.describe(battle, question.step), stakes.get(question.step.kind, "")
    if isinstance(question, Response):
        blows = [
            f"{battle.force(hit.target).title} faces {counted(hit.wounds, 'wound')} "
            f"from {battle.force(hit.attacker).name}."
            for hit in sides.negatable_hits(battle, question.side)
        ]
        return " ".join(blows), "A side is asked whether or not it has a defence."
    if isinstance(question, Fate):
        return f"{battle.force(question.target).name} is found on the field.", ""
    force = battle.force(question.force)
    match question:
        case FriendlyFire():
            return f"The fire of {force.beast} goes astray.", "The nearest allied force takes 1 wound."
        case Chase():
            return f"{battle.force(question.target).title} is fleeing from {force.name}.", ""
        case Mercy():
            return f"{battle.force(question.target).title} is at {force.name}’s mercy.", ""
        case LastStand():
            return f"{force.title} has no morale left.", ""
        case Range():
            return f"{force.name} can choose where to come down.", ""
