"""Handouts: who has them, what is told of them, and what is kept."""

import json

from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.packs import Writer, new_pack
from tests.support.pictures import fetch, upload
from wyrmtable.formats.markdown import as_html
from wyrmtable.integrations.discord.story import lines_of
from wyrmtable.storage import Store
from wyrmtable.tables.notifications import messages_about

LETTER = "Come **alone**, Hushed one.\n\n" + "Tell nobody. " * 100 + "Farewell."


def titles(guest):
    return [one["title"] for one in guest.snapshot()["handouts"]]


def everything(guest):
    return "".join(guest.get(path).text for path in ("", "/log", "/chronicle", "/chronicle.md", "/replay"))


def test_a_private_handout_reaches_its_seats_and_later_others(dm):
    bryn, cai, tv = dm.invite("Bryn"), dm.invite("Cai"), dm.invite("TV", "spectator")
    letter = {"title": "Hushed letter", "text": LETTER, "image": upload(dm)}
    number = dm.act("show_handout", **letter, to=[bryn.seat])
    assert ok(bryn.get(f"/handouts/{number}")) == letter
    assert "Come alone, Hushed one." in bryn.texts()[-1]
    assert "Farewell" not in bryn.get().text
    assert "<strong>alone</strong>" in bryn.get("/chronicle").text
    assert "Farewell" in bryn.get("/chronicle.md").text
    assert "Hushed" not in everything(cai) + everything(tv) + bryn.get("/chronicle", secrets=False).text
    assert [cai.get(f"/handouts/{number}").status_code, fetch(cai, letter["image"]).status_code] == [404, 404]

    dm.act("show_handout", **letter, to=[cai.seat])
    assert [one["to"] for one in dm.snapshot()["handouts"]] == [[bryn.seat, cai.seat]]
    assert [one["to"] for one in cai.snapshot()["handouts"]] == [[cai.seat]]
    assert fetch(cai, letter["image"]).status_code == 200
    dm.act("show_handout", **letter)
    assert titles(tv) == titles(dm.invite("Late")) == ["Hushed letter"]
    assert bryn.get("/chronicle.md").text.count("Farewell") == 1


def test_a_handout_outlasts_a_rewind_until_it_is_taken_back(dm):
    bryn, image = dm.invite("Bryn"), upload(dm)
    number = dm.act("show_handout", title="A map", text=LETTER, image=image)
    dm.act("rewind", seq=1)
    assert titles(bryn) == ["A map"]
    assert bryn.send("withdraw_handout", handout=number).status_code == 403
    dm.act("withdraw_handout", handout=number)
    assert (titles(bryn), fetch(bryn, image).status_code) == ([], 404)
    assert "Farewell" not in everything(bryn)


def test_only_whoever_presides_shows_one_and_only_to_seats_that_exist(server, dm):
    assert dm.invite("Bryn").send("show_handout", title="Mine").status_code == 403
    refusals = [dm.send("show_handout", title="A", to=to).status_code for to in ([], ["seat-9"])]
    assert (refusals, titles(dm)) == ([400, 404], [])
    solo = new_table(server, solo=True)
    solo.act("show_handout", title="Mine")
    assert titles(solo) == ["Mine"]


def test_discord_is_told_a_public_handout_whole_and_a_private_one_not_at_all(server, dm):
    dm.act("show_handout", title="Secret", text="Burn this", to=[dm.invite("Bryn").seat])
    dm.act("show_handout", title="Decree", text=f"@everyone {LETTER}")
    store = Store(server.db_path)
    table = store.load(dm.table)
    entries = list(store.entries(dm.table, 0, table.seq))
    store.close()
    by_bot = [line.text for entry in entries for line in lines_of(table, entry)]
    by_webhook = [post.text for post in messages_about(table, table, entries, 0, lapsed=False)]
    for told in map(" ".join, (by_bot, by_webhook)):
        assert all(words in told for words in ("Decree", "\\@everyone Come alone", "Farewell"))
        assert "Secret" not in told
        assert "Burn" not in told


def test_an_export_keeps_handouts(server, dm):
    image = upload(dm)
    number = dm.act("show_handout", title="Decree", text=LETTER, image=image)
    made = ok(HTTP.post(f"{server.url}/api/tables/import", content=dm.get("/export").content))
    copy, picture = Guest(server.url, made["table"], made["token"]), fetch(dm, image).content
    dm.delete()
    assert ok(copy.get(f"/handouts/{number}"))["text"] == LETTER
    assert fetch(copy, image).content == picture


def test_players_read_a_packs_house_rules_and_only_the_referee_the_rest(server):
    writer = new_pack(server).write(
        author="Ada", house_rules="No ties", notes="Hushed note", handouts=[{"title": "Hushed letter"}]
    )
    dm = writer.table()
    assert json.dumps(ok(dm.get("/prepared"))).count("Hushed") == 2
    for guest in (dm.invite("Bryn"), writer.player().table(solo=True)):
        prepared = ok(guest.get("/prepared"))
        assert (prepared["author"], prepared["house_rules"]) == ("Ada", "No ties")
        assert "Hushed" not in json.dumps(prepared)


def test_saving_to_a_pack_keeps_the_handouts_with_their_pictures(server, dm):
    image = upload(dm)
    dm.act("show_handout", title="Letter", text=LETTER, image=image)
    dm.act("show_handout", title="Letter", text="Another")
    writer = Writer(server.url, **ok(dm.post("/pack", {})))
    dm.delete()
    assert writer.draft["handouts"] == [
        {"title": "Letter", "text": LETTER, "image": image},
        {"title": "Letter 2", "text": "Another", "image": ""},
    ]
    assert fetch(writer, image).status_code == 200


def test_a_short_text_makes_no_vast_table():
    text = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 13
    assert len(as_html(text)) < 3 * len(text)


def test_markdown_is_inert(server):
    text = (
        "<script>x()</script> <img src=x onerror=x()>\n\n![a](https://a.example/b.png) [b](javascript:x())"
        " [c](data:text/html,x) [d](#/seat/x) [e](//a.example) <javascript:x()>\n\n|a|\n|-:|\n|*b*|"
    )
    html = ok(HTTP.post(f"{server.url}/api/markdown", json={"text": text}))["html"]
    assert not any(mark in html for mark in ("<script", "<img", "style="))
    assert (
        html.count("<a ") == html.count('href="https://a.example/b.png" target="_blank" rel="noopener') == 1
    )
    assert "<td><em>b</em></td>" in html
