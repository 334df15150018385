"""Who may do what in a campaign. A new route or command fails here until it is given its place."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.campaigns import fighter, new_campaign
from tests.support.clients import HTTP, all_routes, new_table, ok
from tests.support.pictures import png, upload
from wyrmtable.campaigns.commands import ACTIONS
from wyrmtable.formats.pictures import read_picture

C = "/api/campaigns/{campaign}"
RANKS = ("member", "staff", "owner")
WHY = {"staff": ["staff"], "owner": ["owner", "staff"]}

# The least that each route needs, in an order in which all can succeed.
ROUTES = {
    ("POST", "/preview"): "invitation",
    ("POST", "/members"): "invitation",
    ("GET", ""): "member",
    ("GET", "/members"): "member",
    ("GET", "/members/{member}"): "member",
    ("GET", "/members/{member}/dice"): "member",
    ("GET", "/characters"): "member",
    ("GET", "/characters/{character}"): "member",
    ("GET", "/characters/{character}/page"): "member",
    ("GET", "/requests"): "member",
    ("GET", "/tables"): "member",
    ("GET", "/tables/{table}"): "member",
    ("GET", "/sheet"): "member",
    ("POST", "/sheet"): "member",
    ("POST", "/scenario"): "member",
    ("GET", "/history"): "member",
    ("GET", "/roster"): "member",
    ("GET", "/dice"): "member",
    ("POST", "/commands"): "member",
    ("POST", "/images"): "member",
    ("GET", "/images/{image}"): "member",
    ("GET", "/discord"): "member",
    ("POST", "/discord/codes"): "member",
    ("DELETE", "/discord"): "staff",
    ("DELETE", "/discord/members/{member}"): "owner",
    ("GET", "/submissions"): "staff",
    ("POST", "/openings"): "staff",
    ("POST", "/roster"): "staff",
    ("POST", "/tables"): "staff",
    ("GET", "/export"): "owner",
    ("POST", "/members/{member}/token"): "owner",
    ("DELETE", ""): "owner",
}
PORTRAIT = read_picture(png(), "portrait").id
SHEET = {"name": "Tam", "fighting": 3, "awareness": 2, "tactics": 2, "stealth": 1}
NEW = {"sheet": SHEET, "options": {"veteran": True}}


def commands(scene):
    """Who may send each, in an order in which all can succeed. Dee, a mere member, has no part in any."""
    aly, wyl, duel = ({"character": scene.aly}, {"character": scene.wyl}, {"table": scene.duel})
    staged, squire = {"table": scene.staged}, {"character": scene.squire}
    bryn, sam, tess = ({"member": one.id} for one in (scene.bryn, scene.sam, scene.tess))
    return [
        ("member", "submit", NEW),
        ("member", "ask_staff", {"text": "A horse"}),
        ("member", "rename", {"name": "Deirdre"}),
        ("member", "claim", squire),
        ("member", "release", squire),
        ("staff", "submit", NEW | {"sheet": SHEET | {"name": "Guard"}, "keep": "staff"}),
        ("staff", "submit", NEW | {"sheet": SHEET | {"name": "Page"}, "keep": "free"}),
        ("staff", "return", wyl | {"why": "Too tall"}),
        ("bryn", "submit", wyl | {"sheet": SHEET | {"name": "Wyl"}, "options": {"veteran": True}}),
        ("staff", "approve", wyl),
        ("bryn", "submit", wyl | {"sheet": {"weapon": "Axe"}}),
        ("bryn", "withdraw", wyl),
        ("bryn", "ask_staff", wyl | {"text": "A sword"}),
        ("staff", "edit_character", wyl | {"values": {"wounds": 1}}),
        ("staff", "retire", wyl),
        ("staff", "restore", wyl),
        ("staff", "set_portrait", wyl | {"image": upload(scene.sam)}),
        ("bryn", "release", wyl),
        ("staff", "assign", wyl | {"member": scene.dee.id}),
        ("staff", "delete_character", wyl),
        ("staff", "answer_request", {"request": scene.request, "granted": True}),
        ("staff", "set_campaign", {"title": "Mine"}),
        ("staff", "rotate_invite", {}),
        ("staff", "rename", bryn | {"name": "Brynden"}),
        ("bryn", "agree_to_close", duel),
        ("bryn", "decline", duel),
        ("staff", "reopen_table", duel),
        ("staff", "close_table", duel | {"discard": True}),
        ("staff", "referee_table", staged),
        ("staff", "bring", staged | aly),
        ("sam", "leave_table", staged),
        ("nobody", "sit", staged),
        ("staff", "close_table", staged),
        ("staff", "delete_table", staged),
        ("staff", "remove_member", bryn),
        ("owner", "rename", tess | {"name": "Tessa"}),
        ("owner", "set_role", {"member": scene.cai.id, "role": "staff"}),
        ("owner", "set_role", tess | {"role": "member"}),
        ("owner", "remove_member", {"member": scene.cai.id}),
        ("nobody", "remove_member", {"member": scene.ada.id}),
        ("owner", "set_role", sam | {"role": "owner"}),
    ]


@pytest.fixture
def scene(realm):
    realm.tess, realm.dee = realm.ada.invite("Tess", "staff"), realm.ada.invite("Dee")
    realm.wyl, realm.squire = fighter(realm.bryn, "Wyl"), fighter(realm.sam, "Squire", keep="free")
    realm.duel = realm.bryn.open(realm.aly, realm.orm, pace="post")
    realm.staged = realm.tess.open(pace="post")
    realm.request = realm.bryn.act("ask_staff", text="A ship")["request"]
    realm.cai_id = realm.cai.id
    realm.ranks = {"member": realm.dee, "staff": realm.sam, "owner": realm.ada}
    return realm


def stored(server, campaign):
    """The campaign's rows, and those of its tables."""
    its_tables = "SELECT id FROM campaign_records WHERE campaign_id = :id AND kind = 'tables'"
    queries = [
        *(f"SELECT * FROM campaign_{kind} WHERE campaign_id = :id" for kind in ("records", "history")),
        f"SELECT * FROM tables WHERE id IN ({its_tables})",
        f"SELECT * FROM entries WHERE table_id IN ({its_tables})",
    ]
    with closing(sqlite3.connect(server.db_path)) as database:
        return [database.execute(query, {"id": campaign}).fetchall() for query in queries]


