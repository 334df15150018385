"""Who may do what. The routes come from the server's own description, so a new one is held to this too."""

import re

import pytest

from tests.support.clients import HTTP, Guest, all_routes, new_table, ok
from tests.support.server import environment, seeded_server

KEY = "speak, friend"
BY_INVITATION = {"/api/tables/{table}/preview", "/api/tables/{table}/seats"}
BODIES = {
    "commands": {"id": "1", "action": "say", "args": {"text": "Hello"}},
    "discord": {"url": None},
    "offer": {
        "action": "create_hunter",
        "args": {"name": "Mal", "goal": "Gold", "body": 1, "wits": 0, "soul": 0},
    },
    "preview": {"invite": "wrong"},
    "seats": {"invite": "wrong", "name": "Mal"},
}
OPEN_POSTS = {"/api/qr", "/api/markdown"}


def routes(server):
    """Those of a campaign are in `tests/campaigns/test_access.py`, and a pack's in `test_packs.py`."""
    return [route for route in all_routes(server) if not re.search("{campaign}|{pack}", route[1])]


def ask(server, method, path, table="", headers=None):
    url = server.url + path.format(
        table=table, seat="seat-2", game="reign", character="hunter-1", image="0" * 32, handout=1
    )
    body = BODIES.get(path.rpartition("/")[2], {}) if method == "POST" else None
    return HTTP.request(method, url, json=body, headers=headers)


def test_no_route_of_a_table_answers_a_stranger_another_tables_referee_or_a_revoked_link(server, dm):
    replaced, removed = dm.invite("Bryn"), dm.invite("Cai")
    ok(dm.post(f"/seats/{replaced.seat}/token"))
    dm.act("remove_seat", seat=removed.seat)
    tokens = ["", new_table(server).token, replaced.token, removed.token, ok(dm.get("/invites"))["player"]]
    before = dm.snapshot()
    at_table = [route for route in routes(server) if "{table}" in route[1]]
    assert len(at_table) > 10
    for token in tokens:
        for method, path in at_table:
            reply = ask(server, method, path, dm.table, {"Authorization": f"Bearer {token}".strip()})
            assert reply.status_code == (403 if path in BY_INVITATION else 401), (method, path)
        with Guest(server.url, dm.table, token).live() as line:
            assert line.first["problem"]["status"] == 401
    assert dm.snapshot() == before


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_only_whoever_runs_a_table_can_change_it_by_any_route_but_commands(server, dm, role):
    guest = dm.invite("Bryn", role)
    before = dm.snapshot()
    # A player may try out a sheet or send a picture, which changes nothing.
    allowed = ("/commands", "/offer", "/images") if role == "player" else ("/commands",)
    for method, path in routes(server):
        if "{table}" in path and not path.endswith(allowed) and (method != "GET" or "export" in path):
            reply = ask(server, method, path, dm.table, {"Authorization": f"Bearer {guest.token}"})
            assert reply.status_code == 403, (method, path)
    assert dm.snapshot() == before


def test_a_player_cannot_send_what_another_seat_is_offered(dm):
    bryn, cai = dm.invite("Bryn"), dm.invite("Cai")
    dm.take("choose_dragon")
    for player in (bryn, cai):
        player.take("take_hunter")
    before = bryn.snapshot()
    theirs = [offer for offer in before["offers"] if offer["enabled"] and offer["action"] == "face_fury"]
    assert theirs
    for offer in theirs:
        assert cai.send(offer["action"], **offer["defaults"]).status_code == 403
    for action, args in ("set_away", {"away": True}), ("remove_seat", {}):
        assert cai.send(action, seat=bryn.seat, **args).status_code == 403
    assert bryn.snapshot() == before


def test_replaced_invitations_stop_working_for_good_and_seats_are_kept(own_server):
    dm = new_table(own_server)
    bryn, old = dm.invite("Bryn"), ok(dm.get("/invites"))
    new = ok(dm.post("/invites"))
    dm.act("rewind", seq=1)
    own_server.restart()
    for role in ("player", "spectator"):
        assert dm.post("/seats", {"invite": old[role], "name": "Mal"}).status_code == 403
        assert ok(dm.post("/preview", {"invite": new[role]}))["role"] == role
    assert "Ada replaces the invitations. The old ones no longer work." in bryn.texts()


@pytest.mark.slow
def test_a_key_is_needed_for_every_post_away_from_a_table_and_for_nothing_at_one(tmp_path):
    options = ("--no-browser", "--limit", "wrong_keys_per_hour=20")
    with seeded_server(tmp_path / "t.db", options=options, env=environment(WYRMTABLE_KEY=KEY)) as server:
        assert ok(HTTP.get(f"{server.url}/api/server"))["keyed"] is True
        for method, path in routes(server):
            if method == "POST" and "{table}" not in path and path not in OPEN_POSTS:
                for headers in ({}, {"Wyrmtable-Key": KEY.upper()}):
                    reply = ask(server, method, path, headers=headers)
                    assert (reply.status_code, reply.json()["type"]) == (403, "urn:wyrmtable:key-needed"), (
                        path
                    )
                assert ask(server, method, path, headers={"Wyrmtable-Key": KEY}).status_code == 400, path
        body = {"game": "why-dragon", "name": "Ada"}
        made = ok(HTTP.post(f"{server.url}/api/tables", json=body, headers={"Wyrmtable-Key": KEY}))
        Guest(server.url, made["table"], made["token"]).invite("Bryn").act("say", text="No key here.")

        def tried(key, address):
            headers = {"Wyrmtable-Key": key, "X-Forwarded-For": address}
            return HTTP.get(f"{server.url}/api/key", headers=headers).status_code

        assert [tried(f"guess {n}", "192.0.2.1") for n in range(21)] == [403] * 20 + [429]
        assert (tried(KEY, "192.0.2.1"), tried(KEY, "192.0.2.2")) == (429, 204)
        assert not re.search("speak|guess", server.output, re.IGNORECASE)


def test_another_sites_page_cannot_make_a_table(server):
    body, headers = {"game": "why-dragon", "name": "Mal"}, {"Sec-Fetch-Site": "cross-site"}
    assert HTTP.post(f"{server.url}/api/tables", json=body, headers=headers).status_code == 403
    assert HTTP.get(f"{server.url}/", headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/static/icon.svg", "/api/games", "/nowhere", "/api/tables/none"])
def test_every_reply_has_a_policy_that_allows_only_the_servers_own_files(server, path):
    policy = HTTP.get(server.url + path).headers["Content-Security-Policy"]
    rules = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert rules["object-src"] == rules["frame-ancestors"] == rules["base-uri"] == ["'none'"]
    assert rules["default-src"] == ["'self'"]
    assert {source for sources in rules.values() for source in sources} == {
        "'self'",
        "'none'",
        "data:",
        "blob:",
    }
