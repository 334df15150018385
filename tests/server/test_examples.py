import re
from pathlib import Path

import pytest

import wyrmtable

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["http.md", "http-campaigns.md", "python.md"])
def test_the_examples_run(server, monkeypatch, page):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), page, "exec"), {"BASE": server.url})


def test_every_name_that_the_package_offers_exists_and_is_documented():
    page = (DOCS / "python.md").read_text("utf-8")
    for name in wyrmtable.__all__:
        assert getattr(wyrmtable, name).__doc__
        assert f"`{name}" in page
