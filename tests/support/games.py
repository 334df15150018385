"""A game on the engine alone, for tests that read like examples of play."""

import tomllib
from collections import deque
from functools import cache
from pathlib import Path

import msgspec

from wyrmtable.chance import Die, RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.offers import offers
from wyrmtable.engine.projection.seat import as_read, project
from wyrmtable.engine.schema.reading import read
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.formats.scenarios import plan_of_pack
from wyrmtable.games import find_game

HOST = "host"
WATCHER = "watcher"


@cache
def sample_pack(game_id):
    """The one in the game's test folder, if it has one."""
    file = Path(__file__).parents[1] / "games" / game_id.replace("-", "_") / "pack.toml"
    if not file.exists():
        return None
    data = {
        key: value
        for key, value in tomllib.loads(file.read_text("utf-8")).items()
        if key not in ("format", "game")
    }
    return read(find_game(game_id).packs.kind, data, "The sample pack")


class Script(RandomChance):
    """Gives the listed dice and cards in order, to the actor and the house alike. Picks stay seeded."""

    def __init__(self, faces, seed):
        super().__init__(seed)
        self.left = deque(faces)

    def die(self, sides):
        assert self.left, f"the script has no d{sides} left"
        face = self.left.popleft()
        assert face in range(1, sides + 1), f"{face} is not on a d{sides}"
        self.used = True
        self.log.append(Die(sides, face))
        return face

    def card(self, deck):
        assert self.left, "the script has no card left"
        card = self.left.popleft()
        assert card in deck, f"{card} is not in the deck"
        self.used = True
        self.log.append(card)
        return card


class Bench:
    """Seats are `HOST` (unless solo), "p1", "p2" and so on, and `WATCHER`.

    `dice` scripts every die and card of a step, and all must be used. `dice=None` rolls from the seed.
    A `pack` is laid out as its first opening, with `scenario` over that.
    """

    def __init__(
        self,
        game_id,
        *,
        players=2,
        solo=False,
        scenario=None,
        pace="live",
        seed=0,
        dice=None,
        pack=None,
        **rulings,
    ):
        self.game = find_game(game_id)
        seats = [] if solo else [Seat(HOST, "Host", "referee")]
        seats += [Seat(f"p{n}", f"Player {n}", "player") for n in range(1, players + 1)]
        seats[0] = msgspec.structs.replace(seats[0], owner=True)
        self.pack = read(self.game.packs.kind, pack, "The pack") if isinstance(pack, dict) else pack
        self.room = Room((*seats, Seat(WATCHER, "Watcher", "spectator")), 1_000_000.0, pace, pack=self.pack)
        self.seed, self.steps, self.events = seed, 0, []
        laid_out = None if scenario is None else read(self.game.scenario, scenario, "The scenario")
        if self.pack:
            plan = plan_of_pack(self.game, self.pack, scenario or {}, rulings)
            laid_out, rulings = plan.scenario, msgspec.to_builtins(plan.rulings)
        self._keep(
            dice, lambda house: execution.start(self.game, seats[0], self.room, house, rulings, laid_out)
        )

    def _keep(self, dice, step):
        seed = f"{self.seed}/{self.steps}"
        house = RandomChance(seed) if dice is None else Script(dice, seed)
        self.last = step(house)
        assert not getattr(house, "left", None), f"scripted dice were left over: {list(house.left)}"
        self.steps += 1
        self.state = saves.load(self.game, self.game.version, saves.dump(self.last.state))
        assert self.state == self.last.state == self.last.spare
        self.events += self.last.events

    def look(self, seat):
        return Look(self.state, self.room.seat(seat), self.room)

    def seen(self, seat):
        return project(self.game, self.look(seat))

    def view(self, seat):
        return self.game.view(self.look(seat))

    def offers(self, seat, action=None, **args):
        return [
            offer
            for offer in offers(self.game, self.look(seat))
            if action in (None, offer.action) and args.items() <= offer.defaults.items()
        ]

    def offer(self, seat, action, **args):
        found = self.offers(seat, action, **args)
        assert found, f"{seat} is not offered {action} {args}"
        return found[0]

    def log(self, seat):
        return [read for event in self.events if (read := as_read(event, self.look(seat)))]

    def story(self, seat):
        return "\n".join(event.text for event in self.log(seat))

    def received(self, seat):
        """Every byte that the game would send to a seat."""
        return msgspec.json.encode([self.seen(seat), self.log(seat)])

    def send(self, seat, action, args, dice=(), entered=None):
        look = self.look(seat)
        self._keep(dice, lambda house: execution.execute(self.game, look, house, action, args, entered))

    def act(self, seat, action, dice=(), entered=None, **args):
        """Takes the offer that is nearest to `args`, with `args` over its defaults."""
        known = [offer.defaults for offer in self.offers(seat, action)]
        nearest = max(
            known, key=lambda defaults: sum(defaults.get(k) == v for k, v in args.items()), default={}
        )
        self.send(seat, action, nearest | args, dice, entered)

    def amend(self, change=None, *args, seat=None, dice=()):
        """`change` is one of `engine.corrections`, or nothing to let play catch up."""
        look = self.look(seat or self.room.seats[0].id)
        bound = change and (lambda play: change(self.game, play, *args))
        self._keep(dice, lambda house: execution.amend(self.game, look, house, bound))

    def wait(self, seconds, dice=()):
        self.room = msgspec.structs.replace(self.room, now=self.room.now + seconds)
        self.amend(dice=dice)

    def set_away(self, seat, away=True, dice=()):
        seats = [msgspec.structs.replace(s, away=away) if s.id == seat else s for s in self.room.seats]
        self.room = msgspec.structs.replace(self.room, seats=tuple(seats))
        self.amend(dice=dice)
