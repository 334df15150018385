"""What is large but within the limits is worked through in pieces, each of a bounded cost."""

import asyncio
import gzip
import random
import zlib

import msgspec
from litestar import Litestar, Response, get

import wyrmtable
from tests.support.work import lines_run
from wyrmtable.engine.events import Event
from wyrmtable.formats.packs.drafts import read_draft
from wyrmtable.games import find_game
from wyrmtable.history.chronicle import Reading, chronicle
from wyrmtable.history.replay import History, Replay, StepIndex, encoded_replay
from wyrmtable.server.compression import COMPRESSION
from wyrmtable.storage.packs import StoredPack
from wyrmtable.tables.model import Entry


def story_of(lines, text):
    table = wyrmtable.start("reign", seed=1)._table
    entry = Entry(1, 0, events=[Event(text)] * lines, saved=True, voidable=True)
    return table, table.setup.people[0], [entry]


def stored(draft):
    version = find_game("why-dragon").packs.version
    return StoredPack("p", "why-dragon", "", "", 1, version, zlib.compress(msgspec.json.encode(draft)))


def test_other_work_has_its_turn_while_a_long_reply_is_compressed():
    body, sent, turns = random.Random(0).randbytes(2**20 + 1), [], []

    @get("/long")
    async def long() -> Response[bytes]:
        return Response(body)

    async def send(message):
        sent.append(message.get("body", b""))
        asyncio.get_running_loop().call_soon(lambda: turns.append(len(sent)))

    scope = {"type": "http", "method": "GET", "path": "/long", "headers": [(b"accept-encoding", b"gzip")]}
    app = Litestar([long], compression_config=COMPRESSION, openapi_config=None, logging_config=None)
    asyncio.run(app(scope | {"query_string": b""}, None, send))
    assert gzip.decompress(b"".join(sent)) == body
    assert len(set(turns)) == 5


def test_a_long_replay_is_never_held_whole():
    table, person, entries = story_of(5000, "It rains.")
    pieces = list(encoded_replay(table, person, History(lambda _: entries, None), StepIndex()))
    whole = msgspec.json.decode(b"".join(pieces), type=Replay)
    assert (whole.steps, [line.index for line in whole.log]) == (1, list(range(5000)))
    assert max(map(len, pieces)) < sum(map(len, pieces)) / 5


def test_a_chronicle_of_blank_lines_costs_no_more_for_each_as_it_grows():
    small, large = (lines_run(lambda n=n: chronicle(*story_of(n, ""), Reading())) for n in (520, 1040))
    assert large < 2.1 * small


def test_a_stored_drafts_mistakes_are_not_looked_into_again():
    def cost(text):
        places = [{"name": "A cave", "perils": [{"text": text}] * 20}]
        pack = stored(read_draft(find_game("why-dragon").packs.kind, {"places": places}, "It")[0])
        assert len(pack.draft()["places"][0]["perils"]) == 20
        return lines_run(pack.draft)

    assert cost("") == cost("Rocks fall.")


def test_a_stored_draft_gains_the_fields_that_were_added_since():
    draft = stored({"places": [{"name": "", "perils": [{"text": "Rocks fall."}]}]}).draft()
    peril = {"text": "Rocks fall.", "danger": "body", "ways": {"body": "", "wits": "", "soul": ""}}
    assert (draft["cover"], draft["places"][0]["perils"]) == ("", [peril])
