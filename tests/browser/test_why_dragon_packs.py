"""Writing a Dragon in the Workshop, and meeting it at a table."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.packs import new_pack


def painting(seed):
    body = BytesIO()
    bands = [Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 8 * seed + band * 9) for band in range(3)]
    Image.merge("RGB", bands).save(body, "PNG")
    return {"name": "art.png", "mimeType": "image/png", "buffer": body.getvalue()}


def row(screen, name):
    return screen.page.get_by_role("region", name=name, exact=True)


def test_a_dragon_is_written_with_pictures_and_its_secret_stays_with_the_dm(laptop, phone, server):
    writer = new_pack(server)
    dee = laptop().edit_pack(writer)
    dee.fill("Dragon’s name", "Old Grist")
    dee.page.get_by_label("Add a picture", exact=True).set_input_files(painting(1))
    row(dee, "Known").get_by_label("Add art", exact=True).first.set_input_files(painting(2))
    row(dee, "Secret").get_by_role("button", name="Scale", exact=True).click()
    # On the way, this is the name of a Known Barrier.
    dee.page.keyboard.type("Iron Hide of Tolls")
    row(dee, "Secret").get_by_label("Add art", exact=True).last.set_input_files(painting(3))
    expect(dee.page.get_by_role("main").locator("img")).to_have_count(3)
    dee.tap("Words for Furnace Breath")
    dee.fill("When it strikes", "{hunetr} smells smoke.")
    expect(dee.page.get_by_role("dialog")).to_contain_text("{hunetr} stands for nothing here")
    dee.page.keyboard.press("Escape")
    expect(dee.page.get_by_label("Forecast")).to_contain_text("The Hunters win", timeout=60_000)
    dee.look("why-workshop-dragon")
    [dragon] = writer.draft["dragons"]
    assert dragon["known"] == ["Iron Hide", "Furnace Breath"]
    assert dragon["secret"] == ["The Long Winter", "Iron Hide of Tolls"]

    dee.page.get_by_label("Forecast").get_by_role("button", name="Run it for a group").click()
    dee.tap("Start the table")
    dee.seated()
    expect(dee.page.locator(".hunt img")).to_have_count(3)
    dee.look("why-pack-dm")
    dee.page.get_by_text("Prepared places").click()
    dee.tap("The Glass Orchard")
    expect(dee.page.locator(".dragon")).to_contain_text("The Glass Orchard")
    dee.page.locator(".barrier", has_text="Furnace Breath").click()
    dee.page.get_by_text("Prepared words").click()
    expect(dee.page.get_by_role("dialog")).to_contain_text("smells smoke")
    dee.look("why-pack-cues")

    bryn = phone().edit_pack(writer)
    bryn.look("why-workshop-phone")
    bryn.tap("Play it solo")
    bryn.seated().tap("Sigurd")
    expect(bryn.page.locator(".vitals")).to_be_visible()
    expect(bryn.page.locator(".hunt img")).to_have_count(2)
    expect(bryn.page.locator("body")).not_to_contain_text("Tolls")
    bryn.look("why-pack-solo")


def test_a_copied_dragon_brings_its_barriers_and_loses_one_that_leaves_the_deck(laptop, server):
    writer = new_pack(server).write(dragons=[], barriers=[{"name": "The Undertow", "kind": "curse"}])
    dee = laptop().edit_pack(writer)
    dee.tap("Copy a ready-made Dragon")
    dee.tap("Maerrow")
    dee.page.get_by_label("Move Hull of Wrecks", exact=True).select_option("To Secret")
    dee.tap("Barriers")
    dee.tap("The Travelling Fog")
    dee.look("why-workshop-deck")
    dee.tap("Remove The Travelling Fog")
    dee.saved()
    [dragon] = writer.draft["dragons"]
    assert (dragon["known"], dragon["secret"][-1]) == (["The Undertow 2"], "Hull of Wrecks")
    assert len(writer.draft["barriers"]) == 7
    assert writer.findings() == {}


def test_places_hunters_and_lines_are_written_on_a_laptop_and_fit_a_phone(laptop, phone, server):
    writer = new_pack(server)
    dee = laptop().edit_pack(writer)
    for tab, taps in {
        "Places": ["Copy a ready-made place", "The Glass Orchard", "New peril"],
        "Hunters": ["Copy a ready-made Hunter", "Maud", "New Hunter"],
        "Solo": ["New temptation"],
    }.items():
        for name in (tab, *taps):
            dee.tap(name)
        dee.saved().look(f"why-workshop-{tab.lower()}")
    dee.page.get_by_text("Soar", exact=True).click()
    dee.tap("New line")
    dee.fill("Soar, line 1", "{dragon} is gone.")
    dee.saved()
    draft = writer.draft
    assert (len(draft["places"][0]["perils"]), len(draft["hunters"]), len(draft["temptations"])) == (3, 2, 1)
    assert draft["lines"]["soar"] == ["{dragon} is gone."]
    assert writer.findings() == {}
    bryn = phone().edit_pack(writer)
    for tab in ("Barriers", "Places", "Hunters", "Solo"):
        bryn.tap(tab)


def test_a_likeness_and_a_portrait_go_from_the_workshop_to_the_table(laptop, server):
    hunter = {"name": "Jenet", "goal": "Greed", "body": 1, "wits": 0, "soul": 0}
    writer = new_pack(server).write(hunters=[hunter])
    dee = laptop().edit_pack(writer)
    dee.page.get_by_text("Its portrait, until it has a picture").click()
    dee.page.get_by_text("Its own places").click()
    dee.tap("New place of its own")
    dee.page.get_by_text("A new place").first.click()
    dee.fill("Place’s name", "The Wheel Pit")
    dee.look("why-workshop-trail")
    dee.tap("Hunters")
    dee.page.get_by_role("main").locator("input[type=file]").set_input_files(painting(1))
    expect(dee.page.get_by_role("main").locator("img")).to_have_count(1)
    dee.tap("Dragons")
    dee.page.get_by_label("Forecast").get_by_role("button", name="Play it solo").click()
    dee.seated().tap("Jenet")
    expect(dee.page.locator(".dragon")).to_contain_text("The Wheel Pit")
    expect(dee.page.locator(".dragon .likeness")).to_be_visible()
    expect(dee.page.locator(".hunter img")).to_be_visible()
    dee.look("why-solo-laptop")
