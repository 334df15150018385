"""Between two rungs of a ladder."""

from collections.abc import Iterable
from typing import Self, get_args

from wyrmtable.engine import Caption
from wyrmtable.engine.packs.ladders import Climb, NextRung
from wyrmtable.games.reign.actions.muster import takes_part
from wyrmtable.games.reign.content import pack_of
from wyrmtable.games.reign.rules import climbing
from wyrmtable.games.reign.state import Look, Play, Reign

_SLIGHT = 1


class TakeRespite(NextRung[Reign]):
    """Go on to a ladder's next rung, after a week in which you `rest`, `drill` or `hire` a sword."""

    respite: climbing.Respite = "rest"

    @classmethod
    def climb(cls, look: Look) -> Climb | None:
        return look.state.climb

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(respite) for respite in get_args(climbing.Respite)]

    @classmethod
    def advised(cls, look: Look) -> Self:
        """The sword is kept for the last rung, and drill for a week with little to mend."""
        climb = look.state.climb
        assert climb is not None
        worst = max((fighter.wounds for fighter in climbing.survivors(look.state)), default=0)
        rungs_left = len(pack_of(look).rungs) - len(climb.legs)
        wanted = {"hire": rungs_left == 1, "drill": not worst or (rungs_left <= 2 and worst <= _SLIGHT)}
        open_now = (one for one in (cls("hire"), cls("drill")) if wanted[one.respite] and not one.guard(look))
        return next(open_now, cls("rest"))

    def permits(self, look: Look) -> bool:
        return takes_part(look) or any(look.plays(who.id) for who in climbing.party(look.state))

    def guard(self, look: Look) -> str | None:
        climb = look.state.climb
        if self.respite == "rest" or climb is None:
            return None
        if self.respite in climb.respites:
            return "That can be done only once on a ladder."
        fit = any(not fighter.felled for fighter in climbing.survivors(look.state))
        return None if fit else "At 0 Health, there is nothing for it but rest."

    def caption(self, look: Look) -> Caption:
        once = "Once on a ladder, and no healing"
        likely = self == self.advised(look)
        if self.respite == "drill":
            hint = f"+{climbing.DRILL.value} to every roll in the next fight."
            return Caption(label="Drill for a week", hint=hint, price=once, likely=likely)
        if self.respite == "hire":
            return Caption(
                label="Hire a sword", hint="An ally for the next fight.", price=once, likely=likely
            )
        if not any(fighter.wounds for fighter in climbing.survivors(look.state)):
            return Caption(label="Rest, and ride on", hint="There is no wound to mend.", likely=likely)
        return Caption(label="Rest with a healer", hint=f"Mends {climbing.REST_HEALS} Health.", likely=likely)

    def apply(self, play: Play) -> None:
        climbing.go_on(play, self.respite)
