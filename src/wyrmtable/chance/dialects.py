"""Refuses the modifiers of other dice rollers, and our own out of place, with our spelling of them."""

import re
from typing import cast

from msgspec.structs import replace

from wyrmtable.chance.draft import AS_COMMENT, Draft, quoted, unclear
from wyrmtable.chance.expression import Comparison, Dice, Labelled, Selection
from wyrmtable.chance.notation import COMPARISON, comparison
from wyrmtable.errors import Malformed

_NAMES = "kh|kl|km|dh|dl|ph|pl|rr|ro|ra|ir|ie|xo|cs|cf|min|max|mi|ma|sa|sd|uo|[kdprtfeux]"
_MODIFIER = re.compile(
    rf"[ ,]*(?=[^ ,])(?P<name>![!po]?(?![a-z]{{2}})|!|{_NAMES}|(?=[<>=≥≤]+ *-?\d))"
    rf"(?: *(?:(?P<face>\d+)|{COMPARISON})|(?![^\W\d])|(?<=!))",
    re.IGNORECASE | re.ASCII,
)
# Further into a comment, E6 may be a room and t4 a tier, so only what can be nothing else is looked for.
_PLAINLY_DICE = re.compile(r"(?<![\w'’])(?:(?:k[hlm]|d[hl]|r[ro]|i[re])\d+\b|r[ro]?[<>]=?\d)", re.IGNORECASE)
_NEEDS_NO_NUMBER = ("kh", "kl", "km", "dh", "dl", "k", "r", "rr", "ro", "ir", "ie", "e", "sa", "sd")

_UNSUPPORTED = {
    "km": "Keeping the middle dice is not supported: kh keeps the highest, and kl the lowest.",
    "ra": "Adding a reroll to its die is not supported: r and ro replace the die, and ! adds one.",
    "!!": "Compounding dice are not supported. One ! gives the same sum, with each added die shown apart.",
    "!p": "Penetrating dice are not supported. One ! adds dice at their full value.",
    **dict.fromkeys(["!o", "xo"], "Exploding only once is not supported. With !, added dice explode too."),
    **dict.fromkeys(["f", "cf"], "Failures are not marked or taken away. Only successes are counted."),
    **dict.fromkeys(["mi", "min", "ma", "max"], "A least or a greatest face is not supported."),
    **dict.fromkeys(["sa", "sd"], "Sorting is not supported: dice are shown in the order rolled."),
    **dict.fromkeys(["u", "uo"], "Rerolling dice that match is not supported."),
}


def refuse_modifiers(draft: Draft, words: str, *, attached: bool) -> None:
    if not draft.groups:
        return
    if words.startswith("!") and not attached and re.match(r"! *[^ \d<>=≥≤!]", words):
        raise Malformed(_bang_or_comment(draft, words))
    start = len(words) - len(words.lstrip(" ,:;(["))
    found = _modifiers(words, start)
    if found and not _is_modifier(found, words, attached=attached and not start, set_off=start > 0):
        found = []
    if not found and (later := _PLAINLY_DICE.search(words)):
        found = _modifiers(words, later.start())
    if found:
        raise unclear(words[found[0].start() :], _hint(draft, found, words[found[-1].end() :]))


def _bang_or_comment(draft: Draft, words: str) -> str:
    comment, dice = quoted(words[1:])[1:-1], draft.groups[-1]
    exploding = draft.swapped(dice, replace(dice, explode=True))
    as_comment = f"For a comment, write “{draft} # {comment}”."
    if dice.explode or not exploding.is_sound:
        return f"A ! does not begin a comment here. {as_comment}"
    return (
        f"That ! could begin a comment or explode the dice. {as_comment} "
        f"For exploding dice, write “{exploding} {comment}”."
    )


def _modifiers(words: str, at: int) -> list[re.Match[str]]:
    found = []
    while (modifier := _MODIFIER.match(words, at)) and modifier.end() > at:
        found.append(modifier)
        at = modifier.end()
    return found


