"""Dice formulas such as 4d6kh3+1: checked, echoed and rolled."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from wyrmtable.chance.checks import LARGEST_TOTAL, LONGEST_TEXT, MOST_DICE, MOST_TERMS, check
from wyrmtable.chance.comments import check_labels, read_comment
from wyrmtable.chance.draft import Draft
from wyrmtable.chance.expression import Dice, Expression, Labelled, divides, evaluate, groups, written
from wyrmtable.chance.notation import read_notation
from wyrmtable.chance.sources import Chance, Die
from wyrmtable.chance.throwing import Throw, throw
from wyrmtable.chance.wording import in_words
from wyrmtable.errors import Malformed

__all__ = ["LARGEST_TOTAL", "LONGEST_TEXT", "MOST_DICE", "MOST_TERMS", "Formula", "Rolled", "parse"]

_FATE_FACES = {-1: "-", 0: "0", 1: "+"}


class Rolled(Struct, frozen=True):
    dice: list[Die]
    """In the order rolled. Those that do not count are `dropped`. A `marked` one exploded or was rerolled."""
    total: int
    working: str
    """The arithmetic, such as "[6!, 3, (1)] + 2", where the 6 exploded and the 1 was dropped."""
    shown: list[Die] = []
    """The same dice, to be drawn: a `marked` one is a success, or in a sum exploded."""


class Formula(Struct, frozen=True):
    expression: Expression
    comment: str = ""
    repeats: int = 1
    worded: bool = False
    """Whether words such as “with advantage” shaped it."""

    @property
    def text(self) -> str:
        """The formula as it was understood."""
        return str(Draft(self.expression, self.repeats))

    @property
    def heading(self) -> str:
        return f"{self.text} ({self.comment})" if self.comment else self.text

    @property
    def reading(self) -> str:
        """The formula in words, such as "2d20 (keep the highest) plus 5"."""
        return in_words(self.expression, self.repeats)

    @property
    def echo(self) -> str:
        """The reading as a sentence, or nothing for a formula that every roller reads alike."""
        varies = any(dice.reroll or dice.target or dice.fate for dice in groups(self.expression))
        if varies or self.worded or self.repeats > 1 or divides(self.expression):
            return f"Read as {self.reading}."
        return ""

    def roll(self, chance: Chance) -> Rolled:
        """One roll, whatever the repeats."""
        throws: list[Throw] = []

        def value_of(dice: Dice) -> int:
            throws.append(throw(dice, chance))
            return throws[-1].value()

        total = evaluate(self.expression, value_of)
        fallen = [_fallen(thrown, entered=chance.entered) for thrown in throws]
        lists = (f"[{', '.join(text for _, _, text in group)}]" for group in fallen)
        working = written(self.expression, lambda _: next(lists), gap=" ", label="{} {}")
        every = [one for group in fallen for one in group]
        return Rolled([die for die, _, _ in every], total, working, [shown for _, shown, _ in every])

    def rolls(self, chance: Chance) -> list[Rolled]:
        """One roll for each repeat."""
        if self.repeats == 1:
            return [self.roll(chance)]
        return [self.roll(chance.named(f"Roll {at + 1} of {self.repeats}")) for at in range(self.repeats)]

    def result(self, rolled: Rolled) -> str:
        """The total, and what it is a number of if that is successes."""
        counted = self.expression.of if isinstance(self.expression, Labelled) else self.expression
        if isinstance(counted, Dice) and counted.target:
            return f"{rolled.total} {'success' if rolled.total == 1 else 'successes'}"
        return str(rolled.total)

    def line(self, rolls: Sequence[Rolled], *, minus: str = "-") -> str:
        """The rolls on one line: "2d6+1 (jump): [3, 5] + 1 = 9.", and then any echo."""
        sums = "; ".join(f"{one.working} = {self.result(one).replace('-', minus)}" for one in rolls)
        return f"{self.heading}: {sums}. {self.echo}".rstrip()

    def report(self, rolls: Sequence[Rolled]) -> dict[str, Any]:
        """The rolls as plain data. Beside `rolls`, the dice, working and total are those of all of them."""
        whole = Rolled(
            [die for one in rolls for die in one.dice],
            sum(one.total for one in rolls),
            "; ".join(one.working for one in rolls),
        )
        about = {"formula": self.text, "comment": self.comment, "reading": self.reading}
        return {**about, **_plain(whole), "rolls": [_plain(one) for one in rolls], "line": self.line(rolls)}


def parse(text: str) -> Formula:
    """Parses a formula. Raises Malformed, with a hint, rather than guess at what was meant."""
    if len(text) > LONGEST_TEXT:
        raise Malformed(f"A formula and its comment can be at most {LONGEST_TEXT:,} characters long.")
    read = read_notation(text)
    draft, comment = read_comment(read.draft, read.rest) if read.rest.plain else (read.draft, "")
    check(draft.expression, draft.repeats)
    check_labels(draft)
    return Formula(draft.expression, comment, draft.repeats, read.worded or draft != read.draft)


def _fallen(thrown: Throw, *, entered: bool) -> list[tuple[Die, Die, str]]:
    """Each die as it is recorded, as it is drawn and as it is written."""
    dice, kept, fallen = thrown.dice, set(thrown.kept()), []
    for at, face in enumerate(thrown.faces):
        rerolled = at in thrown.rerolled
        exploded = dice.explode and face == dice.sides and not rerolled
        success = at in kept and face in dice.successes
        die = Die(dice.sides, face, entered, at not in kept, exploded or rerolled, dice.fate or UNSET)
        marks = ("r" if rerolled else "") + ("!" if exploded else "") + ("*" if success else "")
        text = f"{_FATE_FACES[face] if dice.fate else face}{marks}"
        shown = replace(die, marked=success if dice.target else exploded)
        fallen.append((die, shown, f"({text})" if die.dropped else text))
    return fallen


def _plain(rolled: Rolled) -> dict[str, Any]:
    return {
        "dice": [die.face for die in rolled.dice],
        "dropped": [at for at, die in enumerate(rolled.dice) if die.dropped],
        "working": rolled.working,
        "total": rolled.total,
    }
