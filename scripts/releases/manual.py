"""A release's manual, followed with this version."""

import json
import re
import shlex
from pathlib import Path

from scripts.releases.verdict import Verdict, lost, none_of
from scripts.releases.versions import Version

_PROGRAMS = ("python.md", "http.md")
"""The other pages' Python is for those who change Wyrmtable itself."""


def check(old: Version, new: Version, url: str, folder: Path, verdict: Verdict) -> None:
    paths = [old.source / "README.md", *sorted(old.source.glob("docs/*.md"))]
    pages = {path.name: path.read_text("utf-8") for path in paths}
    for page in _PROGRAMS:
        with verdict.on("pages of programs", page):
            examples = re.findall(r"```python\n(.*?)```", pages[page], re.DOTALL)
            assert examples, "It has no examples."
            new.run("-c", "\n".join([f"BASE = {url!r}", *examples]))
    text = "\n".join(pages.values())
    for line in sorted(set(re.findall(r"(?m)^\$ (?:\S*/)?wyrmtable (.*)", text))):
        with verdict.on("command lines", line):
            args = shlex.split(line, comments=True)
            printed = new.command(*args)
            assert printed, "It printed nothing."
            if "--json" in args:
                none_of(lost(json.loads(old.command(*args)), json.loads(printed), values=args[0] == "odds"))
    for scenario in re.findall(r"```toml\n(format = .*?)```", text, re.DOTALL):
        with verdict.on("scenarios", scenario):
            (file := folder / "scenario.toml").write_text(scenario, "utf-8")
            game = re.findall(r'game = "(.*)"', scenario)[0]
            new.command("simulate", game, "--scenario", file, "--runs=2", "--workers=1")
