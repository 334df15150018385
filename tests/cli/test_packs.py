"""Packs from the command line and from Python."""

import json
from contextlib import closing

import pytest

import wyrmtable
from tests.support.pack_files import draft_of, written
from wyrmtable.games import find_game
from wyrmtable.server.protocol.packs import PackMade
from wyrmtable.storage import Store, packs
from wyrmtable.tables import keys

FRAIL = draft_of("cabour", title="Frail", rulings={"hero_hp": 1, "dragon_hp": 200}, layout={"party_size": 1})


@pytest.fixture
def file(tmp_path):
    (tmp_path / "frail.wyrmpack").write_bytes(written("cabour", FRAIL))
    return tmp_path / "frail.wyrmpack"


def test_check_exits_0_for_a_sound_pack_1_for_mistakes_and_2_for_what_is_no_pack(run, file, tmp_path):
    assert run("pack", "check", file).endswith("It can be played.\n")
    assert "has no pack.toml" in run("pack", "check", tmp_path, status=2)
    assert "cannot be read" in run("pack", "check", tmp_path / "gone", status=2)
    (tmp_path / "pack.toml").write_text('game = "cabour"\n[[handouts]]\ntitle = ""\n')
    assert "Mistake. At “handouts 1, title”: This cannot be blank." in run(
        "pack", "check", tmp_path, status=1
    )
    found = json.loads(run("pack", "check", tmp_path / "pack.toml", "--json", status=1))
    assert found["mistakes"] == [{"path": ["handouts", 0, "title"], "text": "This cannot be blank."}]


def test_simulate_plays_a_pack_under_the_flags_alike_in_any_number_of_workers(run, file):
    flags = ("simulate", "cabour", "--pack", file, "--runs", 10, "--seed", 1, "--ruling", "near=5", "--json")
    report = json.loads(run(*flags, "--workers", 1))
    assert [report["rulings"][name] for name in ("hero_hp", "dragon_hp", "near")] == [1, 200, 5]
    assert report["deaths"]["mean"] <= 1
    assert json.loads(run(*flags, "--workers", 2)) == report
    assert wyrmtable.simulate("cabour", pack=file, rulings={"near": 5}, runs=10, seed=1) == report
    assert "is a pack for cabour" in run("simulate", "reign", "--pack", file, status=2)
    assert "not both" in run(*flags, "--scenario", file, status=2)
    assert "nothing called “Fire”" in run(*flags, "--opening", "Fire", status=2)


def test_python_starts_a_table_from_a_packs_bytes(file):
    lines = [line["text"] for line in wyrmtable.start("cabour", pack=file.read_bytes(), seed=1).owner.log()]
    scenario = "party_size = 1\n[rulings]\nhero_hp = 1\ndragon_hp = 200"
    assert lines == [
        line["text"] for line in wyrmtable.start("cabour", scenario=scenario, seed=1).owner.log()
    ]
    with pytest.raises(wyrmtable.Malformed, match="encode the text"):
        wyrmtable.start("cabour", pack='game = "cabour"\n')


def test_the_operator_lists_backs_up_links_and_deletes_a_pack(run, tmp_path):
    db, copy = tmp_path / "tables.db", tmp_path / "copy.db"
    made = PackMade("f" * 12, "token")
    with closing(Store(db)) as store, store.transaction() as connection:
        packs.add(connection, made.pack, find_game("cabour"), keys.hashed(made.token), "key", FRAIL, 0)
    assert f"{made.pack}  Frail (pack, cabour, last changed" in run("tables", "--db", db)
    assert "0 tables and 1 pack" in run("backup", tmp_path / "backup.db", "--db", db)
    assert "0 tables and 1 pack" in run("restore", tmp_path / "backup.db", "--db", copy)
    assert "--replace" in run("link", "frail", "--db", copy, status=2)
    link = run("link", "frail", "--replace", "--db", copy).strip()
    assert f"/#/edit/{made.pack}/" in link
    with closing(Store(copy)) as store:
        assert packs.load(store, made.pack).token_hash == keys.hashed(link.rpartition("/")[2])
    run("pack", "delete", made.pack, "--db", copy)
    assert json.loads(run("tables", "--json", "--db", copy))["packs"] == []
    assert "no such pack" in run("pack", "delete", made.pack, "--db", copy, status=2)
