import random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.campaigns import SKILLS, at_table, fighter, play_on, play_out, refusal
from tests.support.clients import HTTP, eventually, new_table, ok


def wound(staff, table, name, wounds):
    referee = staff.seat(table)
    return referee.act("correct", target=at_table(referee, name), field="wounds", value=wounds)


def wounds(member, character):
    return member.character(character)["values"]["wounds"]


def test_a_duel_needs_no_staff_and_its_result_goes_home(realm):
    bryn, cai = realm.bryn, realm.cai
    table = bryn.open(realm.aly, realm.orm, pace="post")
    card = realm.ada.card(table)
    assert (card["title"], card["referee"], card["role"]) == ("Aly Stone against Orm", None, "spectator")
    assert "has not ended" in refusal(cai.send("close_table", table=table), 403)
    assert play_out([bryn.seat(table), cai.seat(table)], random.Random(1))
    assert bryn.seat(table).snapshot()["table"]["campaign"]["closes_at"]
    cai.act("close_table", table=table)
    bryn.act("close_table", table=table)
    rows = [bryn.row(one) for one in (realm.aly, realm.orm)]
    assert [(row["table"], row["tally"]["played"]) for row in rows] == [(None, 1), (None, 1)]
    assert bryn.page["latest"]["recap"]
    assert bryn.seat(table).snapshot()["offers"] == []
    assert "has closed" in refusal(bryn.seat(table).send("say", text="Well fought"), 409)


def test_a_character_is_at_one_table_at_a_time(realm):
    table = realm.bryn.open(realm.aly, realm.orm, id="once")
    assert realm.bryn.open(realm.aly, realm.orm, id="once") == table
    again = refusal(realm.cai.send_open(realm.orm, realm.aly), 409)
    assert again == "Orm is at another table: “Aly Stone against Orm”."
    assert "keeps their sheet" in refusal(
        realm.sam.send("edit_character", character=realm.orm, values={}), 409
    )
    assert [row["table"] for row in realm.sam.roster()] == [table, table]


def test_a_declined_challenge_counts_for_nothing(realm):
    table = realm.bryn.open(realm.aly, realm.orm)
    realm.sam.act("referee_table", table=table)
    wound(realm.sam, table, "Orm", 1)
    realm.cai.act("decline", table=table)
    assert (wounds(realm.cai, realm.orm), realm.cai.row(realm.orm)["tally"]["played"]) == (0, 0)


def test_standing_aside_from_a_challenge_frees_both_characters(realm):
    table = realm.bryn.open(realm.aly, realm.orm, pace="post")
    seat = realm.cai.seat(table)
    offer = next(one for one in seat.snapshot()["offers"] if one["action"] == "stand_aside")
    seat.act("stand_aside", **offer["defaults"])
    eventually(lambda: realm.cai.card(table)["closed"])
    assert "Aly Stone has nobody to face" in seat.snapshot()["view"].values()
    rows = [realm.cai.row(one) for one in (realm.aly, realm.orm)]
    assert [(row["table"], row["tally"]["won"], row["tally"]["lost"]) for row in rows] == [(None, 0, 0)] * 2


def test_players_may_agree_to_close_an_unfinished_game(realm):
    table = realm.bryn.open(realm.aly, realm.orm)
    realm.bryn.act("agree_to_close", table=table)
    assert realm.cai.card(table)["agreed_to_close"] == ["Bryn"]
    assert not realm.cai.card(table)["closed"]
    realm.cai.act("agree_to_close", table=table)
    assert realm.cai.card(table)["closed"]


def test_rewinding_a_closed_table_takes_its_result_back(realm):
    sam = realm.sam
    table = sam.open(realm.aly, realm.orm)
    first = wound(sam, table, "Orm", 1)
    wound(sam, table, "Orm", 2)
    sam.act("close_table", table=table)
    assert wounds(sam, realm.orm) == 2
    assert "staff" in refusal(realm.cai.seat(table).send("rewind", seq=first), 403)
    seq = sam.seat(table).act("rewind", id="back", seq=first)
    assert sam.seat(table).act("rewind", id="back", seq=first) == seq
    assert (wounds(sam, realm.orm), sam.row(realm.orm)["table"]) == (0, table)
    sam.act("close_table", table=table)
    assert (wounds(sam, realm.orm), sam.row(realm.orm)["tally"]["played"]) == (1, 1)


