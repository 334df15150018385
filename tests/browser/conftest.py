"""A seeded server and a real browser. A page error, a blocked resource or sideways scrolling fails."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import CHROMIUM, Screen
from tests.support import seeded
from tests.support.server import running_server

PATIENCE = 30_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 860}}

expect.set_options(timeout=PATIENCE)


# Playwright holds an event loop while it runs, which must be gone before any asyncio test starts.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("browser") / "tables.db", program=seeded.PROGRAM) as running:
        yield running


@pytest.fixture
def open_screen(browser, server):
    """Each screen is a separate person, with storage of their own."""
    screens = []

    def open_one(url=None, **options):
        context = browser.new_context(**{"color_scheme": "dark", "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE)
        screens.append(Screen(context, url or server.url))
        return screens[-1]

    yield open_one
    try:
        for screen in screens:
            assert screen.errors == []
            screen.check_fit()
    finally:
        for screen in screens:
            screen.page.context.close()


@pytest.fixture
def phone(open_screen):
    return lambda **options: open_screen(**PHONE | options)


@pytest.fixture
def laptop(open_screen):
    return lambda **options: open_screen(**LAPTOP | options)
