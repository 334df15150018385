"""An imported pack's pictures take turns with tables' commits, and still arrive all or not at all."""

import asyncio
import time
from contextlib import closing

import pytest

from tests.support.packs import blob_count
from wyrmtable.errors import Unknown
from wyrmtable.games import find_game
from wyrmtable.server.routes.pack_files import add_pictures
from wyrmtable.storage import Store, blobs, packs

IMAGES = {letter * 32 for letter in "abc"}


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.db")) as store:
        with store.transaction() as connection:
            packs.add(connection, "p", find_game("reign"), "", "", {}, 0)
        yield store


def bring(store, folder, turns, fail_at=None):
    async def write(work):
        if len(turns) == fail_at:
            turns.append(None)
            raise OSError("The disk is full.")
        work()
        turns.append(blob_count(folder / "tables.db"))

    asyncio.run(add_pictures(write, store, "p", ((image, b"RIFF") for image in IMAGES), IMAGES))


def test_each_picture_has_a_turn_of_its_own_and_all_are_kept(store, tmp_path):
    bring(store, tmp_path, turns := [])
    with store.transaction() as connection:
        blobs.sweep(connection, time.time() + 2 * blobs.IDLE_SECONDS)
    assert (turns, packs.pictures_of(store, packs.load(store, "p"))) == ([1, 2, 3, 3], IMAGES)


def test_a_failure_part_of_the_way_leaves_nothing(store, tmp_path):
    with pytest.raises(OSError, match="full"):
        bring(store, tmp_path, turns := [], fail_at=2)
    assert turns == [1, 2, None, 0]
    with pytest.raises(Unknown):
        packs.load(store, "p")
