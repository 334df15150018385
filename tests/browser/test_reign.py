"""Reign of Dragons, played through its screens."""

import re

from playwright.sync_api import expect

from tests.browser.ladders import climb
from tests.support.clients import new_table

GAME = "Reign of Dragons"


def rung(screen, name):
    return screen.page.locator(".rung", has_text=name).first


def test_two_players_duel_with_no_staff(phone):
    ann = phone(permissions=["clipboard-read", "clipboard-write"]).start(GAME, "Ann", solo=True)
    bo = phone().join(ann.invitation(), "Bo")
    ann.tap("Ser Aldric")

    bo.tap("Make a fighter")
    bo.fill("Name", "Wren")
    bo.tap("Lower Awareness")
    expect(bo.page.locator("form [role=status]")).to_contain_text("Points to spend: 1")
    bo.tap("Raise Tactics")
    bo.look("reign-creation")
    bo.tap("Join the roster")
    expect(bo.offer("challenge")).to_be_visible()
    bo.look("reign-muster")
    for player in (ann, bo):
        player.use_real_dice()

    bo.take("challenge")
    bo.tap("Challenge to a duel")
    ann.take("roll_initiative", dice=(20,))
    bo.take("roll_initiative", dice=(1,))
    expect(ann.prompt).to_have_text("Your turn, Ser Aldric.")
    ann.fill("Your intent", "I cut at her sword arm.")
    ann.take("attack", dice=(14,))
    expect(bo.prompt).to_have_text("Ser Aldric attacks with 18. Defend!")
    bo.take("oppose", dice=(3,))
    expect(ann.page.locator(".clash .total")).to_have_text(["total 18", "total 6"])
    ann.tap("Copy")
    expect(ann.button("Copied")).to_be_visible()
    assert ann.page.evaluate("navigator.clipboard.readText()") == (
        "Ser Aldric hits Wren, who has 2 of 3 Health left. "
        "[Ser Aldric rolls 14 +3 Fighting +1 castle-forged weapon = 18 vs Wren rolls 3 +3 Fighting = 6]"
    )
    bo.look("reign-turn")
    bo.take("describe")
    bo.fill("What happens to you?", "It bites deep.")
    bo.tap("Describe the blow")
    expect(ann.entries("It bites deep.")).to_have_count(1)

    # A false surrender, refused, is never found out.
    bo.tap("Surrender")
    bo.look("reign-surrender")
    bo.take("offer_surrender", "Falsely", confirm=True)
    expect(rung(bo, "Wren")).to_contain_text("Feigning")
    expect(rung(ann, "Wren")).to_contain_text("Offers to yield")
    assert not re.search("Feigning|mean it", ann.page.content())
    ann.take("answer_surrender", "Refuse")
    bo.take("defense")
    expect(ann.prompt).to_have_text("Your turn, Ser Aldric.")

    bo.tap("Surrender")
    bo.take("offer_surrender", re.compile("^Surrender to"), confirm=True)
    ann.take("answer_surrender", "captive")
    expect(bo.prompt).to_have_text("Ser Aldric holds the field.")
    expect(bo.page.locator(".roster li", has_text="Wren")).to_contain_text("1 wound · Next Health on")
    rung(bo, "Wren").get_by_role("button").click()
    bo.look("reign-sheet")


def test_staff_run_a_skirmish_of_three_against_three(laptop, phone):
    staff = laptop().start(GAME, title="The Ford")
    ann = phone().join(staff.invitation(), "Ann")
    for screen in (staff, ann):
        screen.use_real_dice()
    ann.tap("Cass")
    for name in ("Bryn", "Torrhen"):
        staff.take("take_fighter")
        staff.tap(name)
        staff.tap("Take a ready-made fighter")
        expect(staff.page.locator(".host.first")).to_contain_text(name)
    staff.take("add_foe")
    staff.tap("Guard")
    staff.tap("Add a foe")
    expect(staff.page.locator(".mustered")).to_have_count(6)
    staff.take("set_ground")
    staff.tap("For everyone")
    staff.tap("Set the ground")
    expect(staff.page.locator(".fight-head")).to_contain_text("Uncertain terrain")
    staff.look("reign-staff-muster")

    staff.take("begin_fight")
    expect(ann.offer("use_foresight")).to_contain_text("Initiative is 3, with no die")
    ann.take("use_foresight")
    expect(rung(staff, "Cass")).to_contain_text("Foresight")
    staff.take("roll_all_initiative", dice=(15, 9, 17, 12, 6))
    names = ["Bryn", "Bandit", "Torrhen", "Scarred Bandit", "Guard", "Cass"]
    expect(staff.page.locator(".rung .banner-name")).to_have_text(names)

    staff.take("attack", dice=(18, 2))
    expect(rung(ann, "Bandit")).to_contain_text("1/2")
    staff.take("retreat", dice=(19,))
    ann.take("oppose", dice=(2,))
    staff.take("oppose", "Bryn: Fighting", dice=(3,))
    staff.take("let_go", "Torrhen")
    expect(rung(ann, "Bandit").get_by_role("img", name="Retreat successes 1 of 3")).to_be_visible()
    staff.look("reign-staff-fight")
    staff.take("attack", dice=(20, 1))
    expect(rung(ann, "Bandit")).to_contain_text("Defeated")
    for name in ("Scarred Bandit", "Guard"):
        expect(staff.prompt).to_have_text(f"Your turn, {name}.")
        staff.take("defense")
    expect(ann.prompt).to_have_text("Your turn, Cass.")
    ann.look("reign-skirmish")
    ann.page.get_by_role("button", name="Guard", exact=True).click()
    ann.take("move", "Hide")
    expect(ann.offer("ambush")).to_contain_text("Free round")

    for name in ("Guard", "Scarred Bandit"):
        rung(staff, name).get_by_role("button").click()
        staff.take("set_health")
        staff.page.get_by_role("textbox", name="Health").fill("0")
        staff.page.get_by_label("Why?").focus()
        staff.tap("Adjust Health")
        expect(rung(staff, name)).to_contain_text("Defeated")
    for name in ("Bandit", "Scarred Bandit", "Guard"):
        staff.take("decide_fate", re.compile(f"^Capture {name}$"))
        expect(rung(staff, name)).to_contain_text("Captured")
    expect(ann.page.get_by_text("Past fights (1)")).to_be_visible()


