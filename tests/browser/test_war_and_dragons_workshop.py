"""The War & Dragons editor, and its prepared battles at a table."""

from playwright.sync_api import expect

from tests.games.war_and_dragons.test_packs import SALT
from tests.support.packs import new_pack
from tests.support.pictures import upload


def test_a_battle_is_written_by_taps_and_its_reserve_brought_on(laptop, phone, server):
    writer = new_pack(server, "war-and-dragons")
    dee = laptop().edit_pack(writer)
    blue = dee.page.get_by_role("region", name="The Blue Host")
    dee.fill("Read out as it opens", "The mist lifts.")
    blue.get_by_text("From the ready-made").click()
    blue.get_by_role("button", name="Add Corvin").click()
    harrow, corvin = (blue.get_by_role("article", name=name) for name in ("Lord Harrow", "Corvin"))
    harrow.get_by_role("button", name="Raise Men").click()
    for card, secret in ((corvin, "Held back in reserve"), (harrow, "A second front")):
        card.locator("summary").click()
        card.get_by_label(secret).check()
    expect(harrow).to_contain_text("Morale 6")
    expect(dee.page.get_by_text("From 300 games", exact=True)).to_be_visible(timeout=60_000)
    dee.look("war-editor-battle")

    dee.page.get_by_role("article", name="Lady Maren").get_by_title("Open its sheet").click()
    dee.fill("Name", "Queen Maren")
    dee.saved().look("war-editor-force")
    maren, harrow, _ = writer.draft["battles"][0]["forces"]
    assert (maren["force"], harrow["preparations"][0]["target"]) == ("Queen Maren", "Queen Maren")

    dee.tap("Run it for a group")
    dee.tap("Start the table")
    ann = phone().join(dee.seated().invitation(), "Ann")
    expect(ann.page.locator(".scene-card")).to_have_text("The mist lifts.")
    assert "Corvin" not in ann.page.content()
    dee.page.get_by_text("Bring another force").click()
    dee.tap("Wren for The Red Host")
    dee.look("war-prepared")
    dee.take("bring_reserve")
    expect(ann.page.locator(".host.side-2")).to_contain_text("Corvin")
    expect(ann.page.locator(".host.side-1")).to_contain_text("Wren")


def test_on_a_phone_a_mistake_leads_into_its_fold(phone, server):
    writer = new_pack(server, "war-and-dragons")
    forces = [force | {"portrait": upload(writer)} for force in SALT["forces"][:1]] + SALT["forces"][1:]
    dee = phone().edit_pack(writer.write(**SALT | {"forces": forces}))
    dee.tap("Take Edda out")
    dee.tap("2 mistakes")
    dee.page.get_by_role("button", name="› Against").click()
    expect(dee.page.get_by_role("checkbox", name="A second front")).to_be_visible()
    dee.look("war-editor-phone")
    dee.tap("Undo")
    dee.tap("Play it solo")
    expect(dee.seated().page.locator(".force-head img")).to_have_count(1)
    dee.look("war-pack-solo")
