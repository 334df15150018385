"""War & Dragons, played through its screens."""

from playwright.sync_api import expect

from tests.browser.ladders import climb
from tests.support.clients import new_table

GAME = "War & Dragons"
DITCH = "A ditch under the barley"


def one_battle(server):
    return new_table(server, "Ann", game="war-and-dragons", solo=True, layout={"ladder": False})


def card(screen, name):
    return screen.page.locator(".force").filter(has=screen.page.locator(".force-head", has_text=name))


def test_staff_and_two_opposing_players_fight_through_a_dragons_death(laptop, phone):
    staff = laptop().start(GAME)
    link = staff.invitation()
    ann, bo = phone().join(link, "Ann"), phone().join(link, "Bo")
    ann.look("war-muster")
    ann.take("claim", "Ysolde")
    expect(card(ann, "Lord Harrow").locator("[data-action=claim]")).to_have_count(0)
    bo.take("claim", "Corvin")

    bo.take("request_defence")
    bo.fill("How do you prepare it?", DITCH)
    bo.tap("Prepare a defence")
    expect(staff.page.locator(".requests")).to_contain_text(DITCH)
    staff.look("war-staff-requests")
    staff.take("judge_request", "Approve")
    expect(bo.page.locator(".requests")).to_contain_text("ready")

    # Corvin comes to the field already hurt, so that one blow will beat him.
    staff.tap("Corvin")
    staff.look("war-sheet")
    staff.tap("Correct a number")
    expect(staff.page.get_by_role("group", name="Sheet")).to_be_visible()
    staff.tap("Corvin")
    for label, wounds in (("Dragon’s wounds", "6"), ("Wounds taken", "2")):
        staff.fill(label, wounds)
        staff.page.keyboard.press("Tab")
    staff.tap("Correct, and say so")
    staff.take("begin_battle")
    expect(ann.offer("give_order", "Lord Harrow")).to_contain_text("Hit")
    ann.look("war-orders")
    ann.take("give_order", "Lord Harrow")
    expect(card(bo, "Ysolde")).to_contain_text("Orders in")
    expect(card(bo, "Ysolde")).not_to_contain_text("Harrow")
    assert DITCH not in ann.page.content()
    bo.take("give_order", "Hold")
    staff.take("give_order", "Lord Harrow")
    expect(staff.page.locator(".command h2")).to_have_text("Orders for Lord Harrow")
    staff.take("give_order", "Hold")
    expect(staff.page.locator(".arrows .dashed")).to_have_count(2)
    staff.look("war-staff-orders")

    for screen in (staff, ann, bo):
        screen.use_real_dice()
    staff.take("resolve_round", "roll by roll")
    ann.take("roll_dice", dice=(6, 4, 3, 2, 2))
    staff.take("enter_result")
    staff.tap("Failure")
    staff.tap("Enter a total")
    expect(bo.offer("call_defence")).to_contain_text("2 wounds")
    bo.look("war-defence")
    bo.take("call_defence")
    expect(card(ann, "Lord Harrow").get_by_role("img", name="Morale 5 of 5")).to_be_visible()

    ann.take("give_order", "Nightgall")
    bo.take("give_order", "Hold")
    expect(card(staff, "Ysolde")).to_contain_text("To attack")
    expect(card(staff, "Corvin")).to_contain_text("To hold")
    staff.take("resolve_round", "roll by roll", confirm=True)
    ann.take("roll_dice", dice=(4, 4, 3, 3, 2))
    ann.take("answer_mercy", "Pursue", confirm=True)
    ann.take("roll_dice", dice=(4, 4, 4, 4))
    bo.take("roll_dice", dice=(3, 3, 3, 3))
    ann.take("roll_dice", dice=(4, 4, 3, 3, 2))
    expect(bo.page.locator(".questions")).to_contain_text("Fail and the rider dies")
    bo.look("war-fall")
    bo.take("roll_dice", dice=(5, 5, 3, 2))
    expect(card(ann, "Corvin")).to_contain_text("Unconscious · Dragon dead")

    staff.page.get_by_text("End the day early").click()
    staff.take("end_battle", "House Aldermere", confirm=True)
    ann.take("decide_fate", "captive")
    expect(bo.page.locator(".report")).to_contain_text("Ysolde on Emberwing kills Nightgall")
    staff.tap("Copy the report")
    expect(staff.page.locator(".report [role=status]")).to_have_text("Copied.")
    staff.look("war-report")


def test_one_person_reaches_a_roll_in_three_taps_from_the_table(server, phone):
    ann = phone().sit(one_battle(server))
    ann.take("claim", "Ysolde")
    expect(card(ann, "Corvin").locator("[data-action=claim]")).to_have_count(0)
    ann.take("begin_battle")
    ann.take("give_order", "Nightgall")
    expect(card(ann, "Ysolde")).to_contain_text("Rolled")
    expect(ann.offer("give_order", "Flee")).to_be_in_viewport(ratio=1)
    ann.look("war-solo")


