"""Universal VTT files, at a table and in a pack."""

from tests.support.clients import new_table, ok
from tests.support.packs import Writer, new_pack
from tests.support.pictures import fetch, png, upload
from tests.support.vtt import send_map, vtt
from wyrmtable.formats.pictures import read_picture

WALLED = vtt((30, 9), (2, 1), walls=[[(4, 2), (8, 2)]])


def test_a_table_is_played_on_a_map_at_once_and_saved_to_a_pack(server):
    referee = new_table(server, game="cabour", quickstart=True)
    player = referee.invite("Bryn")
    assert ok(send_map(referee, WALLED)) == {"width": 30, "height": 9}
    view = player.snapshot()["view"]
    assert (view["rows"][1], view["secrets"]) == ("..rrrr" + "." * 24, None)
    assert fetch(player, view["backdrop"]["image"]).status_code == 200
    referee.act("begin")
    assert player.snapshot()["view"]["round"] == 1
    made = ok(referee.post("/pack", {}))
    writer = Writer(server.url, made["pack"], made["token"])
    assert (writer.draft["map"]["rows"], writer.findings()) == (view["rows"], {})
    assert fetch(writer, view["backdrop"]["image"]).status_code == 200


def test_a_refused_map_changes_and_stores_nothing(server):
    referee, begun = (new_table(server, game="cabour", quickstart=True) for _ in range(2))
    begun.act("begin")
    picture = png("teal")
    refusals = [
        (referee.invite("Bryn"), vtt(picture=picture), 403, "Only the referee"),
        (referee, vtt((61, 9), picture=picture), 400, "from 8 to 60"),
        (begun, vtt(picture=picture), 409, "has begun"),
        (new_table(server), vtt(picture=picture), 409, "not played on a map"),
    ]
    for sender, data, status, words in refusals:
        before, reply = sender.snapshot(), send_map(sender, data)
        assert (reply.status_code, sender.snapshot()) == (status, before)
        assert words in reply.json()["detail"]
        assert fetch(sender, read_picture(picture, "map").id).status_code == 404


def test_a_pack_is_given_a_maps_fields_to_save(server):
    writer = new_pack(server, "cabour")
    before, reply = writer.draft, ok(send_map(writer, WALLED))
    assert (reply["width"], reply["height"], writer.draft) == (30, 9, before)
    assert send_map(writer.player(), WALLED).status_code == 403
    player = writer.write(**reply["fields"]).player().table(solo=True)
    view = player.snapshot()["view"]
    assert view["rows"][1].startswith("..rrrr.")
    assert fetch(player, view["backdrop"]["image"]).status_code == 200


def test_a_backdrop_is_a_picture_that_the_referee_has_sent(server):
    referee = new_table(server, game="cabour")
    player, image = referee.invite("Bryn"), upload(referee)
    assert referee.send("set_map", width=9, height=9, backdrop={"image": "0" * 32}).status_code == 404
    assert fetch(player, image).status_code == 404
    referee.act("set_map", width=9, height=9, backdrop={"image": image, "left": 0.1})
    assert (fetch(player, image).status_code, player.snapshot()["view"]["backdrop"]["left"]) == (200, 0.1)
