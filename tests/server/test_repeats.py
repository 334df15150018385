"""A request with an `Idempotency-Key` acts once, and only its sender gets its token."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from tests.support.campaign_files import exported
from tests.support.campaigns import new_campaign
from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.pack_files import zipped
from tests.support.packs import Writer, new_pack
from tests.support.pictures import fetch, png
from wyrmtable.campaigns import founding
from wyrmtable.campaigns.protocol import NewCampaign
from wyrmtable.games import find_game
from wyrmtable.storage import Conflict, Store, blobs, campaign_files, campaigns, packs, stems
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable

NEW = {"game": "reign", "name": "Ada"}
PACK = zipped({"pack.toml": 'format = 1\ngame = "reign"\ncover = "a.png"', "a.png": png()})


def sender(server, path, holder=None, key=None, **body):
    headers = {"Idempotency-Key": key or str(uuid.uuid4())} | (holder.headers if holder else {})
    return partial(HTTP.post, (holder.url if holder else f"{server.url}/api") + path, headers=headers, **body)


def test_every_route_that_answers_with_a_new_token_gives_a_repeat_the_same_answer(server):
    dm, owner, writer = new_table(server), new_campaign(server), new_pack(server)
    invite = ok(dm.get("/invites"))["player"]
    requests = [
        ("/tables", None, {"json": NEW}),
        ("/tables/import", None, {"content": dm.get("/export").content}),
        ("/campaigns", None, {"json": NEW}),
        ("/campaigns/import", None, {"content": exported(owner)}),
        ("/packs", None, {"json": {"game": "reign"}}),
        ("/packs/import", None, {"content": PACK}),
        ("/tables", writer, {"json": {"name": "Dee"}}),
        ("/pack", new_table(server, quickstart=True), {"json": {}}),
        ("/seats", dm, {"json": {"invite": invite, "name": "Bryn"}}),
        ("/members", owner, {"json": {"invite": owner.page["campaign"]["invite"], "name": "Bryn"}}),
        # Each of these replaces the very token that it is sent with.
        (f"/seats/{dm.seat}/token", dm, {}),
        (f"/members/{owner.id}/token", owner, {}),
        ("/links", writer, {"json": {"link": "edit"}}),
    ]
    answers = {}
    for path, holder, body in requests:
        send = sender(server, path, holder, **body)
        first, again = send(), send()
        assert (again.status_code, again.json()) == (201, ok(first)), path
        answers[holder] = first.json()
    seats = Guest(server.url, dm.table, answers[dm]["token"]).snapshot()["seats"]
    assert [seat["name"] for seat in seats] == ["Ada", "Bryn"]
    assert owner.holding(answers[owner]["token"]).get().status_code == 200
    assert [holder.get().status_code for holder in (dm, owner, writer)] == [401] * 3

    paths = ok(HTTP.get(f"{server.url}/api/schema/openapi.json"))["paths"].values()
    parameters = [one["name"] for path in paths for one in path.get("post", {}).get("parameters", ())]
    assert parameters.count("Idempotency-Key") == len(requests)


def test_a_request_that_differs_in_anything_gets_a_table_and_a_token_of_its_own(server):
    key, writer = str(uuid.uuid4()), new_pack(server)
    solo = {"name": "Dee", "solo": True}
    made = [
        ok(send())
        for send in (
            sender(server, "/tables", key=key, json=NEW),
            sender(server, "/tables", key=key, json=NEW | {"name": "Bryn"}),
            sender(server, "/tables", json=NEW),
            sender(server, "/tables", writer, key, json=solo),
            sender(server, "/tables", writer.player(), key, json=solo),
            *[partial(HTTP.post, f"{server.url}/api/tables", json=NEW)] * 2,
        )
    ]
    assert len({one["table"] for one in made}) == len({one["token"] for one in made}) == 7


def test_a_key_that_could_be_guessed_is_refused(server):
    refused = sender(server, "/tables", key="retry-1", json=NEW)()
    assert (refused.status_code, "32 to 200" in refused.json()["detail"]) == (400, True)


def test_a_repeat_does_not_undo_a_new_link_and_a_deleted_table_does_not_come_back(server):
    send = sender(server, "/tables", json=NEW)
    made = ok(send())
    dm = Guest(server.url, made["table"], made["token"])
    dm.token = ok(dm.post("/seats/seat-1/token"))["token"]
    assert send().status_code == 409
    dm.delete().raise_for_status()
    assert ok(send())["table"] != dm.table


def test_requests_that_race_make_one_table(server):
    send = sender(server, "/tables", json=NEW | {"scenario": 'format = 1\ngame = "reign"'})
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: ok(send()), "ab")
    assert first == second


def test_a_repeat_brings_the_pictures_that_a_crash_kept_from_a_pack(server):
    send = sender(server, "/packs/import", content=PACK)
    writer = Writer(server.url, **ok(send()))
    with closing(Store(server.db_path)) as store, store.transaction() as connection:
        blobs.keep_only(connection, blobs.Owner("pack", writer.pack), (), 0)
        blobs.sweep(connection, 2 * blobs.IDLE_SECONDS)
    cover = writer.draft["cover"]
    assert fetch(writer, cover).status_code == 404
    ok(send())
    assert fetch(writer, cover).status_code == 200


def test_the_store_finishes_one_attempt_of_each_request_and_passes_over_those_cut_short(new_database):
    now = time.time()

    def table(table_id):
        change = seating.create(NewTable(**NEW), "token", Moment(now))
        return replace(change, table=replace(change.table, id=table_id))

    def import_table(table_id):
        store.begin_import(table_id, "reign", now + 3600)
        store.finish_import(table(table_id))

    def campaign(campaign_id):
        return founding.create(NewCampaign(**NEW), "token", Moment(now), campaign_id)

    def import_campaign(campaign_id):
        campaign_files.begin_import(store, found := campaign(campaign_id).campaign, now, now + 3600)
        campaign_files.finish_import(store, found, {})

    def add_pack(pack_id):
        with store.transaction() as connection:
            packs.add(connection, pack_id, find_game("reign"), "", "", {}, now)

    first, second, third, cut_short = (f"{'a' * 12}00000{number}" for number in range(4))
    with closing(Store(new_database())) as store:
        store.begin_import(cut_short, "reign", now + 3600)
        campaign_files.begin_import(store, campaign(cut_short).campaign, now, now + 3600)
        for kind, add, bring in (
            ("table", lambda one: store.append([table(one)]), import_table),
            ("campaign", lambda one: campaigns.commit(store, campaign(one)), import_campaign),
            ("pack", add_pack, add_pack),
        ):
            add(first)
            for attempt in (partial(add, second), partial(bring, third)):
                with pytest.raises(Conflict, match="just made"):
                    attempt()
            with store.transaction() as connection:
                assert stems.finished(connection, kind, third) == [first]
