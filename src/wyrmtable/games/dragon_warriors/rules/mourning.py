"""What a delve tells in place of its lighter lines, once an adventurer has died."""

from wyrmtable.engine import listed
from wyrmtable.engine.dealing import deal
from wyrmtable.games.dragon_warriors.rules import library
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Delving, Expedition, Play

_ABSENCE_EVERY = 2


def dead_of(state: Expedition) -> list[Combatant]:
    """Those who have died in this delve."""
    delve = state.progress.delve
    return [one for one in state.party if delve and one.dead and one.id not in delve.buried]


def _naming(line: str, dead: list[Combatant]) -> str:
    return line.replace("{name}", listed(one.name for one in dead))


def _line(play: Play, purpose: str, lines: list[str], dead: list[Combatant]) -> str:
    return _naming(deal(play, purpose, lines), dead) if dead else ""


def lament(play: Play, delve: Delving) -> str:
    """For the place where they died. It is empty if nobody has."""
    lines = library.deck_of(play, delve.deck).laments or library.deck_of(play, "").laments
    dead = [one for one in dead_of(play.state) if one.id not in delve.lamented]
    delve.lamented.extend(one.id for one in dead)
    return _line(play, "lament", lines, dead)


def vigil(play: Play, delve: Delving) -> str:
    """For each camp without them."""
    lines = library.deck_of(play, delve.deck).vigils or library.deck_of(play, "").vigils
    return _line(play, "vigil", lines, dead_of(play.state))


def absence(play: Play, delve: Delving) -> str:
    """For the road between places, now and then."""
    if delve.step % _ABSENCE_EVERY:
        return ""
    lines = library.deck_of(play, delve.deck).absences or library.deck_of(play, "").absences
    return _line(play, "absence", lines, dead_of(play.state))


def victory(state: Expedition) -> str:
    """The quest's ending for a party that has lost someone, if it has one."""
    delve, dead = state.progress.delve, dead_of(state)
    return _naming(delve.quest.mourned, dead) if delve and dead else ""
