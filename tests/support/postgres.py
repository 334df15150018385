"""A real PostgreSQL of the tests' own, on a free loopback port."""

import importlib.util
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.clients import eventually

PASSWORD = "hoard-of-gold"


def programs():
    """The folder that holds the server's programs, if this machine has them and the driver."""
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *on_path]
    return found[-1].parent if found and importlib.util.find_spec("psycopg") and os.name == "posix" else None


class Postgres:
    def __init__(self, folder):
        self._folder, self._process, self._names = folder, None, itertools.count(1)
        # It refuses to run as root.
        self._as = {"cwd": folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in self._as:
            shutil.chown(folder, "nobody")
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        options = [
            "-D",
            "data",
            "-U",
            "wyrm",
            "--pwfile=password",
            "-A",
            "password",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        subprocess.run(
            [programs() / "initdb", *options, "--locale=C"], check=True, capture_output=True, **self._as
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def url(self, name):
        return f"postgresql://wyrm:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def connect(self, url):
        import psycopg

        return psycopg.connect(url, autocommit=True)

    def new_database(self):
        name = f"tables_{next(self._names)}"
        with self.connect(self.url("postgres")) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = [
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-c",
            "shared_buffers=16MB",
        ]
        with (self._folder / "log").open("ab") as log:
            self._process = subprocess.Popen([programs() / "postgres", *options], stderr=log, **self._as)
        eventually(self._answers, 60)

    def crash(self):
        """An immediate shutdown: no checkpoint, so it must recover from its log."""
        if self._process is not None:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(60)

    def _answers(self):
        import psycopg

        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            self.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder))
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.crash()
