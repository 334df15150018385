"""The game's own rules for Hunters coming and going."""

from types import MappingProxyType
from typing import Annotated

from msgspec import Meta

from wyrmtable.engine import Characters, Sheet, file_of, signed
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.rules.hunters import rise, why_over
from wyrmtable.games.why_dragon.rules.mechanics import CONSUMED
from wyrmtable.games.why_dragon.sheet import MOST_HUNTERS, STATS, Hunter, HunterSheet
from wyrmtable.games.why_dragon.state import Crossroads, Hunt, Look, Play, Roll
from wyrmtable.games.why_dragon.view import HunterView


@file_of(Hunter)
class HunterFile(Sheet[Hunter], kw_only=True):
    pyre: Annotated[int, Meta(ge=0, lt=CONSUMED)] = 0


class Hunters(Characters[Hunt, Hunter]):
    noun = "Hunter"
    plural = "Hunters"
    most = MOST_HUNTERS
    sheet = HunterSheet
    file = HunterFile
    card = HunterView
    ready_made = MappingProxyType({hunter.name: hunter for hunter in READY_MADE.hunters})

    def place(self, play: Play, character: Hunter) -> None:
        hunt = play.state
        character.goal = character.goal.strip()
        # A latecomer is owed the next turn in the spotlight, not every turn that they missed.
        character.rolls = min((other.rolls for other in hunt.hunters if other.in_hunt), default=0)
        hunt.hunters.append(character)
        if crossroads := hunt.latest(Crossroads):
            hunt.drop(crossroads)

    def welcome(self, play: Play, character: Hunter) -> None:
        play.tell(f"{character.title} joins the hunt, for {character.named_goal}.")
        play.quote(character.name, character.why)

    def bring(self, play: Play, file: Sheet[Hunter]) -> None:
        """Whoever arrives is in action, so one who left as Ash rises."""
        before = {hunter.id: HunterFile.of(play, hunter) for hunter in play.state.hunters}
        super().bring(play, file)
        for hunter in play.state.hunters:
            if before.get(hunter.id) != HunterFile.of(play, hunter):
                rise(play, hunter)

    def why_not_join(self, look: Look, character: Hunter) -> str | None:
        return why_over(look)

    def may_replace(self, look: Look, stand_in: Hunter) -> bool:
        """Not once the hunt has marked it, or a file would wipe out its Pyre."""
        hunt = look.state
        marked = stand_in.pyre or stand_in.xp or stand_in.bellowed or stand_in.relinquished
        return hunt.hunting and stand_in.active and not marked and not hunt.latest(Roll)

    def can_travel(self, character: Hunter) -> bool:
        return not (character.consumed or character.is_dead)

    def figures(self, look: Look, character: Hunter) -> dict[str, str]:
        return {"Total": signed(sum(map(character.stat, STATS)))}


HUNTERS = Hunters()
