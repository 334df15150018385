"""What a delve tells in place of its lighter lines, once an adventurer has died."""

from wyrmtable.engine import listed
from wyrmtable.engine.dealing import deal
from wyrmtable.games.dragon_warriors.rules import library
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Delving, Expedition, Play


def _dead_but_for(state: Expedition, known: list[str]) -> list[Combatant]:
    return [one for one in state.party if one.dead and one.id not in known]


def is_fresh(state: Expedition, delve: Delving) -> bool:
    return bool(_dead_but_for(state, delve.lamented))


def _line(play: Play, purpose: str, lines: list[str], known: list[str]) -> str:
    if not (dead := _dead_but_for(play.state, known)):
        return ""
    known.extend(one.id for one in dead)
    return deal(play, purpose, lines).replace("{name}", listed(one.name for one in dead))


def lament(play: Play, delve: Delving) -> str:
    """For the place where they died. It is empty if nobody has."""
    lines = library.deck_of(play, delve.deck).laments or library.deck_of(play, "").laments
    return _line(play, "lament", lines, delve.lamented)


def vigil(play: Play, delve: Delving) -> str:
    """For the first camp without them."""
    lines = library.deck_of(play, delve.deck).vigils or library.deck_of(play, "").vigils
    return _line(play, "vigil", lines, delve.waked)
