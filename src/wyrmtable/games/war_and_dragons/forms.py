"""A force as a form, a spreadsheet and a file give one."""

from typing import TYPE_CHECKING, Any

from wyrmtable.engine import Sheet, file_of, sheet_of
from wyrmtable.engine.characters.names import can_be_seen
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Look


@sheet_of(Force)
class ForceSheet(Sheet[Force], kw_only=True):
    """A commander and their army, or, when a `dragon` is named, a rider and their dragon."""

    if TYPE_CHECKING:
        # The decorator adds these, unseen by a type checker.
        side: int = 1
        men: int = 0
        dragon: str = ""
        dragon_health: int = 0
        scorpions: bool = True
        favors: int = 0

    @property
    def rides(self) -> bool:
        return can_be_seen(self.dragon)

    @classmethod
    def worked_out(cls, look: Look, character: Force) -> dict[str, Any]:
        return {"dragon": character.beast if character.rides else ""}

    def fill_in(self, look: Look, character: Force) -> None:
        character.rides = can_be_seen(character.dragon)
        character.dragon = character.dragon.strip() if character.rides else ""


@file_of(Force)
class ForceFile(ForceSheet, kw_only=True):
    def fill_in(self, look: Look, character: Force) -> None:
        super().fill_in(look, character)
        if stand_in := look.state.find(character.id):
            character.side = stand_in.side
        elif not look.is_referee:
            character.side = look.state.sworn.get(look.seat.id, character.side)
        # Whoever takes the field can fight, however they left the last one.
        character.wounds = min(character.wounds, character.health - 1)
        character.dragon_wounds = min(character.dragon_wounds, character.dragon_health - 1)
