"""Buttons that are stale, doubled, borrowed, late or older than the server."""

import time

import pytest
from msgspec.structs import replace

from tests.support.discord.circles import Circle, duel
from tests.support.discord.clicking import my_moves
from wyrmtable.storage import discord_screens


def attacks(circle):
    return sum(text.startswith(("Ser Aldric hits", "Ser Aldric misses")) for text in circle.host.texts())


def button(panel, label):
    return next(one["custom_id"] for one in panel.buttons if one["label"].startswith(label))


@pytest.fixture
def fight(served):
    circle = duel(served)
    bryn = circle.people["Bryn"]
    return circle, bryn, my_moves(bryn, circle.thread())


def test_a_button_gives_the_odds_that_the_rules_do(fight):
    _, _, panel = fight
    # Both add 4 to a d20, and a tie goes to the defender: 190 ways of 400.
    assert panel.private and panel.buttons[0]["label"] == "Attack Bryn · Hit 48% · Miss 52%"


def test_a_doubled_click_acts_once_even_if_the_turn_has_come_round_again(fight):
    circle, bryn, panel = fight
    circle.host.act("hand_over", character=circle.host.snapshot()["cast"][1]["id"], to="autopilot")
    bryn.press("Refresh")
    attack = button(panel, "Attack")
    for click in [bryn.send_component(attack, panel, wait=False) for _ in range(3)]:
        click.wait()
    assert attacks(circle) == 1
    assert "did nothing more" in panel.text and button(panel, "Attack") != attack


def test_an_older_message_explains_itself_and_does_nothing(fight):
    circle, bryn, panel = fight
    second, third = my_moves(bryn, bryn.channel), my_moves(bryn, bryn.channel)
    bryn.press("Attack Bryn ·", on=panel)
    assert "no longer open" in bryn.press("Attack Bryn ·", on=second).text
    circle.players[1].take("defense")
    assert "You have made a move since" in bryn.press("Attack Bryn ·", on=third).text
    assert attacks(circle) == 1
    bryn.press("Attack Bryn", on=third)
    assert attacks(circle) == 2


def test_a_move_whose_odds_have_changed_is_shown_again_first(fight):
    circle, bryn, _ = fight
    circle.host.act("correct", target=circle.host.snapshot()["cast"][1]["id"], field="fighting", value=7)
    # Four behind on a d20 each, the attacker wins in 120 ways of 400.
    assert "have changed" in (text := bryn.press("Attack Bryn ·").text) and "Hit 30%" in text
    assert attacks(circle) == 0


def test_words_go_with_the_move_and_come_back_if_it_is_too_late(fight):
    circle, bryn, panel = fight
    bryn.fill(bryn.press("✏️ Narrate"), {"words": "I lunge low."})
    late = bryn.press("✏️", on=bryn.press("Move…", on=my_moves(bryn, bryn.channel)))
    bryn.press("Attack Bryn ·", on=panel)
    assert "I lunge low." in circle.host.texts() and "lunge" not in panel.text
    circle.host.take("end_fight")
    circle.ada.act("close_table", table=circle.table)
    refused = bryn.fill(late, {"words": "A long speech."}).text
    assert "no longer open" in refused and "A long speech." in refused


def test_words_do_not_give_away_a_secret_move_and_are_sealed_with_an_order(served):
    circle = Circle(served, "war-and-dragons").open()
    bryn = circle.people["Bryn"]
    panel = my_moves(bryn, circle.thread())
    bryn.fill(bryn.press("✏️ Narrate"), {"words": "Dracarys"})
    bryn.fill(bryn.press("Prepare a defence"), {"story": "Smoke"})
    assert "🔒 Ysolde: Smoke" in panel.text and "Dracarys" in panel.text
    bryn.press("Attack")
    assert "Dracarys" not in circle.thread().text
    circle.players[1].take("give_order")
    assert "Dracarys" in circle.thread().text and "Smoke" not in circle.thread().text


