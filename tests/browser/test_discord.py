"""Tying a campaign to Discord from a phone, and coming back by the bot's link."""

import re

from playwright.sync_api import expect

from tests.support.discord import Permission
from tests.support.discord.circles import Circle
from tests.support.discord.served import PUBLIC_URL, served_bot


def send_shown(screen, person, command):
    return person.slash(command, code=screen.page.get_by_label("Code", exact=True).input_value()).text


def test_staff_tie_a_channel_and_a_member_links_an_account_and_follows_a_link_to_the_table(phone, tmp_path):
    with served_bot(str(tmp_path / "tables.db"), WYRMTABLE_PUBLIC_URL=PUBLIC_URL) as served:
        circle, url = Circle(served, tied=False, title="The Reach"), served.server.url
        staff = phone(url=url)
        staff.enter_campaign(circle.ada)
        home = staff.page.url
        staff.page.goto(f"{home}/settings")
        staff.tap("Tie a channel")
        expect(staff.page.get_by_role("link", name="add the bot")).to_have_attribute(
            "href", re.compile("oauth2")
        )
        expect(staff.page.get_by_label("Code", exact=True)).to_be_visible()
        staff.look("discord-tie")
        assert "is tied" in send_shown(staff, circle.guild.person("Ada", admin=True), "tie")
        expect(staff.page.locator("dialog[open]")).to_have_count(0)
        expect(staff.button("Untie")).to_be_visible()
        staff.button("Untie").scroll_into_view_if_needed()
        staff.look("discord-tied")

        circle.channel.deny(Permission.PIN)
        circle.open()
        served.discord.wait(lambda: circle.troubles)
        staff.page.goto(home)
        expect(staff.page.get_by_role("alert")).to_contain_text("Pin Messages")
        staff.look("discord-trouble")

        bryn, member = circle.people["Bryn"].go(circle.thread()), phone(url=url)
        member.page.goto(url + re.search(rf"<{PUBLIC_URL}(\S+)>", bryn.slash("link").message.source)[1])
        member.page.wait_for_url(f"**/#/table/{circle.table}")
        expect(member.seated().prompt).to_contain_text("Initiative")
        member.page.goto(f"{home}/member/{circle.bryn.id}")
        member.tap("Unlink Discord")
        member.page.locator("dialog").get_by_role("button", name="Unlink Discord").click()
        expect(member.page.locator("dialog[open]")).to_have_count(0)
        member.tap("Link Discord")
        expect(member.page.get_by_label("Code", exact=True)).to_be_visible()
        member.look("discord-link")
        assert "You are Bryn" in send_shown(member, bryn, "link")
        for screen in (staff, member):
            screen.page.goto("about:blank")
