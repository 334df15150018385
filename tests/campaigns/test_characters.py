import pytest

from tests.support.campaigns import fighter, new_campaign, refusal
from tests.support.clients import new_table, ok
from wyrmtable.games import GAME_IDS


def names(rows):
    return [row["name"] for row in rows]


def test_a_submission_is_returned_with_a_reason_and_then_approved(realm):
    bryn, sam = realm.bryn, realm.sam
    wyl = fighter(bryn, "Wyl", sheet={"quality": "valyrian"})
    assert [one["character"]["name"] for one in ok(sam.get("/submissions"))["submissions"]] == ["Wyl"]
    assert "waiting for approval" in refusal(bryn.send_open(wyl, realm.orm), 409)
    assert "Give a reason" in refusal(sam.send("return", character=wyl, why=" "), 400)
    sam.act("return", character=wyl, why="No Valyrian steel.")
    assert (bryn.row(wyl)["status"], bryn.row(wyl)["why_returned"]) == ("returned", "No Valyrian steel.")
    assert ok(sam.get("/submissions"))["submissions"] == []

    assert fighter(bryn, "Wyl", sam, character=wyl) == wyl
    assert (bryn.row(wyl)["status"], bryn.row(wyl)["why_returned"]) == ("approved", "")
    told = realm.cai.history(character=wyl)
    assert [(one["action"], one["by_name"]) for one in told] == [
        ("submit", "Bryn"), ("return", "Sam"), ("submit", "Bryn"), ("approve", "Sam"),
    ]  # fmt: skip
    assert told[1]["why"] == "No Valyrian steel."
    assert told[2]["changes"] == [
        {"label": "Weapon quality", "before": "Valyrian steel", "after": "Standard"}
    ]


def test_a_change_waits_for_approval_and_keeps_a_wound_taken_meanwhile(realm):
    bryn, sam, aly = realm.bryn, realm.sam, realm.aly
    bryn.act("submit", character=aly, sheet=bryn.character(aly)["sheet"] | {"weapon": "Axe"})
    assert bryn.character(aly)["values"]["weapon"] == ""
    waiting = ok(sam.get("/submissions"))["submissions"]
    assert waiting[0]["changes"] == [{"label": "Weapon", "before": "none", "after": "Axe"}]
    sam.act("edit_character", character=aly, values={"wounds": 2}, why="A fall")
    sam.act("approve", character=aly)
    values = bryn.character(aly)["values"]
    assert (values["weapon"], values["wounds"]) == ("Axe", 2)


def test_a_member_cannot_heal_by_editing_a_sheet(server):
    ada = new_campaign(server, approval=False)
    bryn = ada.invite("Bryn")
    aly = fighter(bryn, "Aly")
    ada.act("edit_character", character=aly, values={"wounds": 2})
    bryn.act("submit", character=aly, sheet=bryn.character(aly)["sheet"] | {"wounds": 0, "mount": "Mule"})
    values = bryn.character(aly)["values"]
    assert (values["mount"], values["wounds"]) == ("Mule", 2)


def test_no_two_characters_look_alike(realm):
    sent = realm.cai.send("submit", sheet={"name": "aly  STONE"}, options={"veteran": True})
    assert refusal(sent, 409) == "Aly Stone is on the roster already. Choose another name."


def test_a_hidden_character_is_unknown_to_members_and_takes_no_name(realm):
    before = realm.bryn.history(), realm.bryn.page["counts"]
    spy = fighter(realm.sam, "Varys", keep="staff", group="Spies", options={"offstage": True, "npc": True})
    assert realm.sam.row(spy)["hidden"]
    assert (realm.bryn.history(), realm.bryn.page["counts"]) == before
    assert realm.bryn.page["campaign"]["groups"] == []
    for path in (f"/characters/{spy}", f"/characters/{spy}/page"):
        assert refusal(realm.bryn.get(path), 404) == refusal(realm.bryn.get(path.replace(spy, "0" * 12)), 404)
    assert fighter(realm.bryn, "Varys") != spy
    assert len(realm.bryn.roster(q="varys")) == 1


