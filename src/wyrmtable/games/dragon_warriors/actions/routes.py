"""Choosing a way at a fork, and the Host's jump to any scene."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Caption, Choice, about
from wyrmtable.games.dragon_warriors.actions.common import SCENES, UNSETTLED, HostAction
from wyrmtable.games.dragon_warriors.rules import adventure, course, delving, draws
from wyrmtable.games.dragon_warriors.scenes import MOST_SCENES, MOST_WAYS
from wyrmtable.games.dragon_warriors.state import Draw, Expedition, Look, Play
from wyrmtable.games.dragon_warriors.views.fork import way_odds, way_view


class ChooseWay(Action[Expedition]):
    """Choose a way at a fork, counting from 0. A player's choice is a vote, and the Host's decides.

    With no Host, the party goes once most of the players agree, or all have voted.
    """

    ID = "choose_way"
    LABEL = "Choose a way"
    CONSULTS_SECRET = True

    way: Annotated[int, Meta(ge=0, lt=MOST_WAYS)]
    scene: Annotated[int, Meta(ge=0)] = 0
    """The scene's number, if it is given, so that a late tap does not choose at the next fork."""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if course.fork(look.state) else "There is no choice of ways here."

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(at, look.state.progress.number) for at in range(len(course.fork(look.state)))]

    def guard(self, look: Look) -> str | None:
        if self.scene not in (0, look.state.progress.number):
            return "The party has moved on since then."
        if self.way >= len(course.fork(look.state)):
            return "There is no such way."
        return course.why_closed(look.state, self.way)

    def caption(self, look: Look) -> Caption:
        way = way_view(look, self.way)
        price, met = way.terms, ""
        profession = course.fork(look.state)[self.way].profession
        if look.room.solo and profession and price and not way.why_closed:
            # A need that the party meets costs nothing. It is the first of the terms.
            price, met = price.partition(". ")[2], f"Open to your {profession.title()}"
        hints = [
            met,
            way.stakes,
            f"Leads to {way.leads_to}" if way.leads_to else "",
            f"Wanted by {', '.join(way.votes)}" if way.votes else "",
        ]
        return Caption(
            label=way.label,
            price=price,
            odds=way_odds(look, self.way),
            hint=". ".join(filter(None, hints)),
            likely=look.is_referee and course.favourite(look) == self.way,
        )

    def apply(self, play: Play) -> None:
        if play.is_referee:
            delving.take_way(play, self.way)
            return
        votes = play.state.progress.votes
        if votes.get(play.seat.id) != self.way:
            votes.pop(play.seat.id, None)
            votes[play.seat.id] = self.way
            if not play.room.solo or course.agreed(play) is None:
                play.tell(f"{play.seat.name} votes: {course.fork(play.state)[self.way].label}", "rule")
        if play.state.progress.delve and play.room.solo and course.agreed(play) == self.way:
            # Choosing the risk is the decision, so the chooser's card is turned without another tap.
            delving.take_way(play, self.way)
            for draw in [draw for draw in play.state.open(Draw) if play.plays(draw.character)]:
                draws.make(play, play.chance, draw)


class GoToScene(HostAction):
    """Take the party to any of the adventure's scenes, counting from 0, whatever stands in the way."""

    ID = "go_to_scene"
    LABEL = "Go to a scene"
    PANEL = SCENES
    ASKS = ("scene", "afresh")
    CONSULTS_SECRET = True

    scene: Annotated[int, Meta(ge=0, lt=MOST_SCENES)]
    afresh: Annotated[
        bool, about("Play it afresh", "Even if it has been passed. Treasure is found only once.")
    ] = False

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if not course.scenes_of(look.state) or look.state.progress.delve:
            return "There is no scene to go to."
        return None if course.is_idle(look.state) else UNSETTLED

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(course.onward(look.state) or 0)]

    def guard(self, look: Look) -> str | None:
        return None if course.scene_at(look.state, self.scene) else "The adventure has no such scene."

    def caption(self, look: Look) -> Caption:
        visits = look.state.progress.visits
        scenes = enumerate(course.scenes_of(look.state))
        return Caption(
            choices={
                "scene": [Choice(at, one.title, "Visited" if at in visits else "") for at, one in scenes]
            }
        )

    def apply(self, play: Play) -> None:
        adventure.enter(play, self.scene, afresh=self.afresh)
