"""How the autopilot fights. It reads its own sheet and what is public: Health, marks and reputations."""

from wyrmtable.engine import Action, cite
from wyrmtable.games.reign.actions.agreeing import AnswerSkill
from wyrmtable.games.reign.actions.combat import Ambush, Attack, Defense, Retreat, SpringAmbush
from wyrmtable.games.reign.actions.fates import DecideFate, Plead, RuleOnKill
from wyrmtable.games.reign.actions.muster import AddFoe, BeginFight
from wyrmtable.games.reign.actions.order import AnswerOrder, RollInitiative, UseForesight
from wyrmtable.games.reign.actions.pressing import FightOn, RunOn
from wyrmtable.games.reign.actions.respite import TakeRespite
from wyrmtable.games.reign.actions.surrender import AnswerSurrender, OfferSurrender
from wyrmtable.games.reign.narration import line
from wyrmtable.games.reign.rules import climbing, endings, initiative, prepared, pressing, rolls, roster
from wyrmtable.games.reign.rules.health import health_at
from wyrmtable.games.reign.state import (
    SIDES,
    Asked,
    Combatant,
    Contest,
    Fate,
    Play,
    Proposal,
    Reign,
    StoryOrder,
    Surrender,
)

POLICY = (
    "Fighters attack the foe with the least Health, using their best Skill. Wounded, at 1 Health and "
    "outmatched two to one in Health (or at 2, and three to one), the nimble retreat and the rest offer to "
    "yield, falsely once if their Stealth is 3 or more. Victors take captives, and refuse a known traitor. "
    "In a relentless scenario everyone always attacks. On a ladder the party never yields, "
    "retreats where that is the aim, rests when hurt, and keeps its hired sword for the last rung."
)
PLAIN_POLICY = (
    "The party attacks whichever foe is easiest to hit, and never yields, feigns or uses Foresight. On a "
    "ladder it retreats where that is the aim, and always rests between rungs. Its foes play as usual."
)

_NIMBLE = 2
_SLY = 3
_FORESIGHT_WORTH = 6
"""The Initiative that allies must gain in all, for a leader to give up a die."""


def next_choice(play: Play, character: str) -> Action[Reign] | None:
    state = play.state
    who = state.fight.of(character)
    if state.questions:
        answers = (_answer(play, character, question) for question in reversed(state.questions))
        return next((answer for answer in answers if answer is not None), None)
    if state.fight.stage == "over":
        return _respite(play)
    plain = play.room.policy == "plain" and who in climbing.party(state)
    if state.fight.stage == "initiative":
        return RollInitiative(character=who.id) if plain else _initiative(state, who)
    if state.climb and who.side == "first" and climbing.must_escape(play):
        retreat = _retreat(state, who)
        return RunOn(retreat.skill, character=who.id) if pressing.is_alone(play, who) else retreat
    return _plain_turn(state, who) if plain else _turn(play, who)


def _respite(play: Play) -> Action[Reign]:
    return TakeRespite.advised(play) if play.room.policy == "careful" else TakeRespite("rest")


def _plain_turn(state: Reign, who: Combatant) -> Action[Reign]:
    if who.surprised:
        return Defense(character=who.id)

    def ease(foe: Combatant) -> tuple[int, int]:
        defence = rolls.best_bonus(state, foe, "defence", rolls.usable(state, foe, "defence", who.id))
        return -defence, state.fighters[foe.id].wounds

    target = max(state.fight.foes(who), key=ease)
    skill = rolls.best(state, who, "attack", rolls.usable(state, who, "attack", target.id))
    return Attack(target.id, skill, character=who.id)


def _retreat(state: Reign, who: Combatant) -> Retreat:
    return Retreat(
        "tactics" if rolls.best(state, who, "retreat", rolls.RETREAT_SKILLS) == "tactics" else "stealth",
        character=who.id,
    )


def _initiative(state: Reign, who: Combatant) -> Action[Reign]:
    allies = state.fight.standing(who.side)
    gain = state.fighters[who.id].tactics * (len(allies) - 1)
    if gain >= _FORESIGHT_WORTH and not initiative.leader(state.fight, who.side):
        return UseForesight(character=who.id)
    return RollInitiative(character=who.id)


