"""The Lab, in a browser."""

import csv
import re
import tomllib

import pytest
from playwright.sync_api import expect


@pytest.fixture(autouse=True)
def seeded(browser, monkeypatch):
    """The page picks a simulation's seed."""
    new_context = browser.new_context

    def with_one_seed(**options):
        context = new_context(**options)
        context.add_init_script("Math.random = () => 0.25")
        return context

    monkeypatch.setattr(browser, "new_context", with_one_seed)


def downloaded(screen):
    with screen.page.expect_download() as download:
        screen.tap("Download CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def finished(screen):
    results = screen.page.get_by_role("region", name="Results")
    expect(results).to_contain_text("95%", timeout=120_000)
    expect(results).to_have_attribute("aria-busy", "false", timeout=120_000)
    return results


def test_odds_follow_the_numbers_on_a_phone(phone):
    me = phone()
    me.page.goto(f"{me.url}/")
    me.page.get_by_role("link", name="The Lab").first.click()
    me.tap("Exact odds")
    answer = me.page.get_by_role("region", name="The answer")
    expect(answer).to_contain_text("1/6")
    me.tap("Lower Stat")
    expect(answer).to_contain_text("5/18")
    me.look("lab-odds-phone")
    me.page.get_by_role("link", name="Any dice").click()
    me.fill("Dice formula", "4d6k3")
    expect(me.page.get_by_role("alert")).to_contain_text("kh")
    me.fill("Dice formula", "1d20+5 adv")
    expect(answer).to_contain_text("2d20kh1+5Read as 2d20 (keep the highest) plus 5.")
    me.look("lab-advantage-phone")
    me.fill("Dice formula", "2d6-3")
    expect(answer).to_contain_text("On average, 4.00")
    expect(answer.locator(".chart rect")).to_have_count(11)
    me.look("lab-dice-phone")
    assert downloaded(me)[1] == ["-1", str(1 / 36), "1 of 36"]


def test_a_designer_compares_sweeps_and_starts_a_table_from_a_scenario(laptop):
    me = laptop()
    me.page.goto(f"{me.url}/#/lab/why-dragon")
    me.tap("Compare two ways")
    me.page.get_by_label("What changes").select_option(label="Stoking rerolls")
    me.tap("Run the simulation")
    expect(finished(me).get_by_role("heading")).to_have_text(
        ["Stoking rerolls: One die", "Stoking rerolls: Both dice"]
    )
    me.look("lab-compare")

    me.tap("Sweep a number")
    me.page.get_by_label("What changes").select_option("Ready-made Hunters")
    for _ in range(3):
        me.tap("Lower To")
    me.tap("Run the simulation")
    conclusion = finished(me).get_by_role("status")
    expect(conclusion).to_contain_text(re.compile("[Vv]ictory"))
    me.look("lab-sweep")
    won = {row[0]: f"{float(row[2]):.1%}" for row in downloaded(me) if row[1] == "Victory"}
    assert list(won) == ["1", "2", "3", "4"]
    # Which conclusion it draws depends on the ready-made content, but each quotes what was measured.
    quoted = re.findall(r"\d+\.\d%", conclusion.inner_text())
    assert quoted and set(quoted) <= set(won.values())

    me.tap("5,000")
    me.tap("Run the simulation")
    me.tap("Stop")
    me.tap("Write your own")
    me.fill("Scenario file", 'game = "why-dragon"\ndragn = "x"')
    # The check as you type may answer first, and a tap on Cancel is not taken until this one has too.
    held = []
    me.page.route("**/lab/files", lambda route: held.append(route), times=1)
    me.tap("Use this scenario")
    expect(me.page.get_by_role("alert")).to_contain_text("Did you mean “dragon”?")
    expect(me.button("Cancel")).to_be_disabled()
    held[0].continue_()
    me.tap("Cancel")
    me.tap("Write your own")
    me.tap("Use this scenario")
    expect(me.page.get_by_role("heading", name="The worm under the mill")).to_be_visible()
    me.tap("Tell me one game")
    expect(me.page.locator(".lab-story")).to_contain_text("Sigurd joins the hunt", timeout=60_000)
    me.tap("Start a table with this")
    me.tap("Start the table")
    expect(me.seated().page.locator(".stage")).to_contain_text("Millstone Hide")
    me.menu("Forecast")
    expect(me.page.locator("dialog")).to_contain_text("From 500 games", timeout=120_000)
    me.look("lab-forecast")


def opened(screen, game):
    screen.page.goto(f"{screen.url}/#/lab/{game}")
    return settled(screen)


def settled(screen):
    bench = screen.page.get_by_role("region", name="The scenario")
    expect(bench).to_have_attribute("aria-busy", "false")
    return bench


def set_number(screen, label, number):
    screen.fill(label, str(number))
    screen.page.get_by_label(label, exact=True).blur()


def test_what_is_set_is_what_is_named_saved_kept_and_laid_out_at_one_table(phone):
    me = phone()
    opened(me, "reign").get_by_text("Change the scenario").click()
    expect(me.page.get_by_label("Each fighter’s Health", exact=True)).to_have_value("3")
    set_number(me, "Each fighter’s Health", 9)
    set_number(me, "The fighters’ edge", 3)
    me.look("lab-controls-phone")
    me.tap("Run the simulation")
    named = "The ready-made scenario · The fighters’ edge: 3 · Each fighter’s Health: 9"
    expect(finished(me)).to_contain_text(named)
    assert downloaded(me)[1][-1] == named
    with me.page.expect_download() as download:
        me.tap("Save the file")
    saved = tomllib.loads(download.value.path().read_text("utf-8"))
    assert saved == {"format": 1, "game": "reign", "bonus": 3, "health": 9}

    made = []
    me.page.on("request", lambda request: request.url.endswith("/api/tables") and made.append(request))
    me.tap("Start a table with this")
    me.fill("Your name", "Dee")
    me.look("lab-name")
    me.button("Start the table").dblclick()
    # Ser Aldric's mail adds 2.
    expect(me.seated().page.locator(".stage")).to_contain_text(re.compile("Ser Aldric.*11", re.S))
    assert len(made) == 1
    me.look("lab-table-phone")
    me.page.go_back()
    expect(finished(me)).to_contain_text(named)
    me.tap("Back to ready-made")
    expect(finished(me)).to_contain_text("before your latest changes")
    me.tap("Bring back the last one")
    expect(finished(me)).not_to_contain_text("before your latest changes")


def test_text_in_the_editor_is_what_runs_and_outlasts_a_reload(laptop):
    me = laptop()
    opened(me, "reign")
    me.tap("Write your own")
    text = 'title = "One bear"\nfoe = "Bear"\nfoe_count = 1\n'
    me.fill("Scenario file", text)
    me.page.reload()
    expect(me.page.get_by_label("Scenario file")).to_have_value(text)
    me.tap("Tell me one game")
    results = me.page.get_by_role("region", name="Results")
    expect(results).to_contain_text("Scenario: One bear")
    expect(results.locator(".lab-story")).to_contain_text("Bear")
    me.look("lab-editor")


def test_a_sweep_tries_no_special_number_and_draws_no_conclusion_when_stopped(phone):
    me = phone()
    opened(me, "reign")
    me.tap("Sweep a number")
    me.page.get_by_label("What changes").select_option(label="Each fighter’s Health")
    me.tap("Run the simulation")
    expect(finished(me).get_by_role("rowheader")).to_have_text(list("1234567"))
    expect(finished(me).get_by_role("status")).to_contain_text("about 2")
    me.look("lab-sweep-phone")
    me.tap("5,000")
    me.tap("Run the simulation")
    expect(me.page.get_by_role("rowheader").first).to_be_visible()
    me.tap("Stop")
    expect(finished(me).get_by_role("status")).to_contain_text(re.compile("Stopped early.*no conclusion"))


def test_a_comparison_is_headed_by_real_values_and_says_when_nothing_changed(laptop):
    me = laptop()
    opened(me, "war-and-dragons").get_by_text("Change the scenario").click()
    expect(me.page.get_by_label("Men in each army of the first side", exact=True)).to_have_value("2500")
    me.tap("The Ford at Greywater")
    me.tap("Compare two ways")
    me.page.get_by_label("What changes").select_option(label="Scorpion shots an army")
    me.tap("Run the simulation")
    headings = ["Scorpion shots an army: No limit", "Scorpion shots an army: 9"]
    expect(finished(me).get_by_role("heading")).to_have_text(headings)
    # That battle has no dragon to shoot at.
    expect(finished(me).get_by_role("status")).to_contain_text("changed nothing")
    me.look("lab-no-effect")


def test_an_average_of_zero_has_no_sign(laptop):
    me = laptop()
    me.page.goto(f"{me.url}/#/lab/dice")
    for formula in ("1d6-1d6", "2d6-7", "3d6-3d6", "1d20-1d20"):
        me.fill("Dice formula", formula)
        expect(me.page.get_by_role("heading", name=formula)).to_be_visible()
        expect(me.page.get_by_role("region", name="The answer")).to_contain_text("On average, 0.00")
