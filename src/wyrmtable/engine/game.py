"""What a game is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar, Generic

from msgspec import Struct

from wyrmtable.engine.actions import Action
from wyrmtable.engine.characters.declaration import NOBODY, policies
from wyrmtable.engine.characters.lending import Lending
from wyrmtable.engine.characters.lifecycle import Characters
from wyrmtable.engine.characters.lookup import known
from wyrmtable.engine.characters.roster import Roster
from wyrmtable.engine.odds import OddsQuestion
from wyrmtable.engine.packs.declaration import Packs
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.engine.state import S
from wyrmtable.engine.summary import Summary, of_plain_sections

Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Persona(Struct, frozen=True):
    """Someone in the cast: a character, or anything else that can be played."""

    id: str
    name: str
    playable: bool = True
    """Whether a player may take it while nobody else has."""


class Awaited(Struct, frozen=True):
    who: str
    """A character's id, a seat's id, or `REFEREE`."""
    task: str
    """Completes "Waiting for Orm to …"."""


class EditableRecord(Struct):
    """A record in the state whose listed fields can be corrected, within their declared bounds."""

    id: str
    name: str
    record: Struct
    fields: tuple[str, ...]
    secret: bool = False
    group: str = ""
    """A heading that sets it apart from the characters, such as "Spells"."""


class Result(Struct):
    """How a game ended. `victory` is the players' or the first side's."""

    outcome: str
    length: int
    deaths: int
    figures: dict[str, float] = {}


class Game(ABC, Generic[S]):
    """A game's package also holds its texts and its paper; see `about` and `characters.paper`."""

    id: ClassVar[str]
    rulings: ClassVar[type[Struct]]
    scenario: ClassVar[type[Struct]]
    """What can be laid out before play. Its defaults are the ready-made scenario."""
    file_rulings: ClassVar[Mapping[str, Any]] = {}
    """What a scenario file or a save gets for rulings that it leaves out, where released ones had none."""
    file_layout: ClassVar[Mapping[str, Any]] = {}
    """What a scenario file gets for keys that it leaves out, where released files got another default."""
    solo_layout: ClassVar[Mapping[str, Any]] = {}
    """Keys of the scenario for solo play that has asked for nothing in particular."""
    view_type: ClassVar[type[Struct]]
    odds_questions: ClassVar[tuple[type[OddsQuestion], ...]]
    outcomes: ClassVar[tuple[str, ...]] = ("victory", "defeat")
    odds_labels: ClassVar[Mapping[str, str]] = {}
    """What to call the outcomes in an offer's odds, where their own names do not read well."""
    length_unit: ClassVar[str] = "rounds"
    policy: ClassVar[str]
    """How the autopilot plays, for the reader of a simulation."""
    plain_policy: ClassVar[str] = ""
    """How it plays when `room.policy` is plain, in a game that has such a way."""
    migrations: ClassVar[tuple[Migration, ...]] = ()
    """The first turns a version 1 state into version 2, and so on."""

    state_type: type[S]
    actions: tuple[type[Action[S]], ...]
    last_resorts: tuple[type[Action[S]], ...] = ()
    """At a solo table where no offer is likely, the first open one of these is. None may have a panel."""
    characters: Characters[S, Any]
    roster: Roster[S, Any] | None = None
    """Lets characters come from a spreadsheet."""
    packs: Packs[S, Any] = Packs(Pack())
    lending: Lending[S, Any] | None = None
    """Its own rules for campaigns, if the defaults do not suit it."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def set_up(self, play: Play[S]) -> None:
        """Prepares any new table, after its scenario if it has one."""

    @abstractmethod
    def lay_out(self, play: Play[S], scenario: Any) -> None:
        """Fills an empty table. `play.seat` is its maker, or the autopilot in a simulation.

        A simulation's room has no seats, and must then play itself to a `result`.
        """

    def pass_time(self, play: Play[S]) -> None:
        """Brings sheets up to `play.room.now` before they are corrected, where time alone changes them."""

    def advance(self, play: Play[S]) -> None:
        """Does whatever now needs nobody's choice. Runs after every change, someone's leaving included."""

    @abstractmethod
    def view(self, look: Look[S]) -> Struct:
        """Built field by field from what the seat may see, never by copying the state and deleting."""

    def summary(self, view: Any) -> Summary:
        """The game at a glance. It is given only a view, so it can tell nothing that the view does not."""
        return of_plain_sections(view)

    @abstractmethod
    def prompt(self, look: Look[S]) -> str:
        """Answers "what do I do now?". When empty, the seat is told who is awaited."""

    @abstractmethod
    def awaited(self, look: Look[S]) -> Iterable[Awaited]: ...

    def cast(self, look: Look[S]) -> Iterable[Persona]:
        """Those that the seat may know of."""
        return [Persona(one.id, one.name, one.is_playable) for one in known(look)]

    def editable_records(self, state: S) -> Iterable[EditableRecord]:
        """What the referee can correct: each character, and whatever a game adds."""
        return [
            EditableRecord(one.id, one.name, one, _correctable(one.__class__), one.is_hidden or one.is_veiled)
            for one in state.characters
        ]

    @abstractmethod
    def close(self, play: Play[S], question: Any) -> None:
        """Settles an open question with its harmless default: nothing spent, nobody killed."""

    def skip_turn(self, play: Play[S]) -> bool:
        """Passes the turn harmlessly, in a game that has turns, and says whether there was one."""
        return False

    def may_lapse(self, look: Look[S], question: Any) -> bool:
        """Whether a deadline closes the question. One that only waits on another question should not."""
        return True

    def finalities(self, state: S) -> Iterable[str]:
        """A name for each death, and for the ending. A deadline takes no default that would add one."""
        deaths = [one.id for one in state.characters if one.is_dead]
        return deaths if self.result(state) is None else [*deaths, "the end"]

    @abstractmethod
    def pilot_referee(self, play: Play[S]) -> Action[S] | None:
        """The autopilot's next choice as referee. It may pick with `play.house`, but changes nothing."""

    @abstractmethod
    def pilot_character(self, play: Play[S], character: str) -> Action[S] | None:
        """The same for one character, from what that character may know."""

    @abstractmethod
    def result(self, state: S) -> Result | None: ...


@cache
def _correctable(kind: Any) -> tuple[str, ...]:
    rules = policies(kind)
    return tuple(
        f.name
        for f in fields_of(kind)
        if rules[f.name].changed != NOBODY and f.kind not in ("other", "image")
    )


AnyGame = Game[Any]
Args = Mapping[str, Any]