def _turn(play: Play, who: Combatant) -> Action[Reign]:
    state, now = play.state, play.room.now
    fighter, foes = state.fighters[who.id], state.fight.foes(who)
    sensible = fighter.orders.nerve == "sensible"
    # To yield would be the end of a ladder.
    may_quit = sensible and not (state.climb and who.side == "first")
    if may_quit and fighter.wounds and _is_beaten(play, who, foes) and (way_out := _way_out(play, who, foes)):
        return way_out
    if who.surprised:
        return Defense(character=who.id)
    if who.out_of_sight and sensible and (fresh := [f.id for f in foes if f.id not in who.ambushed]):
        return Ambush(fresh, character=who.id)
    target = foes[0]
    if len(foes) > 1:
        target = min(foes, key=lambda foe: (not foe.surprised, health_at(state.fighters[foe.id], now)))
    skill = rolls.best(state, who, "attack", rolls.usable(state, who, "attack", target.id))
    if pressing.is_alone(play, who):
        return FightOn(target.id, skill, character=who.id)
    # Over a whole ladder, words for every blow would drown the story.
    quiet = state.climb and (state.fight.round + state.fight.ladder.index(who)) % 2
    words = "" if quiet else _say(play, who.id, "shoot" if skill == "marksmanship" else "strike")
    return Attack(target.id, skill, character=who.id, words=words)


def _is_beaten(play: Play, who: Combatant, foes: list[Combatant]) -> bool:
    fighters, now = play.state.fighters, play.room.now
    left = health_at(fighters[who.id], now)
    if left > 2:
        return False
    ours = sum([health_at(fighters[ally.id], now) for ally in play.state.fight.standing(who.side)])
    return sum([health_at(fighters[foe.id], now) for foe in foes]) >= (left + 1) * ours


def _way_out(play: Play, who: Combatant, foes: list[Combatant]) -> Action[Reign] | None:
    state, fighter = play.state, play.state.fighters[who.id]
    retreat = Retreat("stealth" if fighter.stealth > fighter.tactics else "tactics", character=who.id)
    edge = rolls.bonus(state, who, "retreat", retreat.skill)
    sly = fighter.stealth >= _SLY and not fighter.false_surrenders
    hearer = endings.speaker(state, foes).id
    may_ask = who.offered_on < 0 and not fighter.beast and not state.fighters[hearer].beast
    if may_ask and not who.marks and (sly or edge < _NIMBLE):
        return OfferSurrender(hearer, sly, _say(play, who.id, "surrender"), character=who.id)
    if edge < 0 and not who.marks:
        return None
    retreat.words = _say(play, who.id, "retreat")
    return retreat


def _say(play: Play, who: str, kind: str) -> str:
    return line(play, who, kind) or ""


def _answer(play: Play, me: str, question: Asked) -> Action[Reign] | None:
    state = play.state
    match question:
        case Fate(plea="awaited"):
            return Plead(True, **cite(question)) if question.who == me else None
        case Fate() if question.to == me:
            # A person's character is never killed by the autopilot.
            traitor = state.fight.of(question.who).treacherous and roster.is_expendable(play, question.who)
            if traitor and endings.may_kill(state, question):
                return DecideFate("kill", **cite(question))
            return DecideFate("release" if state.fighters[me].beast else "capture", **cite(question))
        case Surrender(terms=None) if question.to == me and not state.latest(Contest):
            if state.fight.of(question.who).treacherous or state.fighters[question.who].false_surrenders > 1:
                return AnswerSurrender("refuse", _say(play, me, "refuse"), **cite(question))
            return AnswerSurrender("capture", _say(play, me, "accept"), **cite(question))
        case Proposal() if question.to == me:
            # It cannot judge a story, so it allows what plainly belongs in a fight.
            mounted = question.skill == "equestrian" and bool(state.fighters[question.who].mount)
            wary = question.use == "defence" and question.skill in ("awareness", "stealth", "tactics")
            return AnswerSkill(mounted or wary, **cite(question))
        case StoryOrder() if question.to == me:
            first = state.fight.find(question.order[0])
            return AnswerOrder(first is not None and first.side == state.fight.of(me).side, **cite(question))
    return None


def next_direction(play: Play) -> Action[Reign] | None:
    state, fight = play.state, play.state.fight
    for fate in state.questions:
        if isinstance(fate, Fate) and fate.leave == "asked":
            return RuleOnKill(roster.is_expendable(play, fate.who), **cite(fate))
    if fight.lurkers and (fight.stage == "fighting" or state.climb):
        for spring in SpringAmbush.candidates(play):
            if spring.permits(play) and not spring.guard(play):
                return spring
    if fight.stage != "muster":
        return None
    if play.room.in_campaign:
        unplayed = not any(seat.role == "player" for seat in play.room.seats)
        return BeginFight() if unplayed and not BeginFight().guard(play) else None
    if play.room.seats:
        return None
    empty = next((side for side in SIDES if not fight.standing(side)), None)
    step: Action[Reign] = BeginFight() if empty is None or prepared.is_ready(play) else AddFoe(side=empty)
    return None if step.guard(play) else step
