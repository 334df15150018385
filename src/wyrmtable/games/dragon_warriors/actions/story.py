"""Leading an adventure from its first scene to the ranks that it earns."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from wyrmtable.engine import Action, Caption, Id, Name, Words, about, listed
from wyrmtable.games.dragon_warriors.actions.common import (
    MANAGE,
    SCENES,
    UNSETTLED,
    HostAction,
    Lead,
)
from wyrmtable.games.dragon_warriors.content import ADVENTURES, CAMPAIGN
from wyrmtable.games.dragon_warriors.rules import adventure, course, delving, library, scores
from wyrmtable.games.dragon_warriors.rules.ranks import raise_rank
from wyrmtable.games.dragon_warriors.scenes import MOST_SCENES, Adventure, Modifier, Scene
from wyrmtable.games.dragon_warriors.sheet import HIGHEST_RANK, Combatant
from wyrmtable.games.dragon_warriors.state import Expedition, Look, Outcome, Play

Gain = Annotated[int, Meta(ge=0, le=10)]


def _on_offer(look: Look) -> list[Adventure]:
    """A pack's later adventures are secrets, so with no Host they come in order."""
    state, written = look.state, library.adventures(library.pack_of(look))
    if look.is_referee:
        return written
    if state.adventure is None:
        return [] if state.planned else written[:1]
    last = next((at for at, one in enumerate(written) if one.title == state.adventure.title), -1)
    return written[: last + 2][::-1]


def _delves_on_offer(look: Look) -> list[Adventure]:
    """With no Host: the one last played, or else the first of a pack that has no adventure still to come."""
    state, pack = look.state, library.pack_of(look)
    delves = [one.undealt for one in library.delves(pack)]
    if look.is_referee:
        return delves
    if delve := state.progress.delve:
        return [library.deck_of(look, delve.deck).undealt]
    if library.has_own_adventures(look) and library.adventures(pack)[-1] not in _on_offer(look):
        return []
    return delves[:1]


def _hides_a_fork(state: Expedition) -> bool:
    """Skipping a scene that ends in a fork leads only as far as the fork."""
    scene = course.scene_of(state)
    return scene is not None and bool(scene.choices) and not scene.ending and state.progress.stage == "told"


class Begin(Lead):
    """Set out: on the `planned` adventure, on another by its key or title, or on the Host's `own`."""

    ID = "begin"
    LABEL = "Begin"

    adventure: Name = "barrow"

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        planned = look.state.planned
        delves = [cls(one.title) for one in _delves_on_offer(look) if one != planned]
        if look.state.progress.delve:
            yield from delves
        if library.has_own_adventures(look):
            if planned:
                yield cls("planned")
            yield from (
                cls(one.title) for one in _on_offer(look) if not planned or one.title != planned.title
            )
        else:
            yield cls("planned") if planned else cls("barrow")
            yield cls("barrow" if planned == ADVENTURES["bell"] else "bell")
            if planned and library.delve_planned(look, planned):
                yield cls("barrow")
        if not look.state.progress.delve:
            yield from delves
        if not look.room.solo:
            yield cls("own")

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.room.in_campaign and look.state.phase == "over":
            return "In a campaign, the next adventure has a table of its own."
        return "The party is on an adventure already." if look.state.phase == "adventure" else None

    def _chosen(self, look: Look) -> Adventure | None:
        if self.adventure == "own":
            return Adventure(title=f"Adventure {look.state.adventures + 1}")
        if self.adventure == "planned":
            return look.state.planned
        found = library.adventure_called(library.pack_of(look), self.adventure)
        return found if found in (*_on_offer(look), *_delves_on_offer(look), *CAMPAIGN) else None

    def guard(self, look: Look) -> str | None:
        state = look.state
        if self._chosen(look) is None:
            return (
                "No adventure has been planned."
                if self.adventure == "planned"
                else "There is no such adventure."
            )
        if self.adventure == "own" and look.room.solo:
            return "That needs a person as Host."
        if not state.party or (state.phase == "over" and all(one.dead for one in state.party)):
            return "The party needs an adventurer first."
        return UNSETTLED if state.questions else None

    def reveals_secret(self, look: Look) -> bool:
        return self.adventure != "own"

    def caption(self, look: Look) -> Caption:
        chosen = self._chosen(look)
        # A Host whose party has won all that is written is led to something new.
        spent = look.state.planned_was_won and look.state.phase == "muster"
        improvises = spent and look.is_referee and not look.room.solo
        if chosen is None or self.adventure == "own":
            return Caption(
                label="Begin an adventure of your own",
                hint="You set the scenes, tasks and foes.",
                likely=improvises and bool(look.state.party),
            )
        ready = look.is_referee or any(map(look.is_seat, look.state.control.values()))
        first = look.state.phase == "muster" and self == next(iter(self.candidates(look)))
        return Caption(
            label=f"Begin {chosen.title}{' again' if spent and self.adventure == 'planned' else ''}",
            hint=chosen.hook,
            price=delving.warning(look) if library.delve_planned(look, chosen) else "",
            likely=first and ready and not improvises and bool(look.state.party),
        )

    def apply(self, play: Play) -> None:
        chosen = self._chosen(play)
        assert chosen is not None
        delving.begin(play, chosen)


