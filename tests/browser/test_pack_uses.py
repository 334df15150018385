"""Packs outside the editor: their files, the Lab, and a campaign's tables."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.campaigns import new_campaign
from tests.support.packs import new_pack
from wyrmtable.formats.packs.reading import read_pack_at

SAMPLE = Path(__file__).parents[1] / "games/reign/pack.toml"


def two_fights(server):
    draft = read_pack_at(SAMPLE).draft
    writer = new_pack(server, "reign").write(**draft | {"title": "The Kingsroad"})
    return writer, writer.get("/review").json()["openings"][1]["label"]


def test_a_pack_goes_to_the_lab_and_by_its_file_to_anothers_where_it_starts_a_table(laptop, phone, server):
    writer, second = two_fights(server)
    dee = laptop().edit_pack(writer)
    dee.tap("Share")
    dee.tap("Its file")
    with dee.page.expect_download() as download:
        dee.tap("Download the file")
    dee.close_dialog()
    dee.tap("Run it for a group")
    # The choices come from the server, and the editor behind them has a button of the same name.
    expect(dee.page.get_by_role("dialog", name="Begin with which?")).to_be_visible()
    dee.tap(second)
    expect(dee.seated().page.get_by_role("main")).to_contain_text(second)
    dee.page.go_back()
    dee.tap("Open in the Lab")
    dee.tap(second)
    dee.tap("Tell me one game")
    expect(dee.page.locator(".scenario-name")).to_contain_text("The Kingsroad")
    expect(dee.page.locator(".lab-story")).to_be_visible()
    dee.page.reload()
    expect(dee.button(second)).to_have_attribute("aria-pressed", "true")
    dee.look("lab-pack")

    bo = phone()
    bo.page.goto(f"{bo.url}/#/lab/reign")
    bo.page.get_by_label("Open a file").set_input_files(download.value.path())
    expect(bo.button("The Kingsroad")).to_have_attribute("aria-pressed", "true")
    bo.tap("Start a table with this")
    bo.tap("Start the table")
    expect(bo.seated().page.get_by_text("The Kingsroad").first).to_be_visible()
    bo.tap("Invite")
    expect(bo.page.get_by_role("heading", name="Invite your friends")).to_be_visible()


def test_a_scenario_typed_in_the_lab_opens_in_the_workshop(laptop):
    dee = laptop()
    dee.page.goto(f"{dee.url}/#/lab/cabour")
    dee.tap("Write your own")
    dee.fill("Scenario file", 'title = "Two at the Tor"\nparty_size = 2')
    dee.tap("Open in the Workshop")
    dee.tap("About")
    expect(dee.page.get_by_label("Title on the cover")).to_have_value("Two at the Tor")


def test_staff_run_a_pack_in_their_campaign_from_the_workshop(phone, server):
    (writer, second), ada = two_fights(server), new_campaign(server, title="The Reach")
    screen = phone().enter_campaign(ada)
    expect(screen.page.get_by_text("The Reach").first).to_be_visible()
    screen.edit_pack(writer)
    expect(screen.button("Run it in a campaign")).to_be_visible()
    screen.look("workshop-campaign-button")
    screen.tap("Run it in a campaign")
    screen.tap(second)
    screen.page.reload()
    expect(screen.button(second)).to_have_attribute("aria-pressed", "true")
    screen.button("Open the table").scroll_into_view_if_needed()
    screen.look("campaign-pack")
    screen.tap("Open the table")
    table = screen.seated().page.url.rpartition("/")[2]
    assert ada.seat(table).snapshot()["table"]["from_pack"]
    ada.act("close_table", table=table)
    screen.page.goto(f"{screen.url}/#/campaign/{ada.campaign}/set-up/{table}")
    expect(screen.page.get_by_role("button", name="As last time")).to_have_attribute("aria-pressed", "true")
