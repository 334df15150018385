"""Pictures for tests to send."""

import random
import struct
import zlib
from io import BytesIO

from PIL import Image

from tests.support.clients import HTTP, ok


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def png(colour="firebrick", size=(48, 32)):
    return saved(Image.new("RGB", size, colour))


def noise(seed, side=700):
    """It does not compress: at this size, three fill a MiB."""
    return saved(Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side)))


def claiming(width, height):
    """A tiny PNG whose header gives this size."""
    data = png()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def send(holder, data, **params):
    """`holder` is a table's `Guest`, a pack's `Writer` or a campaign's member."""
    return HTTP.post(f"{holder.url}/images", content=data, params=params, headers=_bearer(holder))


def upload(holder, data=None, **params):
    return ok(send(holder, data or png(), **params))["image"]


def fetch(holder, image, **params):
    return HTTP.get(f"{holder.url}/images/{image}", params=params, headers=_bearer(holder))


def _bearer(holder):
    return {"Authorization": f"Bearer {holder.token}"}
