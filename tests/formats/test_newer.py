"""What a later release may write into a database's rows is refused, and the refusal says what to do."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scripts.format_fixtures import FOLDER
from tests.support.campaigns import Member
from tests.support.packs import Writer
from tests.support.server import seeded_server
from wyrmtable import __version__
from wyrmtable.engine.packs.reading import load_pack
from wyrmtable.errors import Malformed
from wyrmtable.games import find_game
from wyrmtable.storage import Store, discord_threads

KEPT = json.loads((FOLDER / __version__ / "community.json").read_text("utf-8"))
REFUSAL = "in format 99, and this Wyrmtable reads up to 1. Upgrade Wyrmtable"


def changed(folder, *statements):
    path = shutil.copy(FOLDER / __version__ / "community.db", folder)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for statement in statements:
            assert database.execute(statement).rowcount
    return path


def at_99(column, path):
    return f"{column} = CAST(json_replace(CAST({column} AS TEXT), '{path}', 99) AS BLOB)"


def test_a_newer_draft_and_a_newer_sheet_are_refused(tmp_path):
    pack, campaign = KEPT["packs"]["reign"], KEPT["campaigns"]["reign"]
    path = changed(
        tmp_path,
        "UPDATE packs SET version = 99",
        f"UPDATE campaign_records SET {at_99('body', '$.sheet.version')} WHERE kind = 'characters'",
    )
    with seeded_server(path) as server:
        assert REFUSAL in Writer(server.url, pack["pack"], pack["token"]).get().json()["detail"]
        owner = Member(server.url, campaign["campaign"], campaign["tokens"][0])
        assert REFUSAL in owner.get(f"/characters/{campaign['portrait'][0]}").json()["detail"]


def test_a_newer_pinned_pack_is_refused():
    with pytest.raises(Malformed, match=REFUSAL):
        load_pack(find_game("reign").packs, b'{"format": 99, "pack": {"warp": 9}}')


def test_a_threads_newer_progress_is_refused(tmp_path):
    path = changed(tmp_path, f"UPDATE discord_threads SET {at_99('progress', '$.version')}")
    with closing(Store(path)) as store, pytest.raises(Malformed, match=REFUSAL):
        discord_threads.load(store, KEPT["bot"]["table"], KEPT["bot"]["campaign"])
