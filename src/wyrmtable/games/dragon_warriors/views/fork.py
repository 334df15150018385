"""The ways on from a fork, as one seat sees them."""

from msgspec import Struct

from wyrmtable.games.dragon_warriors.rules import course
from wyrmtable.games.dragon_warriors.state import Look


class WayView(Struct):
    way: int
    """The argument of `choose_way`."""
    label: str
    terms: str
    """What it needs and costs. Players are not told of an item that the party lacks."""
    why_closed: str
    votes: list[str]
    """The names of the players who want it."""
    mine: bool
    taken_before: bool
    leads_to: str
    """For the Host alone."""


def way_view(look: Look, at: int) -> WayView:
    state = look.state
    way, paid = course.fork(state)[at], course.is_paid(state, at)
    terms = []
    if way.profession:
        terms.append(f"Needs {course.with_article(way.profession)}")
    if way.needs and (look.is_referee or course.carries(state, way.needs)):
        terms.append(f"{'Costs' if way.spends else 'Needs'} {way.needs}")
    if way.coin:
        terms.append(f"Costs {way.coin:,} coin")
    voters = [seat for seat, wanted in course.votes(look).items() if wanted == at]
    there = course.scene_at(state, course.place_of(state, way.to))
    return WayView(
        way=at,
        label=way.label,
        terms="" if paid else ". ".join(terms),
        why_closed=course.why_closed(state, at) or "",
        votes=[seat.name for seat in look.room.seats if seat.id in voters],
        mine=any(map(look.is_seat, voters)),
        taken_before=paid,
        leads_to=there.title if there and look.is_referee else "",
    )