def ask(scene, method, path, token, invite="wrong"):
    bodies = {
        "/preview": {"json": {"invite": invite}},
        "/members": {"json": {"invite": invite, "name": "Mal"}},
        "/sheet": {"json": NEW},
        "/scenario": {"json": {}},
        "/openings": {"json": {}},
        "/images": {"content": png()},
        "/discord/codes": {"json": {"purpose": "link"}},
        "/commands": {"json": {"id": "1", "action": "ask_staff", "args": {"text": "Hello"}}},
        "/tables": {"json": {"id": "1", "characters": [scene.squire]}},
        "/roster": {"content": "Name,Fighting\nJory,3\n"},
    }
    ids = {"member": scene.cai_id, "character": scene.aly, "table": scene.duel, "image": PORTRAIT}
    body = bodies.get(path, {}) if method == "POST" else {}
    headers = {"Authorization": f"Bearer {token}".strip()}
    return HTTP.request(method, scene.ada.url + path.format(**ids), headers=headers, **body)


@pytest.fixture
def routes(server, scene):
    served = {(method, path.removeprefix(C)) for method, path in all_routes(server) if path.startswith(C)}
    assert served <= ROUTES.keys(), "Say in ROUTES who may use each new route."
    return {route: least for route, least in ROUTES.items() if route in served}


