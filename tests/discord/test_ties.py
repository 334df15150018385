"""Tying a channel to a campaign, and an account to a member."""

import re
import time

import pytest

from tests.support.campaigns import fighter, new_campaign, refusal
from tests.support.clients import HTTP, ok
from tests.support.discord import Permission
from tests.support.discord.circles import Circle
from tests.support.discord.served import PUBLIC_URL, served_bot
from wyrmtable.storage import discord_codes


def code_for(member, purpose):
    return ok(member.post("/discord/codes", {"purpose": purpose}))["code"]


def roles(member):
    return {one["name"]: one["role"] for one in member.page["members"]}


@pytest.fixture
def roost(served):
    guild = served.discord.guild()
    return guild, new_campaign(served.server, title="The Reach"), guild.person("ada_99", admin=True)


def test_a_code_ties_one_channel_once_and_its_sender_is_whoever_made_it(roost):
    guild, owner, ada = roost
    assert "No campaign is tied" in ada.slash("character").text
    code = code_for(owner, "tie")
    tied = ada.slash("tie", code=f" {code.lower().replace('-', ' ')}")
    guild.discord.wait(lambda: len(tied.messages) == 2, "the welcome that follows the reply")
    reply, welcome = tied.messages
    assert reply.private and "The Reach is tied to #general" in reply.text
    assert not welcome.private and "The Reach is played here. Get a character with /character" in welcome.text
    assert "Nothing is waiting" in ada.slash("queue").text
    assert roles(owner) == {"Ada": "owner"}
    state = ok(owner.get("/discord"))
    assert state["linked"] and state["channel_url"].endswith(f"/{guild.id}/{guild.general.id}")

    bryn = guild.person("Bryn").go(guild.channel("off-topic"))
    assert "This channel has no campaign. Try #general." in bryn.slash("character").text
    assert "wrong, used" in ada.go(bryn.channel).slash("tie", code=code).text
    bryn.go(guild.general).slash("roll", formula="d6")
    bryn.suggestions("character", name="")
    assert roles(owner) == {"Ada": "owner"}
    bryn.slash("character")
    assert roles(owner) == {"Ada": "owner", "Bryn": "member"}

    assert HTTP.delete(f"{owner.url}/discord", headers=owner.headers).status_code == 204
    assert "No campaign is tied" in bryn.press("Make a fighter").text
    assert [one["text"] for one in owner.history() if "Discord" in one["text"]] == [
        "Ada links a Discord account.",
        "Ada ties the campaign to a Discord channel.",
        "Ada unties the campaign from Discord.",
    ]


def test_a_code_is_good_only_for_its_purpose_its_time_and_its_makers_rank(served, roost):
    guild, owner, ada = roost
    sam, dee = owner.invite("Sam", "staff"), owner.invite("Dee")
    assert "staff" in refusal(dee.post("/discord/codes", {"purpose": "tie"}), 403)
    assert ok(dee.get("/discord"))["add_url"] == "" and "oauth2" in ok(sam.get("/discord"))["add_url"]
    assert "is for /link" in ada.slash("tie", code=code_for(owner, "link")).text
    old = discord_codes.issue(
        served.store, discord_codes.Code(owner.campaign, owner.id, "tie"), time.time() - 901
    )
    assert "over 15 minutes" in ada.slash("tie", code=old).text
    code = code_for(sam, "tie")
    assert "owner" in ada.slash("tie", code=code, staff_role=guild.role("Mods")).text
    assert "everyone" in ada.slash("tie", code=code_for(owner, "tie"), staff_role=guild.everyone).text
    owner.act("set_role", member=sam.id, role="member")
    assert "staff" in ada.slash("tie", code=code).text
    assert not ok(owner.get("/discord"))["tied"]
    with pytest.raises(AssertionError, match="hidden"):
        guild.person("Bryn").slash("tie", code=code)


def test_a_server_holds_several_campaigns_and_a_refusal_leaves_the_code_good(served, roost):
    guild, owner, ada = roost
    ada.slash("tie", code=code_for(owner, "tie"), whole_server=True)
    other, hall = new_campaign(served.server, "cabour", title="Ruins"), guild.channel("hall")
    code = code_for(other, "tie")
    assert "another campaign" in ada.slash("tie", code=code).text
    assert "Ruins is tied to #hall" in ada.slash("tie", code=code, channel=hall).text
    assert "Ruins" in ada.go(hall).slash("tables").text
    assert "The Reach" in ada.go(guild.channel("elsewhere")).slash("tables").text


