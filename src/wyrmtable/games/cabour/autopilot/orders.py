"""Which plan a hero follows: by a companion's order, or else by the careful or the plain policy."""

from collections.abc import Iterator

from wyrmtable.games.cabour.autopilot import scouting
from wyrmtable.games.cabour.autopilot.plans import Plan, Planner
from wyrmtable.games.cabour.rules import cone, dragon
from wyrmtable.games.cabour.rules.edges import HEIGHTS, edge_of, has_edges
from wyrmtable.games.cabour.rules.mechanics import AMBUSH_TN
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Look, holds, mapless

_MARGIN = 4
"""Unbidden, a hero makes no noise within so much of the ambush."""
_MOST_RISE = 2
"""In one turn without a fall: noise, and the timer."""
_SAFE_BELOW = 8
"""The most that a hero may need on the d20 now, to risk the tunnels while it lurks."""


def makes_plans(look: Look, hero: Hero) -> bool:
    """Otherwise the hero plays as in the first release, which its saves and scenario files rely on."""
    rulings = look.state.rulings
    asked = hero.order is not None or look.room.policy == "plain"
    return not mapless(look) and (asked or has_edges(look) or holds(look, rulings.brisk_turns))


def dares_search(fight: Encounter, hero: Hero) -> bool:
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


def is_seeker(look: Look, hero: Hero) -> bool:
    """Unbidden, the wisest goes, unless another has been sent. With an edge in it, even a lone hero does."""
    fight = look.state
    if hero.order not in (None, "own"):
        return hero.order == "relic"
    party = [other for other in fight.heroes if other.status == "up"]
    if fight.relic.holder or any(other.order == "relic" for other in party):
        return False
    if not has_edges(look):
        return scouting.seeks_relic(fight, hero)
    return hero.id == max(party, key=lambda other: other.wisdom).id


def _for_the_relic(planner: Planner) -> Plan | None:
    """Once its square is known it is worth hurrying for, while there is noise to spare."""
    fight, hero = planner.fight, planner.hero
    plan = planner.relic()
    if fight.relic.located and dares_search(fight, hero) and not (plan and plan.then == "dig"):
        return Planner(planner.look, hero).relic()
    return plan


def _while_it_lurks(planner: Planner) -> Iterator[Plan | None]:
    look, hero = planner.look, planner.hero
    yield planner.rescue()
    if hero.order != "attack":
        yield planner.cover()
    if hero.order == "cover" and not hero.hiding:
        yield planner.shelter()
    if is_seeker(look, hero) and (plan := _for_the_relic(planner)):
        silent = plan.then == "wait" or not dares_search(look.state, hero)
        yield plan._replace(then="listen") if silent else plan
    if hero.order in ("close", "cover") and (leader := _leader(look, hero)):
        yield planner.follow(leader)
    elif hero.order in (None, "own") and look.state.clock.tn - hero.wisdom <= _SAFE_BELOW:
        yield planner.tunnel()
    yield planner.scout()


def _in_battle(planner: Planner) -> Iterator[Plan | None]:
    look, fight, hero = planner.look, planner.fight, planner.hero
    relic = fight.relic
    if hero.order == "relic":
        yield planner.relic()
    elif (
        hero.order in (None, "own", "scout")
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
    yield planner.short_cut()
    yield planner.close_in()


def _would_hide(planner: Planner, dice: int) -> bool:
    """Not at the cost of a strong attack, nor of what may be the last."""
    fight = planner.fight
    if planner.vantages.isdisjoint(planner.ways):
        # Whoever has hidden once without getting a blow in is better used closing the gap.
        in_range = fight.gap(planner.hero.square) <= fight.dragon.speed + cone.CONE_LENGTH
        return not has_edges(planner.look) or (in_range and not planner.hero.hiding)
    nearly_won = fight.phase == "flying" and dragon.condition(fight) == "Barely alive"
    return has_edges(planner.look) and dice == 1 and not nearly_won
