import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

import msgspec
import pytest

from tests.support.clients import HTTP, Guest, new_table, ok
from wyrmtable.engine.schema.fields import NOT_KEPT
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.server.routes.reference import rendered

ODD_NAMES = ["War & Dragons", "Fáfnir", "O'Orm", "a/b?#%", "<b>x</b>", "🐉", "a\0b"]


def refusal(response, status):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


def test_the_games_are_listed_with_their_rulings_and_action_schemas(server):
    game = next(game for game in ok(HTTP.get(f"{server.url}/api/games")) if game["id"] == "why-dragon")
    schema = next(action["schema"] for action in game["actions"] if action["id"] == "add_barrier")
    assert {"kind", "name", "secret"} <= set(schema["$defs"]["AddBarrier"]["properties"])
    assert game["rulings"] and game["credits"]
    assert "<h2>" in ok(HTTP.get(f"{server.url}/api/games/why-dragon/guide"))["html"]


def test_the_catalogue_lists_every_game_lightly_and_each_has_a_route_of_its_own(server):
    games, catalogue = (ok(HTTP.get(f"{server.url}/api/{route}")) for route in ("games", "catalogue"))
    for game, summary in zip(games, catalogue, strict=True):
        assert set(game) - set(summary) == {"rulings", "settings", "actions", "sheet", "has_sides"}
        assert summary.items() <= game.items()
        assert ok(HTTP.get(f"{server.url}/api/games/{game['id']}")) == game
        light = ok(HTTP.get(f"{server.url}/api/games/{game['id']}?schemas=false"))
        assert light["actions"] == [action | {"schema": {}} for action in game["actions"]]
    assert "why-dragon" in refusal(HTTP.get(f"{server.url}/api/games/why-dragn"), 404)


def test_a_guide_keeps_its_tables_and_shows_html_as_text():
    html = rendered("<script>x</script>\n\n| a |\n|--:|\n| 1 |")
    assert "<td>1</td>" in html
    assert "<script>" not in html


def test_an_invitation_says_where_it_leads_before_anyone_joins(server):
    dm = new_table(server, title="Friday")
    for role, invite in ok(dm.get("/invites")).items():
        preview = ok(dm.post("/preview", {"invite": invite}))
        assert preview == {"game": "why-dragon", "title": "Friday", "role": role}
    assert len(dm.snapshot()["seats"]) == 1


def test_a_wrong_invitation_opens_nothing(dm):
    refusal(dm.post("/preview", {"invite": "é"}), 403)
    refusal(dm.post("/seats", {"invite": "", "name": "Eve"}), 403)


def test_a_spectator_cannot_get_the_players_invitation(dm):
    refusal(dm.invite("TV", "spectator").get("/invites"), 403)


@pytest.mark.parametrize("path", ["", "/log", "/invites", "/corrections", "/export"])
def test_a_token_opens_its_own_table_only(server, dm, path):
    stranger = Guest(server.url, dm.table, new_table(server).token)
    refusal(stranger.get(path), 401)
    refusal(HTTP.get(dm.url + path), 401)
    refusal(Guest(server.url, "nowhere", dm.token).get(path), 404)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"", "not valid JSON"),
        (b"{", "not valid JSON"),
        (b'"\xff"', "not valid JSON"),
        pytest.param(b"[" * 100_000, "lists within lists", id="deep"),
        (b"[]", "not a list"),
        (b'{"action": "say"}', "“id” is missing"),
        (b'{"id": "1", "action": "sya"}', "Did you mean “say”"),
        (b'{"id": "1", "action": "say", "args": {"txet": "hi"}}', "Did you mean “text”"),
        (b'{"id": "1", "action": "say", "args": {"text": " "}}', "blank"),
        (b'{"id": "1", "action": "roll", "args": {"formula": "d6"}, "dice": [7]}', "1 to 6"),
        (b'{"id": "1", "action": "roll", "args": {"formula": "d6"}, "dice": [true]}', "“dice[0]”"),
    ],
)
def test_a_malformed_command_gets_a_plain_sentence_and_changes_nothing(dm, body, says):
    before = dm.snapshot()
    response = HTTP.post(f"{dm.url}/commands", content=body, headers={"Authorization": f"Bearer {dm.token}"})
    assert says in refusal(response, 400)
    assert dm.snapshot() == before