def test_alone_a_ladder_runs_to_its_end(phone):
    ann = phone().start(GAME, "Ann", solo=True)
    expect(card(ann, "Ysolde").locator(".likeness")).to_be_visible()
    ann.look("war-ladder-start")
    ann.take("claim", "Ysolde")

    def forces_are_clear_of_the_orders(action):
        if action == "give_order":
            # Both in one frame, since a scroll between two readings would pass for an overlap.
            field, tray = ann.page.locator(".hosts, .tray").evaluate_all(
                "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"
            )
            assert 0 < field["top"] < field["bottom"] <= tray["top"]

    # A landing that is thought better of must not come back in a later round.
    ann.take("prepare_and_begin")
    ann.page.get_by_label("Land to fight").check()
    ann.take("order_all")
    expect(ann.prompt).to_contain_text("Round 2")
    expect(card(ann, "Ysolde")).to_contain_text("Flying")
    expect(ann.page.get_by_label("Land to fight")).not_to_be_checked()

    likely = ":is(.questions, .targets) :is(.primary, .urged)[aria-disabled=false]"
    climb(ann, "war", likely, forces_are_clear_of_the_orders)
    expect(ann.page.locator(".climb-ending")).to_contain_text("House Aldermere")
    ann.look("war-ladder-end")


def test_an_empty_table_takes_a_ready_made_battle_and_a_players_own_dragon(laptop, phone):
    staff = laptop().start(GAME, quickstart=False)
    staff.look("war-empty")
    staff.take("choose_battle", "Stonebridge")
    ann = phone().join(staff.invitation(), "Ann")
    ann.page.get_by_text("Bring another force").click()
    ann.take("create_force")
    ann.fill("Name", "<b>O’Orm</b>")
    ann.tap("A dragon")
    ann.fill("Dragon’s name", "Fáfnir")
    ann.tap("Raise Agility")
    expect(ann.page.locator("form [role=status]")).to_contain_text("Attack 7d6 · Mounted defence 21")
    ann.look("war-own-sheet")
    ann.tap("Muster")
    expect(card(staff, "<b>O’Orm</b>")).to_contain_text("7d6 · Defence 21")
    card(ann, "Fáfnir").locator(".force-head").click()
    ann.take("edit_force")
    ann.tap("Lower Combat")
    ann.tap("Save")
    expect(card(staff, "on Fáfnir")).to_contain_text("6d6")


def test_a_switch_that_is_changed_after_sealing_seals_the_order_again(laptop, phone):
    staff = laptop().start(GAME)
    ann = phone().join(staff.invitation(), "Ann")
    ann.take("claim", "Ysolde")
    card(staff, "Ysolde").locator(".force-head").click()
    staff.take("edit_force")
    staff.tap("Raise Favors")
    staff.reload()
    staff.tap("Save")
    staff.take("begin_battle")
    ann.fill("In your own words", "Burn, Harrow!")
    ann.take("give_order", "Lord Harrow")
    expect(ann.offer("give_order", "Lord Harrow")).to_contain_text("sealed")
    ann.page.get_by_label("Spend a Favor").click()
    expect(card(staff, "Ysolde")).to_contain_text("army, with a Favor")
    ann.reload()
    ann.page.get_by_label("Fight from the ground").click()
    expect(card(staff, "Ysolde")).to_contain_text("army, landed, with a Favor")
    ann.look("war-resealed")
    ann.page.get_by_label("Spend a Favor").click()
    expect(card(staff, "Ysolde")).not_to_contain_text("Favor")
    staff.take("resolve_round", "roll by roll", confirm=True)
    expect(staff.entries("Burn, Harrow!")).to_have_count(1)
    expect(ann.offer("roll_dice")).to_contain_text("Roll 5d6")


def test_a_phone_shows_each_forces_defence_and_leaves_no_attack_under_another_button(server, phone):
    ann = phone().sit(one_battle(server))
    ann.take("claim", "Ysolde")
    ann.take("begin_battle")
    expect(ann.offer("give_order", "Nightgall")).to_be_visible()
    for name, facts in (("Corvin", "Flying"), ("Corvin", "Defence 16"), ("Lord Harrow", "Scorpions")):
        expect(card(ann, name).get_by_text(facts)).to_be_visible()
    for target in ("Nightgall", "Lord Harrow"):
        attack = ann.offer("give_order", target)
        expect(attack).to_be_in_viewport(ratio=1)
        box, bar = attack.bounding_box(), ann.page.locator(".way-out").bounding_box()
        assert box["y"] + box["height"] <= bar["y"]