def test_alone_a_first_roll_is_three_taps_from_the_table_and_a_ladder_runs_to_its_end(phone):
    ann = phone().start(GAME, "Ann", solo=True)
    ann.look("reign-ladder-start")
    ann.tap("Torrhen")
    ann.take("begin_fight")
    ann.take("roll_initiative")
    expect(ann.entries("Torrhen rolls Initiative.")).to_have_count(1)
    expect(ann.page.locator(".climb-lesson")).to_contain_text("Rung 1 of 5: First blood.")

    def choices_are_in_sight(action):
        if action in ("fight_on", "run_on"):
            for name in ("Defense", "Surrender"):
                expect(ann.button(name)).to_be_in_viewport(ratio=1)

    climb(ann, "reign", ".question .primary[aria-disabled=false]", choices_are_in_sight)
    ann.look("reign-over")
    ann.take("new_fight")
    expect(ann.page.locator(".fight-head")).to_contain_text("The muster")
    expect(ann.page.locator(".climb")).to_have_count(0)
    ann.look("reign-next-muster")


def test_an_ending_is_not_shown_until_the_story_reaches_it(server, phone):
    ann = phone(reduced_motion="no-preference")
    ann.page.clock.install()
    ann.sit(new_table(server, "Ann", game="reign", solo=True, layout={"ladder": False}))
    ann.use_real_dice()
    ann.tap("Torrhen")
    ann.take("begin_fight")
    ann.take("roll_initiative", dice=(20,))
    # Torrhen's best Initiative cannot be sure to come first, but he outlasts two bandits' first blows.
    expect(ann.prompt).to_contain_text(re.compile("Torrhen|Defend!"))
    for _ in range(2):
        if "Defend!" not in ann.prompt.inner_text():
            break
        seq = int(ann.page.locator(".table").get_attribute("data-seq"))
        ann.take("oppose", dice=(20,))
        ann.shows(seq + 1)
    expect(ann.prompt).not_to_contain_text("Defend!")
    ann.tap("Surrender")
    expect(ann.reload().page.get_by_role("dialog", name="Surrender")).to_be_visible()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 60)
    ann.take("offer_surrender", re.compile("^Surrender to"), confirm=True)
    expect(ann.entries("offers to surrender")).to_have_count(1)
    expect(ann.page.locator(".fight-head")).to_contain_text("Round 1")
    ann.page.clock.resume()
    expect(ann.page.locator(".fight-head")).to_contain_text("holds the field")
    ann.take("release_captive")
    expect(ann.entries("Torrhen is released")).to_have_count(1)


def test_in_a_large_roster_any_fighter_is_found_claimed_and_sent_in(server, phone):
    host = new_table(server, game="reign", quickstart=True)
    host.act("import_roster", characters=[{"name": f"Knight {n:03}", "fighting": 3} for n in range(198)])
    staff, ann = phone().sit(host), phone().sit(host.invite("Ann"))
    ann.look("reign-newcomer")
    ann.fill("Find a fighter", "knight 150")
    ann.tap("Knight 150")
    ann.take("claim")
    expect(ann.offer("join_fight")).to_contain_text("Join the first side")

    expect(staff.page.locator(".roster [data-action=lie_in_wait]")).to_have_count(12)
    staff.fill("Find a fighter", "197")
    staff.page.locator(".roster [data-action=join_fight]", has_text="Bandit").click()
    expect(ann.page.locator(".host.second")).to_contain_text("Knight 197")
    staff.look("reign-large-roster")
    staff.page.locator(".roster .banner").click()
    expect(staff.offer("edit_fighter")).to_be_visible()
    staff.look("reign-staff-sheet")
    staff.take("edit_fighter")
    staff.tap("Heavy")
    expect(staff.page.locator("form [role=status]")).to_contain_text("Health 6")
    staff.reload().look("reign-edit")
    staff.tap("Save the sheet")
    expect(ann.page.locator(".mustered", has_text="Knight 197")).to_contain_text("6/6")

    ann.page.get_by_text("Another fighter").click()
    expect(ann.offer("create_fighter")).to_be_visible()
    ann.look("reign-another-fighter")
    ann.take("challenge")
    ann.tap("Knight 003")
    ann.tap("Challenge to a duel")
    expect(staff.page.locator(".fight-head")).to_contain_text("Knight 150 against Knight 003")
