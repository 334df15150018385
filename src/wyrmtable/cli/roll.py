"""`wyrmtable roll`: rolls a dice formula."""

from typing import Annotated

import typer

from wyrmtable.cli.output import AsJson, console, print_json

FormulaWords = Annotated[
    list[str],
    typer.Argument(metavar="FORMULA", help="Such as 2d6+1, 4d6kh3 or d%, with any comment after it."),
]


def roll(words: FormulaWords, as_json: AsJson = False) -> None:
    """Roll dice, such as 2d6+1, and show the arithmetic."""
    from wyrmtable.chance import RandomChance
    from wyrmtable.chance.formula import parse

    formula = parse(" ".join(words))
    rolled = formula.roll(RandomChance())
    if as_json:
        print_json(
            {
                "formula": formula.text,
                "comment": formula.comment,
                "dice": [die.face for die in rolled.dice],
                "dropped": [at for at, die in enumerate(rolled.dice) if die.dropped],
                "working": rolled.working,
                "total": rolled.total,
            }
        )
        return

    from rich.text import Text

    working = Text(rolled.working)
    working.highlight_regex(r"\(\d+!?\)", "dim")
    heading = f"{formula.text} ({formula.comment})" if formula.comment else formula.text
    line = Text.assemble(f"{heading}: ", working, " = ", (str(rolled.total), "bold dark_orange"))
    console().print(line, soft_wrap=True)
