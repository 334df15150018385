"""The syntax tree of a dice formula, and its evaluation."""

import operator
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

Selection = Literal["kh", "kl", "dh", "dl"]
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Comparison(Struct, frozen=True):
    """Picks out some faces of a die, as ">=7" does."""

    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def among(self, faces: range) -> range:
        start = {">": self.number + 1, ">=": self.number, "=": self.number}.get(self.sign, faces.start)
        stop = {"<": self.number, "<=": self.number + 1, "=": self.number + 1}.get(self.sign, faces.stop)
        return range(max(start, faces.start), min(stop, faces.stop))


class Dice(Struct, frozen=True):
    """A group of dice. They are rerolled, exploded, kept or dropped, and counted, in that order."""

    count: int
    sides: int
    explode: bool = False
    selection: Selection | None = None
    selected: int = 0
    reroll: Comparison | None = None
    reroll_once: bool = False
    target: Comparison | None = None
    """With a target, the group is worth the number of its dice that meet it."""
    fate: bool = False

    def __str__(self) -> str:
        text = f"{self.count}{self.die}"
        if self.reroll:
            faces = str(self.reroll).removeprefix("=") if self.reroll.number >= 0 else self.reroll
            text += f"{'ro' if self.reroll_once else 'r'}{faces}"
        explodes = "!" if self.explode else ""
        if self.selection:
            return f"{text}{explodes}{self.selection}{self.selected}{self.target or ''}"
        # Other rollers read !>=8 as the faces that explode.
        return f"{text}{self.target or ''}{explodes}"

    @property
    def die(self) -> str:
        return "dF" if self.fate else f"d{self.sides}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def rerolled(self) -> range:
        return self.reroll.among(self.faces) if self.reroll else range(0)

    @property
    def successes(self) -> range:
        return self.target.among(self.faces) if self.target else range(0)

    def worth(self, face: int) -> int:
        return int(face in self.successes) if self.target else face

    def weight(self, face: int) -> int:
        """The ways for one die to end on that face, after any rerolls, out of `total_weight`."""
        stands = face not in self.rerolled
        return len(self.rerolled) + self.sides * stands if self.reroll_once else int(stands)

    @property
    def total_weight(self) -> int:
        return self.sides**2 if self.reroll_once else self.sides - len(self.rerolled)

    def kept(self, thrown: int) -> slice:
        """Which of that many dice count, when they are sorted from low to high."""
        match self.selection:
            case "kh":
                return slice(thrown - self.selected, thrown)
            case "kl":
                return slice(0, self.selected)
            case "dh":
                return slice(0, thrown - self.selected)
        return slice(self.selected, thrown)


class Negative(Struct, frozen=True):
    of: "Expression"


class Labelled(Struct, frozen=True):
    of: "Expression"
    label: str


class Operation(Struct, frozen=True):
    left: "Expression"
    sign: str
    right: "Expression"


Expression = int | Dice | Negative | Labelled | Operation


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all that is in it, from left to right."""
    waiting = [expression]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, Operation):
            waiting += [part.right, part.left]
        elif isinstance(part, Negative | Labelled):
            waiting.append(part.of)


def terms(expression: Expression) -> Iterator[int | Dice]:
    """The numbers and dice, from left to right."""
    return (part for part in parts(expression) if isinstance(part, int | Dice))


def groups(expression: Expression) -> list[Dice]:
    return [part for part in parts(expression) if isinstance(part, Dice)]


def divides(expression: Expression) -> bool:
    return any(isinstance(part, Operation) and part.sign == "/" for part in parts(expression))


def swapped(expression: Expression, old: Dice, new: Dice) -> Expression:
    """The same, with another group in place of that very one."""
    match expression:
        case Negative(of):
            return Negative(swapped(of, old, new))
        case Labelled(of, label):
            return Labelled(swapped(of, old, new), label)
        case Operation(left, sign, right):
            return Operation(swapped(left, old, new), sign, swapped(right, old, new))
    return new if expression is old else expression


def evaluate(expression: Expression, value_of: Callable[[Dice], int]) -> int:
    """The total. It calls `value_of` for each group of dice, from left to right."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Dice):
        return value_of(expression)
    if isinstance(expression, Negative):
        return -evaluate(expression.of, value_of)
    if isinstance(expression, Labelled):
        return evaluate(expression.of, value_of)
    left = evaluate(expression.left, value_of)
    return OPERATORS[expression.sign](left, evaluate(expression.right, value_of))


def written(
    expression: Expression,
    show: Callable[[Dice], str] = str,
    gap: str = "",
    *,
    label: str = "{}[{}]",
    operations: dict[str, str] | None = None,
) -> str:
    """The formula as text, with only the brackets that matter. It calls `show` from left to right.

    `label` and `operations` are templates for a labelled part and for each sign.
    """

    def write(part: Expression, bracket: bool = False) -> str:
        if isinstance(part, int):
            return str(part)
        if isinstance(part, Dice):
            return show(part)
        if isinstance(part, Labelled):
            return label.format(write(part.of, bracket=True), part.label)
        if isinstance(part, Negative):
            text = f"-{write(part.of, _is_loose(part.of))}"
        else:
            left = write(part.left, part.sign in "*/" and _is_sum(part.left))
            right = write(part.right, _brackets_right(part))
            text = (
                operations[part.sign].format(left, right)
                if operations
                else gap.join([left, part.sign, right])
            )
        return f"({text})" if bracket else text

    return write(expression)


def _is_sum(part: Expression) -> bool:
    return isinstance(part, Operation) and part.sign in "+-"


def _is_loose(part: Expression) -> bool:
    """Whether a factor needs brackets. Rounding makes the order of * and / matter."""
    return _is_sum(part) or (isinstance(part, Operation) and divides(part))


def _brackets_right(operation: Operation) -> bool:
    right = operation.right
    if operation.sign == "/":
        return isinstance(right.of if isinstance(right, Negative) else right, Operation)
    return _is_loose(right) if operation.sign == "*" else operation.sign == "-" and _is_sum(right)
