"""A script written for 0.1.0 gets the game that it knows, and later play is asked for."""

import json

import pytest

import wyrmtable
from wyrmtable.cli import main
from wyrmtable.games import GAME_IDS


def opening(game, **options):
    seat = wyrmtable.start(game, solo=True, quickstart=True, seed=1, **options).owner
    return seat.view(), seat.offers()


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_solo_table_is_as_a_first_releases_scenario_unless_the_second_edition_is_asked_for(game):
    assert opening(game) == opening(game, scenario="format = 1") != opening(game, edition=2)


def test_an_edition_from_the_future_is_refused():
    with pytest.raises(wyrmtable.Malformed, match="edition"):
        wyrmtable.start("reign", edition=3)


@pytest.mark.parametrize(("game", "figure"), [("reign", "Captured"), ("war-and-dragons", "Morale lost")])
def test_a_bare_simulation_reports_the_figures_of_one_fight(game, figure, capsys):
    with pytest.raises(SystemExit):
        main(["simulate", game, "--runs", "1", "--seed", "1", "--workers", "1", "--json"])
    assert figure in json.loads(capsys.readouterr().out)["figures"]
