"""Pictures at tables and in packs: who may fetch and use them, their quotas, and their end."""

import sqlite3
import threading
import time
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import select

from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.packs import Writer, blob_count, new_pack
from tests.support.pictures import claiming, fetch, noise, png, saved, send, upload
from tests.support.server import seeded_server
from wyrmtable.errors import Illegal
from wyrmtable.games import GAME_IDS
from wyrmtable.storage import Store, blobs, pictures
from wyrmtable.storage.schema import blob_uses

NOWHERE = "0" * 32


def seen_by(image, *holders):
    return [fetch(holder, image).status_code == 200 for holder in holders]


def with_hunter(dm, name):
    player = dm.invite(name)
    player.take("take_hunter")
    return player, next(one["id"] for one in player.snapshot()["cast"] if one["seat"] == player.seat)


def portraits(guest):
    return {one["id"]: one["portrait"] for one in guest.snapshot()["cast"] if one["portrait"]}


def test_only_its_sender_sees_a_picture_until_it_is_used(dm):
    (bryn, hunter), cai = with_hunter(dm, "Bryn"), dm.invite("Cai")
    made = ok(send(bryn, png(size=(1024, 256)), use="portrait"))
    image, reply = made["image"], fetch(bryn, made["image"])
    assert Image.open(BytesIO(reply.content)).size == (made["width"], made["height"]) == (512, 128)
    assert reply.headers["content-type"] == "image/webp"
    assert "private" in reply.headers["cache-control"]
    assert seen_by(image, dm, cai) == [False, False]
    assert dm.send("show_handout", title="Stolen", image=image).status_code == 404
    bryn.act("set_portrait", character=hunter, image=image)
    assert seen_by(image, dm, cai) == [True, True]
    dm.act("set_portrait", character=hunter, image="")
    assert seen_by(image, dm, cai, bryn) == [False, False, True]


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_games_cast_takes_portraits(server, game):
    dm = new_table(server, game=game, quickstart=True)
    bryn, image = dm.invite("Bryn"), upload(dm)
    for offer in [one for one in bryn.snapshot()["offers"] if one["enabled"] and one.get("likely")][:1]:
        bryn.take(offer["action"])
    assert seen_by(image, bryn) == [False]
    dm.act("set_portrait", character=bryn.snapshot()["cast"][0]["id"], image=image)
    assert seen_by(image, bryn) == [True]


def test_a_portrait_is_for_its_player_or_the_referee_to_choose(dm):
    (_, hunter), cai = with_hunter(dm, "Bryn"), dm.invite("Cai")
    assert cai.send("set_portrait", character=hunter, image=upload(cai)).status_code == 403
    assert send(dm.invite("TV", "spectator"), png()).status_code == 403
    assert dm.send("set_portrait", character="nobody", image=upload(dm)).status_code == 409
    assert portraits(dm) == {}


def test_a_portrait_is_no_move_and_outlasts_undo(dm):
    bryn, hunter = with_hunter(dm, "Bryn")
    cai, _ = with_hunter(dm, "Cai")
    before, image = cai.snapshot(), upload(bryn)
    bryn.act("set_portrait", character=hunter, image=image)
    assert before["you"]["can_undo"]
    assert [cai.snapshot()[part] for part in ("you", "log")] == [before["you"], before["log"]]
    cai.act("undo")
    assert portraits(dm) == {hunter: image}


def test_a_replay_has_the_pictures_of_its_steps(dm):
    bryn, hunter = with_hunter(dm, "Bryn")
    image = upload(dm)
    dm.act("set_portrait", character=hunter, image=image)
    frames = ok(bryn.get("/replay/frames"))
    assert image in [one["portrait"] for one in frames[-1]["cast"]]
    secret = upload(dm, png("navy"))
    assert [fetch(bryn, secret, step=step).status_code for step in (1, len(frames), 999)] == [404] * 3


def test_twins_that_differ_in_a_secret_picture_give_a_player_equal_replies(server):
    secret, heard = upload(new_table(server), png("navy")), []
    for colour in ("navy", "olive"):
        dm = new_table(server)
        (bryn, hunter), cai = with_hunter(dm, "Bryn"), dm.invite("Cai")
        dm.act("show_handout", title=colour, image=upload(dm, png(colour)), to=[cai.seat])
        replies = [
            fetch(bryn, secret),
            fetch(bryn, NOWHERE),
            bryn.get(f"/handouts/{dm.snapshot()['seq']}"),
            bryn.send("set_portrait", character=hunter, image=secret),
            send(bryn, png("navy")),
        ]
        assert replies[0].content == replies[1].content
        heard.append(
            [(one.status_code, one.content) for one in replies] + [bryn.texts(), bryn.snapshot()["handouts"]]
        )
    assert heard[0] == heard[1]


def test_a_packs_pictures_are_its_writers_and_its_referees(server):
    writer = new_pack(server)
    cover, secret = upload(writer, png("gold")), upload(writer, png("black"))
    writer.write(cover=cover, handouts=[{"title": "A map", "image": secret}])
    assert (seen_by(cover, writer.player()), seen_by(secret, writer, writer.player())) == (
        [True],
        [True, False],
    )
    assert send(writer.player(), png()).status_code == 403
    dm = writer.table()
    bryn = dm.invite("Bryn")
    assert seen_by(secret, dm, bryn, writer.player().table(solo=True)) == [True, False, False]
    dm.act("show_handout", title="A map", image=secret)
    assert seen_by(secret, bryn) == [True]


