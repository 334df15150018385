"""Differences from a release that are no break. Each is narrow, so that it hides nothing else."""

import re

SHORTCUTS = {"manoeuvre"}
"""New actions that only join old ones, which are still offered."""

_EXCUSED = (
    # Words for people.
    r"/view/secrets/relic_power was '",
    r"/view/hosts/\d+/forces/\d+/marks was \[\], and",
    # A hunt that waits on its DM now says so.
    r"/waiting was \[\], and is \[{'seat': 'seat-1', 'name': 'the DM'",
    # A correction: a captive could slip off and lay an ambush.
    r"(lie_in_wait|spring_ambush) is no longer offered, with a captive",
)


def is_excused(difference: str) -> bool:
    return any(re.match(pattern, difference) for pattern in _EXCUSED)
