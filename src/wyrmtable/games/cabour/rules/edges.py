"""The house ruling by which height, hiding and the relic help a hero."""

from typing import NamedTuple

from wyrmtable.games.cabour.rules.mechanics import HARDER
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import HeroTurn, Look, holds, mapless

HEIGHTS = "hT"


class Edge(NamedTuple):
    reasons: tuple[str, ...] = ()
    harder: int = 0
    dice: int = 1
    """Of the weapon's."""


def has_edges(look: Look) -> bool:
    return holds(look, look.state.rulings.edges)


def defence_of(look: Look, hero: Hero) -> int:
    return hero.defence + (HARDER["hard"] if hero.hiding and has_edges(look) else 0)


def edge_of(look: Look, hero: Hero, square: int) -> Edge:
    """For an attack from that square."""
    if not has_edges(look):
        return Edge()
    fight, turn = look.state, look.state.turn
    high = fight.board[square] in HEIGHTS and fight.dragon.carrying != hero.id and not mapless(look)
    unseen = isinstance(turn, HeroTurn) and turn.hero == hero.id and turn.unseen
    bearer = fight.relic.holder == hero.id
    reasons = {"from above": high, "out of hiding": unseen, "with the relic": bearer}
    return Edge(
        tuple([reason for reason, counts in reasons.items() if counts]),
        HARDER["easy"] if high or unseen else 0,
        1 + unseen + bearer,
    )
