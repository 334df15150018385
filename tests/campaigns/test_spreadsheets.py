"""A campaign's roster, from a spreadsheet and as one."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaigns import fighter, new_campaign, refusal
from tests.support.clients import HTTP, new_table, ok
from tests.support.spreadsheets import book_of, cells_of
from tests.support.xlsb import xlsb_of
from wyrmtable.games import find_game


def send(member, file, choices=None, **params):
    params |= {"choices": json.dumps(choices)} if choices else {}
    return HTTP.post(f"{member.url}/roster", content=file, params=params, headers=member.headers)


def bring(member, file, choices=None, **params):
    return ok(send(member, file, choices, **params))


def names(update):
    return update["added"], update["changed"], update["unchanged"]


def named(member):
    return {row["name"]: row for row in member.roster()}


def values(member, name, *fields):
    found = member.character(named(member)[name]["id"])["values"]
    return tuple(found[field] for field in fields)


def downloaded(member):
    return {
        row["Name"]: row
        for row in csv.DictReader(io.StringIO(member.get("/roster").content.decode("utf-8-sig")))
    }


def test_a_preview_saves_nothing_and_then_the_same_is_saved_with_its_history(realm):
    file = "Name,House,Player,Fighting,NPC\nALY  STONE,Vane,,4,\nOrm,,Cai,3,\n"
    file += "Edda,Fell,@bryn,2,\nTam,,Dee,1,\nCook,,,0,yes"
    before = realm.sam.history()
    preview = bring(realm.sam, file, preview="true")
    assert names(preview) == (["Edda", "Tam", "Cook"], ["Aly Stone"], ["Orm"])
    assert {(one["label"], one["after"]) for one in preview["changes"][0]} == {
        ("Group", "Vane"),
        ("Fighting", "4"),
    }
    assert "Not members yet: Dee" in preview["notes"][0]
    assert realm.sam.history() == before

    assert names(bring(realm.sam, file)) == names(preview)
    assert {
        name: (r["status"], r["member_name"], r["free"], r["group"]) for name, r in named(realm.cai).items()
    } == {
        "Aly Stone": ("approved", "Bryn", False, "Vane"),
        "Orm": ("approved", "Cai", False, ""),
        "Edda": ("approved", "Bryn", False, "Fell"),
        "Tam": ("approved", "", True, ""),
        "Cook": ("approved", "", False, ""),
    }
    entries = realm.cai.history()[len(before) :]
    assert [(entry["by_name"], entry["action"]) for entry in entries] == [("Sam", "import_roster")] * 4
    assert {"label": "Fighting", "before": "3", "after": "4"} in entries[0]["changes"]
    assert names(bring(realm.sam, file))[:2] == ([], [])


def test_whatever_has_no_column_is_left_alone(realm):
    hurt = {"wounds": 2, "captor": "Orm", "quality": "valyrian", "group": "Vane", "armour": "medium"}
    realm.sam.act("edit_character", character=realm.aly, values=hurt)
    healing = realm.sam.character(realm.aly)["healing"]
    bring(realm.sam, "Name,Stealth,Weapon,Health\nAly Stone,2,Axe,5")
    fields = ("stealth", "weapon", "fighting", "wounds", "captor", "quality")
    assert values(realm.sam, "Aly Stone", *fields) == (2, "Axe", 3, 2, "Orm", "valyrian")
    assert realm.sam.character(realm.aly)["healing"] == healing != []
    assert (realm.sam.row(realm.aly)["group"], realm.sam.row(realm.aly)["member_name"]) == ("Vane", "Bryn")
    bring(realm.sam, "Name,Wounds,Held captive by\nAly Stone,,")
    assert values(realm.sam, "Aly Stone", "wounds", "captor") == (0, "")


def test_a_character_at_a_table_is_not_touched_or_even_read(realm):
    realm.sam.open(realm.aly, realm.orm)
    file = "Name,Fighting,Player\nAly Stone,7,Cai\nOrm,many,\nEdda,1,"
    for update in bring(realm.ada, file, preview="true"), bring(realm.ada, file):
        assert names(update) == (["Edda"], [], ["Aly Stone", "Orm"])
        assert update["at_table"] == ["Aly Stone", "Orm"] and "At a table" in update["notes"][0]
    assert (values(realm.ada, "Aly Stone", "fighting"), realm.ada.row(realm.aly)["member_name"]) == (
        (3,),
        "Bryn",
    )


def test_a_form_sent_twice_makes_no_twin_and_a_submission_is_approved(realm):
    edda = fighter(realm.bryn, "Edda")
    update = bring(realm.sam, "Name,Fighting\nTam,1\nEdda,3\ntam,2")
    assert names(update) == (["tam"], ["Edda"], []) and "more than once" in update["notes"][0]
    assert (values(realm.sam, "tam", "fighting"), realm.sam.row(edda)["status"]) == ((2,), "approved")


def test_imports_that_race_make_no_twins(realm):
    with ThreadPoolExecutor() as pool:
        updates = list(pool.map(lambda staff: bring(staff, "Name,Fighting\nTam,1"), [realm.ada, realm.sam]))
    assert sorted(update["added"] for update in updates) == [[], ["Tam"]]
    assert len(realm.ada.roster(q="Tam")) == 1


def test_a_refusal_says_why_and_changes_nothing(realm, server):
    before = realm.sam.history()
    assert "staff" in refusal(send(realm.bryn, "Name,Fighting\nTam,1", preview="true"), 403)
    file = "Name,Fighting\nTam,1\nOrm,9"
    assert "Row 3, column B" in refusal(send(realm.sam, file), 400)
    assert "Row 3, column B" in refusal(send(realm.sam, file, explain="true"), 400)
    assert "Row 3, column B" in bring(realm.sam, file, preview="true", explain="true")["problem"]
    assert "5,000 at most" in refusal(send(realm.sam, "Name,Fighting\n" + "A,1\n" * 5001), 400)
    assert "The choices" in refusal(send(realm.sam, file, {"tabs": 3}), 400)
    assert "keeps no roster" in refusal(send(new_campaign(server, "cabour"), file), 404)
    assert realm.sam.history() == before


def test_choices_are_remembered_for_the_next_file_where_they_fit(realm):
    choices = {"encoding": "windows-1250", "columns": {"Imię": "name", "Walka": "fighting", "Stealth": ""}}
    bring(realm.sam, "Imię;Walka;Stealth\nMałgorzata;3;1".encode("cp1250"), choices)
    update = bring(realm.ada, "Walka;Imię\n2;Żaneta".encode("cp1250"))
    assert update["added"] == ["Żaneta"] and any(
        "As last time, “Walka” is Fighting" in n for n in update["notes"]
    )
    assert bring(realm.ada, "Walka;Imię\n2;Łucja")["added"] == ["Łucja"]
    edited = realm.ada.get("/roster").content.replace(
        b'"Orm","","Cai",2,3,0,0,1', b'"Orm","","Cai",2,3,0,0,2'
    )
    assert bring(realm.ada, edited)["changed"] == ["Orm"]


def test_tabs_and_a_lack_of_headings_are_remembered_too(realm):
    def book(name):
        return book_of({"Knights": "Name,Fighting\nTam,1", "Squires": f"Name,Fighting\n{name},2"})

    assert bring(realm.sam, book("Pod"), {"tabs": ["Squires"]})["added"] == ["Pod"]
    update = bring(realm.sam, book("Wat"))
    assert update["added"] == ["Wat"] and "as last time, and not “Knights”" in update["notes"][0]
    bring(realm.sam, "Edda,1", {"headings": 0, "columns": {"Column A": "name", "Column B": "tactics"}})
    assert names(bring(realm.sam, "Edda,2\nHob,3")) == (["Hob"], ["Edda"], [])
    assert bring(realm.sam, "Name,Fighting\nJon,1")["added"] == ["Jon"]


def test_tabs_are_groups_and_over_a_thousand_fit(server):
    ada = new_campaign(server)
    tabs = {
        house: [["Name", "Fighting"], *([f"{house} {n}", n % 8] for n in range(600))]
        for house in ("Vane", "Fell")
    }
    assert len(bring(ada, book_of(tabs))["added"]) == 1200
    assert (ada.page["counts"]["characters"], sorted(ada.page["campaign"]["groups"])) == (
        1200,
        ["Fell", "Vane"],
    )


def test_a_download_has_no_secret_and_no_formula(realm):
    file = "Name,Group,Fighting,Hide skills,Offstage\nLurker,,5,,yes\nMasked,,6,yes,\n'=1+1,'@here,1,,"
    bring(realm.sam, file)
    realm.cai.act("rename", name="=Cai")
    theirs = downloaded(realm.bryn)
    assert list(theirs) == ["'=1+1", "Aly Stone", "Orm"]
    assert (theirs["'=1+1"]["Group"], theirs["Orm"]["Player"]) == ("'@here", "'=Cai")
    assert downloaded(realm.sam)["Masked"]["Fighting"] == "6"
    assert "Lurker" not in json.dumps(realm.bryn.history())
    bring(realm.sam, "Name,Fighting\nMasked,7")
    assert not [entry for entry in realm.bryn.history()[-1:] if entry.get("changes")]
    assert names(bring(realm.sam, realm.sam.get("/roster").content))[:2] == ([], [])


CORRECTIONS = {
    "reign": {"wounds": 1, "dead": True, "modifiers": "Lame −2 retreat"},
    "war-and-dragons": {"wounds": 1, "ruthless": True, "captor": "Odo"},
    "dragon-warriors": {"hp": 2, "weapon": "grandmother’s sabre", "armour": 7, "strength": 25},
}


@pytest.mark.parametrize("game", CORRECTIONS)
def test_a_download_reads_back_unchanged(server, game):
    ada = new_campaign(server, game)
    added = bring(ada, HTTP.get(f"{server.url}/api/games/{game}/roster-template").content)["added"]
    assert added == [sheet.name for sheet in find_game(game).roster.examples()]
    ada.act("edit_character", character=named(ada)[added[0]]["id"], values=CORRECTIONS[game])
    update = bring(ada, ada.get("/roster").content, preview="true")
    assert (*names(update)[:2], sorted(update["unchanged"])) == ([], [], sorted(added))


def test_an_adventurer_is_updated_by_a_few_columns_and_scores_follow_the_rank(server):
    ada = new_campaign(server, "dragon-warriors")
    bring(ada, "Name,Class,STR,REF,INT,PT,ATT,HP,Max HP\nAldith,Knight,10,10,10,10,15,7,11")
    bring(ada, "Name,Rank\nAldith,3")
    # A knight gains 1 HP, ATTACK and DEFENCE with each rank.
    assert values(ada, "Aldith", "rank", "attack", "defence", "full_hp", "hp") == (3, 17, 9, 13, 9)
    assert "Row 2, Profession: This cannot be blank" in refusal(send(ada, "Name,Rank\nBevis,3"), 400)


def test_a_campaigns_caps_hold_and_a_rider_stays_one(server):
    ada = new_campaign(server, "war-and-dragons")
    assert "Row 2: Odo has Strength 12" in refusal(send(ada, "Name,Strength\nOdo,12"), 400)
    bring(ada, "Name,Combat,Dragon\nSabeth,1,Ashwing")
    ada.act("edit_character", character=named(ada)["Sabeth"]["id"], values={"dragon_wounds": 2})
    bring(ada, "Name,Combat,Men\nSabeth,3,0")
    assert values(ada, "Sabeth", "combat", "dragon", "dragon_wounds") == (3, "Ashwing", 2)


SHEETS = {
    "reign": {"Fighting": 3, "Awareness": 2, "Stealth": 1},
    "war-and-dragons": {"Strength": 3, "Agility": 1, "Combat": 1},
    "dragon-warriors": {"Strength": 13, "Reflexes": 10, "Intelligence": 9, "Psychic Talent": 8},
}


def kinds_of_file(sheet):
    def joined(parts):
        return ",".join(map(str, parts))

    head, cells, pairs = joined(sheet), joined(sheet.values()), list(sheet.items())
    plain = f"Name,{head}\nBryn,{cells}"
    grid = joined(h if h == "Profession" else f"Scores [{h}]" for h in sheet)
    yield f"Timestamp,Character Name,{grid}\n1/3/26,Bryn,{cells}"
    yield f"What is your name?,{joined(f'What is your {h}?' for h in sheet)}\nBryn,{cells}"
    yield f"No.,Name,{head}\n1,Bryn,{cells}\n2\n3,,{joined('0' * len(sheet))}"
    yield f"Name,{head}\nHouse Vane\nBryn,{cells}"
    yield "\n".join(map(joined, [("Name", "Bryn"), *pairs]))
    yield "\n".join(f"**{label}:** {value}" for label, value in [("Name", "Bryn"), *pairs])
    yield "\n".join(f"|{line.replace(',', '|')}|" for line in plain.splitlines())
    yield book_of({"Example": plain.replace("Bryn", "Tam"), "Ours": plain})
    yield book_of({"Bryn": pairs})
    yield xlsb_of("Ours", cells_of(plain))


@pytest.mark.parametrize("game", SHEETS)
def test_each_kind_of_file_gives_the_same_sheet_at_a_table_and_in_a_campaign(server, game):
    ada, referee = new_campaign(server, game), new_table(server, game=game)
    sheet, bearer = {"Name": "Bryn"} | SHEETS[game], {"Authorization": f"Bearer {referee.token}"}
    for file in kinds_of_file(SHEETS[game] | ({"Profession": "Knight"} if game == "dragon-warriors" else {})):
        at_table = ok(HTTP.post(f"{referee.url}/roster/preview", content=file, headers=bearer))
        for preview in at_table, bring(ada, file, preview="true"):
            [row] = preview["rows"]
            assert [row[preview["columns"].index(name)] for name in sheet] == list(
                map(str, sheet.values())
            ), file
