"""What a phone fetches to join a table, gzipped and fonts aside: python -m benchmarks.first_load"""

import gzip
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.screens import CHROMIUM, Screen
from tests.support.clients import new_table, ok
from tests.support.server import running_server
from wyrmtable.games import GAME_IDS


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder, "t.db")) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        for game in GAME_IDS:
            referee = new_table(server, game=game, quickstart=True)
            phone = Screen(browser.new_context(viewport={"width": 360, "height": 740}), server.url)
            responses = []
            phone.page.on("response", lambda response, seen=responses: seen.append(response))
            phone.join(f"{server.url}/#/join/{referee.table}/{ok(referee.get('/invites'))['player']}", "Ann")
            phone.page.wait_for_load_state("networkidle")
            size = sum(len(gzip.compress(r.body())) for r in responses if not r.url.endswith(".woff2"))
            print(f"{game:16} {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
