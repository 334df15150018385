"""The ways on from a fork, as one seat sees them."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from wyrmtable.games.dragon_warriors.delves import Approach, Place
from wyrmtable.games.dragon_warriors.rules import course, draws, stakes
from wyrmtable.games.dragon_warriors.state import Delving, Look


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
    emblem: str
    stakes: str
    """In a delve, what can be told of the place, or what the approach risks and offers."""


class DelveView(Struct):
    step: int
    """How many places have been reached. The last is one more than `depth`."""
    depth: int
    supplies: int
    clues: int
    most_clues: int
    in_place: bool
    """Whether the choice is of what to do here, rather than of where to go."""
    meal: str
    """When the next is due, and what it takes."""


def delve_view(look: Look) -> DelveView | None:
    if (delve := look.state.progress.delve) is None or look.state.phase != "adventure":
        return None
    meal, in_place = "", delve.place is not None
    if ahead := stakes.places_to_meal(look, delve):
        when = "before the next place" if ahead == 1 else f"in {ahead} places"
        meal = f"A meal {when}: 1 supply, or else {stakes.HUNGER} HP each."
    return DelveView(
        delve.step, len(delve.forks), delve.supplies, delve.clues, stakes.MOST_CLUES, in_place, meal
    )


def _option(look: Look, delve: Delving, at: int) -> stakes.Option:
    options = stakes.options(look, delve)
    return options[min(at, len(options) - 1)]


def _in_a_delve(look: Look, delve: Delving, at: int) -> tuple[str, str]:
    """Its emblem and its stakes."""
    option = _option(look, delve, at)
    if isinstance(option, Place):
        foes = [stakes.band(option.foes)] if option.foes else []
        return option.emblem, " · ".join([*foes, *stakes.prospects(look, option)])
    if stakes.is_camp(look, delve, at):
        lost = sum(one.full_hp - one.hp for one in course.living(look.state))
        gains = stakes.in_words(look, delve, option, Place(title=option.label))
        return "campfire", f"{gains}. The party is {f'{lost} HP down' if lost else 'unhurt'}"
    return "", stakes.in_words(look, delve, option, delve.place or delve.quest)


def way_odds(look: Look, at: int) -> Mapping[str, Fraction] | None:
    """Those of an approach that rests on one card."""
    if (delve := look.state.progress.delve) and isinstance(option := _option(look, delve, at), Approach):
        asked = stakes.draws_for(look, option, (delve.place or delve.quest).foes)
        return draws.odds_of(look, asked[0]) if len(asked) == 1 else None
    return None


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
    delve = state.progress.delve
    if delve and delve.costs[at]:
        terms.append(f"Costs {stakes.in_supplies(delve.costs[at])}")
    if delve and isinstance(option := _option(look, delve, at), Approach):
        terms += filter(None, [stakes.own_price(look, option)])
    emblem, at_stake = _in_a_delve(look, delve, at) if delve else ("", "")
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
        leads_to=there.title if there and look.is_referee and not delve else "",
        emblem=emblem,
        stakes=at_stake,
    )
