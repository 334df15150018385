"""A pack's file: what is written comes back, what people write is understood, and the rest is refused."""

import io
import random
import struct
import tomllib
import zipfile
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from tests.support.pack_files import draft_of, opened, unzipped, written, zipped
from tests.support.pictures import png, saved
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.chance import RandomChance
from wyrmtable.engine.play import Play
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.errors import Malformed
from wyrmtable.formats.archives import ArchiveLimits
from wyrmtable.formats.packs.reading import PackLimits, read_pack_at
from wyrmtable.formats.packs.review import playable, review
from wyrmtable.formats.pictures import read_picture
from wyrmtable.formats.scenarios import example, read_plan
from wyrmtable.formats.toml_writing import as_toml
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.units import MIB

TESTS = Path(__file__).parents[1]
HEAD = 'format = 1\ngame = "why-dragon"\n'
AWKWARD = [
    *"\"'\\\n\r\t #=[]\0\x1a\x7f\x85\u00a0\u2028\ufeffé🐉",
    '"""',
    "'''",
    "\r\n",
    "  \n",
    "\\\n",
    "\n```\n",
    "\n```toml\n",
    "a." * 20,
    "Ã©",
    "\\u0041",
    '<meta charset="windows-1252">',
    "# coding: cp1252\n",
    '<?xml version="1.0" encoding="utf-16"?>',
]


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_ready_made_pack_a_new_one_and_the_sample_come_back_whole(game):
    packs = find_game(game).packs
    sample = read_pack_at(TESTS / "games" / game.replace("-", "_") / "pack.toml")
    drafts = [msgspec.json.decode(msgspec.json.encode(one)) for one in (packs.ready_made, packs.new())]
    for draft in [*drafts, sample.draft]:
        file = written(game, draft)
        assert opened(file).draft == draft
        assert opened(unzipped(file)["pack.toml"]).draft == draft
        assert written(game, opened(file).draft) == file


def test_the_manuals_example_is_a_pack_with_no_mistake():
    manual = (TESTS.parent / "docs/formats.md").read_text("utf-8")
    text = manual.partition("```toml\n")[2].partition("```")[0]
    found = opened(zipped({"pack.toml": text, "pictures/letter.png": png()}))
    assert review(find_game(found.game_id), found.draft, found.pictures).mistakes == []


def outcome(plan, seed):
    if plan.game.id == "why-dragon":
        # A pack's secret Barriers are shuffled, which draws on the dice, so the hunts part after this.
        house = RandomChance(seed)
        play = Play(
            plan.game.state_type(rulings=plan.rulings), AUTOPILOT_REFEREE, Room(pack=plan.pack), house, house
        )
        plan.game.lay_out(play, plan.scenario)
        return play.state
    play, actions = play_one(trial_of(plan, seed), 0)
    result = plan.game.result(play.state)
    # Only a prepared fight has this, for its forecast.
    result.figures.pop("A fighter is felled or taken", None)
    return result, actions


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_scenario_opens_as_a_pack_that_plays_as_it_did(game):
    rules = find_game(game)
    for text in ((TESTS / f"formats/fixtures/0.1.0/{game}.toml").read_text("utf-8"), example(rules)):
        plan, draft = read_plan(text, "It", find_game), opened(text.encode()).draft
        as_pack = playable(rules, opened(written(game, draft)).draft, (), {}, {})
        assert (as_pack.title, as_pack.rulings) == (plan.title, plan.rulings)
        assert [outcome(as_pack, seed) for seed in range(3)] == [outcome(plan, seed) for seed in range(3)]


def test_any_text_comes_back_as_it_was():
    rng = random.Random(1)
    for _ in range(150):
        one, other = ("".join(rng.choices(AWKWARD, k=rng.randint(1, 8))) for _ in range(2))
        draft = draft_of("why-dragon", title=one, notes=other, handouts=[{"title": other, "text": one}])
        draft["layout"] = {f"?{one}": [other, {other: one}]}
        assert opened(written("why-dragon", draft)).draft == draft


