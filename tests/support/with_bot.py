"""The `wyrmtable` command with seeded dice, and a bot that can reach only loopback. Run it as `PROGRAM`."""

import os
import sys

PROGRAM = (sys.executable, "-m", "tests.support.with_bot")
HURRY = "WYRMTABLE_TESTS_HURRY"
"""With this in the environment, the bot's own waits are a tenth as long."""


def _hurry():
    from wyrmtable.integrations.discord import pacing, rounds, threads, verdicts

    pacing._FIRST_WAIT /= 10
    rounds.GAP_SECONDS /= 10
    threads._LOOK_SECONDS /= 10
    verdicts._LOOK_SECONDS /= 10


if __name__ in ("__main__", "__mp_main__"):
    from tests.support.seeded import seed_dice

    seed_dice()

if __name__ == "__main__":
    from tests.support.fence import raise_fence
    from wyrmtable.cli import main

    raise_fence()
    if HURRY in os.environ:
        _hurry()
    main()
