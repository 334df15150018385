"""Who acts when."""

from functools import partial
from itertools import groupby

from wyrmtable.chance import Chance
from wyrmtable.engine import Term
from wyrmtable.games.reign import narration
from wyrmtable.games.reign.rules import rolls
from wyrmtable.games.reign.rules.mechanics import D20, roll_off
from wyrmtable.games.reign.state import Combatant, Fight, FirstStrike, Play, Reign, Roll, Side


def leader(fight: Fight, side: Side) -> Combatant | None:
    return next((c for c in fight.standing(side) if c.foresight is not None), None)


def terms(state: Reign, who: Combatant, *, leading: bool) -> list[Term]:
    found = rolls.terms(state, who, "initiative", "awareness")
    if leading:
        found.insert(1, Term("Tactics", state.fighters[who.id].tactics))
    elif (ally := leader(state.fight, who.side)) and ally.foresight:
        found.append(Term(f"{state.name(ally.id)}’s Foresight", ally.foresight))
    return found


def in_words(state: Reign, who: Combatant) -> str:
    return rolls.in_words(terms(state, who, leading=False))


def _count(state: Reign, who: Combatant, die: int, entered: bool) -> Roll:
    named = terms(state, who, leading=who.foresight is not None)
    who.initiative = die + sum([term.value for term in named])
    who.roll = Roll(who.id, "awareness", die, named, who.initiative, entered)
    return who.roll


def recount(state: Reign) -> None:
    """Dice already rolled stand, under a new leader or none."""
    for who in state.fight.ladder:
        if who.roll:
            _count(state, who, who.roll.die, who.roll.entered)


def _die(state: Reign, who: Combatant, chance: Chance) -> int:
    return chance.named(f"{state.name(who.id)}’s Initiative").die(D20)


def roll_for(play: Play, who: Combatant, chance: Chance) -> None:
    roll = _count(play.state, who, _die(play.state, who, chance), chance.entered)
    narration.tell_initiative(play, who, roll)


def foresee(play: Play, who: Combatant, chance: Chance) -> None:
    state = play.state
    if outranked := leader(state.fight, who.side):
        outranked.foresight = outranked.roll = outranked.initiative = None
        play.tell(f"{state.name(outranked.id)} gives way to higher Tactics, and must roll.", "rule")
    who.foresight = state.fighters[who.id].tactics
    die = _die(state, who, chance) if state.rulings.foresight_rolls else 0
    roll = _count(state, who, die, chance.entered)
    recount(state)
    narration.tell_initiative(play, who, roll)


def _roll_off(play: Play, tied: list[Combatant]) -> list[Combatant]:
    return roll_off(play.house, tied, partial(narration.tell_roll_off, play))


def rank(who: Combatant) -> int:
    return -(who.initiative or 0)


def settle(play: Play) -> None:
    fight = play.state.fight
    rungs = groupby(sorted(fight.ladder, key=rank), key=rank)
    fight.ladder = [who for _, tied in rungs for who in _roll_off(play, list(tied))]
    _start(play)


def narrate(play: Play, order: list[str]) -> None:
    """Those not named follow, as they stand."""
    fight = play.state.fight
    fight.narrated = True
    fight.ladder.sort(key=lambda who: order.index(who.id) if who.id in order else len(order))
    for who in fight.ladder:
        who.roll = who.initiative = who.foresight = None
    if fight.stage == "muster":
        announce(play)
    _start(play)


def strike_first(play: Play, who: FirstStrike) -> None:
    side: Side = "first" if who == "fighters" else "second"
    narrate(play, [one.id for one in play.state.fight.standing(side)])


def announce(play: Play) -> None:
    play.state.fight.stage = "initiative"
    narration.tell_title(play)


def _start(play: Play) -> None:
    fight = play.state.fight
    fight.stage, fight.round, fight.first_terrain = "fighting", 1, fight.terrain
    narration.tell_order(play)


def arrive_late(play: Play, who: Combatant, chance: Chance) -> None:
    """Finds a latecomer's rung, leaving the others in their order. In a narrated order it is the last."""
    fight = play.state.fight
    if fight.stage != "fighting" or fight.narrated:
        return
    roll_for(play, who, chance)
    fight.ladder.remove(who)
    ahead = (
        at
        for at, other in enumerate(fight.ladder)
        if rank(who) < rank(other) or (rank(who) == rank(other) and _roll_off(play, [other, who])[0] is who)
    )
    fight.ladder.insert(next(ahead, len(fight.ladder)), who)
