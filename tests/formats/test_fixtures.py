"""What each release wrote must still open and be played on. `scripts/format_fixtures.py` writes it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scripts.format_fixtures import FOLDER, write
from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.server import seeded_server
from wyrmtable.engine import saves
from wyrmtable.games import GAME_IDS, find_game
from wyrmtable.storage.database import restore

RELEASES = sorted(FOLDER.iterdir())
SAMPLES = [(release, file.stem) for release in RELEASES for file in sorted(release.glob("*.toml"))]

each_sample = pytest.mark.parametrize(
    ("release", "game"), SAMPLES, ids=lambda part: getattr(part, "name", part)
)

DATABASE = "tables.db"


def asked(save):
    return [(question["id"], question["revision"]) for question in save["state"]["questions"]]


def play_on(referee, players, save):
    """Answers what was open, makes a few more moves, and goes back to the start."""
    assert asked(ok(referee.get("/export"))) == asked(save) != []
    assert "Bryn rolls 2d6+1" in referee.get("/log").text
    assert referee.snapshot()["you"]["note"] == "A note 🐉"
    for _ in range(8):
        offers = [
            (guest, o) for guest in (*players, referee) for o in guest.snapshot()["offers"] if o["enabled"]
        ]
        guest, offer = max(offers, key=lambda pair: ("question" in pair[1]["defaults"], "likely" in pair[1]))
        guest.act(offer["action"], **offer["defaults"])
    assert asked(save)[-1] not in asked(ok(referee.get("/export")))
    referee.act("rewind", seq=1)


def save_of(release, game):
    return json.loads((release / f"{game}.save.json").read_text("utf-8"))


def test_every_game_has_a_sample_of_its_present_format():
    have = {(game, save_of(release, game)["version"]) for release, game in SAMPLES}
    assert {(game, find_game(game).version) for game in GAME_IDS} <= have, (
        "Run: python -m scripts.format_fixtures"
    )


@each_sample
def test_a_database_opens_with_its_old_links_and_is_played_on(serving, release, game):
    url = serving(release).url
    ada, *players = (Guest(url, game.replace("-", ""), name) for name in ("Ada", "Bryn"))
    players.append(Guest(url, ada.table, ok(ada.post("/seats/seat-3/token"))["token"]))
    play_on(ada, players, save_of(release, game))


@each_sample
def test_an_export_is_imported_and_played_on(serving, release, game):
    url = serving(RELEASES[-1]).url
    made = ok(HTTP.post(f"{url}/api/tables/import", content=(release / f"{game}.export.json").read_bytes()))
    ada = Guest(url, made["table"], made["token"])
    players = [Guest(url, ada.table, ok(ada.post(f"/seats/seat-{n}/token"))["token"]) for n in (2, 3)]
    play_on(ada, players, save_of(release, game))


@each_sample
def test_a_scenario_file_lays_out_a_table_that_can_be_played(serving, release, game):
    host = new_table(serving(RELEASES[-1]), game=game, scenario=(release / f"{game}.toml").read_text("utf-8"))
    offer = next(offer for offer in host.snapshot()["offers"] if offer["enabled"])
    assert host.act(offer["action"], **offer["defaults"]) > 1


@each_sample
def test_a_games_save_loads_with_its_question_and_drops_no_field_unless_migrated(release, game):
    save, rules = save_of(release, game), find_game(game)
    loaded = json.loads(saves.dump(saves.load(rules, save["version"], json.dumps(save["state"]).encode())))
    assert asked({"state": loaded}) == asked(save)
    if save["version"] == rules.version:
        assert save["state"].keys() <= loaded.keys()


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_database_moves_to_either_store_and_its_overdue_deadline_fires_there(release, new_database):
    database = new_database()
    restore(release / "tables.db", database)
    with seeded_server(database) as server:
        assert "The deadline passes, and play moves on." in Guest(server.url, "overdue", "Bryn").texts()


def test_an_older_save_is_migrated_step_by_step(monkeypatch):
    rules, save = find_game("why-dragon"), save_of(RELEASES[-1], "why-dragon")
    steps = [lambda old, n=n: old | {"place": old["place"] + n} for n in "12"]
    monkeypatch.setattr(type(rules), "migrations", (*rules.migrations, *steps))
    state = json.dumps(save["state"] | {"place": "Step "}).encode()
    assert [saves.load(rules, rules.version - back, state).place for back in (2, 1, 0)] == [
        "Step 12",
        "Step 2",
        "Step ",
    ]


@pytest.mark.slow
def test_a_newer_save_is_refused_untouched_for_its_own_table_only(tmp_path):
    path = shutil.copy(RELEASES[-1] / "tables.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE saves SET version = 99 WHERE table_id = 'overdue'")
        before = database.execute("SELECT * FROM saves WHERE table_id = 'overdue'").fetchall()
        with seeded_server(path) as server:
            assert "Upgrade Wyrmtable" in Guest(server.url, "overdue", "Ada").get().json()["detail"]
            assert Guest(server.url, "whydragon", "Ada").get().is_success
        assert database.execute("SELECT * FROM saves WHERE table_id = 'overdue'").fetchall() == before


@pytest.mark.slow
def test_the_script_writes_the_same_samples_each_time_it_is_run(tmp_path):
    def written():
        write(tmp_path / "next")
        return {file.name: file.read_bytes() for file in (tmp_path / "next").iterdir()}

    first = written()
    assert len(first) == 3 * len(GAME_IDS) + 1
    assert written() == first
