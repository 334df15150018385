"""A campaign's tampered export, and its commands with odd arguments, at a real server."""

import json
import random

import pytest

from tests.fuzz.mangling import EFFORT, NUMBERS, TEXTS, mangled_bytes, tamper
from tests.fuzz.test_api import play, survived
from tests.support.campaign_files import exported, packed, parts_of, send_import
from tests.support.campaigns import Member, new_campaign
from wyrmtable.campaigns.commands import ACTIONS
from wyrmtable.games import GAME_IDS, find_game


def under_way(server, game, rng):
    """A campaign with a closed table, an open one and a request."""
    ada = new_campaign(server, game, approval=False)
    members = [ada.invite("Bryn"), ada.invite("Cai")]
    names = find_game(game).characters.ready_made
    party = [
        one.act("submit", ready_made=name)["character"] for one, name in zip(members, names, strict=False)
    ]
    members[0].act("ask_staff", text="A boon", character=party[0])
    ada.act("close_table", table=ada.open(*party))
    play(ada.seat(ada.open(*party)), rng, 3)
    return ada, members


def use(owner, rng):
    for path in ("", "/members", "/submissions", "/requests", "/history", f"/members/{owner.id}/dice"):
        survived(owner.get(path))
    for row in survived(owner.get("/characters")).get("characters", []):
        survived(owner.get(f"/characters/{row['id']}"))
        survived(owner.get(f"/characters/{row['id']}/page"))
    for card in survived(owner.get("/tables")).get("tables", []):
        play(owner.seat(card["id"]), rng, 1)
        survived(owner.send("close_table", table=card["id"]))
        survived(owner.send("reopen_table", table=card["id"]))
        survived(owner.send_open(follows=card["id"]))
    assert all(owner.get(path).status_code < 500 for path in ("/export", "/roster"))


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_tampered_export_is_refused_or_can_be_used_with_no_error(server, game):
    rng, statuses = random.Random(game), set()
    file = exported(under_way(server, game, rng)[0])
    for attempt in range(6 * EFFORT):
        parts = parts_of(file)
        manifest = json.loads(parts["campaign.json"])
        history = [json.loads(line) for line in parts["history.jsonl"].splitlines()]
        if attempt:
            tamper(rng, rng.choice([manifest, manifest, manifest["characters"], history]))
        parts["campaign.json"] = json.dumps(manifest)
        parts["history.jsonl"] = "\n".join(map(json.dumps, history))
        reply = send_import(server.url, mangled_bytes(rng, file) if attempt % 6 == 5 else packed(parts))
        statuses.add(reply.status_code)
        if reply.is_success:
            use(Member(server.url, reply.json()["campaign"], reply.json()["token"]), rng)
    assert statuses <= {201, 400, 409}
    assert 201 in statuses


@pytest.mark.parametrize("game", GAME_IDS)
def test_commands_with_odd_arguments_are_taken_or_refused(server, game):
    rng = random.Random(game)
    ada, members = under_way(server, game, rng)
    ids = {
        "member": [one.id for one in members],
        "character": [row["id"] for row in ada.roster()],
        "table": [card["id"] for card in ada.all_of("/tables", "tables")],
    }
    odd = [*NUMBERS, *TEXTS, None, True, [], {}, [{}], {"name": "Mal"}]
    for _ in range(40 * EFFORT):
        action = rng.choice(sorted(ACTIONS))
        names = [name for name in ACTIONS[action].__struct_fields__ if name in ids or rng.random() < 0.5]
        args = {name: rng.choice(ids.get(name, odd) if rng.random() < 0.9 else odd) for name in names}
        survived(
            rng.choice([ada, ada, *members]).post(
                "/commands", {"id": str(rng.random()), "action": action, "args": args}
            )
        )
    use(ada, rng)
