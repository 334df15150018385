"""Exports carry a table's pack and pictures, and nothing that is not the exporter's."""

import base64
import json

import pytest

from tests.support.campaign_files import exported, imported, packed, parts_of, send_import, tables_of
from tests.support.campaigns import hero, new_campaign, play_on, refusal
from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.packs import blob_count, named, new_pack
from tests.support.pictures import fetch, noise, png, upload
from tests.support.server import seeded_server
from wyrmtable.formats.scenarios import example
from wyrmtable.games import find_game


def send_table(server, file):
    return HTTP.post(f"{server.url}/api/tables/import", json=file)


def imported_table(server, file):
    made = ok(send_table(server, file))
    return Guest(server.url, made["table"], made["token"])


def illustrated(server, colour):
    writer = new_pack(server, "cabour")
    image = upload(writer, png(colour))
    return writer.write(notes="Hushed", handouts=[{"title": "Hushed", "image": image}]), image


def test_a_table_takes_its_pack_and_its_used_pictures_and_gives_them_up_when_deleted(server):
    before, (writer, prepared) = blob_count(server.db_path), illustrated(server, "navy")
    dm = writer.table()
    shown, unused = upload(dm, png("olive")), upload(dm.invite("Bryn"), png("pink"))
    dm.act("show_handout", title="A map", image=shown)
    dm.act("say", text=unused)
    file, pictures = ok(dm.get("/export")), {one: fetch(dm, one).content for one in (prepared, shown)}
    assert (file["version"], set(file["pictures"])) == (2, {prepared, shown})
    writer.delete()
    dm.delete()
    assert blob_count(server.db_path) == before
    copy = imported_table(server, file)
    assert {one: fetch(copy, one).content for one in pictures} == pictures
    assert ok(copy.get("/export"))["pack"] == file["pack"]
    copy.delete()
    assert blob_count(server.db_path) == before


def test_a_portrait_that_only_an_earlier_save_names_is_carried(server):
    dm = new_table(server, game="reign", scenario=example(find_game("reign")))
    who, old = dm.snapshot()["cast"][0]["id"], upload(dm, png("tan"))
    for image in (old, ""):
        dm.act("set_portrait", character=who, image=image)
    assert list(ok(dm.get("/export"))["pictures"]) == [old]


def test_a_spoiled_pack_or_picture_is_refused_and_naming_anothers_picture_gets_nothing(server):
    writer, image = illustrated(server, "maroon")
    file = ok(writer.table().get("/export"))
    body, before = file["pictures"][image], blob_count(server.db_path)
    spoiled = {
        "not as Wyrmtable stores": {"pictures": {image: base64.b64encode(png()).decode()}},
        "one of its pictures": {"pictures": {"0" * 32: body}},
        "pictures cannot be read": {"pictures": {image: 7}},
        "in format 9": {"pack": file["pack"] | {"format": 9}},
        "in its pack": {"pack": {"format": 1, "pack": {"warp": 9}}},
        "its pack has a mistake": {"pack": {"format": 1, "pack": {"handouts": [{"title": ""}]}}},
    }
    for cause, change in spoiled.items():
        assert cause in refusal(send_table(server, file | change), 400)
    assert blob_count(server.db_path) == before
    assert fetch(imported_table(server, file | {"pictures": {}}), image).status_code == 404


def test_a_campaign_takes_each_picture_once_and_gives_them_up_when_deleted(server):
    before, (writer, prepared) = blob_count(server.db_path), illustrated(server, "lime")
    ada = new_campaign(server, "cabour", approval=False)
    character, portrait = hero(ada.invite("Bryn")), upload(ada, png("gold"))
    ada.act("set_portrait", character=character, image=portrait)
    first = ada.open(character, **named(writer), title="First")
    ada.act("close_table", table=first)
    ada.open(follows=first, title="Second")
    file = exported(ada)
    parts = parts_of(file)
    assert {name for name in parts if "pictures" in name} == {
        f"pictures/{one}.webp" for one in (prepared, portrait)
    }
    writer.delete()
    ada.delete()
    for cause, body in (("not as Wyrmtable stores", png()), ("is missing", None)):
        changed = {name: data for name, data in (parts | {f"pictures/{prepared}.webp": body}).items() if data}
        assert cause in refusal(send_import(server.url, packed(changed)), 400)
    assert blob_count(server.db_path) == before
    copy = imported(server.url, file)
    assert fetch(copy, portrait).content == parts[f"pictures/{portrait}.webp"]
    for table in map(copy.seat, tables_of(copy).values()):
        assert [fetch(table, one).status_code for one in (prepared, portrait)] == [200, 200]
    copy.delete()
    assert blob_count(server.db_path) == before


def test_a_sealed_table_leaves_in_a_campaigns_export_only_as_its_story_whoever_owns_it(server):
    solo = illustrated(server, "cyan")[0].player().table("Bryn", solo=True)
    bryn = play_on(solo)
    ally = bryn.invite("Ally", role="owner")
    assert "link to play" in refusal(ally.get("/export"), 403)
    ally.act("close_table", table=solo.table)
    file = exported(ally)
    assert not any(b"Hushed" in data or "pictures" in name for name, data in parts_of(file).items())
    assert json.loads(parts_of(file)["campaign.json"])["tables"][0]["link"]["story_only"]
    assert tables_of(imported(server.url, file))


@pytest.mark.slow
def test_a_server_leaves_out_the_pictures_that_it_would_not_take_back(tmp_path):
    with seeded_server(tmp_path / "small.db", options=("--no-browser", "--limit", "import_mib=1")) as server:
        dm = new_table(server)
        for seed in range(3):
            dm.act("show_handout", title=f"Noise {seed}", image=upload(dm, noise(seed)))
        response = dm.get("/export")
        carried, left_out = (
            len(response.json()["pictures"]),
            int(response.headers["Wyrmtable-Pictures-Left-Out"]),
        )
        assert (carried > 0, left_out > 0, carried + left_out) == (True, True, 3)
        assert imported_table(server, response.json()).snapshot()["handouts"]
