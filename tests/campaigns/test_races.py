"""A character is at one table, and a result counts once, whatever races and whatever is killed."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace

import httpx
import pytest

from tests.support import ill_fated
from tests.support.campaign_files import exported, imported
from tests.support.campaigns import at_table, fighter, finish_fight, new_campaign, refusal
from tests.support.clients import eventually, ok
from tests.support.server import environment, running_server

pytestmark = pytest.mark.slow

serving = partial(running_server, program=ill_fated.PROGRAM)


@pytest.fixture(scope="module")
def servers(postgres):
    url = postgres.new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        pair = list(pool.map(lambda _: stack.enter_context(serving(url)), "ab"))
        yield pair
        assert not any("Traceback" in server.output for server in pair)


def gather(server):
    sam = new_campaign(server, name="Sam", approval=False)
    bryn, cai, dee = (sam.invite(name) for name in ("Bryn", "Cai", "Dee"))
    aly, orm, wyl = fighter(bryn, "Aly"), fighter(cai, "Orm"), fighter(dee, "Wyl")
    return SimpleNamespace(sam=sam, bryn=bryn, cai=cai, dee=dee, aly=aly, orm=orm, wyl=wyl)


@pytest.fixture
def realm(servers):
    return gather(servers[0])


@pytest.fixture
def stalled(postgres, servers, realm):
    """Runs requests up to the point of storing the campaign, and holds them there until the block ends."""

    @contextmanager
    def stalled(*requests):
        url, replies = servers[0].db_path, []
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = %s"
        with postgres.connect(url) as holder, postgres.connect(url) as watcher, ThreadPoolExecutor() as pool:
            with holder.transaction():
                holder.execute("SELECT FROM campaigns WHERE id = %s FOR NO KEY UPDATE", [realm.sam.campaign])
                sent = []
                for request in requests:
                    sent.append(pool.submit(request))
                    eventually(
                        lambda: watcher.execute(waiting, [watcher.info.dbname]).fetchone()[0] == len(sent)
                    )
                yield replies
            replies += [one.result() for one in sent]

    return stalled


def wound(referee, name, wounds):
    return referee.send("correct", target=at_table(referee, name), field="wounds", value=wounds)


def fate(member, character):
    """Its table, its wounds, its wins, its games, and the results that the history has for it."""
    page, told = member.character(character), member.history(character=character)
    row, results = page["character"], sum(one["action"] == "result" for one in told)
    return row["table"], page["values"]["wounds"], row["tally"]["won"], row["tally"]["played"], results


def won_by_wounded_aly(realm, **plan):
    table = realm.sam.open(realm.aly, realm.orm, **{"pace": "post"} | plan)
    ok(wound(realm.sam.seat(table), "Aly", 1))
    finish_fight(realm.sam.seat(table), 1)
    return table


def open_tables(member):
    return [card["id"] for card in member.page["tables"]]


def test_of_two_challenges_to_one_fighter_on_two_servers_one_is_refused_by_name(servers, realm, stalled):
    with stalled(
        partial(realm.bryn.send_open, realm.aly, realm.orm),
        partial(realm.dee.at(servers[1]).send_open, realm.wyl, realm.orm),
    ) as replies:
        pass
    table = ok(replies[0])["table"]
    assert refusal(replies[1], 409) == "Orm is at another table: “Aly against Orm”."
    for sam in map(realm.sam.at, servers):
        assert open_tables(sam) == [table]
        assert [row["table"] for row in sam.roster()] == [table, table, None]


def test_a_hidden_character_whose_lending_makes_no_public_entry_goes_to_one_table(servers, realm, stalled):
    spy = fighter(realm.sam, "Varys", keep="staff", options={"offstage": True, "npc": True})
    tables = [realm.sam.open(one, pace="post") for one in (realm.aly, realm.orm)]
    bring = [
        partial(realm.sam.at(server).send, "bring", table=table, character=spy)
        for server, table in zip(servers, tables, strict=True)
    ]
    with stalled(*bring) as replies:
        pass
    assert [reply.status_code for reply in replies] == [200, 409]
    assert realm.sam.row(spy)["table"] == tables[0]


def test_one_challenge_sent_to_both_servers_opens_one_table(servers, realm, stalled):
    taps = [partial(realm.bryn.at(one).send_open, realm.aly, realm.orm, id="tap") for one in servers]
    with stalled(*taps) as replies:
        pass
    assert [ok(reply)["table"] for reply in replies] == open_tables(realm.sam) * 2


def test_a_crowd_of_challenges_lends_nobody_twice(servers, realm):
    rivals = [realm.sam.invite(f"Rival {number}").at(servers[number % 2]) for number in range(8)]
    fighters = [fighter(rival, f"Knight {number}") for number, rival in enumerate(rivals)]

    def challenge(number):
        """Each is sent to both servers at once, and every fighter is in four."""
        rival, own, other = number // 4, fighters[number // 4], fighters[(number // 4 + 1 + number % 2) % 8]
        return rivals[rival].at(servers[number // 2 % 2]).send_open(own, other, id=other, pace="post")

    with ThreadPoolExecutor(32) as pool:
        replies = list(pool.map(challenge, range(32)))
    assert {reply.status_code for reply in replies} == {201, 409}
    answers = [reply.json().get("table") for reply in replies]
    assert all(answers[number] == answers[number ^ 2] for number in range(32))
    lent = [(one["character"], card["id"]) for card in realm.sam.page["tables"] for one in card["characters"]]
    assert sorted(lent) == sorted((row["id"], row["table"]) for row in realm.sam.roster() if row["table"])
    assert {table for _, table in lent} == set(filter(None, answers))


@pytest.mark.parametrize("action", ["close_table", "delete_table"])
def test_a_wound_that_one_server_takes_while_the_other_ends_the_table_goes_home(
    servers, realm, stalled, action
):
    table = realm.sam.open(realm.aly, realm.orm, pace="post")
    with stalled(partial(realm.sam.send, action, table=table)) as replies:
        ok(wound(realm.sam.at(servers[1]).seat(table), "Aly", 2))
    ok(replies[0])
    assert fate(realm.sam.at(servers[1]), realm.aly) == (None, 2, 0, 1, 1)


def test_two_players_closing_on_two_servers_send_the_result_home_once(servers, realm, stalled):
    table = won_by_wounded_aly(realm)
    closers = (realm.bryn, realm.cai.at(servers[1]))
    with stalled(*(partial(one.send, "close_table", table=table) for one in closers)) as replies:
        pass
    assert [reply.status_code for reply in replies] == [200, 200]
    assert fate(realm.sam, realm.aly) == (None, 1, 1, 1, 1)


@pytest.mark.parametrize("first", ["rewind", "challenge"])
def test_a_rewind_of_a_closed_table_and_a_new_challenge_cannot_both_have_a_fighter(
    servers, realm, stalled, first
):
    table = won_by_wounded_aly(realm)
    realm.sam.act("close_table", table=table)
    requests = {
        "rewind": partial(realm.sam.seat(table).send, "rewind", seq=1),
        "challenge": partial(realm.dee.at(servers[1]).send_open, realm.wyl, realm.aly),
    }
    with stalled(requests.pop(first), *requests.values()) as replies:
        pass
    assert "Aly is" in refusal(replies[1], 409)
    expected = (table, 0, 0, 0, 1) if first == "rewind" else (ok(replies[0])["table"], 1, 1, 1, 1)
    assert fate(realm.sam, realm.aly) == expected
    assert open_tables(realm.sam) == [expected[0]]


def test_a_member_who_is_removed_while_their_challenge_is_stored_opens_no_table(servers, realm, stalled):
    with stalled(
        partial(realm.sam.send, "remove_member", member=realm.bryn.id),
        partial(realm.bryn.at(servers[1]).send_open, realm.aly, realm.orm),
    ) as replies:
        pass
    assert [reply.status_code for reply in replies] == [200, 401]
    assert open_tables(realm.sam) == []


def test_an_export_made_while_a_table_closes_and_reopens_has_its_result_once_or_still_to_come(servers, realm):
    table = won_by_wounded_aly(realm)
    files = []
    with ThreadPoolExecutor() as pool:
        for action in ("close_table", "reopen_table") * 2:
            done = pool.submit(realm.sam.at(servers[1]).act, action, table=table)
            files.append(exported(realm.sam))
            done.result()
    for file in files:
        copy = imported(servers[1].url, file)
        for still_open in open_tables(copy):
            assert fate(copy, realm.aly)[:4] == (still_open, 0, 0, 0)
            copy.act("close_table", table=still_open)
        assert fate(copy, realm.aly)[:4] == (None, 1, 1, 1)
    assert fate(realm.sam, realm.aly)[:4] == (table, 0, 0, 0)


def test_an_ended_game_closes_by_itself_once_and_a_paused_or_unfinished_one_waits(servers, realm):
    unfinished = realm.sam.open(realm.wyl, pace="live")
    paused = realm.sam.open(fighter(realm.bryn, "Hal"), fighter(realm.cai, "Jory"), pace="post")
    finish_fight(realm.sam.seat(paused), 1)
    realm.sam.seat(paused).act("pause")
    realm.sam.seat(paused).act("set_table", pace="live")
    table = won_by_wounded_aly(realm, pace="live")
    eventually(lambda: realm.sam.card(table)["closed"])
    for sam in map(realm.sam.at, servers):
        assert fate(sam, realm.aly) == (None, 1, 1, 1, 1)
        assert set(open_tables(sam)) == {unfinished, paused}
    told = [one for one in realm.sam.history(table=table) if one["action"] == "close_table"]
    assert [(one["by_name"], one["text"]) for one in told] == [("", "“Aly against Orm” closes by itself.")]


@pytest.mark.skipif(os.name != "posix", reason="It needs SIGKILL.")
def test_a_server_killed_on_either_side_of_a_closes_commit_leaves_all_of_it_or_none(new_database):
    database = new_database()

    def close(server):
        return realm.bryn.at(server).send("close_table", id="tap", table=table)

    with serving(database, env=environment(KILLED_AT_CLOSE="before")) as server:
        realm = gather(server)
        table = won_by_wounded_aly(realm)
        with pytest.raises(httpx.TransportError):
            close(server)
    with serving(database, env=environment(KILLED_AT_CLOSE="after")) as server:
        sam = realm.sam.at(server)
        assert [fate(sam, one) for one in (realm.aly, realm.orm)] == [(table, 0, 0, 0, 0)] * 2
        assert open_tables(sam) == [table]
        assert not sam.seat(table).snapshot()["table"]["campaign"]["closed"]
        with pytest.raises(httpx.TransportError):
            close(server)
    with serving(database) as server:
        sam = realm.sam.at(server)
        assert [fate(sam, one) for one in (realm.aly, realm.orm)] == [(None, 1, 1, 1, 1), (None, 0, 0, 1, 1)]
        assert open_tables(sam) == []
        assert sam.seat(table).snapshot()["table"]["campaign"]["closed"]
        # The phone that never heard back sends it again, after staff have reopened the table.
        sam.act("reopen_table", table=table)
        assert ok(close(server)) == {"table": table}
        assert fate(sam, realm.aly) == (table, 0, 0, 0, 1)
