import pytest
from playwright.sync_api import expect

from tests.support.server import running_server

KEY = "speak, friend"
GAME = "Why Would You Fight a Dragon?"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = ("--no-browser", "--key", KEY)
    with running_server(tmp_path_factory.mktemp("keyed") / "tables.db", options=options) as running:
        yield running


def unlock(screen, key=KEY):
    screen.fill("The server’s key", key)
    screen.tap("Unlock")


def test_the_key_is_asked_for_once_guests_need_none_and_a_leaked_link_can_be_replaced(phone):
    host, guest = phone(), phone()
    host.page.goto(f"{host.url}/")
    host.page.locator(".cover", has_text=GAME).click()
    unlock(host, "open sesame")
    expect(host.page.get_by_role("alert")).to_contain_text("That is not this server’s key")
    host.look("key-home")
    unlock(host)
    expect(host.button("Play solo")).to_be_visible()
    leaked = host.start(GAME).invitation()

    host.menu("Invite")
    host.tap("Replace the links")
    host.tap("Replace them")
    expect(host.page.get_by_label("Link", exact=True)).not_to_have_value(leaked)
    host.look("invite-replaced")
    host.close_dialog()
    guest.page.goto(leaked)
    expect(guest.page.get_by_role("alert")).to_contain_text("has been replaced")
    guest.join(host.invitation(), "Bryn")


def test_the_lab_asks_again_when_the_key_that_it_remembers_is_out_of_date(laptop):
    screen = laptop()
    screen.page.goto(f"{screen.url}/")
    screen.page.evaluate("""localStorage.setItem("wyrmtable.1.key", '"last year"')""")
    screen.page.goto(f"{screen.url}/#/lab/dice")
    expect(screen.button("Unlock")).to_be_visible()
    screen.look("key-lab")
    with screen.page.expect_response("**/api/lab/odds") as answer:
        unlock(screen)
    assert answer.value.status == 200
