"""What a table's thread shows while all goes well."""

import io
import random
import re
from itertools import pairwise

import pytest
from PIL import Image

from tests.support.campaigns import at_table, fighter, play_out
from tests.support.discord import markup
from tests.support.discord.circles import Circle, duel
from tests.support.discord.reading import assert_told_once
from wyrmtable.games import GAME_IDS
from wyrmtable.integrations.discord.pictures import CELL, MARGIN
from wyrmtable.integrations.discord.story import plain

HERO_BLUE, DRAGON_RED = (0x1F, 0x5F, 0xA8), (0xA3, 0x23, 0x1B)


def test_a_table_gets_a_thread_with_a_pinned_status(served):
    circle = Circle(served).open(title="At the ford")
    thread = circle.thread()
    assert circle.channel.threads == [thread]
    assert thread.name == "At the ford"
    assert thread.pins == thread.messages[:1]
    assert thread.pins[0].labels == ["My moves"]


@pytest.mark.parametrize("forum", [{}, {"tags": ["Fights"], "require_tag": True}])
def test_in_a_forum_a_table_is_a_post(served, forum):
    circle = Circle(served, forum=forum).open()
    thread = circle.thread()
    assert circle.channel.threads == [thread]
    assert thread.messages[0].text.startswith("A table of Reign of Dragons")
    assert thread.pins == thread.messages[1:2]


def test_a_tie_gives_threads_to_open_tables_only_and_posts_none_of_their_past(served):
    circle = Circle(served, tied=False).open(title="Long ago")
    circle.ada.act("close_table", table=circle.table, discard=True)
    circle.open(title="Just now").say("Before the tie")
    circle.tie()
    circle.say("After the tie")
    thread = circle.thread()
    assert circle.channel.threads == [thread]
    assert "After the tie" in thread.text
    assert "Before the tie" not in thread.text
    assert "The story so far is on the table’s page." in thread.text


def test_the_one_status_is_edited_to_show_health_in_the_order_of_turns(served):
    circle = duel(served)
    [status] = circle.thread().pins
    circle.players[0].take("attack", dice=[20])
    assert circle.thread().pins == [status]
    assert status.text.splitlines()[:6] == [
        "Round 1",
        "🔺 Ser Aldric against 🔷 Bryn",
        "████████ 🔺 Ser Aldric Health 5/5 · Mounted",
        "██████░░ 🔷 Bryn Health 3/4 ◀️",
        "",
        "Waiting for Bryn to act.",
    ]


def test_each_roll_has_its_arithmetic_on_one_line(served):
    circle = duel(served)
    circle.players[0].act("roll", formula="2d6+3", dice=[4, 1])
    lines = circle.thread().text.splitlines()
    assert "🎲 Ser Aldric: [15] +2 Awareness −2 medium armour = 15 (entered)" in lines
    assert len([line for line in lines if re.fullmatch(r"🎲 Bryn rolls 2d6.*4, 1.* = 8.*", line)]) == 1


def test_whoever_is_awaited_is_pinged_once_however_much_is_said(served):
    circle = duel(served)
    before = len(circle.thread().pinged)
    circle.players[0].take("attack", dice=[20])
    circle.thread()
    for player in circle.players:
        player.act("say", text="Well?")
        circle.thread()
    assert circle.thread().pinged[before:] == [circle.people["Cai"]]
    call = circle.people["Cai"].pings[-1]
    assert call.text.endswith("▶️ @Cai · Bryn to act")
    assert call.labels == ["My moves"]


def test_someone_who_has_just_moved_and_is_still_up_is_not_pinged(served):
    circle = Circle(served, "cabour").open()
    before = list(circle.thread().pinged)
    circle.players[0].take("begin")
    assert circle.thread().messages[-1].text.endswith("@Bryn · Berthe to take a turn")
    assert circle.thread().pinged == before


def test_someone_who_was_spared_a_ping_gets_one_when_the_others_have_answered(served):
    circle = Circle(served, "why-dragon").open(referee=True)
    (bryn, cai), pinged = circle.players, circle.people["Bryn"]
    circle.host.take("frame_scene")
    circle.thread()
    before = len(pinged.pings)
    bryn.take("face_fury", dice=[1, 2])
    circle.thread()
    assert len(pinged.pings) == before
    cai.take("pass")
    circle.thread()
    cai.act("say", text="Sorry.")
    circle.thread()
    assert [one.text.splitlines()[-1] for one in pinged.pings[before:]] == [
        "▶️ @Bryn · Sigurd to settle the roll"
    ]


