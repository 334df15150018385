"""Every screen that a seat can reach without moving, all through random games, with no server."""

import asyncio
import re
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from tests.support.discord import markup
from tests.support.games import HOST, WATCHER
from tests.support.random_play import disguised, every_game, random_bench, states_of_play, take_an_offer
from wyrmtable.engine.schema.fields import in_words
from wyrmtable.games import find_game
from wyrmtable.integrations.discord import status
from wyrmtable.integrations.discord.replies import tables
from wyrmtable.integrations.discord.replies.moves import Details, Move, Moves, Secrets
from wyrmtable.integrations.discord.replies.screens import Menu
from wyrmtable.integrations.discord.replies.seat import Seat
from wyrmtable.tables.model import Invites, Person, Setup, Table

WILD = "||**<@1>`_"


class BenchVisit:
    """To a table that has no stored story."""

    thread = "1"

    def __init__(self, bench, seat):
        people = tuple(Person(one.id, one.name, one.role, one.owner, one.away) for one in bench.room.seats)
        setup = Setup(WILD, Invites("", ""), people, len(people), bench.room.pace)
        self.token = seat
        self.live = SimpleNamespace(
            table=Table("t", bench.game, setup, 1, bench.state, 1), holder=Table.person
        )

    async def table(self, table_id):
        return self.live

    async def stored(self, query):
        return query(SimpleNamespace(entries=lambda *_, **__: []))


@pytest.fixture(autouse=True)
def _no_campaign_and_no_clock(monkeypatch):
    async def card(seat):
        return SimpleNamespace(id="t", may=[], ended=False, closed=False, role=seat.person.role)

    monkeypatch.setattr(Seat, "card", card)
    monkeypatch.setattr(f"{Seat.__module__}.time", SimpleNamespace(time=lambda: 1_000_000.0))


async def screens_of(visit):
    screens, steps = [], [Moves(table="t")]
    for step in steps:
        screens.append(screen := await step.take(visit))
        for row in screen.rows:
            for control in row.options if isinstance(row, Menu) else row if isinstance(row, list) else ():
                found = control.step
                is_form = isinstance(found, Move) and isinstance(step, Moves)
                if is_form:
                    found = found.unsent
                is_list = isinstance(found, Moves | Secrets | Details) and not getattr(found, "part", 0)
                if (is_form or is_list) and found not in steps:
                    steps.append(found)
    return screens


def all_shown(bench, seat):
    """With the status, and the names that /say suggests."""

    async def gather(visit):
        at = await Seat.at(visit, "t")
        pinned = status.status_of(at.table, [], at.now)
        return [await screens_of(visit), pinned, tables.speakers(at), tables.listeners(at)]

    return msgspec.to_builtins(asyncio.run(gather(BenchVisit(bench, seat))))


def with_secrets(game_id):
    bench, rng = random_bench(game_id, 0)
    if game_id == "reign":
        # Its ready-made fight has none.
        for secret in ("hide_skills", "offstage"):
            bench.send(
                HOST,
                "create_fighter",
                {"sheet": {"name": secret, "fighting": 2}, "npc": True, secret: True},
                dice=None,
            )
    while game_id == "dragon-warriors" and not bench.state.foes:
        take_an_offer(bench, rng)
    for foe in getattr(bench.state, "foes", ()):
        # Twins differ in a hidden foe's HP only once it is wounded.
        foe.revealed, foe.hp = False, foe.full_hp - 1
    return bench, rng


@every_game
def test_twins_look_alike_on_every_screen_except_to_the_referee(game_id):
    (bench, rng), told_apart = with_secrets(game_id), 0
    for step, _ in enumerate(states_of_play(bench, rng, 60)):
        seat = ("p1", "p2", WATCHER)[step % 3]
        twin = disguised(bench, seat, rng)
        if step % 2 == 0 and twin.state != bench.state:
            assert all_shown(twin, seat) == all_shown(bench, seat)
            told_apart = told_apart or all_shown(twin, HOST) != all_shown(bench, HOST)
    # Or these twins would pass even if a player were shown the referee's screens.
    assert told_apart


@every_game
def test_names_read_as_they_were_typed_on_every_screen(game_id):
    (bench, rng), read = with_secrets(game_id), 0
    for step, _ in enumerate(states_of_play(bench, rng, 41)):
        for number, one in enumerate(bench.state.characters):
            one.name = f"Zq{WILD}{number}"
        if step % 10:
            continue
        for seat in (HOST, "p1"):
            for screen in asyncio.run(screens_of(BenchVisit(bench, seat))):
                for text in map(markup.shown, screen.lines):
                    assert not re.search(rf"Zq(?!{re.escape(WILD)})", text) or "…" in text
                    read += f"Zq{WILD}" in text
    assert read > 10


@every_game
def test_outcomes_have_the_names_that_the_page_gives_them(game_id):
    source = (Path(__file__).parents[2] / "client/src/games" / game_id / "index.tsx").read_text("utf-8")
    labels = dict(re.findall(r'^  "?([^":\s]+)"?: \{ label: "([^"]+)", tone', source, re.MULTILINE))
    assert labels
    assert find_game(game_id).odds_labels == {k: v for k, v in labels.items() if v != in_words(k)}