@pytest.mark.parametrize("since", ["lent", "changed", "deleted"])
def test_reopening_is_refused_by_name_once_a_character_has_moved_on(realm, since):
    sam = realm.sam
    table = sam.open(realm.aly, realm.orm)
    sam.act("close_table", table=table)
    if since == "lent":
        sam.open(realm.orm)
    elif since == "changed":
        sam.act("edit_character", character=realm.orm, values={"mount": "Mule"})
    else:
        sam.act("delete_character", character=realm.orm)
    assert "cannot be reopened: Orm " in refusal(sam.send("reopen_table", table=table), 409)
    assert "cannot be reopened: Orm " in refusal(sam.seat(table).send("rewind", seq=1), 409)
    assert sam.row(realm.aly)["table"] is None


def test_a_deleted_table_sends_its_characters_home_first(realm):
    table = realm.sam.open(realm.aly, realm.orm)
    wound(realm.sam, table, "Aly Stone", 1)
    assert realm.bryn.seat(table).delete().status_code == 403
    assert realm.sam.seat(table).delete().status_code == 204
    assert (wounds(realm.bryn, realm.aly), realm.bryn.row(realm.aly)["table"]) == (1, None)
    assert realm.bryn.seat(table).get().status_code == 404


def test_a_rewind_cannot_take_a_latecomer_away(realm):
    table = realm.sam.open(realm.aly)
    realm.sam.act("bring", table=table, character=realm.orm, side=2)
    assert realm.cai.seat(table).snapshot()["you"]["role"] == "player"
    assert "Orm" in refusal(realm.sam.seat(table).send("rewind", seq=1), 409)


def test_a_removed_member_is_cut_off_and_their_character_still_comes_home(realm):
    table = realm.sam.open(realm.aly, realm.orm)
    wound(realm.sam, table, "Orm", 1)
    with realm.cai.seat(table).live() as line:
        realm.sam.act("remove_member", member=realm.cai.id)
        assert line.until(lambda message: message["type"] == "refusal")["problem"]["status"] == 401
    assert (realm.cai.get().status_code, realm.cai.seat(table).get().status_code) == (401, 401)
    realm.sam.act("close_table", table=table)
    assert (wounds(realm.sam, realm.orm), realm.sam.row(realm.orm)["member"]) == (1, None)


def test_a_removed_members_unapproved_character_stays_while_a_reopened_table_has_it(realm):
    sam = realm.sam
    sam.act("set_campaign", approval=False)
    table = sam.open(realm.aly, realm.orm)
    realm.bryn.seat(table).act("create_fighter", sheet=SKILLS | {"name": "Wyl"}, veteran=True)
    sam.act("set_campaign", approval=True)
    sam.act("close_table", table=table)
    sam.act("reopen_table", table=table)
    sam.act("remove_member", member=realm.bryn.id)
    sam.act("close_table", table=table)
    (wyl,) = sam.roster(q="Wyl")
    assert (wyl["status"], wyl["member"], wyl["table"]) == ("submitted", None, None)


def test_any_member_watches_and_a_socket_reconnects_when_they_take_a_seat(realm):
    table = realm.bryn.open(realm.aly, realm.orm)
    with realm.sam.seat(table).live() as line:
        assert line.first["you"]["role"] == "spectator"
        assert [seat["name"] for seat in line.first["seats"]] == ["Bryn", "Cai"]
        assert "only watching" in refusal(realm.sam.seat(table).send("pause"), 403)
        realm.bryn.seat(table).act("say", text="En garde")
        line.until(lambda message: "En garde" in str(message))
        realm.sam.act("referee_table", table=table)
        with pytest.raises(ConnectionClosed):
            line.until(lambda message: False)
    assert realm.sam.seat(table).snapshot()["you"]["role"] == "referee"
    realm.ada.act("set_role", member=realm.sam.id, role="member")
    assert realm.sam.seat(table).snapshot()["you"]["role"] == "spectator"