class PlayScene(HostAction):
    """Ask for the scene's draws, or start its fight. The modifier is added to the scene's own."""

    ID = "play_scene"
    LABEL = "Play the scene"

    modifier: Modifier = 0

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.progress.stage != "told" or course.scene_of(look.state) is None:
            return "No scene is waiting to be played."
        return None if course.is_idle(look.state) else UNSETTLED

    def reveals_secret(self, look: Look) -> bool:
        """Its foes come on, or else a scene with no task tells its outcome at once."""
        scene = course.scene_of(look.state)
        return scene is not None and (bool(scene.foes) or scene.task is None)

    def caption(self, look: Look) -> Caption:
        scene = course.scene_of(look.state)
        assert scene is not None
        label = "Begin the fight" if scene.foes else ""
        if scene.task:
            score = "STEALTH" if scene.task == "stealth" else scores.CHARACTERISTICS[scene.task]
            label = f"Ask {'everyone' if scene.who == 'all' else 'the best of them'} for {score}"
        written = f"Written as {abs(scene.modifier)} {'harder' if scene.modifier > 0 else 'easier'}"
        hint = written if scene.modifier else listed(dict.fromkeys(scene.foes))
        return Caption(label=label, hint=hint, likely=not course.ending_due(look.state))

    def apply(self, play: Play) -> None:
        scene = course.scene_of(play.state)
        assert scene is not None
        adventure.spring(play, scene, scene.modifier + self.modifier)


class NextScene(Lead):
    """Go on to the adventure's next scene."""

    ID = "next_scene"
    LABEL = "Press on"
    CONSULTS_SECRET = True

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        state = look.state
        if course.onward(state) is None and not _hides_a_fork(state):
            return "Choose one of the ways on." if course.open_ways(state) else "There is no further scene."
        return None if course.is_idle(state) else UNSETTLED

    def caption(self, look: Look) -> Caption:
        state = look.state
        done, scene = state.progress.stage == "done", course.scene_at(state, course.onward(state))
        return Caption(
            label="" if done else "Skip this scene",
            hint=f"Next: {scene.title}" if scene and look.is_referee else "",
            likely=done and not course.ending_due(state),
            grave=not done,
        )

    def apply(self, play: Play) -> None:
        if _hides_a_fork(play.state):
            play.state.progress.stage = "done"
            play.tell("There is a choice of ways.", "rule")
        else:
            adventure.press_on(play)


class SetScene(HostAction):
    """Tell a scene of your own. One that is told but not yet played waits until after it."""

    ID = "set_scene"
    LABEL = "Set a scene"
    PANEL = SCENES
    ASKS = ("title", "text")

    title: Name = "On the road"
    text: Annotated[Words, about("What they see")] = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.adventure and len(look.state.adventure.scenes) >= MOST_SCENES:
            return f"An adventure holds {MOST_SCENES} scenes."
        return None if course.is_idle(look.state) else "Set a scene during an adventure, between fights."

    def caption(self, look: Look) -> Caption:
        scene = course.scene_of(look.state)
        if scene and look.state.progress.stage == "told":
            return Caption(hint=f"“{scene.title}” waits until you press on.")
        return Caption()

    def apply(self, play: Play) -> None:
        adventure.set_aside(play, Scene(title=self.title, text=self.text))


