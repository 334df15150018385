"""The Dragon Warriors hack, played through its screens."""

from playwright.sync_api import expect

from tests.browser.weight import gzipped_size
from tests.support.clients import new_table, ok
from wyrmtable.games.dragon_warriors.content import CAMPAIGN

GAME = "Dragon Warriors"


def turn_up(screen, *cards):
    """Enters real cards, each in two taps."""
    for rank, suit in cards:
        dialog = screen.page.locator("dialog[open]").last
        dialog.locator(".chips").get_by_role("button", name=rank, exact=True).click()
        name = {"K": "King", "Q": "Queen", "J": "Jack"}.get(rank, rank)
        dialog.get_by_role("button", name=f"{name} of {suit}").click()
        expect(
            screen.page.get_by_role("button", name=f"{name} of {suit}").filter(has_not_text="left")
        ).to_have_count(0)


def test_a_player_on_a_phone_goes_from_creation_through_a_redraw_to_the_end_of_a_fight(laptop, phone):
    host = laptop().start(GAME, quickstart=False)
    ann = phone().join(host.invitation(), "Ann")
    ann.use_real_dice()
    ann.look("warriors-ready-made")
    ann.tap("Make your own")
    for button, taps in (("Raise Strength", 7), ("Raise Reflexes", 3), ("Lower Intelligence", 6)):
        for _ in range(taps):
            ann.button(button).click()
    expect(ann.page.locator(".running")).to_contain_text("4 too many")
    for _ in range(4):
        ann.tap("Lower Psychic Talent")
    expect(ann.page.locator(".running")).to_contain_text("HP 13 · ATT 14 · DEF 8")
    ann.look("warriors-points")
    ann.take("draw_looks")
    turn_up(ann, ("7", "hearts"))
    expect(ann.page.locator(".looks")).to_contain_text("Looks 17")
    expect(ann.reload().page.locator(".looks")).to_contain_text("Looks 17")
    gear = ann.page.locator(".creation summary")
    expect(gear).to_have_text("Gear: sword, plate armour")
    gear.click()
    ann.tap("Chain")
    ann.tap("Sorcerer")
    expect(gear).to_have_text("Gear: staff, chain armour")
    ann.tap("Knight")
    expect(gear).to_have_text("Gear: sword, chain armour")
    expect(ann.page.get_by_label("Shield")).to_be_checked()
    ann.fill("Name", "Sir Bevis")
    ann.look("warriors-steps")
    ann.tap("Join the party")
    ann.page.locator(".combatant.mine > button").click()
    expect(ann.offer("equip")).to_be_visible()
    ann.look("warriors-sheet")
    ann.take("equip")
    ann.tap("Sling")
    ann.look("warriors-gear")
    ann.tap("Save")
    expect(host.entries("now has: sword (d8, 4), sling (d6, 3), Armour Factor 4, shield")).to_have_count(1)
    ann.reload()

    host.take("begin", "your own")
    host.take("ask_draw")
    host.tap("Reflexes")
    host.tap("Harder")
    expect(host.button("Sir Bevis")).to_contain_text("13: 58%")
    host.look("warriors-asking")
    host.tap("Ask")
    expect(ann.offer("draw")).to_contain_text("Success 58")
    ann.take("draw")
    turn_up(ann, ("K", "hearts"), ("9", "clubs"))
    expect(ann.prompt).to_have_text("Sir Bevis has failed. Spend a King?")
    expect(ann.reload().page.locator(".cloth .total")).to_have_text("= 20")
    ann.look("warriors-king")
    ann.take("redraw")
    turn_up(ann, ("2", "diamonds"))
    expect(ann.page.locator(".cloth .verdict")).to_have_text("Success")
    ann.page.locator(".pile").click()
    expect(ann.page.locator("dialog .discards .card")).to_have_count(3)
    ann.look("warriors-deck")
    ann.close_dialog()

    host.page.get_by_text("Foes and fights").click()
    expect(host.offer("add_foe")).to_be_visible()
    host.look("warriors-drawer")
    host.take("add_foe")
    host.tap("Raise How many")
    host.page.get_by_label("Players see its numbers").check()
    host.tap("Bring on a foe")
    # Of the 46 cards left that are not Kings, SPEED 12 against EVASION 5 strikes on 4 Queens and 13 low reds.
    host.take("hazard")
    expect(host.button("Sir Bevis")).to_contain_text("5: 37%")
    host.close_dialog()
    host.take("ask_opposed")
    expect(host.page.locator("dialog .odds")).to_contain_text("Ties")
    host.look("warriors-opposed")
    host.close_dialog()
    host.take("begin_fight")
    host.tap("The foes")
    host.tap("Begin a fight")
    expect(ann.offer("strike")).to_contain_text("Wounds")
    ann.look("warriors-turn")
    host.look("warriors-host")
    for suit in ("spades", "hearts"):
        ann.take("strike")
        turn_up(ann, ("Q", suit))
    expect(host.entries("The fight is won")).to_have_count(1)
    expect(ann.page.locator(".combatant.down")).to_have_count(2)


