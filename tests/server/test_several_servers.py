"""Two servers on one PostgreSQL, with no sticky routing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import pairwise

import pytest

from tests.support.clients import HTTP, eventually, new_table, ok, open_miss
from tests.support.discord import running_discord
from tests.support.load import Player, check_nothing_lost_or_doubled, playing
from tests.support.postgres import PASSWORD
from tests.support.server import seeded_server


@pytest.fixture(scope="module")
def discord():
    with running_discord() as running:
        yield running


@pytest.fixture(scope="module")
def servers(postgres, discord):
    """They start at once on an empty database, so both try to make its schema."""
    url = postgres.new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        starting = [
            pool.submit(stack.enter_context, seeded_server(url, options=discord.options)) for _ in "ab"
        ]
        pair = [started.result() for started in starting]
        yield pair
        for server in pair:
            assert "Traceback" not in server.output
            assert PASSWORD not in server.output


@pytest.fixture
def dm(servers):
    return new_table(servers[0], quickstart=True)


def crowd(dm, servers):
    seats = {"DM": dm, "Bryn": dm.invite("Bryn"), "Cai": dm.invite("Cai"), "Dee": dm.invite("Dee")}
    return [Player(name, [seat.at(server) for server in servers]) for name, seat in seats.items()]


def let_each_play(players):
    enough = [len(player.acknowledged) + 5 for player in players]
    eventually(lambda: all(len(p.acknowledged) >= n for p, n in zip(players, enough, strict=True)), 60)


def online(update):
    return [seat["name"] for seat in update.get("seats", []) if seat["online"]]


def test_players_on_different_servers_see_each_other_come_play_and_go(servers, dm):
    bryn = dm.invite("Bryn").at(servers[1])
    with dm.live() as here:
        with bryn.live() as there:
            here.until(lambda update: online(update) == ["Ada", "Bryn"])
            seq = dm.act("roll", formula="10d20")
            dm.act("add_barrier", kind="curse", name="MARKER", secret=True)
            there.until(lambda update: update.get("seq") == seq + 1)
            assert [line for line in there.log if line["seq"] == seq] == ok(dm.get("/log", after=seq - 1))[
                "log"
            ][:1]
            assert "MARKER" not in str(there.heard)
        here.until(lambda update: online(update) == ["Ada"])


def test_what_one_server_has_acknowledged_holds_at_once_on_the_other(servers, dm):
    for number in range(10):
        guest = dm.invite(f"Guest {number}")
        seat = guest.at(servers[1]).seat
        ok(dm.post(f"/seats/{seat}/token"))
        assert guest.at(servers[1]).get().status_code == 401


def test_one_command_sent_to_both_acts_once_and_of_two_racing_answers_one_is_stale(servers, dm):
    dm.act("set_table", pace="post")
    bryn, cai = dm.invite("Bryn"), dm.invite("Cai")
    for player in (bryn, cai):
        player.take("take_hunter")
    bryn.take("face_fury", dice=[1, 2])
    stoke, jump = bryn.offer("stoke")["defaults"], cai.offer("jump")["defaults"]
    with ThreadPoolExecutor() as pool:
        seqs = set(pool.map(lambda server: dm.at(server).act("roll", id="tap", formula="1d20"), servers * 3))
        racing = [
            pool.submit(bryn.send, "stoke", dice=[1], **stoke),
            pool.submit(cai.at(servers[1]).send, "jump", dice=[1, 1], **jump),
        ]
    assert len(seqs) == sum("rolls 1d20" in text for text in dm.texts()) == 1
    assert sorted(reply.result().status_code for reply in racing) == [200, 409]


def test_racing_players_lose_nothing_when_either_server_is_killed(servers, dm):
    players = crowd(dm, servers)
    with playing(players):
        for server in servers:
            let_each_play(players)
            server.kill()
            let_each_play(players)
            server.start()
    for server in servers:
        check_nothing_lost_or_doubled(dm.at(server), players)


def test_a_database_that_crashes_gives_a_clear_error_and_play_resumes_when_it_returns(postgres, servers, dm):
    players = crowd(dm, servers)
    with dm.invite("TV", "spectator").at(servers[1]).live() as line:
        with playing(players):
            let_each_play(players)
            postgres.crash()
            try:
                refused = dm.send("note", text="Lost?")
            finally:
                postgres.start()
            let_each_play(players)
        seq = dm.act("say", text="Still here.")
        line.until(lambda update: update.get("seq") == seq)
    assert refused.status_code == 503
    assert refused.json()["detail"] == "The server cannot use its database (it does not answer). Try again."
    check_nothing_lost_or_doubled(dm, players)


def test_a_deadline_and_each_webhook_message_fire_on_one_server_only(servers, discord):
    def lapses():
        return [line["at"] for line in dm.snapshot()["log"] if "The deadline passes" in line["text"]]

    dm, channel = new_table(servers[0]), discord.channel()
    dm.act("set_table", pace="post")
    bryn, _ = open_miss(dm)
    ok(dm.post("/discord", {"url": channel.url}))
    with dm.live(), bryn.at(servers[1]).live():
        dm.act("set_table", deadline=1)
        for number in range(20):
            dm.at(servers[number % 2]).act("say", text=f"Line {number}.")
        # One deadline settles the miss, and the next closes the DM's answer to it.
        eventually(lambda: len(lapses()) >= 2)
        dm.act("set_table", deadline=0)
        dm.act("say", text="The last.")
        eventually(lambda: "The last." in channel.text)
    assert all(later - earlier > 0.99 for earlier, later in pairwise(lapses()))
    assert channel.text.count("The deadline passes") == len(lapses())
    assert bryn.snapshot()["view"]["hunters"][0]["xp"] == 1
    assert [line for line in channel.shown.splitlines() if "Line" in line] == [
        f"Ada: “Line {n}.”" for n in range(20)
    ]


def test_a_table_deleted_on_one_server_is_gone_from_the_other(servers, dm):
    bryn = dm.invite("Bryn").at(servers[1])
    with bryn.live() as line:
        assert dm.delete().status_code == 204
        assert line.until(lambda message: message["type"] == "refusal")["problem"]["status"] == 404
    assert bryn.get().status_code == 404
    assert HTTP.get(f"{servers[1].url}/api/tables/a%00b").status_code in (400, 404)
