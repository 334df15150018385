"""The slash commands, as members and staff use them."""

import random
import re

import pytest

from tests.support.campaigns import fighter, new_campaign
from tests.support.clients import HTTP, ok
from tests.support.discord.circles import Circle, duel
from tests.support.discord.clicking import make_move, my_moves
from wyrmtable.games import GAME_IDS, find_game

WILD = "@everyone **x** [a](b) `c` ||d|| <@1>"


def settled(served, reply, words):
    served.discord.wait(lambda: words in reply.text, f"{words!r} in {reply}")
    return reply.text


def community(served, game="reign"):
    guild, owner = served.discord.guild(), new_campaign(served.server, game)
    ada = guild.person("Ada")
    served.tie(owner, guild.general, by=ada)
    served.link(owner, ada)
    return guild, owner, ada


def test_roll_works_anywhere_with_its_working_and_its_odds(served):
    ash = served.discord.person("Ash")
    rolled = ash.slash("roll", formula=f"2d6+1 # {WILD}")
    found = re.search(r"\[(\d), (\d)\] \+ 1 = (\d+)", text := settled(served, rolled, "Average 8.0"))
    first, second, total = map(int, found.groups())
    ways = sum(a + b + 1 >= total for a in range(1, 7) for b in range(1, 7))
    assert first + second + 1 == total and f"{total} or more {round(ways / 0.36)}%" in text
    assert WILD in text and not rolled.private and not rolled.message.pinged
    assert ash.slash("roll", formula="d20", secret=True).private
    assert ash.slash("roll", formula="3x d20 with advantage").text.count(" = ") == 3
    assert "too many to list" in ash.slash("roll", formula="1000d6").text
    refused = ash.slash("roll", formula="2d")
    assert refused.private and "as in 2d6" in refused.text


def test_odds_answers_for_a_formula_and_for_the_games_own_rolls(served):
    bryn = Circle(served, "why-dragon").people["Bryn"]
    assert "7 or more: 58%" in bryn.slash("odds", formula="2d6", target=7).text
    assert list(bryn.suggestions("odds", formula="4d6kh3").values()) == ["4d6kh3"]
    asked = bryn.slash("odds", formula=bryn.suggestions("odds", formula="fury")["Face Fury"])
    assert "To begin, give: Stat" in asked.text
    # With +1, 2d6 makes ten or more in 10 ways of 36.
    assert re.search(r"10\+\W+28%", bryn.fill(bryn.press("✏️ Stat"), {"stat": "+1"}).text)


def test_from_discord_alone_a_member_makes_a_fighter_has_it_approved_and_fights_to_the_end(served):
    guild, owner, ada = community(served)
    bryn, cai = guild.person("Bryn"), guild.person("Cai")
    form = bryn.press("Make a fighter", on=bryn.slash("character")).message
    bryn.fill(bryn.press("✏️ Name"), {"Name": "Aly", "Weapon": "Flail"})
    bryn.fill(bryn.press("✏️ Skills: Aware"), {"fighting": "lots"})
    assert "Fighting must be a whole number from 0 to 7" in form.text
    again = bryn.press("✏️ Skills: Aware")
    assert "lots" in [field.get("value") for field in again.fields]
    bryn.fill(again, {"fighting": "7"})
    assert "⚠️" in form.text and form.buttons[-2]["disabled"]
    bryn.fill(bryn.press("✏️ Skills: Aware"), {"fighting": "3"})
    bryn.choose("Armour: Light")
    assert "Awaiting approval" in bryn.press("Submit to staff").messages[0].text
    cai.choose("Torrhen", on=cai.slash("character"))
    assert "still waiting for approval" in bryn.slash("challenge", opponent="torr").text
    assert "Only the campaign’s staff" in bryn.slash("queue").text

    ada.choose("Torrhen", on=ada.slash("queue"))
    ada.press("Approve")
    ada.choose("Aly")
    ada.fill(ada.press("Return"), {"reason": "No flails."})
    assert "No flails." in bryn.slash("character", name="Aly").text
    bryn.press("Change the sheet")
    bryn.fill(bryn.press("✏️ Name"), {"Weapon": "Sword"})
    bryn.press("Submit to staff")
    ada.choose("Aly", on=ada.slash("queue"))
    bryn.press("Change the sheet")
    bryn.fill(bryn.press("✏️ Name"), {"Weapon": "Spear"})
    bryn.press("Submit to staff")
    assert "has changed since you read it" in ada.press("Approve").text
    ada.press("Approve")
    served.discord.wait(lambda: guild.general.pinged == [cai, bryn, bryn], "word of each verdict")
    aly = owner.character(owner.roster(q="Aly")[0]["id"])["values"]
    assert (aly["weapon"], aly["armour"], aly["fighting"]) == ("Spear", "light", 3)

    assert list(rivals := bryn.suggestions("challenge", opponent="")) == ["Torrhen (Cai)"]
    assert "The table is open" in bryn.slash("challenge", opponent=rivals["Torrhen (Cai)"]).text
    table = owner.page["tables"][0]["id"]
    thread, rng = served.thread(table), random.Random(0)
    assert cai in thread.pinged
    people = {"Bryn": bryn, "Cai": cai}
    panels = {name: my_moves(person, thread) for name, person in people.items()}
    while not (card := owner.card(table))["ended"]:
        name = card["waiting"][0]["member_name"]
        people[name].press("Refresh", on=panels[name])
        assert make_move(people[name], panels[name], rng)
    assert re.search(r"Attack Torrhen · Hit \d+% · Miss \d+%", "".join(panels["Bryn"].versions))
    bryn.press("Refresh", on=panels["Bryn"])
    assert "has closed" in bryn.press("Close the table", on=panels["Bryn"]).text
    assert sorted((one["tally"]["won"], one["tally"]["played"]) for one in owner.roster()) == [(0, 1), (1, 1)]