def test_an_unfinished_pack_comes_back_with_its_mistakes():
    draft = draft_of(
        "reign", handouts=[{"title": ""}], author="x" * 301, cover="0" * 32, rulings={"No Such": 1}
    )
    again = opened(written("reign", draft)).draft
    assert again == draft
    found = {one.path for one in review(find_game("reign"), again, ()).mistakes}
    assert found == {("handouts", 0, "title"), ("author",), ("cover",)}


def test_the_toml_is_laid_out_for_people():
    draft = draft_of("cabour", title="The Tor", notes="One.\nTwo.", map={"rows": ["..T", "~~=", "..."]})
    assert unzipped(written("cabour", draft))["pack.toml"].decode() == (
        'format = 1\ngame = "cabour"\ntitle = "The Tor"\nsummary = ""\nauthor = ""\nlicence = ""\n'
        'notes = """\nOne.\nTwo."""\n\n[map]\nrows = [\n  "..T",\n  "~~=",\n  "...",\n]\n'
    )


def test_nested_records_and_odd_keys_are_valid_toml():
    data = {
        "a b": {"": [{"x": [{"y": "z\n" * 60}, {}]}, {}], "n": [[1.5, -2], [], [True]]},
        "e": {},
        "l": [{}, 1],
    }
    assert tomllib.loads(as_toml(data)) == data


def test_pictures_keep_their_bytes_and_are_named_for_what_they_show():
    red, blue = (read_picture(png(colour), "art") for colour in ("red", "blue"))
    handouts = [{"title": "The Letter", "image": blue.id}, {"title": "Again", "image": red.id}]
    draft, bodies = draft_of("reign", cover=red.id, handouts=handouts), {red.id: red.body, blue.id: blue.body}
    file, kept = written("reign", draft, bodies), {}
    assert set(unzipped(file)) == {"pack.toml", "pictures/cover.webp", "pictures/handouts-the-letter.webp"}
    assert opened(file, keep=kept.__setitem__).draft == draft
    assert kept == bodies


def test_a_pack_written_by_hand_in_several_files_with_its_own_pictures(tmp_path):
    parts = {
        "Pack.toml": f'{HEAD}Cover = "Café.PNG"\n"House Rules" = "No\u00a0cats."\nhandouts = [{{title="A"}}]',
        "more/handouts.toml": f"{HEAD}[[Handouts]]\r\nTitle = \"Né\"\r\nimage = 'art\\b.jpg'\r\n".encode(
            "utf-16"
        ),
        "pictures/cafe\u0301.png": png("red", size=(3200, 100)),
        "art/b.jpg": saved(Image.new("RGB", (9, 9)), "JPEG"),
        "read me.txt": "Passed over.",
    }
    kept = {}
    draft = opened(zipped(parts), keep=kept.__setitem__).draft
    assert (draft["house_rules"], [one["title"] for one in draft["handouts"]]) == (
        "No\u00a0cats.",
        ["A", "Né"],
    )
    cover = Image.open(io.BytesIO(kept[draft["cover"]]))
    assert (cover.format, cover.size, len(kept)) == ("WEBP", (1600, 50), 2)
    again = {f"My pack\\{name}".replace("/", "\\"): data for name, data in parts.items()}
    again |= {"__MACOSX/My pack/._pack.toml": b"\0", "My pack/.DS_Store": b"\0", "My pack/": b""}
    assert opened(zipped(again)).draft == draft
    zipfile.ZipFile(io.BytesIO(zipped(parts))).extractall(tmp_path)
    assert read_pack_at(tmp_path).draft == draft


def patched(file, offset, form, value):
    """Changes a field of the first part's entry in the directory."""
    changed = bytearray(file)
    struct.pack_into(form, changed, file.index(b"PK\1\2") + offset, value)
    return bytes(changed)


