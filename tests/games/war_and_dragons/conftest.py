import pytest

from tests.support.games import HOST, Bench

# The worked examples' own numbers: armies roll 4d6 with defence 14, and riders 5d6 with defence 16.
ARMY = {"strength": 2, "agility": 2, "combat": 2, "defence": 14, "men": 2500, "health": 3}
RIDER = {
    "strength": 2,
    "agility": 2,
    "combat": 1,
    "acrobatics": 2,
    "presence": 2,
    "investigation": 2,
    "defence": 10,
    "health": 3,
    "dragon_dice": 2,
    "dragon_defence": 6,
    "dragon_health": 6,
}
CAST = {
    "Ada": RIDER | {"side": 1, "dragon": "Ash"},
    "Abe": ARMY | {"side": 1},
    "Amy": ARMY | {"side": 1},
    "Zed": RIDER | {"side": 2, "dragon": "Zinc"},
    "Zia": RIDER | {"side": 2, "dragon": "Zephyr"},
    "Zoe": ARMY | {"side": 2},
    "Zak": ARMY | {"side": 2},
}


class War(Bench):
    """p1 commands the names in A, and p2 those in Z. A capitalised keyword changes that force's sheet."""

    def __init__(self, names="Ada Abe Zed Zoe", *, begin=True, defended=(), **options):
        sheets = [CAST[name] | {"name": name} | options.pop(name, {}) for name in names.split()]
        super().__init__("war-and-dragons", scenario={"forces": sheets}, **options)
        for name in names.split():
            self.do(name, "claim")
        for name in defended:
            self.prepare(name, "request_defence", story="A hidden ditch")
        if begin:
            self.act(HOST, "begin_battle")

    def __getitem__(self, name):
        return next(force for force in self.state.forces if force.name == name)

    def seat_of(self, name):
        return f"p{self[name].side}"

    def do(self, name, action, **args):
        self.act(self.seat_of(name), action, character=self[name].id, **args)

    def prepare(self, name, action, **args):
        self.do(name, action, **args)
        self.act(HOST, "judge_request", approve=True)

    def order(self, name, order, **args):
        """`order` is the name of a force to attack, or another kind of order."""
        if order in CAST:
            order, args = "attack", args | {"target": self[order].id}
        self.do(name, "give_order", order=order, **{"target": "", "favor": False} | args)

    def round(self, *dice, **orders):
        for name, order in orders.items():
            self.order(name, order)
        self.act(HOST, "resolve_round", dice=dice, stepwise=False)

    def asked(self):
        return [type(question).__name__ for question in self.state.questions]

    def tracks(self, name):
        """Morale or the dragon's health, and then the person's, as a spectator sees them."""
        forces = [force for host in self.view("watcher").hosts for force in host.forces]
        return tuple(track.left for force in forces if force.name == name for track in force.tracks)


@pytest.fixture
def war():
    return War
