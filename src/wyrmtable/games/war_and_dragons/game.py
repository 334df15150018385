"""War & Dragons, as the engine sees it."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType

from wyrmtable.engine import Action, Awaited, EditableRecord, Game, Persona, Result, Summary, cite, section
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.games.war_and_dragons import guidance, narration, odds, state
from wyrmtable.games.war_and_dragons.actions import (
    answers,
    choices,
    enlisting,
    leading,
    muster,
    orders,
    preparations,
    prepared,
    respite,
    staff,
)
from wyrmtable.games.war_and_dragons.autopilot import policy
from wyrmtable.games.war_and_dragons.characters import MUSTER
from wyrmtable.games.war_and_dragons.columns import ForceRoster
from wyrmtable.games.war_and_dragons.lending import ForceLending
from wyrmtable.games.war_and_dragons.packs.declaration import PACKS
from wyrmtable.games.war_and_dragons.record import ForceRecord
from wyrmtable.games.war_and_dragons.rules import climbing, harm, pressing, rolls, rounds, sides
from wyrmtable.games.war_and_dragons.rulings import Rulings
from wyrmtable.games.war_and_dragons.scenario import Scenario, lay_out
from wyrmtable.games.war_and_dragons.sheet import ARMY, DRAGON, SIDES, Force
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play
from wyrmtable.games.war_and_dragons.summary import summary_of
from wyrmtable.games.war_and_dragons.view import BattleView, view_of


class WarAndDragons(Game[Battle]):
    id = "war-and-dragons"
    rulings = Rulings
    scenario = Scenario
    view_type = BattleView
    odds_questions = (odds.LandingOdds, odds.FleeOdds, odds.AttackOdds, odds.DuelOdds, odds.PursuitOdds)
    outcomes = ("victory", "defeat", "draw")
    odds_labels = MappingProxyType(
        {
            "stray_fire": "Burns an ally",
            "kept_in_reach": "Caught",
            "wounds_0": "Unharmed",
            "wounds_1": "1 wound",
            "wounds_2": "2 wounds",
            "wounds_4": "4 wounds",
        }
    )
    solo_layout = MappingProxyType({"ladder": True})
    plain_policy = (
        "The first side attacks whatever it is likeliest to hit. It prepares nothing, spends no Favor, and "
        "flees only as a ladder’s rearguard. Between rungs it mends the most harm. Its enemies play as usual."
    )
    policy = (
        "Each force attacks whatever it can remove soonest, and answers those who attack it. Riders flee a "
        "duel that is all but lost, and only the ruthless pursue. Commanders make Last Stands, rescue the "
        "fallen, and spend a defence on a critical or to save a force. A battle is drawn after "
        f"{policy.NIGHTFALL} rounds. On a ladder the host prepares for each battle, "
        "and courts Favors unless badly hurt."
    )
    state_type = Battle
    characters = MUSTER
    roster = ForceRoster()
    packs = PACKS
    lending = ForceLending(MUSTER, ForceRecord)
    actions = (
        answers.RollDice,
        answers.AcceptHits,
        answers.CallDefence,
        choices.AnswerChase,
        choices.AnswerMercy,
        choices.AnswerLastStand,
        choices.AnswerRange,
        choices.DecideFate,
        staff.GradeRoll,
        staff.NameNearest,
        staff.EnterResult,
        preparations.JudgeRequest,
        preparations.OpenFront,
        prepared.BringReserve,
        leading.FightOn,
        orders.GiveOrder,
        orders.OrderAll,
        orders.FleeNow,
        staff.ResolveRound,
        leading.PrepareAndBegin,
        muster.BeginBattle,
        preparations.RequestDefence,
        preparations.RequestFront,
        enlisting.SetOrders,
        muster.ChooseBattle,
        prepared.BringBattle,
        enlisting.TakeForce,
        enlisting.CreateForce,
        enlisting.EditForce,
        enlisting.RemoveForce,
        respite.TakeRespite,
        muster.NewBattle,
        muster.DelegateSide,
        staff.ActFirst,
        staff.Disengage,
        staff.CloseFront,
        staff.EndBattle,
    )

    def lay_out(self, play: Play, scenario: Scenario) -> None:
        lay_out(play, scenario)

    def advance(self, play: Play) -> None:
        battle = play.state
        sides.swear_in(battle)
        rounds.go_on(play)
        while question := next((q for q in battle.questions if _needs_no_answer(play, q)), None):
            self.close(play, question)
            rounds.go_on(play)
        if battle.press and any(not play.is_piloted(one.who) for one in _asked(play) if battle.find(one.who)):
            battle.press = None
        pressing.go_on(play)
        climbing.settle(play)

    def close(self, play: Play, question: state.Asked) -> None:
        battle = play.state
        match question:
            case state.Chase():
                chase = battle.force(question.force).target == question.target
                choices.AnswerChase(chase=chase, **cite(question)).apply(play)
            case state.Mercy():
                choices.AnswerMercy(pursue=False, **cite(question)).apply(play)
            case state.LastStand():
                choices.AnswerLastStand(stand=False, **cite(question)).apply(play)
            case state.Range():
                choices.AnswerRange(out_of_range=True, **cite(question)).apply(play)
            case state.Fate():
                choices.DecideFate.usual(battle, question).apply(play)
            case state.FriendlyFire() if allies := staff.allies_in_danger(battle, question):
                staff.NameNearest(ally=allies[0], **cite(question)).apply(play)
            case state.Roll():
                battle.drop(question)
                _close_roll(play, question)
            case _:
                battle.drop(question)

    def skip_turn(self, play: Play) -> bool:
        if play.state.stage != "orders" or rounds.is_decided(play.state):
            return False
        rounds.reveal(play)
        return True

    def finalities(self, state: Battle) -> Iterator[str]:
        yield from super().finalities(state)
        yield from (f"{force.id}’s dragon" for force in state.forces if force.dragon_fate == "dead")

    def view(self, look: Look) -> BattleView:
        return view_of(look)

    def summary(self, view: BattleView) -> Summary:
        return summary_of(view)

    def prompt(self, look: Look) -> str:
        return guidance.prompt(look)

    def awaited(self, look: Look) -> Iterable[Awaited]:
        return guidance.awaited(look)

    def cast(self, look: Look) -> Iterable[Persona]:
        return _cast(look)

    def editable_records(self, state: Battle) -> Iterator[EditableRecord]:
        groups = {field.name: field.group for field in fields_of(Force)}
        for record in super().editable_records(state):
            lacking = ARMY if state.force(record.id).rides else DRAGON
            record.fields = tuple(name for name in record.fields if groups[name] != lacking)
            yield record
        yield EditableRecord("battle", "The battle", state.names, ("title", "first_side", "second_side"))

    def pilot_referee(self, play: Play) -> Action[Battle] | None:
        return policy.as_staff(play)

    def pilot_character(self, play: Play, character: str) -> Action[Battle] | None:
        return policy.as_force(play, play.state.force(character))

    def result(self, state: Battle) -> Result | None:
        if state.stage != "over":
            return None
        forces, climb = state.forces, state.climb
        if climb:
            deaths = sum(force.status == "dead" for force in forces)
            figures: dict[str, float] = {"Rungs passed": climb.passed}
            return Result(climb.outcome, climb.rounds, deaths, figures) if climb.outcome else None
        return Result(
            ("draw", "victory", "defeat")[state.holder],
            length=state.round,
            deaths=sum(force.status == "dead" for force in forces),
            figures={
                "Dragons defeated": sum(force.dragon_fate != "unbeaten" for force in forces),
                "Dragons killed": sum(force.dragon_fate == "dead" for force in forces),
                "Morale lost": sum(force.morale_lost for force in forces),
                "Last Stands": sum(force.last_stand for force in forces),
                "Captives": sum(force.status == "captured" for force in forces),
            },
        )


@section(
    lambda look: (
        look.state.sworn,
        look.state.climb is None,
        [(f.id, f.name, f.side) for f in look.state.forces],
    )
)
def _cast(look: Look) -> list[Persona]:
    # A ladder is the first side's.
    open_sides = [side for side in ((1,) if look.state.climb else SIDES) if sides.may_join(look, side)]
    return [Persona(force.id, force.name, force.side in open_sides) for force in look.state.forces]


def _asked(look: Look) -> list[Awaited]:
    return [one for question in look.state.questions for one in guidance.asked_of(look, question)]


def _needs_no_answer(look: Look, question: state.Asked) -> bool:
    battle = look.state
    if isinstance(question, state.Response) and not harm.can_respond(battle, question.side):
        return True
    if isinstance(question, state.FriendlyFire):
        return not staff.allies_in_danger(battle, question)
    asked = [battle.find(entry.who) for entry in guidance.asked_of(look, question)]
    return all(force and sides.is_abandoned(look, force) for force in asked)


def _close_roll(play: Play, roll: state.Roll) -> None:
    """The table makes the roll, unless it could kill."""
    battle, step = play.state, roll.step
    force = battle.force(step.force)
    if step.kind == "kill":
        rounds.spare(play, force, battle.force(step.target))
    elif step.kind == "fall":
        force.status = "down"
        narration.record(play, f"{force.name} goes down with {force.beast}, and nobody sees how it ends.")
    elif roll.thrown:
        rolls.settle(play, step, roll.thrown)
    else:
        rolls.throw(play, step, play.house)


GAME = WarAndDragons()
