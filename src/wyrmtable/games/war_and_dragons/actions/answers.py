"""The choices for which a round stops."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeVar

from msgspec.structs import replace

from wyrmtable.engine import Answer, Caption, Id, Words, cite, counted
from wyrmtable.games.war_and_dragons import forces, harm, mechanics, rolls, rounds, sides
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    BattleLook,
    BattlePlay,
    Chase,
    Fate,
    LastStand,
    Mercy,
    Preparation,
    Range,
    Response,
    Roll,
    Step,
)

Personal = TypeVar("Personal", bound=Chase | Mercy | LastStand | Range | Fate)


class RollDice(Answer[Battle, Roll], kw_only=True):
    """Make the roll that the round has stopped for. With real dice, enter the marked one first."""

    ID = "roll_dice"
    LABEL = "Roll"
    ANSWERS = Roll

    favor: bool = False
    words: Words = ""

    @classmethod
    def answers(cls, look: BattleLook, question: Roll) -> Iterable[Self]:
        if not question.thrown:
            favors = look.state.force(question.step.force).favors > 0
            yield cls(favor=question.step.favor and favors, **cite(question))
            if favors and not question.step.favor:
                yield cls(favor=True, **cite(question))

    def permits(self, look: BattleLook) -> bool:
        step = self.asked(look).step
        return look.plays(step.force) or (look.is_referee and self.favor <= step.favor)

    def guard(self, look: BattleLook) -> str | None:
        roll = self.asked(look)
        if roll.thrown:
            return "The dice are already down."
        return (
            "There is no Favor to spend." if self.favor > look.state.force(roll.step.force).favors else None
        )

    def caption(self, look: BattleLook) -> Caption:
        declared = self.asked(look).step
        step, own = replace(declared, favor=self.favor), look.plays(declared.force)
        whose = "" if own else f" for {look.state.force(step.force).name}"
        return Caption(
            label=f"Roll {rolls.pool(look.state, step)}d6{whose}",
            price="1 Favor" if self.favor else "",
            odds=rolls.odds(look.state, step),
            likely=own and self.favor <= declared.favor,
        )

    def apply(self, play: BattlePlay) -> None:
        roll = self.asked(play)
        play.state.drop(roll)
        play.quote(play.state.force(roll.step.force).name, self.words)
        rolls.throw(play, replace(roll.step, favor=self.favor), play.chance)


def _speaks_for(look: BattleLook, side: int) -> bool:
    return any(look.plays(force.id) for force in sides.spokesmen(look, side))


def callable_defence(look: BattleLook, side: int) -> Preparation | None:
    """Its owner calls a defence. Where the owner has no player at hand, the side's other players may."""
    speaking = [force.id for force in sides.spokesmen(look, side)]
    for defence in sides.ready_defences(look.state, side):
        if look.plays(defence.owner) or (defence.owner not in speaking and _speaks_for(look, side)):
            return defence
    return None


class CallDefence(Answer[Battle, Response], kw_only=True):
    """Spend a prepared defence to negate one successful attack, with all its wounds."""

    ID = "call_defence"
    LABEL = "Call the prepared defence"
    ANSWERS = Response
    CONSULTS_SECRET = True

    hit: Id

    @classmethod
    def answers(cls, look: BattleLook, question: Response) -> Iterable[Self]:
        return [cls(hit=hit.id, **cite(question)) for hit in sides.negatable_hits(look.state, question.side)]

    def permits(self, look: BattleLook) -> bool:
        return callable_defence(look, self.asked(look).side) is not None

    def guard(self, look: BattleLook) -> str | None:
        hits = sides.negatable_hits(look.state, self.asked(look).side)
        return None if any(hit.id == self.hit for hit in hits) else "That hit cannot be negated."

    def caption(self, look: BattleLook) -> Caption:
        battle = look.state
        hit = next(hit for hit in battle.hits if hit.id == self.hit)
        return Caption(
            label=f"Negate {battle.force(hit.attacker).name}’s attack",
            hint=f"Spares {battle.force(hit.target).title} {counted(hit.wounds, 'wound')}.",
            price="Spends the prepared defence",
        )

    def apply(self, play: BattlePlay) -> None:
        battle, question = play.state, self.asked(play)
        defence = callable_defence(play, question.side)
        assert defence is not None
        harm.negate(play, defence, next(hit for hit in battle.hits if hit.id == self.hit))
        battle.revise(question)


