"""Content is dealt fresh to a returning player, and alike to everyone in a day's game."""

import zlib

from wyrmtable.chance import RandomChance
from wyrmtable.engine import GameState, deal
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room

PLACES = ["fen", "ford", "mill", "tower", "abbey", "quarry"]


def dealt(count, seed, seen=(), **room):
    house = RandomChance(seed)
    marks = tuple(zlib.crc32(place.encode()) for place in seen)
    play = Play(GameState(rulings=None), AUTOPILOT_REFEREE, Room(seen=marks, **room), house, house)
    places = [deal(play, "place", PLACES) for _ in range(count)]
    assert house.used
    return places


def test_what_was_never_seen_comes_first_and_then_what_was_seen_longest_ago():
    for seed in range(20):
        places = dealt(7, seed, seen=["mill", "fen", "tower"])
        assert sorted(places[:3]) == ["abbey", "ford", "quarry"]
        assert places[3:] == ["mill", "fen", "tower", places[0]]


def test_a_days_game_is_dealt_alike_whatever_the_dice_and_another_day_differently():
    assert len({tuple(dealt(4, seed, daily=20_000)) for seed in range(10)}) == 1
    assert len({tuple(dealt(4, 0, daily=day)) for day in range(20_000, 20_010)}) > 5
    assert len({tuple(dealt(4, seed)) for seed in range(10)}) > 5
