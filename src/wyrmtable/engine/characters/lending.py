"""What a campaign keeps of a game's characters between tables, and how a table borrows them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, ValidationError, convert

from wyrmtable.engine.characters.declaration import C
from wyrmtable.engine.characters.lifecycle import Characters
from wyrmtable.engine.characters.records import Sheet
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.state import S
from wyrmtable.errors import Illegal

Outcome = Literal["won", "lost", "drew", "unfinished"]
Memo = dict[str, Any]
"""What one table tells the next, such as the Dragons that were met. It is JSON, and holds no secret."""

M = TypeVar("M", bound=Struct)


def recalled(kind: type[M], memo: Memo) -> M:
    """A memo as a game's own record. A damaged one is forgotten, since it must not stop the next table."""
    try:
        return convert(memo, kind)
    except ValidationError:
        return kind()


class Recovery(Struct, frozen=True):
    at: float
    text: str
    """Such as "1 wound left"."""


class Condition(Struct, kw_only=True):
    """How a character is faring, as everyone who knows of them may read it."""

    summary: str = ""
    """A line to choose by."""
    marks: list[str] = []
    """A few words each, such as "2 wounds" or "Held by Orm"."""
    wounded: bool = False
    captive: bool = False
    healing: list[Recovery] = []
    """What the calendar will mend, soonest first. The last leaves them unwounded."""
    why_unfit: str | None = None
    """Why they cannot come to a table now, as a sentence."""


class Arrival(Struct, Generic[C]):
    character: C
    """A draft, which has its id once it is admitted."""
    seat: str | None = None
    """Its player's, if it has one."""
    side: int = 1


class Lending(Generic[S, C]):
    """The defaults suit a game whose characters make one party, and whose files hold all that lasts.

    Between tables, a `look` is at an empty table with the campaign's rulings and the present time.
    """

    has_sides: ClassVar[bool] = False
    """Whether members' characters fight one another, on sides 1 and 2."""
    table_noun: ClassVar[str] = "game"
    """What one table is called in a sentence, such as "hunt"."""
    migrations: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()
    """The first turns version 1 of `record` into version 2, and so on."""

    def __init__(self, characters: Characters[S, C], record: type[Sheet[C]] | None = None) -> None:
        self.characters = characters
        self.record = record or characters.file
        """A stored format: the file's fields, and what else a campaign keeps, such as death."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def condition(self, look: Look[S], character: C) -> Condition:
        """It must tell nothing that a veiled sheet hides."""
        return Condition()

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        """A record's fields, and figures, that tell its reader nothing. `values` are those they may see."""
        return []

    def called_off(self, state: S) -> bool:
        """Whether an ended game never began. It has no aftermath, so its table closes at once."""
        return False

    def entitle(self, state: S, title: str) -> None:
        """Before `lay_out`, tells a game that has a heading of its own what someone has called the table."""

    def lay_out(self, play: Play[S], arrivals: Sequence[Arrival[C]], scenario: Any, memo: Memo) -> None:
        """Fills an empty table, or raises `Illegal`. It admits the arrivals first, so they keep their names.

        `scenario` is None unless one was asked for. No ready-made character takes a player's part.
        """
        if reason := self.characters.why_full(play, len(arrivals)):
            raise Illegal(reason)
        for arrival in arrivals:
            self.admit(play, arrival)

    def why_not_admit(self, look: Look[S], arrival: Arrival[C]) -> str | None:
        """Why a latecomer cannot join the table as it stands."""
        return self.characters.why_full(look) or self.characters.why_not_join(look, arrival.character)

    def admit(self, play: Play[S], arrival: Arrival[C]) -> None:
        character = self.characters.enlist(play, arrival.character)
        if arrival.seat:
            play.state.control[character.id] = arrival.seat
        self.characters.welcome(play, character)

    def taken_home(self, look: Look[S], character: C) -> Sheet[C]:
        """All that lasts, when the table closes. The game may be unfinished, and its secrets stay behind."""
        return self.record.of(look, character, whole=True)

    def goes_home(self, character: C) -> bool:
        """Whether one who was made at a table is a character in their own right, and may join the roster."""
        return True

    def side_of(self, state: S, character: C) -> int:
        """The side that they are on now, for the table that follows."""
        return 1

    def outcome(self, state: S, character: C, result: str) -> Outcome:
        """`result` is the outcome of a game that has ended."""
        return "won" if result == "victory" else "lost" if result == "defeat" else "drew"

    def recap(self, look: Look[S]) -> list[str]:
        """A few sentences on what happened, the verdict first. `look` sees only what everyone can."""
        return []

    def memo(self, look: Look[S], earlier: Memo) -> Memo:
        return earlier