def test_a_role_makes_staff_for_as_long_as_it_is_held_and_never_unmakes_those_of_the_page(served, roost):
    guild, owner, ada = roost
    mods = guild.role("Mods")
    ada.slash("tie", code=code_for(owner, "tie"), staff_role=mods)
    mod, sam = guild.person("Mod", mods), guild.person("Sam", mods)
    sam.slash("link", code=code_for(owner.invite("Sam", "staff"), "link"))
    for person in (mod, sam):
        assert "Nothing is waiting" in person.slash("queue").text
        guild.members[person].remove(mods)
    assert "Only the campaign’s staff" in mod.press("Refresh").text
    assert "Nothing is waiting" in sam.press("Refresh").text
    assert roles(owner) == {"Ada": "owner", "Sam": "staff", "Mod": "member"}


def test_someone_who_has_lost_the_role_is_not_even_suggested_a_secret(roost):
    guild, owner, ada = roost
    mods = guild.role("Mods")
    ada.slash("tie", code=code_for(owner, "tie"), staff_role=mods)
    fighter(owner, "The Lurker", options={"offstage": True}, keep="staff")
    mod = guild.person("Mod", mods)
    mod.slash("queue")
    assert list(mod.suggestions("character", name="lurk")) == ["The Lurker"]
    guild.members[mod].remove(mods)
    assert mod.suggestions("character", name="lurk") == {}


def test_a_member_of_the_page_who_began_in_discord_too_becomes_one_member(served, roost):
    guild, owner, ada = roost
    ada.slash("tie", code=code_for(owner, "tie"))
    member, bryn = owner.invite("Bryn"), guild.person("Bryn")
    fighter(member, "Aly", owner)
    first = bryn.slash("character")
    served.discord.wait(
        lambda: "You have joined as Bryn 2" in first.messages[-1].text, "word of the namesake"
    )
    bryn.choose("Cass", on=first)
    assert "Bryn 2" in roles(owner)
    code = code_for(member, "link")
    assert (
        "not tied to this Discord server" in served.discord.guild().person("B").slash("link", code=code).text
    )
    assert "You are Bryn of “The Reach”" in bryn.slash("link", code=code).text
    assert roles(owner) == {"Ada": "owner", "Bryn": "member"}
    assert [one["name"] for one in member.page["characters"]] == ["Aly", "Cass"]
    assert "Aly" in bryn.slash("character").text

    assert HTTP.delete(f"{member.url}/discord/members/{member.id}", headers=member.headers).status_code == 204
    assert "You have none" in bryn.slash("character").text


def test_the_private_link_opens_the_page_as_that_member_and_leaves_their_own_working(served):
    circle = Circle(served).open()
    bryn = circle.people["Bryn"].go(circle.thread())
    for reply in (bryn.slash("link"), bryn.press("Open the page", on=bryn.slash("moves"))):
        served.discord.wait(lambda reply=reply: "on the page](" in reply.message.source)
        route = rf"<{PUBLIC_URL}/#/member/{circle.ada.campaign}/([\w-]+)/{circle.table}>"
        assert reply.private
        assert circle.bryn.holding(re.search(route, reply.message.source)[1]).id == circle.bryn.id


def test_check_names_what_is_missing_and_the_page_tells_staff_what_is_stuck(served):
    circle = Circle(served)
    ada = circle.people["Ada"]
    assert "every permission" in ada.slash("check").text
    circle.channel.deny(Permission.CREATE_THREADS | Permission.PIN)
    circle.open()
    served.discord.wait(lambda: circle.troubles)
    checked = ada.slash("check").text
    assert (
        "lacks Create Public Threads, Pin Messages" in checked and "cannot start a table’s thread" in checked
    )
    assert "Create Public Threads" in ok(circle.ada.get("/discord"))["troubles"][0]
    assert ok(circle.bryn.get("/discord"))["troubles"] == []


def test_a_crowd_that_arrives_at_once_becomes_a_member_each(served):
    circle = Circle(served)
    crowd = [circle.guild.person(f"Guest {number}") for number in range(12)]
    replies = [person.slash("tables", wait=False) for person in crowd for _ in range(2)]
    assert all("No table is open" in reply.wait().text for reply in replies)
    assert roles(circle.ada).keys() == {"Ada", "Bryn", "Cai", *(person.name for person in crowd)}


def test_codes_roles_and_buttons_work_on_postgresql(postgres):
    with served_bot(postgres.new_database()) as served:
        guild, owner = served.discord.guild(), new_campaign(served.server)
        mods = guild.role("Mods")
        guild.person("Ada", admin=True).slash("tie", code=code_for(owner, "tie"), staff_role=mods)
        mod = guild.person("Mod", mods)
        assert "It is on the roster" in mod.choose("Cass", on=mod.slash("character")).text
        assert roles(owner) == {"Ada": "owner", "Mod": "staff"}
