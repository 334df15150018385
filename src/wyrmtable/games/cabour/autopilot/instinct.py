"""The dragon's turn, by the author's order of targets."""

from collections import Counter
from collections.abc import Iterable

from wyrmtable.games.cabour import board, dragon, lair
from wyrmtable.games.cabour.mechanics import DRAGON_REACH
from wyrmtable.games.cabour.state import DragonTurn, Encounter, Fight, Hero, mapless

_MORTAL, _COWERING, _ANYONE = 4, 2, 1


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
    # Each hero is worth more than any difference of priority, so numbers always come first.
    return [
        (h.square, 100 + priority(fight, h)[0])
        for h in fight.heroes
        if h.exposed and h.id != fight.dragon.carrying
    ]


def best_aim(fight: Encounter, sources: Iterable[int], size: int) -> tuple[int, int, int]:
    """The worth of the best breath, where it is breathed from, and its direction."""
    wanted, best = _wanted(fight), (-1, 0, 0)
    for source in sources:
        worths: Counter[int] = Counter()
        for square, worth in wanted:
            for direction in board.directions_at(source, size, square):
                worths[direction] += worth
        direction = max(worths, key=worths.__getitem__, default=0)
        if worths[direction] > best[0]:
            best = (worths[direction], source, direction)
    return best


def best_stand(fight: Encounter) -> tuple[int, int]:
    """The worth of those that it could reach with tooth and claw, and where to stand for that."""
    wanted, corners = sorted(_wanted(fight), key=lambda entry: -entry[1]), dragon.destinations(fight)
    if not wanted:
        return 0, corners[0]

    def merit(corner: int) -> tuple[int, int]:
        gaps = board.distances_from_dragon(corner)
        reached = [worth for square, worth in wanted if gaps[square] <= DRAGON_REACH]
        return sum(reached[:3]), -gaps[wanted[0][0]]

    corner = max(corners, key=merit)
    return merit(corner)[0], corner


def act_on_instinct(play: Fight, turn: DragonTurn) -> None:
    """Does the next one thing, so that saves and a crash can come between."""
    fight, beast = play.state, play.state.dragon
    assert beast.square is not None
    if not dragon.why_not_release(fight):
        nearby = board.within(beast.square, DRAGON_REACH)
        dragon.release(play, next((square for square in nearby if fight.board[square] == "~"), beast.square))
    elif turn.attacks and not dragon.why_not_breathe(fight, turn) and _breathes(play, turn):
        pass
    elif not turn.moved and turn.attacks and not mapless(play):
        dragon.move(play, turn, best_stand(fight)[1])
    elif turn.attacks and (targets := [hero for hero in prey(fight) if dragon.in_reach(play, hero)]):
        dragon.strike(
            play, play.house, turn, turn.attacks[0], targets[(3 - len(turn.attacks)) % len(targets)]
        )
    elif not turn.smashed and not mapless(play) and (pieces := dragon.smashable(fight)):
        dragon.smash(play, turn, pieces[0])
    else:
        if beast.warned_in is None and not turn.extra and beast.breathed_in < fight.clock.round:
            dragon.foreshadow(play)
        fight.turn = None


def _breathes(play: Fight, turn: DragonTurn) -> bool:
    fight = play.state
    assert fight.dragon.square is not None
    if mapless(play):
        dragon.breathe(play, play.house, turn, (), [(hero, hero.hiding) for hero in prey(fight)[:2]])
        return True
    worth, source, direction = best_aim(
        fight, [fight.dragon.square] if turn.moved else dragon.destinations(fight), 2
    )
    if worth <= 0 or (not turn.moved and worth // 100 < best_stand(fight)[0] // 100):
        return False
    dragon.move(play, turn, source)
    dragon.breathe(
        play, play.house, turn, board.cone(source, 2, direction), lair.caught(fight, source, 2, direction)
    )
    return True
