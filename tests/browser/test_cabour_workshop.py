"""Cabour's editor: the map, its picture and markers, the dragon and the heroes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cabour_maps import (
    chequered,
    drag,
    drag_over,
    hand_over,
    pixel_of,
    tap_square,
    touch,
)
from tests.support.packs import new_pack

TABLET = {"viewport": {"width": 820, "height": 1180}}


@pytest.fixture
def writer(server):
    writer = new_pack(server, "cabour")
    return writer.write(map=writer.draft["map"] | {"rows": ["." * 10] * 8})


def saved_map(screen, writer):
    screen.saved()
    return writer.draft["map"]


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_terrain_is_painted_by_brush_rectangle_fill_and_keyboard_and_a_stroke_is_one_undo(laptop, writer):
    dee = laptop().edit_pack(writer)
    dee.tap("Chasm")
    drag_over(dee, "E1", "E4", "E8")
    dee.tap("Tower")
    dee.tap("Rectangle")
    drag_over(dee, "C3", "B2")
    dee.tap("Hill")
    dee.tap("Fill")
    tap_square(dee, "H5")
    dee.tap("Bridge")
    dee.tap("Brush")
    dee.page.locator(".frame").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Shift+ArrowLeft", "ArrowDown", "ArrowDown", "Enter"):
        dee.page.keyboard.press(key)
    expect(dee.page.locator(".map-bar p")).to_have_text("E7: bridge.")
    drag_over(dee, "A8", "D8", "D6")
    dee.tap("Undo")
    assert saved_map(dee, writer)["rows"] == [
        "....~hhhhh",
        ".TT.~hhhhh",
        ".TT.~hhhhh",
        "....~hhhhh",
        "....==hhhh",
        "....~hhhhh",
        "....=hhhhh",
        "....~hhhhh",
    ]
    dee.look("cabour-editor")


def test_one_finger_paints_and_two_move_the_map(phone, writer):
    dee = phone(**TABLET).edit_pack(writer)
    touch(dee, *([pixel_of(dee, square)] for square in ("B2", "C2", "D2")))
    before = dee.page.locator(".lens").bounding_box()["width"]
    one, moved, other, apart = (pixel_of(dee, square) for square in ("E5", "D5", "F5", "H5"))
    # The first finger has begun a stroke by the time that the second lands.
    touch(dee, [one], [moved], [moved, other], [moved, apart])
    assert dee.page.locator(".lens").bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
    assert [row for row in saved_map(dee, writer)["rows"] if "T" in row] == [".TTT......"]
    dee.look("cabour-editor-tablet")


def test_markers_are_placed_and_moved_and_a_mistake_shows_at_its_square(laptop, writer):
    dee = laptop().edit_pack(writer)
    dee.tap("Chasm")
    tap_square(dee, "H2")
    dee.tap("Entrance")
    for square in ("J1", "J8", "G7", "J8"):
        tap_square(dee, square)
    dee.tap("Relic")
    tap_square(dee, "H2")
    expect(dee.page.locator(".flaw.mistake")).to_have_attribute("data-square", "H2")
    dee.look("cabour-editor-mistake")
    dee.tap("Move")
    drag_over(dee, "H2", "H4")
    drag_over(dee, "B7", "A2")
    expect(dee.page.locator(".flaw.mistake")).to_have_count(0)
    saved = saved_map(dee, writer)
    assert (saved["start"], saved["entrances"], saved["relic"]) == ("A2", ["J1", "G7"], "H4")


def test_a_map_made_smaller_and_larger_again_loses_nothing(laptop, writer):
    dee = laptop().edit_pack(writer)
    tap_square(dee, "J1")
    dee.page.get_by_text("Resize or clear").click()
    dee.fill("Columns", "8")
    assert saved_map(dee, writer)["rows"][0] == "........"
    dee.fill("Columns", "11")
    dee.page.get_by_label("At the top and left").check()
    dee.fill("Columns", "12")
    saved = saved_map(dee, writer)
    assert (saved["rows"][0], saved["start"]) == ("..........T.", "C7")


@pytest.mark.parametrize(
    ("how", "name", "size"),
    [
        ("drop", "Crypt_22x33.png", (22, 33)),
        ("drop", "crypt 440x660 (12 × 8).png", (8, 12)),
        ("paste", "image.png", (20, 30)),
    ],
)
def test_a_picture_s_size_is_guessed_from_its_name_or_else_its_shape(laptop, writer, how, name, size):
    dee = laptop().edit_pack(writer)
    hand_over(dee, how, name, chequered(22, 33), "image/png")
    expect(dee.page.locator(".handle")).to_have_count(5)
    rows = saved_map(dee, writer)["rows"]
    assert (len(rows[0]), len(rows)) == size


def test_the_grid_is_lined_up_by_its_corners_and_the_picture_then_lies_under_it(laptop, writer):
    dee = laptop().edit_pack(writer)
    hand_over(dee, "drop", "notes.txt", b"Not a map.")
    expect(dee.page.get_by_role("alert")).to_contain_text(re.compile("PNG|picture"))
    hand_over(dee, "drop", "field-20x10.png", chequered(20, 10), "image/png")
    corner = dee.page.locator("[data-handle='top left corner']")
    expect(corner).to_be_attached()
    picture = dee.page.locator(".backdrop").bounding_box()
    drag(dee, middle_of(corner), (picture["x"] + picture["width"] / 4, picture["y"] + picture["height"] / 5))
    dee.fill("Columns", "15")
    dee.tap("Use 8 rows")
    dee.look("cabour-editor-line-up")
    dee.tap("Done")
    backdrop = saved_map(dee, writer)["backdrop"]
    assert (backdrop["left"], backdrop["top"]) == pytest.approx((0.25, 0.2), abs=0.005)
    picture = dee.page.locator(".backdrop").bounding_box()
    sixth_across_and_third_down = (
        picture["x"] + picture["width"] * 5.5 / 20,
        picture["y"] + picture["height"] * 2.5 / 10,
    )
    assert pixel_of(dee, "A1") == pytest.approx(sixth_across_and_third_down, abs=3)


def test_the_dragon_and_the_party_are_tuned_beside_the_forecast_on_a_phone(phone, writer):
    dee = phone().edit_pack(writer)
    dee.fill("The dragon’s name", "Old Smoke")
    dee.fill("HP", "1")
    dee.tap("Lower Heroes in the party")
    dee.tap("Stops one breath")
    expect(dee.page.locator(".verdict")).to_contain_text("The party wins")
    dee.look("cabour-editor-phone")
    dee.tap("Heroes")
    dee.tap("New hero")
    expect(dee.page.locator(".sheet-figures dd")).to_have_text(["54", "11"])
    dee.tap("Raise STR")
    expect(dee.page.locator(".hero-cards .remarks")).to_contain_text("7")
    dee.look("cabour-editor-heroes")
    dee.saved()
    draft = writer.draft
    assert (draft["dragon"]["name"], draft["relic"]["power"]) == ("Old Smoke", "ward")
    assert (draft["rulings"], draft["layout"]) == ({"dragon_hp": 1}, {"party_size": 3})


def test_the_dragon_is_given_a_guise_and_a_line_of_its_own(phone, writer):
    dee = phone().edit_pack(writer)
    dee.page.get_by_label("The place").fill("the Quarry")
    dee.page.get_by_text("Looks and lines").click()
    dee.tap("Copy a ready-made guise")
    dee.tap("Verdigris")
    dee.page.get_by_label("It is found").fill("{It} yawns.")
    dee.saved()
    draft = writer.draft
    assert (draft["place"], draft["guises"][0]["emblem"]) == ("the Quarry", "sea-dragon")
    assert draft["lines"]["found"] == ["{It} yawns."]
    dee.page.locator(".likeness").scroll_into_view_if_needed()
    dee.look("cabour-editor-lore")