def test_each_kind_of_refusal_has_its_status(server, dm):
    refusal(dm.invite("Bryn").send("add_barrier", kind="fang", name="Teeth"), 403)
    refusal(dm.send("undo"), 409)
    refusal(dm.send("rewind", seq=10**30), 409)
    refusal(dm.send("say", text="x" * 300_000), 413)
    refusal(dm.get("/log", after="soon"), 400)
    refusal(HTTP.put(dm.url), 405)
    refusal(HTTP.post(f"{server.url}/api/tables", json={"game": "chess", "name": "Ada"}), 404)


def test_too_few_entered_dice_are_answered_with_what_is_needed(dm):
    response = dm.send("roll", formula="3d8", dice=[4])
    refusal(response, 400)
    assert response.json()["needs"] == {"count": 2, "sides": 8}


def test_the_same_command_id_gets_the_first_reply_and_acts_once(dm):
    first = dm.act("roll", id="tap", formula="1d20")
    dm.act("say", text="Meanwhile.")
    assert dm.act("roll", id="tap", formula="1d20") == first
    assert sum("rolls" in text for text in dm.texts()) == 1


def test_a_repeat_succeeds_even_though_the_rules_would_now_refuse_it(dm):
    dm.act("add_barrier", kind="fang", name="Teeth")
    assert dm.act("undo", id="tap") == dm.act("undo", id="tap")


def test_one_seats_command_id_does_not_swallow_anothers(dm):
    dm.act("say", id="1", text="First.")
    dm.invite("Bryn").act("say", id="1", text="Second.")
    assert {"First.", "Second."} <= set(dm.texts())


def test_the_log_pages_both_ways_without_gaps_or_repeats(dm):
    said = [f"Line {number}" for number in range(230)]
    for text in said:
        dm.act("say", text=text)
    forwards, page = [], {"more": True}
    while page["more"]:
        page = ok(dm.get("/log", after=forwards[-1]["seq"] if forwards else 0))
        forwards += page["log"]
    latest = dm.snapshot()
    backwards, more = latest["log"], latest["earlier"]
    assert len(backwards) == 100
    while more:
        page = ok(dm.get("/log", before=backwards[0]["seq"]))
        backwards, more = page["log"] + backwards, page["more"]
    assert [line["text"] for line in forwards if line["kind"] == "aside"] == said
    assert backwards == forwards
    assert ok(dm.get("/log", after=10**30)) == {"log": [], "more": False}


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_with_symbols_comes_through_play_and_export_unchanged(server, name):
    dm = new_table(server, name, title=name)
    dm.act("add_barrier", id=name, kind="fang", name=name)
    made = ok(HTTP.post(f"{server.url}/api/tables/import", content=dm.get("/export").content))
    seen = Guest(server.url, made["table"], made["token"]).snapshot()
    assert seen["you"]["name"] == seen["table"]["title"] == seen["view"]["barriers"][0]["name"] == name


def test_a_reissued_link_replaces_the_old_one_and_the_log_says_so(server, dm):
    bryn = dm.invite("Bryn")
    bryn.act("note", text="Mine.")
    again = Guest(server.url, dm.table, ok(dm.post(f"/seats/{bryn.seat}/token"))["token"])
    refusal(bryn.get(), 401)
    assert again.snapshot()["you"]["note"] == "Mine."
    assert "new link for Bryn" in again.texts()[-1]
    refusal(again.post(f"/seats/{dm.seat}/token"), 403)


def test_corrections_are_listed_for_the_referee_and_can_be_sent_back(dm):
    bryn = dm.invite("Bryn")
    bryn.take("take_hunter")
    refusal(bryn.get("/corrections"), 403)
    sheet = next(s for s in ok(dm.get("/corrections")) if any(f["name"] == "xp" for f in s["fields"]))
    dm.act("correct", target=sheet["target"], field="xp", value=3)
    assert bryn.snapshot()["view"]["hunters"][0]["xp"] == 3