def test_staff_who_play_at_a_table_are_only_players_there(realm):
    ada, hal = realm.ada, fighter(realm.ada, "Hal")
    spy = fighter(realm.sam, "Varys", keep="staff", options={"offstage": True, "npc": True})
    table = realm.sam.open(hal, realm.orm, spy)
    assert ada.seat(table).snapshot()["you"]["role"] == "player"
    assert [one["name"] for one in ada.card(table)["characters"]] == ["Hal", "Orm"]
    assert ada.row(spy)["table"] is None
    for action in ("referee_table", "delete_table"):
        assert "only other staff" in refusal(ada.send(action, table=table), 403)
    assert "only other staff" in refusal(ada.send("close_table", table=table, discard=True), 403)
    assert "only other staff" in refusal(ada.send("assign", character=realm.orm, member=ada.id), 403)
    assert "secrets" in refusal(ada.post(f"/members/{realm.sam.id}/token"), 403)
    assert ada.seat(table).get("/export").status_code == 403


def test_a_referee_cannot_turn_player_and_nobody_claims_anothers_character(realm):
    table = realm.sam.open(realm.aly, realm.orm)
    assert "knows its secrets" in refusal(
        realm.ada.send("assign", character=realm.orm, member=realm.sam.id), 409
    )
    cai, orm = realm.cai.seat(table), at_table(realm.cai.seat(table), "Orm")
    cai.act("hand_over", character=orm, to="autopilot")
    assert "not free" in refusal(realm.bryn.seat(table).send("claim", character=orm), 409)
    cai.act("claim", character=orm)


def test_a_replaced_link_stops_working_everywhere(realm):
    table = realm.sam.open(realm.aly, realm.orm)
    renewed = realm.bryn.holding(ok(realm.ada.post(f"/members/{realm.bryn.id}/token"))["token"])
    assert (realm.bryn.get().status_code, realm.bryn.seat(table).get().status_code) == (401, 401)
    assert renewed.seat(table).snapshot()["you"]["name"] == "Bryn"


def test_play_on_keeps_the_seats_and_their_links(server):
    dm = new_table(server, title="The Salt Marsh")
    bryn, watcher = dm.invite("Bryn"), dm.invite("Wen", "spectator")
    bryn.take("take_hunter")
    hunter, old_invite = bryn.snapshot()["cast"][0]["name"], ok(dm.get("/invites"))["player"]
    assert "Only whoever started" in refusal(bryn.post("/campaign"), 403)
    ada = play_on(dm)
    assert play_on(dm).campaign == ada.campaign
    member = ada.holding(bryn.token)
    assert [(row["name"], row["table"]) for row in member.page["characters"]] == [(hunter, dm.table)]
    assert (ada.holding(watcher.token).get().status_code, watcher.get().status_code) == (401, 200)
    late = HTTP.post(f"{dm.url}/seats", json={"invite": old_invite, "name": "Cai"})
    assert "campaign’s invitation" in refusal(late, 403)

    ada.act("close_table", table=dm.table)
    following = member.open(follows=dm.table)
    assert ada.open(follows=dm.table) == following == bryn.snapshot()["table"]["campaign"]["next"]
    seen = member.seat(following).snapshot()
    assert [(seat["name"], seat["role"]) for seat in seen["seats"]] == [
        ("Ada", "referee"),
        ("Bryn", "player"),
    ]
    assert [(one["name"], one["seat"]) for one in seen["cast"]] == [(hunter, seen["you"]["seat"])]


def test_deleting_a_campaign_deletes_its_tables(realm):
    table = realm.sam.open(realm.aly, realm.orm)
    assert "owner" in refusal(realm.sam.delete(), 403)
    assert realm.ada.delete().status_code == 204
    assert (realm.ada.get().status_code, realm.sam.seat(table).get().status_code) == (404, 404)
