"""Packs by file, and in the Lab, campaigns and exports."""

import re
from pathlib import Path

import pytest

from tests.support.campaigns import play_on
from tests.support.clients import HTTP, all_routes, ok
from tests.support.pack_files import zipped
from tests.support.packs import Writer, blob_count, new_pack
from tests.support.pictures import png, upload
from wyrmtable.games import GAME_IDS


def send_pack(server, file):
    return HTTP.post(f"{server.url}/api/packs/import", content=file)


def imported_pack(server, file):
    made = ok(send_pack(server, file))
    return Writer(server.url, made["pack"], made["token"])


def test_a_pack_goes_by_file_with_its_pictures(server):
    writer = new_pack(server, ready_made=True)
    image = upload(writer, png("teal"))
    file = writer.write(cover=image, handouts=[{"title": ""}]).get("/file").content
    draft, picture = writer.draft, writer.get(f"/images/{image}").content
    writer.delete()
    copy = imported_pack(server, file)
    assert (copy.draft, copy.get(f"/images/{image}").content) == (draft, picture)
    assert list(copy.findings()) == [("handouts", 0, "title")]


def test_a_refused_file_leaves_none_of_its_pictures_behind(server):
    text = 'game = "reign"\ncover = "a.png"\nhandouts = [{ title = "B", image = "b.png" }]'
    before = blob_count(server.db_path)
    refused = send_pack(server, zipped({"pack.toml": text, "a.png": png("plum"), "b.png": "Words"}))
    assert (refused.status_code, blob_count(server.db_path)) == (400, before)
    assert "in b.png: This file is not a PNG" in refused.json()["detail"]


def test_the_lab_plays_a_pack_for_its_writer_alone(server):
    writer = new_pack(server, "cabour").write(rulings={"hero_hp": 7}, layout={"party_size": 2})
    asked = {"game": "cabour", "pack": writer.pack, "pack_token": writer.token, "rulings": {"near": 5}}

    def lab(path, **changes):
        return HTTP.post(f"{server.url}/api/lab/{path}", json=asked | changes)

    found = ok(lab("controls"))
    values = {one["field"]["name"]: one["value"] for one in found["controls"]}
    assert (found["title"], values["hero_hp"], values["party_size"], values["near"]) == ("A pack", 7, 2, 5)
    same = writer.post("/simulations", {"runs": 3, "rulings": {"near": 5}})
    assert lab("simulations", runs=3).text.splitlines()[-1] == same.text.splitlines()[-1]
    assert ok(lab("stories"))["lines"]
    assert writer.table(rulings={"near": 5}).snapshot()["table"]["rulings"]["near"] == 5
    for path in ("controls", "simulations", "stories"):
        assert lab(path, pack_token=writer.player().token).status_code == 403
    assert [lab("controls", **wrong).status_code for wrong in ({"game": "reign"}, {"scenario": ""})] == [
        400
    ] * 2


def secrets_in(replies):
    return {found for reply in replies for found in re.findall(r"Hushed[\w ]{0,20}", reply.text)}


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_owner_of_a_sealed_table_reads_no_more_of_its_pack_than_a_guest(server, game):
    sample = Path(__file__).parents[1] / "games" / game.replace("-", "_") / "pack.toml"
    owner = imported_pack(server, sample.read_bytes()).player().table("Bryn", solo=True)
    guest = owner.invite("Cass")
    known = secrets_in([guest.get(), guest.get("/chronicle")])
    routes = [path.partition("{table}")[2] for method, path in all_routes(server) if method == "GET"]
    paths = {path for path in routes if "{" not in path}
    assert {"", "/export", "/corrections", "/chronicle", "/replay/frames", "/roster", "/sheets"} <= paths
    assert secrets_in([*map(owner.get, paths), owner.post("/forecast", {}), owner.post("/pack", {})]) <= known
    member = play_on(owner)
    sheets = [member.get(f"/characters/{row['id']}/page") for row in member.roster()]
    assert secrets_in([member.get(), member.get("/history"), member.get("/roster"), *sheets]) <= known
