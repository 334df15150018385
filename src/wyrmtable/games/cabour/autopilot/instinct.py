"""The dragon's turn, by the author's order of targets."""

from collections.abc import Sequence

from wyrmtable.games.cabour.rules import cone, dragon, lair
from wyrmtable.games.cabour.rules.mechanics import ATTACK_DICE, Attack
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import DragonTurn, Encounter, Play, mapless

_MORTAL, _COWERING, _ANYONE = 4, 2, 1
_HEAD = 100
"""Each hero is worth more than any difference of priority, so numbers always come first."""


def priority(fight: Encounter, hero: Hero) -> tuple[int, str]:
    """How much it wants a hero, once it cannot catch more of them, and why."""
    if fight.relic.holder == hero.id:
        return _MORTAL, "holds the relic"
    if 4 * hero.dealt >= fight.dragon.max_hp:
        return _MORTAL, "has just hurt it badly"
    if hero.hiding or hero.fleeing:
        return _COWERING, "is hiding" if hero.hiding else "is running away"
    return _ANYONE, ""


def prey(fight: Encounter) -> list[Hero]:
    """Most wanted first. Whoever it carries comes last, being caught already."""
    exposed = [hero for hero in fight.heroes if hero.exposed]
    return sorted(
        exposed,
        key=lambda hero: (
            hero.id == fight.dragon.carrying,
            -priority(fight, hero)[0],
            fight.gap(hero.square),
        ),
    )


def _wanted(fight: Encounter) -> list[tuple[int, int]]:
    return [
        (h.square, _HEAD + priority(fight, h)[0])
        for h in fight.heroes
        if h.exposed and h.id != fight.dragon.carrying
    ]


def best_aim(fight: Encounter, sources: Sequence[int], size: int) -> tuple[int, int, int]:
    """The worth of the best breath, where it is breathed from, and its direction."""
    aims = [(cone.directions_at(fight.grid, size, square), worth) for square, worth in _wanted(fight)]
    best = (0, sources[0], 0)
    in_range = dict.fromkeys(sources, 0)
    for aim, worth in aims:
        for source in aim.keys() & in_range.keys():
            in_range[source] += worth
    for source in sources:
        # No breath is worth more than everyone in its range.
        if in_range[source] > best[0]:
            worths: dict[int, int] = {}
            for aim, worth in aims:
                for direction in aim.get(source, ()):
                    worths[direction] = worths.get(direction, 0) + worth
            if (most := max(worths.values())) > best[0]:
                best = (most, source, max(worths, key=worths.__getitem__))
    return best


def best_stand(fight: Encounter) -> tuple[int, int]:
    """The worth of those that it could reach with tooth and claw, and where to stand for that."""
    wanted, corners = sorted(_wanted(fight), key=lambda entry: -entry[1]), dragon.destinations(fight)
    if not wanted:
        return 0, corners[0]
    # Those wanted most come first, so each corner is credited with the best that its attacks could have.
    groups = [(0, set(corners))]
    for square, worth in wanted:
        reaching = fight.grid.corners_reaching(square, fight.rulings.dragon_reach)
        for total, group in groups.copy():
            if total // _HEAD < len(ATTACK_DICE) and (better := group & reaching):
                group -= better
                groups.append((total + worth, better))
    most = max(total for total, _ in groups)
    best = set().union(*[group for total, group in groups if total == most])
    gaps = fight.grid.gaps_to(wanted[0][0])
    nearest = sorted(filter(best.__contains__, corners), key=gaps.__getitem__)
    # It must wreck something each turn, so it stands where it can.
    return most, next((corner for corner in nearest if dragon.can_wreck_from(fight, corner)), nearest[0])


def act_on_instinct(play: Play, turn: DragonTurn) -> None:
    """Does the next one thing, so that saves and a crash can come between."""
    fight, beast = play.state, play.state.dragon
    assert beast.square is not None
    if not dragon.why_not_release(fight):
        nearby = fight.grid.within(beast.square, fight.rulings.dragon_reach)
        dragon.release(play, next((square for square in nearby if fight.board[square] == "~"), beast.square))
    elif turn.attacks and not dragon.why_not_breathe(fight, turn) and _breathes(play, turn):
        pass
    elif not turn.moved and turn.attacks and not mapless(play):
        dragon.move(play, turn, best_stand(fight)[1])
    elif turn.attacks and (targets := _targets(play, turn.attacks[0])):
        made = len(ATTACK_DICE) - len(turn.attacks)
        dragon.strike(play, play.house, turn, turn.attacks[0], targets[made % len(targets)])
    elif not turn.smashed and not mapless(play) and (pieces := dragon.smashable(fight, turn)):
        dragon.smash(play, turn, pieces[0])
    else:
        if not turn.extra and fight.clock.round not in (beast.warned_in, beast.breathed_in):
            dragon.foreshadow(play)
        fight.turn = None


def _targets(play: Play, attack: Attack) -> list[Hero]:
    return [hero for hero in prey(play.state) if not dragon.why_not_strike(play, attack, hero)]


def _breathes(play: Play, turn: DragonTurn) -> bool:
    fight = play.state
    assert fight.dragon.square is not None
    if mapless(play):
        victims = [(hero, hero.hiding) for hero in prey(fight) if hero.id != fight.dragon.carrying]
        dragon.breathe(play, play.house, turn, (), victims[:2])
        return True
    worth, source, direction = best_aim(
        fight, [fight.dragon.square] if turn.moved else dragon.destinations(fight), 2
    )
    caught = worth // _HEAD
    few = caught < min(len(ATTACK_DICE), len(_wanted(fight)))
    if not caught or (few and not turn.moved and caught < best_stand(fight)[0] // _HEAD):
        return False
    dragon.move(play, turn, source)
    dragon.breathe(
        play,
        play.house,
        turn,
        cone.flames(fight.grid, source, 2, direction),
        lair.caught(fight, source, 2, direction),
    )
    return True
