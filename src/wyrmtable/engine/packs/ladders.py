"""A ladder: a run of a pack's encounters, one dealt for each rung, with what they cost carried on."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, Protocol, TypeVar

from msgspec import Meta, Struct

from wyrmtable.engine.actions import Action
from wyrmtable.engine.dealing import deal, freshest
from wyrmtable.engine.packs.declaration import repeated_names
from wyrmtable.engine.packs.model import Finding, Opening
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.schema.fields import Emblem, Line, Name, about
from wyrmtable.engine.state import S

MOST_RUNGS = 12

LegResult = Literal["won", "escaped", "lost"]
ClimbOutcome = Literal["victory", "defeat", "draw"]


class Encounter(Protocol):
    """A game's fight or battle, as its pack has it."""

    title: str
    emblem: Emblem


Plan = TypeVar("Plan", bound=Encounter)


class LadderRung(Struct, kw_only=True, forbid_unknown_fields=True):
    """Players read its title and its lesson from the start, and nothing of its deck."""

    title: Name
    lesson: Annotated[Line, about("What it teaches")] = ""
    deck: Annotated[list[Annotated[str, Meta(max_length=80)]], Meta(max_length=60)] = []
    """The titles of the encounters that it is dealt from."""


Rungs = Annotated[list[LadderRung], Meta(max_length=MOST_RUNGS)]


class Leg(Struct):
    """The encounter that was dealt for one rung."""

    title: str
    emblem: Emblem = ""
    result: LegResult | None = None
    account: str = ""
    rounds: int = 0


class Climb(Struct):
    """How far a table has come up its pack's ladder."""

    legs: list[Leg] = []
    party: list[str] = []
    """Whose ladder it is, in a game that cannot tell them from their allies otherwise."""
    respites: list[str] = []
    """What was chosen between rungs."""
    outcome: ClimbOutcome | None = None
    ending: list[str] = []
    """The verdict, and then the epilogue."""

    @property
    def is_between(self) -> bool:
        return self.outcome is None and bool(self.legs) and self.legs[-1].result is not None

    @property
    def rounds(self) -> int:
        return sum(leg.rounds for leg in self.legs)

    @property
    def passed(self) -> int:
        return sum(leg.result in ("won", "escaped") for leg in self.legs)

    def recap(self) -> list[str]:
        return [*self.ending, *(f"{leg.title}: {leg.account}" for leg in self.legs if leg.account)]


class RungView(Struct):
    title: str
    lesson: str
    leg: Leg | None


class ClimbView(Struct):
    rungs: list[RungView]
    at: int
    """The rung that is being fought, or is next, from 0."""
    outcome: str
    ending: list[str]
    closing: str = ""
    """The last words of the rung that has just been cleared."""


def view_of_climb(climb: Climb | None, rungs: Sequence[LadderRung], closing: str = "") -> ClimbView | None:
    if climb is None:
        return None
    legs = dict(enumerate(climb.legs))
    shown = [RungView(rung.title, rung.lesson, legs.get(at)) for at, rung in enumerate(rungs)]
    at = len(legs) if climb.is_between else len(legs) - 1
    return ClimbView(shown, at, climb.outcome or "", climb.ending, closing)


def deal_rung(play: Play[Any], climb: Climb, rungs: Sequence[LadderRung], plans: Mapping[str, Plan]) -> Plan:
    """Announces the next rung, deals its encounter, and adds that to the climb."""
    at = len(climb.legs)
    rung = rungs[at]
    lesson = f" {rung.lesson.strip()}".rstrip()
    play.tell(
        f"Rung {at + 1} of {len(rungs)}: {rung.title}.{lesson}", "rule", effect="unveil" if at else None
    )
    plan = plans[deal(play, "rung", [title for title in rung.deck if title in plans])]
    climb.legs.append(Leg(plan.title, plan.emblem))
    return plan


def end_climb(play: Play[Any], climb: Climb, outcome: ClimbOutcome, verdict: str, *epilogue: str) -> None:
    climb.outcome, climb.ending = outcome, [verdict, *epilogue]
    play.tell(verdict, effect="victory" if outcome == "victory" else "defeat")
    play.tell(" ".join(epilogue))


class NextRung(Action[S]):
    """Goes on from a cleared rung. A game's subclass adds the choice of `respite`, and what each does."""

    ID = "take_respite"
    LABEL = "Go on to the next rung"
    CONSULTS_SECRET = True
    LONE_TABLE_ONLY = True

    @classmethod
    def climb(cls, look: Look[S]) -> Climb | None:
        raise NotImplementedError

    @classmethod
    def why_unavailable(cls, look: Look[S]) -> str | None:
        climb = cls.climb(look)
        return None if climb and climb.is_between else "There is no rung to go on to."


def ladder_openings(rungs: Sequence[LadderRung]) -> list[Opening]:
    """The ladder, if the pack has one."""
    return [Opening("The ladder", {"ladder": True}, ("rungs",))] if rungs else []


def can_climb(rungs: Sequence[LadderRung], known: Container[str]) -> bool:
    return bool(rungs) and all(any(title in known for title in rung.deck) for rung in rungs)


def fresh_line(look: Look[Any], lines: Sequence[str], turn: int) -> str:
    """One of the freshest. No die picks it, so a seeded game goes the same way told or untold."""
    fresh = freshest(look, lines)
    return fresh[turn % len(fresh)]


def review_rungs(rungs: Sequence[LadderRung], known: Container[str], noun: str) -> Iterator[Finding]:
    yield from repeated_names(("rungs",), (rung.title for rung in rungs), "title")
    for at, rung in enumerate(rungs):
        if not rung.deck:
            yield Finding(("rungs", at, "deck"), f"A rung needs at least one {noun} to be dealt from.")
        for place, title in enumerate(rung.deck):
            if title not in known:
                yield Finding(("rungs", at, "deck", place), f"The pack has no {noun} called “{title}”.")
