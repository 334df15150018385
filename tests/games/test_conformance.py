"""What holds for every game, under seeded random play. Set WYRMTABLE_SEEDS to search further.

Each game's test folder has a `twins.py`, whose `disguise(state, seat, rng)` changes in place whatever
that seat may not know.
"""

import random
import re
from fractions import Fraction

import msgspec

from tests.support.games import WATCHER, Bench
from tests.support.random_play import (
    STEPS,
    attempt,
    disguised,
    enabled_offers,
    every_game,
    every_seed,
    garbled_command,
    random_bench,
    states_of_play,
    take_an_offer,
)
from wyrmtable.chance import DECK, RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.about import about_game, guide
from wyrmtable.engine.autopilot import run_autopilot
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.characters.paper import filled_sheets, reference
from wyrmtable.engine.play import Play
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, Room
from wyrmtable.errors import DiceNeeded, Malformed, WyrmtableError
from wyrmtable.games import find_game


def dice_asked_for(bench, seat, offer, rng):
    """Each request that the offer makes of someone with real dice. The bench stays as it was."""
    entered = []
    while True:
        try:
            execution.execute(
                bench.game, bench.look(seat), RandomChance(0), offer.action, offer.defaults, entered
            )
        except DiceNeeded as needed:
            yield needed
            entered.append(rng.randint(1, needed.sides) if needed.sides else rng.choice(DECK))
        except Malformed:
            # That card has been drawn already.
            if not isinstance(entered.pop(), str):
                raise
        else:
            return


def played_out(bench, seed):
    game, house = bench.game, RandomChance(seed)
    play = Play(
        saves.copy(bench.state), AUTOPILOT_REFEREE, Room(now=2_000_000.0, pack=bench.pack), house, house
    )
    game.advance(play)
    run_autopilot(game, play, 20_000)
    return play


