"""A community's members and staff at the campaign's own pages, on phones."""

from playwright.sync_api import expect

from tests.support.campaigns import fighter, finish_fight, new_campaign, play_on
from tests.support.clients import eventually, new_table


def names(screen):
    return screen.page.locator(".register .row-text > b")


def test_a_sheet_is_returned_mended_and_approved_and_staff_send_it_to_battle(server, phone):
    owner = new_campaign(server, "war-and-dragons", "Dee")
    ann, bo = owner.invite("Ann"), owner.invite("Bo")
    owner.act("approve", character=bo.act("submit", ready_made="Lord Harrow")["character"])
    bo.act("ask_staff", text="May I <b>raid</b> the coast?")
    member = phone().enter_campaign(ann)
    member.follow("a force")
    member.fill("Name", "Lady Wyl")
    member.tap("A dragon")
    member.fill("Dragon’s name", "Ash")
    member.page.reload()
    member.button("Submit to Staff").dblclick()
    expect(member.page.locator(".profile-head")).to_contain_text("Awaits approval")

    staff = phone().enter_campaign(owner.invite("Cai", "staff"))
    staff.follow("The queue")
    expect(staff.page.locator(".character-sheet")).to_contain_text("Ash")
    expect(staff.page.locator(".character-sheet")).not_to_contain_text("Scorpions")
    staff.look("campaign-queue")
    staff.tap("Return")
    staff.fill("What should change?", "Ash is too young for 6 health.")
    staff.tap("Return it")
    expect(staff.page.get_by_text("No sheet awaits approval.")).to_be_visible()
    staff.tap("Grant")
    expect(staff.page.locator("dialog")).to_contain_text("May I <b>raid</b> the coast?")
    staff.tap("Grant")
    expect(staff.page.get_by_text("No request is open.")).to_be_visible()
    assert [one["status"] for one in bo.page["requests"]] == ["granted"]

    member.follow("Home")
    member.page.reload()
    member.follow("Lady Wyl was returned to you Ash is too young")
    member.follow("Change it and resubmit")
    member.tap("Lower Dragon’s health")
    member.tap("Submit to Staff")
    expect(member.page.locator(".profile-head")).to_contain_text("Awaits approval")
    staff.page.reload()
    staff.tap("Approve")
    expect(staff.page.get_by_text("No sheet awaits approval.")).to_be_visible()

    staff.follow("Tables")
    staff.follow("Set up a battle")
    for side, name in enumerate(("Lady Wyl", "Lord Harrow"), 1):
        staff.tap(f"Choose side {side}")
        staff.page.locator("dialog").get_by_role("button", name=name).click()
        staff.tap("Done")
    expect(staff.page.locator(".called").first).to_contain_text("Ash, health 5")
    staff.tap("Open the table")
    expect(staff.seated().button("Begin the battle")).to_be_visible()
    [table] = ann.page["tables"]
    assert (table["referee_name"], table["title"]) == ("Cai", "Lady Wyl against Lord Harrow")


def test_a_long_roster_is_searched_and_filtered_and_a_challenge_shows_on_the_board(server, phone):
    owner = new_campaign(server, name="Dee", approval=False)
    ann, bo = owner.invite("Ann"), owner.invite("Bo")
    for number in range(10):
        fighter(owner, f"Knight {number}")
    fighter(ann, "Aly Stone")
    hurt = fighter(bo, "Zoë Vane")
    owner.act("edit_character", character=hurt, values={"wounds": 1, "group": "House Vane"}, why="A fall.")

    member = phone().enter_campaign(ann)
    member.follow("Roster")
    expect(names(member)).to_have_count(12)
    member.look("campaign-roster")
    member.fill("Search by name", "stone")
    expect(names(member)).to_have_text(["Aly Stone"])
    member.fill("Search by name", "")
    member.page.get_by_label("Show").select_option("Wounded")
    expect(names(member)).to_have_text(["Zoë Vane"])
    member.follow("Zoë Vane")
    expect(member.page.locator("main")).to_contain_text("in 7 days")
    expect(member.page.locator("blockquote")).to_have_text("A fall.")
    expect(member.button("Correct")).to_have_count(0)
    member.look("campaign-character")
    member.page.go_back()
    expect(names(member)).to_have_text(["Zoë Vane"])
    member.follow("Zoë Vane")
    member.follow("Challenge Zoë Vane")
    member.button("Challenge Zoë Vane").dblclick()
    member.seated().tap("Roll Initiative")

    staff = phone().enter_campaign(owner)
    staff.follow("Tables")
    expect(staff.page.locator(".table-cards .awaited")).to_contain_text(["Bo (Zoë Vane) to roll Initiative"])
    assert len(owner.page["tables"]) == 1
    staff.look("campaign-board")


