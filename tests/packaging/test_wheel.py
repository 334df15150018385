import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.clients import HTTP, new_table, ok
from tests.support.server import running_server

ROOT = Path(__file__).parents[2]


def test_a_wheel_built_from_clean_sources_serves_the_page_and_a_game_outside_the_checkout(tmp_path):
    sources, site = tmp_path / "sources", tmp_path / "site"
    built = shutil.ignore_patterns(
        ".git", ".venv", ".*_cache", "node_modules", "static", "generated", "tests"
    )
    shutil.copytree(ROOT, sources, ignore=built)
    # The packages are already here, so the build has nothing to download.
    shutil.copytree(ROOT / "node_modules", sources / "node_modules", symlinks=True)
    offline = os.environ | {"npm_config_offline": "true"}
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=sources, env=offline, check=True
    )
    (wheel,) = (sources / "dist").glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", "--target", site, wheel], check=True)
    shutil.rmtree(sources)

    env = os.environ | {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import wyrmtable; print(wyrmtable.__file__)"]
    assert subprocess.check_output(where, env=env, cwd=tmp_path, text=True).startswith(str(site))
    program = [shutil.which("wyrmtable", path=site / "bin")]
    with running_server(tmp_path / "tables.db", program=program, env=env) as server:
        script = re.search(r'<script[^>]* src="([^"]+)"', HTTP.get(f"{server.url}/").text)[1]
        assert HTTP.get(f"{server.url}/{script}").headers["content-type"].startswith("text/javascript")
        assert ok(HTTP.get(f"{server.url}/api/games/why-dragon/guide"))["html"]
        assert new_table(server, quickstart=True).snapshot()["view"]["barriers"]