def test_a_veteran_is_free_of_a_newcomers_limits_and_still_one_when_returned(served):
    guild, owner, ada = community(served)
    bryn = guild.person("Bryn")
    form = bryn.press("Make a fighter", on=bryn.slash("character")).message
    bryn.fill(bryn.press("✏️ Name"), {"Name": "Old Tom"})
    assert "⚠️" in bryn.fill(bryn.press("✏️ Skills: Aware"), {"fighting": "6"}).text
    assert "Wounds" not in form.text and "⚠️" not in bryn.press("☐ A veteran").text
    assert "Only Staff" in bryn.fill(bryn.press("✏️ Health"), {"health": "8"}).text
    bryn.fill(bryn.press("✏️ Health"), {"health": "5", "false_surrenders": "2"})
    bryn.press("Submit to staff")
    ada.choose("Old Tom", on=ada.slash("queue"))
    ada.fill(ada.press("Return"), {"reason": "What does he wear?"})
    bryn.press("Change the sheet", on=form)
    assert "☑ A veteran" in form.labels
    bryn.press("More choices: Armour", on=form)
    bryn.choose("Armour: Light", on=form)
    bryn.press("Submit to staff", on=form)
    tom = owner.character(owner.roster(q="Tom")[0]["id"])["values"]
    assert [tom[name] for name in ("fighting", "health", "false_surrenders", "armour")] == [6, 5, 2, "light"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_games_character_can_be_written_changed_and_brought_to_a_table(served, game):
    guild, owner, ada = community(served, game)
    bryn = guild.person("Bryn")
    bryn.press("Make a", on=bryn.slash("character"))
    bryn.fill(bryn.press("✏️ Name"), {"Name": WILD})
    assert WILD in bryn.press("Submit to staff").messages[0].text
    ada.choose(WILD, on=ada.slash("queue"))
    ada.press("Approve")
    bryn.slash("character", name=WILD)
    bryn.press("Change the sheet")
    bryn.fill(bryn.press("✏️ Name"), {"Name": "Aly"})
    bryn.press("Submit to staff")
    ada.press("Refresh")
    assert f"Name: {WILD} → Aly" in ada.choose(WILD).text
    ada.press("Approve")
    ada.press("Open a table", on=ada.slash("tables"))
    ada.press("Open the table")
    [card] = owner.page["tables"]
    assert ([one["name"] for one in card["characters"]], card["referee_name"]) == (["Aly"], "Ada")
    served.discord.wait(lambda: guild.general.pinged == [bryn, bryn], "word of each verdict")
    assert f"{WILD} is approved" in guild.general.text


def test_a_party_game_points_a_challenger_to_its_tables_where_a_friend_can_join(served):
    circle = Circle(served, "dragon-warriors")
    bryn, cai = circle.people["Bryn"], circle.people["Cai"]
    assert "/tables" in bryn.slash("challenge", opponent="Hrolf").text
    bryn.press("Open a table", on=bryn.slash("moves"))
    bryn.press("Open the table")
    cai.choose("Adventure 1", on=cai.slash("moves"))
    cai.press("Bring a character")
    assert "Hrolf HP" in cai.press("Bring them").text
    assert [one["name"] for one in circle.ada.page["tables"][0]["characters"]] == ["Dame Aldith", "Hrolf"]


def test_where_staff_approve_sheets_a_friend_is_told_how_to_join_a_party(served):
    circle = Circle(served, "why-dragon")
    circle.ada.act("set_campaign", approval=True)
    bryn, cai = circle.people["Bryn"], circle.people["Cai"]
    assert "/ask staff" in bryn.press("Open a table", on=bryn.slash("tables")).text
    bryn.press("Open the table")
    assert "Staff can bring your character in" in cai.choose("Hunt 1", on=cai.slash("tables")).text


def test_a_long_roster_is_suggested_by_part_of_a_name_and_chosen_from_in_parts(served):
    guild, owner, ada = community(served)
    rows = "".join(f"Knight {number:03},1\n" for number in range(120))
    ok(HTTP.post(f"{owner.url}/roster", content=f"Name,Fighting\n{rows}", headers=owner.headers))
    owner.act(
        "submit", sheet={"name": "Knight Unseen"}, options={"veteran": True, "offstage": True}, keep="staff"
    )
    bryn = guild.person("Bryn")
    assert len(bryn.suggestions("character", name="kni")) == 25
    assert list(ada.suggestions("character", name="unse")) == ["Knight Unseen"]
    assert bryn.suggestions("character", name="unse") == {}
    assert "No character on the roster" in bryn.slash("character", name="Unseen").text
    assert "could be Knight 010, Knight 011" in bryn.slash("character", name="t 01").text
    ada.press("Open a table", on=ada.slash("tables"))
    ada.choose("Knight 001")
    ada.choose("Knight 030")
    ada.press("More choices")
    ada.press("More choices")
    ada.choose("Knight 040")
    ada.press("Open the table")
    sides = [(one["name"][-3:], one["side"]) for one in owner.page["tables"][0]["characters"]]
    assert sides == [("001", 1), ("030", 1), ("040", 2)]


def test_a_challenge_can_be_declined_and_a_request_answered(served):
    circle = Circle(served)
    ada, bryn, cai = circle.people.values()
    assert "your own" in bryn.slash("challenge", opponent="Ser Aldric").text
    bryn.slash("challenge", opponent="Bryn")
    assert "at another table" in cai.slash("challenge", opponent="Aldric").text
    assert "Bryn challenges Cai." in served.thread(circle.ada.page["tables"][0]["id"]).text
    cai.press("Call off the challenge", on=cai.slash("moves"))
    assert "has closed" in cai.press("Call off the challenge").text
    assert "Waiting." in bryn.slash("ask", text="A horse", character="aldric").text
    assert "A horse" not in cai.slash("ask").text
    assert "/queue has 1 request for you" in ada.slash("tables").text
    assert "/queue" not in cai.slash("tables").text + circle.channel.text
    assert "Bryn asks, about Ser Aldric" in ada.choose("Bryn", on=ada.slash("queue")).text
    ada.fill(ada.press("Refuse"), {"reply": "You have one."})
    assert "Refused. You have one." in bryn.slash("ask").text
    served.discord.wait(lambda: "an answer" in circle.channel.text, "word of the answer")
    # The page's answers follow in order, so a second telling of the first would come before them.
    for member in (circle.ada, circle.cai):
        asked = member.act("ask_staff", text="A boat")["request"]
        circle.ada.act("answer_request", request=asked, granted=True, reply="Row well.")
    served.discord.wait(lambda: "/ask. @Cai" in circle.channel.text, "word of the page's answer")
    assert [message.text for message in circle.channel.messages if "/ask" in message.text] == [
        f"✉️ Staff have an answer for you, under /ask. @{name}" for name in ("Bryn", "Cai")
    ]
    assert circle.channel.pinged[-2:] == [bryn, cai]
    assert not re.search("horse|have one|boat|Row well", circle.channel.text)


def test_staff_can_grant_a_ransom_and_set_the_captive_free_without_leaving_discord(served):
    circle = Circle(served)
    ada, bryn, cai = circle.people.values()
    circle.ada.act("edit_character", character=circle.characters[0], values={"captor": "Bryn", "wounds": 2})
    for member in (bryn, cai):
        sheet = member.slash("character", name="Aldric").message
        assert "/ask them" in sheet.text and "Set free…" not in sheet.labels
    assert "Damage of a hit" not in sheet.text and "Healing" in sheet.text
    assert "Full Health: 5" in sheet.text
    bryn.slash("ask", text="The ransom is paid.", character="Aldric")
    ada.choose("Bryn", on=ada.slash("queue"))
    assert "changed no sheet" in ada.fill(ada.press("Grant"), {}).text
    assert "Bryn holds them now" in ada.press("Set free…").text
    assert "no longer a captive" in ada.press("Set free").text
    values = circle.ada.character(circle.characters[0])["values"]
    assert (values["captor"], values["wounds"]) == ("", 2)


def test_a_verdict_given_on_the_page_pings_its_member_once_even_if_discord_stumbles(served):
    circle = Circle(served)
    circle.ada.act("set_campaign", approval=True)
    fighter(circle.ada.invite("Dee"), "Pagebound", circle.ada)
    aly, orm = fighter(circle.bryn, "Aly"), fighter(circle.cai, "Orm")
    stumble = served.discord.fail("send", stored=True)
    circle.ada.act("return", character=aly, why="No flails.")
    circle.ada.act("approve", character=orm)
    served.discord.wait(lambda: "Orm" in circle.channel.text, "word of the verdicts")
    assert stumble.hits == 1 and circle.channel.pinged == [circle.people["Bryn"], circle.people["Cai"]]
    assert [message.text for message in circle.channel.messages] == [
        "📜 Aly is returned. /character says why. @Bryn",
        "✅ Orm is approved. @Cai",
    ]


def test_talk_and_rolls_reach_the_page_and_secret_ones_only_those_they_are_for(served):
    circle = duel(served)
    thread = circle.thread()
    ada, bryn, cai = (person.go(thread) for person in circle.people.values())
    eve = circle.guild.person("Eve").go(thread)
    bryn.slash("say", text=WILD)
    bryn.slash("say", text="psst-one", to=bryn.suggestions("say", text="x", to="ca")["Cai"])
    assert "nothing was sent" in bryn.slash("say", text="psst-two", to="Kai").text
    bryn.slash("roll", formula="d20 # psst-three", secret=True)
    assert "Average 10.5" in bryn.slash("roll", formula="d20 # aloud").text
    circle.players[1].act("say", text="psst-four " * 390, to=circle.players[0].seat)
    assert "only watching" in eve.slash("say", text="Boo").text
    assert not eve.slash("roll", formula="d6").private

    assert f"Ser Aldric: {WILD}" in circle.thread().text and thread.text.count("aloud") == 1
    assert WILD in circle.players[1].texts() and set(thread.pinged) <= {ada, bryn, cai}
    known = {}
    for person in (ada, bryn, cai, eve):
        page = person.choose("What only I know", on=my_moves(person, thread)).message
        for _ in range(3 if any(label.startswith("Read on") for label in page.labels) else 0):
            person.press("Read on", on=page)
        known[person] = set(re.findall(r"psst-(one|two|three|four)", " ".join(page.versions)))
    assert known == {ada: {"three"}, bryn: {"one", "three", "four"}, cai: {"one", "four"}, eve: set()}
    assert "psst" not in thread.text


def test_staff_step_in_and_act_for_someone_absent(served):
    circle = Circle(served, "war-and-dragons").open()
    ada = circle.people["Ada"]
    panel = my_moves(ada, circle.thread())
    assert "You are watching" in panel.text
    ada.press("Referee this table")
    ada.press("Referee this table")
    ada.choose("Act for Cai")
    if "Begin the battle" in panel.labels:
        ada.press("Begin the battle")
    ada.press(next(label for label in panel.labels if "Attack Ysolde" in label))
    assert "Corvin’s orders are in." in circle.players[0].texts()


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_question_about_odds_has_a_form_that_discord_takes(served, game):
    bryn = Circle(served, game).people["Bryn"]
    for kind in find_game(game).odds_questions:
        text = bryn.slash("odds", formula=f"question:{kind.ID}").text
        assert kind.LABEL in text and "⚠️" not in text
