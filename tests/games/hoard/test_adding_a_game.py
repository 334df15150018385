"""Following docs/adding-a-game.md for a tiny game gives all that the guide promises."""

import inspect
import re
from fractions import Fraction
from pathlib import Path

import pytest

import wyrmtable
from tests.games import test_conformance, test_secrecy, test_updates
from wyrmtable import games
from wyrmtable.engine.schema.controls import controls_of

HERE = Path(__file__).parent
CONFORMANCE = {
    name: test
    for name, test in (vars(test_conformance) | vars(test_secrecy) | vars(test_updates)).items()
    if name.startswith("test_")
}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """The folder and the registry's line, for this test alone."""
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(HERE.parent)])
    monkeypatch.setattr(games, "GAME_IDS", (*games.GAME_IDS, "hoard"))


@pytest.mark.parametrize("name", CONFORMANCE)
def test_it_passes_the_conformance_suite(name):
    test = CONFORMANCE[name]
    for seed in [(0,), (1,)] if "seed" in inspect.signature(test).parameters else [()]:
        test("hoard", *seed)


def test_it_has_a_table_odds_and_simulation_with_no_more_work():
    table = wyrmtable.start("hoard", "Ada", rulings={"enough": 6})
    bryn = table.join("Bryn")
    bryn.act("creep_in", name="Nim")
    bryn.act(bryn.offers()[0], dice=[6])
    assert bryn.view()["thieves"]["cards"] == [{"id": "thief-1", "name": "Nim", "motto": "", "coins": 6}]
    assert (bryn.view()["dragon"], bryn.log()[-1]["text"]) == (None, "You get away rich.")
    assert wyrmtable.odds("hoard", "handful").outcomes["0"] == Fraction(1, 6)
    report = wyrmtable.simulate(
        "hoard", scenario=(HERE / "docs" / "example.toml").read_text(), rulings={"enough": 1}, runs=2000
    )
    # It is lost only if every grab spills, for as long as the dragon's d3 of patience lasts.
    defeat = report["outcomes"]["defeat"]
    assert defeat["low"] < (1 / 6 + 1 / 36 + 1 / 216) / 3 < defeat["high"]


def test_the_guides_code_is_this_games():
    guide = (HERE.parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
    excerpts = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert excerpts
    for excerpt in excerpts:
        assert excerpt in (HERE / "game.py").read_text("utf-8")


def test_a_list_of_names_gets_no_empty_control_in_the_lab():
    game = games.find_game("hoard")
    assert [
        one.field.name for one in controls_of(game.scenario(), game.rulings(), game.packs.ready_made)
    ] == ["enough"]
