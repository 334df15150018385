"""A campaign's tables that are made from packs, and what a link to play keeps from them."""

from pathlib import Path

import pytest

from tests.support.campaigns import hero, new_campaign, play_on, refusal
from tests.support.clients import ok
from tests.support.packs import named, new_pack
from wyrmtable.games import GAME_IDS
from wyrmtable.storage import Store


def stored(server, table):
    store = Store(server.db_path)
    try:
        return store.load(table)
    finally:
        store.close()


def after(member, table, **plan):
    member.act("close_table", table=table)
    return member.open(follows=table, **plan)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_table_pins_its_pack_and_the_next_inherits_it_unless_told_otherwise(server, game):
    ada, writer = new_campaign(server, game, approval=False), new_pack(server, game, ready_made=True)
    writer.write(notes="As it was")
    choices = ok(ada.post("/openings", named(writer)))
    first = ada.open(
        hero(ada.invite("Bryn"), game), **named(writer), layout=choices["openings"][-1]["layout"]
    )
    writer.write(notes="Changed").delete()
    assert ok(ada.post("/openings", {"follows": first})) == choices
    second = after(ada, first)
    third = after(ada, second, layout=choices["openings"][-1]["layout"])
    assert [stored(server, one).pack.notes for one in (first, second, third)] == ["As it was"] * 3
    assert stored(server, after(ada, third, pack="")).pack is None
    files = Path(server.db_path).parent.glob("tables.db*")
    assert not any(writer.token.encode() in file.read_bytes() for file in files)


def test_the_campaigns_rulings_win_but_a_dragon_that_it_leaves_alone_is_the_packs(server):
    ada = new_campaign(server, "cabour", rulings={"near": 5, "dragon_attack": 9})
    writer = new_pack(server, "cabour").write(
        rulings={"near": 7, "close": 1, "dragon_attack": 1, "dragon_hp": 60}
    )
    first = ada.open(**named(writer))
    for table in (first, after(ada, first)):
        rulings = ada.seat(table).snapshot()["table"]["rulings"]
        assert [rulings[name] for name in ("near", "close", "dragon_attack", "dragon_hp")] == [5, 2, 9, 60]


def test_only_staff_with_the_writers_token_open_a_table_from_a_finished_pack_of_the_game(server):
    ada, writer = new_campaign(server, "cabour", approval=False), new_pack(server, "cabour")
    bryn = ada.invite("Bryn")
    assert "staff" in refusal(bryn.send_open(hero(bryn), **named(writer)), 403)
    for path, body in (("/tables", {"id": "a"}), ("/openings", {}), ("/scenario", {})):
        assert "for playing" in refusal(ada.post(path, body | named(writer.player())), 403)
        assert "another game" in refusal(ada.post(path, body | named(new_pack(server, "reign"))), 400)
    assert "not both" in refusal(ada.send_open(**named(writer), scenario="party_size = 1"), 400)
    assert "mistake" in refusal(ada.send_open(**named(writer.write(handouts=[{"title": ""}]))), 409)


def test_a_sealed_table_stays_sealed_as_a_campaign_and_so_does_the_next(server):
    solo = new_pack(server, "cabour").write(notes="Hushed").player().table("Bryn", solo=True)
    assert "link to play" in refusal(solo.get("/export"), 403)
    bryn = play_on(solo)
    ally = bryn.invite("Ally", role="staff")
    assert "only the autopilot" in refusal(ally.send("referee_table", table=solo.table), 403)
    second = after(ally, solo.table)
    assert bryn.seat(second).snapshot()["table"]["sealed"]
    assert stored(server, second).pack.notes == "Hushed"
    assert "only the autopilot" in refusal(ally.send("referee_table", table=second), 403)
    assert ok(ally.post("/openings", {"follows": second}))["openings"] == []
    assert "link to play" in refusal(ally.post("/scenario", {"follows": second}), 403)
    assert "link to play" in refusal(ally.send_open(follows=second, layout={"party_size": 2}), 403)
