"""Who is awaited, and what each seat should do now."""

from collections.abc import Iterator

from wyrmtable.engine import REFEREE, Awaited, shared
from wyrmtable.games.why_dragon import state
from wyrmtable.games.why_dragon.actions.endings import telling_task
from wyrmtable.games.why_dragon.narration import MOVE_NAMES
from wyrmtable.games.why_dragon.rules import approaches, rolls, spotlight, totals
from wyrmtable.games.why_dragon.rules.hunters import least_spotlight, my_hunters, why_not_reach
from wyrmtable.games.why_dragon.rules.mechanics import LEVEL_UP_XP
from wyrmtable.games.why_dragon.state import Challenge, Hunt, Look, Roll

_TASKS: dict[type, str] = {
    state.SandChoice: "choose what the Sand does",
    state.Consumed: "choose a fate",
    state.Praise: "praise another Hunter’s deed",
    state.Spend: "spend 1 XP",
    state.Opening: "choose what to go for",
    state.Cost: "choose the cost",
    state.Temptation: "follow a Goal or resist it",
    state.Bargain: "answer the Dragon",
    state.Lull: "rest, then press on",
    state.Challenge: "Face Fury",
}


_CHOICES: dict[type, str] = {
    state.SandChoice: "Your Sand flies true. What does it do?",
    state.Consumed: "The fire has you. Do you die, or live on?",
    state.Praise: "Whose deed do you praise?",
    state.Cost: "You can do it, at a cost. What will you pay?",
    state.Temptation: "Your Goal is calling. Do you follow it?",
    state.Bargain: "The Dragon makes an offer. Do you take it?",
    state.Lull: "Catch your breath, and press on when you are ready.",
}


@shared
def awaited(look: Look) -> list[Awaited]:
    return list(_awaited(look))


def _awaited(look: Look) -> Iterator[Awaited]:
    hunt = look.state
    openly_asked = any(question.audience is None for question in hunt.questions)
    if hunt.hunting and look.room.pace == "post" and not openly_asked:
        yield from _awaited_between_rolls(look)
    for question in reversed(hunt.questions):
        match question:
            case Roll():
                if question is rolls.live_roll(hunt):
                    yield from _awaited_on_roll(look, question)
            case state.Consequence():
                name = hunt.hunter(question.hunter).name
                tasks = {
                    "miss": "make a move",
                    "partial": f"name {name}’s cost",
                    "full": f"say how {name} falls short",
                }
                yield Awaited(REFEREE, tasks[question.result])
            case state.GoalClaim():
                yield Awaited(REFEREE, f"judge {hunt.hunter(question.hunter).name}’s claim to XP")
            case state.Telling():
                yield Awaited(question.hunter or REFEREE, telling_task(hunt, question))
            case state.Toast():
                yield Awaited(question.seat, "raise a Toast")
            case state.Crossroads():
                for seat in look.room.seats:
                    if seat.role == "player":
                        yield Awaited(seat.id, "bring a new Hunter, or let the story end")
            case Challenge() if any(getattr(other, "facing", None) for other in hunt.questions):
                pass
            case _:
                yield Awaited(question.hunter, _TASKS[type(question)])


def _awaited_between_rolls(look: Look) -> Iterator[Awaited]:
    """Live, people see for themselves whose word is next. By post they must be told."""
    hunt = look.state
    players = [seat for seat in look.room.seats if seat.role == "player" and not seat.away]
    if players and not hunt.hunters:
        for seat in players:
            yield Awaited(seat.id, "choose a Hunter")
    elif hunter := spotlight.holder(look):
        yield Awaited(hunter.id, "act")
    elif not look.room.solo:
        yield Awaited(REFEREE, "say what happens next" if hunt.hunters else "gather the Hunters")


def _awaited_on_roll(look: Look, roll: Roll) -> Iterator[Awaited]:
    if roll.dice and totals.result(look.state, roll) == "miss":
        for hunter in rolls.could_react(look, roll):
            if look.is_piloted(hunter.id):
                yield Awaited(hunter.id, "Jump in")
    yield Awaited(roll.hunter, "settle the roll" if roll.dice else "roll")
    reaction = "Jump in" if totals.can_improve(look.state, roll) else "Throw Sand"
    for hunter in rolls.holding(look, roll):
        yield Awaited(hunter.id, f"{reaction} or stay out")


def stakes(hunt: Hunt, challenge: Challenge) -> str:
    if approaches.is_whole_scale(hunt, challenge):
        return f"On 10+, you {challenge.aim} {hunt.barrier(challenge.barrier).name}. A 7–9 only cracks it."
    if challenge.aim in ("destroy", "take"):
        return f"On 7+, you {challenge.aim} {hunt.barrier(challenge.barrier).name}."
    if challenge.prize:
        return f"On 7+, you win {challenge.prize.name}."
    return {
        "survive": "On 7+, you get through.",
        "escape": "On 7+, you break free.",
        "unveil": "On 7+, you learn a Secret.",
        "kill": "On 7+, the blow lands.",
        "flee": "On 7+, you get away.",
    }[challenge.aim]


@shared
def prompt(look: Look) -> str:
    """Empty where the line about who is awaited says it best."""
    hunt = look.state
    if hunt.stage == "over":
        return "The story is told."
    if look.role == "spectator":
        return ""
    if choice := _own_choice(look):
        return choice
    if not hunt.hunting:
        return ""
    if roll := rolls.live_roll(hunt):
        return _prompt_on_roll(look, roll)
    return _dm_prompt(look) if look.is_referee else _player_prompt(look)


