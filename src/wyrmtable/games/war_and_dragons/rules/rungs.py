"""What a ladder's rungs say of themselves. The view reads this, so it changes nothing."""

from wyrmtable.games.war_and_dragons.content import own_battles
from wyrmtable.games.war_and_dragons.state import Look


def rearguard(look: Look) -> int:
    """The round in which the first side may withdraw and still pass its rung, or 0 if it must win."""
    plan = own_battles(look).get(look.state.prepared) if look.state.climb else None
    return plan.hold_until if plan else 0
