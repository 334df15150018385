"""Writing a pack, and playing it, in every game."""

import json
import re
from pathlib import Path

import pytest

from tests.support.clients import HTTP, Guest, all_routes, new_table, ok
from tests.support.packs import Writer, blob_count, new_pack
from tests.support.server import seeded_server
from wyrmtable.games import GAME_IDS


@pytest.mark.parametrize("ready_made", [False, True])
@pytest.mark.parametrize("game", GAME_IDS)
def test_a_new_pack_has_nothing_to_mend_and_can_be_played_and_forecast(server, game, ready_made):
    writer = new_pack(server, game, ready_made=ready_made)
    assert writer.findings() == {} == writer.findings("warning")
    assert writer.table(solo=True).snapshot()["table"]["solo"]
    assert writer.table().snapshot()["you"]["role"] == "referee"
    report = json.loads(writer.post("/simulations", {"runs": 3}).text.splitlines()[-1])["report"]
    assert report["runs"] == 3
    assert "unfinished" not in report["outcomes"]


def test_an_unfinished_pack_is_saved_with_each_mistake_at_its_field_and_cannot_be_played(server):
    writer = new_pack(server).write(handouts=[{"title": "Fine"}, {"title": ""}], author="x" * 301)
    assert writer.draft["handouts"][1] == {"title": "", "text": "", "image": ""}
    assert writer.findings() == {
        ("handouts", 1, "title"): "This cannot be blank.",
        ("author",): "This must be at most 300 characters long.",
    }
    refused = writer.post("/tables", {"name": "Dee"})
    assert refused.status_code == 409
    assert "It has 1 more" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"handouts": [{"title": 7}]}, "at “handouts 1, title”: it must be text, not a whole number."),
        ({"handouts": [{"titel": "x"}]}, "there is no “titel”. Did you mean “title”?"),
        ({"handouts": [{}]}, "at “handouts 1”: “title” is missing."),
        ({"handouts": [{"title": "x"}] * 101}, "there can be 100 at most, and there are 101."),
        ({"cover": "../../etc"}, "at “cover”"),
        ({"notes": "x" * 1_100_000}, "too large"),
    ],
)
def test_a_draft_of_the_wrong_shape_is_refused_and_the_last_one_stands(server, fields, complaint):
    writer = new_pack(server)
    before = writer.draft
    assert complaint in writer.save(**fields).json()["detail"]
    assert writer.draft == before


def test_bad_rulings_and_a_picture_that_is_not_the_packs_are_mistakes(server):
    writer = new_pack(server)
    assert "there is no “no_such”" in writer.write(rulings={"no_such": 1}).findings()["rulings",]
    assert "no longer here" in writer.write(rulings={}, cover="0" * 32).findings()["cover",]


def test_a_save_from_an_older_revision_is_refused_as_stale(server):
    writer = new_pack(server)
    first = ok(writer.get())
    writer.write(notes="Newer")
    refused = writer.post("/draft", {"revision": first["revision"], "draft": first["draft"]})
    assert refused.json()["type"] == "urn:wyrmtable:stale"
    assert writer.draft["notes"] == "Newer"
    assert ok(writer.get(known_revision=first["revision"] + 1))["draft"] is None


def test_a_link_to_play_opens_only_the_cover_and_a_solo_table(server):
    writer = new_pack(server).write(notes="The priest lies.", summary="Smoke.")
    player, stranger = writer.player(), Writer(server.url, writer.pack, new_pack(server).token)
    bodies = {"draft": {"revision": 2, "draft": {}}, "links": {"link": "edit"}, "tables": {"name": "Bryn"}}
    for method, path in all_routes(server):
        if "{pack}" in path:
            url = server.url + path.format(pack=writer.pack, image="0" * 32)
            body = bodies.get(path.rpartition("/")[2], {}) if method == "POST" else None
            assert HTTP.request(method, url, json=body, headers=stranger.headers).status_code == 401, path
            if not path.endswith("/cover"):
                assert HTTP.request(method, url, json=body, headers=player.headers).status_code in (403, 404)
    assert ok(player.get("/cover"))["summary"] == "Smoke."
    assert "priest" not in player.get("/cover").text
    bryn = player.table("Bryn", solo=True)
    assert "priest" not in bryn.get().text
    assert bryn.post("/pack", {}).status_code == 403


@pytest.mark.parametrize("game", GAME_IDS)
def test_no_route_tells_a_link_to_play_more_than_its_table_shows(server, game):
    file = Path(__file__).parents[1] / "games" / game.replace("-", "_") / "pack.toml"
    made = ok(HTTP.post(f"{server.url}/api/packs/import", content=file.read_bytes()))
    bryn = Writer(server.url, made["pack"], made["token"]).player().table("Bryn", solo=True)
    routes = (re.fullmatch(r"GET /api/tables/{table}(/[^{]+)", " ".join(one)) for one in all_routes(server))
    told = {route[1]: bryn.get(route[1]).text for route in routes if route}
    assert {"/prepared", "/export"} < told.keys()
    shown = set(re.findall(r"Hushed \w+", bryn.get().text))
    leaks = {path: set(re.findall(r"Hushed \w+", text)) - shown for path, text in told.items()}
    assert {path: words for path, words in leaks.items() if words} == {}


def test_a_link_to_play_is_not_told_what_the_mistake_is(server):
    player = new_pack(server).write(rulings={"the_priest_lies": True}).player()
    detail = player.post("/tables", {"name": "Bryn", "solo": True}).json()["detail"]
    assert detail == "This pack is not finished. Ask its writer to mend it."


def test_a_replaced_link_stops_working_and_the_other_goes_on(server):
    writer = new_pack(server)
    player = writer.player()
    renewed = Writer(server.url, writer.pack, ok(writer.post("/links", {"link": "edit"}))["token"])
    assert (writer.get().status_code, player.get("/cover").status_code) == (401, 200)
    ok(renewed.post("/links", {"link": "play"}))
    assert (renewed.get().status_code, player.get("/cover").status_code) == (200, 401)


def test_only_the_referee_saves_a_table_to_a_pack_and_only_to_one_of_its_game(server):
    dm = new_table(server, title="Fen smoke", quickstart=True)
    assert dm.invite("Bryn").post("/pack", {}).status_code == 403
    made = ok(dm.post("/pack", {}))
    assert Writer(server.url, made["pack"], made["token"]).draft["title"] == "Fen smoke"
    other = new_pack(server, "reign")
    assert "another game" in dm.post("/pack", {"pack": other.pack, "token": other.token}).json()["detail"]
    assert dm.post("/pack", {"pack": made["pack"], "token": other.token}).status_code == 401


@pytest.mark.slow
def test_a_table_outlives_its_pack_and_a_restart_and_then_takes_its_copy_with_it(new_database):
    database = new_database()
    with seeded_server(database) as first:
        writer = new_pack(first, ready_made=True)
        dm = writer.table()
        before = dm.snapshot()
        assert writer.write(notes="Changed").delete().status_code == 204
        assert writer.get().status_code == 404
    with seeded_server(database) as second:
        dm = Guest(second.url, dm.table, dm.token)
        assert dm.snapshot() == before
        assert blob_count(database) == 1
        dm.delete()
        assert blob_count(database) == 0
