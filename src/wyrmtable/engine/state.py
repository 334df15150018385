"""What every game's state has: rulings, open questions, and who controls whom."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from wyrmtable.engine.events import Audience
from wyrmtable.engine.schema.fields import Image


class Question(Struct, kw_only=True, tag=True, tag_field="type"):
    """Something that play waits on. A subclass's name is stored in saves, so renaming one is a migration."""

    id: str = ""
    revision: int = 0
    held_until: float = 0.0
    """When a pause for reactions ends. The table looks again then."""
    audience: Audience | None = None
    """Who may know that it is open, if not everyone."""


R = TypeVar("R", bound=Struct)
Q = TypeVar("Q", bound=Question)
Kind = TypeVar("Kind", bound=Question)


class GameState(Struct, Generic[R, Q], kw_only=True):
    rulings: R
    questions: list[Q] = []
    """A stack: the last is the most pressing."""
    control: dict[str, str] = {}
    """Character to seat, or to the autopilot. A character that is not listed is the referee's."""
    counters: dict[str, int] = {}
    portraits: dict[str, Image] = {}
    """By the id of someone in the cast. Whoever knows of them sees it."""
    met: list[int] = []
    """Fingerprints of the content that has been shown, the latest last."""

    @property
    def characters(self) -> Iterable[Any]:
        """Every character, hidden ones included. A game narrows the type to its own."""
        raise NotImplementedError

    @property
    def next_change(self) -> float | None:
        """When time alone will next give `Game.advance` something to do, such as healing a wound."""
        return None

    def count(self, kind: str) -> int:
        """Each kind counts apart, so that a public id never tells how many secret things exist."""
        self.counters[kind] = number = self.counters.get(kind, 0) + 1
        return number

    def new_id(self, kind: str) -> str:
        return f"{kind}-{self.count(kind)}"

    def ask(self, question: Q) -> None:
        question.id = self.new_id(type(question).__name__.lower())
        self.questions.append(question)

    def revise(self, question: Question) -> None:
        """Makes answers to the question as it stood stale."""
        question.revision = self.count(f"{type(question).__name__.lower()} revision")

    def drop(self, question: Question) -> None:
        self.questions = [other for other in self.questions if other is not question]

    def open(self, kind: type[Kind]) -> list[Kind]:
        return [question for question in self.questions if isinstance(question, kind)]

    def latest(self, kind: type[Kind]) -> Kind | None:
        for question in reversed(self.questions):
            if isinstance(question, kind):
                return question
        return None


AnyState = GameState[Any, Any]
S = TypeVar("S", bound=AnyState)
