"""A character's portrait on the roster, at a table and home again."""

from tests.support.campaigns import Member, at_table, fighter, new_campaign, play_on, refusal
from tests.support.clients import HTTP, new_table, ok
from tests.support.packs import blob_count
from tests.support.pictures import fetch, png, upload


def test_a_portrait_is_lent_to_a_table_and_brought_home(realm):
    first = upload(realm.bryn, png("red"))
    assert fetch(realm.cai, first).status_code == 404
    refusal(realm.cai.send("set_portrait", character=realm.orm, image=first), 404)
    refusal(realm.bryn.send("set_portrait", character=realm.orm, image=first), 403)
    realm.bryn.act("set_portrait", character=realm.aly, image=first)
    assert realm.cai.row(realm.aly)["portrait"] == first

    table = realm.sam.open(realm.aly, realm.orm)
    bryn, cai = realm.bryn.seat(table), realm.cai.seat(table)
    assert fetch(cai, first).status_code == 200
    second, orms = upload(bryn, png("green")), upload(realm.cai, png("blue"))
    bryn.act("set_portrait", character=at_table(bryn, "Aly Stone"), image=second)
    realm.cai.act("set_portrait", character=realm.orm, image=orms)
    assert fetch(bryn, orms).status_code == 200

    realm.sam.act("close_table", table=table)
    assert [realm.ada.row(one)["portrait"] for one in (realm.aly, realm.orm)] == [second, orms]
    assert [fetch(realm.cai, one).status_code for one in (first, second)] == [404, 200]


def test_a_hidden_characters_portrait_is_secret(realm):
    lurker, image = fighter(realm.sam, "Lurker", keep="staff"), upload(realm.sam, png("black"))
    realm.sam.act("edit_character", character=lurker, values={"offstage": True})
    before = realm.bryn.history()
    realm.sam.act("set_portrait", character=lurker, image=image)
    table = realm.sam.open(realm.aly, lurker)
    holders = (realm.ada, realm.sam.seat(table), realm.bryn, realm.bryn.seat(table))
    assert [fetch(one, image).status_code for one in holders] == [200, 200, 404, 404]
    assert "portrait" not in str(realm.bryn.history()[len(before) :])


def test_a_portrait_goes_with_its_character_or_its_campaign(server):
    before, ada = blob_count(server.db_path), new_campaign(server)
    characters = [fighter(ada, name) for name in ("Aly", "Orm", "Twin")]
    for character, colour in zip(characters, ("teal", "plum", "plum"), strict=True):
        ada.act("set_portrait", character=character, image=upload(ada, png(colour)))
    for character in characters[:2]:
        ada.act("delete_character", character=character)
        assert blob_count(server.db_path) == before + 1
    ada.delete()
    assert blob_count(server.db_path) == before


def test_an_export_keeps_portraits(server, realm):
    image = upload(realm.bryn, png("orchid"))
    realm.bryn.act("set_portrait", character=realm.aly, image=image)
    file, picture = realm.ada.get("/export").content, fetch(realm.ada, image).content
    realm.ada.delete()
    made = ok(HTTP.post(f"{server.url}/api/campaigns/import", content=file))
    assert fetch(Member(server.url, made["campaign"], made["token"]), image).content == picture


def test_a_table_that_becomes_a_campaign_brings_its_portraits(server):
    dm = new_table(server)
    bryn = dm.invite("Bryn")
    bryn.take("take_hunter")
    image, hunter = upload(bryn), next(one for one in bryn.snapshot()["cast"] if one["playable"])
    bryn.act("set_portrait", character=hunter["id"], image=image)
    owner = play_on(dm)
    assert [row["portrait"] for row in owner.roster()] == [image]
    assert fetch(owner, image).status_code == 200
