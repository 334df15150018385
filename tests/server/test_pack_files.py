"""Packs by file, and in the Lab, campaigns and exports."""

from tests.support.clients import HTTP, ok
from tests.support.pack_files import zipped
from tests.support.packs import Writer, blob_count, new_pack
from tests.support.pictures import png, upload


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