class AcceptHits(Answer[Battle, Response]):
    """Take the wounds. A side is asked whether or not it has a defence, so the pause tells nothing."""

    ID = "accept_hits"
    LABEL = "Accept the wounds"
    ANSWERS = Response

    def permits(self, look: BattleLook) -> bool:
        return _speaks_for(look, self.asked(look).side)

    def guard(self, look: BattleLook) -> str | None:
        side = self.asked(look).side
        owners = [look.state.force(defence.owner) for defence in sides.ready_defences(look.state, side)]
        deciding = [f for f in owners if f.on_hit == "ask" and f in sides.spokesmen(look, side)]
        if deciding and not any(look.plays(owner.id) for owner in deciding):
            return f"{deciding[0].name} holds the prepared defence, and must answer."
        return None

    def caption(self, look: BattleLook) -> Caption:
        return Caption(likely=True)

    def apply(self, play: BattlePlay) -> None:
        play.state.drop(self.asked(play))


class _Choice(Answer[Battle, Personal], kw_only=True):
    """An answer that belongs to whoever commands the force that is asked."""

    words: Words = ""

    def permits(self, look: BattleLook) -> bool:
        force = self.asked(look).force
        return look.plays(force) if force else look.is_referee

    def apply(self, play: BattlePlay) -> None:
        question = self.asked(play)
        play.state.drop(question)
        speaker = play.state.find(question.force)
        play.quote(speaker.name if speaker else "Staff", self.words)
        self.decide(play, question)

    def decide(self, play: BattlePlay, question: Personal) -> None:
        raise NotImplementedError


class AnswerChase(_Choice[Chase], kw_only=True):
    """Chase a fleeing dragon, or let it go."""

    ID = "answer_chase"
    LABEL = "Chase or let go"
    ANSWERS = Chase

    chase: bool

    @classmethod
    def answers(cls, look: BattleLook, question: Chase) -> Iterable[Self]:
        return [cls(chase=chase, **cite(question)) for chase in (True, False)]

    def caption(self, look: BattleLook) -> Caption:
        battle, question = look.state, self.asked(look)
        force, quarry = battle.force(question.force), battle.force(question.target)
        if not self.chase:
            return Caption(label=f"Let {quarry.name} go")
        favor = any(step.kind == "escape" and step.favor for step in battle.steps)
        riding = forces.favored(battle, quarry.riding, favor)
        escape = mechanics.escape_chance(riding, (force.perception,), battle.rulings.ties_escape)
        return Caption(
            label="Give chase",
            hint=f"Your {force.perception}d6 against {riding}d6. You keep your attack.",
            odds={"kept_in_reach": 1 - escape, "gets_away": escape},
            likely=True,
        )

    def decide(self, play: BattlePlay, question: Chase) -> None:
        battle = play.state
        if self.chase:
            battle.next(Step("perception", question.force, question.target))
        else:
            play.tell(f"{battle.force(question.force).name} lets {battle.force(question.target).name} go.")


class AnswerMercy(_Choice[Mercy], kw_only=True):
    """Spare a beaten rider, or pursue with intent to kill."""

    ID = "answer_mercy"
    LABEL = "Spare or pursue"
    ANSWERS = Mercy

    pursue: bool

    @classmethod
    def answers(cls, look: BattleLook, question: Mercy) -> Iterable[Self]:
        return [cls(pursue=pursue, **cite(question)) for pursue in (False, True)]

    def caption(self, look: BattleLook) -> Caption:
        battle, question = look.state, self.asked(look)
        victor, beaten = battle.force(question.force), battle.force(question.target)
        if not self.pursue:
            return Caption(label=f"Spare {beaten.name}", hint="Rider and dragon go home.", likely=True)
        pool = forces.pool_of(forces.attack_dice(battle, victor))
        kill = mechanics.kill_chance(
            mechanics.escape_chance(beaten.riding, (victor.perception,), battle.rulings.ties_escape),
            mechanics.success_chance(pool, beaten.full_defence),
            int(not beaten.tried_to_flee) if battle.rulings.one_flee_try else None,
        )
        return Caption(
            label=f"Pursue to kill {beaten.beast}",
            hint="The odds are for a pursuit to the end, with no Favor spent.",
            odds={"kill": kill, "gets_away": 1 - kill},
            grave=not beaten.tried_to_flee,
        )

    def decide(self, play: BattlePlay, question: Mercy) -> None:
        act = rounds.pursue if self.pursue else rounds.spare
        act(play, play.state.force(question.force), play.state.force(question.target))


