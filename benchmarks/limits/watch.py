"""A bystander's table that keeps playing, and the memory of the server and its workers."""

import itertools
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from tests.support.clients import command, new_table
from tests.support.server import Server

_PAUSE_SECONDS = 0.05


@dataclass
class Seen:
    server_mib: float = 0
    worker_mib: float = 0
    """The peak of the largest worker."""
    slowest: float = 0
    """The bystander's slowest command, in seconds."""
    loop: float = 0
    """The most processor time that the event loop used during one, which a busy machine hardly changes."""
    threads: float = 0
    """The same for all the server's threads. It shows a wait for the writer or the interpreter's lock."""
    trouble: str = ""


class Watch:
    def __init__(self, server: Server) -> None:
        self._server, self._guest = psutil.Process(server.pid), new_table(server, "Bystander")
        self._api = httpx.Client(trust_env=False, timeout=30, headers={"Connection": "close"})
        self._seen, self._numbers = Seen(), itertools.count()
        self._turn, self._done = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def begin(self) -> None:
        with self._turn:
            self._seen = Seen()
            for process in (self._server, *self._server.children()):
                with suppress(OSError):
                    # Linux then counts its peak afresh.
                    Path(f"/proc/{process.pid}/clear_refs").write_text("5")

    def end(self) -> Seen:
        """One more command shows that the table still plays, and meets any work that was left over."""
        self._step()
        with self._turn:
            seen, self._seen = self._seen, Seen()
        return seen

    def close(self) -> None:
        self._done.set()
        self._thread.join()
        self._api.close()

    def _play(self) -> None:
        while not self._done.wait(_PAUSE_SECONDS):
            self._step()

    def _step(self) -> None:
        with self._turn:
            try:
                self._command(self._seen)
                self._seen.server_mib = _peak_mib(self._server)
                self._seen.worker_mib = max([self._seen.worker_mib, *map(_peak_mib, self._server.children())])
            except (httpx.HTTPError, psutil.Error, OSError) as error:
                self._seen.trouble = f"the bystander met {error!r}"

    def _command(self, seen: Seen) -> None:
        headers = {
            "Authorization": f"Bearer {self._guest.token}",
            # Counted under many addresses, so that a lowered rate never applies to the bystander.
            "X-Forwarded-For": f"127.1.0.{next(self._numbers) % 250}",
        }
        began, used, in_all = time.monotonic(), self._loop_seconds(), self._seconds()
        reply = self._api.post(
            f"{self._guest.url}/commands", json=command("roll", formula="2d6"), headers=headers
        )
        seen.slowest = max(seen.slowest, time.monotonic() - began)
        seen.loop = max(seen.loop, self._loop_seconds() - used)
        seen.threads = max(seen.threads, self._seconds() - in_all)
        reply.raise_for_status()

    def _seconds(self) -> float:
        return sum(self._server.cpu_times()[:2])

    def _loop_seconds(self) -> float:
        pid = self._server.pid
        return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


def _peak_mib(process: psutil.Process) -> float:
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0