def test_a_bad_picture_stores_nothing(server, dm):
    before = blob_count(server.db_path)
    for data in (b"", png()[:-30], b"<svg/>", claiming(10_000, 10_000), claiming(7000, 7000)):
        assert send(dm, data).status_code == 400
    assert blob_count(server.db_path) == before


@pytest.mark.slow
def test_64_million_pixels_fit_in_a_worker(dm):
    huge = saved(Image.new("LA", (8000, 8000), (90, 200)), compress_level=1)
    assert ok(send(dm, huge, use="portrait"))["width"] == 512


def test_quotas_are_kept_apart_and_pictures_go_with_their_last_user(new_database):
    database, limits = new_database(), ("--limit", "stored_pictures_mib=1", "--limit", "picture_mib=2")
    with seeded_server(database, options=("--no-browser", *limits)) as server:
        dm, other = new_table(server), new_table(server)
        bryn, files = dm.invite("Bryn"), [noise(seed) for seed in range(3)]
        assert send(dm, bytes(3 * 2**20)).status_code == 413
        replies = [send(dm, data) for data in files]
        assert [reply.status_code for reply in replies] == [201, 201, 409]
        assert "1 MiB" in replies[-1].json()["detail"]
        assert blob_count(database) == 2
        assert [send(bryn, data).status_code for data in reversed(files)] == [201, 201, 409]
        shared = upload(other, files[0])
        assert dm.delete().is_success
        assert (blob_count(database), seen_by(shared, other)) == (1, [True])
        assert other.delete().is_success
        assert blob_count(database) == 0


def test_idle_pictures_give_way_and_are_swept_while_used_ones_stay(own_server):
    dm = new_table(own_server)
    used, idle = upload(dm, png("red")), upload(dm, png("blue"))
    dm.act("show_handout", title="Kept", image=used)
    owner, seat, store = blobs.Owner("table", dm.table), dm.seat, Store(own_server.db_path)
    with store.transaction() as connection:
        later = max(filter(None, connection.scalars(select(blob_uses.c.idle_since)))) + 3600
        quota = pictures.Quota(sum(len(blobs.read(connection, owner, one)) for one in (used, idle)))
        with pytest.raises(Illegal, match="no room"):
            pictures.add_picture(connection, owner, NOWHERE, bytes(quota.most), quota, sender=seat, now=later)
        assert blobs.held(connection, owner) == {used, idle}
        pictures.add_picture(connection, owner, NOWHERE, b"x", quota, sender=seat, now=later)
        assert blobs.held(connection, owner) == {used, NOWHERE}
        blobs.sweep(connection, later + 2 * blobs.IDLE_SECONDS)
        assert blobs.held(connection, owner) == {used}
    store.close()


@pytest.mark.parametrize("work", ["add", "share", "delete"])
def test_storing_or_deleting_pictures_waits_for_another_writer(server, dm, work):
    image, owner = upload(dm), blobs.Owner("table", dm.table)
    with (
        closing(Store(server.db_path)) as store,
        closing(sqlite3.connect(server.db_path, check_same_thread=False)) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.2, other.commit).start()
        with store.transaction() as connection:
            if work == "add":
                pictures.add_picture(connection, owner, NOWHERE, b"x", pictures.Quota(10**6))
            elif work == "share":
                blobs.share(connection, owner, [image])
            else:
                store.delete_within(connection, [dm.table])
            held = blobs.held(connection, owner)
    assert held == {"add": {image, NOWHERE}, "share": {image}, "delete": set()}[work]


def test_a_lost_picture_that_is_sent_again_is_kept_without_another_save(server):
    image = upload(new_pack(server), png("teal"))
    writer = new_pack(server).write(cover=image)
    assert "no longer here" in writer.findings()["cover",]
    assert upload(writer, png("teal")) == image
    with closing(Store(server.db_path)) as store, store.transaction() as connection:
        blobs.sweep(connection, time.time() + 2 * blobs.IDLE_SECONDS)
    assert writer.findings() == {}


def test_saving_to_a_pack_keeps_to_its_quota_and_takes_no_other_tables_picture(new_database):
    with seeded_server(
        new_database(), options=("--no-browser", "--limit", "stored_pictures_mib=1")
    ) as server:
        dm, writer = new_table(server), new_pack(server)
        writer.write(handouts=[{"title": f"Map {n}", "image": upload(writer, noise(n))} for n in range(2)])
        secret, before = upload(dm, noise(2)), writer.draft
        dm.act("show_handout", title="A letter", image=secret)
        refused = dm.post("/pack", {"pack": writer.pack, "token": writer.token})
        assert "no room for this table’s pictures" in refused.json()["detail"]
        assert (writer.draft, seen_by(secret, writer)) == (before, [False])
        made = ok(dm.post("/pack", {}))
        assert seen_by(secret, Writer(server.url, made["pack"], made["token"])) == [True]

        bare = ok(dm.get("/export")) | {"pictures": {}}
        made = ok(HTTP.post(f"{server.url}/api/tables/import", json=bare))
        made = ok(Guest(server.url, made["table"], made["token"]).post("/pack", {}))
        assert seen_by(secret, Writer(server.url, made["pack"], made["token"])) == [False]
