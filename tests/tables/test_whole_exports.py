"""Tables played at random, carried whole or one character at a time."""

import contextlib
import json
import random
from functools import cache

import pytest
from msgspec.structs import replace

from tests.support.imports import entries_of, saves_of
from wyrmtable import Illegal, Malformed
from wyrmtable.engine.projection.offers import offers
from wyrmtable.games import GAME_IDS
from wyrmtable.history.export import export_table, import_table
from wyrmtable.tables import commands, seating
from wyrmtable.tables.actions import transfer
from wyrmtable.tables.draft import catch_up
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import Command, NewTable

STEPS = 60
ODD_VALUES = (None, -1, 10**9, "", "nobody", [], {}, True, [[]], 0.5)


class Played:
    def __init__(self, game, seed):
        self.entries, self.saves, self.moment = [], [], Moment(1_000_000.0, seed)
        request = NewTable(game, "Ada", quickstart=True, solo=seed % 2 == 1, edition=2)
        self.keep(seating.create(request, "ada", self.moment))
        self.keep(seating.join(self.table, "Bryn", "player", "bryn", self.moment))

    @property
    def owner(self):
        return self.table.setup.people[0]

    def keep(self, change):
        self.table = change.table
        self.entries += change.entries
        self.saves += change.saves

    def act(self, by, action, args):
        def history(seq):
            return next(save for save in reversed(self.saves) if save.seq <= seq)

        self.keep(commands.perform(self.table, by, Command("1", action, args), self.moment, history))

    def take_an_offer(self, rng):
        self.moment = replace(self.moment, now=self.moment.now + 2)
        options = [
            (person, offer)
            for person in self.table.setup.people
            for offer in offers(self.table.game, self.table.look(person.seat, self.moment.now))
            if offer.enabled
        ]
        if options:
            weights = [(25 if o.likely else 1) * (0.05 if o.grave else 1) for _, o in options]
            [(person, offer)] = rng.choices(options, weights)
            self.act(person, offer.action, offer.defaults)

    def export(self):
        return export_table(self.table, self.owner, self.entries, self.saves).data


@cache
def played(game, seed):
    """It stops while a question is open, if one opens."""
    table, rng = Played(game, seed), random.Random(seed)
    table.act(table.owner, "set_table", {"pace": "post", "players_enter_dice": False})
    table.act(table.owner, "note", {"text": "Fáfnir 🐉"})
    for step in range(3 * STEPS):
        if step >= STEPS and table.table.state.questions:
            break
        table.take_an_offer(rng)
        if step == STEPS // 2:
            table.act(table.owner, "rewind", {"seq": table.saves[-3].seq})
    return table


def without_keys(table):
    people = tuple(replace(person, token_hash="") for person in table.setup.people)
    return replace(table, id="", setup=replace(table.setup, people=people, invites=None, imported=False))


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_export_drops_nothing_after_random_play(game):
    tables = [played(game, seed) for seed in range(4)]
    assert any(table.table.state.questions for table in tables)
    for table in tables:
        found = import_table(table.export(), "new", table.moment.now)
        change = replace(found.latest, entries=entries_of(found), saves=saves_of(found))
        assert change.table.state == table.table.state
        # A server lets each table catch up as it opens, which also sets its next wake.
        there, here = (catch_up(one, table.moment).table for one in (change.table, table.table))
        assert without_keys(there) == without_keys(here)
        assert change.saves == table.saves
        assert json.loads(
            export_table(change.table, table.owner, change.entries, change.saves).data
        ) == json.loads(table.export())
        assert [(e.seq, e.at, e.dice, [event.text for event in e.events]) for e in change.entries] == [
            (e.seq, e.at, e.dice, [event.text for event in e.events]) for e in table.entries
        ]


def spoil(value, rng):
    """Changes one value somewhere inside."""
    place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[place] and isinstance(value[place], dict | list) and rng.random() < 0.85:
        spoil(value[place], rng)
    else:
        value[place] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_spoiled_export_is_imported_or_refused_and_nothing_else(game):
    table, rng, refused = played(game, 0), random.Random(game), 0
    file = table.export()
    for attempt in range(20):
        spoiled = json.loads(file)
        spoil(spoiled["state"] if attempt % 2 else spoiled, rng)
        try:
            import_table(json.dumps(spoiled).encode(), "new", table.moment.now)
        except Malformed:
            refused += 1
    assert refused


@pytest.mark.parametrize("game", GAME_IDS)
def test_whoever_can_leave_a_played_table_can_join_another_and_play_goes_on(game):
    rng, moved = random.Random(game), 0
    for seed in range(4):
        old, new = played(game, seed), Played(game, seed)
        for who, name in list(transfer.travellers(old.table, old.owner, old.moment.now).items())[:3]:
            file = transfer.export_character(old.table, old.owner, who, old.moment.now).decode()
            with contextlib.suppress(Illegal):
                new.act(new.owner, "import_character", {"file": file})
                assert any(name in event.text for event in new.entries[-1].events)
                moved += 1
            for _ in range(6):
                new.take_an_offer(rng)
    assert moved >= 3
