"""Between two rungs of a ladder."""

from collections.abc import Iterable
from typing import Self, get_args

from wyrmtable.engine import Action, Caption
from wyrmtable.games.reign.actions.muster import takes_part
from wyrmtable.games.reign.rules import climbing
from wyrmtable.games.reign.state import Look, Play, Reign


class TakeRespite(Action[Reign]):
    """Go on to a ladder's next rung, after a week in which you `rest`, `drill` or `hire` a sword."""

    ID = "take_respite"
    LABEL = "Go on to the next rung"
    CONSULTS_SECRET = True
    LONE_TABLE_ONLY = True

    respite: climbing.Respite = "rest"

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        climb = look.state.climb
        return None if climb and climb.is_between else "There is no rung to go on to."

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(respite) for respite in get_args(climbing.Respite)]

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
        if self.respite == "drill":
            hint = f"+{climbing.DRILL.value} to every roll in the next fight."
            return Caption(label="Drill for a week", hint=hint, price=once)
        if self.respite == "hire":
            return Caption(label="Hire a sword", hint="An ally for the next fight.", price=once)
        if not any(fighter.wounds for fighter in climbing.survivors(look.state)):
            return Caption(label="Rest, and ride on", hint="There is no wound to mend.", likely=True)
        return Caption(label="Rest with a healer", hint=f"Mends {climbing.REST_HEALS} Health.", likely=True)

    def apply(self, play: Play) -> None:
        climbing.go_on(play, self.respite)
