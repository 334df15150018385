"""What can be done to an open roll: Stoke, Jump, a success in hand, and settling."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Caption, Id, Sum, Words, cite
from wyrmtable.games.why_dragon.actions.open_rolls import RollAnswer, ready_at, waiting_reason
from wyrmtable.games.why_dragon.narration import GRADE_NAMES, tell_roll
from wyrmtable.games.why_dragon.rules import approaches, mechanics, rolls, totals
from wyrmtable.games.why_dragon.rules.hunters import (
    harm,
    harm_price,
    label_for,
    my_hunters,
    pyre_price,
    raise_pyre,
)
from wyrmtable.games.why_dragon.rules.mechanics import CONSUMED, is_below
from wyrmtable.games.why_dragon.state import Challenge, Hunt, Look, Play, Roll

_GOOD_ENOUGH = "It is a 10+ already."
_PARTIAL = {
    "face_fury": "You do it, at a cost",
    "burn": "It works, and something else catches fire",
    "throw_sand": "It works, and you face the consequences",
}


def _outcome(hunt: Hunt, roll: Roll, missed: bool) -> str:
    challenge, approach = hunt.latest(Challenge), approaches.approach_of(hunt, roll)
    if approach == "fiery":
        return f"You do it{', mark 1 XP' if missed else ''}, and raise Pyre"
    if not missed and challenge and roll.facing and approaches.is_whole_scale(hunt, challenge):
        return "You crack the Scale, and need another opening to finish it"
    if not missed:
        return _PARTIAL[roll.move]
    if challenge and approach and (amount := approaches.hurt_by(hunt, approach, challenge)):
        return f"Mark 1 XP, and lose {amount} {challenge.danger.title()}"
    return "Mark 1 XP, and the DM makes a move"


class Settle(RollAnswer):
    """Let the result stand."""

    ID = "settle"
    LABEL = "Accept the result"

    def permits(self, look: Look) -> bool:
        return look.is_referee or super().permits(look)

    def objection(self, look: Look, roll: Roll) -> str | None:
        return waiting_reason(look, roll)

    def caption(self, look: Look) -> Caption:
        hunt, roll = look.state, self.asked(look)
        grade = totals.result(hunt, roll)
        missed = grade == "miss"
        if not look.plays(roll.hunter):
            return Caption(label="Settle the roll", hint="Ends the time for reactions")
        if grade == "full":
            return Caption(label="Accept the 10+", likely=True, ready_at=ready_at(look, roll))
        fails = missed and not approaches.is_forced_through(hunt, roll)
        return Caption(
            label="Take the miss" if fails else f"Accept the {GRADE_NAMES[grade]}",
            hint=_outcome(hunt, roll, missed),
            price=pyre_price(hunt.hunter(roll.hunter)) if roll.move == "burn" else "",
            likely=True,
            ready_at=ready_at(look, roll),
        )

    def apply(self, play: Play) -> None:
        roll = self.asked(play)
        name, grade = play.state.hunter(roll.hunter).name, totals.result(play.state, roll)
        if not play.plays(roll.hunter):
            play.tell(f"The DM settles {name}’s roll as a {GRADE_NAMES[grade]}.", "rule")
        elif grade == "miss" and not approaches.is_forced_through(play.state, roll):
            play.tell(f"{name} takes the miss.", "rule", routine=play.room.solo)
        else:
            play.tell(f"{name} accepts the {GRADE_NAMES[grade]}.", "rule", routine=play.room.solo)
        rolls.settle(play, roll)


class Stoke(RollAnswer):
    """Chase your Goal with abandon: reroll the first (0) or second (1) die, and raise Pyre."""

    ID = "stoke"
    LABEL = "Stoke the Fire"

    die: Annotated[int, Meta(ge=0, le=1)] = 0
    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        if not totals.can_improve(look.state, question):
            return []
        # Rerolling the higher die is legal, but never better.
        return [cls(mechanics.lower_die(totals.faces(question)), **cite(question))]

    def _die(self, hunt: Hunt) -> int | None:
        return self.die if hunt.rulings.stoke_rerolls == "one" else None

    def objection(self, look: Look, roll: Roll) -> str | None:
        return rolls.why_not_stoke(look.state, roll) if totals.can_improve(look.state, roll) else _GOOD_ENOUGH

    def caption(self, look: Look) -> Caption:
        hunt, roll = look.state, self.asked(look)
        hunter, die, dice = hunt.hunter(roll.hunter), self._die(hunt), totals.faces(roll)
        if rolls.why_not_stoke(hunt, roll):
            return Caption()
        return Caption(
            hint=f"Chase {hunter.named_goal}, and reroll "
            + ("both dice" if die is None else f"the {dice[die]}"),
            price=pyre_price(hunter),
            odds=mechanics.stoke_odds(dice, die, totals.bonus(hunt, roll, pyre_raised=1)),
            grave=hunter.pyre + 1 == CONSUMED,
        )

    def apply(self, play: Play) -> None:
        hunt, roll = play.state, self.asked(play)
        hunter, die = hunt.hunter(roll.hunter), self._die(hunt)
        play.quote(hunter.name, self.words)
        play.tell(f"{hunter.name} Stokes the Fire, for {hunter.named_goal}.")
        rerolled = "both dice" if die is None else f"the {roll.dice[die].face}"
        chance = play.chance.named(f"{hunter.name} Stokes the Fire, and rerolls {rerolled}")
        dice = rolls.as_dice(play, mechanics.stoke(chance, totals.faces(roll), die))
        if die is not None:
            dice[1 - die] = roll.dice[1 - die]
        roll.dice, roll.stoked = dice, True
        raise_pyre(play, hunter)
        rolls.reopen(play, roll)
        text = f"{hunter.name} rerolls {rerolled}."
        if die is None:
            tell_roll(play, roll, text, roller=hunter.id)
        else:
            new = Sum(label="New die", dice=[dice[die]], entered=chance.entered, roller=hunter.id)
            tell_roll(play, roll, text, new)


class SpendSuccess(RollAnswer):
    """Turn your roll into the success that Relinquishing your Goal bought."""

    ID = "spend_success"
    LABEL = "Turn it into a success"

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        useful = look.state.hunter(question.hunter).banked and totals.can_improve(look.state, question)
        return [cls(**cite(question))] if useful else []

    def objection(self, look: Look, roll: Roll) -> str | None:
        hunt = look.state
        if not hunt.hunter(roll.hunter).banked:
            return "Relinquish your Goal first."
        if not is_below(totals.result(hunt, roll), hunt.rulings.relinquish_result):
            return "The roll is already as good as that."
        return None

    def caption(self, look: Look) -> Caption:
        bought = GRADE_NAMES[look.state.rulings.relinquish_result]
        return Caption(hint=f"It becomes a {bought}", price="You can do this only once")

    def apply(self, play: Play) -> None:
        hunt, roll = play.state, self.asked(play)
        hunter = hunt.hunter(roll.hunter)
        hunter.banked = False
        roll.forced, roll.diminished = hunt.rulings.relinquish_result, False
        text = f"{hunter.name}’s forsaken Goal turns the roll into a {GRADE_NAMES[roll.forced]}."
        tell_roll(play, roll, text)


class _Meddling(RollAnswer, kw_only=True):
    character: Id

    def permits(self, look: Look) -> bool:
        return look.plays(self.character)


class Jump(_Meddling):
    """Throw yourself in to help: reroll their dice, lose a point of a stat, and share what follows."""

    ID = "jump"
    LABEL = "Jump Into Flames"

    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        if not totals.can_improve(look.state, question):
            return []
        others = [hunter for hunter in my_hunters(look) if hunter.id != question.hunter]
        return [cls(character=hunter.id, **cite(question)) for hunter in others]

    def objection(self, look: Look, roll: Roll) -> str | None:
        if not totals.can_improve(look.state, roll):
            return _GOOD_ENOUGH
        return rolls.why_not_jump(look.state, look.state.hunter(self.character), roll)

    def caption(self, look: Look) -> Caption:
        hunt, roll = look.state, self.asked(look)
        keep_best = hunt.rulings.jump_keeps_best
        return Caption(
            label=label_for(look, self.character, self.LABEL),
            hint=f"Reroll both of {hunt.hunter(roll.hunter).name}’s dice, and share what follows",
            price=harm_price(hunt.hunter(self.character), roll.danger),
            odds=mechanics.jump_odds(totals.faces(roll), keep_best, totals.bonus(hunt, roll)),
            likely=totals.result(hunt, roll) == "miss",
        )

    def apply(self, play: Play) -> None:
        hunt, roll = play.state, self.asked(play)
        helper, old = hunt.hunter(self.character), totals.faces(roll)
        play.quote(helper.name, self.words)
        play.tell(f"{helper.name} Jumps Into Flames for {hunt.hunter(roll.hunter).name}.")
        roll.helpers.append(helper.id)
        harm(play, helper, roll.danger)
        chance = play.chance.named(f"{helper.name}’s Jump Into Flames")
        dice = mechanics.jump(chance, old, hunt.rulings.jump_keeps_best)
        text = f"{helper.name} rerolls {hunt.hunter(roll.hunter).name}’s dice."
        if dice is old:
            worse = Sum(
                label="Worse, and set aside", dice=chance.last(2), entered=chance.entered, roller=helper.id
            )
            tell_roll(play, roll, text, worse)
        else:
            roll.dice = rolls.as_dice(play, dice)
            tell_roll(play, roll, text, roller=helper.id)
        rolls.reopen(play, roll)


class Pass(_Meddling):
    """Say that you will not react, so that nobody waits for you."""

    ID = "pass"
    LABEL = "Stay out of it"

    @classmethod
    def fits(cls, roll: Roll) -> bool:
        return True

    @classmethod
    def answers(cls, look: Look, question: Roll) -> Iterable[Self]:
        waited_for = rolls.holding(look, question)
        return [cls(character=hunter.id, **cite(question)) for hunter in waited_for if look.plays(hunter.id)]

    def objection(self, look: Look, roll: Roll) -> str | None:
        return "You have already passed." if self.character in roll.passed else None

    def caption(self, look: Look) -> Caption:
        return Caption(label=label_for(look, self.character, self.LABEL))

    def apply(self, play: Play) -> None:
        self.asked(play).passed.append(self.character)
        play.tell(f"{play.state.hunter(self.character).name} stays out of it.", "rule")
