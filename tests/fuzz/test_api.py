"""Odd commands at a real server, and tampered exports imported into it and played on."""

import json
import random

import pytest

from tests.fuzz.mangling import EFFORT, NUMBERS, TEXTS, mangled_bytes, tamper
from tests.support.clients import HTTP, Guest, command, new_table, ok
from wyrmtable.games import GAME_IDS
from wyrmtable.tables.commands import TABLE_ACTIONS


def play(guest, rng, steps):
    for _ in range(steps):
        offers = [offer for offer in survived(guest.get()).get("offers", []) if offer["enabled"]]
        if not offers:
            return
        offer = rng.choices(offers, [8 if offer.get("likely") else 1 for offer in offers])[0]
        survived(guest.send(offer["action"], **offer["defaults"]))


def survived(response):
    assert response.status_code < 500, (response.request.url, response.request.content[:300])
    return response.json()


@pytest.mark.parametrize("game", GAME_IDS)
def test_commands_with_odd_arguments_and_dice_are_taken_or_refused(server, game):
    rng, dm = random.Random(game), new_table(server, game=game, quickstart=True)
    bryn = dm.invite("Bryn")
    # Bryn's seat has to last.
    actions = sorted(TABLE_ACTIONS.keys() - {"remove_seat", "pause"})
    for _ in range(15 * EFFORT):
        guest = rng.choice([dm, bryn])
        play(guest, rng, 1)
        values = [*NUMBERS, *TEXTS, None, True, [], {}, [{}], {"name": "Mal"}]
        action = rng.choice(actions)
        args = {name: rng.choice(values) for name in TABLE_ACTIONS[action].__struct_fields__}
        survived(
            guest.post(
                "/commands",
                {"id": rng.choice(["\0", ""]) + str(rng.random()), "action": action, "args": args},
            )
        )
        if offers := [offer for offer in survived(guest.get())["offers"] if offer.get("defaults")]:
            offer = rng.choice(offers)
            tamper(rng, offer["defaults"])
            dice = rng.choice([None, None, rng.choices([*NUMBERS, *TEXTS, "7S"], k=2)])
            survived(
                guest.post("/commands", command(offer["action"], dice=dice) | {"args": offer["defaults"]})
            )


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_tampered_export_is_refused_or_can_be_opened_and_played_on_with_no_error(server, game):
    rng, files, statuses = random.Random(game), [], set()
    for solo in (False, True):
        owner = new_table(server, game=game, quickstart=True, solo=solo)
        play(owner, rng, 8)
        files.append(owner.get("/export").content)
    for _ in range(12 * EFFORT):
        file = rng.choice(files)
        if rng.random() < 0.1:
            file = mangled_bytes(rng, file)
        else:
            export = json.loads(file)
            tamper(rng, rng.choice([export, export["state"], export["state"]]))
            file = json.dumps(export)
        reply = HTTP.post(f"{server.url}/api/tables/import", content=file)
        statuses.add(reply.status_code)
        if reply.is_success:
            owner = Guest(server.url, ok(reply)["table"], ok(reply)["token"])
            with owner.live() as line:
                assert line.first.get("problem", {}).get("status", 200) < 500
                play(owner, rng, 4)
                survived(owner.post("/seats", {"invite": ok(reply)["invite"], "name": "Cai"}))
                for action, args in ("move_on", {}), ("undo", {}), ("rewind", {"seq": 1}):
                    survived(owner.send(action, **args))
                    path = rng.choice(
                        ["log", "corrections", "export", "chronicle", "replay", "sheets", "summary"]
                    )
                    survived(owner.get(f"/{path}"))
    assert statuses <= {201, 400, 409}
    assert 201 in statuses
