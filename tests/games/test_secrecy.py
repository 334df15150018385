"""What holds for every game's secrets, under seeded random play. See `test_conformance.py` for the twins."""

import copy
import re
from typing import NamedTuple

import msgspec
import pytest

from tests.support.games import WATCHER
from tests.support.random_play import (
    attempt,
    disguised,
    enabled_offers,
    every_game,
    every_seed,
    garbled_command,
    meddle,
    pick_offer,
    random_bench,
    states_of_play,
)
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.characters.paper import filled_sheets
from wyrmtable.engine.schema.fields import fields_of, private_fields
from wyrmtable.errors import WyrmtableError
from wyrmtable.games import find_game

PROMISES_PRIVACY = re.compile(
    r"\b(secret(ly)?|private(ly)?|hidden|sealed|your notes|(nobody|no one) else"
    r"|only\b.*\b(reads?|sees?|knows?|hears?))\b",
    re.IGNORECASE,
)
OUTSIDERS = ("p1", "p2", WATCHER)


@every_game
def test_a_text_that_promises_privacy_is_declared_private(game_id):
    for action in find_game(game_id).actions:
        declared = private_fields(action)
        fields = {field.name: field for field in fields_of(action)}
        for name, field in fields.items():
            if field.kind in ("line", "words") and PROMISES_PRIVACY.search(f"{field.label}. {field.hint}"):
                assert name in declared, f"{action.ID}.{name} needs `private()`"
        for name, privacy in declared.items():
            assert fields[name].kind in ("line", "words")
            assert not privacy.when or fields[privacy.when].kind == "flag"


class Markers:
    """Writes a marker in every private text, and knows who may not read each."""

    def __init__(self, bench, rng):
        self.bench, self.rng = bench, rng
        self.fields, self.outsiders, self.revealable = {}, {}, set()

    def take(self, seat, offer):
        bench, args, planted = self.bench, dict(offer.defaults), []
        for name, privacy in private_fields(actions_of(bench.game)[offer.action]).items():
            marker = args[name] = f"Marker{len(self.fields)}x"
            self.fields[marker] = f"{offer.action}.{name}"
            planted.append(marker)
            if privacy.when:
                args[privacy.when] = True
            if privacy.until:
                self.revealable.add(marker)
        bench.send(seat, offer.action, args, dice=None)
        for marker in planted:
            self.outsiders[marker] = {
                other: self._characters(other)
                for other in OUTSIDERS
                if other == WATCHER or self._is_hidden(marker, other) or marker not in self._readable(other)
            }

    def check(self, seat, refusal=""):
        readable = self._readable(seat) + refusal
        for marker, outsiders in self.outsiders.items():
            # Whoever takes up a character is let into its secrets.
            if seat in outsiders and not self._characters(seat) <= outsiders[seat]:
                del outsiders[seat]
            if seat in outsiders and marker in readable:
                revealed = marker in self.revealable and not self._is_hidden(marker, seat)
                assert revealed, f"{seat} can read {self.fields[marker]}"

    def _characters(self, seat):
        return {character for character, holder in self.bench.state.control.items() if holder == seat}

    def _is_hidden(self, marker, seat):
        """Whether the state holds the text, and the seat's twin does not."""
        twins = (disguised(self.bench, seat, self.rng).state for _ in range(3))
        return marker in str(self.bench.state) and any(marker not in str(twin) for twin in twins)

    def _readable(self, seat):
        game, look = self.bench.game, self.bench.look(seat)
        papers = [list(filled_sheets(game, look)), list(game.roster.rows(look)) if game.roster else []]
        return (self.bench.received(seat) + msgspec.json.encode(papers)).decode()


@every_game
@every_seed
def test_a_private_text_is_read_by_no_outsider_until_the_rules_reveal_it(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    writes = {action.ID for action in bench.game.actions if private_fields(action)}
    markers, seen = Markers(bench, rng), []
    for _ in range(70 if writes else 0):
        options, before = enabled_offers(bench), bench.state
        seen += options
        writing = [(seat, offer) for seat, offer in options if offer.action in writes]
        if not options or rng.random() < 0.1:
            meddle(bench, rng)
            bench.wait(10, dice=None)
        else:
            markers.take(*pick_offer(writing if writing and rng.random() < 0.4 else options, rng))
        for seat in OUTSIDERS:
            markers.check(seat, attempt(bench, seat, *garbled_command(bench, rng, seen)[1:]) or "")
        if bench.last.undoable and rng.random() < 0.2:
            # As at a table, what was told stays in the log.
            bench.state = before
            for seat in OUTSIDERS:
                markers.check(seat)


class StackedChance(RandomChance):
    """Draws the same card from twins' decks, in whatever order they are stored."""

    def card(self, deck):
        return super().card(sorted(deck))


class Outcome(NamedTuple):
    learnt: object
    dice: list
    undoable: bool
    declared: bool
    """Whether the action, or a rule that followed from it, says that it may tell a secret."""


def outcome(bench, reader, actor, offer):
    """What `reader` learns from a command, or None if it is refused. The bench stays as it was."""
    look, after = bench.look(actor), copy.copy(bench)
    try:
        step = execution.execute(bench.game, look, StackedChance(bench.steps), offer.action, offer.defaults)
    except WyrmtableError:
        return None
    after.state, after.events = step.state, step.events
    action = msgspec.convert(offer.defaults, actions_of(bench.game)[offer.action])
    learnt = msgspec.to_builtins([after.log(reader), after.seen(reader)])
    declared = action.CONSULTS_SECRET or action.reveals_secret(look) or step.revealed
    return Outcome(learnt, step.dice, step.undoable, declared)


@every_game
@every_seed
def test_a_command_tells_twins_the_same_unless_it_reveals_a_secret_and_then_cannot_be_undone(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    for _ in states_of_play(bench, rng):
        reader = rng.choice(OUTSIDERS)
        twin = disguised(bench, reader, rng)
        options = enabled_offers(bench) if twin.state != bench.state else []
        rng.shuffle(options)
        one_of_each = list({offer.action: (seat, offer) for seat, offer in options}.values())
        for actor, offer in rng.sample(one_of_each, min(4, len(one_of_each))):
            with pytest.MonkeyPatch.context() as patch:
                # The autopilot's reply may use the secrets of its own seat, and always bars undo.
                patch.setattr(execution, "run_autopilot", lambda *_: 0)
                real, other = outcome(bench, reader, actor, offer), outcome(twin, reader, actor, offer)
            if other is not None and real.learnt != other.learnt:
                assert not real.undoable, f"{offer.action} tells {reader} a secret, and can be undone"
                if real.dice == other.dice:
                    assert real.declared or other.declared, (
                        f"{offer.action} tells {reader} a secret undeclared"
                    )
