"""Differences from a release that are no break. Each is narrow, so that it hides nothing else."""

import json
import re
from typing import Any

SHORTCUTS = {"manoeuvre"}
"""New actions that only join old ones, which are still offered."""

_EXCUSED = (
    # Words for people.
    (r"/view/secrets/relic_power was '", ""),
    (r"/view/hosts/\d+/forces/\d+/marks was \[\], and", ""),
    (r"/waiting was \[\], and is \[{'seat': 'seat-1', 'name': 'the DM'", ""),
    # Corrections, which docs/upgrading.md lists.
    (r"(lie_in_wait|spring_ambush) is no longer offered", '"captured"'),
    (r"(add|remove)_modifier is no longer offered", "Once a die is down"),
    (r"/view/(party|foes)/\d+/attackers", '"Dazed"'),
)
"""How the difference begins, and what must be in the snapshots for it to be excused."""


def is_excused(difference: str, *snapshots: dict[str, Any]) -> bool:
    seen = json.dumps([(one["view"], one["offers"]) for one in snapshots])
    return any(re.match(pattern, difference) and sign in seen for pattern, sign in _EXCUSED)
