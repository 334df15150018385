"""Says in words how a formula was read, since dice rollers differ on what the same signs mean."""

from wyrmtable.chance.expression import Dice, Expression, written

_OPERATIONS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {} (round down)",
}


def in_words(expression: Expression, repeats: int = 1) -> str:
    words = written(expression, dice_in_words, label="{} {}", operations=_OPERATIONS)
    return words if repeats == 1 else f"{repeats} separate rolls of {words}"


def dice_in_words(dice: Dice) -> str:
    name = (
        f"{dice.count} Fate {'die' if dice.count == 1 else 'dice'}"
        if dice.fate
        else f"{dice.count}{dice.die}"
    )
    rules = rules_in_words(dice)
    return f"{name} ({rules})" if rules else name


def rules_in_words(dice: Dice) -> str:
    rules = ["each -1, 0 or +1"] if dice.fate else []
    if dice.reroll:
        often = "once" if dice.reroll_once else "as often as it comes up"
        rules.append(f"reroll any {_faces(dice.rerolled, dice)} {often}")
    if dice.explode:
        rules.append(f"each {dice.sides} adds a die")
    if dice.selection:
        verb = "keep" if dice.selection[0] == "k" else "drop"
        end = "highest" if dice.selection[1] == "h" else "lowest"
        rules.append(f"{verb} the {end}" if dice.selected == 1 else f"{verb} the {end} {dice.selected}")
    if dice.target:
        rules.append(f"count the dice that show {_faces(dice.successes, dice)}")
    return ", ".join(rules)


def _faces(some: range, dice: Dice) -> str:
    if len(some) == 1:
        return str(some.start)
    return f"{some.stop - 1} or less" if some.start == dice.faces.start else f"{some.start} or more"
