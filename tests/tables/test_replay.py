"""A replay holds only what its seat saw, whatever the game."""

import asyncio
import io
import random

import msgspec
import pytest

import wyrmtable
from wyrmtable.games import GAME_IDS
from wyrmtable.history.replay import PAGE_FRAMES, Replay
from wyrmtable.server.routes.replays import Replays


class CountingStore:
    def __init__(self, table):
        self._table = table
        self.entries_read = self.saves_read = 0

    def entries(self, _, after, until):
        for entry in self._table._entries[after:until]:
            self.entries_read += 1
            yield entry

    def save_at(self, _, seq):
        self.saves_read += 1
        return next(save for save in reversed(self._table._saves) if save.seq <= seq)


def watch(table, seat):
    """The replay's lines and all its frames, as they would be sent."""
    source, replays = (table._table, table._table.person(seat.id)), Replays(CountingStore(table))
    seen = []
    while page := asyncio.run(replays.frames(*source, len(seen))):
        seen += page
    asyncio.run(replays.write_lines(*source, file := io.BytesIO()))
    whole = msgspec.json.decode(file.getvalue(), type=Replay)
    assert [frame.step for frame in seen] == list(range(1, whole.steps + 1))
    return msgspec.json.decode(msgspec.json.encode([whole.log, seen]))


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_frame_and_line_is_one_that_the_seat_was_shown_in_play(game):
    rng, table = random.Random(3), wyrmtable.start(game, quickstart=True, seed=3)
    players, watcher = [table.join("Bryn"), table.join("Cai")], table.join("Dee", spectator=True)
    seats = [table.owner, *players, watcher]
    views, lines = {seat: [] for seat in seats}, {seat: set() for seat in seats}
    for _ in range(60):
        for seat in seats:
            views[seat].append(seat.view())
            lines[seat] |= {line["text"] for line in seat.log(table._table.seq - 3)}
        options = [(seat, offer) for seat in seats for offer in seat.offers() if offer["enabled"]]
        if options:
            seat, offer = rng.choices(options, [8 if o.get("likely") else 1 for _, o in options])[0]
            seat.act(offer)
    for seat in seats:
        log, seen = watch(table, seat)
        lines[seat] |= {line["text"] for line in seat.log(table._table.seq - 3) + watcher.log()}
        shown = [*views[seat], seat.view(), *views[watcher], watcher.view()]
        assert len(seen) > 15
        assert [frame["step"] for frame in seen if frame["view"] not in shown] == []
        assert [line["text"] for line in log if line["text"] not in lines[seat] and line["seq"] > 1] == []


def test_secret_commands_leave_no_trace_in_a_players_replay():
    def played(secrets):
        table = wyrmtable.start("why-dragon", "Ada", rulings={"hide_secret_count": True}, seed=1)
        dm, bryn, cai = table.owner, table.join("Bryn"), table.join("Cai")
        bryn.act("create_hunter", name="Sigurd", goal="Glory", body=1, wits=0, soul=0)
        for number in range(secrets):
            dm.act("add_barrier", kind="fang", name=f"Hidden {number}", secret=True)
            dm.act("roll", formula="1d6", secret=True)
            dm.act("say", text="Psst", to=cai.id)
            cai.act("note", text="Hm")
        dm.act("dm_move", move="soar", words="The ground shakes.")
        return watch(table, bryn), watch(table, dm)

    (quiet, quiet_dm), (busy, busy_dm) = played(0), played(3)
    assert quiet == busy
    assert len(busy_dm[1]) == len(quiet_dm[1]) + 6


def test_a_secret_that_was_later_revealed_is_still_hidden_in_the_steps_before():
    table = wyrmtable.start("why-dragon", "Ada", seed=1)
    dm, bryn = table.owner, table.join("Bryn")
    dm.act("add_barrier", kind="fang", name="Glass teeth", secret=True)
    dm.act("dm_move", move="soar", words="It smiles.")
    dm.act(next(o for o in dm.offers() if o["action"] == "mark_barrier" and "Unveil" in o["label"]))
    _, seen = watch(table, bryn)
    assert [[b["name"] for b in frame["view"]["barriers"]] for frame in seen[-2:]] == [
        [None],
        ["Glass teeth"],
    ]


def test_taking_over_a_force_does_not_open_the_orders_that_it_sealed_before():
    table = wyrmtable.start("war-and-dragons", quickstart=True, seed=1)
    staff, bryn, cai = table.owner, table.join("Bryn"), table.join("Cai")
    force = staff.view()["hosts"][0]["forces"][0]["id"]
    staff.act("hand_over", character=force, to=bryn.id)
    staff.act(next(offer for offer in staff.offers() if offer["action"] == "begin_battle"))
    bryn.act(next(offer for offer in bryn.offers() if offer["enabled"] and offer.get("likely")))
    staff.act("hand_over", character=force, to=cai.id)
    assert "seals an order" in str(watch(table, bryn))
    log, seen = watch(table, cai)
    assert "seals an order" not in str(log)
    assert seen[-1]["view"]["hosts"][0]["forces"][0]["order"] is None


def test_rewound_play_is_not_replayed():
    table = wyrmtable.start("why-dragon", "Ada", seed=1)
    dm = table.owner
    kept = dm.act("add_barrier", kind="fang", name="Claws")
    dm.act("add_barrier", kind="fang", name="A mistake")
    dm.act("roll", formula="1d6")
    dm.act("rewind", seq=kept)
    dm.act("add_barrier", kind="scale", name="Hide")
    log, seen = watch(table, dm)
    names = [[barrier["name"] for barrier in frame["view"]["barriers"]] for frame in seen]
    assert names == [[], ["Claws"], ["Claws"], ["Claws", "Hide"]]
    assert "mistake" not in str(log)


@pytest.mark.parametrize("order", [list, reversed])
def test_all_the_pages_of_a_replay_read_each_entry_and_each_save_once(order):
    table = wyrmtable.start("why-dragon", "Ada", seed=1)
    for number in range(99):
        table.owner.act("dm_move", move="soar", words=f"Beat {number}.")
    store, source = CountingStore(table), (table._table, table._table.person(table.owner.id))
    replays = Replays(store)
    for after in order(range(0, 100, PAGE_FRAMES)):
        assert len(asyncio.run(replays.frames(*source, after))) == PAGE_FRAMES
    assert (store.entries_read, store.saves_read) == (100, 100)


def test_pages_follow_play_and_rewinds_that_come_after_the_first_was_read():
    table = wyrmtable.start("why-dragon", "Ada", seed=1)
    dm, replays = table.owner, Replays(CountingStore(table))

    def barriers():
        page = asyncio.run(replays.frames(table._table, table._table.person(dm.id), 0))
        return [len(frame.view.barriers) for frame in page]

    kept = dm.act("add_barrier", kind="fang", name="Claws")
    assert barriers() == [0, 1]
    dm.act("add_barrier", kind="fang", name="A mistake")
    assert barriers() == [0, 1, 2]
    dm.act("rewind", seq=kept)
    assert barriers() == [0, 1]
