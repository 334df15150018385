"""Whatever needs nobody's choice: the next turn, the end of a fight, and the absent."""

from wyrmtable.games.reign.rules import (
    climbing,
    contests,
    duels,
    endings,
    initiative,
    prepared,
    pressing,
    roster,
)
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS
from wyrmtable.games.reign.state import (
    SIDES,
    Asked,
    Contest,
    Fate,
    Look,
    Play,
    StoryOrder,
    Surrender,
)

MOST_ROUNDS = 300
"""Two fighters who cannot hurt each other must still stop."""


def advance(play: Play) -> None:
    # With nobody at the table no time passes and nothing is corrected, so a simulation skips this.
    if play.room.seats:
        roster.mend_all(play)
        _follow_corrections(play)
    while _step(play):
        pass
    climbing.settle(play)


def _follow_corrections(play: Play) -> None:
    state, fight = play.state, play.state.fight
    for who in list(fight.ladder):
        fighter = state.fighters[who.id]
        if fight.stage in ("muster", "initiative"):
            if roster.is_out(fighter):
                roster.unplace(state, who.id)
        elif fighter.dead:
            who.status = "dead"
        elif who.status == "dead" or (who.status == "fighting" and fighter.felled):
            who.status = "down"
        elif who.status == "fighting" and who.marks == ESCAPE_MARKS:
            who.status = "escaped"
        elif who.status == "fighting" and fighter.captor and fight.stage == "fighting":
            fighter.captor = ""
            play.tell(f"{fighter.name} is still in the fight, and so is nobody’s captive.", "rule")
    if fight.stage == "fighting" and not fight.narrated and not state.latest(Contest):
        fight.ladder.sort(key=initiative.rank)


def _step(play: Play) -> bool:
    """Does one thing, and says whether there may be more."""
    state, fight = play.state, play.state.fight
    if fight.prepared and prepared.step(play):
        return True
    if fight.stage == "fighting":
        return _take_turns(play)
    if state.questions and _settle_unasked(play):
        return True
    if fight.stage == "initiative":
        return _gather_initiative(play)
    if fight.stage == "aftermath" and not state.questions:
        endings.record(play)
    return False


def _gather_initiative(play: Play) -> bool:
    state, fight = play.state, play.state.fight
    if not all(fight.standing(side) for side in SIDES):
        _call_off(play)
        return False
    for who in fight.ladder:
        if who.roll is None and play.is_away(who.id):
            initiative.roll_for(play, who, play.house)
    if state.questions or any(who.roll is None for who in fight.ladder):
        return False
    initiative.settle(play)
    return True


def _call_off(play: Play) -> None:
    state, fight = play.state, play.state.fight
    state.questions = []
    if state.set_aside:
        duels.resume_muster(state, fight.number)
        play.tell("The duel is off, and the muster stands as it was.", "rule")
        return
    if play.room.in_campaign and play.room.solo:
        # To muster again would be to roll again.
        endings.decide(play, None)
        endings.record(play)
        return
    fight.stage, fight.free, fight.backed_out = "muster", [], []
    for who in fight.ladder:
        who.roll = who.initiative = who.foresight = None
        who.surprised, who.ambushed = False, []
    play.tell("With nobody to face, the fight is called off.", "rule")


def _take_turns(play: Play) -> bool:
    state, fight = play.state, play.state.fight
    sides = {who.side for who in fight.ladder if who.status == "fighting"}
    if len(sides) < 2 or fight.round > MOST_ROUNDS:
        fight.press = None
        endings.decide(play, sides.pop() if len(sides) == 1 else None)
        return True
    if state.questions and _settle_unasked(play):
        return True
    if state.questions:
        fight.press = None
    if fight.free:
        fight.free = [who for who in fight.free if fight.is_standing(who)]
        for other in fight.ladder:
            other.surprised = other.surprised and other.id in fight.free
    who = fight.current()
    if who is None:
        fight.round += 1
        for other in fight.ladder:
            other.acted = False
        play.tell(f"Round {fight.round}.", "rule", routine=True)
        return True
    who.defending = False
    if fight.press and pressing.repeat(play, who):
        return True
    if play.room.seats and not state.questions and play.is_away(who.id) and _someone_waits(play):
        contests.take_defense(play, who)
        return True
    return False


def _someone_waits(look: Look) -> bool:
    standing = (who.id for who in look.state.fight.ladder if who.status == "fighting")
    return any(not look.is_away(who) and not look.is_piloted(who) for who in standing)


def _is_abandoned(look: Look, who: str) -> bool:
    """Whether its player is away while others wait, with no Staff to stand in."""
    others = any(seat.role == "player" and not seat.away for seat in look.room.seats)
    return look.is_away(who) and others and not roster.is_staffed(look)


def _settle_unasked(play: Play) -> bool:
    """Settles one question that is moot, has a standing order, or has nobody left to answer it."""
    state, fight = play.state, play.state.fight
    for question in reversed(state.questions):
        if isinstance(question, Contest):
            if _settle_contest(play, question):
                return True
        elif isinstance(question, Fate):
            if fight.of(question.who).status != "down":
                state.drop(question)
                return True
            if _is_abandoned(play, question.who if question.plea == "awaited" else question.to):
                close(play, question)
                return True
        elif not (fight.is_standing(question.who) and fight.is_standing(question.to)):
            state.drop(question)
            return True
        elif isinstance(question, Surrender) and question.terms:
            if not endings.waits_for_staff(play):
                close(play, question)
                return True
        elif (
            isinstance(question, Surrender)
            and (order := state.fighters[question.to].orders.surrenders) != "ask"
        ):
            if not state.latest(Contest):
                endings.accept(play, question, order)
                return True
        elif _is_abandoned(play, question.to):
            close(play, question)
            return True
    return False


def _settle_contest(play: Play, contest: Contest) -> bool:
    fight = play.state.fight
    if not fight.is_standing(contest.roll.who):
        play.state.drop(contest)
        return True
    contest.waiting = [who for who in contest.waiting if fight.is_standing(who)]
    contest.answers = [answer for answer in contest.answers if fight.is_standing(answer.who)]
    for who in [who for who in contest.waiting if play.is_away(who) or play.is_piloted(who)]:
        contest.waiting.remove(who)
        contests.answer_unasked(play, contest, fight.of(who), play.house)
    if not contest.waiting:
        close(play, contest)
    return not contest.waiting


def close(play: Play, question: Asked) -> None:
    state = play.state
    if isinstance(question, Fate) and question.plea == "awaited":
        question.plea = "silent"
        state.revise(question)
        return
    if isinstance(question, Surrender) and question.terms:
        endings.settle(play, question, play.house)
        return
    state.drop(question)
    match question:
        case Contest():
            for who in question.waiting:
                contests.answer_unasked(play, question, state.fight.of(who), play.house)
            contests.resolve(play, question)
        case Fate():
            endings.spare(play, question.who, question.to, "release")
        case Surrender():
            play.tell(f"{state.name(question.who)}’s offer of surrender goes unanswered.", "rule")
        case StoryOrder():
            play.tell("The order is not agreed, so Initiative is rolled.", "rule")
        case _:
            play.tell(f"{state.name(question.who)}’s proposal lapses.", "rule")


def skip_turn(play: Play) -> bool:
    fight = play.state.fight
    if fight.stage == "initiative":
        for waiting in fight.ladder:
            if waiting.roll is None:
                initiative.roll_for(play, waiting, play.house)
        return True
    if who := fight.current():
        contests.take_defense(play, who)
    return who is not None
