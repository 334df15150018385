"""What every game's solo play shares: the hall, playing again, the day's game and effects."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import Guest, eventually, ok

COUNT_EFFECTS = """
window.felt = { buzzes: 0, sounds: 0 };
navigator.vibrate = () => void felt.buzzes++;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (at) { felt.sounds++; start.call(this, at); };
"""

MOST_TAPS = 5
# What is tapped after the cover and Play solo, and the story's words for the player's first roll.
FIRST_ROLLS = {
    "Why Would You Fight": (["[data-action=take_hunter]", "[data-action=face_fury]"], "Faces Fury"),
    "Cabour": (["[data-action=claim]", ".primary[data-action=begin]", "[data-action=search]"], "listens"),
    "Dragon Warriors": ([".creation .primary", ".felt .urged", ".felt .offer:has(.odds)"], "draws on"),
    "Reign": (
        [".offer:has-text('Aldric')", ".dock .primary", "[data-action=roll_initiative]"],
        "Aldric rolls",
    ),
    "War & Dragons": (["[data-action=claim]", ".dock .primary", "[data-action=order_all]"], "Ysolde"),
}


def seat_of(screen):
    held = screen.page.evaluate("JSON.parse(localStorage['wyrmtable.1.seats'])[0]")
    return Guest(screen.url, held["table"], held["token"])


def hand_over_and_finish(player):
    """Has the autopilot play the player's hero, to the end."""

    def step():
        seen = player.snapshot()
        mine = [one["id"] for one in seen["cast"] if one["seat"] == seen["you"]["seat"]]
        if mine and all(offer["action"] != "begin" for offer in seen["offers"]):
            player.act("hand_over", character=mine[0], to="autopilot")
        elif likely := [offer for offer in seen["offers"] if offer.get("likely") and offer["enabled"]]:
            player.send(likely[0]["action"], **likely[0]["defaults"])
        return seen["ended"]

    eventually(step, 120)


@pytest.mark.parametrize("game", FIRST_ROLLS)
def test_a_first_roll_is_five_taps_from_home_at_most_and_the_link_reminder_makes_way(phone, game):
    ann, (moves, told) = phone(), FIRST_ROLLS[game]
    ann.page.goto(ann.url)
    taps = [f".cover:has-text('{game}')", "dialog .primary", *moves]
    assert len(taps) <= MOST_TAPS
    for tap in taps:
        ann.page.locator(f"{tap}:visible").first.click()
    expect(ann.entries(told).locator(".sum").first).to_be_attached()
    expect(ann.page.locator(".nudge")).to_be_hidden()
    ann.open_story()
    expect(ann.page.locator(".nudge")).to_be_visible()


def test_a_finished_run_goes_to_the_hall_and_the_next_is_told_what_was_seen(phone):
    ann = phone()
    ann.page.add_init_script(COUNT_EFFECTS)
    player = seat_of(ann.start("Cabour", "Ann", solo=True))
    ann.menu()
    ann.page.get_by_label("Vibration").uncheck()
    ann.close_dialog()
    hand_over_and_finish(player)
    run = ok(player.get("/summary"))["run"]
    expect(ann.button("Play again")).to_be_visible()
    felt = ann.page.evaluate("felt")
    assert (felt["sounds"] > 0, felt["buzzes"]) == (True, 0)
    ann.look("solo-ended")
    with ann.page.expect_request("**/api/tables") as asked:
        ann.tap("Play again")
    assert asked.value.post_data_json["seen"] == run["seen"] != []
    expect(ann.button("Play again")).to_have_count(0)
    ann.page.goto(f"{ann.url}/")
    expect(ann.page.locator(".held-seats > li")).to_have_count(1)
    ann.follow("The hall")
    expect(ann.page.locator(".hall")).to_contain_text(run["ending"][0])
    ann.look("solo-hall")
    ann.follow("Chronicle")
    ann.page.wait_for_url(f"**/chronicle/{player.table}")


def test_two_people_are_dealt_the_same_game_of_the_day(phone):
    runs = []
    for screen in (phone(), phone()):
        screen.page.goto(f"{screen.url}/")
        screen.page.locator(".cover", has_text="Why Would").click()
        screen.look("solo-start")
        screen.tap("The game of the day")
        player = seat_of(screen.seated())
        player.take("take_hunter")
        runs.append(ok(player.get("/summary"))["run"])
    # Midnight may fall between the two.
    assert runs[0]["day"] > 0
    assert runs[0]["seen"] == runs[1]["seen"] != [] or runs[0]["day"] != runs[1]["day"]