def _is_modifier(found: list[re.Match[str]], words: str, *, attached: bool, set_off: bool) -> bool:
    """Tells `ie6` and `k 3` from the start of a comment such as “e.g.”, “max 3 targets” or “x2”."""
    first, after = found[0], words[found[-1].end() :]
    name = first["name"].lower()
    if name == "x":
        return attached and not first["face"]
    if name == "d" and first["face"] and int(first["face"]) > 3 and not attached:
        return False
    if not name or name.startswith("!"):
        return not set_off
    if attached:
        return True
    ends = not re.match(r" *[^-+*/#!)\] ]", after)
    if first["face"] or first["sign"]:
        joined = " " not in first[0].strip(" ,")
        return ends or (joined and not set_off and name not in ("p", "u"))
    return name in _NEEDS_NO_NUMBER and (ends or len(found) > 1 or name in ("kh", "kl", "dh", "dl"))


def _hint(draft: Draft, found: list[re.Match[str]], after: str) -> str:
    dice = draft.groups[-1]
    if not found[0]["name"] and not dice.target and not isinstance(draft.expression, Dice | Labelled):
        return (
            "A comparison counts single dice, straight after their group, as in 5d10>=7. "
            f"To note a target for the total, write “{draft} vs {found[0]['number']}”."
        )
    if (clash := _explosion_or_count(draft, dice, found[0])) is not None:
        return clash
    readings = [dice]
    for modifier in found:
        meant = [_meant(reading, modifier) for reading in readings]
        if isinstance(meant[0], str):
            return f"{meant[0]} {AS_COMMENT}"
        readings = [new for options in meant if not isinstance(options, str) for new in options][:4]
    tail = after.replace(" ", "") if re.fullmatch(r"( *[-+*/] *\d+(d\d+)?)+ *", after) else ""
    if not tail and re.match(r" *[-+*/]", after):
        tail = "…"
    if offer := draft.offer(dice, readings, tail):
        more = found[0]["name"].lower() == "d" and found[0]["face"] not in (None, "1")
        return f"{offer} To add more dice, put + before them." if more else offer
    return f"It does not fit {dice}. Modifiers go straight after the dice, as in 4d6r1kh3+1. {AS_COMMENT}"


def _explosion_or_count(draft: Draft, dice: Dice, first: re.Match[str]) -> str | None:
    if first["name"] != "!" or not first["sign"] or dice.target:
        return None
    counted = draft.swapped(dice, replace(dice, explode=True, target=comparison(first)))
    plain = draft.swapped(dice, replace(dice, explode=True))
    hint = (
        f"It could name the faces that explode, or those to count. Only the top face explodes, as in {plain}."
    )
    return f"{hint} To count successes too, write {counted}." if counted.is_sound else hint


def _meant(dice: Dice, modifier: re.Match[str]) -> list[Dice] | str:
    """Each thing that it may mean for these dice, or why it cannot be rolled."""
    name = modifier["name"].lower()
    faces = comparison(modifier) if modifier["face"] or modifier["sign"] else None
    number = faces.number if faces else 1
    if name in _UNSUPPORTED:
        return _UNSUPPORTED[name]
    if name in ("!", "e", "ie", "x"):
        if faces and list(faces.among(dice.faces)[:2]) != [dice.sides]:
            return f"Only the top face can explode, which is written {dice.count}{dice.die}!."
        return _UNSUPPORTED["!!"] if dice.explode else [replace(dice, explode=True)]
    if name in ("", "t", "cs"):
        if dice.target or not faces:
            return "A group has one target to count, as in 5d10>=7."
        return [replace(dice, target=faces if modifier["sign"] else Comparison(">=", number))]
    if name in ("r", "rr", "ro", "ir"):
        if dice.reroll:
            return "A group has one reroll. For several faces, compare, as in 2d6r<=2."
        up_to = Comparison("<=", number) if number > 1 and not modifier["sign"] else faces
        exactly, up_to = faces or Comparison("=", 1), up_to or Comparison("=", 1)
        meanings = {"r": [(up_to, True), (exactly, False)], "ir": [(up_to, False)]}
        return [
            replace(dice, reroll=which, reroll_once=once)
            for which, once in meanings.get(name, [(exactly, name == "ro")])
        ]
    if modifier["sign"] or name == "p":
        return "Dice are kept or dropped by rank, as in 4d6kh3 or 4d6dl1, and not by their faces."
    if dice.selection:
        return "One kh, kl, dh or dl is all that a group can have."
    kinds = {"k": ["kh", "kl"], "d": ["dl", "dh"], "ph": ["dh"], "pl": ["dl"]}.get(name, [name])
    return [replace(dice, selection=cast(Selection, kind), selected=number) for kind in kinds]
