import pytest

from tests.support.games import HOST, Bench

ANN, BO = "p1", "p2"


class Arena(Bench):
    """Fighters go by name. The table rolls every defence, unless a test asks otherwise."""

    def __init__(self, **options):
        super().__init__("reign", **options)

    def id(self, name):
        return next(fighter.id for fighter in self.state.fighters.values() if fighter.name == name)

    def add(self, name, seat, side="first", asked=False, **sheet):
        self.act(seat, "create_fighter", sheet={"name": name, "health": 5} | sheet, veteran=True)
        if not asked:
            self.do(name, "set_orders", rolls="auto", pursuit="always")
        if side is None:
            self.do(name, "stand_aside")
        elif side == "second":
            self.do(name, "join_fight", side=side)

    def do(self, name, action, dice=(), **args):
        character = self.id(name)
        ids = {key: self.id(args[key]) for key in ("target", "to", "opponent") if key in args}
        if "targets" in args:
            ids["targets"] = [self.id(target) for target in args["targets"]]
        self.act(self.state.control.get(character, HOST), action, dice, character=character, **args | ids)

    def start(self, *order):
        self.act(HOST, "narrate_order", order=[self.id(name) for name in order])
        return self

    def sheet(self, name, seat=HOST):
        return next(fighter for fighter in self.view(seat).fighters if fighter.name == name)

    def health(self, name):
        return self.sheet(name).health, self.sheet(name).full_health

    def rung(self, name):
        return next(rung for rung in self.view(ANN).ladder if rung.id == self.id(name))

    def ladder(self):
        return [(self.state.name(rung.id), rung.initiative) for rung in self.view(ANN).ladder]

    @property
    def turn(self):
        return self.state.name(self.view(ANN).turn)

    def totals(self):
        """Those of each roll in the latest step."""
        return [[one.total for one in event.sums] for event in self.last.events if event.sums]


@pytest.fixture
def arena():
    return Arena


@pytest.fixture
def duel():
    """Ann's Aldric, who acts first, against Bo's Bryn."""

    def make(aldric=None, bryn=None, start=True, **options):
        bench = Arena(**options)
        bench.add("Aldric", ANN, **aldric or {})
        bench.add("Bryn", BO, "second", **bryn or {})
        return bench.start("Aldric") if start else bench

    return make
