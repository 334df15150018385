"""Pictures that are uploaded."""

from functools import partial

from PIL import Image

from benchmarks.limits.rig import MIB, Rig, trial
from benchmarks.limits.traffic import repeated
from tests.support.clients import new_table
from tests.support.pictures import fetch, noise, saved, send, upload


@trial
def picture_mib(rig: Rig) -> None:
    referee = new_table(rig.server)
    file = saved(Image.radial_gradient("L").resize((4170, 4170)).convert("RGB"), compress_level=0)
    rig.within("50 MiB", partial(send, referee, file.ljust(50 * MIB, b"\0")))
    rig.past("a byte more", partial(send, referee, file.ljust(50 * MIB + 1, b"\0")), 413, "50 MiB")


@trial
def picture_pixels(rig: Rig) -> None:
    referee = new_table(rig.server)
    quickly = {"PNG": {"compress_level": 1}, "JPEG": {"progressive": True}, "WEBP": {"method": 0}}
    for kind, mode, width, height, says in (
        ("PNG", "RGBA", 8000, 8000, "64 million"),
        ("JPEG", "RGB", 8000, 8000, "64 million"),
        ("WEBP", "RGB", 6000, 4000, "24 million"),
        ("PNG", "RGB", 32_000, 100, "32,000"),
    ):
        most, more = (
            saved(Image.new(mode, (across, height), "#80402080"), kind, **quickly[kind])
            for across in (width, width + 1)
        )
        rig.within(f"{kind} of {width:,} × {height:,}", partial(send, referee, most))
        rig.past("a column more", partial(send, referee, more), 400, says)


@trial
def player_pictures_mib(rig: Rig) -> None:
    player = new_table(rig.server).invite("Bryn")
    # Noise of one size is stored in nearly the same room each time.
    fit = 10 * MIB // len(fetch(player, upload(player, noise(0, 1500))).content)
    files = [noise(seed, 1500) for seed in range(1, fit + 1)]
    rig.within(f"{fit} pictures, which fit 10 MiB", repeated(fit - 1, lambda: send(player, files.pop())))
    rig.past("one more", partial(send, player, files.pop()), 409, "10 MiB")
