import tomllib
from pathlib import Path

import pytest

from tests.support.games import HOST, Bench
from wyrmtable.engine import corrections

KNIGHT = {"profession": "knight", "strength": 17, "reflexes": 13, "intelligence": 4, "psychic_talent": 6}
SORCERER = {"profession": "sorcerer", "strength": 4, "reflexes": 2, "intelligence": 17, "psychic_talent": 17}
PLAIN = {"profession": "knight", "strength": 12, "reflexes": 12, "intelligence": 8, "psychic_talent": 8}
SHEETS = {"knight": KNIGHT, "sorcerer": SORCERER, "plain": PLAIN, "mystic": PLAIN | {"profession": "mystic"}}


class Party(Bench):
    """Player 1 has "adventurer-1", and so on, on an adventure of the Host's own with a fresh deck."""

    def __init__(self, *kinds, **options):
        sheets = [SHEETS[kind] | {"name": f"Hero {n}", "looks": 10} for n, kind in enumerate(kinds, 1)]
        super().__init__("dragon-warriors", players=len(kinds), scenario={"party": sheets}, **options)
        for n in range(1, len(kinds) + 1):
            self.act(f"p{n}", "claim", character=f"adventurer-{n}")
        self.act(HOST, "begin", adventure="own")

    @property
    def hero(self):
        return self.state.party[0]

    @property
    def foe(self):
        return self.state.foes[0]

    @property
    def deck(self):
        return self.state.decks["shared"]

    @property
    def verdict(self):
        return [s.verdict for event in self.log(HOST) for s in event.sums if s.cards][-1]

    def set(self, target="adventurer-1", **values):
        for name, value in values.items():
            self.amend(corrections.correct, target, name, value)

    def draw(self, *cards, on="reflexes", modifier=0, player=1):
        self.act(HOST, "ask_draw", characters=[f"adventurer-{player}"], characteristic=on, modifier=modifier)
        self.act(f"p{player}", "draw", dice=cards)
        return self.verdict

    def fight(self, **foe):
        self.act(HOST, "write_foe", **{"hp": 30, "defence": 5, "reflexes": 1, "revealed": True} | foe)
        self.act(HOST, "begin_fight")
        return self


def salt_mine():
    pack = tomllib.loads(Path(__file__).with_name("pack.toml").read_text("utf-8"))
    return {key: value for key, value in pack.items() if key not in ("format", "game")}


class Mine(Bench):
    """Osric is player 1's, and Wenna player 2's, in the test pack's first scene. Tam is a companion."""

    def __init__(self, *, pack=None, **options):
        super().__init__("dragon-warriors", pack=pack or salt_mine(), **options)
        self.leader = self.room.seats[0].id
        for seat in self.room.seats:
            if seat.role == "player":
                self.act(seat.id, "claim", character=f"adventurer-{seat.id[1:]}")
        self.act(self.leader, "begin", adventure="planned")

    def __getitem__(self, name):
        return next(one for one in self.state.party if one.name == name)

    @property
    def scene(self):
        return self.view("p1").scene

    def carried(self, name):
        return [item.name for item in self[name].items]

    def climb_down(self, card="2H"):
        if not self.room.solo:
            self.act(HOST, "play_scene")
        self.act("p1", "draw", dice=[card])
        return self

    def to_the_fork(self):
        self.climb_down().act(self.leader, "next_scene")
        if not self.room.solo:
            self.act(HOST, "play_scene")
        return self


CELLAR = {
    "title": "Cellar",
    "approaches": [
        {"label": "Dig", "task": "strength", "wound": 2, "clue": True, "treasure": {"coin": 30}},
        {"label": "Prop it", "supplies": 3, "heal": 1},
        {"label": "Chant", "profession": "mystic", "restock": 1},
    ],
}
GUARDROOM = {
    "title": "Guardroom",
    "foes": ["Post", "Post"],
    "spoils": {"coin": 9},
    "approaches": [{"label": "Charge", "fight": "always"}, {"label": "Creep", "task": "stealth"}],
}
POST = {"name": "Post", "hp": 30, "attack": 10, "defence": 5, "reflexes": 0, "armour": 4, "perception": 6}


class Delvers(Bench):
    """Player 1 has one of four alike, at the only fork of a delve with a Host."""

    def __init__(self, profession="knight", *, rank=1, size=4, deck=(), post=(), **options):
        quest = {"name": "The errand", "title": "Lair", "foes": ["Post"], "sign": "It is near."}
        usual = {"title": "Down", "depth": 1, "supplies": 2, "places": [CELLAR, GUARDROOM], "quests": [quest]}
        party = [PLAIN | {"name": f"Hero {n}", "profession": profession, "looks": 10} for n in range(size)]
        pack = {"delves": [usual | dict(deck)], "foes": [POST | dict(post)], "adventurers": party}
        super().__init__("dragon-warriors", players=1, pack=pack, scenario={"rank": rank}, **options)
        self.leader = self.room.seats[0].id
        self.act("p1", "claim", character="adventurer-1")
        self.act(self.leader, "begin", adventure="planned")

    @property
    def delve(self):
        return self.view("p1").delve

    def way(self, label):
        return next(offer for offer in self.offers(self.leader, "choose_way") if offer.label == label)

    def choose(self, label, dice=()):
        self.send(self.leader, "choose_way", self.way(label).defaults, dice)
        return self

    into = choose


@pytest.fixture
def party():
    return Party
