"""What every game's page has in common: taps, layers, drafts, and what it holds back."""

import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support.clients import eventually, new_table

THIRDS = {"": 0, "⅓": Fraction(1, 3), "⅔": Fraction(2, 3)}


def hunt(server):
    dm = new_table(server, quickstart=True)
    bryn = dm.invite("Bryn")
    bryn.take("take_hunter")
    return dm, bryn


def solo_hunt(server, **options):
    player = new_table(server, "Bryn", solo=True, quickstart=True, **options)
    player.act("set_table", pace="table")
    return player


def play_on(player):
    offers = [offer for offer in player.snapshot()["offers"] if offer["enabled"]]
    offer = max(offers, key=lambda offer: offer.get("likely", False))
    player.act(offer["action"], **offer["defaults"])


def open_form(screen, action):
    screen.form_button(action).click()
    return screen.page.locator("dialog").last


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("means", ["finger", "mouse", "keyboard"])
def test_the_second_half_of_a_double_tap_does_not_reach_what_replaced_the_button(server, phone, means):
    screen = phone().sit(new_table(server))
    page, menu = screen.page, screen.page.get_by_role("button", name="Table menu")
    # The presses carry their own times, so a busy machine cannot pull them apart.
    device, (x, y) = page.context.new_cdp_session(page), centre(menu)
    start = page.evaluate("Date.now() / 1000")
    menu.focus()
    for count in (1, 2):
        at = {"timestamp": start + count * 0.15}
        if means == "finger":
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **at})
        elif means == "mouse":
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                device.send("Input.dispatchMouseEvent", press | at)
        else:
            for kind in ("keyDown", "keyUp"):
                device.send("Input.dispatchKeyEvent", {"type": kind, "key": "Enter", "text": "\r", **at})
        expect(page.locator("dialog")).to_be_visible()
    screen.tap("Notes")
    expect(page.get_by_label("Your notes")).to_be_visible()


def test_a_stepper_counts_every_quick_tap(server, phone):
    dm, _ = hunt(server)
    screen = phone().sit(dm)
    screen.menu("Correct")
    stepper = screen.page.locator("dialog .stepper").first
    value = stepper.locator("output, input")
    before = int(value.evaluate("(shown) => shown.value").replace("−", "-"))
    stepper.locator("button").first.dblclick()
    assert int(value.evaluate("(shown) => shown.value").replace("−", "-")) == before - 2


def test_a_half_typed_number_outlasts_another_persons_move(server, phone):
    staff = new_table(server, game="war-and-dragons", quickstart=True)
    screen = phone().sit(staff)
    screen.menu("Correct")
    number = screen.page.locator("dialog .stepper input").first
    number.fill("1,")
    screen.shows(staff.act("say", text="Hm"))
    expect(number).to_have_value("1,")
    number.press_sequentially("2")
    number.blur()
    expect(number).to_have_value("12")


def test_back_closes_the_top_layer_and_then_leaves_the_table(server, phone):
    screen = phone().start("why", solo=True)
    page, dialogs = screen.page, screen.page.locator("dialog")
    screen.open_story()
    screen.menu("Rulings")
    page.go_back()
    expect(dialogs).to_have_count(0)
    expect(page.locator(".story")).to_be_visible()
    page.go_back()
    expect(page.locator(".story")).to_be_hidden()
    expect(page.locator(".play")).to_be_visible()

    screen.menu()
    screen.close_dialog()
    page.go_back()
    expect(page.locator(".cover").first).to_be_visible()


def test_a_changed_setting_is_marked_until_it_is_saved_or_discarded(server, phone):
    dm, bryn = hunt(server)
    for guest, panel, label in (
        (dm, "Settings", "Players may enter real dice"),
        (bryn, "Standing orders", "Never wait for me"),
    ):
        screen = phone().sit(guest)
        mark, switch = screen.page.get_by_text("not saved yet"), screen.page.get_by_label(label)
        screen.menu(panel)
        was = switch.is_checked()
        expect(mark).to_have_count(0)
        switch.click()
        screen.close_dialog()
        screen.menu(panel)
        expect(mark).to_be_in_viewport()
        screen.reload()
        expect(mark).to_be_in_viewport()
        screen.look(f"unsaved-{panel}")
        screen.tap("Discard")
        expect(switch).to_be_checked(checked=was)
        expect(mark).to_have_count(0)


def test_a_forms_suggestions_hold_still_when_another_player_takes_them(server, phone):
    dm = new_table(server, quickstart=True)
    bryn, cai = dm.invite("Bryn"), dm.invite("Cai")
    screen = phone().sit(bryn)
    screen.tap("Make your own")
    suggested = bryn.offer("create_hunter")["defaults"]["hunter_class"]
    screen.fill("Name", "Wren")
    screen.shows(cai.take("create_hunter"))
    assert bryn.offer("create_hunter")["defaults"]["hunter_class"] != suggested
    expect(screen.reload().page.get_by_label("Class", exact=True)).to_have_value(suggested)
    screen.tap("Join the hunt")
    hunters = eventually(lambda: bryn.snapshot()["view"]["hunters"][1:])
    assert (hunters[0]["name"], hunters[0]["hunter_class"]) == ("Wren", suggested)