class EndAdventure(Action[Expedition]):
    """End the adventure. Kings go back to the deck; wounds and ranks stay.

    It is the Host's to do. With no Host, a player may turn back at a fork, on coming round to a scene
    again, or where a Host has left an adventure of their own.
    """

    ID = "end_adventure"
    LABEL = "End the adventure"
    PANEL = SCENES
    GRAVE = True

    outcome: Outcome
    words: Words = ""

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return course.ending_due(look.state) is not None or adventure.may_turn_back(look)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls("victory"), cls("defeat"), cls("fled")]

    def permits(self, look: Look) -> bool:
        return look.is_referee or (self.outcome == "fled" and adventure.may_turn_back(look))

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.phase != "adventure":
            return "There is no adventure to end."
        return None if course.is_idle(look.state) else UNSETTLED

    def caption(self, look: Look) -> Caption:
        if not look.is_referee:
            return Caption(label="Turn back", hint="Ends the adventure, with no rank gained")
        state = look.state
        written = state.adventure is not None and bool(state.adventure.hook)
        return Caption(
            label=f"End in {'flight' if self.outcome == 'fled' else self.outcome}",
            likely=course.ending_due(state) == self.outcome and (written or self.outcome != "victory"),
        )

    def apply(self, play: Play) -> None:
        play.quote("The Host" if play.is_referee else play.seat.name, self.words)
        adventure.finish(play, self.outcome)


class Rest(Lead):
    """Rest the living, restoring HP and magic. With no Host, that is only between adventures."""

    ID = "rest"
    LABEL = "Rest the party"

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        weary = any(one.hp < one.full_hp and not one.dead for one in look.state.party)
        owed = look.state.phase == "over" and not look.state.progress.rested
        return [cls()] if weary or owed else []

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        if look.state.phase == "adventure" and not look.is_referee:
            return "Rest comes after the adventure."
        owed = look.state.phase == "over" and not look.state.progress.rested
        if look.room.in_campaign and not (look.is_referee or owed):
            return "In a campaign, wounds heal with the days between adventures."
        return UNSETTLED if look.state.fight or look.state.questions else None

    def caption(self, look: Look) -> Caption:
        return Caption(likely=look.state.phase == "over" and not look.state.progress.rested)

    def apply(self, play: Play) -> None:
        adventure.rest(play)


class Dawn(HostAction):
    """Let a night pass: magic returns, and wounds stay."""

    ID = "dawn"
    LABEL = "Dawn comes"
    PANEL = SCENES

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        drained = any(one.fatigued or one.magic_points < one.full_magic for one in look.state.party)
        return [cls()] if drained and course.is_idle(look.state) else []

    def apply(self, play: Play) -> None:
        adventure.dawn(play)


class GiveRank(HostAction):
    """Raise an adventurer's rank, with whatever gains you choose."""

    ID = "give_rank"
    LABEL = "Give a rank"
    PANEL = MANAGE
    ASKS = ("hp", "attack", "defence", "magical_attack", "magical_defence", "evasion", "magic_points")

    target: Id
    hp: Annotated[Gain, about("Health Points")] = 0
    attack: Annotated[Gain, about("ATTACK")] = 0
    defence: Annotated[Gain, about("DEFENCE")] = 0
    magical_attack: Annotated[Gain, about("MAGICAL ATTACK")] = 0
    magical_defence: Annotated[Gain, about("MAGICAL DEFENCE")] = 0
    evasion: Annotated[Gain, about("EVASION")] = 0
    magic_points: Annotated[Gain, about("Magic Points")] = 0

    @classmethod
    def suggested_for(cls, one: Combatant) -> Self:
        return cls(one.id, **scores.rank_gains(one.profession, one.rank + 1))

    @classmethod
    def is_pressing(cls, look: Look) -> set[str]:
        return {one.id for one in look.state.party if one.owed_rank}

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return (
            [] if look.state.fight else [cls.suggested_for(one) for one in look.state.party if not one.dead]
        )

    @property
    def subject(self) -> str:
        return self.target

    def guard(self, look: Look) -> str | None:
        one = look.state.get(self.target)
        if one.is_foe or one.dead:
            return "Only a living adventurer gains ranks."
        return f"Rank {HIGHEST_RANK} is the highest." if one.rank >= HIGHEST_RANK else None

    def caption(self, look: Look) -> Caption:
        one = look.state.get(self.target)
        return Caption(label=f"Raise {one.name} to rank {one.rank + 1}", likely=one.owed_rank)

    def apply(self, play: Play) -> None:
        raise_rank(play, play.state.get(self.target), {name: getattr(self, name) for name in self.ASKS})
