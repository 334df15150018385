"""The DM brings on a pack's places and perils."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Caption, Choice, Id, Line, about
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.actions.base import DmAction
from wyrmtable.games.why_dragon.actions.dm import FrameScene
from wyrmtable.games.why_dragon.pack import Peril
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import spotlight
from wyrmtable.games.why_dragon.rules.hunters import in_hunt, least_spotlight
from wyrmtable.games.why_dragon.state import Look, Play


class GoToPlace(DmAction):
    """Begin the next scene in a prepared place."""

    ID = "go_to_place"
    LABEL = "Go to a prepared place"
    PANEL = "places"

    place: Line

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(place.name) for place in content.every_place(look)]

    def guard(self, look: Look) -> str | None:
        if content.place_named(look, self.place) is None:
            return "There is no prepared place of that name."
        return FrameScene().guard(look)

    def _found(self, look: Look) -> str:
        place = content.place_named(look, self.place)
        return filled(look.state, place.text, place=place.name) if place else ""

    def caption(self, look: Look) -> Caption:
        return Caption(label=self.place, hint=self._found(look))

    def carry_out(self, play: Play) -> None:
        FrameScene(self.place, self._found(play)).carry_out(play)


def _perils(look: Look, place: str) -> list[Peril]:
    prepared = content.place_named(look, place)
    return prepared.perils if prepared else content.perils_anywhere(look)


class PosePeril(DmAction):
    """Put a prepared peril to a Hunter. Call for a roll once they have said what they do."""

    ID = "pose_peril"
    LABEL = "Bring on a peril"
    PANEL = "perils"
    ASKS = ("hunter",)

    peril: Annotated[int, Meta(ge=0)]
    hunter: Annotated[Id, about("Who meets it?")]
    place: Line = ""
    """Empty for a peril that suits any place."""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        if hunter := least_spotlight(look):
            here = [look.state.place] if content.place_named(look, look.state.place) else []
            for place in (*here, ""):
                yield from (cls(at, hunter.id, place) for at in range(len(_perils(look, place))))

    def guard(self, look: Look) -> str | None:
        if self.place not in ("", look.state.place):
            return "The Hunters have left that place."
        if self.peril >= len(_perils(look, self.place)):
            return "There is no such peril here."
        return None if look.state.hunter(self.hunter).in_hunt else "That Hunter has left the hunt."

    def caption(self, look: Look) -> Caption:
        peril = _perils(look, self.place)[self.peril]
        return Caption(
            label=f"{self.place or 'Anywhere'}: a danger to {peril.danger.title()}",
            hint=filled(look.state, peril.text),
            choices={"hunter": [Choice(hunter.id, hunter.name) for hunter in in_hunt(look)]},
        )

    def carry_out(self, play: Play) -> None:
        hunter = play.state.hunter(self.hunter)
        play.tell(filled(play.state, _perils(play, self.place)[self.peril].text, hunter))
        if spotlight.is_tracked(play) and hunter.active:
            spotlight.give(play, hunter)
