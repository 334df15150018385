import pytest

from tests.games.cabour.maps import GRID, name_of, named
from tests.support.games import HOST, Bench
from wyrmtable.games.cabour.rules import board
from wyrmtable.games.cabour.state import DragonTurn, Entrance, HeroTurn

ENTRANCES = ["T1", "T5", "T9", "T14", "P1", "P14"]


class Cabour(Bench):
    """Heroes with no stats or armour and 20 HP, on bare ground, with the secrets far to the east.

    Hero n is played from seat "pn". The timer starts high, so that it stays out of a test's way.
    """

    def __init__(self, *squares, terrain=None, timer=20, tn=10, relic="S7", **rulings):
        super().__init__("cabour", players=len(squares), **{"dragon_hp": 32, "dragon_attack": 7, **rulings})
        self.state.board = "." * len(GRID.squares)
        for letter, names in (terrain or {}).items():
            self.state.board = board.painted(self.state.board, map(named, names.split()), letter)
        self.state.entrances, self.state.lair = [Entrance(named(name)) for name in ENTRANCES], 2
        self.state.relic.square = named(relic)
        for n, square in enumerate(squares, 1):
            self.act(f"p{n}", "create_hero", name="ABCDEF"[n - 1])
            self.set(n, strength=0, dexterity=0, constitution=0, wisdom=0, armour=0, hp=20, max_hp=20)
            self.hero(n).square = named(square)
        self.act(self.room.seats[0].id, "begin", dice=[6])
        self.clock.timer, self.clock.tn = timer, tn

    @property
    def clock(self):
        return self.state.clock

    def hero(self, n):
        return self.state.heroes[n - 1]

    def at(self, n):
        return name_of(self.hero(n).square)

    def set(self, n, **sheet):
        for field, value in sheet.items():
            setattr(self.hero(n), field, value)

    def ref(self, action, dice=(), **args):
        self.act(HOST, action, dice, **args)

    def whose_turn(self):
        turn = self.state.turn
        return self.state.hero(turn.hero).name if isinstance(turn, HeroTurn) else turn and "dragon"

    def finish(self, n, noise="quiet", dice=()):
        """Ends hero n's turn if it is still open, and has the referee judge it if the dragon lurks."""
        lurking = self.state.phase == "lurking"
        if self.offers(f"p{n}", "end_turn"):
            self.act(f"p{n}", "end_turn", () if lurking else dice)
        if lurking:
            self.ref("judge_noise", dice, noise=noise)

    def hunting(self, dragon_at, timer=20):
        self.ref("reveal_entrance", [6], entrance=3)
        self.state.dragon.square, self.clock.timer, self.clock.fresh = named(dragon_at), timer, False
        return self

    def flying(self, dragon_at):
        self.hunting("S13").state.dragon.hp = 0
        self.amend(dice=[6])
        self.state.dragon.square, self.clock.timer = named(dragon_at), 20
        return self

    def to_dragons_turn(self):
        for _ in range(len(self.state.heroes) + 1):
            if isinstance(self.state.turn, DragonTurn):
                return self
            self.finish("ABCDEF".index(self.whose_turn()) + 1)
        raise AssertionError("A round went by without the dragon's turn.")

    def next_round(self):
        self.to_dragons_turn().ref("end_dragon_turn", dice=None)


@pytest.fixture
def cabour():
    return Cabour
