"""The `wyrmtable` command, with work that takes as long as a trial says. Run it as `PROGRAM`.

No input is known that reaches every time limit, so the time is spent in a loop, and the rest is real.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from wyrmtable.cli import main
from wyrmtable.server.workers import Workers
from wyrmtable.tables import commands

PROGRAM = (sys.executable, "-P", __file__)
ORDERS = "LIMITS_ORDERS"
"""Names a file of `[seconds, haste]`. A worker's job takes `seconds` more, and its time runs `haste` times
as fast, both for that and for its limit."""

_call, _perform = Workers.call, commands.perform


def _after(seconds: float, work: Callable[..., Any], *args: Any) -> Any:
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
    return work(*args)


async def _slow_call(self: Workers, work: Callable[..., Any], seconds: float, **options: Any) -> Any:
    more, haste = json.loads(Path(os.environ[ORDERS]).read_text())
    return await _call(self, partial(_after, more / haste, work), seconds / haste, **options)


def _slow_perform(table: Any, person: Any, command: Any, *others: Any) -> Any:
    """A note's text is the seconds that it takes."""
    seconds = float(command.args["text"]) if command.action == "note" else 0
    return _after(seconds, _perform, table, person, command, *others)


if __name__ == "__main__":
    Workers.call, commands.perform = _slow_call, _slow_perform  # type: ignore[method-assign, assignment]
    main()
