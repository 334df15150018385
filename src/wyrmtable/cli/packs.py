"""`wyrmtable pack`."""

from pathlib import Path
from typing import Annotated

import typer

from wyrmtable.cli.output import AsJson, print_json, printable
from wyrmtable.cli.serve import Database
from wyrmtable.cli.tables import existing

HAS_MISTAKES = 1

pack = typer.Typer(help="Check a pack’s file, or delete a pack from the Workshop.")


@pack.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack’s file, its folder, its TOML, or a scenario file.")],
    as_json: AsJson = False,
) -> None:
    """List a pack's mistakes and warnings. The exit status is 1 if it has a mistake."""
    from wyrmtable.engine.events import counted, listed
    from wyrmtable.formats.packs.reading import read_pack_at
    from wyrmtable.formats.packs.review import in_words, review
    from wyrmtable.games import find_game

    found = read_pack_at(file)
    reviewed = review(find_game(found.game_id), found.draft, found.pictures)
    title, openings = found.draft["title"], [one.label for one in reviewed.openings]
    levels = {
        level: [one for one in reviewed.findings if one.level == level] for level in ("mistake", "warning")
    }
    if as_json:
        about = {"game": found.game_id, "title": title, "pictures": len(found.pictures), "openings": openings}
        told = {
            f"{level}s": [{"path": f.path, "text": f.text} for f in some] for level, some in levels.items()
        }
        print_json(about | told)
    else:
        lines = [f"{title or file} ({found.game_id}, {counted(len(found.pictures), 'picture')})"]
        lines += [f"{level.capitalize()}. {in_words(one)}" for level, some in levels.items() for one in some]
        if len(openings) > 1:
            lines.append(f"It can begin with {listed(openings, 'or')}.")
        counts = listed(counted(len(some), level) for level, some in levels.items())
        lines.append(f"{counts}. It {'cannot be played yet' if reviewed.mistakes else 'can be played'}.")
        print("\n".join(map(printable, lines)))
    if reviewed.mistakes:
        raise typer.Exit(HAS_MISTAKES)


@pack.command()
def delete(
    pack_id: Annotated[str, typer.Argument(metavar="ID", help="A pack’s id, from: wyrmtable tables")],
    db: Database = None,
) -> None:
    """Delete a pack for good, with its pictures. Tables that were made from it play on."""
    from wyrmtable.storage import packs

    with existing(db) as store:
        packs.delete(store, packs.load(store, pack_id.strip().lower()))
    print("The pack has been deleted.")
