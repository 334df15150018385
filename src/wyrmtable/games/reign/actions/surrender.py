"""Offering and answering a surrender, true or false."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, Self

from wyrmtable.engine import Answer, Caption, CharacterAction, Id, Words, cite, counted
from wyrmtable.games.reign.actions.combat import NOT_A_FOE, arithmetic
from wyrmtable.games.reign.narration import say
from wyrmtable.games.reign.rules import endings, rolls, roster
from wyrmtable.games.reign.rules.mechanics import win_chance
from wyrmtable.games.reign.state import Combatant, Contest, Look, Play, Reign, Surrender

BLOW_FIRST = "The dice already rolled must be answered first."


def _false_surrender_odds(look: Look, who: Combatant, to: str) -> dict[str, Fraction] | None:
    state, rulings = look.state, look.state.rulings
    if not rolls.knows(look, to):
        return None
    watching = (rolls.bonus(state, state.fight.of(to), "notice", "awareness"),)
    ambush = fooled = win_chance(rolls.bonus(state, who, "bluff", "stealth"), watching, rulings.reroll_ties)
    if to in who.ambushed:
        ambush = Fraction(0)
    elif not rulings.false_surrender_is_ambush:
        ambush *= win_chance(rolls.bonus(state, who, "ambush", "stealth"), watching, rulings.reroll_ties)
    return {"ambush": ambush, "opening_lost": fooled - ambush, "exposed": 1 - fooled}


class OfferSurrender(CharacterAction[Reign]):
    """Offer to yield, at any time. A `feigned` offer looks the same to everyone else."""

    ID = "offer_surrender"
    LABEL = "Surrender"
    PANEL = "surrender"

    to: Id
    feigned: bool = False
    words: Words = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return roster.why_not_fighting(look.state)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        state, fight = look.state, look.state.fight
        for who in fight.ladder:
            if who.status == "fighting" and look.plays(who.id):
                for foe in sorted(fight.foes(who), key=lambda foe: state.fighters[foe.id].beast):
                    yield from (cls(foe.id, feigned, character=who.id) for feigned in (False, True))

    def guard(self, look: Look) -> str | None:
        fight = look.state.fight
        if not fight.is_standing(self.character):
            return "That fighter is not fighting."
        who = fight.of(self.character)
        if not fight.is_standing(self.to) or fight.of(self.to).side == who.side:
            return NOT_A_FOE
        if any(offer.who == who.id for offer in look.state.open(Surrender)):
            return "Your offer is waiting for an answer."
        return "You can offer again once this turn is over." if who.offered_on == fight.turns else None

    def caption(self, look: Look) -> Caption:
        state = look.state
        if not self.feigned:
            hint = "If it is accepted, you are captured or let go. If refused, you can be killed at 0."
            return Caption(label=f"Surrender to {state.name(self.to)}", hint=hint, grave=True)
        who = state.fight.of(self.character)
        return Caption(
            label=f"Falsely surrender to {state.name(self.to)}",
            hint=f"It looks real. If it is accepted: {arithmetic(look, who, 'bluff', 'stealth')}.",
            price="Marks your name, and makes the next one harder",
            odds=_false_surrender_odds(look, who, self.to),
            grave=True,
        )

    def apply(self, play: Play) -> None:
        state, who = play.state, play.state.fight.of(self.character)
        who.offered_on = state.fight.turns
        offer = Surrender(who.id, self.to, self.feigned, roster.insiders(play, who.id, who.side))
        state.ask(offer)
        say(play, who.id, self.words)
        play.tell(f"{state.name(who.id)} offers to surrender to {state.name(self.to)}.")
        if self.feigned:
            play.tell(f"{state.name(who.id)} does not mean it.", "rule", audience=offer.insiders)


class AnswerSurrender(Answer[Reign, Surrender]):
    """Accept a surrender, to `capture` or `release`, or `refuse` it."""

    ID = "answer_surrender"
    LABEL = "Answer the surrender"
    ANSWERS = Surrender
    CONSULTS_SECRET = True

    answer: Literal["capture", "release", "refuse"]
    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Surrender) -> Iterable[Self]:
        asked = cite(question)
        if question.terms:
            return []
        return [cls("capture", **asked), cls("release", **asked), cls("refuse", **asked)]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).to)

    def guard(self, look: Look) -> str | None:
        if self.asked(look).terms:
            return "That surrender has been accepted."
        return BLOW_FIRST if look.state.latest(Contest) else None

    def caption(self, look: Look) -> Caption:
        fighter = look.state.fighters[self.asked(look).who]
        if self.answer == "refuse":
            return Caption(label="Refuse", hint="The fight goes on.", price="Counted on your sheet")
        if self.answer == "release":
            return Caption(label=f"Accept, and let {fighter.name} withdraw")
        known_for = counted(fighter.false_surrenders, "false surrender")
        hint = f"Known for {known_for}." if fighter.false_surrenders else ""
        return Caption(label=f"Accept, and take {fighter.name} captive", hint=hint, likely=True)

    def apply(self, play: Play) -> None:
        offer = self.asked(play)
        say(play, offer.to, self.words)
        if self.answer == "refuse":
            endings.refuse(play, offer)
        else:
            endings.accept(play, offer, self.answer)


class SettleSurrender(Answer[Reign, Surrender]):
    """Let an accepted surrender take effect. For a false one, real dice go Stealth first, then Awareness."""

    ID = "settle_surrender"
    LABEL = "Settle the surrender"
    BY = "referee"
    ANSWERS = Surrender
    CONSULTS_SECRET = True

    @classmethod
    def answers(cls, look: Look, question: Surrender) -> Iterable[Self]:
        return [cls(**cite(question))] if question.terms else []

    def guard(self, look: Look) -> str | None:
        return None if self.asked(look).terms else "That surrender has not been accepted."

    def caption(self, look: Look) -> Caption:
        state, offer = look.state, self.asked(look)
        dice = f"{state.name(offer.who)}’s Stealth, then {state.name(offer.to)}’s Awareness"
        if not look.hears(offer.insiders):
            return Caption(hint=f"If it is false, you roll {dice}.", likely=True)
        if not offer.feigned:
            return Caption(hint="It is true, so nothing is rolled.", likely=True)
        return Caption(
            label="Roll the false surrender",
            hint=f"{dice}, and the same again for any Ambush.",
            odds=_false_surrender_odds(look, state.fight.of(offer.who), offer.to),
            likely=True,
        )

    def apply(self, play: Play) -> None:
        endings.settle(play, self.asked(play), play.chance)
