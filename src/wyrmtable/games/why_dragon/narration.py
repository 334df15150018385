"""A roll in words, and its arithmetic as the table is shown it."""

from wyrmtable.engine import Sum, Term, Tone, narrates
from wyrmtable.games.why_dragon.rules import approaches, totals
from wyrmtable.games.why_dragon.rules.mechanics import SAND_PENALTY, Grade
from wyrmtable.games.why_dragon.state import Hunt, Move, Play, Roll

MOVE_NAMES: dict[Move, str] = {"face_fury": "Face Fury", "burn": "Burn", "throw_sand": "Throw Sand"}
GRADE_NAMES: dict[Grade, str] = {"miss": "6−", "partial": "7–9", "full": "10+"}
_TONES: dict[Grade, Tone] = {"miss": "bad", "partial": "mixed", "full": "good"}
_VERDICTS: dict[Move, dict[Grade, str]] = {
    "face_fury": {"miss": "A miss", "partial": "Success, at a cost", "full": "Full success"},
    "burn": {"miss": "Out of control", "partial": "It works, and spreads", "full": "The power obeys"},
    "throw_sand": {"miss": "A miss", "partial": "It works, at a cost", "full": "It works cleanly"},
}


def terms(hunt: Hunt, roll: Roll) -> list[Term]:
    own = Term(roll.stat.title() if roll.stat else "Pyre", totals.score(hunt, roll))
    return [own] + [Term(f"{hunt.hunter(thrower).name}’s Sand", SAND_PENALTY) for thrower in roll.sand]


def arithmetic(hunt: Hunt, roll: Roll) -> Sum:
    shown = Sum(label=MOVE_NAMES[roll.move], dice=list(roll.dice), terms=terms(hunt, roll))
    if roll.dice:
        grade = totals.result(hunt, roll)
        shown.total = totals.total(hunt, roll)
        is_forced = approaches.is_forced_through(hunt, roll)
        verdict = "Success, by fire" if is_forced else _VERDICTS[roll.move][grade]
        shown.verdict = verdict + (", diminished" if roll.diminished else "")
        shown.tone = "mixed" if is_forced else _TONES[grade]
        shown.entered = any(die.entered for die in roll.dice)
    return shown


@narrates
def tell_roll(play: Play, roll: Roll, text: str, *apart: Sum, roller: str = "") -> None:
    """A roll is shown again whenever it changes, and has a `roller` only where both dice are new."""
    shown = arithmetic(play.state, roll)
    shown.roller = roller
    play.tell(text, "roll", sums=[*apart, shown])


@narrates
def tell_throw(play: Play, roll: Roll) -> None:
    hunt = play.state
    if roll.move == "throw_sand":
        deed = f"Throws Sand at {hunt.hunter(hunt.open(Roll)[-2].hunter).name},"
    else:
        deed = "Burns" if roll.move == "burn" else "Faces Fury"
    means = f" with {roll.stat.title()}" if roll.stat else ""
    tell_roll(play, roll, f"{hunt.hunter(roll.hunter).name} {deed}{means}.", roller=roll.hunter)
