"""Placeholders, such as {hunter}, in a pack's prose. Any other braces are only text."""

import re

from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import Hunt

PLACEHOLDER = re.compile(r"\{ ?(\w{1,40}) ?\}")


def filled(hunt: Hunt, text: str, hunter: Hunter | None = None, *, barrier: str = "", place: str = "") -> str:
    """In one pass, so that a name with braces in it stays as it is."""
    place = place or hunt.place
    words = {
        "hunter": hunter.name if hunter else "a Hunter",
        "dragon": hunt.dragon_name,
        "place": re.sub(r"^The ", "the ", place) or "this place",
        "barrier": re.sub(r"^The ", "the ", barrier) or "the Barrier",
    }
    told = PLACEHOLDER.sub(lambda found: words.get(found[1].lower(), found[0]), text)
    is_stand_in = text.startswith("{") and told.startswith(("the ", "a Hunter", "this place"))
    return told[:1].upper() + told[1:] if is_stand_in else told
