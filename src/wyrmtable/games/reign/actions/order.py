"""Initiative: rolled, foreseen, or plain from the story."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Answer, Caption, CharacterAction, Choice, Id, about, cite, listed, signed
from wyrmtable.games.reign.actions.muster import MUSTER, UNDER_WAY, why_not_ready
from wyrmtable.games.reign.rules import endings, initiative
from wyrmtable.games.reign.rules.roster import MOST_COMBATANTS
from wyrmtable.games.reign.state import Combatant, Contest, Look, Play, Reign, StoryOrder


def unrolled(look: Look) -> list[Combatant]:
    return [who for who in look.state.fight.ladder if who.roll is None and look.plays(who.id)]


def _why_not_roll(look: Look, character: str) -> str | None:
    who = look.state.fight.find(character)
    return None if who and who.roll is None else "That fighter has no Initiative to roll."


class _OnInitiative(Action[Reign], kw_only=True):
    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.fight.stage == "initiative" else "There is no Initiative to roll."


class RollInitiative(_OnInitiative, CharacterAction[Reign]):
    """Roll d20 + Awareness."""

    ID = "roll_initiative"
    LABEL = "Roll Initiative"
    CONSULTS_SECRET = True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(character=who.id) for who in unrolled(look)]

    def guard(self, look: Look) -> str | None:
        return _why_not_roll(look, self.character)

    def caption(self, look: Look) -> Caption:
        state = look.state
        hint = f"{state.name(self.character)}: {initiative.in_words(state, state.fight.of(self.character))}"
        return Caption(hint=hint, likely=len(unrolled(look)) == 1 and not state.latest(Contest))

    def apply(self, play: Play) -> None:
        initiative.roll_for(play, play.state.fight.of(self.character), play.chance)


class RollAllInitiative(_OnInitiative):
    """Roll Initiative for all your fighters who have none yet."""

    ID = "roll_all_initiative"
    LABEL = "Roll Initiative for all of yours"
    CONSULTS_SECRET = True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls()] if len(unrolled(look)) > 1 else []

    def guard(self, look: Look) -> str | None:
        return None if unrolled(look) else "You have no Initiative to roll."

    def caption(self, look: Look) -> Caption:
        return Caption(hint=listed(look.state.name(who.id) for who in unrolled(look)), likely=True)

    def apply(self, play: Play) -> None:
        for who in unrolled(play):
            initiative.roll_for(play, who, play.chance)


class UseForesight(_OnInitiative, CharacterAction[Reign]):
    """Take Awareness + Tactics in place of a roll, and add your Tactics to your allies' Initiative."""

    ID = "use_foresight"
    LABEL = "Use Foresight"

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        state = look.state
        able = (who for who in unrolled(look) if state.fighters[who.id].tactics)
        return [cls(character=who.id) for who in able if len(state.fight.standing(who.side)) > 1]

    def guard(self, look: Look) -> str | None:
        if reason := _why_not_roll(look, self.character):
            return reason
        state, side = look.state, look.state.fight.of(self.character).side
        if len(state.fight.standing(side)) < 2:
            return "Foresight needs allies to coordinate."
        leader = initiative.leader(state.fight, side)
        if leader and (leader.foresight or 0) >= state.fighters[self.character].tactics:
            return f"{state.name(leader.id)} already leads this side, with Tactics no lower."
        return None

    def reveals_secret(self, look: Look) -> bool:
        return any(look.state.fighters[who.id].veiled for who in look.state.fight.ladder)

    def caption(self, look: Look) -> Caption:
        fighter = look.state.fighters[self.character]
        terms = initiative.terms(look.state, look.state.fight.of(self.character), leading=True)
        value = signed(sum(term.value for term in terms))
        own = f"d20 {value}" if look.state.rulings.foresight_rolls else f"{value.lstrip('+')}, with no die"
        return Caption(hint=f"Allies add {fighter.tactics}.", price=f"{fighter.name}’s Initiative is {own}")

    def apply(self, play: Play) -> None:
        initiative.foresee(play, play.state.fight.of(self.character), play.chance)


class NarrateOrder(Action[Reign]):
    """Take the order from the story. A player's order needs the other side's agreement."""

    ID = "narrate_order"
    LABEL = "Take the order from the story"
    PANEL = MUSTER
    ASKS = ("order",)

    order: Annotated[
        list[Id], Meta(max_length=MOST_COMBATANTS), about("Who acts first?", "Tap in order. The rest follow.")
    ] = []

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if look.state.fight.stage in ("muster", "initiative") else UNDER_WAY

    def permits(self, look: Look) -> bool:
        return look.is_referee or any(look.plays(who.id) for who in look.state.fight.ladder)

    def guard(self, look: Look) -> str | None:
        state = look.state
        if state.latest(Contest) or (state.questions and not look.is_referee):
            return "Another question must be answered first."
        if not all(map(state.fight.find, self.order)):
            return "Only those in the fight have a place in its order."
        return why_not_ready(state)

    def caption(self, look: Look) -> Caption:
        state = look.state
        fighters = [Choice(who.id, state.name(who.id)) for who in state.fight.ladder]
        return Caption(
            hint="No Initiative roll, when it is plain who acts first.", choices={"order": fighters}
        )

    def apply(self, play: Play) -> None:
        state, fight = play.state, play.state.fight
        if play.is_referee:
            state.questions = []
            initiative.narrate(play, self.order)
            return
        who = next(who for who in fight.ladder if play.plays(who.id))
        order = list(dict.fromkeys([*self.order, *(other.id for other in fight.ladder)]))
        if fight.stage == "muster":
            initiative.announce(play)
        state.ask(StoryOrder(who.id, endings.speaker(state, fight.foes(who)).id, order))
        play.tell(f"{state.name(who.id)} says the order is plain: {listed(map(state.name, order))}.", "rule")


class AnswerOrder(Answer[Reign, StoryOrder]):
    """Agree to the story's order, or dispute it so that Initiative is rolled."""

    ID = "answer_order"
    LABEL = "Agree to the order"
    ANSWERS = StoryOrder

    agree: bool

    @classmethod
    def answers(cls, look: Look, question: StoryOrder) -> Iterable[Self]:
        return [cls(agree, **cite(question)) for agree in (True, False)]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).to)

    def caption(self, look: Look) -> Caption:
        if not self.agree:
            return Caption(label="Dispute it, and roll")
        names = (look.state.name(who) for who in self.asked(look).order if look.state.fight.find(who))
        return Caption(hint=listed(names, "and then"), likely=True)

    def apply(self, play: Play) -> None:
        question = self.asked(play)
        play.state.drop(question)
        if self.agree:
            initiative.narrate(play, question.order)
        else:
            play.tell(f"{play.state.name(question.to)} disputes it, so Initiative is rolled.", "rule")
