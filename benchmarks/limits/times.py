"""The time limits of workers and of the rules."""

import json
from functools import partial

from PIL import Image

from benchmarks.limits.rig import Attempt, Rig, slowed_trial
from benchmarks.limits.rosters import HEADINGS, sending
from tests.support.campaign_files import exported
from tests.support.campaigns import new_campaign
from tests.support.clients import Guest, new_table, ok
from tests.support.pack_files import zipped
from tests.support.packs import new_pack
from tests.support.pictures import png, saved, send
from tests.support.vtt import send_map, vtt

_REAL_SECONDS = 4
"""What each of a worker's limits comes to, once its time is made to run fast."""
_TOML = 'format = 1\ngame = "reign"\n'


def _order(rig: Rig, seconds: float, haste: float) -> None:
    rig.orders.write_text(json.dumps([seconds, haste]))


def _both_sides(rig: Rig, what: str, most: int, attempt: Attempt) -> None:
    try:
        _order(rig, 0.75 * most, most / _REAL_SECONDS)
        rig.within(f"{what}, for {0.75 * most:g} of {most} s", attempt)
        _order(rig, 1.25 * most, most / _REAL_SECONDS)
        rig.past(f"for {1.25 * most:g} s", attempt, 400, "takes too long")
    finally:
        _order(rig, 0, 1)


@slowed_trial
def import_seconds(rig: Rig) -> None:
    for kind, most, file in (
        ("table", 120, new_table(rig.server).get("/export").content),
        ("pack", 120, _TOML),
        ("campaign", 600, exported(new_campaign(rig.server))),
    ):
        _both_sides(rig, f"a {kind}", most, partial(rig.post, f"/{kind}s/import", content=file))


@slowed_trial
def slow_pictures(rig: Rig) -> None:
    """Here the work is all real, and is interrupted among Pillow's calls."""
    large = saved(Image.new("RGB", (6000, 6000)), compress_level=1)
    names = [f"{number}.png" for number in range(100)]
    toml = _TOML + "".join(f'[[handouts]]\ntitle = "{name}"\nimage = "{name}"\n' for name in names)
    file = zipped({"pack.toml": toml} | dict.fromkeys(names, large))
    try:
        _order(rig, 0, 120 / _REAL_SECONDS)
        rig.past(
            "a pack of 100 large PNGs", partial(rig.post, "/packs/import", content=file), 400, "too long"
        )
    finally:
        _order(rig, 0, 1)
    rig.within("the next pack", partial(rig.post, "/packs/import", content=_TOML))


@slowed_trial
def file_seconds(rig: Rig) -> None:
    writer, scenario = new_pack(rig.server, "cabour"), {"game": "reign", "name": "Ada", "scenario": _TOML}
    _both_sides(rig, "a picture", 40, partial(send, writer, png()))
    _both_sides(rig, "a map", 40, partial(send_map, writer, vtt()))
    _both_sides(rig, "a campaign's roster", 30, sending(new_campaign(rig.server), f"{HEADINGS}Aly,1"))
    _both_sides(rig, "a scenario", 10, partial(rig.post, "/tables", json=scenario))
    _both_sides(rig, "a draft", 10, writer.save)


@slowed_trial
def lab_step_seconds(rig: Rig) -> None:
    _both_sides(rig, "odds", 20, partial(rig.post, "/lab/odds", json={"game": "dice", "question": "2d6"}))


@slowed_trial
def rules_seconds(rig: Rig) -> None:
    """The rules run on the event loop, so the bystander does wait, and this is for how long at most."""
    own = new_table(rig.server)
    made = ok(rig.post("/tables/import", content=own.get("/export").content))
    imported = Guest(rig.server.url, made["table"], made["token"])
    for what, guest, most, status, says in (
        ("a command", own, 5, 500, "went wrong"),
        ("one at an imported table", imported, 2, 409, "does not hold together"),
    ):
        with rig.stalling(most):
            rig.within(
                f"{what}, for {most - 0.5} of {most} s", partial(guest.send, "note", text=f"{most - 0.5}")
            )
            rig.past("without end", partial(guest.send, "note", text="inf"), status, says)
    rig.must_have_logged("The rules did not finish.")
    rig.within("the first table's next command", partial(own.send, "note", text="0"))
    rig.past("the imported table's", partial(imported.send, "note", text="0"), 409, "does not hold together")