def test_one_person_draws_a_card_three_taps_in_and_reaches_a_fight(phone):
    solo = phone().start(GAME, solo=True)
    solo.take("claim", "Ysolde")
    expect(solo.page.locator(".dock [data-action=begin]")).to_be_visible()
    # Enter straight after a tap would be dropped, as the second half of a double tap.
    solo.page.keyboard.press("Tab")
    solo.offer("begin", "Harrow Barrow").press("Enter")
    expect(solo.offer("draw")).to_be_focused()
    solo.look("warriors-solo")
    solo.take("draw")
    expect(solo.entries("Ysolde draws on Strength")).to_have_count(1)
    if solo.offer("let_stand").is_visible():
        solo.take("let_stand")
    solo.take("next_scene")
    expect(solo.entries("The party fights Goblin")).to_have_count(1)
    solo.look("warriors-solo-fight")


def test_one_person_chooses_a_route_and_an_approach_in_a_delve(phone):
    solo = phone().start(GAME, solo=True)
    solo.take("claim", "Hrolf")
    solo.take("begin", "Hollow Road")
    expect(solo.page.locator(".trail")).to_contain_text("Supplies 5")
    expect(solo.page.locator(".fork .offer")).to_have_count(3)
    solo.look("warriors-delve-fork")
    solo.page.locator(".fork .offer").first.click()
    expect(solo.reload().prompt).to_have_text("What do you do?")
    solo.look("warriors-delve-place")
    solo.page.locator(".fork .offer:not(.closed)").first.click()
    expect(solo.page.get_by_role("img", name="1 of 21 places reached")).to_be_visible()


def test_a_latecomers_form_stays_put_while_a_fight_at_range_goes_on(laptop, phone):
    host = laptop().start(GAME, quickstart=False)
    link = host.invitation()
    ann = phone().join(link, "Ann")
    ann.take("take_adventurer", "Knight")
    host.take("begin", "your own")
    host.page.get_by_text("Foes and fights").click()
    host.take("add_foe")
    host.tap("Bring on a foe")
    host.take("begin_fight")
    host.tap("Long")
    host.tap("The foes")
    host.tap("Begin a fight")
    expect(ann.page.locator(".order")).to_contain_text("Long range, and closing")
    expect(ann.offer("strike")).to_contain_text("The sides meet in round 3")
    ann.look("warriors-range")

    bo = phone().join(link, "Bo")
    bo.tap("Make your own")
    bo.fill("Name", "Late Bo")
    stage = bo.page.locator(".stage")
    scrolled = stage.evaluate("(stage) => stage.scrollTop")
    ann.take("hold_back", "Close in")
    expect(bo.page.locator(".order")).to_contain_text("Medium range")
    assert stage.evaluate("(stage) => stage.scrollTop") == scrolled > 0


def test_the_first_load_of_its_table_is_under_150_kb(phone, server):
    guest = new_table(server, game="dragon-warriors", quickstart=True).invite("Ann")
    ann, responses = phone(), []
    ann.page.on("response", lambda response: responses.append(response))
    expect(ann.sit(guest).offer("claim")).to_be_visible()
    ann.page.evaluate("document.fonts.ready")
    assert 50_000 < gzipped_size(responses) < 150_000


def test_a_host_corrects_by_keyboard_wins_twice_and_plays_on_to_something_new(phone, server):
    seat = new_table(server, game="dragon-warriors", quickstart=True)
    host = phone().sit(seat)
    expect(host.prompt).to_be_focused()
    spell = ok(seat.get("/corrections"))[-1]["name"]
    host.menu("Correct")
    hp = host.page.locator("dialog .stepper input").first
    hp.fill("999999")
    hp.press("Enter")
    expect(host.page.get_by_text(f"The most is {hp.input_value()}.")).to_be_visible()
    expect(host.page.locator("dialog").get_by_role("button", name=spell)).to_be_hidden()
    hp.scroll_into_view_if_needed()
    host.look("warriors-correct")
    hp.fill("3")
    hp.press("Enter")
    expect(host.entries("corrects")).to_contain_text("→ 3.")
    host.menu("Correct")
    host.page.locator("dialog summary", has_text="Spells").click()
    host.tap(spell)
    host.tap("Raise Level" if host.button("Lower Level").is_disabled() else "Lower Level")
    host.page.keyboard.press("Control+Enter")
    expect(host.entries(f"corrects {spell}")).to_have_count(1)

    for adventure in ("barrow", "bell"):
        seat.act("begin", adventure=adventure)
        host.shows(seat.act("end_adventure", outcome="victory"))
    expect(host.offer("rest")).to_be_visible()
    expect(host.page.locator(".primary:visible")).to_have_text(["Play on"])
    host.look("warriors-victory")
    host.tap("Play on")
    host.tap("Open the next table")
    expect(host.offer("begin", CAMPAIGN[2].title)).to_be_visible()
