"""Why Would You Fight a Dragon?, as the engine sees it."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType

from wyrmtable.engine import Action, Awaited, EditableRecord, Game, Result, Summary
from wyrmtable.games.why_dragon import guidance, odds, state
from wyrmtable.games.why_dragon.actions import (
    barriers,
    dm,
    endings,
    moves,
    open_rolls,
    prompts,
    reactions,
    rolling,
    sand,
    sheets,
    solo,
)
from wyrmtable.games.why_dragon.actions.spotlight import GiveSpotlight, ReturnSpotlight
from wyrmtable.games.why_dragon.autopilot import answers, minder
from wyrmtable.games.why_dragon.autopilot.hunter import next_choice
from wyrmtable.games.why_dragon.characters import HUNTERS
from wyrmtable.games.why_dragon.lending import HUNTS
from wyrmtable.games.why_dragon.packs import PACKS
from wyrmtable.games.why_dragon.rules import aftermath, healing, rolls, spotlight
from wyrmtable.games.why_dragon.rules.hunters import awaits_the_fire, withdraw_moot_fates
from wyrmtable.games.why_dragon.rules.mechanics import CONSUMED
from wyrmtable.games.why_dragon.rulings import BEFORE_SOLO_RULINGS, Rulings
from wyrmtable.games.why_dragon.scenario import Scenario, lay_out
from wyrmtable.games.why_dragon.state import Hunt, Look, Play
from wyrmtable.games.why_dragon.summary import summary_of
from wyrmtable.games.why_dragon.view import HuntView, view_of

_NEEDS_A_HUNTER_IN_ACTION = (state.Challenge, state.Opening, state.Temptation, state.Bargain)


class WhyDragon(Game[Hunt]):
    id = "why-dragon"
    rulings = Rulings
    scenario = Scenario
    view_type = HuntView
    odds_questions = (odds.FaceFuryOdds, odds.StokeOdds, odds.BurnOdds)
    outcomes = ("victory", "defeat", "fled")
    odds_labels = MappingProxyType({"partial": "7–9", "full": "10+"})
    length_unit = "rolls"
    policy = (
        "Hunters weigh each approach’s odds against its stakes, break Known Scales and then go for the kill. "
        "They Stoke and Jump only on misses that matter, and while they can afford to. "
        "The DM is the one that runs solo tables."
    )
    plain_policy = (
        "Hunters always roll their best stat, destroy Known Scales, look for Secrets and go for the kill. "
        "They never Stoke, Jump, Bellow, Level Up or follow a temptation."
    )
    file_rulings = BEFORE_SOLO_RULINGS
    state_type = Hunt
    characters = HUNTERS
    lending = HUNTS
    packs = PACKS
    actions = (
        reactions.Settle,
        reactions.Stoke,
        reactions.SpendSuccess,
        reactions.Jump,
        reactions.Pass,
        open_rolls.RollDice,
        open_rolls.BackOut,
        sand.LandSand,
        sand.ThrowSand,
        endings.Tell,
        endings.ChooseFate,
        endings.GivePraise,
        endings.WithholdPraise,
        endings.SpendXp,
        endings.RaiseToast,
        solo.GoFor,
        solo.PayCost,
        solo.AnswerTemptation,
        solo.AnswerBargain,
        solo.PressOn,
        solo.GiveUp,
        solo.ChooseLength,
        rolling.FaceFury,
        rolling.Burn,
        moves.HelpUp,
        moves.LevelUp,
        moves.Bellow,
        moves.ClaimGoalXp,
        moves.Relinquish,
        moves.TakeGoal,
        moves.AskToAdapt,
        moves.AdaptBellow,
        dm.Narrate,
        dm.JudgeGoal,
        rolling.CallRoll,
        open_rolls.NameDanger,
        dm.Hurt,
        dm.DmMove,
        GiveSpotlight,
        ReturnSpotlight,
        dm.FrameScene,
        prompts.GoToPlace,
        prompts.PosePeril,
        dm.Rest,
        dm.MarkHunter,
        dm.LandConsumed,
        dm.EndHunt,
        barriers.MarkBarrier,
        barriers.GiveBarrier,
        barriers.AddBarrier,
        barriers.DrawBarrier,
        barriers.ChooseBarrier,
        barriers.ChooseDragon,
        barriers.DealDragon,
        barriers.NameDragon,
        sheets.TakeHunter,
        sheets.CreateHunter,
        sheets.EditHunter,
        sheets.SetOrders,
    )

    def lay_out(self, play: Play, scenario: Scenario) -> None:
        lay_out(play, scenario)

    def advance(self, play: Play) -> None:
        hunt = play.state
        if play.room.in_campaign:
            healing.rest_until_the_hunt(play)
        withdraw_moot_fates(play)
        if hunt.plot and hunt.scene == 1 and sum(hunter.in_hunt for hunter in hunt.hunters) > 1:
            hunt.plot.in_company = True
        while (roll := rolls.live_roll(hunt)) and rolls.is_finished(play, roll):
            rolls.settle(play, roll)
        if hunt.fresh_success and not hunt.hunter(hunt.fresh_success.hunter).in_hunt:
            hunt.fresh_success = None
        if hunt.hunting and hunt.rulings.consumed_at_once and not hunt.latest(state.Roll):
            for hunter in awaits_the_fire(hunt):
                hunt.ask(state.Consumed(hunter.id))
        aftermath.go_on(play)
        while question := next((q for q in reversed(hunt.questions) if _is_abandoned(play, q)), None):
            self.close(play, question)
            aftermath.go_on(play)

    def close(self, play: Play, question: state.Asked) -> None:
        hunt = play.state
        match question:
            case state.Roll() if question is not rolls.live_roll(hunt):
                self.close(play, hunt.latest(state.SandChoice) or hunt.open(state.Roll)[-1])
            case state.Roll() if question.dice:
                rolls.settle(play, question)
            case state.Roll():
                open_rolls.back_out(play, question)
            case state.SandChoice():
                sand.land_sand(play, question, penalty=False)
            case state.Consumed():
                endings.meet_fate(play, question, "alive")
            case state.Cost():
                answers.pay(play, question, "fall_back")
            case state.GoalClaim():
                hunt.drop(question)
                play.tell(f"{hunt.hunter(question.hunter).name}’s claim to XP lapses.", "rule")
            case state.Crossroads():
                minder.give_up(play)
            case state.Spend():
                hunt.hunter(question.hunter).done_spending = True
                hunt.drop(question)
            case _:
                hunt.drop(question)

    def skip_turn(self, play: Play) -> bool:
        return spotlight.move_along(play)

    def may_lapse(self, look: Look, question: state.Asked) -> bool:
        hunt = look.state
        if isinstance(question, state.Roll):
            return question is rolls.live_roll(hunt)
        return not any(getattr(other, "facing", None) == question.id for other in hunt.questions)

    def finalities(self, state: Hunt) -> Iterator[str]:
        yield from super().finalities(state)
        yield from (hunter.id for hunter in state.hunters if hunter.fate == "alive")
        if not state.hunting:
            yield "the hunt"

    def view(self, look: Look) -> HuntView:
        return view_of(look)

    def summary(self, view: HuntView) -> Summary:
        return summary_of(view)

    def prompt(self, look: Look) -> str:
        return guidance.prompt(look)

    def awaited(self, look: Look) -> Iterable[Awaited]:
        return guidance.awaited(look)

    def editable_records(self, state: Hunt) -> Iterator[EditableRecord]:
        yield from super().editable_records(state)
        for barrier in state.barriers:
            yield EditableRecord(
                barrier.id, barrier.name, barrier, ("name", "kind", "text"), barrier.secret, "Barriers"
            )
        if state.dragon:
            yield EditableRecord("dragon", state.dragon.name, state.dragon, ("name", "look"))

    def pilot_referee(self, play: Play) -> Action[Hunt] | None:
        return minder.next_direction(play)

    def pilot_character(self, play: Play, character: str) -> Action[Hunt] | None:
        return next_choice(play, play.state.hunter(character))

    def result(self, state: Hunt) -> Result | None:
        if state.stage != "over" or state.ending is None:
            return None
        hunters = state.hunters
        return Result(
            state.ending,
            length=sum(hunter.rolls for hunter in hunters),
            deaths=sum(hunter.fate == "dead" for hunter in hunters),
            figures={
                "Pyre per Hunter": sum(hunter.pyre_at_end for hunter in hunters) / len(hunters),
                "Hunters consumed": sum(hunter.pyre_at_end == CONSUMED for hunter in hunters),
                "Goals fulfilled": sum(hunter.fulfilled for hunter in hunters),
                "Scenes": state.scene,
            },
        )


def _is_abandoned(look: Look, question: state.Asked) -> bool:
    """Whether nobody is left who could answer. A DM in person stands in for absent players."""
    hunt = look.state
    if isinstance(question, state.Toast):
        seat = look.room.seat(question.seat)
        return seat is None or seat.away
    if not look.room.solo or isinstance(question, state.Consequence | state.GoalClaim):
        return False
    who = getattr(question, "hunter", None)
    if who is None:
        return False
    if isinstance(question, _NEEDS_A_HUNTER_IN_ACTION):
        if any(getattr(other, "facing", None) == question.id for other in hunt.questions):
            return False
        if not hunt.hunter(who).active:
            return True
    # With nobody else at the table, the question can wait for its player's return.
    return look.is_away(who) and any(seat.role == "player" and not seat.away for seat in look.room.seats)


GAME = WhyDragon()