def test_a_grave_move_asks_first_and_a_harmless_one_can_be_undone(fight):
    circle, bryn, panel = fight
    before = circle.host.snapshot()["seq"]
    bryn.choose("Falsely surrender", on=bryn.choose("Surrender…"))
    assert "Are you sure?" in panel.text and circle.host.snapshot()["seq"] == before
    bryn.press("Back")
    assert "Waiting for Bryn" in bryn.press("Defense").text
    assert "Attack Bryn" in bryn.choose("Undo my last move").text
    assert "paused" in bryn.choose("Pause the game").text and not any("Attack" in x for x in panel.labels)


def test_a_button_is_only_its_owners_and_only_where_its_campaign_is_tied(served, fight):
    circle, bryn, panel = fight
    status, shown = bryn.channel.pins[0], list(panel.versions)
    elsewhere = Circle(served).open()
    abroad = elsewhere.thread().pins[0]
    elsewhere.guild.add(bryn)
    for custom_id in (button(panel, "Attack"), button(panel, "✏️ Narrate")):
        for person, message, words in [
            (circle.people["Cai"], status, "someone else’s"),
            (bryn, abroad, "not tied"),
        ]:
            refused = person.send_component(custom_id, message)
            assert refused.private and words in refused.text and not refused.modal
    assert "no such table" in bryn.send_component(f"moves:{circle.table}", abroad).text
    for custom_id in ("do:x:1:0", "nonsense", button(panel, "Attack") + "99"):
        assert "too old" in bryn.send_component(custom_id, status).text
    assert attacks(circle) == 0 and panel.versions == shown and "Round 1" in status.text


def test_a_button_that_a_newer_release_drew_does_nothing(served, fight):
    circle, bryn, panel = fight
    drawn = discord_screens.load(served.store, button(panel, "Attack").split(":")[1])
    discord_screens.save(served.store, replace(drawn, body=b'{"version": 2}'), time.time())
    assert "use the command again" in bryn.send_component(button(panel, "Attack"), panel).text
    assert attacks(circle) == 0


def test_a_click_that_discord_would_not_let_the_bot_acknowledge_does_nothing(served, fight):
    circle, bryn, panel = fight
    served.discord.gateway.drop(stay_down=True)
    served.discord.wait(lambda: not served.discord.gateway.connected)
    slept = bryn.press("Attack Bryn ·", wait=False)
    served.discord.clock.advance(4)
    served.discord.gateway.restore()
    served.discord.wait(
        lambda: any(slept.token in request.ids.values() for request in list(served.discord.requests))
    )
    bryn.press("Refresh", on=panel)
    assert not slept.acknowledged and attacks(circle) == 0


def test_the_buttons_of_a_message_that_nobody_has_used_for_two_weeks_are_forgotten(served):
    campaign = Circle(served).ada.campaign
    for name, day in [("old", 0), ("used", 0), ("used", 2), ("new", 15)]:
        discord_screens.save(
            served.store, discord_screens.StoredScreen(name, campaign, "1", b"{}"), day * 86_400
        )
    kept = [name for name in ("old", "used", "new") if discord_screens.load(served.store, name)]
    assert kept == ["used", "new"]


@pytest.mark.slow
def test_buttons_a_half_written_sheet_and_an_open_modal_survive_a_restart(served_alone):
    circle = duel(served_alone)
    bryn, cai = circle.people["Bryn"], circle.people["Cai"]
    panel = my_moves(bryn, circle.thread())
    cai.press("Make a fighter", on=cai.slash("character"))
    cai.fill(cai.press("✏️ Mount"), {"Mount": "Dobbin"})
    naming = cai.press("✏️ Name")
    served_alone.discord.gateway.forget_sessions()
    served_alone.server.restart()
    served_alone.discord.wait(lambda: "is online" in served_alone.server.output, timeout=60)
    bryn.press("Attack Bryn ·", on=panel)
    assert attacks(circle) == 1
    cai.fill(naming, {"Name": "Aly"})
    cai.press("Save the sheet")
    assert circle.ada.character(circle.ada.roster(q="Aly")[0]["id"])["values"]["mount"] == "Dobbin"
