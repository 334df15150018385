"""The ways into a campaign, and its tables, on phones."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.campaigns import Member, new_campaign, play_out
from tests.support.clients import Guest, new_table, ok


def signed_in(screen, member, route):
    """By the member's own link, and then by an address that holds no token."""
    screen.enter_campaign(member).page.goto(f"{member.base}/#/{route}")
    return screen


def take(member, name):
    return member.act("submit", ready_made=name)["character"]


@pytest.fixture
def owner(server):
    return new_campaign(server, name="Dee", title="The Marches", approval=False)


@pytest.fixture
def duel(owner):
    """Ann has challenged Bo."""
    ann, bo = owner.invite("Ann"), owner.invite("Bo")
    table = ann.open(take(ann, "Ser Aldric"), take(bo, "Torrhen"))
    return ann, bo, table


def end_hunt(dm):
    dm.take("end_hunt")
    while not dm.snapshot()["ended"]:
        dm.act("move_on")


def confirm(screen, label):
    screen.page.locator("dialog form").get_by_role("button", name=label).click()


def table_of(screen, *, after=None):
    screen.page.wait_for_url(re.compile(rf"#/table/(?!{after})\w+$"))
    return screen.seated().page.url.rsplit("/", 1)[1]


def test_four_friends_play_on_and_their_old_links_lead_to_the_newest_table(server, phone):
    dm = new_table(server, "Dee", title="Thursdays", quickstart=True)
    friends = [dm.invite(name) for name in ("Ann", "Bo", "Cai")]
    for friend in friends:
        friend.take("take_hunter")
    ann, bo, cai = friends
    invitation = f"{server.url}/#/join/{dm.table}/{ok(dm.get('/invites'))['player']}"
    hunters = {one["name"] for one in dm.snapshot()["cast"] if one["playable"]}
    host, live, asleep = phone().sit(dm), phone().sit(ann), phone().sit(cai)
    asleep.page.goto("about:blank")
    end_hunt(dm)

    expect(live.page.get_by_role("link", name="Read the chronicle")).to_be_visible()
    expect(live.button("Play on")).to_have_count(0)
    host.tap("Play on")
    expect(host.button("Open the next table")).to_be_visible()
    host.look("play-on")
    host.button("Open the next table").dblclick()
    second = table_of(host, after=dm.table)
    expect(live.button("Go there")).to_be_visible()
    live.look("play-on-summons")
    live.tap("Go there")
    assert table_of(live, after=dm.table) == second
    expect(live.page.locator(".recapped")).to_contain_text("Last time")
    live.look("play-on-next-player")
    again = Guest(server.url, second, dm.token)
    assert {one["name"] for one in again.snapshot()["cast"] if one["playable"]} == hunters

    end_hunt(again)
    expect(host.page.locator(".next-step")).to_contain_text("Closes by itself in")
    host.tap("Play on")
    host.tap("Open the next table")
    third = table_of(host, after=second)
    live.tap("Not yet")
    expect(live.page.get_by_label("Message")).to_have_count(0)

    newcomer = phone().sit(bo)
    assert table_of(newcomer) == third
    stranger = phone()
    stranger.page.goto(invitation)
    expect(stranger.page.locator("h1")).to_have_text("Thursdays has become a campaign")
    asleep.page.goto(invitation)
    assert table_of(asleep, after=dm.table) == third
    asleep.page.goto(f"{server.url}/#/")
    expect(asleep.page.locator(".held-seats > li")).to_have_count(1)
    expect(asleep.page.get_by_role("heading", name="Your campaigns")).to_be_visible()


def test_a_campaign_is_started_from_home_and_joined_by_its_invitation(server, phone):
    host, guest = phone(), phone()
    host.page.goto(server.url)
    host.page.locator(".cover", has_text="Reign of Dragons").click()
    host.fill("Your name", "Dee")
    host.tap("Start a campaign")
    host.fill("Campaign’s title", "<b>The Marches</b>")
    host.look("start-campaign")
    host.tap("Start the campaign")
    expect(host.page.locator("h1")).to_have_text("<b>The Marches</b>")
    owner = Member(server.url, host.page.url.rsplit("/", 1)[1], host.page.evaluate("history.state.token"))

    guest.page.goto(host.page.url)
    expect(guest.page.locator("h1")).to_have_text("Not a member here")
    guest.page.goto(f"{server.url}/#/campaign-join/{owner.campaign}/{owner.page['campaign']['invite']}")
    guest.fill("Your name", owner.page["members"][0]["name"].upper())
    guest.tap("Join")
    expect(guest.page.get_by_role("alert")).to_contain_text("is a member already")
    expect(guest.button("Join as someone else")).to_be_visible()
    guest.look("join-campaign-namesake")
    guest.fill("Your name", "Ann")
    guest.look("join-campaign")
    guest.button("Join").dblclick()
    guest.page.wait_for_url(host.page.url)
    assert [member["name"] for member in owner.page["members"]].count("Ann") == 1

    take(owner.holding(guest.page.evaluate("history.state.token")), "Torrhen")
    host.page.goto(f"{server.url}/#/")
    expect(host.page.locator(".held-seats")).to_contain_text("For staff: 1 sheet")
    expect(host.page).to_have_title(re.compile("1 campaign awaits you"))
    host.look("home-campaigns")