def test_tokens_are_neither_stored_nor_printed(server, dm):
    dm.act("say", text="Hello.")
    stored = b"".join(path.read_bytes() for path in server.db_path.parent.iterdir())
    assert dm.table.encode() in stored
    assert dm.token.encode() not in stored
    assert dm.token not in server.output


def test_a_qr_code_is_a_square_with_its_finder_pattern(server):
    rows = ok(HTTP.post(f"{server.url}/api/qr", json={"text": "hi"}))["rows"]
    assert [len(row) for row in rows] == [21] * 21
    assert [row[:7] for row in rows[:3]] == ["1111111", "1000001", "1011101"]


def test_the_page_has_a_strict_policy_and_only_relative_addresses(server):
    page = HTTP.get(f"{server.url}/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assets = [url for url in re.findall(r'(?:src|href)="([^"]+)"', page.text) if not url.startswith("data:")]
    assert assets
    for url in assets:
        assert urljoin("http://proxy/dragons/", url).startswith("http://proxy/dragons/static/")
        assert HTTP.get(urljoin(f"{server.url}/", url)).status_code == 200


def test_a_file_is_compressed_once_and_not_sent_twice(server):
    url = f"{server.url}/static/index.html"
    with HTTP.stream("GET", url) as response:
        assert gzip.decompress(b"".join(response.iter_raw())).startswith(b"<!doctype html>")
    assert HTTP.get(url, headers={"If-None-Match": response.headers["etag"]}).status_code == 304


@pytest.mark.parametrize("name", ["%2e%2e/errors.py", "..%2ferrors.py", "missing.js", "%00"])
def test_only_the_bundle_is_served(server, name):
    refusal(HTTP.get(f"{server.url}/static/{name}"), 404)


def test_the_openapi_document_describes_the_routes_and_has_no_dangling_reference(server):
    response = HTTP.get(f"{server.url}/api/schema/openapi.json")
    document = ok(response)
    operation = document["paths"]["/api/tables/{table}/commands"]["post"]
    assert operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].endswith("/Command")
    assert "application/problem+json" in operation["responses"]["default"]["content"]
    assert set(re.findall(r'#/components/schemas/([^"]+)', response.text)) <= set(
        document["components"]["schemas"]
    )


def test_the_routes_marked_internal_are_those_that_the_manual_lists(server):
    paths = ok(HTTP.get(f"{server.url}/api/schema/openapi.json"))["paths"]
    marked = {
        f"{method.upper()} {path.removeprefix('/api')}"
        for path, operations in paths.items()
        for method, operation in operations.items()
        if operation.get("x-internal")
    }
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    section = manual.partition("\n## Internal routes\n")[2].partition("\n## ")[0]
    assert marked
    assert marked == set(re.findall(r"`((?:GET|POST|DELETE) /\S+)`", section))


def test_the_fields_marked_internal_are_those_that_the_manual_lists(server):
    schemas = ok(HTTP.get(f"{server.url}/api/schema/openapi.json"))["components"]["schemas"]
    marked = {
        (name, field)
        for name, schema in schemas.items()
        for field, shape in schema.get("properties", {}).items()
        if shape.get("x-internal")
    }
    for game in GAME_IDS:
        view = msgspec.inspect.type_info(find_game(game).view_type)
        marked |= {
            (game, field.name)
            for field in view.fields
            if (getattr(field.type, "extra_json_schema", None) or {}).get("description") == NOT_KEPT
        }
    listed = set()
    for page in ("http.md", "http-campaigns.md"):
        manual = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
        section = manual.partition("\n## Internal fields\n")[2].partition("\n## ")[0]
        for name, fields in re.findall(r"^\| `([\w-]+)`.*\|(.*)\|$", section, re.MULTILINE):
            listed |= {(name, field) for field in re.findall(r"`(\w+)`", fields)}
    assert marked
    assert marked == listed
