"""Which of the autopilot DM's house rulings are in force."""

from wyrmtable.games.why_dragon.state import Look

_SCENES_FEWER_IN_COMPANY = 2


def tells_tales(look: Look) -> bool:
    return look.state.rulings.tales and look.room.solo


def is_read_alone(look: Look) -> bool:
    """Whether the tale has one reader at most, who need not be asked to say things to nobody."""
    return tells_tales(look) and sum(seat.role == "player" for seat in look.room.seats) <= 1


def last_scene(look: Look) -> int:
    """The scene after which the Dragon wins, or 0 if there is no race."""
    hunt = look.state
    if not (hunt.plot and hunt.plot.last_scene and hunt.rulings.race and look.room.solo):
        return 0
    return hunt.plot.last_scene - (_SCENES_FEWER_IN_COMPANY if hunt.plot.in_company else 0)