SOUND = zipped({"pack.toml": HEAD + "#" * 5000})
WITH_COVER = HEAD + 'cover = "a.png"'
REFUSED = {
    "is empty": b"",
    "not a text file": png("red"),
    "cut short": SOUND[:-30],
    "cannot be unpacked": patched(SOUND, 24, "<I", 40),
    "is damaged": patched(SOUND, 24, "<I", 6000),
    "has a password": patched(SOUND, 8, "<H", 1),
    "unusual way": zipped({"pack.toml": HEAD}, zipfile.ZIP_BZIP2),
    "has no pack.toml": zipped({"other.toml": HEAD}),
    "more than one pack.toml": zipped({"a/pack.toml": HEAD, "b/pack.toml": HEAD}),
    "two parts called": zipped({"pack.toml": HEAD, "./PACK.toml": HEAD}),
    "outside its own folder: “../a”": zipped({"pack.toml": HEAD, "../a": ""}),
    "outside its own folder: “C:": zipped({"pack.toml": HEAD, "C:\\a": ""}),
    "outside its own folder: “/a”": zipped({"pack.toml": HEAD, "/a": ""}),
    "too many parts": zipped({"pack.toml": HEAD} | {str(number): "" for number in range(20)}),
    "the most is 20.": zipped({str(number): "" for number in range(200)}),
    "unpacks to more than the 8 MiB": zipped({"pack.toml": HEAD, "zeros": bytes(9 * MIB)}),
    "larger than 4 MiB": zipped({"pack.toml": "#" * 5 * MIB}),
    "too much TOML": zipped({"pack.toml": "#" * 3 * MIB, "b.toml": "#" * 3 * MIB}),
    "in format 99": b'format = 99\ngame = "reign"\nwarp = 9',
    "Upgrade Wyrmtable": zipped({"pack.toml": 'format = 99\ngame = "reign"\nwarp = 9'}),
    "at “game”": b'game = "chess"',
    "in b.toml, is not valid TOML": zipped({"pack.toml": HEAD, "b.toml": "title = Fen"}),
    "given in another": zipped({"pack.toml": HEAD + 'title = "A"', "b.toml": 'title = "B"'}),
    "given twice": zipped({"pack.toml": HEAD + 'title = "A"\nTitle = "B"'}),
    "Did you mean “handouts”": (HEAD + "[[handout]]").encode(),
    "too many deep": (HEAD + "[layout]\nx = " + "[" * 40 + "]" * 40).encode(),
    "far too large": (HEAD + "[layout]\nx = nan").encode(),
    "Give the whole folder": WITH_COVER.encode(),
    "Did you mean “aa.png”": zipped({"pack.toml": WITH_COVER, "aa.png": ""}),
    "in a.png: SVG": zipped({"pack.toml": WITH_COVER, "a.png": "<svg/>"}),
    "MiB of pictures": zipped({"pack.toml": WITH_COVER, "a.png": png("red")}),
    "not a pack. Import it": (TESTS / "formats/fixtures/0.1.0/reign.export.json").read_bytes(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Malformed) as refusal:
        opened(REFUSED[cause], limits=PackLimits(ArchiveLimits(20, 8 * MIB), pictures=10))
    assert cause in str(refusal.value)


def test_pictures_that_would_be_kept_as_they_are_are_counted_before_any_is_decoded():
    pictures = {f"{colour}.webp": read_picture(png(colour), "art").body for colour in ("red", "blue")}
    room = sum(map(len, pictures.values()))
    pictures["again.webp"] = pictures["red.webp"]
    toml = HEAD + "".join(f'[[handouts]]\ntitle = "{name}"\nimage = "{name}"\n' for name in pictures)
    file, kept = zipped({"pack.toml": toml} | pictures), {}
    with pytest.raises(Malformed, match="MiB of pictures"):
        opened(file, limits=PackLimits(pictures=room - 1), keep=kept.__setitem__)
    assert not kept
    assert len(opened(file, limits=PackLimits(pictures=room)).pictures) == 2
