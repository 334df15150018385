"""Answering another's roll, describing a blow, and agreeing on other Skills."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self

from wyrmtable.engine import (
    Answer,
    Caption,
    CharacterAction,
    CharacterAnswer,
    Choice,
    Id,
    Words,
    about,
    cite,
)
from wyrmtable.games.reign import contests, rolls
from wyrmtable.games.reign.actions.combat import NOT_A_FOE, WAIT, arithmetic
from wyrmtable.games.reign.mechanics import stands_chance, win_chance
from wyrmtable.games.reign.odds import either
from wyrmtable.games.reign.sheet import SKILLS, Skill
from wyrmtable.games.reign.state import Agreement, Contest, Proposal, Reign, ReignLook, ReignPlay, Use

_WORDING = {
    "attack": ("Defend with {}", "turned", "wounded"),
    "ambush": ("Roll {}", "noticed", "surprised"),
    "retreat": ("Pursue with {}", "kept_up", "outrun"),
}
NOT_ASKED = "That fighter has nothing to answer here."


class Oppose(CharacterAnswer[Reign, Contest]):
    """Roll against an attack, an Ambush or a Retreat."""

    ID = "oppose"
    LABEL = "Roll against it"
    ANSWERS = Contest

    skill: Skill

    @classmethod
    def answers(cls, look: ReignLook, question: Contest) -> Iterable[Self]:
        for who in question.waiting:
            for skill in contests.skills_against(look.state, question, look.state.fight.of(who)):
                yield cls(skill, character=who, **cite(question))

    def guard(self, look: ReignLook) -> str | None:
        contest = self.asked(look)
        if self.character not in contest.waiting:
            return NOT_ASKED
        skills = contests.skills_against(look.state, contest, look.state.fight.of(self.character))
        return None if self.skill in skills else f"{self.skill.title()} cannot be used against this roll."

    def caption(self, look: ReignLook) -> Caption:
        state, contest = look.state, self.asked(look)
        who, reason, roll = state.fight.of(self.character), contests.OPPOSED_BY[contest.kind], contest.roll
        label, good, bad = _WORDING[contest.kind]
        bonus, odds = rolls.bonus(state, who, reason, self.skill), None
        if not state.rulings.reroll_ties:
            odds = either(good, bad, 1 - stands_chance(roll.total, bonus, Fraction(0)))
        elif rolls.knows(look, roll.who):
            after_tie = win_chance(roll.total - roll.die, (bonus,), True)
            odds = either(good, bad, 1 - stands_chance(roll.total, bonus, after_tie))
        return Caption(
            label=label.format(self.skill.title()),
            hint=f"{state.name(who.id)}: {arithmetic(look, who, reason, self.skill)}",
            odds=odds,
            likely=self.skill == rolls.best(state, who, reason, contests.skills_against(state, contest, who)),
        )

    def apply(self, play: ReignPlay) -> None:
        contest, who = self.asked(play), play.state.fight.of(self.character)
        contest.waiting.remove(who.id)
        reason = contests.OPPOSED_BY[contest.kind]
        contest.answers.append(rolls.roll(play.chance, play.state, who, reason, self.skill))


class LetGo(CharacterAnswer[Reign, Contest]):
    """Do not pursue. With no pursuer at all, they escape at once."""

    ID = "let_go"
    LABEL = "Let them go"
    ANSWERS = Contest

    @classmethod
    def answers(cls, look: ReignLook, question: Contest) -> Iterable[Self]:
        return [
            cls(character=who, **cite(question)) for who in question.waiting if question.kind == "retreat"
        ]

    def guard(self, look: ReignLook) -> str | None:
        contest = self.asked(look)
        return None if contest.kind == "retreat" and self.character in contest.waiting else NOT_ASKED

    def caption(self, look: ReignLook) -> Caption:
        return Caption(hint=f"{look.state.name(self.character)} does not pursue.")

    def apply(self, play: ReignPlay) -> None:
        self.asked(play).waiting.remove(self.character)
        play.tell(f"{play.state.name(self.character)} does not pursue.", "rule")


class Describe(CharacterAction[Reign]):
    """As the defender, say what came of the latest attack on you. Play does not wait for it."""

    ID = "describe"
    LABEL = "Describe the blow"
    ASKS = ("words",)

    words: Annotated[Words, about("What happens to you?")] = ""

    @classmethod
    def candidates(cls, look: ReignLook) -> Iterable[Self]:
        return [cls(character=who.id) for who in look.state.fight.ladder if who.to_describe]

    def guard(self, look: ReignLook) -> str | None:
        who = look.state.fight.find(self.character)
        return None if who and who.to_describe else "There is no blow to describe."

    def caption(self, look: ReignLook) -> Caption:
        blow = look.state.fight.of(self.character).to_describe
        return Caption(hint=f"{blow}. The outcome is {look.state.name(self.character)}’s to tell.")

    def apply(self, play: ReignPlay) -> None:
        play.state.fight.of(self.character).to_describe = ""
        play.quote(play.state.name(self.character), self.words)


class ProposeSkill(CharacterAction[Reign]):
    """Ask an opponent to allow another Skill for this fight. Staff's own word needs no agreement."""

    ID = "propose_skill"
    LABEL = "Use another Skill"
    ASKS = ("skill", "use", "opponent", "words")

    opponent: Annotated[Id, about("Against")]
    skill: Skill
    use: Use = "attack"
    words: Annotated[Words, about("How does the story support it?")] = ""

    @classmethod
    def candidates(cls, look: ReignLook) -> Iterable[Self]:
        state = look.state
        for who in state.fight.ladder if state.fight.stage == "fighting" else ():
            if who.status == "fighting" and (look.is_referee or look.plays(who.id)):
                foe = state.fight.foes(who)[0].id
                others = [skill for skill in SKILLS if skill not in rolls.usable(state, who, "attack", foe)]
                if others:
                    yield cls(foe, max(others, key=state.fighters[who.id].score), character=who.id)

    def permits(self, look: ReignLook) -> bool:
        return look.is_referee or look.plays(self.character)

    def guard(self, look: ReignLook) -> str | None:
        state, fight = look.state, look.state.fight
        if fight.stage != "fighting" or not fight.is_standing(self.character):
            return "That fighter is not fighting."
        who = fight.of(self.character)
        if self.opponent not in [foe.id for foe in fight.foes(who)]:
            return NOT_A_FOE
        if self.skill in rolls.usable(state, who, self.use, self.opponent):
            return f"{self.skill.title()} needs no agreement for that."
        if state.latest(Contest):
            return "Skills are agreed before any dice are rolled."
        return WAIT if state.questions else None

    def caption(self, look: ReignLook) -> Caption:
        state = look.state
        foes = state.fight.foes(state.fight.of(self.character))
        fighter = state.fighters[self.character]
        return Caption(
            label="Allow another Skill" if look.is_referee else "",
            choices={
                "opponent": [Choice(foe.id, state.name(foe.id)) for foe in foes],
                "skill": [Choice(skill, f"{skill.title()} +{fighter.score(skill)}") for skill in SKILLS],
            },
        )

    def apply(self, play: ReignPlay) -> None:
        state = play.state
        proposal = Proposal(self.character, self.opponent, self.use, self.skill)
        play.quote(play.seat.name if play.is_referee else state.name(self.character), self.words)
        if play.is_referee:
            _allow(play, proposal, play.seat.name)
        else:
            state.ask(proposal)
            play.tell(f"{state.name(self.character)} asks to {proposed(state, proposal)}.", "rule")


