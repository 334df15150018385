"""Players who keep sending commands whatever goes wrong, as the page does, and remember the answers."""

import itertools
import random
import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import WebSocketException

from tests.support.clients import command, ok


class Player(threading.Thread):
    """Reconnects to any of `seats`, which are one seat through each server, and resends under the same id."""

    def __init__(self, name, seats):
        super().__init__(name=name, daemon=True)
        self.seats, self.stopping = seats, threading.Event()
        self.acknowledged, self.heard, self.resent = {}, [], 0
        self.heard_before_resending = 0
        self._commands, self._pending, self._seq = self._script(), None, 1
        self._random = random.Random(name)

    def _script(self):
        """Each leaves its id in the log. The referee's also change the game, so that saves are at stake."""
        referee = self.name.endswith("DM")
        for number in itertools.count():
            mark = f"<{self.name} {number}>"
            if referee and number % 2:
                yield command("correct", id=mark, target="dragon", field="name", value=mark)
            else:
                yield command("say", id=mark, text=mark)

    def run(self):
        while self._pending or not self.stopping.is_set():
            with (
                suppress(OSError, WebSocketException),
                self._random.choice(self.seats).live(self._seq) as line,
            ):
                self._play(line)
            self.wait_for_server()

    def wait_for_server(self):
        time.sleep(0.02)

    def _play(self, line):
        self._take(line.first)
        self.resent += self._pending is not None
        if self._pending and any(self._pending["id"] in told["text"] for told in line.first.get("log", [])):
            self.heard_before_resending += 1
        while self._pending or not self.stopping.is_set():
            self._pending = self._pending or next(self._commands)
            line.send(self._pending)
            while (message := line.next())["type"] == "update":
                self._take(message)
            if message["type"] == "ack":
                self.acknowledged[message["id"]], self._pending = message["seq"], None
            else:
                assert message["problem"]["status"] in (429, 503), message
            time.sleep(0.015)

    def _take(self, update):
        if update["type"] == "update":
            self._seq = update["seq"]
            self.heard += update["log"]


@contextmanager
def playing(players):
    for player in players:
        player.start()
    try:
        yield
    finally:
        for player in players:
            player.stopping.set()
    for player in players:
        player.join(60)
    assert not any(player.is_alive() for player in players)


def whole_log(guest):
    lines, more = [], True
    while more:
        page = ok(guest.get("/log", after=lines[-1]["seq"] if lines else 0))
        lines, more = lines + page["log"], page["more"]
    return lines


def marks(lines):
    """(id, seq) for each of the players' commands. A correction's line ends with the new value."""
    return [
        (f"<{line['text'].rpartition('<')[2].partition('>')[0]}>", line["seq"])
        for line in lines
        if "<" in line["text"]
    ]


def check_nothing_lost_or_doubled(guest, players):
    """For all the players of one table."""
    lines = whole_log(guest)
    assert sorted(marks(lines)) == sorted(pair for player in players for pair in player.acknowledged.items())
    last_correction = marks(line for line in lines if "corrects" in line["text"])[-1][0]
    assert guest.snapshot()["view"]["dragon"] == last_correction
    for player in players:
        assert marks(player.heard) == marks(lines)[: len(marks(player.heard))], (
            "It heard each line once, in order."
        )
