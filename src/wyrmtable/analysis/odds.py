"""Answers "what are the chances?" for a dice formula or for one of a game's questions."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import ceil, log, sqrt
from typing import TYPE_CHECKING

from wyrmtable.analysis.totals import TooMuchWork, count_totals
from wyrmtable.chance import RandomChance
from wyrmtable.chance.expression import Dice, Expression, evaluate, terms
from wyrmtable.chance.throwing import average_dice, throw
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.odds import Odds, OddsQuestion, in_order
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.engine.schema.reading import read, suggestion, typed_value
from wyrmtable.errors import Malformed, Unknown

if TYPE_CHECKING:
    from wyrmtable.chance.formula import Formula

_MOST_SAMPLES = 100_000
_SAMPLING_STEPS = 4_000_000
_STEPS_PER_TERM = 10


def dice_odds(formula: str) -> Odds:
    """The chance of each total. If it is not `exact`, its `note` says why and its `error` by how much."""
    # A game's questions do not need the reader.
    from wyrmtable.chance.formula import parse

    return formula_odds(parse(formula))


def formula_odds(formula: "Formula") -> Odds:
    odds = _odds_of(formula.expression)
    if formula.repeats > 1:
        odds.note = f"These are the odds of each of the {formula.repeats} rolls. {odds.note}".rstrip()
    return odds


def odds_summary(formula: "Formula", odds: Odds) -> str:
    """The formula's odds in a few sentences, on one line."""
    chances = {int(total): float(chance) for total, chance in odds.outcomes.items()}
    average = sum(total * chance for total, chance in chances.items())
    running = list(zip(chances, accumulate(chances.values()), strict=True))
    low, median, high = (
        next(total for total, so_far in running if so_far >= share - 1e-9) for share in (0.05, 0.5, 0.95)
    )
    likely = sum(chance for total, chance in chances.items() if low <= total <= high)
    facts = f"average {average:z,.2f}, median {median}"
    if odds.exact:
        facts += f", from {min(chances)} to {max(chances)}"
    if likely < 0.9995:
        span = f"{low} to {high}" if high > low else low
        facts += f"; {likely:.1%} of rolls come to {span}"
    return " ".join(filter(None, [f"{formula.heading}: {facts}.", formula.echo, odds.note]))


def _odds_of(expression: Expression) -> Odds:
    try:
        ways, out_of = count_totals(expression)
    except TooMuchWork:
        return _estimate(expression)
    outcomes = in_order({total: Fraction(count, out_of) for total, count in ways.items()})
    if left_out := Fraction(out_of - sum(ways.values()), out_of):
        note = (
            "Exploding dice have no highest roll, so the longest runs are cut off. "
            f"Together they have a chance of {float(left_out):.1e}."
        )
        return Odds(outcomes, exact=False, error=left_out, note=note)
    return Odds(outcomes)


def game_odds(game: AnyGame, question: str, options: Mapping[str, object], from_text: bool = False) -> Odds:
    """The answer to one of a game's odds questions.

    Options are named with hyphens or underscores. `from_text` lets "+2" stand for 2.
    """
    kind = find_question(game, question)
    fields = {field.name: field for field in fields_of(kind)} if from_text else {}
    values: dict[str, object] = {}
    for option, value in options.items():
        name = option.replace("-", "_")
        if name in values:
            raise Malformed(f"{question}: “{name}” is given twice.")
        values[name] = typed_value(fields[name], value) if name in fields else value
    return read(kind, values, question).solve()


def find_question(game: AnyGame, question: str) -> type[OddsQuestion]:
    questions = {kind.ID: kind for kind in game.odds_questions}
    if question not in questions:
        raise Unknown(f"{game.id} has no question “{question[:80]}”. {suggestion(question, questions)}")
    return questions[question]


def _estimate(expression: Expression) -> Odds:
    chance = RandomChance(seed=0, logged=False)

    def value_of(dice: Dice) -> int:
        return throw(dice, chance).value()

    steps = sum(
        _STEPS_PER_TERM + (_steps(term) if isinstance(term, Dice) else 0) for term in terms(expression)
    )
    samples = min(_MOST_SAMPLES, _SAMPLING_STEPS // steps)
    seen = Counter(evaluate(expression, value_of) for _ in range(samples))
    # The Dvoretzky–Kiefer–Wolfowitz bound holds for all running sums at once. A chance is the gap of two.
    error = Fraction(ceil(2000 * sqrt(log(2 / 0.05) / (2 * samples))), 1000)
    note = (
        f"Too large to count exactly, so this is an estimate from {samples:,} rolls with a fixed seed. "
        f"With 95% confidence, no chance is out by more than {float(error) * 100:.1f} percentage points."
    )
    outcomes = in_order({total: Fraction(times, samples) for total, times in seen.items()})
    return Odds(outcomes, exact=False, error=error, note=note)


def _steps(dice: Dice) -> int:
    """Rerolls come a few dice at a time, so each costs about as much as a term."""
    rerolling = ceil(average_dice(dice) - dice.count) * _STEPS_PER_TERM + dice.count if dice.reroll else 0
    return dice.count * (1 + dice.explode) + rerolling
