"""A campaign's table for the games whose characters fight one another, on the engine alone."""

import msgspec
from msgspec.structs import replace

from tests.support.games import HOST, WATCHER, Bench
from tests.support.random_play import enabled_offers, pick_offer
from wyrmtable.engine import Arrival, Look, execution
from wyrmtable.engine.schema.reading import read
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, PUBLIC, Room, Seat
from wyrmtable.errors import Illegal
from wyrmtable.games import find_game

DAY = 24 * 60 * 60
WEEK = 7 * DAY
START = 1_800_000_000.0
STAFF = Seat(HOST, "Host", "referee")


class Home:
    """The roster: records as JSON would keep them, read at an empty table."""

    def __init__(self, game_id, **rulings):
        self.game, self.rulings, self.now = find_game(game_id), rulings, START
        self.lending, self.records = self.game.lending, {}

    @property
    def look(self):
        state = self.game.state_type(rulings=read(self.game.rulings, self.rulings, "The rulings"))
        return Look(state, AUTOPILOT_REFEREE, Room(now=self.now, in_campaign=True))

    def keep(self, character, look=None):
        record = self.lending.taken_home(look or self.look, character)
        self.records[character.name] = msgspec.json.decode(msgspec.json.encode(record))

    def add(self, name, **values):
        self.keep(read(self.lending.record, {"name": name} | values, name).draft(self.look))

    def draft(self, name):
        return read(self.lending.record, self.records[name], name).draft(self.look)

    def __getitem__(self, name):
        """The record as it reads today."""
        return msgspec.to_builtins(self.lending.taken_home(self.look, self.draft(name)))

    def edit(self, name, **values):
        self.add(**self[name] | values)

    def condition(self, name):
        return self.lending.condition(self.look, self.draft(name))


class Fight(Bench):
    """Each arrival is a name, a seat or None, and a side. Nobody owns the table."""

    def __init__(
        self,
        home,
        *arrivals,
        staffed=False,
        scenario=None,
        approval=True,
        seed=0,
        dice=None,
        pack=None,
        memo=None,
    ):
        self.home, self.game, self.lending = home, home.game, home.lending
        self.lent = [name for name, _, _ in arrivals]
        players = [Seat(seat, seat.title(), "player") for seat in sorted({s for _, s, _ in arrivals if s})]
        seats = (*[STAFF] * staffed, *players, Seat(WATCHER, "Watcher", "spectator"))
        self.room = Room(seats, home.now, "post", in_campaign=True, needs_approval=approval, pack=pack)
        self.seed, self.steps, self.events = seed, 0, []
        self.state = home.look.state
        asked = None if scenario is None else read(self.game.scenario, scenario, "The scenario")
        arriving = [Arrival(home.draft(name), seat, side) for name, seat, side in arrivals]
        self._change(lambda play: self.lending.lay_out(play, arriving, asked, memo or {}), dice)

    def _change(self, change, dice=None):
        look = Look(self.state, self.room.referee, self.room)
        self._keep(dice, lambda house: execution.amend(self.game, look, house, change))

    def __getitem__(self, name):
        return next(one for one in self.state.characters if one.name == name)

    def do(self, name, action, dice=(), **args):
        named = {key: self[args[key]].id for key in ("target", "to") if args.get(key)}
        seat = self.state.control.get(self[name].id, HOST)
        self.act(seat, action, dice, character=self[name].id, **args | named)

    def bring(self, name, seat, side, dice=None):
        arrival = Arrival(self.home.draft(name), seat, side)
        if reason := self.lending.why_not_admit(Look(self.state, self.room.referee, self.room), arrival):
            raise Illegal(reason)
        if seat and not self.room.seat(seat):
            self.room = replace(self.room, seats=(*self.room.seats, Seat(seat, seat.title(), "player")))
        self._change(lambda play: self.lending.admit(play, arrival), dice)
        self.lent.append(name)

    def staff(self, present=True):
        others = tuple(seat for seat in self.room.seats if seat != STAFF)
        self.room = replace(self.room, seats=(*[STAFF] * present, *others))
        self._change(None)

    def close(self):
        self.home.now = self.room.now
        for name in self.lent:
            self.home.keep(self[name], Look(self.state, AUTOPILOT_REFEREE, self.room))

    def recap(self):
        return self.lending.recap(Look(self.state, PUBLIC, self.room))

    def outcomes(self):
        result = self.game.result(self.state).outcome
        return [self.lending.outcome(self.state, self[name], result) for name in self.lent]

    def play_at_random(self, rng, steps):
        """Yields each action as it is taken. Staff come and go, and there is always something to do."""
        for _ in range(steps):
            if self.game.result(self.state):
                return
            if rng.random() < 0.02:
                self.staff(self.room.solo)
                continue
            if rng.random() < 0.03:
                self.wait(rng.choice([DAY, WEEK]), dice=None)
                continue
            assert list(self.game.awaited(self.look(WATCHER))), "play waits on nobody"
            options = [(seat, offer) for seat, offer in enabled_offers(self) if seat != HOST or offer.likely]
            seat, offer = pick_offer([one for one in options if one[1].action != "claim"], rng)
            self.send(seat, offer.action, offer.defaults, dice=None)
            yield seat, offer
