import re

import pytest

from scripts.game_docs import DOCS, pages


def test_the_pages_about_games_are_those_that_their_guides_and_rulings_give():
    committed = [*DOCS.glob("games/*.md"), DOCS / "credits.md"]
    written = {page.relative_to(DOCS).as_posix(): page.read_text("utf-8") for page in committed}
    assert written == pages(), "Run: python scripts/game_docs.py"


def test_a_games_page_gives_its_moves_its_rulings_with_their_origins_and_settings_and_its_author():
    page = pages()["games/why-dragon.md"]
    assert "\n#### Face Fury\n" in page
    assert "### Stoking\n\n*House.* " in page
    assert "(`stoke_rerolls`): One die (`one`, the default); Both dice (`both`)." in page
    assert "Piotr Monwid-Olechnowicz" in page.partition("## Credits")[2]


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda p: p.name
)
def test_every_link_to_a_file_leads_to_one(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
