"""An installed release, or this checkout, as something to run."""

import io
import os
import subprocess
import sys
import tarfile
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import Server, running_server

ROOT = Path(__file__).parents[2]

_SEEDED = """
from wyrmtable.chance import RandomChance
from wyrmtable.cli import main
from wyrmtable.tables.seating import Moment
Moment.house = lambda _, seq: RandomChance(seq)
main()
"""


def apart() -> dict[str, str]:
    """An environment that leads neither to this checkout nor to the user's own database or bot."""
    kept = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" and not k.startswith("WYRMTABLE_")}
    return kept | {"PYTHONIOENCODING": "utf-8", "no_proxy": "127.0.0.1"}


def new_venv(python: str, folder: Path) -> Path:
    subprocess.run([python, "-m", "venv", "--clear", folder], check=True, env=apart())
    return venv_python(folder)


def venv_python(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip(python: Path, *args: str | Path, **variables: str) -> None:
    command = [python, "-m", "pip", "--disable-pip-version-check", *args]
    done = subprocess.run(command, env=apart() | variables, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"pip failed:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")


@dataclass(frozen=True)
class Version:
    python: Path
    source: Path
    env: dict[str, str]
    work: Path

    def run(self, *args: str | Path) -> str:
        """What Python prints, given these arguments."""
        done = subprocess.run(
            [self.python, *args],
            env=self._env,
            cwd=self.work,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == 0, f"It exited with {done.returncode}: {done.stderr[-1000:]}"
        return done.stdout

    def command(self, *args: str | Path) -> str:
        return self.run("-m", "wyrmtable", *args)

    def serving(self, database: str | Path) -> AbstractContextManager[Server]:
        return running_server(database, program=(self.python, "-c", _SEEDED), env=self._env)

    @property
    def _env(self) -> dict[str, str]:
        # A migration from PostgreSQL leaves its backup in the data folder.
        return self.env | {"XDG_DATA_HOME": str(self.work)}


def this_version(work: Path) -> Version:
    return Version(Path(sys.executable), ROOT, apart() | {"PYTHONPATH": str(ROOT / "src")}, work)


def install(commit: str, folder: Path, python: str, work: Path) -> Version:
    source, mark = folder / "source", folder / f"installed-{commit}"
    if not mark.exists():
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extraction_filter = getattr(tarfile, "data_filter", None)
            files.extractall(source)
        pip(new_venv(python, folder / "venv"), "install", f"{source}[postgres]", WYRMTABLE_SKIP_CLIENT="1")
        mark.touch()
    return Version(venv_python(folder / "venv"), source, apart(), work)
