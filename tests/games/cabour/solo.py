"""A lone player's table, and the manoeuvres that they are offered."""

from tests.support.games import Bench


def alone(size=4, hero=0, seed=0, **more):
    fight = Bench("cabour", solo=True, players=1, scenario={"party_size": size}, seed=seed, **more)
    fight.act("p1", "claim", character=fight.state.heroes[hero].id)
    return fight


def begun(fight, seat="p1"):
    fight.act(seat, "begin", dice=None)
    return fight


def plans(fight):
    return {offer.label: offer for offer in fight.offers("p1", "manoeuvre")}


def tap(fight, label, dice=()):
    fight.send("p1", "manoeuvre", plans(fight)[label].defaults, dice)


def archer(cabour, terrain, **rulings):
    fight = cabour("C5", terrain=terrain, **{"edges": "always", **rulings}).hunting("H5")
    fight.set(1, weapon="bow")
    return fight
