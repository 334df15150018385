"""What holds for every game's packs. Its test folder has a `pack.toml`, whose secrets say “Hushed”."""

import copy
import hashlib
import random
import subprocess
import sys

import msgspec
import pytest

from tests.support.games import HOST, WATCHER, Bench, sample_pack
from tests.support.random_play import every_game, every_seed, states_of_play
from tests.support.server import environment
from wyrmtable.analysis.simulation import play_one, trial_of
from wyrmtable.engine.packs.reading import dump_pack, load_pack
from wyrmtable.engine.schema.images import images_in
from wyrmtable.errors import Malformed
from wyrmtable.formats.packs.drafts import read_draft, shape_of
from wyrmtable.formats.packs.review import playable, review
from wyrmtable.games import find_game


def records(shape, record):
    """Each record in a draft, with its shape."""
    yield shape, record
    for name, part in shape.parts.items():
        for item in record[name] if isinstance(record[name], list) else filter(None, [record[name]]):
            yield from records(part, item)


def illustrated(game_id):
    """The sample pack with a picture wherever one can go, and the ids of the secret things' pictures."""
    game, draft, secret = find_game(game_id), msgspec.to_builtins(sample_pack(game_id)), set()
    for number, (shape, record) in enumerate(records(shape_of(game.packs.kind), draft)):
        for field in shape.fields:
            if field.kind == "image":
                record[field.name] = hashlib.sha256(f"{number} {field.name}".encode()).hexdigest()[:32]
                if "Hushed" in str(record.get("name", record.get("title"))):
                    secret.add(record[field.name])
    return draft, secret


def scrambled(game, draft, rng):
    """The draft after a few of the edits that a writer might make, each within its field's bounds."""
    draft = copy.deepcopy(draft)
    for _ in range(rng.randint(1, 4)):
        shape, record = rng.choice(list(records(shape_of(game.packs.kind), draft)))
        field = rng.choice(shape.fields)
        held = record[field.name]
        if isinstance(held, list | tuple):
            record[field.name] = rng.choice([[], [*held[1:]], [*held, *held[:1]], [*held[::-1]]])
        elif field.choices:
            record[field.name] = rng.choice(field.choices).value
        elif field.kind == "number":
            record[field.name] = rng.choice([field.least or 0, field.most or 0])
        elif field.kind == "flag":
            record[field.name] = not held
        elif field.kind in ("line", "words"):
            record[field.name] = rng.choice(
                ["", "{0} {hunter.name} %s", "\u200b", "Fáfnir 🐉", "x" * field.most]
            )
    return draft


def outcome_of(plan, seed=0):
    return plan.game.result(play_one(trial_of(plan, seed), 0, narrating=True)[0].state)


@every_game
def test_every_opening_of_a_pack_is_played_to_its_end(game_id):
    game, draft = find_game(game_id), msgspec.to_builtins(sample_pack(game_id))
    found = review(game, draft, ())
    assert found.mistakes == []
    assert all(outcome_of(playable(game, draft, (), opening.layout, {})) for opening in found.openings)


@every_game
@pytest.mark.parametrize("solo", [False, True])
def test_what_is_prepared_stays_hidden_with_its_pictures(game_id, solo):
    draft, secret = illustrated(game_id)
    assert "Hushed" in str(draft)
    bench = Bench(game_id, solo=solo, pack=draft)
    for seat in ("p1", "p2", WATCHER):
        assert b"Hushed" not in bench.received(seat)
        assert not [image for image in secret if image.encode() in bench.received(seat)]
        assert not secret & set(images_in(bench.seen(seat)))


@every_game
def test_play_never_changes_the_pack_that_tables_share(game_id):
    packs = find_game(game_id).packs
    pack = load_pack(packs, dump_pack(packs, sample_pack(game_id)))
    before = dump_pack(packs, pack), dump_pack(packs, packs.ready_made)
    for solo in (False, True):
        bench = Bench(game_id, solo=solo, pack=pack)
        for _ in states_of_play(bench, random.Random(1), 40):
            assert (dump_pack(packs, pack), dump_pack(packs, packs.ready_made)) == before


@every_game
@every_seed
def test_any_edit_is_either_pointed_out_or_can_be_played_to_its_end(game_id, seed):
    game, rng, played = find_game(game_id), random.Random(seed), 0
    sample = msgspec.to_builtins(sample_pack(game_id))
    for _ in range(15):
        try:
            draft, _ = read_draft(game.packs.kind, scrambled(game, sample, rng), "The pack")
        except Malformed:
            continue
        found = review(game, draft, ())
        if not found.mistakes:
            layout = rng.choice(found.openings).layout
            assert outcome_of(playable(game, draft, (), layout, {}), seed), draft
            bench = Bench(game_id, pack=draft, scenario=layout)
            assert all(bench.received(seat) for seat in (HOST, "p1"))
            played += 1
    assert played


@every_game
@every_seed
def test_a_table_at_any_point_is_saved_as_a_pack_that_opens(game_id, seed):
    game = find_game(game_id)
    bench = Bench(game_id, seed=seed, scenario={}, pack=sample_pack(game_id) if seed % 2 else None)
    for step, _ in enumerate(states_of_play(bench, random.Random(seed), 40)):
        if step % 13 == 0:
            draft = msgspec.to_builtins(game.packs.from_table(bench.look(HOST)))
            found = review(game, draft, ())
            assert step or found.mistakes == []


_IMPORT_EACH_FIRST = """
import importlib, sys
for name in sys.argv[1:]:
    for loaded in [one for one in sys.modules if one.startswith("wyrmtable.games.")]:
        del sys.modules[loaded]
    importlib.import_module(name)
"""


@pytest.mark.slow
@every_game
def test_a_new_worker_can_unpickle_any_part_of_a_trial_first(game_id):
    game = find_game(game_id)
    modules = [kind.__module__ for kind in (game.rulings, game.scenario, game.state_type, game.packs.kind)]
    subprocess.run([sys.executable, "-c", _IMPORT_EACH_FIRST, *modules], env=environment(), check=True)
