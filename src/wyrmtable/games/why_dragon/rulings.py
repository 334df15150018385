"""The table's settings. `about.toml` gives each one's reason and origin."""

from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import about

BEFORE_SOLO_RULINGS = MappingProxyType({"approaches": False, "race": False, "tales": False})
"""How saves and scenario files play that do not mention these."""


class Rulings(Struct, forbid_unknown_fields=True):
    stoke_rerolls: Annotated[
        Literal["one", "both"], about("Stoking rerolls", one="One die", both="Both dice")
    ] = "one"
    stoke_once: Annotated[bool, about("Stoke only once a roll")] = False
    jump_keeps_best: Annotated[bool, about("A Jump keeps the better roll")] = False
    live_pyre: Annotated[bool, about("Burn counts Pyre raised during the roll")] = False
    consumed_at_once: Annotated[bool, about("Being consumed lands at once")] = False
    sand_before_only: Annotated[bool, about("Sand only before the roll")] = False
    rise_at_minus_two: Annotated[bool, about("Rise from Ash at −2")] = False
    relinquish_result: Annotated[
        Literal["full", "partial"], about("Relinquishing buys", full="A 10+", partial="A 7–9")
    ] = "full"
    new_goal: Annotated[bool, about("A new Goal may follow Relinquishing")] = False
    consumed_for_good: Annotated[bool, about("Consumed is for good")] = False
    praise_limit: Annotated[int, Meta(ge=0, le=5), about("XP for praise, at most")] = 1
    hide_secret_count: Annotated[bool, about("Hide how many Barriers are Secret")] = False
    approaches: Annotated[bool, about("With no DM, each approach has its own stakes")] = True
    race: Annotated[bool, about("With no DM, the Dragon wins if the hunt takes too long")] = True
    tales: Annotated[bool, about("With no DM, Dragons have trails and Goals have epilogues")] = True
    healing_days: Annotated[int, Meta(ge=1, le=365), about("In a campaign, days for a wound to heal")] = 1
