"""Reign's editor, and its prepared fights at a table."""

from playwright.sync_api import expect

from tests.games.reign.test_packs import SALT
from tests.support.packs import new_pack
from tests.support.pictures import upload


def test_an_ambush_is_written_by_taps_and_sprung_on_a_player(laptop, phone, server):
    writer = new_pack(server, "reign")
    dee = laptop().edit_pack(writer)
    foes = dee.page.get_by_role("region", name="The foes")
    dee.fill("Read out as it opens", "The reeds are very still.")
    dee.fill("For Staff alone", "They want the horses.")
    foes.get_by_text("From the ready-made").click()
    foes.get_by_role("button", name="Add Archer").click()
    archers = foes.get_by_role("article", name="Archer")
    archers.get_by_role("button", name="Raise How many").click()
    archers.get_by_role("button", name="In ambush").click()
    dee.tap("Add Torrhen")
    expect(dee.page.get_by_text("From 300 games", exact=True)).to_be_visible(timeout=60_000)
    dee.look("reign-editor-fight")

    archers.get_by_title("Open its sheet").click()
    # On the way, it has no name, and then the other foe's.
    for typed, kept in (("", "Archer"), ("bandit", "bandit 2"), ("Bandit bowman", "Bandit bowman")):
        dee.fill("Name", typed)
        expect(dee.page.locator(".spines [aria-pressed=true] .offer-label")).to_have_text(kept)
        expect(dee.page.get_by_label("Name", exact=True)).to_have_value(typed)
    expect(dee.saved().page.locator(".sheet-figures")).to_contain_text("Attack+3")
    dee.page.get_by_text("A voice of their own").click()
    dee.fill("When hit", "My good coat!\nAgain?")
    dee.saved().look("reign-editor-foe")
    assert writer.draft["foes"][-1]["voice"]["hit"] == ["My good coat!", "Again?"]
    groups = [(one["foe"], one["count"], one["entrance"]) for one in writer.draft["fights"][0]["groups"]]
    assert groups == [("Bandit", 2, "open"), ("Bandit bowman", 2, "ambush")]

    dee.tap("Run it for a group")
    dee.tap("Start the table")
    ann = phone().join(dee.seated().invitation(), "Ann")
    ann.take("claim")
    expect(ann.page.locator(".scene-card")).to_have_text("The reeds are very still.")
    assert "bowman" not in ann.page.content()
    dee.page.get_by_text("Prepared fights").click()
    dee.look("reign-prepared")
    dee.take("bring_group")
    expect(ann.page.locator(".ladder")).to_contain_text("Bandit bowman")


def test_removing_a_foe_on_a_phone_takes_it_out_of_its_fights_until_undone(phone, server):
    writer = new_pack(server, "reign")
    picture = upload(writer)
    foes = [foe | {"portrait": picture} for foe in SALT["foes"]]
    dee = phone().edit_pack(
        writer.write(**SALT | {"foes": foes, "fights": [SALT["fights"][0] | {"image": picture}]})
    )
    dee.page.get_by_role("article", name="Hushed knife").scroll_into_view_if_needed()
    dee.look("reign-editor-phone")
    dee.page.get_by_role("article", name="Hushed mastiff").get_by_title("Open its sheet").click()
    dee.tap("Remove Hushed mastiff")
    dee.saved()
    assert [one["foe"] for one in writer.draft["fights"][0]["groups"]] == ["Carter", "Hushed knife"]
    dee.tap("Undo")
    dee.saved()
    assert len(writer.draft["fights"][0]["groups"]) == 3
    dee.tap("Play it solo")
    dee.seated().take("claim")
    expect(dee.page.locator(".scene-card img")).to_be_visible()
    dee.look("reign-pack-solo")
    dee.take("begin_fight")
    expect(dee.page.locator(".ladder img")).to_have_count(2)
    dee.look("reign-pack-ambush")