def test_a_pause_shows_in_the_status_and_its_end_calls_again(served):
    circle = duel(served)
    circle.players[1].act("pause")
    thread = circle.thread()
    assert "Play is paused." in thread.pins[0].text
    before = len(thread.pinged)
    circle.host.act("resume")
    assert circle.thread().pinged[before:] == [circle.people["Bryn"]]


def test_a_deadline_is_shown_in_each_readers_own_time(served):
    circle = duel(served)
    circle.host.act("set_table", deadline=3600)
    circle.players[0].take("attack")
    thread, moment = circle.thread(), f"<t:{int(circle.host.snapshot()['due_at'])}:R>"
    assert moment in thread.pins[0].source
    assert moment in thread.messages[-1].source


def test_many_steps_of_the_autopilot_share_a_message_and_an_edit(served):
    circle = duel(served)
    circle.host.act("hand_over", character=at_table(circle.host, "Bryn"), to="autopilot")
    thread = circle.thread()
    messages, versions = len(thread.messages), len(thread.pins[0].versions)
    circle.host.act("hand_over", character=at_table(circle.host, "Ser Aldric"), to="autopilot")
    new = circle.thread().messages[messages:]
    assert sum(len(re.findall(r" (?:hits|misses) ", message.text)) for message in new) >= 10
    # Any two in a row would not have fitted in one.
    assert all(len(one.content + other.content) >= 1990 for one, other in pairwise(new))
    assert len(thread.pins[0].versions) == versions + 1
    assert_told_once(circle)


def test_a_rewind_says_where_play_goes_on_from(served):
    circle = duel(served)
    seq = circle.host.snapshot()["seq"]
    circle.players[0].take("attack", dice=[20])
    circle.thread()
    circle.host.act("rewind", seq=seq)
    thread = circle.thread()
    assert "⏪ Play goes on from “The order: Ser Aldric (15) and Bryn (3).”" in thread.text
    assert "Bryn Health 4/4" in thread.pins[0].text
    assert thread.pinged[-1] is circle.people["Bryn"]


def test_a_closed_table_has_its_thread_archived_until_it_is_reopened(served):
    circle = duel(served)
    circle.ada.act("close_table", table=circle.table)
    thread = circle.thread()
    assert thread.archived
    assert "This table is closed." in thread.pins[0].text
    assert thread.pins[0].labels == []
    circle.ada.act("reopen_table", table=circle.table)
    assert circle.thread() is thread
    assert not thread.archived
    assert thread.pins[0].labels == ["My moves"]


def test_a_crowded_status_stays_short_and_counts_those_left_out(served):
    circle = Circle(served)
    circle.characters += [fighter(circle.ada, f"{'Long name ' * 5}{number}") for number in range(22)]
    [status] = circle.open().thread().pins
    left_out = int(re.search(r"and (\d+) more, on the page", status.text)[1])
    assert status.text.count(" Health ") + left_out == 24
    assert len(status.source) < 2000


