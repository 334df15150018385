"""The Dragon of Cabour, played through its screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cabour_maps import pixel_of, tap_square
from tests.support.clients import Guest

GAME = "The Dragon of Cabour"
HIDING_PLACES = ("H8", "T1", "T8", "T14", "M1", "M14")

_WATCH_TOKENS = """() => {
  window.steps = [];
  new MutationObserver((changes) => steps.push(changes.map(({ target }) => target.dataset.token))).observe(
    document.querySelector(".frame"), { subtree: true, attributeFilter: ["data-square"] });
}"""


def commands_of(screen):
    """The same seat, for setting a scene without tapping."""
    table = screen.page.url.rpartition("/")[2]
    return Guest(screen.url, table, screen.page.evaluate("history.state.token"))


def token(screen, who):
    return screen.page.locator(f"[data-token='{who}']")


def hide_the_secrets(referee):
    """The dragon is at H8 and the relic at F9, and the other entrances are far from the heroes."""
    # No entrance starts beside the camp, so none is in another's way there.
    spare = [f"A{row}" for row in range(5, 11)]
    for squares in (spare, HIDING_PLACES):
        for number, square in enumerate(squares, 1):
            referee.act("place", what=str(number), square=square)
    referee.act("choose_lair", entrance=1)
    referee.act("place", what="relic", square="F9")


def set_a_table(laptop, phone, **rulings):
    """A referee, and Tam the archer at D8. The timer counts rounds, and is far from running out."""
    dee = laptop().start(GAME, quickstart=False)
    referee = commands_of(dee)
    referee.act("set_rulings", rulings={"timer_counts": "rounds", **rulings})
    ann = phone().join(dee.invitation(), "Ann")
    ann.take("take_hero", "Tam")
    expect(ann.page.locator(".vitals")).to_contain_text("Tam")
    tam = referee.snapshot()["view"]["heroes"][0]["id"]
    if not rulings.get("miniatures"):
        hide_the_secrets(referee)
        referee.act("place", what=tam, square="D8")
    return dee, ann, referee, tam


def correct(referee, target, **fields):
    for field, value in fields.items():
        referee.act("correct", target=target, field=field, value=value)


def test_a_referee_and_a_phone_play_through_all_three_phases(laptop, phone):
    dee, ann, referee, tam = set_a_table(laptop, phone)
    expect(dee.page.locator(".secret")).to_have_count(7)
    dee.look("cabour-referee-setup")
    dee.page.get_by_label("See as a player").check()
    expect(dee.page.locator(".secret")).to_have_count(0)
    dee.page.get_by_label("See as a player").uncheck()
    dee.take("begin")
    ann.use_real_dice()
    dee.use_real_dice()
    correct(referee, "room", timer=20)
    correct(referee, tam, max_hp=99, hp=99)

    # H8 is four squares from D8, which is near.
    ann.take("search", "Listen", dice=(15,))
    expect(ann.page.locator(".pin")).to_have_text("near")
    expect(ann.page.locator(".secret")).to_have_count(0)
    tap_square(ann, "D6")
    expect(ann.offer("move", "Hurry to D6")).to_contain_text("Breaks 25%")
    ann.look("cabour-lurking-move")
    tap_square(ann, "E8")
    correct(referee, "room", tn=19)
    ann.take("move", "Creep to E8")
    expect(dee.offer("judge_noise", "Quiet")).to_have_class(re.compile("primary"))
    dee.look("cabour-referee-noise")
    dee.take("judge_noise", "Noisy")

    # At TN 20 the template starts on Tam. Dragged north, it would have to come up through the ground.
    expect(dee.button("Tam")).to_have_attribute("aria-pressed", "true")
    aimed = dee.page.locator(".template").get_attribute("d")
    dee.page.mouse.move(*pixel_of(dee, "E8"))
    dee.page.mouse.down()
    dee.page.mouse.move(*pixel_of(dee, "H3"), steps=4)
    expect(dee.page.locator(".template")).not_to_have_attribute("d", aimed)
    dee.page.mouse.move(*pixel_of(dee, "C8"), steps=4)
    dee.page.mouse.up()
    dee.look("cabour-referee-ambush")
    dee.page.get_by_role("group", name="Who has full cover").get_by_role("button", name="Tam").click()
    dee.take("aim_ambush", dice=(1, 2, 3, 4))
    expect(ann.offer("save")).to_contain_text("On a miss, 5 damage")
    ann.take("save", dice=(20,))
    expect(ann.page.locator(".pin.stale")).to_have_count(1)

    referee.act("choose_lair", entrance=1)
    correct(referee, "room", timer=20)
    for _ in range(2):
        tap_square(ann, "G8")
    expect(ann.page.locator(".strip")).to_contain_text("It hunts")
    correct(referee, "room", timer=20)
    expect(ann.page.locator(".timer")).to_contain_text("Extra dragon turn in 20 rounds")
    ann.take("attack", dice=(19, 3))
    dee.take("foreshadow")
    expect(ann.page.locator(".warning")).to_contain_text("Fire is coming")
    dee.look("cabour-referee-dragon")
    dee.take("dragon_strike", "Bite", dice=(19, 7))
    expect(ann.page.locator(".vitals")).to_contain_text("92/99")
    dee.take("smash")
    tap_square(dee, "G5")
    dee.take("smash", "G5")
    expect(dee.entries("tower at G5")).to_have_count(1)
    dee.take("end_dragon_turn")
    expect(ann.offer("attack")).to_be_visible()
    ann.look("cabour-hunting")
    assert not re.search(r"\bfl(y|ies|ight)", ann.page.locator(".table").inner_text())

    ann.take("end_turn")
    dee.take("breathe")
    dee.take("breathe", dice=(2, 2, 1, 3))
    ann.take("save", dice=(1, 4))
    expect(ann.page.locator(".vitals .burnt")).to_contain_text("▾1")
    expect(ann.page.locator(".tongue").first).to_be_attached()
    dee.take("end_dragon_turn")

    expect(ann.offer("attack")).to_be_visible()
    correct(referee, "dragon", hp=1)
    ann.take("attack", dice=(19, 1))
    expect(ann.page.locator(".strip")).to_contain_text("It flies")
    ann.take("save", dice=(20,))
    correct(referee, "room", timer=20)
    ann.look("cabour-flying")
    ann.take("end_turn")
    dee.take("dragon_strike", "Claws", dice=(19, 1))
    dee.take("end_dragon_turn")
    expect(ann.offer("break_free")).to_be_visible()
    ann.look("cabour-carried")
    ann.take("end_turn")
    dee.take("dragon_move")
    tap_square(dee, "E11")
    dee.take("dragon_move", "E11")
    expect(token(ann, tam)).to_have_attribute("data-square", "E11")
    dee.take("release")
    tap_square(dee, "C12")
    dee.look("cabour-referee-throw")
    dee.take("release", "C12")
    ann.take("save")
    ann.tap("Let the table roll")
    expect(token(ann, tam)).to_have_attribute("data-square", "C12")
    dee.take("end_dragon_turn")
    expect(ann.offer("attack")).to_be_visible()
    correct(referee, "dragon", hp=1)
    ann.take("attack", dice=(19, 1))
    dee.take("call_ending", "The dragon is dead", confirm=True)
    expect(ann.page.locator(".ending")).to_contain_text("The dragon has fallen")
    ann.look("cabour-ending")


def test_a_hero_leaps_digs_improvises_and_takes_a_tunnel(laptop, phone):
    dee, ann, referee, tam = set_a_table(laptop, phone, referee_judges_noise=False)
    referee.act("place", what=tam, square="D6")
    ann.use_real_dice()
    dee.take("begin")

    def next_turn(square):
        ann.take("end_turn")
        expect(ann.offer("search")).to_be_visible()
        correct(referee, "room", tn=10)
        referee.act("place", what=tam, square=square)
        expect(token(ann, tam)).to_have_attribute("data-square", square)

    expect(ann.page.locator(".landing").first).to_be_attached()
    tap_square(ann, "G6")
    ann.look("cabour-leap")
    ann.take("leap", "Leap to G6", dice=(20,))
    expect(token(ann, tam)).to_have_attribute("data-square", "G6")

    next_turn("F9")
    ann.take("search", "Search for the relic", dice=(19,))
    expect(ann.page.get_by_role("img", name=re.compile("Effort at F9 [1-4] of 10"))).to_be_attached()
    ann.look("cabour-relic")

    next_turn("M2")
    ann.page.get_by_text("Other actions").click()
    for choice in ("Try something else", "DEX", "Hard ("):
        ann.tap(choice)
    ann.fill("What do you try?", "I vault the wall")
    ann.reload()
    expect(ann.page.get_by_label("What do you try?")).to_have_value("I vault the wall")
    # DEX +4 against TN 13 needs a 9.
    expect(ann.offer("check", "Roll")).to_contain_text("Hit 60%")
    ann.look("cabour-check")
    ann.take("check", "Roll", dice=(9,))
    expect(ann.entries("Tam manages it")).to_have_count(1)

    next_turn("N1")
    ann.take("enter_tunnel")
    expect(token(ann, tam)).to_have_count(0)
    expect(ann.offer("find_way")).to_be_visible()
    ann.look("cabour-underground")
    ann.take("find_way", dice=(20,))
    ann.take("emerge", "Come out at M1")
    expect(token(ann, tam)).to_have_attribute("data-square", "M1")


def test_seen_as_a_player_the_referees_screen_holds_no_secret_even_after_a_reload(phone):
    dee, ann, referee, _ = set_a_table(phone, phone, referee_judges_noise=False)
    referee.act("set_relic", power="written", text="It rings the drowned bell")
    referee.act("begin")
    correct(referee, "room", tn=20)
    dee.page.get_by_label("See as a player").check()
    ann.take("end_turn")
    expect(dee.page.locator(".plight")).to_contain_text("out of the players’ sight")
    expect(dee.page.locator(".template, .secret")).to_have_count(0)
    dee.look("cabour-as-a-player")
    referee.take("aim_ambush", victims=[])
    dee.reload()
    expect(dee.entries("The TN is 10 again")).to_have_count(1)
    secrets = re.compile(rf"\b({'|'.join(HIDING_PLACES)}|F9|drowned bell|waits in entrance)")
    assert not secrets.search(dee.page.locator(".table").text_content())
    dee.tap("Show my secrets")
    expect(dee.page.locator(".card.private")).to_contain_text("drowned bell")
    dee.look("cabour-referee-phone")


def test_a_hero_who_flees_unhurt_is_said_to_have_got_away(laptop, phone):
    _, ann, referee, tam = set_a_table(laptop, phone, referee_judges_noise=False)
    referee.act("place", what=tam, square="A7")
    referee.act("begin")
    ann.page.get_by_text("Other actions").click()
    ann.take("flee", confirm=True)
    expect(ann.prompt).to_contain_text("how it ends")
    referee.take("call_ending")
    expect(ann.reload().page.locator(".ending")).to_contain_text("It ended in round 1. Tam got away.")
    ann.look("cabour-fled")


def test_a_token_moves_by_keyboard_alone(laptop, phone):
    dee, ann, _, tam = set_a_table(laptop, phone)
    dee.take("begin")
    expect(ann.offer("search")).to_be_visible()
    for _ in range(20):
        ann.page.keyboard.press("Tab")
        if ann.page.locator(".frame:focus").count():
            break
    for key in ("ArrowRight", "ArrowDown"):
        ann.page.keyboard.press(key)
    expect(ann.page.locator(".map-bar p")).to_contain_text(re.compile("E9: ruin.*You can creep there"))
    ann.page.keyboard.press("Enter")
    expect(ann.offer("move", "Creep to E9")).to_be_visible()
    expect(token(ann, tam)).to_have_attribute("data-square", "D8")
    ann.page.keyboard.press("Enter")
    expect(token(dee, tam)).to_have_attribute("data-square", "E9")


def test_a_referee_paints_terrain_and_moves_a_secret_by_tapping(laptop):
    dee = laptop().start(GAME)
    referee = commands_of(dee)
    dee.take("paint")
    dee.tap("Tower")
    for square in ("B3", "C3"):
        tap_square(dee, square)
    dee.take("paint", "Keep 2 squares")
    dee.tap("Done")
    dee.take("place")
    dee.tap("The relic")
    tap_square(dee, "D12")
    expect(dee.page.locator(".card.private")).to_contain_text("at D12")
    assert referee.snapshot()["view"]["rows"][2][1:3] == "TT"


def test_alone_the_first_roll_is_five_taps_away_and_the_map_follows_the_autopilot(phone):
    sol = phone(reduced_motion="no-preference")
    sol.page.goto(sol.url)
    sol.page.locator(".cover", has_text=GAME).click()
    sol.tap("Play solo")
    expect(sol.offer("claim", "Berthe")).to_be_visible()
    sol.look("cabour-heroes")
    sol.take("claim", "Berthe")
    sol.take("begin")
    sol.take("search", "Listen")
    expect(sol.entries("Berthe listens")).to_have_count(1)
    expect(sol.offer("end_turn")).to_be_visible()
    sol.look("cabour-solo")

    sol.page.evaluate(_WATCH_TOKENS)
    sol.take("end_turn")
    expect(sol.page.locator(".telling")).to_be_visible()
    sol.page.wait_for_function("() => new Set(steps.flat()).size > 1")
    # Drawn from the final view, every token would have moved at once.
    assert len(sol.page.evaluate("steps")[0]) == 1
    expect(sol.page.locator(".telling")).to_have_count(0)
    for hero in commands_of(sol).snapshot()["view"]["heroes"]:
        if hero["square"]:
            expect(token(sol, hero["id"])).to_have_attribute("data-square", hero["square"])


def test_the_map_pans_under_one_finger_and_zooms_between_two(phone):
    sol = phone().start(GAME, solo=True)
    sol.take("claim", "Berthe")
    expect(sol.page.locator(".frame")).to_be_visible()
    screen = sol.page.context.new_cdp_session(sol.page)

    def swipe(*moments):
        for step, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if step else "touchStart"
            points = [{"x": x, "y": 220, "id": finger} for finger, x in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        sol.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return sol.page.locator(".land").bounding_box()

    before = swipe([300])
    panned = swipe([300], [250], [200])
    assert panned["x"] == pytest.approx(before["x"] - 100, abs=1)
    assert swipe([150, 210], [135, 225], [120, 240])["width"] == pytest.approx(2 * before["width"], rel=0.02)
    sol.tap("Show the whole map")
    assert swipe([300])["width"] < 360


def test_a_new_hero_must_spend_exactly_six_points(phone):
    sol = phone().start(GAME, solo=True, quickstart=False)
    sol.tap("Make your own hero")
    sol.tap("Lower STR")
    expect(sol.page.locator(".creation [role=status]")).to_contain_text("This spends 5")
    sol.look("cabour-creation")
    sol.tap("Raise WIS")
    # 50 HP, and 2 for the point of CON.
    expect(sol.page.locator(".creation [role=status]")).to_contain_text("HP 52")
    sol.look("cabour-creation-done")
    sol.tap("Join the party")
    expect(sol.page.locator(".card.hero", has_text="Dee")).to_contain_text("WIS +2")


def test_a_player_gives_their_hero_another_name_and_calling(phone):
    sol = phone().start(GAME, solo=True)
    sol.take("claim", "Berthe")
    sol.form_button("edit_hero").click()
    sol.fill("Name", "Aude")
    sol.fill("Calling", "a bell-ringer")
    sol.look("cabour-edit")
    sol.page.locator("dialog [type=submit]").click()
    expect(sol.page.locator(".card.hero", has_text="Aude")).to_contain_text("a bell-ringer")
    sol.look("cabour-party-drawer")


def test_a_hazard_form_left_open_during_a_playback_can_still_be_sent(phone):
    dee = phone(reduced_motion="no-preference").start(GAME)
    referee = commands_of(dee)
    first, *others = (hero["id"] for hero in referee.snapshot()["view"]["heroes"])
    hide_the_secrets(referee)
    referee.act("set_rulings", rulings={"referee_judges_noise": False})
    for hero in others:
        referee.act("hand_over", character=hero, to="autopilot")
    dee.shows(referee.act("begin"))
    dee.page.get_by_text("The board and its secrets").click()
    dee.tap("Inflict a hazard")
    dee.page.locator("dialog textarea").fill("The bell comes down")

    referee.act("end_turn", character=first)
    expect(dee.page.locator(".telling")).to_be_attached()
    dee.tap("Its crushing weight")
    expect(dee.page.locator(".telling")).to_have_count(0, timeout=30_000)
    expect(dee.page.locator("dialog textarea")).to_have_value("The bell comes down")
    dee.look("cabour-hazard")
    dee.page.locator("dialog [type=submit]").click()
    expect(dee.entries("weight comes down on Berthe")).to_have_count(1)
    expect(dee.page.locator("dialog[open]")).to_have_count(0)
    expect(dee.offer("hazard")).to_be_visible()
    dee.look("cabour-referee-drawer")


def test_a_check_that_is_half_written_outlasts_a_reload_and_leaves_the_phone_usable(phone):
    sol = phone().start(GAME, solo=True)
    sol.take("claim", "Berthe")
    sol.take("begin")
    sol.page.get_by_text("Other actions").click()
    sol.tap("Try something else")
    sol.fill("What do you try?", "I ring the bell")
    sol.reload()
    expect(sol.page.get_by_label("What do you try?")).to_have_value("I ring the bell")
    sol.close_dialog()
    sol.take("search", "Listen")
    expect(sol.entries("Berthe listens")).to_have_count(1)


def test_with_miniatures_and_their_own_system_a_table_needs_no_map_and_no_d20(laptop, phone):
    dee, ann, _, _ = set_a_table(laptop, phone, miniatures=True, own_system=True)
    dee.take("begin")
    expect(ann.offer("search")).to_be_visible()
    expect(ann.page.locator(".board")).to_have_count(0)
    ann.look("cabour-miniatures")
    ann.tap("A hit: Listen")
    expect(dee.offer("give_clue")).to_be_visible()
    dee.look("cabour-referee-miniatures")
    dee.take("give_clue", "Close")
    expect(ann.entries("The dragon is close")).to_have_count(1)


def test_alone_you_size_the_party_give_an_order_and_take_a_turn_in_one_tap(phone):
    sol = phone().start(GAME, solo=True)
    sol.take("claim", "Tam")
    sol.page.get_by_role("group", name="How many go?").get_by_role("button", name="3").click()
    expect(sol.page.locator(".card.hero")).to_have_count(3)
    sol.look("cabour-solo-setup")
    sol.take("begin")
    sol.page.locator(".orders summary").click()
    sol.take("give_order", "Keep to cover")
    expect(sol.page.locator(".orders summary")).to_contain_text("keep to cover")
    expect(sol.offer("claim", "Play Berthe yourself")).to_be_visible()
    sol.look("cabour-solo-orders")
    sol.take("give_order", "Search quietly")
    sol.page.locator(".orders summary").click()

    sol.take("manoeuvre", "Creep on and listen")
    expect(sol.entries("Tam listens")).to_have_count(1)
    sol.look("cabour-solo-lurking")