class AnswerLastStand(_Choice[LastStand], kw_only=True):
    """Fight on with the commander's own health as morale, or let the army break."""

    ID = "answer_last_stand"
    LABEL = "Last Stand"
    ANSWERS = LastStand

    stand: bool

    @classmethod
    def answers(cls, look: BattleLook, question: LastStand) -> Iterable[Self]:
        return [cls(stand=stand, **cite(question)) for stand in (True, False)]

    def caption(self, look: BattleLook) -> Caption:
        force = look.state.force(self.asked(look).force)
        if not self.stand:
            return Caption(label="Let the army break", hint=f"{force.name} gets away.")
        hint = f"Fight on with {force.name}’s {force.health_left} health as morale."
        return Caption(label="Make a Last Stand", hint=hint, price="At 0 you are down", likely=True)

    def decide(self, play: BattlePlay, question: LastStand) -> None:
        force = play.state.force(question.force)
        if self.stand:
            force.last_stand = True
            sides.record(play, f"{force.name} seizes the banner and makes a Last Stand.")
        else:
            harm.rout(play, force)


class AnswerRange(_Choice[Range], kw_only=True):
    """After a critical landing, come down out of the enemy's range or within it."""

    ID = "answer_range"
    LABEL = "Choose where to land"
    ANSWERS = Range

    out_of_range: bool

    @classmethod
    def answers(cls, look: BattleLook, question: Range) -> Iterable[Self]:
        return [cls(out_of_range=out, **cite(question)) for out in (True, False)]

    def caption(self, look: BattleLook) -> Caption:
        if self.out_of_range:
            return Caption(label="Out of range", hint="Safe, and out of the battle.", likely=True)
        return Caption(label="Within range", hint="On foot, where the enemy can attack you.")

    def decide(self, play: BattlePlay, question: Range) -> None:
        rider = play.state.force(question.force)
        if self.out_of_range:
            harm.leave(play, rider, "comes down out of the enemy’s range")
        else:
            play.tell(f"{rider.name} stays on the field, on foot.")


FateKind = Literal["rescued", "captured", "released", "dead"]
_FATES: Mapping[FateKind, tuple[str, str]] = {
    "rescued": ("{} is found by friends", "{} is found by friends, and will live."),
    "captured": ("Take {} captive", "{} is taken captive."),
    "released": ("Send {} home", "{} is sent home."),
    "dead": ("{} dies", "{} does not live to see the morning."),
}


class DecideFate(_Choice[Fate], kw_only=True):
    """Say what becomes of someone who was left on the field."""

    ID = "decide_fate"
    LABEL = "Decide a fate"
    ANSWERS = Fate

    fate: FateKind

    @classmethod
    def usual(cls, battle: Battle, question: Fate) -> Self:
        captive = battle.holder not in (0, battle.force(question.target).side)
        return cls(fate="captured" if captive else "rescued", **cite(question))

    @classmethod
    def answers(cls, look: BattleLook, question: Fate) -> Iterable[Self]:
        return [
            cls(fate=fate, **cite(question)) for fate in _FATES if fate != "rescued" or not question.force
        ]

    def guard(self, look: BattleLook) -> str | None:
        return "A captor cannot choose that." if self.fate == "rescued" and self.asked(look).force else None

    def caption(self, look: BattleLook) -> Caption:
        question = self.asked(look)
        return Caption(
            label=_FATES[self.fate][0].format(look.state.force(question.target).name),
            likely=self.fate == self.usual(look.state, question).fate,
            grave=self.fate == "dead",
        )

    def decide(self, play: BattlePlay, question: Fate) -> None:
        force = play.state.force(question.target)
        force.status = self.fate
        sides.record(play, _FATES[self.fate][1].format(force.name))
