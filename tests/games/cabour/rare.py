"""Situations that random play seldom reaches."""

from tests.games.cabour.conftest import Cabour
from tests.games.cabour.maps import named
from tests.support.parties import Party


def carried():
    fight = Cabour("C5", "C7").flying("C5")
    fight.state.dragon.carrying = fight.hero(1).id
    return fight


def with_the_relic(holder):
    fight = Cabour("C5", "C6")
    relic = fight.state.relic
    relic.located, relic.holder, relic.power = True, fight.hero(holder).id, "ward"
    return fight


def beside_the_fallen():
    fight = with_the_relic(2)
    fight.set(2, hp=0, status="down")
    return fight


def in_the_tunnels():
    fight = Cabour("C5")
    fight.set(1, underground=True, wisdom=10)
    return fight


def at_an_entrance():
    fight = Cabour("C5")
    fight.hero(1).square = named("S1")
    fight.amend()
    return fight


def knocked_down():
    fight = Cabour("C5")
    fight.set(1, prone=True)
    return fight


def ready_to_breathe():
    fight = Cabour("C5").hunting("E5").to_dragons_turn()
    fight.ref("foreshadow")
    fight.next_round()
    return fight.to_dragons_turn()


def crashed():
    fight = Cabour("C5").flying("H5")
    fight.state.dragon.hp = 0
    fight.amend()
    return fight


SITUATIONS = {
    "call_ending": crashed,
    "add_companion": lambda: Party("cabour", 1).sit_down(),
    "break_free": carried,
    "release": lambda: carried().to_dragons_turn(),
    "ready": lambda: Cabour("C5").flying("H5"),
    "invoke_relic": lambda: with_the_relic(1),
    "take_relic": beside_the_fallen,
    "help_up": beside_the_fallen,
    "enter_tunnel": at_an_entrance,
    "find_way": in_the_tunnels,
    "stand": knocked_down,
    "leap": lambda: Cabour("D5", terrain={"~": "E5"}),
    "breathe": ready_to_breathe,
    "smash": lambda: Cabour("C5", terrain={"t": "G5"}).hunting("E5").to_dragons_turn(),
    "attack": lambda: Cabour("C5").hunting("D5"),
}


def situations():
    """Each comes several times, since a turn has one action and another may be taken first."""
    for action, make in [*SITUATIONS.items()] * 4:
        fight = make()
        assert any(offer.enabled for seat in fight.room.seats for offer in fight.offers(seat.id, action)), (
            action
        )
        yield fight
