"""Writes docs/games/, docs/rulings/ and docs/credits.md from each game's guide.md and about.toml."""

from itertools import groupby
from pathlib import Path

from wyrmtable.engine.about import Ruling, about_game, guide
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.fields import Field, fields_of
from wyrmtable.games import GAME_IDS, find_game

DOCS = Path(__file__).parent.parent / "docs"

HEADER = "<!-- Written by scripts/game_docs.py. Change the game's guide.md or about.toml, and run it. -->"
UNOFFICIAL = "Wyrmtable is unofficial. The games belong to their authors, who have not endorsed it."
ORIGINS = (
    "Each ruling says where it comes from: the **source** text, the **parent game** that it leans on, or the "
    "**house**, where the text is silent. The referee changes a setting under Menu → **Rulings**. The names "
    "in brackets are for scenario files and scripts."
)
TYPE_AND_ICONS = """\
## Type, icons and code

| What | By | Terms |
|---|---|---|
| Grenze | Omnibus-Type | SIL Open Font License 1.1 |
| Alegreya | Juan Pablo del Peral, for Huerta Tipográfica | SIL Open Font License 1.1 |
| Icons, recoloured | Lorc, Delapouite and others at [game-icons.net](https://game-icons.net) | CC BY 3.0 |
| Preact, which draws the pages | Its contributors | MIT |
| Wyrmtable's code | Its contributors | [MIT](../LICENSE) |"""


def pages() -> dict[str, str]:
    """Each page's text, by its path under docs/."""
    games = [find_game(game_id) for game_id in GAME_IDS]
    return {
        **{f"games/{game.id}.md": _game_page(game) for game in games},
        **{f"rulings/{game.id}.md": _rulings_page(game) for game in games},
        "credits.md": _credits_page(games),
    }


def _game_page(game: AnyGame) -> str:
    about = about_game(game)
    return _page(
        about.title,
        f"*{about.tagline}* {about.players}.",
        f"This page tells how to play. [The rulings](../rulings/{game.id}.md) settle the fine points.",
        guide(game).strip(),
        "## Credits",
        *about.credits,
        UNOFFICIAL,
    )


def _rulings_page(game: AnyGame) -> str:
    about = about_game(game)
    settings = {field.name: field for field in fields_of(game.rulings)}
    blocks = []
    for subject, rulings in groupby(about.rulings, lambda ruling: ruling.subject):
        blocks += [f"## {subject or 'Rulings'}", *(_ruling(ruling, settings) for ruling in rulings)]
    return _page(
        f"Rulings for {about.title}",
        "Look here when a rule is in doubt, or to change one. You need none of it to "
        f"[learn the game](../games/{game.id}.md), whose page also has the credits. Its id is `{game.id}`.",
        ORIGINS,
        *blocks,
    )


def _ruling(ruling: Ruling, settings: dict[str, Field]) -> str:
    lines = "\n".join(_setting(settings[name]) for name in ruling.settings)
    return f"### {ruling.title}\n\n*{ruling.origin.capitalize()}.* {ruling.text}\n\n{lines}".strip()


def _setting(field: Field) -> str:
    if field.kind == "flag":
        values = f"{'on' if field.default else 'off'} by default"
    elif field.choices:
        values = "; ".join(
            f"{choice.label} (`{choice.value}`{', the default' if choice.value == field.default else ''})"
            for choice in field.choices
        )
    else:
        bounded = field.kind == "number" and field.least is not None and field.most is not None
        values = (f"{field.least} to {field.most}, " if bounded else "") + f"`{field.default}` by default"
    return f"- **{field.label}** (`{field.name}`): {values}. {field.hint}".strip()


def _credits_page(games: list[AnyGame]) -> str:
    sections = [
        "\n\n".join([f"## [{about_game(game).title}](games/{game.id}.md)", *about_game(game).credits])
        for game in games
    ]
    return _page("Credits", UNOFFICIAL, *sections, TYPE_AND_ICONS)


def _page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", HEADER, *blocks]) + "\n"


def main() -> None:
    for name, text in pages().items():
        (DOCS / name).parent.mkdir(exist_ok=True)
        (DOCS / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
