"""Solo play in numbers: python -m benchmarks.solo [GAME ...] [--runs N] [--players N] [--read]"""

import argparse
import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import mean, median
from typing import Any

import msgspec
from msgspec.structs import replace

from wyrmtable.analysis.simulation import trial_of
from wyrmtable.analysis.workers import simulate
from wyrmtable.chance import RandomChance
from wyrmtable.engine import execution, saves
from wyrmtable.engine.events import Event
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.projection.offers import Offer, offers
from wyrmtable.engine.projection.seat import as_read
from wyrmtable.engine.prose import as_line
from wyrmtable.engine.seats import Room, Seat
from wyrmtable.formats.scenarios import adjusted, for_solo, ready_made
from wyrmtable.games import GAME_IDS, find_game

_PLAYER = Seat("seat-1", "Wanderer", "player", owner=True)
_MOST_STEPS = 3000
_PROSE = ("scene", "story", "speech", "emote")


@dataclass
class Sitting:
    """One game at a solo table, whose player taps what the careful autopilot would."""

    taps: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    """Taps for which there was another move to make."""
    idle: int = 0
    """Taps that were the only move, and risked nothing."""
    lines: list[Event] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    met: list[int] = field(default_factory=list)
    outcome: str = "unfinished"

    def sentences(self) -> list[str]:
        """Its prose, with names and numbers taken out, so that a changed name is no new sentence."""
        masked = re.compile("|".join([*map(re.escape, sorted(self.names, key=len, reverse=True)), r"\d+"]))
        told = (masked.sub("_", line.text) for line in self.lines if line.kind in _PROSE)
        return [sentence for text in told for sentence in re.split(r"(?<=[.!?”]) ", text)]


def sit(game: AnyGame, seed: str, seen: tuple[int, ...] = ()) -> Sitting:
    sitting, room = Sitting(), Room((_PLAYER,), 1_000_000.0, seen=seen)
    step = execution.start(game, _PLAYER, room, RandomChance(seed), {}, for_solo(ready_made(game)).scenario)
    for number in range(_MOST_STEPS):
        look, house = Look(step.state, _PLAYER, room), RandomChance(f"{seed}/{number}")
        told = list(filter(None, (as_read(event, look) for event in step.events)))
        sitting.lines += told
        sitting.transcript += [f"{'   · ' if line.routine else ''}{as_line(line)}" for line in told]
        sitting.names |= {one.name for one in game.cast(look)}
        if result := game.result(step.state):
            sitting.outcome = result.outcome
            break
        moves = [offer for offer in offers(game, look, frozenset()) if offer.enabled]
        if not step.unfinished and (tap := _choice(game, look, moves, RandomChance(f"{seed}/{number}/mind"))):
            _count(sitting, tap[0], moves)
            step = execution.execute(game, look, house, *tap)
        else:
            room = replace(room, now=execution.next_wake(step.state, room.now) or room.now + 1)
            step = execution.amend(game, Look(step.state, _PLAYER, room), house)
    sitting.met = step.state.met
    return sitting


def _choice(game: AnyGame, look: Look[Any], moves: list[Offer], mind: RandomChance) -> tuple[str, Any] | None:
    play = Play(saves.copy(look.state), _PLAYER, look.room, mind, mind)
    for awaited in game.awaited(look):
        if look.owns(awaited.who) and (action := game.pilot_character(play, awaited.who)):
            return action.ID, msgspec.to_builtins(action)
        if not look.is_seat(awaited.who):
            continue
        for one in game.cast(look):
            if look.owns(one.id) and (action := game.pilot_character(play, one.id)):
                return action.ID, msgspec.to_builtins(action)
    return next(((move.action, move.defaults) for move in moves if move.likely), None)


def _count(sitting: Sitting, action: str, moves: list[Offer]) -> None:
    sitting.taps[action] += 1
    if len(moves) > 1 or any(len(choices) > 1 for move in moves for choices in (move.choices or {}).values()):
        sitting.decisions += 1
    elif moves and not moves[0].odds:
        sitting.idle += 1
    sitting.transcript.append(f">>> {action}, from: {' | '.join(move.label for move in moves)}")


def repeated(first: Sitting, second: Sitting) -> float:
    """The share of the second game's prose, by length, whose sentences were in the first."""
    known, sentences = set(first.sentences()), second.sentences()
    return sum(len(one) for one in sentences if one in known) / sum(map(len, sentences))


def measure(game: AnyGame, players: int, runs: int) -> None:
    firsts = [sit(game, f"first {number}") for number in range(players)]
    seconds = [sit(game, f"second {number}", tuple(first.met)) for number, first in enumerate(firsts)]
    games = [*firsts, *seconds]
    taps = sum((one.taps for one in games), Counter[str]())
    print(f"{game.id}: medians of {len(games)} games at a table")
    print(f"  won {sum(one.outcome == 'victory' for one in games)} of them")
    print(f"  taps {median(one.taps.total() for one in games):.0f}", end=", ")
    print(f"with a choice {median(one.decisions for one in games):.0f}", end=", ")
    print(f"only to go on {median(one.idle for one in games):.0f}")
    shares = [f"{name} {count / taps.total():.0%}" for name, count in taps.most_common(4)]
    print(f"  commonest: {', '.join(shares)}")
    print(f"  lines {median(len(one.lines) for one in games):.0f}", end=", ")
    print(f"not folded away {median(sum(not line.routine for line in one.lines) for one in games):.0f}")
    again = mean(
        len({*one.met} & {*other.met}) / max(1, len(other.met))
        for one, other in zip(firsts, seconds, strict=True)
    )
    print(f"  a second game's content that was in the first: {again:.0%}")
    print(f"  a second game's prose that was in the first: {mean(map(repeated, firsts, seconds)):.0%}")
    if not runs:
        return
    for policy in ("careful", "plain"):
        won = simulate(trial_of(for_solo(ready_made(game)), 0, policy), runs, 1).outcomes["victory"]
        print(f"  {policy} wins {won.count / runs:.0%} of {runs:,} ({won.low:.0%} to {won.high:.0%})")
    if game.id == "cabour":
        for size in range(1, 6):
            plan = adjusted(ready_made(game), {}, {"party_size": size})
            won = simulate(trial_of(plan, 0), runs, 1).outcomes["victory"]
            print(f"  a party of {size} wins {won.count / runs:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAME_IDS)
    parser.add_argument("--runs", type=int, default=1000, help="simulated games for each policy")
    parser.add_argument("--players", type=int, default=20, help="each plays two games in a row")
    parser.add_argument("--read", action="store_true", help="print a transcript for each player instead")
    asked = parser.parse_args()
    for game in map(find_game, asked.games):
        if not asked.read:
            measure(game, asked.players, asked.runs)
            continue
        for number in range(asked.players):
            sitting = sit(game, f"first {number}")
            print("\n".join([f"===== {game.id} {number}: {sitting.outcome}", *sitting.transcript]))


if __name__ == "__main__":
    main()
