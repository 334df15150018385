"""A formula that is still being read, and the spellings that a refusal can offer in its place."""

from collections.abc import Iterable

from msgspec import Struct

from wyrmtable.chance.checks import check
from wyrmtable.chance.expression import Dice, Expression, groups, swapped, written
from wyrmtable.chance.wording import rules_in_words
from wyrmtable.errors import Malformed

AS_COMMENT = "If it is a comment, put # before it."


class Draft(Struct, frozen=True):
    expression: Expression
    repeats: int = 1

    def __str__(self) -> str:
        text = written(self.expression)
        return text if self.repeats == 1 else f"{self.repeats}x{text}"

    @property
    def groups(self) -> list[Dice]:
        return groups(self.expression)

    @property
    def is_sound(self) -> bool:
        try:
            check(self.expression, self.repeats)
        except Malformed:
            return False
        return True

    def swapped(self, old: Dice, new: Dice) -> "Draft":
        return Draft(swapped(self.expression, old, new), self.repeats)

    def offer(self, old: Dice, readings: Iterable[Dice], tail: str = "") -> str:
        """A sentence with the whole formula for each reading of one group. Empty if none can be rolled."""
        drafts = {new: self.swapped(old, new) for new in readings}
        spellings = [
            f"{draft}{tail}" + (f" ({rules})" if (rules := rules_in_words(new)) else "")
            for new, draft in drafts.items()
            if draft.is_sound
        ]
        return f"Write {' or '.join(spellings)}." if spellings else ""


def unclear(text: str, *hints: str) -> Malformed:
    return Malformed(" ".join([f"{quoted(text)} is unclear after the formula.", *filter(None, hints)]))


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= 30 else f"“{text[:30]}…”"