def test_a_veiled_sheet_shows_its_scores_to_staff_alone(realm):
    knight = fighter(realm.sam, "Grey Knight", keep="staff", options={"hide_skills": True, "npc": True})
    realm.sam.act("edit_character", character=knight, values={"tactics": 6}, why="Tactics six")
    assert realm.ada.character(knight)["values"]["tactics"] == 6
    seen = realm.bryn.character(knight)
    assert "tactics" not in seen["values"]
    assert "Tactics" not in str(seen) + str(realm.bryn.history())
    assert refusal(realm.bryn.get(f"/characters/{knight}"), 403) == "Grey Knight’s sheet is secret."


def test_a_free_character_goes_to_whoever_claims_it_first(realm):
    squire = fighter(realm.sam, "Squire", keep="free")
    assert names(realm.bryn.roster(filter="free")) == ["Squire"]
    realm.bryn.act("claim", character=squire)
    assert "not free" in refusal(realm.cai.send("claim", character=squire), 409)
    realm.bryn.act("release", character=squire)
    realm.cai.act("claim", character=squire)
    assert realm.ada.row(squire)["member_name"] == "Cai"


def test_the_roster_is_paged_sorted_and_filtered(realm):
    sam = realm.sam
    for number in range(55):
        fighter(sam, f"Guard {number:02}", keep="staff", group="Watch" if number % 2 else "Keep")
    first = ok(sam.get("/characters"))
    assert (len(first["characters"]), first["more"]) == (50, True)
    assert names(sam.roster()) == ["Aly Stone", *(f"Guard {n:02}" for n in range(55)), "Orm"]
    assert names(sam.roster(q="ARD 5")) == [f"Guard 5{n}" for n in range(5)]
    assert len(sam.roster(group="Watch")) == 27
    assert [row["group"] for row in sam.roster(order="group")] == ["Keep"] * 28 + ["Watch"] * 27 + [""] * 2
    sam.act("edit_character", character=realm.aly, values={"wounds": 1})
    sam.act("edit_character", character=realm.orm, values={"captor": "Aly Stone"})
    assert names(sam.roster(filter="wounded")) == ["Aly Stone"]
    assert names(sam.roster(filter="captive")) == ["Orm"]
    assert sam.roster(filter="idle") == []
    realm.cai.act("retire", character=realm.orm)
    assert names(sam.roster(filter="gone")) == ["Orm"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_game_takes_the_sheet_that_it_suggests_and_gives_a_file_that_a_lone_table_takes(server, game):
    ada = new_campaign(server, game, approval=False)
    bryn = ada.invite("Bryn")
    offers = ok(bryn.get("/sheet"))["offers"]
    suggested = next(offer["defaults"] for offer in offers if offer["action"].startswith("create"))
    sheet = suggested.get("sheet", suggested) | {"name": "Tamsin"}
    assert ok(bryn.post("/sheet", {"sheet": sheet}))["enabled"]
    character = bryn.act("submit", sheet=sheet)["character"]
    assert bryn.character(character)["values"]["name"] == "Tamsin"
    lone = new_table(server, game=game)
    lone.act("import_character", file=bryn.get(f"/characters/{character}").text)
    assert "Tamsin" in names(lone.snapshot()["cast"])


def test_a_request_is_between_its_member_and_staff(realm):
    asked = realm.bryn.act("ask_staff", text="A ship for Aly", character=realm.aly)["request"]
    assert realm.sam.page["counts"]["requests"] == 1
    assert ok(realm.cai.get("/requests"))["requests"] == []
    realm.sam.act("answer_request", request=asked, granted=True, reply="A small one.")
    assert [(one["status"], one["reply"]) for one in realm.bryn.page["requests"]] == [
        ("granted", "A small one.")
    ]
    assert len(realm.bryn.history(q="small one")) == 1
    assert "ship" not in str(realm.cai.history())


def test_only_staff_bring_a_file_that_has_favors(server):
    owner = new_campaign(server, "war-and-dragons", approval=False)
    bryn = owner.invite("Bryn")
    ready = next(
        offer["choices"]["name"] for offer in ok(bryn.get("/sheet"))["offers"] if offer.get("choices")
    )
    character = owner.act("submit", ready_made=ready[0]["value"], keep="staff")["character"]
    file = ok(owner.get(f"/characters/{character}"))
    file["character"] |= {"name": "Lord Lucky", "favors": 2}
    assert "only Staff can give" in refusal(bryn.send("submit", file=file), 409)
    assert bryn.roster(q="Lucky") == []
    lucky = owner.act("submit", file=file, keep="free")["character"]
    assert owner.character(lucky)["values"]["favors"] == 2
