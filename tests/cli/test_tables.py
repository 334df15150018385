"""The operator's way back into a seat."""

import json

import pytest

from tests.support.campaigns import fighter, new_campaign
from tests.support.clients import Guest, new_table, ok
from tests.support.server import seeded_server
from wyrmtable.storage import Store
from wyrmtable.tables import seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import NewTable


@pytest.mark.slow
def test_a_seeded_server_honours_the_operators_link_at_once_and_ends_others_only_if_asked(run, new_database):
    database = new_database()
    with seeded_server(database) as server:

        def link(*options):
            url = run("link", dm.table, "--db", database, "--port", server.port, *options).strip()
            assert url.startswith(f"{server.url}/#/seat/{dm.table}/")
            return Guest(server.url, dm.table, url.rpartition("/")[2])

        dm = new_table(server, title="The Long Hunt")
        bryn = dm.invite("Bryn")
        (row,) = json.loads(run("tables", "--db", database, "--json"))["tables"]
        assert (row["id"], [seat["name"] for seat in row["seats"]]) == (dm.table, ["Ada", "Bryn"])
        with dm.live() as first, bryn.live() as lost:
            again = link()
            with again.live() as second:
                again.act("say", text="Back in.")
                for line in (first, second):
                    line.until(lambda message: "Back in." in str(message))
            assert again.seat == dm.seat
            found = link("--seat", "bryn", "--replace")
            assert bryn.get().status_code == 401
            assert lost.until(lambda message: message["type"] == "refusal")["problem"]["status"] == 401
        assert found.snapshot()["you"]["name"] == "Bryn"
        assert sum("Whoever runs this server" in text for text in found.texts()) == 2
        ok(dm.post(f"/seats/{dm.seat}/token"))
        assert again.get().status_code == 401


@pytest.mark.slow
def test_the_operator_gets_a_member_back_by_the_campaign_or_by_one_of_its_tables(run, new_database):
    database = new_database()
    with seeded_server(database) as server:

        def link(*options):
            url = run("link", *options, "--db", database, "--port", server.port).strip()
            assert url.startswith(f"{server.url}/#/member/{ada.campaign}/")
            return ada.holding(url.rpartition("/")[2])

        ada = new_campaign(server, title="The Reach")
        bryn = ada.invite("Bryn")
        table = ada.open(fighter(bryn, "Orm", ada))
        assert "The Reach (campaign, reign, members: 2)" in run("tables", "--db", database)
        assert link("the reach").id == link(table).id == ada.id
        assert link("The Reach", "--member", "bryn").id == bryn.id
        found = link(table, "--seat", "Bryn", "--replace")
        assert found.seat(table).snapshot()["you"]["name"] == "Bryn"
        assert bryn.get().status_code == bryn.seat(table).get().status_code == 401
        assert sum("Whoever runs this server" in note["text"] for note in found.history()) == 4
        assert "It has Ada and Bryn" in run(
            "link", ada.campaign, "--member", "Cai", "--db", database, status=2
        )


@pytest.fixture
def database(tmp_path):
    store = Store(tmp_path / "tables.db")
    for at, title in enumerate(("Twin", "Twin", "Red\x1b[2J\nmoor", "Only")):
        store.append(
            [seating.create(NewTable("why-dragon", "Ada", title), "token", Moment(86_400.0 * at, seed=1))]
        )
    store.close()
    return tmp_path / "tables.db"


def test_tables_are_listed_latest_first_and_no_title_steers_the_terminal(run, database):
    titles = [
        line.split("  ")[1].partition(" (")[0] for line in run("tables", "--db", database).split("\n\n")
    ]
    assert titles == ["Only", "Red [2J moor", "Twin", "Twin"]


def test_a_table_is_found_by_its_title_and_its_token_is_not_stored(run, database):
    made = json.loads(
        run("link", "only", "--db", database, "--json", "--public-url", "https://example.org/x/")
    )
    assert made["link"] == f"https://example.org/x/#/seat/{made['table']}/{made['token']}"
    assert not any(made["token"].encode() in file.read_bytes() for file in database.parent.iterdir())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Twin"], "2 tables have that title"),
        (["Nowhere"], "No table"),
        (["Only", "--seat", "Bo"], "It has Ada"),
    ],
)
def test_a_link_to_no_one_seat_is_refused_with_the_cause(run, database, args, cause):
    assert cause in run("link", *args, "--db", database, status=2)


def test_a_mistyped_database_is_not_made(run, tmp_path):
    assert "no database" in run("tables", "--db", tmp_path / "typo.db", status=2)
    assert list(tmp_path.iterdir()) == []
