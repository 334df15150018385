"""What a frame costs a slow phone while Cabour's map is panned and pinched: python -m benchmarks.panning"""

import argparse
import math
import random
import statistics
import tempfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.cabour_maps import chequered
from tests.browser.screens import CHROMIUM, Screen
from tests.support.clients import HTTP, Guest, new_table, ok
from tests.support.pictures import upload
from tests.support.server import running_server
from wyrmtable.games.cabour.rules.geometry import grid_of

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
SLOWDOWN = 4
PATIENCE = 180
"""Seconds, since a busy machine is slow to encode the picture."""
SIDE = 60
GRID = grid_of(SIDE, SIDE)

_TIME_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const tick = (time) => times === window.frameTimes && times.push(time) && requestAnimationFrame(tick);
  requestAnimationFrame(tick);
}"""
Fingers = list[tuple[float, float]]


def large_map(referee: Guest, *, pictured: bool) -> None:
    """A quarter of its squares have terrain, as on the ready-made map."""
    backdrop = None
    if pictured:
        backdrop = {"image": upload(referee, chequered(64, 64, side=64), use="map")}
    referee.act("set_map", width=SIDE, height=SIDE, backdrop=backdrop)
    chance = random.Random(1)
    for terrain, patches, side in (("hill", 12, 4), ("tower", 40, 2), ("ruin", 300, 1), ("tree", 300, 1)):
        corners = [(chance.randrange(SIDE - side), chance.randrange(SIDE - side)) for _ in range(patches)]
        squares = {(y + j) * SIDE + x + i for x, y in corners for i in range(side) for j in range(side)}
        referee.act("paint", terrain=terrain, squares=GRID.names_of(sorted(squares)))


def pan(move: int) -> list[Fingers]:
    """Swipes of 20 moves, which cross a large map and come back."""
    swipe, step = divmod(move, 20)
    way = -1 if swipe % 14 < 7 else 1
    fingers = [(way * (step - 10) * 12.0, way * (step - 10) * 6.0)]
    return [[], fingers] if step == 0 else [fingers]


def pinch(move: int) -> list[Fingers]:
    reach = 70 + 45 * math.sin(move / 8)
    return [[(-reach, 0.0), (reach, 0.0)]]


def measure(phone: Screen, gesture: Callable[[int], list[Fingers]], moves: int) -> str:
    page = phone.page
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    box = page.locator(".frame").bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def work() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(one["value"] for one in metrics if one["name"] == "TaskDuration")

    page.evaluate(_TIME_FRAMES)
    before, down, places = work(), False, page.locator(".lens").bounding_box()
    for fingers in [*(fingers for move in range(moves) for fingers in gesture(move)), []]:
        if fingers or down:
            kind = "touchEnd" if not fingers else "touchMove" if down else "touchStart"
            points = [{"x": x + across, "y": y + below, "id": n} for n, (across, below) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        down = bool(fingers)
    spent, times = work() - before, page.evaluate("frameTimes")
    assert page.locator(".lens").bounding_box() != places, "The map did not move."
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    gaps = [later - earlier for earlier, later in pairwise(times)]
    slow = statistics.quantiles(gaps, n=20)[-1]
    return (
        f"{1000 * spent / moves:4.1f} ms a move, frames {statistics.median(gaps):4.1f} ms, p95 {slow:4.1f} ms"
    )


def report(browser: Browser, referee: Guest, title: str, moves: int, *, pictured: bool) -> None:
    phone = Screen(browser.new_context(**PHONE), referee.base)
    phone.join(f"{referee.base}/#/join/{referee.table}/{ok(referee.get('/invites'))['player']}", "Ann")
    phone.take("claim")
    referee.act("begin")
    phone.page.locator(".strip").wait_for()
    phone.page.locator(".backdrop" if pictured else ".land").wait_for()
    phone.page.wait_for_timeout(3000)
    for gesture in (pan, pinch):
        print(f"{title:29} {gesture.__name__:5} {measure(phone, gesture, moves)}", flush=True)
    phone.page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=300, help="of the fingers, in each gesture")
    moves = parser.parse_args().moves
    HTTP.timeout = PATIENCE
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder, "t.db")) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        maps = {"The ready-made map": None, "60×60, on a 4,096 px picture": True, "60×60, drawn": False}
        for title, pictured in maps.items():
            referee = new_table(server, game="cabour", quickstart=True)
            if pictured is not None:
                large_map(referee, pictured=pictured)
            report(browser, referee, title, moves, pictured=bool(pictured))


if __name__ == "__main__":
    main()
