"""The autopilot's choices, as Staff and as any force. A force reads only its own side's secrets."""

from wyrmtable.engine import Action, cite
from wyrmtable.engine.dealing import freshest
from wyrmtable.games.war_and_dragons.actions import (
    answers,
    choices,
    enlisting,
    leading,
    muster,
    preparations,
    prepared,
    respite,
    staff,
)
from wyrmtable.games.war_and_dragons.actions.orders import GiveOrder
from wyrmtable.games.war_and_dragons.autopilot import tactics
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.content import sayings
from wyrmtable.games.war_and_dragons.forms import ForceSheet
from wyrmtable.games.war_and_dragons.rules import climbing, harm, rounds, sides
from wyrmtable.games.war_and_dragons.sheet import SIDES, Force, Order
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    Chase,
    Fate,
    FriendlyFire,
    LastStand,
    Mercy,
    Play,
    Range,
    Response,
    Roll,
)

NIGHTFALL = 30
"""The rounds after which the autopilot, as Staff, calls a battle drawn."""
_HOPELESS = 0.05


def as_staff(play: Play) -> Action[Battle] | None:
    battle = play.state
    for request in battle.preparations:
        if request.status == "requested":
            return preparations.JudgeRequest(request.id, approve=True)
    for question in battle.questions:
        match question:
            case Roll() if question.thrown:
                return staff.GradeRoll(grade=question.thrown.grade, **cite(question))
            case FriendlyFire():
                return staff.NameNearest(ally=staff.allies_in_danger(battle, question)[0], **cite(question))
            case Fate(force=""):
                return choices.DecideFate.usual(battle, question)
    if battle.stage == "muster":
        return _muster(play)
    if battle.climb and battle.climb.is_between and not _has_players(play):
        return _respite(play)
    if battle.stage != "orders" or battle.questions:
        return None
    for reserve in map(prepared.BringReserve, battle.reserves):
        if reserve.is_due(battle) and not reserve.guard(play):
            return reserve
    if rounds.is_decided(battle) or battle.round > NIGHTFALL:
        return staff.EndBattle.as_it_stands(battle)
    return None if rounds.owing(play) else staff.ResolveRound(battle.round)


def _muster(play: Play) -> Action[Battle] | None:
    battle = play.state
    empty = [side for side in SIDES if not battle.host(side)]
    if play.room.in_campaign and len(empty) == len(SIDES):
        return None
    if len(empty) == 1:
        unused = MUSTER.unused(play)
        rival = enlisting.CreateForce(ForceSheet(name="The Pretender", side=empty[0]))
        chosen = enlisting.TakeForce(name=play.house.pick(unused).name, side=empty[0]) if unused else rival
        return None if chosen.guard(play) else chosen
    if _has_players(play):
        return None
    if battle.climb and play.room.policy == "careful" and (request := _preparation(play)):
        return request
    return muster.ChooseBattle("dragons") if empty else muster.BeginBattle()


def _has_players(play: Play) -> bool:
    return any(seat.role == "player" for seat in play.room.seats)


def _preparation(play: Play) -> Action[Battle] | None:
    """A defence for the ladder's host, and a second front against the enemy's largest army."""
    battle = play.state
    armies = [force for force in battle.host(1) if force.is_army and play.plays(force.id)]
    enemies = [force for force in battle.host(2) if force.is_army]
    if not armies:
        return None
    requests: list[Action[Battle]] = [preparations.RequestDefence(character=armies[0].id)]
    if enemies:
        largest = max(enemies, key=lambda enemy: enemy.men)
        requests.append(preparations.RequestFront(character=armies[0].id, target=largest.id))
    return next((request for request in requests if not request.guard(play)), None)


def _respite(play: Play) -> Action[Battle]:
    enough = 1 if play.room.policy == "plain" else climbing.BADLY_HURT
    return respite.TakeRespite(climbing.advised(play.state, enough))


def as_force(play: Play, force: Force) -> Action[Battle] | None:
    battle = play.state
    plain = play.room.policy == "plain" and force.side == 1
    for question in battle.questions:
        match question:
            case Response() if force in sides.spokesmen(play, question.side):
                hit = harm.worth_negating(battle, force.side)
                if hit and answers.callable_defence(play, force.side):
                    return answers.CallDefence(hit=hit.id, **cite(question))
                return answers.AcceptHits(**cite(question))
            case Roll(thrown=None) if question.step.force == force.id:
                wanted = question.step.favor or force.status == "beaten"
                return answers.RollDice(favor=wanted and not plain and force.favors > 0, **cite(question))
            case Chase(force=force.id):
                return choices.AnswerChase(chase=force.target == question.target, **cite(question))
            case Mercy(force=force.id):
                hopeful = tactics.hit_chance(battle, force, battle.force(question.target)) > _HOPELESS
                return choices.AnswerMercy(pursue=force.ruthless and hopeful, **cite(question))
            case LastStand(force=force.id):
                return choices.AnswerLastStand(stand=True, **cite(question))
            case Range(force=force.id):
                return choices.AnswerRange(out_of_range=True, **cite(question))
            case Fate(force=force.id):
                return choices.DecideFate.usual(battle, question)
    if battle.stage != "orders" or force.order is not None or not force.on_the_field:
        return None
    if preparations.ready_front(battle, force):
        return preparations.OpenFront(character=force.id)
    if sides.has_player(play, force) and tactics.advises_repeating(play):
        return leading.FightOn(battle.round)
    order = tactics.plain_order(play, force) if plain else tactics.advice(play, force)
    order.words = _battle_cry(play, force, order)
    return GiveOrder.of(battle, force, order)


def _battle_cry(play: Play, force: Force, order: Order) -> str:
    """Spoken when the order is news. It is picked even when untold, so that a seed gives one battle."""
    target = play.state.find(order.target)
    if order.kind == "hold" or (target and target.id == force.target):
        return ""
    mood: str = order.kind
    if target and order.kind == "attack":
        on_ground, in_the_air = ("burn", "duel") if force.rides else ("charge", "shoot")
        mood = in_the_air if target.mounted else on_ground
    # Each side has its own half of the lines, so that enemies never echo one another.
    lines = sayings(play, mood)
    own, name = lines[force.side - 1 :: 2] or lines, target.name if target else ""
    taken = {ally.order.words for ally in play.state.host(force.side) if ally.order}
    unsaid = [line for line in own if line.replace("{target}", name) not in taken]
    return play.house.pick(freshest(play, unsaid or own)).replace("{target}", name)
