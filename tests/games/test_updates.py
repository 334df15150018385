"""What holds of the changes that a socket is sent, for every game, under seeded random play."""

import json
import random
from importlib import import_module
from importlib.util import find_spec

import msgspec

from tests.support.games import WATCHER
from tests.support.patches import patched
from tests.support.random_play import (
    disguised,
    enabled_offers,
    every_game,
    every_seed,
    meddle,
    pick_offer,
    random_bench,
    states_of_play,
)
from wyrmtable.engine import execution
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.projection.offers import offers
from wyrmtable.games import find_game
from wyrmtable.tables.model import Entry, Invites, Person, Setup, Table
from wyrmtable.tables.protocol import LogPage
from wyrmtable.tables.snapshots import snapshot
from wyrmtable.tables.updates import Feed, Updates

NO_LINES = LogPage([], False)


def as_table(bench):
    people = tuple(Person(s.id, s.name, s.role, s.owner, s.away) for s in bench.room.seats)
    setup = Setup("A table", Invites("", ""), people, len(people), bench.room.pace)
    return Table("table", bench.game, setup, bench.steps, bench.state, bench.steps, pack=bench.pack)


class Sockets:
    """One for each seat, all asking for changes, with these panels open."""

    def __init__(self, bench, panels=()):
        table = as_table(bench)
        self.updates = Updates(table)
        self.updates.show(table, bench.room.now, frozenset())
        self.feeds = {person.id: Feed(frozenset(panels)) for person in table.setup.people}
        self.sent = {p.id: self.updates.whole(p, self.feeds[p.id], NO_LINES) for p in table.setup.people}
        self.held = {seat: json.loads(message) for seat, message in self.sent.items()}

    def follow(self, bench):
        table = as_table(bench)
        self.updates.show(table, bench.room.now, frozenset(), time_passed=True)
        feeds = [(person, self.feeds[person.id]) for person in table.setup.people]
        messages = self.updates.after([Entry(table.seq, bench.room.now)], feeds)
        for (person, _), message in zip(feeds, messages, strict=True):
            changes, self.sent[person.id] = json.loads(message), message
            held = patched(self.held[person.id], changes.get("patch", {}))
            self.held[person.id] = held | {"seq": changes["seq"], "now": changes["now"]}


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@every_game
@every_seed
def test_applied_changes_equal_the_whole_snapshot(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    sockets = Sockets(bench, {kind.PANEL for kind in actions_of(bench.game).values()})
    for step, _ in enumerate(states_of_play(bench, rng)):
        if step % 40 == 39:
            bench.wait(8 * 86_400, dice=None)
        sockets.follow(bench)
        table = as_table(bench)
        for person in table.setup.people:
            whole = as_json(snapshot(table, person, bench.room.now, NO_LINES))
            assert sockets.held[person.id] == whole | {"type": "update"}
        # A plain look shares and keeps nothing at all.
        seat = rng.choice(bench.room.seats).id
        assert sockets.held[seat]["view"] == as_json(bench.view(seat))


@every_game
@every_seed
def test_what_play_waits_on_is_pushed_and_a_panel_adds_only_its_own(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    kinds = actions_of(bench.game)
    for _ in states_of_play(bench, rng):
        seat = rng.choice(bench.room.seats[:-1]).id
        look = bench.look(seat)
        whole, pushed = offers(bench.game, look), offers(bench.game, look, frozenset())
        due = [o for o in whole if (o.likely and (o.enabled or o.ready_at)) or not kinds[o.action].PANEL]
        assert [o.action for o in due if o not in pushed] == []
        if about := [o for o in whole if kinds[o.action].PANEL and o.defaults.get("character")]:
            chosen = rng.choice(about)
            panel, character = kinds[chosen.action].PANEL, chosen.defaults["character"]
            theirs = [
                o for o in about if (kinds[o.action].PANEL, o.defaults["character"]) == (panel, character)
            ]
            expected = [o for o in whole if o in pushed or o in theirs]
            assert offers(bench.game, look, frozenset([f"{panel}/{character}"])) == expected
        if bench.state.questions and not execution.next_wake(bench.state, bench.room.now):
            assert pushed or all(one.seat != seat for one in bench.seen(seat).waiting)


@every_game
@every_seed
def test_twins_are_sent_equal_bytes(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    seat = ["p1", "p2", WATCHER][seed % 3]
    ours, theirs = Sockets(bench), Sockets(disguised(bench, seat, rng))
    for _ in states_of_play(bench, rng):
        ours.follow(bench)
        theirs.follow(disguised(bench, seat, rng))
        assert theirs.sent[seat] == ours.sent[seat]


def tables_to_search(game_id):
    """A game's test folder may have a `rare.py`, whose `situations()` sets up what chance seldom brings."""
    rare = f"tests.games.{game_id.replace('-', '_')}.rare"
    if find_spec(rare):
        yield from ((bench, random.Random(0), 15) for bench in import_module(rare).situations())
    for seed in range(25):
        yield *random_bench(game_id, seed, laid_out=seed % 5 != 4), 150


@every_game
def test_random_play_reaches_every_action(game_id):
    """It takes whatever it has not yet taken, and otherwise plays on."""
    unreached = set(actions_of(find_game(game_id)))
    for bench, rng, steps in tables_to_search(game_id):
        for _ in range(steps):
            options = enabled_offers(bench)
            fresh = [(seat, offer) for seat, offer in options if offer.action in unreached]
            if not fresh and rng.random() < 0.1:
                meddle(bench, rng)
            elif not fresh and (not options or rng.random() < 0.1):
                bench.wait(10, dice=None)
            else:
                seat, offer = pick_offer(fresh or options, rng)
                bench.send(seat, offer.action, offer.defaults, dice=None)
                unreached.discard(offer.action)
            if not unreached:
                return
    assert unreached == set()
