"""A server that is killed again and again, and the line on which its clients wait for the next one."""

import socket
import subprocess
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.support import forked
from tests.support.server import environment

PATIENCE = 120
"""Seconds, after which whatever is awaited is taken never to come."""


class Forked:
    """Its output and its temporary files go in `folder`."""

    def __init__(self, database, folder, program=forked.PROGRAM):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url, self.db_path, self.workers_ended = f"http://127.0.0.1:{port}", database, 0
        self._output, self._process = folder / "output.txt", None
        self.temporary = folder / "temporary"
        self.temporary.mkdir(exist_ok=True)
        with self._output.open("ab") as output:
            self._parent = subprocess.Popen(
                [*program, "serve", "--no-browser", "--log-details", "--db", database, "--port", str(port)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                env=environment(TMPDIR=str(self.temporary)),
                bufsize=0,
            )

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self._output.read_text("utf-8", errors="replace")

    def start(self):
        self._output.write_bytes(b"")
        self._parent.stdin.write(b"\n")
        pid = self._parent.stdout.readline()
        assert pid, f"The server did not start:\n{self.output}"
        self._process, deadline = psutil.Process(int(pid)), time.monotonic() + PATIENCE
        while "Ctrl+C" not in self.output:
            assert self._process.is_running(), f"The server did not start:\n{self.output}"
            assert time.monotonic() < deadline, f"The server is stuck:\n{self.output}"
            time.sleep(0.01)

    def kill(self):
        """Only the server is sent SIGKILL, and its workers must end by themselves. Gives what it printed."""
        process, self._process = self._process, None
        # Stopped first, so that it starts no worker unseen.
        process.suspend()
        workers, output = process.children(recursive=True), self.output
        process.kill()
        self._parent.stdout.readline()
        deadline = time.monotonic() + 30
        while (left := [one for one in workers if is_alive(one)]) and time.monotonic() < deadline:
            time.sleep(0.01)
        for worker in left:
            worker.kill()
        assert not left, f"Workers outlived their server: {left}"
        self.workers_ended += len(workers)
        return output

    def close(self):
        try:
            if self._process and self._process.is_running():
                self.kill()
        finally:
            self._parent.communicate(timeout=PATIENCE)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Traffic:
    """Lets clients send while a server is up, and counts what became of each kind of request."""

    def __init__(self):
        self.playing, self.uploading = threading.Event(), threading.Event()
        self.acknowledged, self.in_flight, self.stored_unanswered = Counter(), Counter(), Counter()
        self.faults = []
        self._changed = threading.Condition()

    def count(self, counter, kind, more=1):
        with self._changed:
            counter[kind] += more
            self._changed.notify_all()

    def answered(self, send, kind=None, *, gate=None, after_cut=None):
        """Sends until there is an answer. `after_cut` is called each time that a kill cuts it off."""
        while True:
            assert (gate or self.playing).wait(10 * PATIENCE), "No server came."
            try:
                reply = send()
            except httpx.ConnectError:
                time.sleep(0.01)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                if kind:
                    self.count(self.in_flight, kind)
                if after_cut:
                    after_cut()
            else:
                assert reply.status_code < 500, f"{reply.request.url}: {reply.text}"
                if kind and reply.is_success:
                    self.count(self.acknowledged, kind)
                return reply

    def wait_for(self, more, kinds):
        """Until so many more of these kinds have been acknowledged. Raises a client's fault."""

        def so_far():
            return sum(self.acknowledged[kind] for kind in kinds)

        with self._changed:
            enough = so_far() + more
            came = self._changed.wait_for(lambda: self.faults or so_far() >= enough, PATIENCE)
        if self.faults:
            raise self.faults[0]
        assert came, f"The server has stopped acknowledging: {', '.join(kinds)}."

    @contextmanager
    def watching(self):
        """Keeps what a client's thread raises."""
        try:
            yield
        except Exception as fault:
            with self._changed:
                self.faults.append(fault)
                self._changed.notify_all()