def proposed(state: Reign, proposal: Proposal) -> str:
    verb = "attack" if proposal.use == "attack" else "defend against"
    return f"{verb} {state.name(proposal.to)} with {proposal.skill.title()}"


def _allow(play: ReignPlay, proposal: Proposal, by: str) -> None:
    state = play.state
    state.fight.of(proposal.who).agreed.append(Agreement(proposal.to, proposal.use, proposal.skill))
    play.tell(f"{by} agrees: {state.name(proposal.who)} may {proposed(state, proposal)}.", "rule")


class AnswerSkill(Answer[Reign, Proposal]):
    """Allow or decline another Skill. Staff may answer too, to break a deadlock."""

    ID = "answer_skill"
    LABEL = "Agree"
    ANSWERS = Proposal

    agree: bool

    @classmethod
    def answers(cls, look: ReignLook, question: Proposal) -> Iterable[Self]:
        return [cls(agree, **cite(question)) for agree in (True, False)]

    def permits(self, look: ReignLook) -> bool:
        return look.is_referee or look.plays(self.asked(look).to)

    def caption(self, look: ReignLook) -> Caption:
        return Caption(likely=look.plays(self.asked(look).to)) if self.agree else Caption(label="Decline")

    def apply(self, play: ReignPlay) -> None:
        proposal = self.asked(play)
        play.state.drop(proposal)
        by = play.state.name(proposal.to) if play.plays(proposal.to) else play.seat.name
        if self.agree:
            _allow(play, proposal, by)
        else:
            play.tell(f"{by} does not agree to {proposal.skill.title()}.", "rule")
