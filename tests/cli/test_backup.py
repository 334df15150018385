import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.clients import eventually, new_table
from tests.support.load import Player, marks, playing, whole_log
from tests.support.pictures import fetch, upload
from tests.support.postgres import PASSWORD
from tests.support.server import seeded_server
from wyrmtable.cli import main
from wyrmtable.storage import Store
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable


@pytest.fixture
def run(capsys):
    def run(*args, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        assert (stopped.value.code, (out + err).count("\n")) == (status, 1), out + err
        return out + err

    return run


def with_a_table(database):
    store = Store(database)
    store.append([seating.create(NewTable("why-dragon", "Ada"), "token", Moment(0, seed=1))])
    store.close()
    return database


@pytest.mark.slow
def test_a_backup_made_during_play_restores_to_one_moment_that_can_be_played_on(run, new_database, tmp_path):
    database, restored, backup = new_database(), new_database(), tmp_path / "backup.db"
    with seeded_server(database) as server:
        dm = new_table(server, quickstart=True)
        image = upload(dm)
        dm.act("show_handout", title="A map", image=image)
        picture = fetch(dm, image).content
        players = [Player("DM", [dm]), Player("Bryn", [dm.invite("Bryn")])]
        with playing(players):
            eventually(lambda: len(players[0].acknowledged) > 10)
            safe = max(dict(players[0].acknowledged).values())
            assert "Backed up 1 table" in run("backup", backup, "--db", database)
        original = whole_log(dm)
    assert [path.name for path in tmp_path.glob("backup*")] == ["backup.db"]
    assert os.name != "posix" or backup.stat().st_mode & 0o077 == 0
    assert "Restored 1 table" in run("restore", backup, "--db", restored)
    with seeded_server(restored) as server:
        dm = dm.at(server)
        lines = whole_log(dm)
        assert fetch(dm.invite("Cai"), image).content == picture
        assert picture.startswith(b"RIFF")
        assert lines == original[: len(lines)]
        assert lines[-1]["seq"] >= safe
        name, seq = marks(line for line in lines if "corrects" in line["text"])[-1]
        assert dm.snapshot()["view"]["dragon"] == name
        assert dm.act("say", id=name, text="A command from before the backup is still known.") == seq
        dm.act("rewind", seq=1)


def test_a_folder_gets_a_dated_file_that_is_itself_a_database(run, new_database, tmp_path):
    (tmp_path / "kept").mkdir()
    run("backup", tmp_path / "kept", "--db", with_a_table(new_database()))
    (backup,) = (tmp_path / "kept").iterdir()
    assert backup.match("wyrmtable-2*.db")
    assert "1 table" in run("backup", tmp_path / "again.db", "--db", backup)


def test_neither_a_backup_nor_a_restore_overwrites_anything(run, new_database, tmp_path):
    database, backup = with_a_table(new_database()), tmp_path / "backup.db"
    run("backup", backup, "--db", database)
    kept = backup.read_bytes()
    assert "already exists" in run("backup", backup, "--db", database, status=2)
    assert "already holds tables" in run("restore", backup, "--db", database, status=2)
    assert backup.read_bytes() == kept


def test_a_wrong_path_or_file_gets_its_cause_and_leaves_nothing_behind(run, tmp_path):
    letter, new = tmp_path / "letter.txt", tmp_path / "new.db"
    letter.write_text("Dear dragon, " * 100)
    assert "no database at" in run("backup", new, "--db", tmp_path / "missing.db", status=2)
    assert "not a database" in run("backup", new, "--db", letter, status=2)
    assert "no folder" in run("backup", tmp_path / "missing" / "new.db", "--db", letter, status=2)
    assert "no folder" in run("backup", f"{tmp_path}/missing/", "--db", letter, status=2)
    assert "not a database" in run("restore", letter, "--db", new, status=2)
    assert list(tmp_path.iterdir()) == [letter]


def test_a_damaged_database_fails_its_backup_and_leaves_no_copy(run, tmp_path):
    database = with_a_table(tmp_path / "tables.db")
    with closing(sqlite3.connect(database)) as reading:
        (size,) = reading.execute("PRAGMA page_size").fetchone()
        pages = reading.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name IN ('entries', 'saves')"
        ).fetchall()
    with database.open("r+b") as file:
        for (page,) in pages:
            file.seek((page - 1) * size)
            file.write(bytes(size))
    assert "is damaged" in run("backup", tmp_path / "backup.db", "--db", database, status=2)
    assert list(tmp_path.glob("backup*")) == []


def test_a_postgresql_that_refuses_says_why_without_the_password(run, postgres, tmp_path):
    said = run("backup", tmp_path / "new.db", "--db", postgres.url("missing"), status=2)
    assert "does not exist" in said
    said += run(
        "serve", "--port", 0, "--db", postgres.url("postgres").replace(PASSWORD, f"{PASSWORD}x"), status=2
    )
    assert "password authentication failed" in said
    assert PASSWORD not in said