def test_cabours_picture_shows_the_heroes_where_they_stand_and_not_the_lurking_dragon(served):
    circle = Circle(served, "cabour").open(referee=True)
    circle.host.take("begin")
    picture = Image.open(io.BytesIO(circle.thread().pins[0].files["map.png"]))
    view = circle.host.snapshot()["view"]
    assert (view["phase"], len(view["heroes"])) == ("lurking", 2)
    blue = {
        f"{chr(ord('A') + column)}{row + 1}"
        for column in range(20)
        for row in range(14)
        if picture.getpixel((MARGIN + column * CELL + 8, MARGIN + row * CELL + CELL // 2)) == HERO_BLUE
    }
    assert blue == {hero["square"] for hero in view["heroes"]}
    assert DRAGON_RED not in {colour for _, colour in picture.getcolors(2**24)}


def test_nobodys_words_ping_or_format(served):
    circle = Circle(served)
    ada, role = circle.people["Ada"], circle.guild.role("Knights")
    name = f"**<@{ada.id}>** @everyone"
    circle.characters[0] = fighter(circle.bryn, name)
    circle.open(title="# ||Duel|| @here")
    said = f"# <@&{role.id}> `a` [b](https://example.org) ~~c~~\n> _d_ \\\n- <t:1:R>\n1. ||e||"
    for text in (said, f"/me {name}", f"/r 1d6 # {name}"):
        circle.say(text)
    thread = circle.thread()
    assert set(thread.pinged) == {circle.people["Bryn"], circle.people["Cai"]}
    assert f"{name} Health" in thread.pins[0].text
    assert f"@Bryn · {name} to roll Initiative" in thread.text
    # The call to act comes before the chat or after it, by how much of the story the bot finds at once.
    assert name in [line for line in thread.text.splitlines() if not line.startswith("▶️")][-1]
    assert_told_once(circle)


def test_any_jumble_of_markup_reads_as_it_was_typed():
    rng = random.Random(16)
    bits = [*"\\*_~|`<>#@[]()-.:1 ", "-# ", "```", "<@1>", "<t:1:R>", "https://a.example/_b_", "word", "🐉"]
    for _ in range(3000):
        typed = " ".join("".join(rng.choices(bits, k=rng.randint(1, 8))).split())
        assert markup.shown(plain(typed)) == typed


def test_an_address_cannot_end_the_marks_around_it_nor_lose_its_own_in_a_split(served):
    # Discord's own rules for where bold, italic and struck text end. They know escapes, but not addresses.
    ends = {mark: re.compile(rf"(?:\\.|[^\\])+?{re.escape(mark)}") for mark in ("**", "*", "~~")}
    for mark in ("**", "~~"):
        inside = plain(f"https://a.example/{mark}[x](https://b.example)") + mark
        assert ends[mark].match(inside)[0] == inside
    circle = Circle(served).open()
    before = len(circle.thread().messages)
    long = f"https://a.example/{'a' * 2100}||x||"
    circle.say("/me sees https://a.example/*||x||")
    circle.say(long)
    parts = circle.thread().messages[before:]
    assert parts[0].source.startswith("> Bryn sees <https://a.example/*||x||>")
    assert "".join(part.text for part in parts).replace("\n", "").endswith(long)


def test_the_longest_speech_is_split_and_nothing_of_it_is_lost(served):
    circle = Circle(served).open()
    before = len(circle.thread().messages)
    speech = " ".join(["*🐉*"] * 500)
    circle.say(speech)
    parts = circle.thread().messages[before:]
    assert len(parts) > 1
    assert " ".join(part.text for part in parts).split() == ["Bryn:", *speech.split()]


@pytest.mark.parametrize("game", GAME_IDS)
def test_in_random_play_the_thread_tells_just_what_a_spectator_reads(served, game):
    circle, rng = Circle(served, game).open(referee=True), random.Random(3)
    bryn, cai = circle.players
    for _ in range(2):
        play_out([circle.host, bryn, cai], rng, steps=8)
        bryn.act("say", text="Hush", to=cai.seat)
        cai.act("roll", formula="1d20 # Hush", secret=True)
        circle.host.act("note", text="Hush")
        circle.thread()
    assert_told_once(circle)
    assert not [request for request in served.discord.requests if "Hush" in str(request.body)]


def test_twins_whose_sealed_orders_differ_have_the_same_thread(served):
    def thread_after(choice):
        circle = Circle(served, "war-and-dragons").open()
        circle.thread()
        offers = circle.players[0].snapshot()["offers"]
        order = [one for one in offers if one["action"] == "give_order" and one["enabled"]][choice]
        circle.players[0].act("give_order", **order["defaults"])
        return order["defaults"], [message.versions for message in circle.thread().messages]

    (first_order, first), (second_order, second) = thread_after(0), thread_after(-1)
    assert first_order != second_order
    assert first == second
    assert "Orders sealed" in first[0][-1]


def test_a_secret_causes_no_request_at_all(served):
    circle = duel(served)
    thread = circle.thread()
    before = len(served.discord.requests)
    circle.host.act("roll", formula="1d20", secret=True)
    circle.players[0].act("say", text="Hush", to=circle.players[1].seat)
    circle.thread()
    assert [one for one in served.discord.requests[before:] if thread.id in one.ids.values()] == []
