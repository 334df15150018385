"""A fighter as a form, a spreadsheet and a file give one, where that differs from how one is kept."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from wyrmtable.engine import Sheet, Words, WorkedOut, about, fields_from, file_of, sheet_of
from wyrmtable.games.reign.rules import health
from wyrmtable.games.reign.sheet import Count, Fighter, highest_skill, read_modifiers
from wyrmtable.games.reign.state import Look

HealthAsWritten = Annotated[
    int, Meta(ge=0, le=99), about("Health", "Before armour. Leave it at 0 to use the highest Skill.")
]
ModifiersAsWritten = Annotated[
    Words, about("Modifiers", "Such as “Keen eyes +1 Awareness; Lame −2 retreat”.")
]


@sheet_of(Fighter)
class FighterSheet(Sheet[Fighter], kw_only=True):
    health: Annotated[HealthAsWritten, WorkedOut] = 0
    modifiers: Annotated[ModifiersAsWritten, WorkedOut] = ""
    wounds: Annotated[Count, WorkedOut] = 0

    if TYPE_CHECKING:
        # The decorator adds these, unseen by a type checker.
        stealth: int = 0
        tactics: int = 0

    @classmethod
    def worked_out(cls, look: Look, character: Fighter) -> dict[str, Any]:
        return {
            "health": 0 if character.health == highest_skill(character) else character.health,
            "modifiers": "; ".join(str(modifier) for modifier in character.modifiers if modifier.lasting),
            "wounds": health.wounds_at(character, look.room.now),
        }

    def fill_in(self, look: Look, character: Fighter) -> None:
        passing = [modifier for modifier in character.modifiers if not modifier.lasting]
        character.modifiers = read_modifiers(self.modifiers) + passing if self.modifiers else passing
        character.health = self.health or highest_skill(character)
        character.wounds = self.wounds
        health.reckon(character, look.state.rulings, look.room.now)


@fields_from(Fighter, ("npc", "offstage", "dead", "captor"))
class FighterRow(FighterSheet, kw_only=True):
    hide_skills: bool = False

    @classmethod
    def worked_out(cls, look: Look, character: Fighter) -> dict[str, Any]:
        return super().worked_out(look, character) | {"hide_skills": character.veiled}

    def fill_in(self, look: Look, character: Fighter) -> None:
        super().fill_in(look, character)
        character.veiled = self.hide_skills
        character.npc = character.npc or character.veiled or character.offstage


@file_of(Fighter)
class FighterFile(FighterSheet, kw_only=True):
    healing_since: Annotated[float, Meta(ge=0)] = 0.0
    """When the present week of healing began, in Unix seconds."""
    felled: Annotated[bool, WorkedOut] = False

    @classmethod
    def worked_out(cls, look: Look, character: Fighter) -> dict[str, Any]:
        today = health.as_of(character, look.state.rulings, look.room.now)
        return super().worked_out(look, today) | {
            "healing_since": today.mending.since,
            "felled": today.felled,
        }

    def fill_in(self, look: Look, character: Fighter) -> None:
        super().fill_in(look, character)
        if character.wounds:
            now = look.room.now
            character.mending.since, character.felled = min(self.healing_since or now, now), self.felled
            health.reckon(character, look.state.rulings, now)
