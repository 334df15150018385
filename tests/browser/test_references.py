"""References follow a new name, in the editors' own code. It is run by Node, since it needs no page."""

import json
import subprocess

import msgspec
import pytest

from tests.browser.screens import ROOT
from tests.support.games import sample_pack
from wyrmtable.games import find_game

LISTS = {
    "why-dragon": ["barriers", "dragons", "strangers"],
    "dragon-warriors": ["adventures", "delves", "foes", "items", "spells"],
    "reign": ["fights", "foes", "fighters"],
    "war-and-dragons": ["battles", "forces"],
}
LAYOUTS = {"dragons": "dragon", "adventures": "adventure", "fights": "fight", "battles": "battle"}
# These hold words that may happen to be some thing's name.
NOT_REFERENCES = {"emblem", "weapon", "missile", "label"}

_PROGRAM = """
import { readFileSync } from "node:fs";
import { references } from "./games/GAME/workshop/references";
import { mergePacks } from "./workshop/mergePacks";
import { freeName, removed, renamed } from "./workshop/references";
const { pack, readyMade, given } = JSON.parse(readFileSync(0, "utf8"));
const type = (start, item, texts) => texts.reduce(
  (now, text) => renamed(now, references, item, freeName(now, readyMade, references, item, text)), start);
console.log(JSON.stringify(EXPRESSION));
"""


def run(game, expression, pack, given=None):
    source = _PROGRAM.replace("GAME", game).replace("EXPRESSION", expression)
    bundler = [ROOT / "node_modules" / ".bin" / "esbuild", "--bundle", "--platform=node"]
    options = {"capture_output": True, "encoding": "utf-8", "check": True, "timeout": 60}
    program = subprocess.run(bundler, input=source, cwd=ROOT / "client" / "src", **options).stdout
    data = json.dumps({"pack": pack, "readyMade": ready_made(game), "given": given})
    return json.loads(subprocess.run(["node", "-e", program], input=data, **options).stdout)


def plain(pack):
    return msgspec.json.decode(msgspec.json.encode(pack))


def ready_made(game):
    return plain(find_game(game).packs.ready_made)


def name_of(item):
    return item.get("name", item.get("title"))


def substituted(part, names):
    """With the names replaced wherever one is a field's whole value."""
    if isinstance(part, dict):
        return {key: one if key in NOT_REFERENCES else substituted(one, names) for key, one in part.items()}
    if isinstance(part, list):
        return [substituted(one, names) for one in part]
    return names.get(part, part)


@pytest.mark.parametrize("game", LISTS)
def test_each_reference_follows_a_name_that_is_typed_through_another(game):
    for pack in (plain(sample_pack(game)), ready_made(game)):
        lists = {(field,): pack[field] for field in LISTS[game] if pack[field]}
        pack["layout"] = {
            LAYOUTS[field]: name_of(one[-1]) for (field,), one in lists.items() if field in LAYOUTS
        }
        for number, adventure in enumerate(pack.get("adventures", [])):
            lists["adventures", number, "scenes"] = adventure["scenes"]
        edits, names = [], {}
        for path, items in lists.items():
            for at, item in enumerate(items):
                new = names[name_of(item)] = f"New {name_of(item)}"
                edits.append([[*path, at], [name_of(items[at - 1]), name_of(items[0]).upper(), new]])
        typed = run(game, "given.reduce((now, [item, texts]) => type(now, item, texts), pack)", pack, edits)
        assert typed == substituted(pack, names)


def fight(*foes):
    return {"title": "The ford", "party": [], "groups": [{"foe": foe} for foe in foes]}


WOLVES = {
    "foes": [{"name": "Cur"}, {"name": "Warg"}],
    "fights": [fight("Cur", "Bandit", "Warg")],
    "layout": {},
}


def test_a_name_stays_apart_from_that_of_a_ready_made_foe_which_the_pack_uses():
    typed = run("reign", 'given.map((text) => type(pack, ["foes", 0], [text]))', WOLVES, ["Bandit", "Archer"])
    assert [one["fights"] for one in typed] == [
        [fight("Bandit 2", "Bandit", "Warg")],
        [fight("Archer", "Bandit", "Warg")],
    ]


def test_a_removal_takes_its_references_from_the_fights_and_the_layout():
    left = run("reign", 'removed(pack, references, ["foes", 0])', WOLVES | {"layout": {"foe": "Cur"}})
    assert left == {"foes": [{"name": "Warg"}], "fights": [fight("Bandit", "Warg")], "layout": {}}


def test_a_reference_made_in_one_tab_follows_a_name_changed_in_another():
    renamed = substituted(WOLVES, {"Cur": "Hound"})
    grown = WOLVES | {
        "foes": [{"name": "Rat"}, *WOLVES["foes"]],
        "fights": [fight("Cur", "Bandit", "Warg", "Cur")],
    }
    both_ways = "given.map(([mine, theirs]) => mergePacks(references, pack, mine, theirs))"
    merged = run("reign", both_ways, WOLVES, [[renamed, grown], [grown, renamed]])
    assert merged == [substituted(grown, {"Cur": "Hound"})] * 2
