"""Laying out a map, hiding its secrets, and putting heroes at its start."""

from wyrmtable.games.cabour.pack import pack_of
from wyrmtable.games.cabour.rules.harm import free_square
from wyrmtable.games.cabour.rules.maps import make_map
from wyrmtable.games.cabour.rules.mechanics import ENTRANCES
from wyrmtable.games.cabour.rules.sites import Site, hide_entrances, relic_sites, room_at_start
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Encounter, Entrance, Look, Play


def numbered_site(look: Look, seed: int) -> Site:
    """Map 0 is the pack's."""
    return make_map(seed) if seed else pack_of(look).site()


def map_key(seed: int) -> str:
    """What a returning player remembers a map by."""
    return f"map {seed}"


def lay_board(play: Play, site: Site) -> None:
    fight = play.state
    fight.resize(site.grid)
    fight.has_solo_rulings = True
    fight.board, fight.wrecked, fight.explored = site.board, [], bytearray(site.grid.size)
    fight.backdrop, fight.start = site.backdrop, site.start
    fight.map_seed, fight.own_map = site.seed or 0, site.seed is None
    fight.entrances = [Entrance(square) for square in hide_entrances(play.house, site)]
    fight.lair = play.house.pick(range(ENTRANCES))
    fight.relic.square = play.house.pick(relic_sites(site)) if site.relic is None else site.relic
    gather(fight)


def gather(fight: Encounter) -> None:
    """Brings every hero to the start."""
    heroes, fight.heroes = fight.heroes, []
    for hero in heroes:
        arrive(fight, hero)


def arrive(fight: Encounter, hero: Hero) -> None:
    """However crowded the start is, nobody is put on the far side of a chasm from it."""
    room, square = room_at_start(fight.grid, fight.board, fight.start), free_square(fight, fight.start)
    if room and square not in room:
        square = next((other for other in room if free_square(fight, other) == other), fight.start)
    hero.square = square
    fight.heroes.append(hero)
