"""What a ladder's rungs say of themselves. The view reads this, so it changes nothing."""

from wyrmtable.engine.packs.ladders import Leg
from wyrmtable.games.reign.content import pack_of
from wyrmtable.games.reign.packs.model import PreparedFight
from wyrmtable.games.reign.state import Look


def is_cleared(leg: Leg, fight: PreparedFight) -> bool:
    return leg.result == "won" or (leg.result == "escaped" and fight.escape)


def closing(look: Look) -> str:
    """The last words of the latest rung, once it is cleared."""
    climb = look.state.climb
    if not (climb and climb.legs):
        return ""
    fight = pack_of(look).fight_named.get(climb.legs[-1].title)
    return fight.closing.strip() if fight and is_cleared(climb.legs[-1], fight) else ""
