"""Installs a wheel and the git URL for each Python given, and plays outside the checkout.

Both are made from the last commit. It needs a package registry.
Run it from the repository's root: python -m scripts.check_install python3.11 python3.14
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.releases.play import play, seat_people
from scripts.releases.verdict import Verdict
from scripts.releases.versions import ROOT, Version, apart, new_venv, pip
from tests.support.clients import HTTP, new_table, ok
from tests.support.pictures import fetch, upload
from tests.support.server import Server, running_server
from wyrmtable.games import GAME_IDS


def git_url() -> str:
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    return f"git+{ROOT.as_uri()}@{commit}"


def build_wheel(python: str, folder: Path) -> Path:
    pip(new_venv(python, folder / "builder"), "wheel", "--no-deps", "--wheel-dir", folder, git_url())
    (wheel,) = folder.glob("*.whl")
    return wheel


def use(server: Server, verdict: Verdict) -> None:
    with verdict.on("page", "the page"):
        files = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))[^"]*"', HTTP.get(f"{server.url}/").text)
        assert files, "It names no script."
        for file in files:
            assert HTTP.get(f"{server.url}/{file}").headers["content-type"].startswith("text/"), file
    for game in GAME_IDS:
        with verdict.on("games", game):
            assert ok(HTTP.get(f"{server.url}/api/games/{game}/guide"))["html"]
            for solo in (True, False):
                guests = seat_people(server.url, game, solo=solo, quickstart=True, edition=2)
                with guests[0].live() as line:
                    assert play(guests, random.Random(0), 12), "No move was taken."
                    line.until(lambda update: update.get("seq", 0) > line.first["seq"])
            ok(HTTP.post(f"{server.url}/api/tables/import", content=guests[0].get("/export").content))
        with verdict.on("simulations", f"a simulation of {game}"):
            lines = HTTP.post(f"{server.url}/api/lab/simulations", json={"game": game, "runs": 2}).text
            assert json.loads(lines.splitlines()[-1])["report"]["runs"] == 2, lines
    with verdict.on("picture", "a picture"):
        referee = new_table(server)
        assert fetch(referee, upload(referee)).headers["content-type"] == "image/webp"


def check(python: str, source: str | Path, folder: Path, verdict: Verdict) -> None:
    installed = Version(new_venv(python, folder / "venv"), folder, apart(), folder)
    pip(installed.python, "install", "--no-compile", source)
    where = installed.run("-c", "import wyrmtable; print(wyrmtable.__file__)")
    assert Path(where.strip()).is_relative_to(folder), f"It was imported from {where}"
    installed.command("simulate", "reign", "--runs=4", "--workers=2")
    program = [installed.python.with_name("wyrmtable")]
    with running_server(folder / "tables.db", program=program, env=apart()) as server:
        use(server, verdict)
        assert server.stop() == 0, "The server did not stop cleanly."
        assert not re.search("Traceback|Warning", server.output), server.output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+", metavar="PYTHON")
    pythons, verdict = parser.parse_args().pythons, Verdict()
    with tempfile.TemporaryDirectory() as scratch:
        sources = {"the wheel": build_wheel(pythons[0], Path(scratch)), "the git URL": git_url()}

        for python in pythons:
            for name, source in sources.items():
                with (
                    tempfile.TemporaryDirectory() as folder,
                    verdict.part(f"{python}, {name}"),
                    verdict.on("installation", name),
                ):
                    check(python, source, Path(folder).resolve(), verdict)
    sys.exit(f"Broken: {verdict.breaks}" if verdict.breaks else 0)


if __name__ == "__main__":
    main()
