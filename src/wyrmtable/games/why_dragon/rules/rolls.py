"""The life of a roll: declared, rolled, open to reactions, settled."""

from wyrmtable.chance import Die
from wyrmtable.engine import shared
from wyrmtable.games.why_dragon.narration import MOVE_NAMES, tell_throw
from wyrmtable.games.why_dragon.rules import mechanics, spotlight
from wyrmtable.games.why_dragon.rules.approaches import approach_of, is_forced_through
from wyrmtable.games.why_dragon.rules.hunters import mark_xp, raise_pyre, why_not_act, why_not_reach
from wyrmtable.games.why_dragon.rules.mechanics import Dice
from wyrmtable.games.why_dragon.rules.totals import can_improve, result
from wyrmtable.games.why_dragon.sheet import Hunter, Stat
from wyrmtable.games.why_dragon.state import (
    Challenge,
    Consequence,
    Hunt,
    Look,
    Move,
    Play,
    Roll,
    SandChoice,
    Telling,
)


def live_roll(hunt: Hunt) -> Roll | None:
    """The roll that can be acted on. One that is being Sanded waits."""
    live = None
    for question in hunt.questions:
        match question:
            case SandChoice():
                return None
            case Roll():
                live = question
    return live


def sand_target(hunt: Hunt) -> Roll | None:
    return live_roll(hunt) or hunt.fresh_success


def declare(play: Play, hunter: Hunter, move: Move, stat: Stat | None, danger: Stat | None = None) -> Roll:
    hunt = play.state
    challenge = None if move == "throw_sand" else hunt.latest(Challenge)
    roll = Roll(
        hunter.id,
        move,
        stat,
        bonus=hunter.pyre if stat is None else hunter.stat(stat),
        danger=danger or (challenge.danger if challenge else stat or "body"),
        facing=challenge.id if challenge else None,
    )
    if play.room.pace != "post" and not play.room.solo:
        # The DM has evidently answered aloud, so reminders do not pile up.
        for consequence in hunt.open(Consequence):
            if consequence.hunter == hunter.id:
                hunt.drop(consequence)
    if play.room.pace != "post":
        for telling in hunt.open(Telling):
            if telling.hunter == hunter.id:
                hunt.drop(telling)
    hunt.resting = False
    hunt.fresh_success = None
    spotlight.return_to_dm(play, hunter)
    hunt.ask(roll)
    return roll


def throw_dice(play: Play, roll: Roll) -> None:
    hunter = play.state.hunter(roll.hunter)
    hunter.rolls += 1
    if roll.stat is not None:
        roll.bonus = hunter.stat(roll.stat)
    roll.dice = as_dice(play, mechanics.roll(play.chance.named(f"{hunter.name}’s {MOVE_NAMES[roll.move]}")))
    reopen(play, roll)
    tell_throw(play, roll)


def as_dice(play: Play, dice: Dice) -> list[Die]:
    return [Die(6, face, entered=play.chance.entered) for face in dice]


def reopen(play: Play, roll: Roll) -> None:
    """Asks everyone afresh, since the roll has changed."""
    roll.passed = []
    roll.held_until = play.reaction_pause() if _is_held(play, roll) and onlookers(play, roll) else 0.0
    play.state.revise(roll)


def why_not_meddle(hunt: Hunt, hunter: Hunter, roll: Roll) -> str | None:
    if hunter.id == roll.hunter:
        return "That is your own roll."
    return why_not_reach(hunter, hunt.hunter(roll.hunter)) or why_not_act(hunt, hunter)


def why_not_jump(hunt: Hunt, hunter: Hunter, roll: Roll) -> str | None:
    if hunter.id in roll.helpers:
        return f"{hunter.name} has already Jumped into this one."
    return why_not_meddle(hunt, hunter, roll)


def why_not_sand(hunt: Hunt, hunter: Hunter, roll: Roll) -> str | None:
    if roll.move == "throw_sand":
        return "Sand cannot be thrown at Sand."
    if roll.dice and hunt.rulings.sand_before_only:
        return "At this table, Sand is thrown before the roll."
    if hunter.id in roll.throwers:
        return f"{hunter.name} has already thrown Sand at this roll."
    return why_not_meddle(hunt, hunter, roll)


@shared
def sand_throwers(look: Look) -> list[Hunter]:
    """Those who could Throw Sand now."""
    hunt, roll = look.state, sand_target(look.state)
    return [hunter for hunter in hunt.hunters if not why_not_sand(hunt, hunter, roll)] if roll else []


def why_not_stoke(hunt: Hunt, roll: Roll) -> str | None:
    hunter = hunt.hunter(roll.hunter)
    if hunter.relinquished:
        return "You have no Goal left to chase."
    if hunter.consumed:
        return "Your Pyre is full."
    if roll.stoked and hunt.rulings.stoke_once:
        return "At this table, a roll is Stoked only once."
    return why_not_act(hunt, hunter)