def test_the_owner_replaces_a_members_link_and_deletes_the_campaign(server, phone):
    owner = new_campaign(server, name="Dee", title="The Marches")
    ann = owner.invite("Ann")
    member, host = phone().enter_campaign(ann), phone().enter_campaign(owner)
    host.follow("Ann")
    host.tap("Replace their link")
    host.tap("Replace it")
    link = host.page.get_by_label("Link", exact=True).input_value()
    host.close_dialog()
    member.page.reload()
    expect(member.page.locator("h1")).to_have_text("No way in")
    member.page.goto(link)
    expect(member.page.locator("h1")).to_have_text("The Marches")

    host.tap("Campaign menu")
    host.follow("Settings")
    host.tap("Delete the campaign")
    host.page.get_by_label("I know that this cannot be undone").check()
    host.tap("Delete it for good")
    host.page.wait_for_url("**/#/")
    assert owner.get().status_code == 404


def test_a_lone_table_fetches_the_campaigns_code_only_once_it_is_part_of_one(server, phone):
    dm, screen, fetched = new_table(server), phone(), []
    screen.page.on("requestfinished", lambda request: fetched.append(request))

    def marks():
        """One from the bar at a table, one from its panel, and one from the campaign's styles."""
        code = "".join(
            one.response().text() for one in list(fetched) if one.resource_type in ("script", "stylesheet")
        )
        return [
            mark for mark in ("You have been challenged", "Agree to stop", ".campaign-bar") if mark in code
        ]

    screen.sit(dm).menu()
    expect(screen.button("Make it a campaign")).to_be_visible()
    assert marks() == []
    assert not [one.url for one in fetched if "/api/campaigns" in one.url]
    play_on(dm)
    screen.tap("This table")
    expect(screen.button("Step down")).to_be_visible()
    eventually(lambda: len(marks()) == 3)


def test_staff_set_a_captive_free_and_only_then_is_a_rematch_offered(server, phone):
    owner = new_campaign(server, approval=False)
    bo = owner.invite("Bo")
    aly, orm = fighter(owner.invite("Ann"), "Aly"), fighter(bo, "Orm")
    table = owner.open(aly, orm)
    finish_fight(owner.seat(table), 1)
    owner.act("close_table", table=table)
    owner.act("edit_character", character=orm, values={"captor": "Aly"})
    player = phone().enter_campaign(bo)
    player.follow("Held by Aly")
    expect(player.page.locator("main")).to_contain_text("Staff can set them free.")
    player.tap("Ask Staff")
    player.fill("Your request", "My kin will pay.")
    player.tap("Send it")
    [asked] = eventually(lambda: owner.all_of("/requests", "requests"))
    assert asked["character"] == orm
    staff = phone().enter_campaign(owner)
    expect(staff.page.get_by_role("link", name="Set up the next fight")).to_be_visible()
    expect(staff.button("Start a rematch")).to_have_count(0)
    staff.follow("Roster")
    staff.follow("Held by Aly")
    expect(staff.page.locator("main")).to_contain_text("Cannot come to a table: Orm is held captive by Aly.")
    staff.tap("Set free")
    staff.fill("Why", "Ransomed")
    staff.tap("Set free")
    expect(staff.page.locator(".annals")).to_contain_text("Ransomed")
    staff.follow("Home")
    expect(staff.button("Start a rematch")).to_be_visible()
