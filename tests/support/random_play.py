"""Plays any game at random, as a careless table would."""

import contextlib
import copy
import os
import random
from importlib import import_module

import pytest

from tests.support.games import Bench, sample_pack
from wyrmtable.chance import RandomChance
from wyrmtable.engine import corrections, execution, saves
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.errors import WyrmtableError
from wyrmtable.games import GAME_IDS, find_game

TEXTS = ["", " ", "Fáfnir", "{hunter} {0} %s", "<b>x</b>", "🐉", "no-such-id"]
STEPS = 90
every_game = pytest.mark.parametrize("game_id", GAME_IDS)
every_seed = pytest.mark.parametrize("seed", range(int(os.environ.get("WYRMTABLE_SEEDS", "4"))))


def states_of_play(bench, rng, steps=STEPS):
    for _ in range(steps):
        yield
        if rng.random() < 0.1:
            meddle(bench, rng)
        if rng.random() < 0.3 or not take_an_offer(bench, rng):
            bench.wait(10, dice=None)


def attempt(bench, seat, action, args):
    """The refusal, or None. The bench stays as it was either way."""
    try:
        execution.execute(bench.game, bench.look(seat), RandomChance(0), action, args)
    except WyrmtableError as refusal:
        return f"{type(refusal).__name__}: {refusal}"
    return None


def disguised(bench, seat, rng):
    """A twin of the bench, which differs in whatever the seat may not know."""
    twin = copy.copy(bench)
    twin.state = saves.copy(bench.state)
    twins = import_module(f"tests.games.{bench.game.id.replace('-', '_')}.twins")
    twins.disguise(twin.state, bench.room.seat(seat), rng)
    return twin


def any_value(rng, field, choices=()):
    values = [choice.value for choice in choices or field.choices]
    if field.kind == "choices":
        return rng.sample(values, rng.randint(0, len(values)))
    if values:
        return rng.choice(values)
    if field.kind == "number":
        least, most = (-3 if field.least is None else field.least), (9 if field.most is None else field.most)
        return rng.choice([least, most, rng.randint(least, most)])
    if field.kind == "image":
        return rng.choice(["", "0" * 32])
    if field.kind == "flag":
        return rng.random() < 0.5
    return field.default if field.kind == "other" else rng.choice(TEXTS)


def random_bench(game_id, seed, pace=None, laid_out=True):
    """Odd seeds are solo. Later seeds also vary the pace and the rulings, and half of them play a pack."""
    rng = random.Random(seed)
    switches = [
        f for f in fields_of(find_game(game_id).rulings) if f.kind in ("flag", "choice") and seed >= 2
    ]
    rulings = {field.name: any_value(rng, field) for field in switches if rng.random() < 0.5}
    usual = rng.choice(["table", "live", "post"]) if seed >= 2 else "live"
    scenario = {} if laid_out else None
    pack = sample_pack(game_id) if laid_out and seed % 4 >= 2 else None
    options = {"scenario": scenario, "seed": seed, "pace": pace or usual, "pack": pack}
    return Bench(game_id, solo=seed % 2 == 1, **options, **rulings), rng


def enabled_offers(bench):
    return [(seat.id, offer) for seat in bench.room.seats for offer in bench.offers(seat.id) if offer.enabled]


def pick_offer(options, rng):
    """Leans towards likely offers, so that games get somewhere."""
    weights = [(8 if offer.likely else 1) * (0.1 if offer.grave else 1) for _, offer in options]
    return rng.choices(options, weights)[0]


def take_an_offer(bench, rng):
    """False when there is nothing to take."""
    options = enabled_offers(bench)
    if options:
        seat, offer = pick_offer(options, rng)
        bench.send(seat, offer.action, offer.defaults, dice=None)
    return bool(options)


def garbled_command(bench, rng, seen):
    """An offer from `seen`, perhaps long stale, perhaps from the wrong seat, with some arguments changed."""
    seat, offer = rng.choice(seen[-60:] if rng.random() < 0.8 else seen)
    args = dict(offer.defaults)
    ids = [value for _, other in seen[-60:] for value in other.defaults.values() if isinstance(value, str)]
    for field in fields_of(actions_of(bench.game)[offer.action]):
        if field.name not in ("question", "revision") and rng.random() < 0.35:
            swap_id = field.kind == "line" and ids and rng.random() < 0.5
            args[field.name] = (
                rng.choice(ids) if swap_id else any_value(rng, field, offer.choices.get(field.name))
            )
    return rng.choice(bench.room.seats).id if rng.random() < 0.2 else seat, offer.action, args


def meddle(bench, rng):
    """What happens around the rules: people leave, sheets are corrected, characters change hands."""
    boss = bench.look(bench.room.seats[0].id)
    cast = list(bench.game.cast(boss))
    sheets = corrections.correctables(bench.game, boss)
    with contextlib.suppress(WyrmtableError):
        match rng.choice(["away", "move on", "hand over", "correct", "correct", "ruling"]):
            case "away":
                bench.set_away("p2", not bench.room.seat("p2").away, dice=None)
            case "move on":
                bench.amend(corrections.move_on, dice=None)
            case "hand over" if cast:
                bench.amend(
                    corrections.hand_over,
                    rng.choice(cast).id,
                    rng.choice(["p1", "p2", "autopilot"]),
                    dice=None,
                )
            case "correct" if sheets:
                sheet = rng.choice(sheets)
                field = rng.choice(sheet.fields)
                bench.amend(corrections.correct, sheet.target, field.name, any_value(rng, field), dice=None)
            case "ruling":
                field = rng.choice(fields_of(bench.game.rulings))
                bench.amend(corrections.change_rulings, {field.name: any_value(rng, field)}, dice=None)
