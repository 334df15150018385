"""The lurking dragon: its entrances, its ambush, and being found."""

from wyrmtable.chance import Chance
from wyrmtable.engine import REFEREE_ONLY, listed
from wyrmtable.games.cabour.narration import amount, at, cue
from wyrmtable.games.cabour.pack import pack_of
from wyrmtable.games.cabour.rules import cone
from wyrmtable.games.cabour.rules.harm import THROWN_OUT, engulf, surface, wound
from wyrmtable.games.cabour.rules.mechanics import (
    AMBUSH_TN,
    FIGHTING_TN,
    LURKING_TN,
    Band,
    band,
)
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import (
    DRAGON,
    Encounter,
    Entrance,
    Hint,
    Play,
    Power,
    Save,
    last_lurking_round,
    mapless,
)
from wyrmtable.games.cabour.voice import line, unveil

_ROOM_ENOUGH = 8
"""A full party cannot bar every place for the dragon within so many squares."""
POWERS: dict[Power, tuple[str, str]] = {
    "ground": (
        "The Anchor of Cabour",
        "It can pin {it} to the ground, unable to move, until the end of the next round.",
    ),
    "ward": ("The Widow’s Lamp", "It can swallow {it}’s next breath."),
    "bane": ("The First Tooth", "It can add 2d8 to the next blow that lands on {it}."),
    "mend": ("The Cup of Rain", "It can heal every hero on the board by 2d6 HP, and raise the fallen."),
    "written": ("The relic", ""),
}


def wind_timer(play: Play) -> None:
    clock = play.state.clock
    clock.timer, clock.fresh = play.house.die(6), True
    play.tell("The timer is wound.", "rule", sums=amount(play.house, "Timer", 1, clock.timer), routine=True)


def hidden_entrances(fight: Encounter) -> list[Entrance]:
    return [entrance for entrance in fight.entrances if not entrance.revealed]


def survey(fight: Encounter, square: int) -> list[Entrance]:
    """Marks the ground around a hero as seen, and gives the hidden entrances there."""
    around, explored = fight.grid.area(square, 1), fight.explored
    for near in around:
        explored[near] = 1
    return [entrance for entrance in fight.entrances if entrance.square in around and not entrance.revealed]


def reveal(play: Play, entrance: Entrance, emerging: Hero | None = None) -> None:
    """A hero `emerging` from it comes up once it is described, and before any dragon there wakes."""
    fight = play.state
    entrance.revealed = True
    play.tell(
        line(play, "entrance", thing=f"an entrance to the lair{at(play, entrance.square)}"),
        cue=cue(play, "found", "", [entrance.square]),
        effect="unveil",
    )
    if emerging:
        surface(play, emerging, entrance.square)
        if mapless(play):
            number = fight.entrances.index(entrance) + 1
            play.tell(f"That is entrance {number}.", "rule", audience=REFEREE_ONLY)
    if fight.phase == "lurking" and entrance is fight.entrances[fight.lair]:
        begin_hunting(play)


def come_out(play: Play) -> None:
    """It has waited long enough, and since nobody found it, it has the first turn."""
    fight = play.state
    play.reveal()
    fight.entrances[fight.lair].revealed = True
    begin_hunting(play, "impatient")
    fight.steps.insert(0, "dragon")


def look_around(play: Play) -> None:
    """However a hero came to be beside an entrance, they see it."""
    fight = play.state
    if mapless(play):
        return
    explored = fight.explored
    # Ground that has been seen holds no hidden entrance, unless one was put there afterwards.
    overlooked = [
        entrance for entrance in fight.entrances if explored[entrance.square] and not entrance.revealed
    ]
    for hero in fight.heroes:
        is_news = overlooked or 0 in fight.grid.surroundings[hero.square](explored)
        if is_news and hero.on_board and fight.dragon.carrying != hero.id:
            for entrance in survey(fight, hero.square):
                reveal(play, entrance)


def room_for_dragon(fight: Encounter, near: int) -> int:
    heroes = [hero.square for hero in fight.heroes if hero.on_board and hero.id != fight.dragon.carrying]
    grid = fight.grid
    taken = frozenset().union(*[grid.corners_reaching(square, 0) for square in heroes])
    corners = (corner for reach in (1, _ROOM_ENOUGH) for corner in grid.corners_within(near, reach))
    return next((corner for corner in corners if corner not in taken), grid.corners_within(near, 1)[0])


def begin_hunting(play: Play, moment: str = "found") -> None:
    fight, dragon = play.state, play.state.dragon
    fight.phase, fight.furthest, fight.clock.tn = "hunting", 2, FIGHTING_TN
    dragon.square = room_for_dragon(fight, fight.entrances[fight.lair].square)
    dragon.speed = fight.rulings.dragon_move
    play.portray(DRAGON, pack_of(play).dragon.portrait)
    fight.hints = [hint for hint in fight.hints if hint.quarry == "relic"]
    play.tell(f"{dragon.title} hunts", "scene")
    play.tell(
        " ".join(filter(None, (line(play, moment), unveil(play), f"The TN is {FIGHTING_TN}."))),
        cue=cue(play, "found", DRAGON, [dragon.square]),
        effect="unveil",
    )
    wind_timer(play)


