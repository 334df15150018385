"""The chronicle, the replay and the sheets, over HTTP."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from tests.support.clients import HTTP, Guest, new_table, ok

MARKUP = [
    "War & Dragons",
    "Fáfnir",
    "O'Orm",
    "a/b?#%",
    "<b>x</b>",
    "🐉",
    "&amp; &#35;",
    "**bold** _x_ `y` ~~z~~",
    "[a](b) ![c](d)",
    "# one",
    "- two",
    "3. three",
    "4) four",
    "+ five",
    "> six",
    "===",
    "---",
    "a \\",
    "x #",
    "www.example.com <http://example.com> a|b",
]


def hunter(dm, player, name):
    seat = dm.invite(player)
    seat.act("create_hunter", name=name, goal="Glory", body=1, wits=0, soul=0)
    return seat


def story(seat, **choices):
    response = seat.get("/chronicle.md", **choices)
    assert response.headers["content-type"] == "text/markdown; charset=utf-8"
    return response.text


def as_html(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def test_the_chronicle_has_a_cast_chapters_speech_and_rolls_but_no_bookkeeping_or_undone_play(dm):
    bryn = hunter(dm, "Bryn", "Sigurd")
    dm.take("frame_scene", place="The ford")
    bryn.act("say", text="Stand fast.", character=bryn.snapshot()["cast"][0]["id"])
    kept = bryn.take("face_fury", dice=[6, 5])
    dm.act("dm_move", move="soar", words="A false start.")
    dm.act("rewind", seq=kept)

    text = story(bryn)
    assert "- **Sigurd**, played by Bryn\n- DM: Ada" in text
    chapter = text.partition("## The ford\n")[2]
    assert "**Sigurd:** “Stand fast.”" in chapter
    assert r"\[6, 5\] +1 Body = 12" in chapter
    assert not re.search("false start|rewinds|joins the table|opens the table", text)
    assert "= 12" not in story(bryn, rolls=False)
    assert ok(bryn.get("/chronicle"))["chapters"][-1]["title"] == "The ford"


def test_asides_and_whispers_are_there_only_by_choice_and_secrets_only_for_those_who_know_them(dm):
    bryn, cai, watcher = dm.invite("Bryn"), dm.invite("Cai"), dm.invite("Tv", "spectator")
    bryn.act("say", text="PIZZA")
    bryn.act("say", text="PSST", to=cai.seat)
    bryn.act("say", text="/r 1d6 HUSHED", to=cai.seat)
    dm.act("add_barrier", kind="curse", name="DOOM", secret=True)

    def marks(seat, **choices):
        texts = story(seat, **choices), seat.get("/chronicle", **choices).text
        first, second = (re.findall("PIZZA|PSST|HUSHED|DOOM", text) for text in texts)
        assert first == second
        return first

    everything = {"asides": True, "whispers": True}
    assert (marks(cai), marks(cai, **everything)) == ([], ["PIZZA", "PSST", "HUSHED"])
    assert (marks(dm), marks(dm, **everything)) == (["DOOM"], ["PIZZA", "DOOM"])
    assert marks(watcher, **everything) == ["PIZZA"]
    assert story(dm, secrets=False) == story(watcher)


@pytest.mark.parametrize("words", MARKUP)
def test_what_people_type_stays_text_in_the_markdown(server, words):
    def rendered(text):
        dm = new_table(server, name=text, title=text)
        dm.act("create_hunter", name=text, goal="Glory", body=1, wits=0, soul=0)
        dm.take("frame_scene", place=text)
        dm.act("dm_move", move="soar", words=f"{text}\n{text}\n\n    {text}")
        dm.act("say", text=f"{text}\n{text}")
        return as_html(story(dm, asides=True))

    plain = rendered("Plain")
    assert plain.count("Plain") >= 10
    assert rendered(words) == plain.replace("Plain", html.escape(words, quote=False))


def test_a_replay_comes_as_its_lines_and_pages_of_frames(dm):
    for number in range(24):
        dm.act("add_barrier", kind="fang", name=f"Tooth {number}")
    assert ok(dm.get("/replay"))["steps"] == 25
    pages = [ok(dm.get("/replay/frames", after=after)) for after in (0, 20, 25)]
    assert [len(page) for page in pages] == [20, 5, 0]
    assert [len(frame["view"]["barriers"]) for page in pages for frame in page] == list(range(25))
    assert dm.get("/replay/frames", after=-1).status_code == 400


def test_a_sheet_leaves_blank_what_its_reader_may_not_see(server):
    staff = new_table(server, game="reign")
    staff.take("add_foe")
    foe, bryn = staff.snapshot()["cast"][0]["id"], staff.invite("Bryn")

    def fighting(seat):
        (sheet,) = ok(seat.get("/sheets"))
        return next(b["text"] for part in sheet["parts"] for b in part["blanks"] if b["label"] == "Fighting")

    staff.act("correct", target=foe, field="fighting", value=6)
    assert fighting(bryn) == "+6"
    staff.act("correct", target=foe, field="veiled", value=True)
    assert (fighting(staff), fighting(bryn)) == ("+6", "")


@pytest.mark.parametrize("path", ["/chronicle", "/chronicle.md", "/replay", "/replay/frames", "/sheets"])
def test_none_of_it_is_given_without_a_seat(dm, path):
    assert Guest(dm.base, dm.table, "no-such-token").get(path).status_code == 401


def test_there_is_no_paper_for_an_unknown_game(server):
    assert HTTP.get(f"{server.url}/api/games/chess/paper").status_code == 404


def test_an_imported_table_has_the_same_chronicle_and_replay(server, dm):
    kept = dm.act("add_barrier", kind="fang", name="Claws", secret=True)
    dm.act("add_barrier", kind="fang", name="A mistake")
    dm.act("rewind", seq=kept)
    hunter(dm, "Bryn", "Sigurd")
    made = ok(HTTP.post(f"{server.url}/api/tables/import", content=dm.get("/export").content))
    copy = Guest(server.url, made["table"], made["token"])
    for path in ("/chronicle", "/replay", "/replay/frames"):
        assert ok(copy.get(path)) == ok(dm.get(path))


def test_a_referee_who_gave_no_name_is_not_billed_as_their_own_title(server):
    dm = new_table(server, name="DM")
    assert "The cast" not in story(dm)
    hunter(dm, "Bryn", "Sigurd")
    assert "## The cast\n\n- **Sigurd**, played by Bryn\n\n" in story(dm)