def test_a_form_whose_offer_has_gone_says_so_and_keeps_its_text(server, phone):
    # With no epilogue written for them, the player tells their own.
    player = solo_hunt(server, scenario="format = 1")
    while not any(offer["action"] == "tell" for offer in player.snapshot()["offers"]):
        assert not player.snapshot()["ended"]
        play_on(player)
    screen = phone().sit(player)
    screen.page.locator(".stage form textarea").first.fill("To the fallen")
    while not player.snapshot()["ended"]:
        play_on(player)
    dialog = screen.page.locator("dialog")
    expect(dialog).to_contain_text("not on offer any more")
    screen.reload()
    expect(dialog.locator("textarea").first).to_have_value("To the fallen")
    screen.look("form-gone")


def test_a_form_stays_in_its_place_through_a_playback_and_a_reload(server, phone):
    referee = new_table(server, game="cabour", quickstart=True)
    bryn = referee.invite("Bryn")
    bryn.take(next(offer["action"] for offer in bryn.snapshot()["offers"] if offer.get("likely")))
    referee.take("begin")
    screen = phone(reduced_motion="no-preference", viewport={"width": 360, "height": 420}).sit(referee)
    body = open_form(screen, "hazard").locator(".dialog-body")
    body.evaluate("(body) => body.scrollTo(0, 60)")
    for member in referee.snapshot()["cast"]:
        if member["seat"] != bryn.seat:
            referee.act("hand_over", character=member["id"], to="autopilot")
    screen.shows(bryn.take("end_turn"))
    expect(body).to_be_visible()
    expect(body).to_have_js_property("scrollTop", 60)
    screen.reload()
    expect(body).to_have_js_property("scrollTop", 60)
    screen.close_dialog()
    screen.menu("Notes")


def test_narration_goes_with_a_move_that_has_no_words_of_its_own_and_with_no_later_one(server, phone):
    dm, _ = hunt(server)
    screen = phone().sit(dm)
    screen.fill("Narrate", "The roof comes down.")
    open_form(screen, "hurt").locator("[type=submit]").click()
    expect(screen.entries("The roof comes down.")).to_have_count(1)
    expect(screen.page.get_by_label("Narrate", exact=True)).to_have_value("")
    last = dm.snapshot()["log"][-1]["seq"]
    told = [line["text"] for line in dm.snapshot()["log"] if line["seq"] == last]
    assert told[0] == "The roof comes down."
    assert len(told) > 1


def test_a_grave_form_is_its_own_confirmation(server, phone):
    _, bryn = hunt(server)
    assert bryn.offer("relinquish")["grave"]
    screen, before = phone().sit(bryn), bryn.snapshot()["seq"]
    open_form(screen, "relinquish").locator("[type=submit]").click()
    expect(screen.page.locator("dialog")).to_have_count(0)
    assert bryn.snapshot()["seq"] > before


def test_the_odds_of_one_roll_add_up_to_a_hundred(server, phone):
    _, bryn = hunt(server)
    keys = phone().sit(bryn).page.locator(".odds-key")
    expect(keys.first).to_be_attached()
    # 2d6 falls 41⅔, 41⅔ and 16⅔ in a hundred, each of which rounds up.
    offered = [sorted(offer.get("odds", {}).values()) for offer in bryn.snapshot()["offers"]]
    assert ["1/6", "5/12", "5/12"] in offered
    shown = [sorted(re.findall(r"(\d+)([⅓⅔]?)%", text)) for text in keys.all_text_contents()]
    assert [("16", "⅔"), ("41", "⅔"), ("41", "⅔")] in shown
    for shares in shown:
        assert sum(int(whole) + THIRDS[part] for whole, part in shares) == 100


def test_an_ending_waits_for_the_story_to_reach_it(server, phone):
    player = solo_hunt(server)
    screen = phone(reduced_motion="no-preference")
    screen.page.clock.install()
    screen.sit(player)
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000") + 1)
    while not (snapshot := player.snapshot())["ended"]:
        play_on(player)
    expect(screen.prompt).to_have_text("The story goes on…")
    expect(screen.page.get_by_role("link", name="Read the chronicle")).to_have_count(0)
    screen.open_story()
    screen.tap("Skip")
    expect(screen.prompt).to_have_text(snapshot["prompt"])


def test_an_old_browser_is_told_so_plainly(server, phone):
    page = phone().page
    page.add_init_script("CSS.supports = (...asked) => !asked.join().includes(':has')")
    page.goto(server.url)
    expect(page.locator("body")).to_contain_text("too old for Wyrmtable")
    expect(page.locator("script[type=module]")).to_have_count(0)


def test_the_export_says_what_it_holds_and_owns_up_to_saves_that_did_not_fit(server, phone):
    screen = phone().sit(new_table(server))
    page, dialog = screen.page, screen.page.locator("dialog")
    screen.menu("Export")
    expect(dialog).to_contain_text("Other people’s notes and whispers are left out")
    expect(dialog).to_contain_text("the file holds the game’s secrets")
    with page.expect_download(), page.expect_response("**/export") as response:
        screen.tap("Download")
    assert response.value.headers["wyrmtable-saves-left-out"] == "0"
    expect(screen.button("Download")).to_be_enabled()
    expect(dialog).not_to_contain_text("oldest")

    # A table long enough to lose saves would take minutes to play.
    page.route(
        "**/export", lambda route: route.fulfill(json={}, headers={"Wyrmtable-Saves-Left-Out": "1200"})
    )
    screen.reload().menu("Export")
    screen.tap("Download")
    expect(dialog).to_contain_text("leaves out the oldest 1,200 saves")
    screen.look("export-cut")
