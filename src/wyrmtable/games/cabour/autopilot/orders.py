"""Which plan a hero follows: by a companion's order, or else by the careful or the plain policy."""

from collections.abc import Iterator

from wyrmtable.games.cabour.autopilot import scouting
from wyrmtable.games.cabour.autopilot.plans import Plan, Planner
from wyrmtable.games.cabour.rules import dragon
from wyrmtable.games.cabour.rules.edges import HEIGHTS, edge_of, has_edges
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look, holds, mapless, order_of

_MARGIN = 4
"""Unbidden, a hero makes no noise within so much of the ambush."""
_MOST_RISE = 2
"""In one turn without a fall: noise, and the timer."""


def makes_plans(look: Look, hero: Hero) -> bool:
    """Otherwise the hero plays as in the first release, which its saves and scenario files rely on."""
    rulings = look.state.rulings
    asked = hero.order is not None or look.room.policy == "plain"
    return not mapless(look) and (asked or has_edges(look) or holds(look, rulings.brisk_turns))


def _dares_search(fight: Encounter, hero: Hero) -> bool:
    return fight.clock.tn + (_MOST_RISE if hero.order == "relic" else _MARGIN) < AMBUSH_TN


def chosen_plan(look: Look, hero: Hero) -> Plan | None:
    if look.room.policy == "plain":
        plans = _plainly(Planner(look, hero))
    elif look.state.fighting:
        plans = _in_battle(Planner(look, hero))
    else:
        plans = _while_it_lurks(Planner(look, hero, quiet=hero.order != "attack"))
    return next(filter(None, plans), None)


def _plainly(planner: Planner) -> Iterator[Plan | None]:
    yield planner.height()
    yield _from_here(planner)
    yield planner.strike()
    yield planner.rescue()
    yield planner.close_in()
    yield planner.scout()


def _from_here(planner: Planner) -> Plan | None:
    here = planner.hero.square
    return Plan(here, False, "attack") if here in planner.vantages and here in planner.ways else None


def _leader(look: Look, hero: Hero) -> Hero | None:
    led = [other for other in look.state.heroes if other.exposed and not look.is_piloted(other.id)]
    apart = look.state.grid.distances_from(hero.square)
    return min(led, key=lambda other: apart[other.square], default=None)


def _is_seeker(look: Look, hero: Hero) -> bool:
    """Unbidden, the wisest goes, unless another has been sent."""
    fight = look.state
    if (order := order_of(look, hero)) != "own":
        return order == "relic"
    sent = any(other.order == "relic" and other.status == "up" for other in fight.heroes)
    return not sent and scouting.seeks_relic(fight, hero)


def _while_it_lurks(planner: Planner) -> Iterator[Plan | None]:
    look, hero = planner.look, planner.hero
    yield planner.rescue()
    if hero.order != "attack":
        yield planner.cover()
    if hero.order == "cover" and not hero.hiding:
        yield planner.shelter()
    if _is_seeker(look, hero) and (plan := planner.relic()):
        silent = plan.then == "wait" or not _dares_search(look.state, hero)
        yield plan._replace(then="listen") if silent else plan
    if hero.order in ("close", "cover") and (leader := _leader(look, hero)):
        yield planner.follow(leader)
    yield planner.scout()


def _in_battle(planner: Planner) -> Iterator[Plan | None]:
    look, fight, hero = planner.look, planner.fight, planner.hero
    relic = fight.relic
    if hero.order == "relic":
        yield planner.relic()
    elif (
        order_of(look, hero) in ("own", "scout")
        and relic.located
        and not relic.holder
        and relic.square in planner.ways
    ):
        yield planner.relic() if fight.phase == "hunting" or hero.square == relic.square else None
    edge = edge_of(look, hero, hero.square)
    can_strike = not planner.vantages.isdisjoint(planner.ways)
    if hero.order == "cover" and not hero.hiding:
        yield planner.shelter()
    elif hero.order != "attack" and not (hero.hiding and can_strike) and _would_hide(planner, edge.dice):
        yield planner.cover()
    if not edge.harder:
        yield planner.height()
    if hero.hiding or (fight.board[hero.square] in HEIGHTS and has_edges(look)):
        yield _from_here(planner)
    yield planner.strike()
    yield planner.rescue()
    yield planner.close_in()


def _would_hide(planner: Planner, dice: int) -> bool:
    """Not at the cost of a strong attack, nor of what may be the last."""
    fight = planner.fight
    if planner.vantages.isdisjoint(planner.ways):
        return True
    nearly_won = fight.phase == "flying" and dragon.condition(fight) == "Barely alive"
    return has_edges(planner.look) and dice == 1 and not nearly_won
