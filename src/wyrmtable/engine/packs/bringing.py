"""A referee brings on what a pack has prepared. Only they are offered it, since its names are secrets."""

from collections.abc import Container, Mapping
from typing import ClassVar, Generic, TypeVar

from wyrmtable.engine.actions import Action
from wyrmtable.engine.play import Look
from wyrmtable.engine.state import S

Plan = TypeVar("Plan")


class BringEncounter(Action[S], Generic[S, Plan]):
    """Lays out one of the pack's encounters, at a muster or once the last is over."""

    BY = "referee"
    GRAVE = True
    CONSULTS_SECRET = True
    NOUN: ClassVar[str]
    """The game's word for an encounter."""
    UNDER_WAY: ClassVar[str]

    @classmethod
    def stage(cls, look: Look[S]) -> str:
        """“muster”, “over”, or anything else while one is being fought."""
        raise NotImplementedError

    @classmethod
    def plans(cls, look: Look[S]) -> Mapping[str, Plan]:
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    def objection(self, look: Look[S], plan: Plan) -> str | None:
        return None

    @classmethod
    def why_unavailable(cls, look: Look[S]) -> str | None:
        stage = cls.stage(look)
        if stage == "over" and look.room.in_campaign:
            return f"A campaign’s next {cls.NOUN} has a table of its own."
        return None if stage in ("muster", "over") else cls.UNDER_WAY

    def guard(self, look: Look[S]) -> str | None:
        plan = self.plans(look).get(self.title)
        return f"This table’s pack has no such {self.NOUN}." if plan is None else self.objection(look, plan)


class BringHeldBack(Action[S]):
    """Brings on some of those whom an encounter has held back."""

    BY = "referee"
    CONSULTS_SECRET = True

    @classmethod
    def waiting(cls, look: Look[S]) -> Container[str]:
        """Their places in the encounter's list, from “1”."""
        raise NotImplementedError

    @property
    def place(self) -> str:
        raise NotImplementedError

    def objection(self, look: Look[S]) -> str | None:
        return None

    def guard(self, look: Look[S]) -> str | None:
        return (
            self.objection(look) if self.place in self.waiting(look) else "They are not waiting to come on."
        )
