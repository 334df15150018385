"""Cabour's map, as the table and the Workshop both draw it, and files to put under it."""

import base64
import io
import json
import re

from PIL import Image, ImageDraw

_HAND_OVER = """([kind, name, type, encoded]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(encoded), (one) => one.charCodeAt(0))], name, { type }));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def pixel_of(screen, square):
    letters, row = re.fullmatch(r"([A-Z]+)(\d+)", square).groups()
    column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    board = screen.page.locator(".lens").bounding_box()
    side = board["height"] / screen.page.locator(".rulers > :last-child > span").count()
    return board["x"] + (column - 0.5) * side, board["y"] + (int(row) - 0.5) * side


def tap_square(screen, square):
    screen.page.mouse.click(*pixel_of(screen, square))


def drag(screen, *pixels):
    first, *rest = pixels
    screen.page.mouse.move(*first)
    screen.page.mouse.down()
    for pixel in rest:
        screen.page.mouse.move(*pixel)
    screen.page.mouse.up()


def drag_over(screen, *squares):
    drag(screen, *(pixel_of(screen, square) for square in squares))


def touch(screen, *moments):
    """Each moment is the pixels that fingers are on. All are lifted at the end."""
    session, down = screen.page.context.new_cdp_session(screen.page), 0
    for pixels in [*moments, []]:
        kind = "touchStart" if len(pixels) > down else "touchMove" if pixels else "touchEnd"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(pixels)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        down = len(pixels)


def hand_over(screen, how, name, data, kind=""):
    """Drops or pastes a file onto the page."""
    screen.page.evaluate(_HAND_OVER, [how, name, kind, base64.b64encode(data).decode()])


def chequered(columns, rows, side=20):
    picture = Image.new("RGB", (columns * side, rows * side), "olivedrab")
    for x in range(columns):
        for y in range(x % 2, rows, 2):
            box = (x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1)
            ImageDraw.Draw(picture).rectangle(box, "darkkhaki")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def universal_vtt(columns, rows):
    """With one wall, down the middle of column F from row 3 to row 5."""
    resolution = {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": columns, "y": rows},
        "pixels_per_grid": 20,
    }
    wall = [{"x": 5.5, "y": 2.2}, {"x": 5.5, "y": 4.8}]
    image = base64.b64encode(chequered(columns, rows)).decode()
    return json.dumps({"resolution": resolution, "line_of_sight": [wall], "image": image}).encode()
