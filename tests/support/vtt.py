"""Universal VTT files for tests to send."""

import base64
import json

from tests.support.clients import HTTP
from tests.support.pictures import png


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(size=(12, 9), origin=(0, 0), walls=(), doors=(), picture=None, **others):
    """A wall, or a door, is a list of (x, y)."""
    file = {
        "format": 0.3,
        "resolution": {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 4},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [
            {"position": points(*door)[0], "bounds": points(*door), "closed": True} for door in doors
        ],
        "lights": [],
        "image": base64.b64encode(png(size=(48, 36)) if picture is None else picture).decode(),
    }
    return json.dumps(file | others).encode()


def send_map(holder, data):
    """`holder` is a table's `Guest` or a pack's `Writer`."""
    return HTTP.post(f"{holder.url}/map", content=data, headers={"Authorization": f"Bearer {holder.token}"})
