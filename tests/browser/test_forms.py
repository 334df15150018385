"""In every game each offer can be reached, and each form outlasts a reload and other people's moves."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.clients import new_table
from wyrmtable.games import GAME_IDS

MOVES = 10
TEXT = "Half a thought"
TEXT_BOXES = "textarea, input:not([type], [inputmode])"

_VALUES = """(form) => [...form.querySelectorAll("input, textarea, output, [aria-pressed=true]")]
  .map((control) => control.type === "checkbox" ? control.checked : control.value || control.textContent)"""


def move(guests, rng):
    """One of them takes an offer, a likely one if there is any. None if they have nothing to take."""
    options = [
        (guest, offer)
        for guest in guests
        for offer in guest.snapshot()["offers"]
        if offer["enabled"] and (offer.get("likely") or not (offer.get("grave") or offer.get("asks")))
    ]
    if not options:
        return None
    guest, offer = rng.choice([option for option in options if option[1].get("likely")] or options)
    return guest.act(offer["action"], **offer["defaults"])


def fill_in(form):
    for box in form.locator(TEXT_BOXES).all():
        box.fill(TEXT)
    taps = form.locator(".chips > :last-child, .stepper > :last-child:not([aria-disabled=true])")
    if taps.count():
        taps.first.click()
    return form.evaluate(_VALUES)


def try_form(screen, action, interrupt):
    page = screen.page
    screen.form_button(action).click()
    form = page.locator("dialog[open] .dialog-body").last
    expect(form.locator("button").first).to_be_visible()
    values = fill_in(form)
    screen.check_words(action)

    screen.reload()
    expect(form.locator("button").first, action).to_be_visible()
    expect(page.get_by_text("not on offer any more"), action).to_have_count(0)
    assert form.evaluate(_VALUES) == values, f"{action}, after a reload"

    screen.shows(interrupt())
    expect(form, action).to_be_visible()
    assert form.evaluate(_VALUES).count(TEXT) == values.count(TEXT), f"{action}, after another's move"
    screen.close_dialog()
    expect(page.locator("dialog")).to_have_count(0)


def survey(screen, guest):
    """Holds that each action on offer can be reached, and returns those that open a form."""
    snapshot = guest.snapshot()
    screen.shows(snapshot["seq"])
    offered = {offer["action"] for offer in snapshot["offers"] if offer["enabled"]}
    found = screen.page.evaluate("(actions) => explore.survey(actions)", sorted(offered - {"set_orders"}))
    assert found["missing"] == [], f"{snapshot['you']['role']}, at “{snapshot['prompt']}”"
    if "set_orders" in offered:
        screen.menu("Standing orders")
        expect(screen.page.locator("dialog :is([data-form], [data-action])").first).to_be_visible()
        screen.close_dialog()
    return found["forms"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_offer_is_reached_and_every_form_outlasts_a_reload_and_others_moves(server, phone, game):
    rng = random.Random(1)
    referee = new_table(server, game=game, quickstart=True)
    referee.act("set_table", pace="table")
    guests = [referee, referee.invite("Bryn"), referee.invite("Cai")]
    screens = {guest: phone().sit(guest) for guest in guests[:2]}
    tried, turns = set(), set()

    def others_than(guest):
        return [other for other in guests if other is not guest]

    for turn in range(MOVES):
        for guest, screen in screens.items():
            offered = survey(screen, guest)
            screen.check_words(game)
            fresh = [action for action in offered if action not in tried]
            if turn == MOVES - 1:
                fresh = fresh or offered[:1]
            for action in fresh:
                # Only the last is met with a move, which might take the others off offer.
                def interrupt(guest=guest, moves=action == fresh[-1]):
                    return (moves and move(others_than(guest), rng)) or guests[2].act("say", text="Hm")

                try_form(screen, action, interrupt)
                tried.add(action)
                turns.add(turn)
        if not move(guests, rng):
            break

    assert len(turns) > 1, "Forms were met in only one phase of play."