def _own_choice(look: Look) -> str:
    """The latest question, as it is put to the person who must answer it."""
    hunt = look.state
    for question in reversed(hunt.questions):
        if isinstance(question, Roll):
            break
        if isinstance(question, state.GoalClaim) and look.is_referee:
            hunter = hunt.hunter(question.hunter)
            return f"Did {hunter.named_goal} lead {hunter.name} into danger?"
        if isinstance(question, state.Toast) and look.is_seat(question.seat):
            return "Raise a Toast: one Wish, and one Highlight."
        if isinstance(question, state.Crossroads) and not look.is_referee:
            return "No Hunter is left. Bring another, or let the story end."
        who = getattr(question, "hunter", None)
        if who is None or not look.plays(who):
            continue
        if isinstance(question, state.Opening):
            if any(not scale.secret for scale in hunt.standing("scale")):
                return "An opening! Its Scales must fall before it can."
            return "No Scale in sight. Strike now, or make it safer first?"
        if isinstance(question, state.Spend):
            return f"{hunt.hunter(who).name} has {hunt.hunter(who).xp} XP to spend. Choose one thing."
        if isinstance(question, state.Telling) and hunt.hunting and not look.room.solo:
            return "It works. What else catches fire?"
        if type(question) in _CHOICES:
            return _CHOICES[type(question)]
    return ""


def _prompt_on_roll(look: Look, roll: Roll) -> str:
    hunt = look.state
    name, move = hunt.hunter(roll.hunter).name, MOVE_NAMES[roll.move]
    if not roll.dice:
        if look.plays(roll.hunter):
            return (
                "Sand in your eyes! Roll anyway, or stop for 1 XP."
                if roll.may_stop
                else f"{move}: roll, or back out."
            )
        return f"{name} is about to {move}."
    if not totals.can_improve(hunt, roll):
        return f"{name} succeeds, unless someone Throws Sand."
    missed = totals.result(hunt, roll) == "miss" and not approaches.is_forced_through(hunt, roll)
    if look.plays(roll.hunter):
        return (
            "A miss, so far. Take it, or change your luck?"
            if missed
            else "It works, at a cost. Accept that, or push for more?"
        )
    if missed and any(look.plays(hunter.id) for hunter in rolls.could_react(look, roll)):
        return f"{name} is about to miss. Will you Jump in?"
    return ""


def _dm_prompt(look: Look) -> str:
    hunt = look.state
    if consequence := hunt.latest(state.Consequence):
        name = hunt.hunter(consequence.hunter).name
        return {
            "miss": f"{name} missed. Make a move.",
            "partial": f"{name} rolled a 7–9. What does it cost?",
            "full": f"Sand diminishes {name}’s 10+. How does it fall short?",
        }[consequence.result]
    if hunt.questions or spotlight.holder(look):
        return ""
    if not hunt.barriers and hunt.dragon is None:
        return "Choose a Dragon, deal one, or write your own."
    if not hunt.hunters:
        if look.room.in_campaign:
            return "Wait for the Hunters."
        return "Invite your players. Each makes a Hunter."
    if all(hunter.fled or hunter.fate != "none" for hunter in hunt.hunters):
        return "No Hunter is left. Wait for new ones, or end the hunt."
    if not any(hunter.active and not hunter.consumed for hunter in hunt.hunters):
        return "Every Hunter is down or consumed. Start a new scene, or is this defeat?"
    if hunt.scene == 0 and not any(hunter.rolls for hunter in hunt.hunters):
        return "Open the first scene, in the thick of it."
    if not hunt.standing("scale") and any(barrier.kind == "scale" for barrier in hunt.barriers):
        return "No Scale is standing. A killing blow could land now."
    if spotlight.is_tracked(look):
        return "Say what happens next, then ask a Hunter what they do."
    quiet = least_spotlight(look)
    return f"Describe the danger. What does {quiet.name} do?" if quiet else "Describe the danger."


def _is_awaited(look: Look) -> bool:
    return any(look.is_seat(entry.who) or look.plays(entry.who) for entry in awaited(look))


def _player_prompt(look: Look) -> str:
    hunt = look.state
    mine = my_hunters(look)
    if hunt.questions and not hunt.latest(Challenge) and _is_awaited(look):
        return ""
    if not mine:
        played = any(look.plays(hunter.id) for hunter in hunt.hunters)
        if look.room.needs_approval:
            left = "Your Hunter has left the hunt. " if played else ""
            return f"{left}You can bring a Hunter from the campaign’s page."
        return (
            "Your Hunter has left the hunt. You may bring another."
            if played
            else "Why would you fight a dragon? Choose a Hunter."
        )
    if not any(hunter.active for hunter in mine):
        return "You have Turned to Ash. You need help, or a new scene."
    if (challenge := hunt.latest(Challenge)) and not hunt.latest(state.Cost):
        if look.plays(challenge.hunter):
            return "What do you do?"
        faced_by = hunt.hunter(challenge.hunter)
        if challenge.aim == "flee" or all(why_not_reach(hunter, faced_by) for hunter in mine):
            return f"{faced_by.name} must face this alone."
        return f"It falls to {faced_by.name}, unless you step in."
    if opening := hunt.latest(state.Opening):
        return f"The opening is {hunt.hunter(opening.hunter).name}’s, unless you step in."
    if hunt.questions:
        return ""
    if not hunt.resting and spotlight.is_tracked(look):
        lit = spotlight.holder(look)
        return f"What does {lit.name} do? If it is dangerous, Face Fury." if lit in mine and lit else ""
    if not hunt.resting:
        return "Say what you do. If it is dangerous, Face Fury."
    if any(hunter.xp >= LEVEL_UP_XP for hunter in mine):
        return "A moment of rest. You can Level Up."
    return "A moment of rest. What do you talk about?"
