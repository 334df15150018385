"""The choices that fall to one force: a chase, mercy, a Last Stand, a landing, a fate."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeVar

from wyrmtable.engine import Caption, Words, cite
from wyrmtable.games.war_and_dragons import narration
from wyrmtable.games.war_and_dragons.actions.interruptions import RoundAnswer
from wyrmtable.games.war_and_dragons.rules import forces, harm, mechanics, rounds
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    Chase,
    Fate,
    LastStand,
    Look,
    Mercy,
    Play,
    Range,
    Step,
)

Personal = TypeVar("Personal", bound=Chase | Mercy | LastStand | Range | Fate)


class _Choice(RoundAnswer[Personal], kw_only=True):
    """An answer that belongs to whoever commands the force that is asked."""

    words: Words = ""

    def permits(self, look: Look) -> bool:
        force = self.asked(look).force
        return look.plays(force) if force else look.is_referee

    def apply(self, play: Play) -> None:
        question = self.asked(play)
        play.state.drop(question)
        speaker = play.state.find(question.force)
        play.quote(speaker.name if speaker else "Staff", self.words)
        self.decide(play, question)

    def decide(self, play: Play, question: Personal) -> None:
        raise NotImplementedError


class AnswerChase(_Choice[Chase], kw_only=True):
    """Chase a fleeing dragon, or let it go."""

    ID = "answer_chase"
    LABEL = "Chase or let go"
    ANSWERS = Chase

    chase: bool

    @classmethod
    def answers(cls, look: Look, question: Chase) -> Iterable[Self]:
        return [cls(chase=chase, **cite(question)) for chase in (True, False)]

    def caption(self, look: Look) -> Caption:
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

    def decide(self, play: Play, question: Chase) -> None:
        battle = play.state
        chaser, quarry = battle.force(question.force), battle.force(question.target)
        if self.chase:
            play.tell(f"{chaser.name} gives chase.")
            battle.next(Step("perception", question.force, question.target))
        else:
            play.tell(f"{chaser.name} lets {quarry.name} go.")


class AnswerMercy(_Choice[Mercy], kw_only=True):
    """Spare a beaten rider, or pursue with intent to kill."""

    ID = "answer_mercy"
    LABEL = "Spare or pursue"
    ANSWERS = Mercy

    pursue: bool

    @classmethod
    def answers(cls, look: Look, question: Mercy) -> Iterable[Self]:
        return [cls(pursue=pursue, **cite(question)) for pursue in (False, True)]

    def caption(self, look: Look) -> Caption:
        battle, question = look.state, self.asked(look)
        victor, beaten = battle.force(question.force), battle.force(question.target)
        if not self.pursue:
            return Caption(label=f"Spare {beaten.name}", hint="Rider and dragon go home.", likely=True)
        pool = forces.pool_of(forces.attack_dice(battle, victor))
        tries = 0 if beaten.tried_to_flee else 1
        kill = mechanics.kill_chance(
            mechanics.escape_chance(beaten.riding, (victor.perception,), battle.rulings.ties_escape),
            mechanics.success_chance(pool, beaten.full_defence),
            tries if battle.rulings.one_flee_try else None,
        )
        return Caption(
            label=f"Pursue to kill {beaten.beast}",
            hint="The odds are for a pursuit to the end, with no Favor spent.",
            odds={"kill": kill, "gets_away": 1 - kill},
            grave=not beaten.tried_to_flee,
        )

    def decide(self, play: Play, question: Mercy) -> None:
        act = rounds.pursue if self.pursue else rounds.spare
        act(play, play.state.force(question.force), play.state.force(question.target))


class AnswerLastStand(_Choice[LastStand], kw_only=True):
    """Fight on with the commander's own health as morale, or let the army break."""

    ID = "answer_last_stand"
    LABEL = "Last Stand"
    ANSWERS = LastStand

    stand: bool

    @classmethod
    def answers(cls, look: Look, question: LastStand) -> Iterable[Self]:
        return [cls(stand=stand, **cite(question)) for stand in (True, False)]

    def caption(self, look: Look) -> Caption:
        force = look.state.force(self.asked(look).force)
        if not self.stand:
            return Caption(label="Let the army break", hint=f"{force.name} gets away.")
        hint = f"Fight on with {force.name}’s {force.health_left} health as morale."
        return Caption(label="Make a Last Stand", hint=hint, price="At 0 you are down", likely=True)

    def decide(self, play: Play, question: LastStand) -> None:
        force = play.state.force(question.force)
        if self.stand:
            force.last_stand = True
            narration.record(play, narration.in_words(play, "stand", force.name))
        else:
            harm.rout(play, force)


class AnswerRange(_Choice[Range], kw_only=True):
    """After a critical landing, come down out of the enemy's range or within it."""

    ID = "answer_range"
    LABEL = "Choose where to land"
    ANSWERS = Range

    out_of_range: bool

    @classmethod
    def answers(cls, look: Look, question: Range) -> Iterable[Self]:
        return [cls(out_of_range=out, **cite(question)) for out in (True, False)]

    def caption(self, look: Look) -> Caption:
        if self.out_of_range:
            return Caption(label="Out of range", hint="Safe, and out of the battle.", likely=True)
        return Caption(label="Within range", hint="On foot, where the enemy can attack you.")

    def decide(self, play: Play, question: Range) -> None:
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
    def answers(cls, look: Look, question: Fate) -> Iterable[Self]:
        return [
            cls(fate=fate, **cite(question)) for fate in _FATES if fate != "rescued" or not question.force
        ]

    def guard(self, look: Look) -> str | None:
        question = self.asked(look)
        if self.fate == "rescued" and question.force:
            return "A captor cannot choose that."
        prisoner = look.state.force(question.target)
        at_mercy = prisoner.status == "unconscious" or look.is_referee or not look.room.in_campaign
        if self.fate == "dead" and not at_mercy:
            return f"{prisoner.name} was taken on foot, and in a campaign only Staff can have them killed."
        return None

    def caption(self, look: Look) -> Caption:
        question = self.asked(look)
        return Caption(
            label=_FATES[self.fate][0].format(look.state.force(question.target).name),
            likely=self.fate == self.usual(look.state, question).fate,
            grave=self.fate == "dead",
        )

    def decide(self, play: Play, question: Fate) -> None:
        force = play.state.force(question.target)
        force.status = self.fate
        captor = play.state.find(question.force) or rounds.captor_of_the_field(play)
        if self.fate == "captured" and captor and captor.side != force.side:
            force.held_by = captor.name
        narration.record(play, _FATES[self.fate][1].format(force.name))
