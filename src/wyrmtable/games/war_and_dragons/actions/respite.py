"""Between two rungs of a ladder."""

from collections.abc import Iterable
from typing import Self, get_args

from wyrmtable.engine import Caption, counted
from wyrmtable.engine.packs.ladders import Climb, NextRung
from wyrmtable.games.war_and_dragons.rules import climbing
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play


class TakeRespite(NextRung[Battle]):
    """Go on to a ladder's next rung. Half of all harm heals, and you `tend`, `levy` or `court`."""

    respite: climbing.Respite

    @classmethod
    def climb(cls, look: Look) -> Climb | None:
        return look.state.climb

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(respite) for respite in get_args(climbing.Respite)]

    def permits(self, look: Look) -> bool:
        return look.is_referee or look.room.solo

    def guard(self, look: Look) -> str | None:
        if self.respite == "court" or climbing.spared(look.state, self.respite):
            return None
        return "No rider or dragon is hurt." if self.respite == "tend" else "No army has losses to make good."

    def caption(self, look: Look) -> Caption:
        likely = self.respite == climbing.advised(look.state)
        if self.respite == "court":
            hint = f"Each force gains {counted(climbing.COURTED, 'Favor')}, and heals only half its wounds."
            return Caption(label="Court the lords", hint=hint, likely=likely)
        saved = counted(climbing.spared(look.state, self.respite), "wound")
        if self.respite == "tend":
            return Caption(
                label="Tend the dragons",
                hint=f"They and their riders heal in full, which mends {saved} more.",
                likely=likely,
            )
        return Caption(
            label="Raise fresh levies",
            hint=f"Armies and leaders heal in full, which mends {saved} more.",
            likely=likely,
        )

    def apply(self, play: Play) -> None:
        climbing.go_on(play, self.respite)
