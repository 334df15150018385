"""The table that every game shares."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import running_proxy
from tests.browser.weight import gzipped_size

GAME = "Why Would You Fight a Dragon?"
AWKWARD = "War & Dragons Fáfnir O'Orm a/b?#% <b>x</b> 🐉"


@pytest.fixture
def proxy(server):
    with running_proxy(server) as running:
        yield running


def hunting(screen, name="Sigurd"):
    """Makes the suggested Hunter, whose Body is +1."""
    screen.tap("Make your own")
    screen.fill("Name", name)
    screen.tap("Join the hunt")
    expect(screen.page.locator(".vitals")).to_contain_text(name)
    return screen


def test_every_page_and_panel_is_accessible_and_fits_a_phone(phone, laptop):
    host, guest, wide = phone(), phone(), laptop()
    wide.page.goto(wide.url)
    expect(wide.page.locator(".cover").first).to_be_visible()
    wide.look("home-laptop")
    host.start(GAME, quickstart=False).look("empty-table")
    guest.page.goto(host.invitation())
    expect(guest.button("Take a seat")).to_be_visible()
    guest.look("join")
    guest.fill("Your name", "Ann")
    guest.tap("Take a seat")
    hunting(guest.seated()).say("/r 4d6kh3+1d20 for luck")
    guest.open_story()
    guest.look("story")
    host.menu()
    host.look("menu")
    host.close_dialog()
    for panel in (
        "Invite",
        "People",
        "Notes",
        "Rulings",
        "Correct",
        "Settings",
        "Export",
        "Safety",
        "Discord",
        None,
    ):
        host.menu(panel) if panel else host.tap("Guide")
        expect(host.page.locator("dialog .unready")).to_have_count(0)
        host.look(f"panel-{panel or 'guide'}".lower())
        host.close_dialog()
    host.page.get_by_role("link", name="Home").click()
    expect(host.page.locator(".held-seats")).to_contain_text("As Dee")
    host.look("home")
    host.page.get_by_role("link", name="Credits").click()
    expect(host.page.locator("main")).to_contain_text(re.compile("unofficial.*Monwid-Olechnowicz.*CC BY 3.0"))
    host.look("credits")


def test_the_first_load_of_a_table_is_under_150_kb_gzipped_and_all_from_its_own_host(laptop, phone):
    link = laptop().start(GAME).invitation()
    player, responses = phone(), []
    player.page.on("response", lambda response: responses.append(response))
    hunting(player.join(link, "Ann")).page.evaluate("document.fonts.ready")
    assert all(response.url.startswith(player.url) for response in responses)
    assert 50_000 < gzipped_size(responses) < 150_000
    assert not any(response.url.endswith("/api/games") for response in responses)


def test_a_games_styles_leave_the_page_with_its_table_and_come_back_with_it(laptop):
    host = laptop().start(GAME)
    sheets = host.page.locator("link[rel=stylesheet]")
    expect(sheets).to_have_count(2)
    host.page.get_by_role("link", name="Home").click()
    expect(sheets).to_have_count(1)
    host.page.go_back()
    expect(host.seated().page.locator(".barriers")).to_have_css("display", "flex")


def test_assets_invitations_and_live_updates_work_behind_a_proxy_at_a_sub_path(laptop, phone, proxy):
    host = laptop(url=proxy.url).start(GAME)
    link = host.invitation()
    assert link.startswith(f"{proxy.url}/#/join/")
    phone().join(link, "Ann").say("Hello through the wall")
    expect(host.entries("Hello through the wall")).to_have_count(1)
    assert proxy.strays == []


def test_a_phone_dropped_during_an_open_roll_returns_to_it_with_each_missed_event_once(
    laptop, phone, server, proxy
):
    host = laptop().start(GAME)
    link = host.invitation()
    ann = hunting(phone().join(link.replace(server.url, proxy.url), "Ann"))
    bo = hunting(phone().join(link, "Bo"), "Vanda")
    for player in (ann, bo):
        player.use_real_dice()
    ann.take("face_fury", "Body", dice=(1, 1))
    expect(ann.page.locator(".live-roll .total")).to_have_text("= 3")
    proxy.cut()
    expect(ann.page.locator(".offline")).to_contain_text("Reconnecting")
    bo.take("jump", dice=(2, 2))
    expect(host.entries("Jumps Into Flames")).to_have_count(1)
    proxy.mend()
    expect(ann.seated().page.locator(".live-roll .total")).to_have_text("= 5")
    expect(ann.entries("Jumps Into Flames")).to_have_count(1)
    expect(ann.offer("stoke")).to_be_enabled()


def test_a_command_whose_answer_is_lost_keeps_its_draft_and_acts_once(laptop, server, proxy):
    host = laptop().start(GAME)
    ann = laptop().join(host.invitation().replace(server.url, proxy.url), "Ann")
    proxy.losing_replies = True
    ann.fill("Message", "/r 1d20 only once")
    ann.tap("Send")
    expect(host.entries("only once")).to_have_count(1)
    expect(ann.page.get_by_label("Message")).to_have_value("/r 1d20 only once")
    proxy.cut()
    proxy.mend()
    expect(ann.page.get_by_label("Message")).to_have_value("")
    ann.say("And that is all")
    for screen in (host, ann):
        expect(screen.entries("And that is all")).to_have_count(1)
        expect(screen.entries("only once")).to_have_count(1)


def test_a_table_comes_back_by_itself_after_the_server_restarts(laptop, server):
    host = laptop().start(GAME)
    host.say("Before")
    server.restart()
    host.say("After")
    expect(host.entries(re.compile("Dee (Before|After)"))).to_have_count(2)


def test_a_double_tap_counts_once(laptop):
    host = laptop().start(GAME)
    host.offer("dm_move", "Soar").dblclick(delay=60)
    host.say("Done")
    expect(host.entries("move: Soar")).to_have_count(1)


def test_symbols_in_names_stay_text_through_play_export_and_import(laptop, phone, tmp_path):
    host = laptop().start(GAME, title=AWKWARD)
    player = hunting(phone().join(host.invitation(), AWKWARD), AWKWARD)
    player.say(AWKWARD)
    host.menu("Export")
    with host.page.expect_download() as download:
        host.tap("Download")
    download.value.save_as(tmp_path / "table.json")
    heir = laptop()
    heir.page.goto(heir.url)
    heir.page.get_by_label("Import a saved table").set_input_files(tmp_path / "table.json")
    for screen in (player, heir.seated()):
        expect(screen.page.locator("h1")).to_have_text(AWKWARD)
        expect(screen.page.locator(".hunter h3")).to_have_text(AWKWARD)
        expect(screen.entries().locator(".entry-text").get_by_text(AWKWARD, exact=True)).to_have_count(1)


def test_a_minus_one_is_applied_by_taps_alone_and_a_rewind_strikes_it_out_for_everyone(phone):
    host = phone().start(GAME)
    player = hunting(phone().join(host.invitation(), "Ann"))
    host.menu("Correct")
    for name in ("Sigurd", "Lower Wits", "Correct"):
        host.tap(name)
    expect(player.page.locator(".hunter")).to_contain_text("Wits −1")
    player.say("Ouch")
    host.open_story()
    host.page.get_by_role("button", name="Rewind to here").last.click()
    host.tap("Rewind")
    expect(player.page.locator(".hunter")).to_contain_text("Wits 0")
    for screen in (host, player):
        expect(screen.entries("Wits 0 → −1")).to_contain_text("undone")
        expect(screen.entries("Ouch")).not_to_contain_text("undone")
    host.menu("Correct")
    for name in ("Sigurd", "Raise Wits", "Correct"):
        host.tap(name)
    expect(player.page.locator(".hunter")).to_contain_text("Wits +1")
    host.menu("Rewind")
    host.tap("1 move back")
    host.tap("Rewind")
    expect(player.page.locator(".hunter")).to_contain_text("Wits 0")


def test_a_whisper_and_a_roll_inside_it_reach_only_their_hearer(laptop):
    host = laptop().start(GAME)
    link = host.invitation()
    ann, bo = laptop().join(link, "Ann"), laptop().join(link, "Bo")
    ann.page.get_by_label("Speak").select_option(label="Whisper to Bo")
    ann.say("Run")
    ann.say("/r 1d6 quietly")
    expect(bo.entries(re.compile("Run|quietly")).locator(".badge")).to_have_text(["private", "private"])
    bo.say("Nothing")
    expect(host.entries("Nothing")).to_have_count(1)
    expect(host.entries(re.compile("Run|quietly"))).to_have_count(0)


def test_a_reissued_link_opens_the_same_seat_and_ends_the_old_one(laptop, phone):
    host = laptop().start(GAME)
    lost = hunting(phone().join(host.invitation(), "Ann"))
    lost.menu("Notes")
    lost.fill("Your notes", "Trust nobody")
    lost.tap("Save")
    expect(lost.button("Saved")).to_be_visible()
    host.menu("People")
    host.tap("New link")
    host.page.get_by_role("button", name="Make a new link").click()
    found = phone()
    found.page.goto(host.page.get_by_label("Link", exact=True).input_value())
    found.seated().menu("Notes")
    expect(found.page.get_by_label("Your notes")).to_have_value("Trust nobody")
    assert "/seat/" not in found.page.url
    expect(lost.page.locator("h1")).to_have_text("No seat here")


def test_a_link_is_copied_where_the_browser_has_no_clipboard_api(laptop):
    host = laptop()
    host.page.add_init_script("delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID")
    link = host.start(GAME).invitation()
    host.menu("Invite")
    host.page.get_by_role("button", name="Copy").click()
    host.close_dialog()
    host.page.get_by_label("Message").press("ControlOrMeta+v")
    expect(host.page.get_by_label("Message")).to_have_value(link)


def test_a_long_story_loads_its_earlier_pages(laptop):
    host = laptop().start(GAME)
    table = host.page.url.rpartition("/")[2]
    headers = {"Authorization": f"Bearer {host.page.evaluate('history.state.token')}"}
    for number in range(110):
        command = {"id": str(number), "action": "say", "args": {"text": f"Line {number}"}}
        assert host.page.request.post(
            f"{host.url}/api/tables/{table}/commands", data=command, headers=headers
        ).ok
    host.reload().tap("Load earlier")
    expect(host.entries("Line").locator(".entry-text")).to_have_text([f"Line {n}" for n in range(110)])


def test_a_referee_changes_a_ruling_and_forbids_real_dice_and_players_see_both(laptop, phone):
    host = laptop().start(GAME)
    player = phone().join(host.invitation(), "Ann")
    player.menu()
    expect(player.page.get_by_label("Use real dice")).to_be_visible()
    host.menu("Settings")
    host.page.get_by_label("Players may enter real dice").uncheck()
    host.tap("Save")
    expect(player.page.get_by_label("Use real dice")).to_have_count(0)
    host.menu("Rulings")
    host.tap("Both dice")
    host.tap("Save rulings")
    player.tap("Rulings")
    expect(player.button("Both dice")).to_have_attribute("aria-pressed", "true")
    expect(player.button("Both dice")).to_be_disabled()
