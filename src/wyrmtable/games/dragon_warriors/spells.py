"""A spell, as the table's list or a caster has it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wyrmtable.engine import Line, Name, about

HIGHEST_LEVEL = 10
Level = Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]
Effect = Annotated[
    Literal["wound", "heal", "daze", "ward", "told"],
    about(
        "Effect",
        wound="Wounds, ignoring armour",
        heal="Restores HP",
        daze="Costs turns",
        ward="Adds DEFENCE for the fight",
        told="The Host says",
    ),
]
Strength = Annotated[int, Meta(ge=1, le=30)]


class Spell(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name
    level: Level
    effect: Effect
    amount: Strength = 1
    """HP, turns or DEFENCE, by its effect."""
    text: Annotated[Line, about("Description")] = ""

    def __str__(self) -> str:
        return f"{self.name} (level {self.level}: {self.terms})"

    @property
    def helps(self) -> bool:
        return self.effect in ("heal", "ward")

    @property
    def terms(self) -> str:
        return {
            "wound": f"wounds for {self.amount}, ignoring armour",
            "heal": f"restores {self.amount} HP",
            "daze": "costs the target a turn"
            if self.amount == 1
            else f"costs the target {self.amount} turns",
            "ward": f"adds {self.amount} DEFENCE for the fight",
            "told": "does what the Host says",
        }[self.effect]