def test_a_challenge_is_declined_and_the_closed_table_offers_nothing_dead(duel, phone):
    _, bo, table = duel
    screen = signed_in(phone(), bo, f"table/{table}").seated()
    expect(screen.button("Decline")).to_be_visible()
    screen.look("challenged")
    screen.tap("Decline")
    screen.tap("Decline it")
    expect(screen.prompt).to_contain_text("closed")
    expect(screen.page.locator("[data-action]")).to_have_count(0)
    screen.look("declined")
    screen.menu()
    for gone in ("Safety", "Characters", "Standing orders"):
        expect(screen.button(gone)).to_have_count(0)
    screen.close_dialog()
    screen.page.get_by_role("link", name="Back to the campaign").click()
    expect(screen.page.locator("h1")).to_have_text("The Marches")


def test_players_agree_to_close_an_unfinished_duel(duel, phone):
    ann, bo, table = duel
    screen = signed_in(phone(), ann, f"table/{table}").seated()
    bo.act("agree_to_close", table=table)
    expect(screen.page.locator(".next-step")).to_contain_text("Bo would stop this unfinished")
    screen.tap("Answer")
    screen.tap("Agree to stop")
    confirm(screen, "Agree to stop")
    expect(screen.prompt).to_contain_text("closed")


def test_staff_watch_a_duel_step_in_and_down_and_reopen_it(owner, duel, phone):
    ann, bo, table = duel
    rolled = ann.seat(table).act("say", text="/r 1d20 for luck")
    staff = signed_in(phone(), owner, f"table/{table}/roll/{rolled}")
    expect(staff.page.locator(".entry[aria-current]")).to_contain_text("for luck")
    staff.page.get_by_role("link", name="The table").click()
    expect(staff.seated().button("Join in")).to_be_visible()
    staff.tap("Join in")
    expect(staff.button("Referee it")).to_be_visible()
    staff.look("table-powers")
    staff.tap("Referee it")
    confirm(staff, "Referee it")
    expect(staff.page.locator(".table.referee")).to_be_visible()
    staff.menu()
    staff.tap("People")
    expect(staff.button("Mark away")).to_be_visible()
    expect(staff.button("New link")).to_have_count(0)
    staff.tap("Invite someone")
    expect(staff.page.get_by_label("Link", exact=True)).to_have_value(re.compile("/#/campaign-join/"))
    staff.close_dialog()
    staff.menu("This table")
    staff.tap("Step down")
    confirm(staff, "Step down")
    expect(staff.page.locator(".next-step")).to_contain_text("You are watching")

    player = signed_in(phone(), ann, f"table/{table}").seated()
    assert play_out([ann.seat(table), bo.seat(table)], random.Random(1))
    expect(player.button("Close now")).to_be_visible()
    player.look("duel-ended")
    player.tap("Close now")
    expect(staff.prompt).to_contain_text("closed")
    staff.menu("This table")
    staff.tap("Reopen it")
    confirm(staff, "Reopen it")
    expect(player.page.locator(".next-step")).to_contain_text("Closes by itself")


def test_a_watcher_brings_a_character_to_a_skirmish(owner, phone):
    ann, bo = owner.invite("Ann"), owner.invite("Bo")
    take(bo, "Torrhen")
    table = owner.open(take(ann, "Ser Aldric"))
    screen = signed_in(phone(), bo, f"table/{table}").seated()
    screen.tap("Join in")
    screen.tap("Bring a character")
    screen.tap("Side 2")
    screen.look("bring")
    screen.tap("Torrhen")
    expect(screen.page.locator(".table.player .host.second")).to_contain_text("Torrhen")
    screen.say("I am here.")
