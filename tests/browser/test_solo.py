"""What every game's solo play shares: the hall, playing again, the day's game and effects."""

from playwright.sync_api import expect

from tests.support.clients import Guest, eventually, ok

COUNT_EFFECTS = """
window.felt = { buzzes: 0, sounds: 0 };
navigator.vibrate = () => void felt.buzzes++;
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (at) { felt.sounds++; start.call(this, at); };
"""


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
    assert asked.value.post_data_json["seen"] == run["met"] != []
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
    assert runs[0]["daily"] > 0
    assert runs[0]["met"] == runs[1]["met"] != [] or runs[0]["daily"] != runs[1]["daily"]
