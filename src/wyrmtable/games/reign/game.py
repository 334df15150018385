"""Reign of Dragons, as the engine sees it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from types import MappingProxyType

from wyrmtable.engine import Action, Awaited, EditableRecord, Game, Persona, Result, Summary, known
from wyrmtable.engine.packs.ladders import Climb
from wyrmtable.games.reign import guidance, odds
from wyrmtable.games.reign.actions import (
    agreeing,
    answers,
    challenge,
    combat,
    fates,
    muster,
    order,
    prepared,
    pressing,
    respite,
    sheets,
    sides,
    staff,
    surrender,
)
from wyrmtable.games.reign.autopilot import policy
from wyrmtable.games.reign.characters import FIGHTERS
from wyrmtable.games.reign.columns import FighterRoster
from wyrmtable.games.reign.lending import FighterLending
from wyrmtable.games.reign.packs.declaration import PACKS
from wyrmtable.games.reign.record import FighterRecord
from wyrmtable.games.reign.rules import climbing, flow, roster
from wyrmtable.games.reign.rulings import Rulings
from wyrmtable.games.reign.scenario import Scenario, lay_out
from wyrmtable.games.reign.state import Asked, Look, Play, Reign
from wyrmtable.games.reign.summary import summary_of
from wyrmtable.games.reign.view import ReignView, view_of

_COMBATANT_FIELDS = ("status", "marks", "acted", "defending", "out_of_sight", "refused")


class ReignOfDragons(Game[Reign]):
    id = "reign"
    rulings = Rulings
    scenario = Scenario
    view_type = ReignView
    odds_questions = (odds.AttackOdds, odds.DuelOdds, odds.RetreatOdds, odds.FalseSurrenderOdds)
    outcomes = ("victory", "defeat", "draw")
    odds_labels = MappingProxyType(
        {
            "riposte": "Struck back",
            "turned": "Turned aside",
            "ambush": "Free round",
            "surprised": "Ambushed",
            "kept_up": "Keep up",
            "opening_lost": "No Ambush",
            "gain": "Gain ground",
        }
    )
    plain_policy = policy.PLAIN_POLICY
    policy = policy.POLICY
    solo_layout = MappingProxyType({"ladder": True})
    state_type = Reign
    characters = FIGHTERS
    roster = FighterRoster()
    packs = PACKS
    lending = FighterLending(FIGHTERS, FighterRecord)
    # Offers come in this order, so the most pressing are first.
    actions = (
        answers.Oppose,
        answers.LetGo,
        agreeing.AnswerSkill,
        order.AnswerOrder,
        surrender.AnswerSurrender,
        surrender.SettleSurrender,
        fates.Plead,
        fates.DecideFate,
        fates.RuleOnKill,
        pressing.FightOn,
        pressing.RunOn,
        combat.Attack,
        combat.Defense,
        combat.Retreat,
        combat.Ambush,
        combat.SpringAmbush,
        prepared.BringGroup,
        order.RollAllInitiative,
        order.RollInitiative,
        order.UseForesight,
        muster.BeginFight,
        sheets.TakeFighter,
        respite.TakeRespite,
        muster.NewFight,
        challenge.Challenge,
        prepared.BringFight,
        muster.AddFoe,
        answers.Describe,
        combat.Move,
        agreeing.ProposeSkill,
        surrender.OfferSurrender,
        sides.JoinFight,
        sides.StandAside,
        sides.LieInWait,
        sides.SetCompanion,
        muster.SetGround,
        order.NarrateOrder,
        sheets.CreateFighter,
        sheets.EditFighter,
        sheets.SetCare,
        sheets.SetOrders,
        sheets.AddModifier,
        sheets.RemoveModifier,
        staff.SetHealth,
        sheets.Retire,
        fates.ReleaseCaptive,
        staff.AdvanceWeek,
        staff.EndFight,
    )

    def lay_out(self, play: Play, scenario: Scenario) -> None:
        lay_out(play, scenario)

    def pass_time(self, play: Play) -> None:
        roster.mend_all(play)

    def advance(self, play: Play) -> None:
        flow.advance(play)

    def close(self, play: Play, question: Asked) -> None:
        flow.close(play, question)

    def skip_turn(self, play: Play) -> bool:
        return flow.skip_turn(play)

    def may_lapse(self, look: Look, question: Asked) -> bool:
        return question in guidance.pressing(look.state)

    def view(self, look: Look) -> ReignView:
        return view_of(look)

    def summary(self, view: ReignView) -> Summary:
        return summary_of(view)

    def prompt(self, look: Look) -> str:
        return guidance.prompt(look)

    def awaited(self, look: Look) -> Iterable[Awaited]:
        return guidance.awaited(look)

    def cast(self, look: Look) -> Iterable[Persona]:
        if not look.room.in_campaign or look.is_referee:
            return super().cast(look)
        # A campaign knows whose each lent fighter is, but not their companion.
        return [
            Persona(one.id, one.name, one.is_playable and (not one.keeper or look.owns(one.keeper)))
            for one in known(look)
        ]

    def editable_records(self, state: Reign) -> Iterator[EditableRecord]:
        yield from super().editable_records(state)
        if state.fight.stage == "fighting":
            for who in state.fight.ladder:
                fields = _COMBATANT_FIELDS if who.initiative is None else (*_COMBATANT_FIELDS, "initiative")
                yield EditableRecord(
                    f"{who.id} in the fight", f"{state.name(who.id)}, in this fight", who, fields
                )

    def pilot_referee(self, play: Play) -> Action[Reign] | None:
        return policy.next_direction(play)

    def pilot_character(self, play: Play, character: str) -> Action[Reign] | None:
        return policy.next_choice(play, character)

    def result(self, state: Reign) -> Result | None:
        fight = state.fight
        if fight.stage != "over":
            return None
        if climb := state.climb:
            return _result_of_climb(state, climb)
        ends = Counter(who.status for who in fight.ladder)
        lost = any(
            who.status in ("down", "captured", "dead") or state.fighters[who.id].felled
            for who in climbing.party(state)
        )
        return Result(
            {"first": "victory", "second": "defeat", None: "draw"}[fight.winner],
            length=fight.round,
            deaths=ends["dead"],
            figures={
                "Health lost by the fighters": sum(who.harm for who in fight.ladder if who.side == "first"),
                "Health lost by the foes": sum(who.harm for who in fight.ladder if who.side == "second"),
                "Captured": ends["captured"],
                "Escaped": ends["escaped"],
                "False surrenders": sum(who.treacherous for who in fight.ladder),
            }
            | ({"A fighter is felled or taken": float(lost)} if fight.prepared else {}),
        )


def _result_of_climb(state: Reign, climb: Climb) -> Result | None:
    if climb.outcome is None:
        return None
    veterans = [one for fight in state.past[-len(climb.legs) :] for one in fight.fighters]
    return Result(
        climb.outcome,
        length=climb.rounds,
        deaths=sum(one.status == "dead" for one in veterans),
        figures={"Rungs passed": climb.passed},
    )


GAME = ReignOfDragons()
