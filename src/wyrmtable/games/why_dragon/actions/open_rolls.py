"""Answering a roll that is open: throwing its dice, backing out, and naming its danger."""

from collections.abc import Iterable
from typing import Self

from wyrmtable.engine import (
    Answer,
    Caption,
    Words,
    cite,
    listed,
    signed,
)
from wyrmtable.games.why_dragon.actions.rolling import Danger
from wyrmtable.games.why_dragon.narration import terms
from wyrmtable.games.why_dragon.rules import rolls, totals
from wyrmtable.games.why_dragon.rules.hunters import (
    mark_xp,
    pyre_price,
    why_not_act,
)
from wyrmtable.games.why_dragon.rules.mechanics import roll_odds
from wyrmtable.games.why_dragon.state import Hunt, Look, Play, Roll


class RollAnswer(Answer[Hunt, Roll], kw_only=True):
    """An answer to the live roll, at the stage that `fits` accepts."""

    ANSWERS = Roll

    @classmethod
    def fits(cls, roll: Roll) -> bool:
        return bool(roll.dice)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        roll = rolls.live_roll(look.state)
        return cls.answers(look, roll) if roll and cls.fits(roll) else ()

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hunter)

    def guard(self, look: Look) -> str | None:
        roll = self.asked(look)
        if roll is not rolls.live_roll(look.state):
            return "The Sand must land first."
        if not self.fits(roll):
            return "The dice are already down." if roll.dice else "The dice have not been rolled yet."
        return self.objection(look, roll)

    def objection(self, look: Look, roll: Roll) -> str | None:
        return None


def waiting_reason(look: Look, roll: Roll) -> str | None:
    names = [hunter.name for hunter in rolls.holding(look, roll)]
    if not names or look.is_referee:
        return None
    return f"{listed(names)} may still {'Jump in' if totals.can_improve(look.state, roll) else 'Throw Sand'}."


def ready_at(look: Look, roll: Roll) -> float | None:
    return roll.held_until if look.room.pace != "post" and waiting_reason(look, roll) else None


class RollDice(RollAnswer):
    """Roll for a move that has been called or announced."""

    ID = "roll_dice"
    LABEL = "Roll"

    words: Words = ""

    @classmethod
    def fits(cls, roll: Roll) -> bool:
        return not roll.dice

    def objection(self, look: Look, roll: Roll) -> str | None:
        return why_not_act(look.state, look.state.hunter(roll.hunter)) or waiting_reason(look, roll)

    def caption(self, look: Look) -> Caption:
        hunt, roll = look.state, self.asked(look)
        return Caption(
            label="Roll " + ", ".join(f"{term.label} {signed(term.value)}" for term in terms(hunt, roll)),
            price=f"On 9 or less, {pyre_price(hunt.hunter(roll.hunter))}" if roll.move == "burn" else "",
            odds=roll_odds(totals.bonus(hunt, roll)),
            likely=True,
            ready_at=ready_at(look, roll),
        )

    def apply(self, play: Play) -> None:
        roll = self.asked(play)
        play.quote(play.state.hunter(roll.hunter).name, self.words)
        rolls.throw_dice(play, roll)


class BackOut(RollAnswer):
    """Do not roll after all. Stopping for another Hunter's Sand is worth 1 XP."""

    ID = "back_out"
    LABEL = "Back out"

    @classmethod
    def fits(cls, roll: Roll) -> bool:
        return not roll.dice

    def permits(self, look: Look) -> bool:
        return look.is_referee or super().permits(look)

    def caption(self, look: Look) -> Caption:
        roll = self.asked(look)
        if not look.plays(roll.hunter):
            return Caption(label="Withdraw the call")
        return Caption(
            label="Stop, and mark 1 XP" if roll.may_stop else "", hint="You do not roll, and do not do it"
        )

    def apply(self, play: Play) -> None:
        roll = self.asked(play)
        if play.plays(roll.hunter):
            back_out(play, roll)
        else:
            play.state.drop(roll)
            play.tell(f"The DM withdraws the call for {play.state.hunter(roll.hunter).name}’s roll.", "rule")


def back_out(play: Play, roll: Roll) -> None:
    hunter = play.state.hunter(roll.hunter)
    play.state.drop(roll)
    play.tell(f"{hunter.name} holds back, and does not roll.", "rule")
    if roll.may_stop:
        mark_xp(play, hunter, "for stopping")


class NameDanger(RollAnswer):
    """Say which stat it costs to Jump into this roll."""

    ID = "name_danger"
    LABEL = "Change the danger"
    BY = "referee"
    ASKS = ("danger",)

    danger: Danger

    @classmethod
    def fits(cls, roll: Roll) -> bool:
        return True

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        return [cls(question.danger, **cite(question))]

    def permits(self, look: Look) -> bool:
        return True

    def caption(self, look: Look) -> Caption:
        return Caption(hint=f"Jumping in costs {self.asked(look).danger.title()} as it stands")

    def apply(self, play: Play) -> None:
        roll = self.asked(play)
        roll.danger = self.danger
        play.state.revise(roll)
        play.tell(f"Jumping in will cost {self.danger.title()}.", "rule")
