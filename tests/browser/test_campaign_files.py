"""A campaign's export and import, and a member's dice, on a phone."""

from playwright.sync_api import expect

from tests.support.campaign_files import exported
from tests.support.campaigns import fighter, new_campaign


def test_a_campaign_whose_answer_was_lost_is_not_imported_twice_even_after_a_reload(server, phone):
    answers, page = [], phone().page

    def lose_the_first(route):
        reply = route.fetch(post_data=file)
        answers.append(reply.json()["campaign"])
        route.abort() if len(answers) == 1 else route.fulfill(response=reply)

    file = exported(new_campaign(server))
    page.route("**/campaigns/import", lose_the_first)
    for lost in (True, False, False):
        page.goto("about:blank")
        page.goto(f"{server.url}/")
        page.get_by_label("Import a campaign").set_input_files(
            {"name": "reach.wyrmtable", "mimeType": "application/octet-stream", "buffer": file}
        )
        if lost:
            expect(page.get_by_text("The server cannot be reached")).to_be_visible()
        else:
            page.wait_for_url("**/#/campaign/*")
    assert answers[0] == answers[1] != answers[2]


def test_the_owner_takes_a_campaign_to_another_browser_with_its_story_and_its_dice(server, phone, tmp_path):
    ada = new_campaign(server, title="The Reach", approval=False)
    bryn = ada.invite("Bryn")
    table = ada.open(fighter(ada, "Ysolde"), fighter(bryn, "Orm"))
    for text in ("/roll 40d20", "/roll 3d6", "Well met."):
        bryn.seat(table).act("say", text=text)
    here = phone()
    here.page.goto(f"{server.url}/#/member/{ada.campaign}/{ada.token}")
    here.page.wait_for_url(f"**/#/campaign/{ada.campaign}")
    here.page.goto(f"{here.page.url}/settings")
    here.tap("Export")
    here.tap("Download")
    expect(here.page.locator("dialog")).to_contain_text("You play at “Ysolde against Orm”")
    here.look("campaign-export")
    for member in (ada, bryn):
        member.act("agree_to_close", table=table)
    with here.page.expect_download() as download:
        here.tap("Download")
    assert download.value.suggested_filename == "The Reach.wyrmtable"
    download.value.save_as(file := tmp_path / "The Reach.wyrmtable")

    there = phone()
    there.page.goto(f"{server.url}/")
    there.page.get_by_label("Import a campaign").set_input_files(file)
    there.page.wait_for_url("**/#/campaign/*")
    home = there.page.url
    assert ada.campaign not in home
    there.page.goto(f"{home}/member/{bryn.id}")
    dice = there.page.locator(".member-dice")
    expect(dice).to_contain_text("40 rolls of d20")
    expect(dice.locator("li", has_text="3 rolls of d6")).to_contain_text("Too few to say.")
    dice.scroll_into_view_if_needed()
    there.look("campaign-dice")
    there.page.get_by_role("link", name="The story").click()
    expect(there.seated().prompt).to_contain_text("Only this table’s story is here")
    there.look("campaign-story-only")
    there.tap("Read the story")
    expect(there.entries("Well met.")).to_be_visible()
