import json
import time
from pathlib import Path

import msgspec
import pytest

from tests.support.clients import HTTP, new_table, ok
from wyrmtable.games import GAME_IDS
from wyrmtable.games.dragon_warriors.items import Carried
from wyrmtable.games.dragon_warriors.spells import Spell

FIXTURES = Path(__file__).parents[1] / "fixtures" / "characters"
WEEK = 7 * 24 * 60 * 60


def fixture(game):
    return json.loads((FIXTURES / f"{game}.json").read_text("utf-8"))


def preview(guest, file):
    return HTTP.post(
        f"{guest.url}/roster/preview", content=file, headers={"Authorization": f"Bearer {guest.token}"}
    )


def add(guest, file):
    guest.act("import_roster", characters=ok(preview(guest, file))["characters"])


def names(guest):
    return [member["name"] for member in guest.snapshot()["cast"]]


def saved(guest):
    [only] = ok(guest.get("/characters"))["characters"]
    return ok(guest.get(f"/characters/{only['id']}"))


@pytest.mark.parametrize("game", ["reign", "war-and-dragons", "dragon-warriors"])
def test_a_roster_is_previewed_then_added_and_its_download_reads_back_the_same(server, game):
    first, second = new_table(server, game=game), new_table(server, game=game)
    lines = HTTP.get(f"{server.url}/api/games/{game}/roster-template").text.splitlines()
    file = "\n".join([*lines, "=1+1," + lines[1].partition(",")[2]])
    before = first.snapshot()
    assert len(ok(preview(first, file))["rows"]) == 5
    assert first.snapshot() == before
    add(first, file)
    assert names(first)[4] == "=1+1"
    download = first.get("/roster").content
    assert b'\n"\'=1+1",' in download
    add(second, download)
    assert second.get("/roster").content == download
    assert second.snapshot()["view"] == first.snapshot()["view"]
    assert "Already at this table" in ok(preview(second, download))["notes"][0]
    assert first.invite("Bryn").offer("claim")["enabled"]


def test_nothing_is_half_imported(server):
    staff = new_table(server, game="war-and-dragons")
    assert "Row 3, column B (Men)" in preview(staff, "Name,Men\nOdo,900\nSabeth,many").json()["detail"]
    assert (
        staff.send("import_roster", characters=[{"name": "Odo"}, {"name": "X", "men": 0}]).status_code == 400
    )
    assert names(staff) == []
    add(staff, "Name,Men\n" + "Odo,900\n" * 23)
    assert "room for 1 more" in preview(staff, "Name,Men\nA,1\nB,1").json()["detail"]
    assert staff.send("import_roster", characters=[{"name": "A"}, {"name": "B"}]).status_code == 409
    assert len(names(staff)) == 23


def test_only_whoever_runs_the_table_adds_a_roster_and_a_huge_file_is_refused(server):
    staff = new_table(server, game="reign")
    player = staff.invite("Bryn")
    assert preview(player, "Name,Fighting\nA,1").status_code == 403
    assert player.send("import_roster", characters=[{"name": "A"}]).status_code == 403
    assert preview(staff, b" " * (2**21 + 1)).status_code == 413
    wordy = "Name,Armour description,Weapon\n" + f"A,{'🐉' * 300},Axe\n" * 200
    assert "half of the rows" in preview(staff, wordy).json()["detail"]
    alone = new_table(server, game="reign", solo=True)
    add(alone, "Name,Fighting\nA,1")
    assert names(alone) == ["A"]


def test_hidden_fighters_stay_hidden_in_rosters_and_files(server):
    staff = new_table(server, game="reign")
    player = staff.invite("Bryn")
    add(staff, "Name,Weapon,Offstage,Hide skills\nMARKER,Axe,yes,\nVeiled,Axe,,yes\nOpen,Axe,,")
    assert "MARKER" in staff.get("/roster").text
    assert "MARKER" not in player.get().text
    assert [line.split(",")[0] for line in player.get("/roster").text.splitlines()[1:]] == ['"Open"']
    assert [one["name"] for one in ok(staff.get("/characters"))["characters"]] == ["Open"]
    refusals = {player.get(f"/characters/{who}").text for who in ("stranger-1", "stranger-2", "fighter-2")}
    assert [json.loads(refusal)["status"] for refusal in refusals] == [403]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_character_comes_through_two_tables_with_all_that_lasts(server, game):
    file = expected = fixture(game)
    if game == "reign":
        file["character"]["healing_since"] = time.time() - WEEK / 2
    if game == "dragon-warriors":
        sword, spell = (
            Carried(name="Notch", kind="weapon", ready=True),
            Spell(name="Frost", level=2, effect="daze"),
        )
        file["character"] |= msgspec.to_builtins({"coin": 12, "items": [sword], "spells": [spell]})
    for solo in (False, True):
        maker = new_table(server, game=game, solo=solo)
        player = maker.invite("Bryn")
        player.act("import_character", file=json.dumps(file))
        [member] = [m for m in player.snapshot()["cast"] if m["name"] == expected["character"]["name"]]
        assert member["seat"] == player.seat
        file = saved(player)
        assert file == expected


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_file_of_the_first_format_is_still_read(server, game):
    referee = new_table(server, game=game)
    referee.act("import_character", file=(FIXTURES / f"{game}.json").read_text("utf-8"))
    assert fixture(game)["character"]["name"] in names(referee)


def test_wounds_go_on_healing_from_their_own_date(server):
    staff, file = new_table(server, game="reign"), fixture("reign")
    since = time.time() - 1.5 * WEEK
    file["character"] |= {"wounds": 3, "healer": False, "healing_since": since}
    staff.act("import_character", file=file)
    arrived = saved(staff)["character"]
    assert (arrived["wounds"], arrived["healing_since"]) == (2, since + WEEK)


def test_a_force_joins_the_side_that_its_player_is_sworn_to(server):
    owner, file = new_table(server, game="war-and-dragons", solo=True), fixture("war-and-dragons")
    owner.take("take_force", side=1)
    owner.act("import_character", file=file)
    arrived = ok(owner.get(f"/characters/{owner.snapshot()['cast'][-1]['id']}"))["character"]
    assert (arrived["dragon"], file["character"]["side"], arrived["side"]) == ("Sleet", 2, 1)


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda file: json.dumps(file)[:-9], "cut short"),
        (lambda file: "[]", "not a character saved from Wyrmtable"),
        (lambda file: file | {"format": "wyrmtable-table"}, "not a character saved from Wyrmtable"),
        (lambda file: file | {"version": 2}, "Upgrade Wyrmtable"),
        (lambda file: file | {"character_version": 2}, "Upgrade Wyrmtable"),
        (lambda file: fixture("cabour"), "from “The Dragon of Cabour”"),
        (
            lambda file: file | {"character": file["character"] | {"fighting": 8}},
            "“fighting” must be at most 7",
        ),
        (lambda file: file | {"character": file["character"] | {"modifiers": "?"}}, "not a modifier"),
    ],
)
def test_a_damaged_foreign_or_newer_character_is_refused_with_its_cause(server, damage, says):
    staff = new_table(server, game="reign")
    before = staff.snapshot()
    refused = staff.send("import_character", file=damage(fixture("reign")))
    assert refused.status_code == 400
    assert says in refused.json()["detail"]
    assert staff.snapshot() == before