def test_no_route_answers_a_stranger_another_campaigns_owner_a_tables_guest_or_a_revoked_link(
    server, scene, routes
):
    removed, replaced = scene.ada.invite("Rem", "staff"), scene.ada.invite("Rep", "staff")
    scene.ada.act("remove_member", member=removed.id)
    ok(scene.ada.post(f"/members/{replaced.id}/token"))
    guest = scene.tess.seat(scene.staged).invite("Wen", "spectator")
    outsiders = (new_campaign(server), new_table(server), guest, removed, replaced)
    old_invite = scene.ada.page["campaign"]["invite"]
    scene.ada.act("rotate_invite")
    not_tokens = ["", scene.ada.id, scene.ada.page["campaign"]["invite"]]
    before = stored(server, scene.ada.campaign)
    for token in [*not_tokens, *(one.token for one in outsiders)]:
        for (method, path), least in routes.items():
            reply = ask(scene, method, path, token, old_invite)
            assert reply.status_code == (403 if least == "invitation" else 401), (method, path)
            assert "Ask its owner" in reply.text or "ask for a new one" in reply.text
        assert scene.ada.holding(token or "none").seat(scene.duel).get().status_code == 401
    assert stored(server, scene.ada.campaign) == before


def test_each_route_is_for_its_rank_and_tells_anyone_below_it_why_not(server, scene, routes):
    invite = scene.ada.page["campaign"]["invite"]
    for (method, path), least in routes.items():
        before = stored(server, scene.ada.campaign)
        for rank in RANKS[: RANKS.index(least) if least in RANKS else 0]:
            reply = ask(scene, method, path, scene.ranks[rank].token)
            assert reply.status_code == 403, (method, path, rank)
            assert least in reply.json()["detail"]
        assert stored(server, scene.ada.campaign) == before
        token = scene.ranks[least].token if least in RANKS else ""
        assert ask(scene, method, path, token, invite).is_success, (method, path)


def test_each_command_is_for_its_rank_or_its_own_member_and_a_refusal_changes_nothing(server, scene):
    script = commands(scene)
    assert {action for _, action, _ in script} == ACTIONS.keys(), "Say who may send each new command."
    for who, action, args in script:
        sender = scene.ranks.get(who) or getattr(scene, who, None)
        below = RANKS[: RANKS.index(who)] if who in RANKS else RANKS
        before = stored(server, scene.ada.campaign)
        for refused in {scene.ranks[rank] for rank in below} - {sender}:
            reply = refused.send(action, **args)
            # A rank's refusal names the rank. Others may be about how things stand.
            assert reply.status_code in ((403,) if who in RANKS else (403, 409)), (action, reply.text)
            assert any(word in reply.json()["detail"] for word in WHY.get(who, ["."])), (action, reply.text)
        assert stored(server, scene.ada.campaign) == before, action
        if sender:
            sender.act(action, **args)
            assert stored(server, scene.ada.campaign) != before, action


def test_a_member_can_change_a_table_by_no_route_unless_they_referee_it(server, scene):
    scene.tess.act("bring", table=scene.staged, character=fighter(scene.sam, "Hal"))
    reads_secrets = ("/export", "/corrections")
    bodies = {"discord": {"url": None}, "commands": {"id": "1", "action": "rewind", "args": {"seq": 1}}}
    before = stored(server, scene.ada.campaign)
    for member in (scene.dee, scene.sam, scene.ada):
        for method, path in all_routes(server):
            changes = method != "GET" and not path.endswith(
                ("{table}/preview", "/seats", "/offer", "/images")
            )
            if path.startswith("/api/tables/{table}") and (changes or path.endswith(reads_secrets)):
                if member is scene.ada and (method == "DELETE" or path.endswith("/campaign")):
                    continue
                url = server.url + path.format(table=scene.staged, seat="seat-1")
                body = bodies.get(path.rpartition("/")[2], {})
                assert HTTP.request(method, url, json=body, headers=member.headers).status_code == 403, path
    assert stored(server, scene.ada.campaign) == before


def test_staff_who_are_demoted_lose_their_powers_at_once_even_at_a_closed_table(scene):
    scene.tess.act("close_table", table=scene.staged)
    assert scene.tess.seat(scene.staged).get("/export").is_success
    scene.ada.act("set_role", member=scene.tess.id, role="member")
    seat = scene.tess.seat(scene.staged)
    for reply in (
        seat.get("/export"),
        seat.send("rewind", seq=1),
        seat.delete(),
        scene.tess.get("/submissions"),
    ):
        assert reply.status_code == 403
    assert scene.tess.page["campaign"]["invite"] == ""
