import sqlite3
from contextlib import closing

from playwright.sync_api import expect


def test_the_page_says_why_a_command_cannot_be_stored_and_sends_it_by_itself_once_it_can(server, phone):
    screen = phone().start("Why Would You Fight a Dragon?")
    screen.open_story()
    screen.fill("Message", "Is anyone there?")
    with closing(sqlite3.connect(server.db_path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        screen.tap("Send")
        expect(screen.page.locator(".offline")).to_contain_text("locked")
        expect(screen.entries("Is anyone there?")).to_have_count(0)
    expect(screen.entries("Is anyone there?")).to_have_count(1)
    expect(screen.page.locator(".offline")).to_have_count(0)
    expect(screen.page.get_by_label("Message")).to_have_value("")