@shared
def could_react(look: Look, roll: Roll) -> list[Hunter]:
    """The other Hunters who are here, have not passed, and could still Jump, or else Throw Sand."""
    hunt = look.state
    why_not = why_not_jump if can_improve(hunt, roll) else why_not_sand
    return [
        hunter
        for hunter in hunt.hunters
        if hunter.id not in roll.passed and not look.is_away(hunter.id) and not why_not(hunt, hunter, roll)
    ]


def onlookers(look: Look, roll: Roll) -> list[Hunter]:
    """Those of them who are played by some other person, and so need time."""
    roller = look.controller(roll.hunter).id
    return [
        h
        for h in could_react(look, roll)
        if not h.stays_out and not look.is_piloted(h.id) and look.controller(h.id).id != roller
    ]


@shared
def holding(look: Look, roll: Roll) -> list[Hunter]:
    """Those for whom the roller must still wait."""
    if not _is_held(look, roll):
        return []
    return onlookers(look, roll) if look.room.pace == "post" or look.room.now < roll.held_until else []


def _is_held(look: Look, roll: Roll) -> bool:
    if not roll.dice:
        return look.state.rulings.sand_before_only
    grade = result(look.state, roll)
    # The autopilot answers a 10+ the moment that it settles, and Sand could not take that back.
    return grade == "miss" or (grade == "full" and look.room.solo and look.room.pace != "post")


def is_costly_miss(hunt: Hunt, roll: Roll) -> bool:
    challenge = hunt.latest(Challenge)
    matters = hunt.threatened or challenge is None or challenge.aim != "survive"
    if approach := approach_of(hunt, roll):
        matters = approach == "bold" or (matters and approach != "fiery")
    return matters and result(hunt, roll) == "miss"


def would_jump(hunt: Hunt, hunter: Hunter, roll: Roll) -> bool:
    """Whether the autopilot, playing this Hunter, thinks another's roll worth the harm."""
    return is_costly_miss(hunt, roll) and not roll.helpers and hunter.stat(roll.danger) >= 0


def is_finished(look: Look, roll: Roll) -> bool:
    hunt = look.state
    if not roll.dice:
        return False
    if roll.forced:
        return True
    hunter = hunt.hunter(roll.hunter)
    grade = result(hunt, roll)
    # A 7–9 that costs nothing leaves nothing to choose.
    if grade == "full" or (grade == "partial" and approach_of(hunt, roll) == "wary"):
        if look.room.solo and look.room.pace == "post" and hunter.accepts == "ask":
            return not onlookers(look, roll)
        return not holding(look, roll)
    if _is_accepted(look, hunter, roll):
        return True
    may_improve = hunter.banked or not hunter.relinquished
    return not may_improve and not could_react(look, roll)


def _is_accepted(look: Look, hunter: Hunter, roll: Roll) -> bool:
    """By a standing order. A miss first gives everyone else, the autopilot too, the chance to help."""
    if hunter.accepts == "ask" or look.is_piloted(hunter.id):
        return False
    if result(look.state, roll) == "partial":
        return True
    piloted = [other for other in could_react(look, roll) if look.is_piloted(other.id)]
    help_coming = any(would_jump(look.state, other, roll) for other in piloted)
    return hunter.accepts == "any" and not holding(look, roll) and not help_coming


def settle(play: Play, roll: Roll) -> None:
    hunt = play.state
    hunter = hunt.hunter(roll.hunter)
    grade = result(hunt, roll)
    hunt.drop(roll)
    if grade == "miss":
        mark_xp(play, hunter, "for the 6−" if is_forced_through(hunt, roll) else "for the miss")
    if roll.move == "burn" and grade != "full":
        raise_pyre(play, hunter)
        if grade == "partial":
            hunt.ask(Telling(hunter.id, "fire"))
    if roll.diminished and grade == "full" and play.room.solo:
        grade = "partial"
    if roll.facing or roll.diminished or grade == "miss" or (grade == "partial" and roll.move != "burn"):
        hunt.ask(Consequence(hunter.id, roll.helpers, roll.move, grade, roll.stat, roll.danger, roll.facing))
    elif grade == "full" and roll.move != "throw_sand" and not roll.forced and not play.room.solo:
        hunt.fresh_success = roll
    if roll.move == "throw_sand":
        if grade == "miss":
            resume(play)
        else:
            hunt.ask(SandChoice(hunter.id))


def resume(play: Play) -> None:
    """Returns to the roll that Sand interrupted, with fresh time to react."""
    if roll := play.state.latest(Roll):
        roll.passed = []
        roll.held_until = play.reaction_pause()
        play.state.revise(roll)
