import re

import pytest

from scripts.game_docs import DOCS, pages

ROOT = DOCS.parent

each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))], ids=lambda page: page.name
)


def test_the_pages_about_games_are_those_that_their_guides_and_rulings_give():
    committed = [*DOCS.glob("games/*.md"), *DOCS.glob("rulings/*.md"), DOCS / "credits.md"]
    written = {page.relative_to(DOCS).as_posix(): page.read_text("utf-8") for page in committed}
    assert written == pages(), "Run: python scripts/game_docs.py"


def test_a_games_page_gives_its_moves_and_its_author_and_leads_to_its_rulings():
    page = pages()["games/why-dragon.md"]
    assert "\n### Face Fury\n" in page
    assert "](../rulings/why-dragon.md)" in page
    assert "Piotr Monwid-Olechnowicz" in page.partition("## Credits")[2]


def test_a_ruling_stands_under_its_subject_with_its_origin_and_settings():
    rolls = pages()["rulings/why-dragon.md"].split("\n## ")[1]
    assert rolls.startswith("Rolls and moves\n")
    assert "### Stoking\n\n*House.* " in rolls
    assert "(`stoke_rerolls`): One die (`one`, the default); Both dice (`both`)." in rolls


def test_the_rulings_on_one_subject_stand_together():
    for name, page in pages().items():
        headings = re.findall(r"(?m)^## (.*)", page)
        assert len(headings) == len(set(headings)), name


@each_page
def test_every_link_to_a_file_leads_to_one(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    """The ids that GitHub gives to a page's headings."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_to_a_heading_leads_to_one(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([^)#]+)", (ROOT / "README.md").read_text("utf-8")))
    assert {page.name for page in DOCS.glob("*.md")} - linked == set()


@pytest.fixture(scope="module")
def source_paths():
    folders = ("src", "client", "tests", "scripts", "benchmarks", "docs")
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    return [path.as_posix() + ("/" if path.is_dir() else "") for path in paths]


@each_page
def test_every_source_file_that_a_page_names_exists(page, source_paths):
    text = page.read_text("utf-8")
    files = re.findall(r"(?<![\w/<>*.-])([\w/-]+\.(?:py|tsx?|css))\b", text)
    folders = re.findall(r"`((?:src|client|tests|scripts|benchmarks)/[\w/.-]+/)`", text)
    assert [name for name in files + folders if not any(p.endswith(f"/{name}") for p in source_paths)] == []
