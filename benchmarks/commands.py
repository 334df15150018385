"""Where a command's time goes, with no server: the rules, then five seats' updates.

python -m benchmarks.commands [--profile] [GAME...]

A profile gives each part's share, and for a single game its costliest functions too.
"""

import cProfile
import gc
import pstats
import random
import sys
import time
from collections import Counter
from pathlib import Path

import msgspec

from wyrmtable.engine.projection.offers import offers
from wyrmtable.games import GAME_IDS
from wyrmtable.tables import commands, seating
from wyrmtable.tables.model import Change, Moment, Person
from wyrmtable.tables.protocol import Command, LogPage, NewTable
from wyrmtable.tables.updates import Feed, Updates

TABLES, COMMANDS, SEATS = 10, 70, 5
PARTS = {
    "rules": ("commands.py", "perform"),
    "offers": ("offers.py", "offers"),
    "views": ("game.py", "view"),
    "patches": ("patches.py", "patch"),
}


class Sitting:
    """A table played as `benchmarks.players` plays it."""

    def __init__(self, game: str, seed: int, spent: Counter[str], profile: cProfile.Profile | None) -> None:
        self._random, self._moment = random.Random(seed), Moment(1e9, seed)
        self._spent, self._profile, self._idle = spent, profile, 0
        opening = seating.create(NewTable(game, "Ref", quickstart=True, edition=2), "Ref", self._moment)
        self.table, self._first = opening.table, opening.saves[0]
        self._spare = opening.spare
        for number in range(1, SEATS):
            self.table = seating.join(self.table, f"Player {number}", "player", "", self._moment).table
        self._feeds = [(person, Feed(frozenset())) for person in self.table.setup.people]
        self._updates = Updates(self.table)
        self._updates.show(self.table, self._moment.now, frozenset())
        for person, feed in self._feeds:
            self._updates.whole(person, feed, LogPage([], False))

    def play(self) -> None:
        person, action, args = self._choose()
        command = Command("id", action, msgspec.json.decode(msgspec.json.encode(args)))
        if self._profile:
            self._profile.enable()
        began = time.process_time_ns()
        change = commands.perform(
            self.table, person, command, self._moment, lambda seq: self._first, self._spare
        )
        ruled = time.process_time_ns()
        messages = self._publish(change)
        self._spent.update(rules=ruled - began, updates=time.process_time_ns() - ruled)
        if self._profile:
            self._profile.disable()
        self._spent.update(commands=1, idle=self._idle > 0, bytes=sum(len(one or b"") for one in messages))

    def _publish(self, change: Change) -> list[bytes | None]:
        self.table, self._spare = change.table, change.spare
        self._updates.show(self.table, self._moment.now, frozenset())
        return self._updates.after(change.entries, self._feeds)

    def _choose(self) -> tuple[Person, str, object]:
        for person, feed in self._random.sample(self._feeds, SEATS):
            if likely := [offer for offer in feed.sent.offers if offer.enabled and offer.likely]:
                offer, self._idle = self._random.choice(likely), 0
                return person, offer.action, offer.defaults
        self._idle += 1
        others = [
            (person, offer.action, offer.defaults)
            for person, _ in self._feeds
            for offer in offers(self.table.game, self.table.look(person.seat, self._moment.now))
            if offer.enabled and not offer.grave
        ]
        if others and self._idle < 20:
            return self._random.choice(others)
        self._idle = 0
        return self._feeds[0][0], "rewind", {"seq": 1}


def measure(game: str, profile: cProfile.Profile | None) -> None:
    # As the server has it.
    gc.set_threshold(150_000, 10, 10)
    spent: Counter[str] = Counter()
    for seed in range(TABLES):
        sitting = Sitting(game, seed, spent if seed else Counter(), profile if seed else None)
        for _ in range(COMMANDS):
            sitting.play()
    made = spent["commands"]
    print(
        f"{game:16} rules {spent['rules'] / made / 1e6:.2f} ms",
        f"updates {spent['updates'] / made / 1e6:.2f} ms",
        f"{spent['bytes'] / made / SEATS:5,.0f} bytes a seat",
        f"{spent['idle'] / made:4.0%} with no likely offer",
        sep="   ",
    )


def print_shares(game: str, stats: pstats.Stats) -> None:
    spent = {(Path(file).name, name): timing[3] for (file, _, name), timing in stats.stats.items()}
    shares = {part: spent[function] / stats.total_tt for part, function in PARTS.items()}
    shares["the rest"] = 1 - sum(shares.values())
    print(f"{game:16}", "   ".join(f"{part} {share:.0%}" for part, share in shares.items()))


if __name__ == "__main__":
    games = [name for name in sys.argv[1:] if name != "--profile"] or GAME_IDS
    for game_id in games:
        profiler = cProfile.Profile() if "--profile" in sys.argv else None
        measure(game_id, profiler)
        if profiler:
            print_shares(game_id, pstats.Stats(profiler))
            if len(games) == 1:
                pstats.Stats(profiler).sort_stats("cumulative").print_stats(70)
