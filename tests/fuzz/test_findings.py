"""Input that once crashed or stalled the rules, or could have."""

import asyncio
import json

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from tests.fuzz.mangling import places
from tests.support.clients import HTTP, Guest, new_table, ok
from wyrmtable.server.limits.timeouts import Damaged, contained
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable


def imported(server, owner, key, change):
    export = ok(owner.get("/export"))
    holder = next(holder for holder, at in places(export["state"]) if at == key)
    holder[key] = change(holder[key])
    return HTTP.post(f"{server.url}/api/tables/import", content=json.dumps(export))


@pytest.mark.parametrize(
    ("game", "key", "times", "says"),
    [("war-and-dragons", "forces", 30, "at most 24 items"), ("cabour", "heroes", 2, "one twice")],
)
def test_an_import_with_its_characters_repeated_is_refused(server, game, key, times, says):
    reply = imported(server, new_table(server, game=game, quickstart=True), key, lambda cast: cast * times)
    assert (reply.status_code, says in reply.json()["detail"]) == (400, True)


def test_an_import_that_breaks_the_rules_only_when_played_on_gets_a_refusal_and_can_still_talk(server):
    made = ok(imported(server, new_table(server, game="reign", quickstart=True), "climb", lambda _: {}))
    dm = Guest(server.url, made["table"], made["token"])
    refused = dm.send("take_fighter", **dm.offer("take_fighter")["defaults"])
    assert (refused.status_code, "does not hold together" in refused.json()["detail"]) == (409, True)
    dm.act("say", text="Who has been at this file?")


def test_rules_that_never_finish_are_interrupted_and_only_an_import_is_blamed_for_it():
    def for_ever():
        while True:
            pass

    table = seating.create(NewTable("why-dragon", "Ada"), "token", Moment(0, seed=1)).table
    with pytest.raises(TimeoutError):
        contained(table, for_ever, 0.01)
    with pytest.raises(ZeroDivisionError):
        contained(table, lambda: 1 / 0)

    async def as_an_import():
        imported, tries = replace(table, setup=replace(table.setup, imported=True)), []
        for work in (for_ever, lambda: tries.append("again")):
            with pytest.raises(Damaged):
                contained(imported, work, 0.01)
        assert tries == []

    asyncio.run(as_an_import())


def test_a_name_that_no_database_could_hold_leads_nowhere(server):
    assert HTTP.get(f"{server.url}/api/tables/a%00b").json()["detail"] == "There is nothing at this address."
    with pytest.raises(InvalidStatus), Guest(server.url, "a%00b", "").live():
        pass


@pytest.mark.parametrize(
    "path", ["/api/lab/scenarios", "/api/tables/{table}/roster/preview", "/api/campaigns/{campaign}/roster"]
)
def test_a_route_that_takes_a_file_says_so_in_its_description(server, path):
    described = ok(HTTP.get(f"{server.url}/api/schema/openapi.json"))["paths"][path]["post"]
    assert list(described["requestBody"]["content"]) == ["application/octet-stream"]
