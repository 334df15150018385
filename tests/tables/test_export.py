import base64
import json
import tracemalloc
import zlib

import pytest

from tests.support.imports import entries_of, saves_of
from wyrmtable import Forbidden, Malformed
from wyrmtable.history.export import export_table, import_table
from wyrmtable.tables import commands, seating
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import Command, NewTable
from wyrmtable.tables.snapshots import read_log


class Played:
    def __init__(self):
        self.entries, self.saves = [], []
        self.keep(seating.create(NewTable("why-dragon", "Ada"), "ada-token", Moment(0, seed=1)))
        for name in ("Bryn", "Cai"):
            self.keep(seating.join(self.table, name, "player", f"{name}-token", Moment(0, seed=1)))

    def keep(self, change):
        self.table = change.table
        self.entries += change.entries
        self.saves += change.saves

    def act(self, seat, action, **args):
        by = self.table.person(seat)
        self.keep(commands.perform(self.table, by, Command("1", action, args), Moment(0, seed=1), None))

    def export(self, seat="seat-1", **limits):
        return export_table(self.table, self.table.person(seat), self.entries, self.saves, **limits).data


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


@pytest.fixture
def played():
    played = Played()
    played.act("seat-1", "add_barrier", kind="curse", name="KEPT-secret", secret=True)
    played.act("seat-1", "note", text="KEPT-note")
    played.act("seat-2", "say", text="KEPT-whisper", to="seat-1")
    played.act("seat-2", "note", text="LEFT-note")
    played.act("seat-2", "say", text="LEFT-whisper", to="seat-3")
    played.act("seat-2", "say", text="/r d6 LEFT-roll", to="seat-3")
    return played


def test_an_export_has_the_games_secrets_but_no_keys_and_nobody_elses_notes_or_whispers(played):
    file, setup = played.export().decode(), played.table.setup
    for kept in ("KEPT-secret", "KEPT-note", "KEPT-whisper"):
        assert kept in file
    for left in ("LEFT", setup.invites.player, setup.invites.spectator, setup.people[0].token_hash):
        assert left not in file


def test_a_player_cannot_export(played):
    with pytest.raises(Forbidden):
        played.export("seat-2")


def test_an_import_has_the_same_game_and_history_behind_new_links(played):
    found = import_table(b"\xef\xbb\xbf" + played.export(), "new", 0)
    change = found.latest
    assert (change.table.state, saves_of(found)) == (played.table.state, played.saves)
    assert change.table.setup.invites != played.table.setup.invites
    assert [bool(person.token_hash) for person in change.table.setup.people] == [True, False, False]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda file: file.update(format="foundry"), "not a table exported"),
        (lambda file: file.update(version=3), "Upgrade Wyrmtable"),
        (lambda file: file.update(state_version=99), "Upgrade Wyrmtable"),
        (lambda file: file.update(game="chess"), "chess"),
        (lambda file: file.pop("seats"), "“seats” is missing"),
        (lambda file: file.update(exported_by="seat-9"), "seats do not add up"),
        (lambda file: file.update(seats_made=1), "seats do not add up"),
        (lambda file: file["entries"].pop(1), "history is missing"),
        (lambda file: file.update(entries=[]), "history is missing"),
        (lambda file: file.update(undo={"seat": "seat-1", "to": 0}), "history is missing"),
        (lambda file: file.update(entries=3), "“entries” must be a list"),
        (lambda file: file["entries"][2].update(at="noon"), "in entry 3: “at” must be"),
        (lambda file: file["entries"][0]["events"][0].update(sums=[{}] * 50_000), "entry 1 is larger"),
        (lambda file: file["entries"][0].update(events=[{"text": ""}] * 50_001), "most is 50,000 lines"),
        (lambda file: file.update(voided=[[1, 2]] * 2), "out of order"),
        (lambda file: file["earlier_saves"][0].update(zlib=packed(b" " * 2**25)), "larger than any game"),
        (lambda file: file["earlier_saves"][0].update(zlib="AAAA"), "cannot be unpacked"),
        (lambda file: file["state"].update(hunters=3), "“hunters” must be a list"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_refused_with_its_cause(played, damage, says):
    file = json.loads(played.export())
    damage(file)
    with pytest.raises(Malformed, match=says):
        import_table(json.dumps(file).encode(), "new", 0)


@pytest.fixture
def long_game(played):
    for number in range(20):
        played.act("seat-1", "add_barrier", kind="fang", name=f"Tooth {number}")
    for number in range(200):
        played.act("seat-1", "frame_scene", place=f"Place {number}")
    return played


@pytest.mark.parametrize(
    "save",
    [
        {"zlib": "AAAA", "size": 2**20 + 1},
        *(
            {"zlib": base64.b64encode(zlib.compress(bytes(2**20 + 1))).decode(), "size": size}
            for size in (0, -9)
        ),
    ],
)
def test_a_history_past_the_limit_is_refused_before_any_of_it_is_parsed(played, save):
    """Parsing would find the damage first."""
    file = json.loads(played.export())
    file["earlier_saves"][-1] |= save
    file["entries"][0] = "Damaged"
    with pytest.raises(Malformed, match="the most is 1 MiB, unpacked"):
        import_table(json.dumps(file).encode(), "new", 0, 2**20)


def test_an_import_never_holds_its_saves_unpacked(long_game):
    file = long_game.export()
    tracemalloc.start()
    found = import_table(file, "new", 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert saves_of(found) == long_game.saves
    assert peak < sum(len(save.state) for save in long_game.saves)


def test_an_export_too_large_to_import_keeps_its_whole_story_and_its_latest_saves(long_game):
    largest = len(long_game.export()) - 20_000
    file = long_game.export(largest=largest)
    found = import_table(file, "new", 0)
    first, *latest = [(save.seq, save.state) for save in saves_of(found)]
    whole = [(save.seq, save.state) for save in long_game.saves]
    assert largest - 5000 < len(file) <= largest
    assert (first, latest) == (whole[0], whole[-len(latest) :])
    assert entries_of(found)[-200:][0].events == long_game.entries[-200].events
    assert len(entries_of(found)) == len(long_game.entries)


def test_an_export_counts_the_saves_that_it_left_out(long_game):
    whole = (long_game.table, long_game.table.person("seat-1"), long_game.entries, long_game.saves)
    assert export_table(*whole).saves_left_out == 0
    file = export_table(*whole, largest=len(long_game.export()) - 20_000)
    kept = saves_of(import_table(file.data, "new", 0))
    assert file.saves_left_out == len(long_game.saves) - len(kept) > 0


def test_a_file_cut_short_is_refused(played):
    with pytest.raises(Malformed, match="cut short"):
        import_table(played.export()[:-40], "new", 0)


def test_an_owner_who_plays_and_a_referee_cannot_take_each_others_seat(played):
    file = json.loads(played.export()) | {"exported_by": "seat-2"}
    table = import_table(json.dumps(file).encode(), "new", 0).latest.table
    for by, wanted in (("seat-2", "seat-1"), ("seat-1", "seat-2")):
        with pytest.raises(Forbidden):
            seating.reissue(table, table.person(by), wanted, "stolen", Moment(0, seed=1))


def test_a_page_of_the_log_does_not_tell_how_much_is_hidden(played):
    cai = played.table.person("seat-3")
    played.act("seat-1", "say", text="Public")
    before = read_log(played.table, cai, reversed(played.entries), 3)
    for _ in range(5):
        played.act("seat-1", "roll", formula="d6", secret=True)
    assert len(before.log) == 3
    assert read_log(played.table, cai, reversed(played.entries), 3) == before
