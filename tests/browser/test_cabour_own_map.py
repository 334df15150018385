"""A referee's own map, dragon and heroes, at a table."""

import pytest
from playwright.sync_api import expect

from tests.browser.cabour_maps import chequered, hand_over, pixel_of, tap_square, touch, universal_vtt
from tests.support.clients import eventually, new_table, ok
from tests.support.packs import new_pack
from tests.support.pictures import upload


def player_at(phone, referee):
    ann = phone().join(
        f"{referee.base}/#/join/{referee.table}/{ok(referee.get('/invites'))['player']}", "Ann"
    )
    ann.take("claim")
    return ann


def test_a_picture_dropped_on_the_table_is_lined_up_and_a_phone_finds_its_hero_on_it(laptop, phone, server):
    referee = new_table(server, game="cabour", quickstart=True)
    dee = laptop().sit(referee)
    expect(dee.page.get_by_text("Your own map")).to_be_visible()
    hand_over(dee, "drop", "Moor 59x60.png", chequered(60, 60), "image/png")
    dee.tap("Raise Columns")
    dee.look("cabour-table-line-up")
    dee.tap("Use this map")
    expect(dee.page.locator(".encounter .backdrop")).to_be_visible()
    tap_square(dee, "BH60")
    expect(dee.page.locator(".map-bar p")).to_contain_text("BH60: open ground")

    ann = player_at(phone, referee)
    hero = ann.page.locator(".vitals > b").inner_text()
    (who,) = (one["id"] for one in referee.snapshot()["view"]["heroes"] if one["name"] == hero)
    referee.act("place", what=who, square="AX40")
    expect(ann.page.locator(f"[data-token='{who}'][data-square=AX40]")).to_be_in_viewport(ratio=1)
    x, y = pixel_of(ann, "AX40")
    touch(ann, [(x, y)], [(x + 50, y)], [(x + 100, y + 40)])
    assert pixel_of(ann, "AX40") == pytest.approx((x + 100, y + 40), abs=2)
    ann.look("cabour-own-map-phone")


def test_a_universal_vtt_file_brings_its_walls(laptop, server):
    referee = new_table(server, game="cabour", quickstart=True)
    dee = laptop().sit(referee)
    dee.page.get_by_label("Universal VTT file").set_input_files(
        {"name": "keep.dd2vtt", "mimeType": "application/octet-stream", "buffer": universal_vtt(16, 12)}
    )
    expect(dee.page.locator(".markings [data-terrain=ruin]")).to_be_attached()
    tap_square(dee, "F4")
    expect(dee.page.locator(".map-bar p")).to_contain_text("F4: ruin")


def test_a_pack_s_portraits_are_its_tokens_and_wreckage_covers_its_picture(laptop, phone, server):
    writer = new_pack(server, "cabour")
    dee = laptop().edit_pack(writer)
    hand_over(dee, "drop", "keep.dd2vtt", universal_vtt(16, 12))
    expect(dee.page.locator(".markings [data-terrain=ruin]")).to_be_attached()
    dee.saved().page.goto("about:blank")
    face = upload(writer, chequered(4, 4), use="portrait")
    writer.write(
        map=writer.draft["map"] | {"start": "I4", "entrances": ["G4", "P1", "P3", "P5", "P7", "P9"]},
        dragon={"name": "the Grey Worm", "portrait": face},
        heroes=[{"name": "Wat", "strength": 4, "constitution": 2, "portrait": face}],
        rulings={"referee_judges_noise": False},
    )
    referee = writer.table()
    ann = player_at(phone, referee)
    expect(ann.page.locator(".vitals .crest img")).to_be_visible()
    referee.act("choose_lair", entrance=1)
    referee.act("begin")
    expect(ann.offer("end_turn")).to_be_visible()
    ann.look("cabour-own-map-moving")
    for _ in range(2):
        tap_square(ann, "H4")
    expect(ann.page.locator(".condition")).to_contain_text("The Grey Worm")
    expect(ann.page.locator(".token image, .wyrm image")).to_have_count(2)
    ann.take("end_turn")
    eventually(lambda: "F4" in referee.snapshot()["view"]["secrets"]["breakable"])
    expect(ann.page.locator(".wreckage .stones")).to_have_count(0)
    referee.act("smash", square="F4")
    expect(ann.page.locator(".wreckage .stones")).to_have_count(1)
    ann.look("cabour-own-map-wreckage")