def ambush_tn(fight: Encounter) -> int:
    return LURKING_TN if fight.rulings.ambush_at_ten else min(AMBUSH_TN, fight.clock.tn)


def caught(fight: Encounter, source: int, size: int, direction: int) -> list[tuple[Hero, bool]]:
    """Who stands in a cone, and whether each has full cover."""
    return [
        (hero, hero.hiding or cone.has_full_cover(fight.grid, fight.board, source, size, hero.square))
        for hero in fight.heroes
        if hero.exposed
        and hero.id != fight.dragon.carrying
        and direction in cone.directions_at(fight.grid, size, hero.square).get(source, ())
    ]


def ambush_area(fight: Encounter, direction: int) -> tuple[tuple[int, ...], list[tuple[Hero, bool]]]:
    """The cone from its entrance or, if that reaches nobody, a burst under the nearest hero."""
    source = fight.entrances[fight.lair].square
    victims = caught(fight, source, 1, direction)
    exposed = [hero for hero in fight.heroes if hero.exposed]
    if victims or not exposed:
        return cone.flames(fight.grid, source, 1, direction), victims
    burst = fight.grid.within(
        min(exposed, key=lambda hero: fight.grid.distance(hero.square, source)).square, 1
    )
    return burst, [(hero, hero.hiding) for hero in exposed if hero.square in burst]


def spring_ambush(
    play: Play, chance: Chance, squares: tuple[int, ...], victims: list[tuple[Hero, bool]]
) -> None:
    fight = play.state
    fight.ambushes += 1
    # The flames point back to where it lurks.
    play.reveal()
    engulf(play, chance, squares, victims, ambush_tn(fight), f"Ambush! {line(play, 'ambush')}")
    fight.steps.insert(0, "retreat")


def ambush_below(play: Play, hero: Hero) -> None:
    """It catches a hero alone in the tunnels. They are thrown out once the harm is done."""
    fight = play.state
    fight.ambushes += 1
    fight.steps.insert(0, "retreat")
    if fight.rulings.tunnel_bite:
        damage = play.house.die(fight.rulings.bite_die)
        play.tell(
            f"Ambush! {fight.dragon.title} bites.", "roll", sums=amount(play.house, "Damage", 1, damage)
        )
        wound(play, hero, damage)
    else:
        text = "Ambush! Fire fills the tunnel."
        engulf(play, play.house, (), [(hero, False)], ambush_tn(fight), text, lingers=False)
    if hero.underground and not fight.latest(Save):
        surface(play, hero, hero.square, THROWN_OUT)


def outdate_hints(fight: Encounter, quarry: str) -> bool:
    """Says whether any still stood."""
    standing = [hint for hint in fight.hints if hint.quarry == quarry and not hint.stale]
    for hint in standing:
        hint.stale = True
    return bool(standing)


def _overhear(play: Play) -> None:
    """By a house ruling everyone hears where it settles, so the search does not start from nothing."""
    fight, scale = play.state, (play.state.rulings.close, play.state.rulings.near)
    heard: dict[Band, list[str]] = {"close": [], "near": [], "far": []}
    for hero in fight.heroes:
        if hero.exposed:
            answer = band(fight.grid.distance(hero.square, fight.entrances[fight.lair].square), *scale)
            fight.hints = [old for old in fight.hints if (old.quarry, old.square) != (DRAGON, hero.square)]
            fight.hints.append(Hint("dragon", hero.square, answer, scale=scale))
            heard[answer].append(hero.name)
    words = {"close": "close to", "near": "near", "far": "far from"}
    if answers := [f"{words[answer]} {listed(names)}" for answer, names in heard.items() if names]:
        play.reveal()
        play.tell(f"You hear it settle {'; '.join(answers)}.")


def retreat(play: Play) -> None:
    """The dragon slips to another hidden entrance, if there is one, and the lurking begins again."""
    fight = play.state
    if fight.phase != "lurking":
        return
    left = fight.entrances[fight.lair]
    if elsewhere := [entrance for entrance in hidden_entrances(fight) if entrance is not left]:
        fight.lair = fight.entrances.index(play.house.pick(elsewhere))
        outdate_hints(fight, "dragon")
    if fight.rulings.ambush_reveals:
        reveal(play, left)
        if fight.phase != "lurking":
            return
    fight.clock.tn = LURKING_TN
    stirs = line(play, "retreat") if elsewhere else "Far below, something huge settles back where it lay."
    play.tell(f"{stirs} The TN is {LURKING_TN} again.")
    if elsewhere and last_lurking_round(play) and not mapless(play):
        _overhear(play)
    where = at(play, fight.entrances[fight.lair].square)
    play.tell(
        f"{fight.dragon.title} waits in entrance {fight.lair + 1}{where}.", "rule", audience=REFEREE_ONLY
    )
    wind_timer(play)