@every_game
@every_seed
def test_enabled_offers_are_accepted_and_disabled_ones_refused_for_their_reason(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    for _ in states_of_play(bench, rng):
        assert bench.offers(WATCHER) == []
        offered = [(seat.id, offer) for seat in bench.room.seats for offer in bench.seen(seat.id).offers]
        for seat, offer in rng.sample(offered, min(8, len(offered))):
            expected = None if offer.enabled else f"Illegal: {offer.reason}"
            assert attempt(bench, seat, offer.action, offer.defaults) == expected, offer
            assert offer.odds is None or sum(map(Fraction, offer.odds.values())) == 1, offer


@every_game
@every_seed
def test_a_garbled_command_is_played_or_refused_in_a_sentence_and_a_refusal_changes_nothing(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    seen, refused = [], 0
    for _ in states_of_play(bench, rng):
        seen += enabled_offers(bench)
        for _ in range(3):
            before = saves.dump(bench.state)
            try:
                bench.send(*garbled_command(bench, rng, seen), dice=None)
            except WyrmtableError as refusal:
                refused += 1
                assert str(refusal).endswith((".", "?", "!"))
                assert saves.dump(bench.state) == before
    assert refused


@every_game
@every_seed
def test_there_is_no_dead_end(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    for step, _ in enumerate(states_of_play(bench, rng)):
        options = enabled_offers(bench)
        paused = execution.next_wake(bench.state, bench.room.now)
        assert options or paused or bench.last.unfinished or bench.game.result(bench.state)
        for waiting in bench.seen(bench.room.seats[0].id).waiting:
            assert paused or bench.offers(waiting.seat), f"{waiting} has nothing to do it with"
        if step % 30 == 29 and list(bench.game.cast(bench.look("p1"))):
            assert bench.game.result(played_out(bench, seed).state)


@every_game
@every_seed
def test_by_post_somebody_is_always_awaited_once_a_game_is_under_way(game_id, seed):
    bench, rng = random_bench(game_id, seed, pace="post")
    under_way = False
    for _ in states_of_play(bench, rng):
        awaited = list(bench.game.awaited(bench.look(WATCHER)))
        under_way = under_way or bool(awaited)
        paused = execution.next_wake(bench.state, bench.room.now)
        if under_way and not (paused or bench.last.unfinished or bench.game.result(bench.state)):
            assert awaited, bench.seen(bench.room.seats[0].id).prompt
    assert under_way


@every_game
@every_seed
def test_a_lone_player_who_is_awaited_has_a_likely_move_unless_the_story_forks(game_id, seed):
    game, rng, awaited = find_game(game_id), random.Random(seed), 0
    bench = Bench(game_id, solo=True, players=1, scenario=dict(game.solo_layout), seed=seed)
    for _ in range(STEPS):
        seen = bench.seen("p1")
        moves = [offer for offer in seen.offers if offer.enabled]
        if game.result(bench.state):
            break
        if seen.waiting:
            awaited += 1
            # Dragon Warriors leaves the choice of a way to the player.
            forks = any(offer.action == "choose_way" for offer in moves)
            assert forks or any(offer.likely for offer in moves), seen.prompt
        elif bench.last.unfinished or execution.next_wake(bench.state, bench.room.now):
            bench.wait(10, dice=None)
            continue
        take_an_offer(bench, rng)
    assert awaited


@every_game
@every_seed
def test_every_real_die_or_card_that_is_asked_for_has_a_name(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    for _ in states_of_play(bench, rng):
        for seat, offer in {offer.action: (seat, offer) for seat, offer in enabled_offers(bench)}.values():
            for needed in dice_asked_for(bench, seat, offer, rng):
                assert needed.purpose, f"{offer.action} asks for a nameless die or card"


@every_game
@every_seed
def test_twins_that_differ_only_in_secrets_look_the_same(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    seen = []
    for _ in states_of_play(bench, rng):
        seen += enabled_offers(bench)
        seat = rng.choice(["p1", "p2", WATCHER])
        twin = disguised(bench, seat, rng)
        assert msgspec.to_builtins(twin.seen(seat)) == msgspec.to_builtins(bench.seen(seat))
        command = garbled_command(bench, rng, seen)[1:]
        assert attempt(twin, seat, *command) == attempt(bench, seat, *command), command


@every_game
@every_seed
def test_the_summary_names_who_is_doing_what_in_plain_words(game_id, seed):
    bench, rng = random_bench(game_id, seed)
    named = set()
    for _ in states_of_play(bench, rng):
        summary = bench.game.summary(bench.view(WATCHER))
        named |= {standing.name for standing in summary.standings}
        assert all(standing.side <= len(summary.sides) for standing in summary.standings)
        notes = [note for standing in summary.standings for note in standing.notes]
        assert not re.findall(r"\b[a-z]+-\d+\b|\bNone\b", " ".join([summary.heading, *summary.lines, *notes]))
    assert any(one.name in name for one in bench.seen(WATCHER).cast for name in named)


@every_game
def test_the_disguise_has_secrets_to_change(game_id):
    bench, rng = random_bench(game_id, 0)
    differed = 0
    for _ in states_of_play(bench, rng):
        differed += disguised(bench, WATCHER, rng).state != bench.state
    assert differed


@every_game
@every_seed
def test_a_game_reloaded_after_every_step_ends_as_one_that_was_never_saved(game_id, seed):
    game = find_game(game_id)

    def finish(reload):
        house = RandomChance(seed)
        play = Play(game.state_type(rulings=game.rulings()), AUTOPILOT_REFEREE, Room(), house, house)
        game.lay_out(play, game.scenario())
        game.set_up(play)
        game.advance(play)
        while run_autopilot(game, play, 1):
            if reload:
                play.state = saves.load(game, game.version, saves.dump(play.state))
        return play

    straight, reloaded = finish(reload=False), finish(reload=True)
    assert game.result(straight.state).outcome in game.outcomes
    assert (reloaded.state, reloaded.events) == (straight.state, straight.events)
    assert not re.findall(r"\b[a-z]+-\d+\b|[{}]|\bNone\b", " ".join(event.text for event in straight.events))


@every_game
def test_an_empty_table_offers_its_referee_and_players_a_way_to_begin(game_id):
    for solo in (False, True):
        bench = Bench(game_id, solo=solo)
        for seat in bench.room.seats[:-1]:
            assert bench.seen(seat.id).prompt
            assert any(offer.enabled for offer in bench.offers(seat.id))


@every_game
def test_every_setting_belongs_to_a_ruling_and_every_form_can_be_drawn(game_id):
    game = find_game(game_id)
    explained = [setting for ruling in about_game(game).rulings for setting in ruling.settings]
    assert sorted(explained) == sorted(field.name for field in fields_of(game.rulings))
    assert len(actions_of(game)) == len(game.actions) + 1
    assert "## " in guide(game)
    for action in game.actions:
        assert action.__doc__
        assert set(action.ASKS) <= {field.name for field in fields_of(action) if field.kind != "other"}


@every_game
def test_its_rules_can_be_printed_and_its_sheets_filled_at_any_point_of_play(game_id):
    bench, rng = random_bench(game_id, 0)
    assert reference(bench.game).startswith("## ")
    sheets = [
        sheet
        for _ in states_of_play(bench, rng)
        for seat in bench.room.seats
        for sheet in filled_sheets(bench.game, bench.look(seat.id))
    ]
    assert sheets
    for sheet in sheets:
        assert sheet.name in [blank.text for part in sheet.parts for blank in part.blanks]
