"""Writes a sample of every stored format, as this version makes them, for later versions to be tested on.

Run it before each release, from the repository's root: python -m scripts.format_fixtures
It replaces this version's folder, and leaves those of other versions alone.
"""

import json
import random
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from scripts.community_fixtures import write_community
from wyrmtable import __version__
from wyrmtable.engine import saves
from wyrmtable.engine.projection.offers import offers
from wyrmtable.engine.projection.seat import project
from wyrmtable.formats.scenarios import example
from wyrmtable.games import GAME_IDS
from wyrmtable.history.export import export_table
from wyrmtable.storage import Store
from wyrmtable.storage.database import back_up
from wyrmtable.tables import commands, seating
from wyrmtable.tables.model import Change, Invites, Moment, Person, Save, Table
from wyrmtable.tables.protocol import Command, NewTable

FOLDER = Path(__file__).parent.parent / "tests" / "formats" / "fixtures"

NOW = 1_700_000_000.0
LEAST_MOVES, MOST_MOVES = 12, 80


class SampleTable:
    """A seeded game by post, whose tokens are its people's names."""

    def __init__(self, table_id: str, game_id: str, seed: int) -> None:
        self._moment, self._random = Moment(NOW, seed), random.Random(seed)
        opening = seating.create(NewTable(game_id, "Ada", quickstart=True, edition=2), "Ada", self._moment)
        setup = replace(opening.table.setup, invites=Invites("for-players", "for-spectators"))
        self.changes: list[Change] = [
            replace(opening, table=replace(opening.table, id=table_id, setup=setup))
        ]
        for name in ("Bryn", "Fáfnir"):
            self.changes.append(seating.join(self.table, name, "player", name, self._moment))
        ada, bryn, _ = self.table.setup.people
        self.act(ada, "set_table", pace="post")
        self.act(ada, "note", text="A note 🐉")
        self.act(bryn, "say", text="A whisper", to=ada.id)
        self.act(bryn, "roll", formula="2d6+1")
        self.act(bryn, "add_boundary", kind="line", text="Spiders")
        self.act(ada, "rewind", seq=1)

    @property
    def table(self) -> Table:
        return self.changes[-1].table

    @property
    def saves(self) -> list[Save]:
        return [save for change in self.changes for save in change.saves]

    def act(self, by: Person, action: str, /, **args: Any) -> None:
        def history(seq: int) -> Save:
            return [save for save in self.saves if save.seq <= seq][-1]

        command = Command(f"command-{len(self.changes)}", action, args)
        self.changes.append(commands.perform(self.table, by, command, self._moment, history))

    def reach_a_question(self) -> bool:
        game = self.table.game
        for move in range(MOST_MOVES):
            looks = [(person, self.table.look(person.seat, NOW)) for person in self.table.setup.people]
            if move >= LEAST_MOVES and self.table.state.questions and project(game, looks[1][1]).waiting:
                return True
            open_ = [(by, o) for by, look in looks for o in offers(game, look) if o.enabled and not o.grave]
            if not open_:
                break
            by, offer = self._random.choices(open_, [20 if offer.likely else 1 for _, offer in open_])[0]
            self.act(by, offer.action, **offer.defaults)
        return False


def at_a_question(table_id: str, game_id: str) -> SampleTable:
    for seed in range(200):
        if (sample := SampleTable(table_id, game_id, seed)).reach_a_question():
            return sample
    raise SystemExit(f"Random play of {game_id} never came to an open question.")


def write(folder: Path) -> None:
    samples = {game_id: at_a_question(game_id.replace("-", ""), game_id) for game_id in GAME_IDS}
    overdue = at_a_question("overdue", GAME_IDS[0])
    overdue.act(overdue.table.setup.people[0], "set_table", deadline=86_400)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for game_id, sample in samples.items():
        table = sample.table
        entries = [entry for change in sample.changes for entry in change.entries]
        export = export_table(table, table.setup.people[0], entries, sample.saves).data
        (folder / f"{game_id}.export.json").write_bytes(export + b"\n")
        save = {"version": table.game.version, "state": msgspec.json.decode(saves.dump(table.state))}
        (folder / f"{game_id}.save.json").write_text(json.dumps(save, ensure_ascii=False) + "\n", "utf-8")
        (folder / f"{game_id}.toml").write_text(example(table.game), "utf-8")
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Path(scratch, "tables.db"))) as store:
        for sample in (*samples.values(), overdue):
            store.append(sample.changes)
        back_up(store.location, folder / "tables.db")


if __name__ == "__main__":
    write(FOLDER / __version__)
    write_community(FOLDER / __version__)
    print(f"Wrote {FOLDER / __version__}")
