"""The Lab, in a browser."""

import csv
import re

from playwright.sync_api import expect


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
    me.fill("Dice formula", "2d6-3")
    expect(answer).to_contain_text("On average, 4.00")
    expect(answer.locator(".chart rect")).to_have_count(11)
    me.look("lab-dice-phone")
    assert downloaded(me)[1] == ["-1", str(1 / 36), "1 of 36"]


def test_a_designer_compares_sweeps_and_starts_a_table_from_a_scenario(laptop):
    me = laptop()
    me.page.goto(f"{me.url}/#/lab/why-dragon")
    me.tap("Compare two ways")
    me.tap("Run the simulation")
    expect(finished(me).get_by_role("heading")).to_have_text(
        ["Stoking rerolls: One die", "Stoking rerolls: Both dice"]
    )
    me.look("lab-compare")

    me.tap("Sweep a number")
    me.page.get_by_label("What changes").select_option("Ready-made Hunters")
    me.tap("Lower To")
    me.tap("Run the simulation")
    expect(finished(me).get_by_role("status")).to_have_text(re.compile("set it to about [12]"))
    me.look("lab-sweep")
    assert [row[0] for row in downloaded(me) if row[1] == "Victory"] == ["1", "2", "3", "4"]

    me.tap("5,000")
    me.tap("Run the simulation")
    me.tap("Stop")
    me.tap("Write your own")
    me.fill("Scenario file", 'game = "why-dragon"\ndragn = "x"')
    me.tap("Use this scenario")
    expect(me.page.get_by_role("alert")).to_contain_text("Did you mean “dragon”?")
    me.tap("Cancel")
    me.tap("Write your own")
    me.tap("Use this scenario")
    expect(me.page.get_by_role("heading", name="The worm under the mill")).to_be_visible()
    me.tap("Tell me one game")
    expect(me.page.locator(".lab-story")).to_contain_text("Sigurd joins the hunt", timeout=60_000)
    me.tap("Start a table with this")
    expect(me.seated().page.locator(".stage")).to_contain_text("Millstone Hide")
    me.menu("Forecast")
    expect(me.page.locator("dialog")).to_contain_text("From 500 games", timeout=120_000)
    me.look("lab-forecast")
