import json

import pytest

from wyrmtable.cli import main


def run(capsys, tmp_path, game, text, *flags):
    (tmp_path / "roster.csv").write_text(text, "utf-8")
    with pytest.raises(SystemExit) as ended:
        main(["roster", game, str(tmp_path / "roster.csv"), *flags])
    return ended.value.code, *capsys.readouterr()


def test_json_holds_the_characters_and_notes_go_beside_it(capsys, tmp_path):
    status, out, err = run(capsys, tmp_path, "reign", "Name;Fighting;Player\nBryn;+2;Dee", "--json")
    [bryn] = json.loads(out)["characters"]
    assert (status, bryn["name"], bryn["fighting"]) == (0, "Bryn", 2)
    assert "“Player”" in err


def test_people_get_each_sheet_in_words(capsys, tmp_path):
    _, out, _ = run(capsys, tmp_path, "war-and-dragons", "Name,Men\n[b]Odo,900")
    assert "[b]Odo" in out and "Men 900" in out and "1 character." in out


@pytest.mark.parametrize(
    ("game", "says"),
    [("reign", "Row 3, column B (Fighting)"), ("cabour", "keeps no roster"), ("chess", "no game called")],
)
def test_bad_input_exits_with_2_and_one_line(capsys, tmp_path, game, says):
    status, out, err = run(capsys, tmp_path, game, "Name,Fighting\nBryn,2\nCass,two\nOrm,?", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err
