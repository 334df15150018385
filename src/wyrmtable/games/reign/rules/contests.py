"""Attack, Ambush and Retreat: one roll, the rolls that oppose it, and what comes of them."""

from typing import Literal

from wyrmtable.chance import Chance
from wyrmtable.engine import AUTOPILOT, listed
from wyrmtable.games.reign import narration
from wyrmtable.games.reign.rules import health, rolls
from wyrmtable.games.reign.rules.mechanics import ESCAPE_MARKS, beats
from wyrmtable.games.reign.sheet import Skill
from wyrmtable.games.reign.state import Combatant, Contest, Fight, Look, Play, Reign, Roll

OPPOSED_BY: dict[str, rolls.Reason] = {"attack": "defence", "ambush": "notice", "retreat": "pursuit"}


def begin(
    play: Play,
    kind: Literal["attack", "ambush", "retreat"],
    who: Combatant,
    skill: Skill,
    against: list[Combatant],
    *,
    takes_turn: bool = True,
    chance: Chance | None = None,
) -> None:
    state, chance = play.state, chance or play.chance
    contest = Contest(kind, rolls.roll(chance, state, who, kind, skill), [], [], takes_turn)
    for other in against:
        if play.room.seats and _is_asked(play, contest, other.id):
            contest.waiting.append(other.id)
        else:
            own_dice = chance.entered and play.plays(other.id)
            answer_unasked(play, contest, other, chance if own_dice else play.house)
    if not contest.waiting:
        resolve(play, contest)
        return
    state.ask(contest)
    narration.tell_attempt(play, contest, against)


def _is_asked(look: Look, contest: Contest, who: str) -> bool:
    controller = look.controller(who)
    if controller.id == AUTOPILOT or controller.away:
        return False
    orders = look.state.fighters[who].orders
    order = orders.pursuit if contest.kind == "retreat" else orders.rolls
    if order != "usual":
        return order == "ask"
    if contest.kind == "retreat":
        return look.room.pace != "post"
    if look.state.climb and look.room.solo:
        # Over a whole ladder, a roll with no choice in it would be half of all the taps.
        return False
    if look.is_seat(controller.id) and look.plays(contest.roll.who):
        return False
    return look.room.pace == "table" or (look.room.pace == "live" and controller.role == "player")


def skills_against(state: Reign, contest: Contest, who: Combatant) -> tuple[Skill, ...]:
    if contest.kind == "attack":
        return rolls.usable(state, who, "defence", contest.roll.who)
    return ("awareness",) if contest.kind == "ambush" else rolls.pursuit_skills(state, who)


def answer_unasked(play: Play, contest: Contest, who: Combatant, chance: Chance) -> None:
    state, reason = play.state, OPPOSED_BY[contest.kind]
    if contest.kind == "retreat":
        order = state.fighters[who.id].orders.pursuit
        if order == "never" or (order != "always" and play.is_away(who.id)):
            return
    skill = rolls.best(state, who, reason, skills_against(state, contest, who))
    contest.answers.append(rolls.roll(chance, state, who, reason, skill))


def resolve(play: Play, contest: Contest) -> None:
    fight = play.state.fight
    who = fight.of(contest.roll.who)
    caught = []
    if contest.kind == "retreat":
        _retreat(play, who, contest.roll, contest.answers)
    elif contest.kind == "ambush":
        caught = ambush(play, who, contest.roll, contest.answers)
    elif contest.answers:
        _attack(play, who, contest.roll, contest.answers[0])
    if contest.takes_turn:
        end_turn(fight, who)
    if caught:
        give_free_round(play, who, caught)


def end_turn(fight: Fight, who: Combatant) -> None:
    fight.turns += 1
    if fight.free and fight.free[0] == who.id:
        del fight.free[0]
        who.surprised = who.surprised and who.id in fight.free
    else:
        who.acted = True


def untie(play: Play, roll: Roll, answers: list[Roll], told: Roll | None = None) -> tuple[Roll, list[Roll]]:
    while play.state.rulings.reroll_ties and roll.total == max(answer.total for answer in answers):
        narration.tell_rolls(play, "A tie, so the dice are rolled again.", [roll, *answers], told=told)
        roll, answers = rolls.again(play.house, roll), [rolls.again(play.house, one) for one in answers]
    return roll, answers


def _attack(play: Play, attacker: Combatant, roll: Roll, answer: Roll) -> None:
    state = play.state
    defender = state.fight.of(answer.who)
    if state.rulings.reroll_ties:
        roll, (answer,) = untie(play, roll, [answer])
    hit = beats(roll.total, answer.total)
    riposte = state.rulings.riposte and beats(answer.total, roll.total) and not defender.surprised
    if hit:
        hurt(play, defender, state.fighters[attacker.id].damage, attacker.id)
    elif riposte:
        hurt(play, attacker, state.fighters[defender.id].damage, defender.id)
    narration.tell_attack(play, roll, answer, hit, riposte)


def hurt(play: Play, who: Combatant, damage: int, by: str) -> None:
    fighter = play.state.fighters[who.id]
    who.harm += health.wound(fighter, damage, play.state.rulings, play.room.now)
    if fighter.felled:
        who.status, who.felled_by = "down", by


def _retreat(play: Play, who: Combatant, roll: Roll, answers: list[Roll]) -> None:
    who.defending = True
    if not answers:
        who.status = "escaped"
        play.tell(f"Nobody pursues, and {play.state.name(who.id)} escapes.")
        return
    roll, answers = untie(play, roll, answers)
    closest = max(answers, key=lambda answer: answer.total)
    gained = beats(roll.total, closest.total)
    if gained:
        who.marks = min(ESCAPE_MARKS, who.marks + 1)
    if who.marks == ESCAPE_MARKS:
        who.status = "escaped"
    narration.tell_retreat(play, who, [roll, *answers], roll if gained else closest)


def ambush(play: Play, who: Combatant, stealth: Roll, answers: list[Roll]) -> list[Combatant]:
    """Returns those caught off guard."""
    state, caught = play.state, []
    who.out_of_sight = False
    for noticing in answers:
        told = None if noticing is answers[0] else stealth
        roll, (answer,) = untie(play, stealth, [noticing], told)
        who.ambushed.append(answer.who)
        won = beats(roll.total, answer.total)
        if won:
            caught.append(state.fight.of(answer.who))
        narration.tell_ambush(play, roll, answer, won, told)
    return caught


def give_free_round(play: Play, who: Combatant, victims: list[Combatant]) -> None:
    for victim in victims:
        victim.surprised = True
    who.surprised = False
    acting = [who.id, *(victim.id for victim in victims)]
    fight = play.state.fight
    fight.free = acting + [other for other in fight.free if other not in acting]
    if fight.prepared:
        # Its ambushers spring together, so they all strike before their victims recover.
        fight.free.sort(key=lambda other: fight.of(other).surprised)
    names = listed(play.state.name(victim.id) for victim in victims)
    play.tell(f"{play.state.name(who.id)} has a free round. {names} may only defend or retreat.", "rule")


def take_defense(play: Play, who: Combatant) -> None:
    who.defending = True
    play.tell(
        f"{play.state.name(who.id)} takes Defense: +1 to defend until their next turn.", "rule", routine=True
    )
    end_turn(play.state.fight, who)
