"""Why Would You Fight a Dragon?, played through its screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import Guest

GAME = "Why Would You Fight a Dragon?"


def seat_of(screen):
    """The same seat, for setting a scene without tapping."""
    table = screen.page.url.rpartition("/")[2]
    return Guest(screen.url, table, screen.page.evaluate("history.state.token"))


def hunter_card(screen, name):
    return screen.page.locator(".hunter").filter(has=screen.page.get_by_role("heading", name=name))


def test_a_dm_and_two_phones_play_a_hunt_from_creation_to_the_toast(laptop, phone, open_screen):
    dm = laptop().start(GAME, title="The Thursday Hunt")
    link = dm.invitation()
    ann, bo = phone().join(link, "Ann"), phone().join(link, "Bo")
    tv = open_screen(viewport={"width": 1920, "height": 1080}).watch(dm.invitation(spectator=True))

    # Ann builds (+2, +1, −2) by taps alone.
    ann.look("hunt-ready-made")
    ann.tap("Make your own")
    for word in ("Sigurd", "Knight", "scarred", "Vengeance", "Raise Body", "Raise Wits", "Lower Soul"):
        ann.tap(word)
    ann.tap("Join the hunt")
    expect(ann.page.locator("form .price")).to_contain_text("add up to +1")
    expect(ann.page.get_by_role("alert")).to_contain_text("add up to +1")
    ann.tap("Lower Soul")
    ann.fill("Reason to fight", "It has my brother’s face.")
    ann.look("hunt-creation")
    ann.tap("Join the hunt")
    expect(hunter_card(ann, "Sigurd")).to_contain_text("Body +2 Wits +1 Soul −2")
    bo.tap("Make your own")
    for word in ("Vanda", "Wizard", "Love", "Join the hunt"):
        bo.tap(word)
    expect(hunter_card(bo, "Vanda")).to_contain_text("Body +1 Wits 0 Soul 0")
    for player in (ann, bo):
        player.use_real_dice()

    dm.take("frame_scene")
    dm.fill("Where?", "The chapel")
    dm.tap("Open the first scene")
    expect(ann.page.locator(".dragon")).to_contain_text("The chapel")
    ann.look("hunt-player")

    # Bo is in mid-sentence while the DM calls a roll and Ann misses it.
    bo.fill("What do you do?", "I throw my cloak over")
    hunter_card(dm, "Sigurd").get_by_role("button", name="Body +2").click()
    expect(ann.offer("roll_dice")).to_contain_text("10+ 41⅔%")
    ann.take("roll_dice", dice=(1, 2))
    expect(bo.offer("jump")).to_contain_text("Body +1 → 0")
    expect(bo.page.get_by_label("What do you do?")).to_have_value("I throw my cloak over")
    expect(bo.page.get_by_label("What do you do?")).to_be_focused()
    for player in (ann, bo):
        expect(player.reload().page.locator(".live-roll .total")).to_have_text("= 5")
    expect(bo.page.get_by_label("What do you do?")).to_have_value("I throw my cloak over")
    ann.look("hunt-own-roll")
    bo.look("hunt-jump")
    dm.look("hunt-dm-roll")
    tv.look("hunt-spectator")

    bo.take("jump", dice=(1, 3))
    expect(dm.entries("I throw my cloak over")).to_have_count(1)
    expect(ann.page.locator(".live-roll .total")).to_have_text("= 6")
    ann.take("settle")
    expect(dm.prompt).to_have_text("Sigurd missed. Make a move.")
    dm.look("hunt-dm-move")
    dm.take("hurt")
    for name in ("Sigurd", "Vanda"):
        expect(dm.button(name)).to_have_attribute("aria-pressed", "true")
    dm.tap("Hurt")
    expect(hunter_card(ann, "Sigurd")).to_contain_text("Body +1")
    expect(hunter_card(ann, "Vanda")).to_contain_text("Body −1")
    expect(ann.page.locator(".vitals")).to_contain_text("1 XP")

    ann.take("face_fury", "Wits", dice=(2, 5))
    ann.take("stoke", dice=(6,))
    expect(ann.page.locator(".vitals").get_by_role("img", name="Pyre 1 of 4")).to_be_visible()
    face_down = bo.page.locator(".barrier.face-down").count()
    dm.take("mark_barrier", "Unveil", confirm=True)
    expect(bo.page.locator(".barrier.face-down")).to_have_count(face_down - 1)
    expect(dm.button("Undo")).to_have_count(0)
    dm.take("mark_barrier", "Destroy")
    expect(bo.page.locator(".barrier.destroyed")).to_have_count(1)
    dm.page.locator(".barrier:not(.destroyed)").first.click()
    dm.look("hunt-barrier")
    dm.tap("Give to Vanda")
    expect(bo.offer("burn")).to_be_visible()
    dm.look("hunt-dm")

    dm.page.get_by_text("End the hunt").click()
    dm.take("end_hunt", "The Dragon is defeated", confirm=True)
    expect(ann.page.locator(".dragon")).to_contain_text("has fallen")
    assert play_out_the_aftermath(dm, ann, bo) >= {"praise", "spend_xp", "tell", "raise_toast"}
    expect(ann.page.locator(".keepsake")).to_contain_text("A Wish: More cloaks")
    ann.look("hunt-keepsake")
    chatty = seat_of(ann)
    for line in range(101):
        chatty.act("say", text=f"Line {line}")
    expect(ann.reload().page.locator(".keepsake")).to_contain_text("A Wish: More cloaks")


def play_out_the_aftermath(*screens):
    """Everyone gives the first answer that they are offered. Returns the kinds that came up."""
    seen = set()
    first = screens[0]
    for _ in range(600):
        if first.page.locator(".keepsake").count():
            return seen
        for screen in screens:
            answer = screen.page.locator(".turn [data-form], .turn [data-action][aria-disabled=false]").first
            if not answer.count():
                continue
            action = answer.get_attribute("data-form") or answer.get_attribute("data-action")
            if action not in seen:
                screen.look(f"aftermath-{action}")
            seen.add(action)
            told = screen.entries().count()
            if action == "raise_toast":
                screen.fill("A Wish", "More cloaks")
            (answer.locator("[type=submit]") if answer.get_attribute("data-form") else answer).click()
            expect(screen.entries()).not_to_have_count(told)
        first.page.wait_for_timeout(100)
    pytest.fail("The Aftermath never ended.")


@pytest.fixture
def party(laptop, phone):
    """A DM, with Sigurd and Vanda on phones. Each has Body +1, and real dice."""
    dm = laptop().start(GAME)
    link = dm.invitation()
    players = [phone().join(link, name) for name in ("Ann", "Bo")]
    for player, hunter in zip(players, ("Sigurd", "Vanda"), strict=True):
        for word in ("Make your own", hunter, "Join the hunt"):
            player.tap(word)
        expect(player.page.locator(".vitals")).to_contain_text(hunter)
        player.use_real_dice()
    return dm, *players


def test_sand_takes_two_from_a_called_roll_and_a_burn_that_spreads_raises_pyre(party):
    dm, ann, bo = party
    hunter_card(dm, "Sigurd").get_by_role("button", name="Body +1").click()
    bo.page.get_by_text("Throw Sand, to hinder").click()
    bo.take("throw_sand", "Body", dice=(5, 5))
    expect(dm.entries("Vanda Throws Sand at Sigurd")).to_have_count(1)
    bo.take("land_sand", "Impose −2")
    expect(ann.offer("back_out")).to_contain_text("Stop, and mark 1 XP")
    ann.take("roll_dice", dice=(4, 5))
    expect(dm.page.locator(".live-roll .total")).to_have_text("= 8")
    ann.take("settle")

    dm.page.locator(".barrier").first.click()
    dm.tap("Give to Vanda")
    expect(bo.offer("burn")).to_contain_text("On 9 or less, Pyre 0 → 1")
    bo.take("burn", dice=(4, 4))
    bo.take("settle")
    expect(bo.page.locator(".vitals").get_by_role("img", name="Pyre 1 of 4")).to_be_visible()
    expect(bo.prompt).to_contain_text("What else catches fire?")
    bo.fill("Your words", "The hymn books")
    bo.tap("It is told")
    expect(ann.entries("The hymn books")).to_have_count(1)


def test_an_act_is_undone_a_roll_is_moved_on_and_an_absent_players_hunter_is_handed_over(party):
    dm, ann, bo = party
    bo.take("bellow")
    bo.tap("Bellow")
    expect(bo.offer("bellow")).to_contain_text("already Bellowed")
    bo.tap("Undo")
    expect(bo.offer("bellow")).to_contain_text("Once a hunt")
    expect(dm.entries("Vanda Bellows")).to_contain_text("undone")

    ann.take("face_fury", "Body", dice=(1, 1))
    expect(dm.page.locator(".live-roll")).to_be_visible()
    dm.menu()
    expect(dm.button("Move play on")).to_contain_text("Sigurd to settle the roll")
    dm.tap("Move play on")
    expect(ann.page.locator(".vitals")).to_contain_text("1 XP")

    dm.menu("People")
    dm.page.locator("dialog li", has_text="Bo").get_by_role("button", name="Mark away").click()
    expect(bo.button("I am back")).to_be_visible()
    bo.look("away")
    ann.take("face_fury", "Body", dice=(1, 2))
    expect(ann.offer("settle")).to_contain_text("Take the miss")
    assert "may still Jump" not in ann.offer("settle").inner_text()
    dm.page.get_by_label("Who plays Vanda").select_option(label="Ann")
    expect(ann.page.locator(".vitals")).to_have_count(2)
    expect(bo.page.locator(".vitals")).to_have_count(0)
    bo.tap("I am back")
    expect(dm.entries("Bo is back")).to_have_count(1)


def test_a_half_made_hunter_holds_still_while_another_joins(laptop, phone):
    link = laptop().start(GAME).invitation()
    ann, bo = phone().join(link, "Ann"), phone().join(link, "Bo")
    for player in (ann, bo):
        player.tap("Make your own")
    bo.fill("Name", "Brynja")
    bo.fill("Goal", "save my sister")
    ann.tap("Join the hunt")
    expect(hunter_card(bo, "Sigurd")).to_be_attached()
    bo.reload().tap("Join the hunt")
    expect(hunter_card(ann, "Brynja")).to_contain_text("Knight · Goal: save my sister")


def test_rare_offers_wait_in_drawers_on_a_phone(phone):
    dm = phone().start(GAME)
    ann = phone().join(dm.invitation(), "Ann")
    ann.take("take_hunter", "Sigurd")
    ann.page.get_by_text("Your sheet, and more").click()
    ann.take("edit_hunter")
    ann.fill("Look", "singed")
    ann.reload().tap("Edit name and look")
    expect(hunter_card(dm, "Sigurd")).to_contain_text("singed")

    expect(dm.offer("end_hunt")).to_have_count(0)
    for title in ("Change the Dragon", "End the hunt", "One Hunter flees", "Add or edit a Hunter"):
        dm.page.locator("summary", has_text=title).click()
    dm.offer("create_hunter").scroll_into_view_if_needed()
    dm.look("hunt-drawers")
    dm.take("mark_hunter", "Sigurd has fled")
    hunter_card(dm, "Sigurd").get_by_role("button", name="Sigurd returns").click()
    expect(ann.offer("face_fury")).to_be_visible()


def test_words_go_out_with_the_very_next_move(party):
    dm, ann, _ = party
    ann.take("face_fury", "Body", dice=(3, 3))
    ann.fill("What do you do?", "I grit my teeth")
    ann.take("settle")
    expect(dm.entries("I grit my teeth")).to_have_count(1)
    dm.fill("Narrate", "The roof comes down")
    dm.take("hurt")
    dm.tap("Hurt")
    expect(ann.entries("The roof comes down")).to_have_count(1)
    expect(dm.page.get_by_label("Narrate")).to_have_value("")


def test_sand_is_thrown_at_a_ten_and_a_fate_is_chosen_in_one_dialog(party):
    dm, ann, bo = party
    ann.take("face_fury", "Body", dice=(4, 5))
    bo.page.get_by_text("Throw Sand, to hinder that 10+").click()
    bo.look("hunt-sand-at-a-ten")
    bo.take("throw_sand", "Body", dice=(5, 5))
    bo.take("land_sand", "Impose −2")
    ann.take("settle", "Accept the 7–9")

    sigurd = seat_of(dm).snapshot()["view"]["hunters"][0]["id"]
    seat_of(dm).act("correct", target=sigurd, field="pyre", value=4)
    dm.take("land_consumed", confirm=True)
    ann.take("choose_fate", "Die in the fire")
    ann.look("hunt-fate")
    ann.tap("Die in the fire")
    expect(dm.entries("Sigurd dies in the fire")).to_have_count(1)
    expect(ann.page.locator("dialog[open]")).to_have_count(0)


def test_a_double_tap_on_the_last_telling_does_not_raise_a_blank_toast(phone):
    dm = phone().start(GAME)
    seat_of(dm).take("take_hunter")
    seat_of(dm).act("end_hunt", ending="defeat")
    dm.button("It is told").scroll_into_view_if_needed()
    told = dm.button("It is told").bounding_box()
    for _ in range(2):
        dm.page.touchscreen.tap(told["x"] + told["width"] / 2, told["y"] + told["height"] / 2)
    dm.fill("A Wish", "More bees")
    dm.tap("Raise a Toast")
    expect(dm.page.locator(".keepsake")).to_contain_text("A Wish: More bees")


def test_no_word_of_a_barriers_name_is_broken_on_a_phone(laptop, phone):
    dm = laptop().start(GAME)
    seat_of(dm).act("add_barrier", kind="scale", name="Bridegroom’s")
    name = phone().join(dm.invitation(), "Ann").page.locator(".barrier > b", has_text="Bridegroom’s")
    lines = """(name) => {
      const text = new Range();
      text.selectNodeContents(name);
      return text.getClientRects().length;
    }"""
    assert name.evaluate(lines) == 1


def test_by_post_the_spotlight_passes_between_the_dm_and_a_phone(phone):
    dm = phone().start(GAME)
    seat_of(dm).act("set_table", pace="post")
    ann = phone().join(dm.invitation(), "Ann")
    ann.take("take_hunter", "Sigurd")
    expect(ann.prompt).to_have_text("Waiting for the DM to say what happens next.")
    dm.look("hunt-post-dm")
    dm.take("give_spotlight", "Ask what Sigurd does")
    expect(dm.prompt).to_have_text("Waiting for Sigurd to act.")
    ann.fill("What do you do?", "I bar the door")
    ann.look("hunt-post-player")
    ann.take("return_spotlight")
    expect(dm.entries("I bar the door")).to_have_count(1)
    expect(dm.prompt).to_have_class(re.compile("yours"))


def test_a_first_solo_roll_is_at_most_five_taps_from_home(phone):
    alone = phone(reduced_motion="no-preference")
    alone.page.goto(alone.url)
    # Play solo opens over the cover's middle, where so quick a second tap would be dropped as a double.
    alone.page.locator(".cover", has_text=GAME).tap(position={"x": 40, "y": 40})
    alone.button("Play solo").tap()
    alone.offer("take_hunter").tap()
    expect(alone.offer("face_fury")).to_contain_text("%")
    alone.look("solo")
    alone.offer("face_fury").tap()
    expect(alone.entries().locator(".die")).to_have_count(2)
    expect(alone.page.locator(".stage .die")).to_have_count(2)
    alone.look("solo-rolled")


def test_a_player_joins_makes_a_hunter_and_rolls_by_keyboard_alone_and_hears_it_once(laptop):
    link = laptop().start(GAME).invitation()
    player = laptop()
    keyboard = player.page.keyboard

    def press(target):
        expect(target).to_be_visible()
        for _ in range(120):
            if target.evaluate("(element) => element === document.activeElement"):
                # Focus may have been handed here, and Enter straight after Enter is dropped as a double.
                keyboard.press("Shift")
                return keyboard.press("Enter")
            keyboard.press("Tab")
        return pytest.fail("Tab never reaches it.")

    player.page.goto(link)
    expect(player.page.get_by_label("Your name")).to_be_visible()
    keyboard.press("Tab")
    keyboard.type("Kay\n")
    player.seated()
    for name in ("Make your own", "Maud", "Join the hunt"):
        press(player.button(name))
    press(player.offer("face_fury"))
    expect(player.page.get_by_role("log").get_by_text(re.compile(r"total \d+"))).to_have_count(1)
    expect(player.page.locator("[aria-live]")).to_have_count(1)


def test_a_long_solo_hunt_is_played_on_a_phone_to_its_epilogue(phone):
    alone = phone()
    alone.page.goto(alone.url)
    alone.page.locator(".cover", has_text=GAME).tap(position={"x": 40, "y": 40})
    alone.tap("Play solo")
    expect(alone.page.locator(".likeness")).to_be_visible()
    alone.look("solo-dragon")
    alone.take("choose_length")
    expect(alone.offer("choose_length")).to_contain_text("short")
    alone.take("take_hunter")
    expect(alone.page.locator(".approach .stake")).to_have_count(3)
    seat, looked = seat_of(alone), set()
    for _ in range(300):
        snapshot = seat.snapshot()
        likely = [offer for offer in snapshot["offers"] if offer["enabled"] and offer.get("likely")]
        if not likely:
            break
        if snapshot["view"].get("situation") and likely[0]["action"] == "face_fury":
            alone.shows(snapshot["seq"])
            expect(alone.page.locator(".ways .offer").last).to_be_in_viewport(ratio=0.99)
        offer = next((one for one in likely if one["action"] == "give_up"), likely[0])
        if offer["action"] in {"go_for", "answer_temptation", "spend_xp"} - looked:
            looked.add(offer["action"])
            expect(alone.offer(offer["action"])).to_be_visible()
            alone.look(f"solo-{offer['action']}")
        seat.act(offer["action"], **offer["defaults"])
    else:
        pytest.fail("The hunt never ended.")
    expect(alone.page.get_by_label("Epilogue")).to_contain_text("What became of Sigurd")
    alone.look("solo-epilogue")
