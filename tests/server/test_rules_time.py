"""Rules that never finish are interrupted."""

import asyncio

import pytest
from msgspec.structs import replace

from wyrmtable.server.limits.timeouts import Damaged, contained
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable


def spin():
    for _ in range(10**9):
        pass


def test_a_table_goes_on_after_an_overrun_unless_it_was_imported():
    own = seating.create(NewTable("reign", "Ada"), "token", Moment(0)).table
    imported = replace(own, id="imported", setup=replace(own.setup, imported=True))

    async def play():
        with pytest.raises(TimeoutError):
            contained(own, spin, 0.01)
        for work in (spin, list):
            with pytest.raises(Damaged):
                contained(imported, work, 0.01)
        assert contained(own, list) == []

    asyncio.run(play())
