"""What the log is made of, and who may read it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wyrmtable.chance import Card, Die

Tone = Literal["plain", "good", "mixed", "bad"]
EventKind = Literal["scene", "story", "rule", "roll", "speech", "emote", "aside", "whisper", "table"]
"""A heading; narration; bookkeeping; dice; what is said and done in character; table talk; private talk;
administration."""
Effect = Literal["hit", "miss", "hurt", "flame", "unveil", "heal", "treasure", "fall", "victory", "defeat"]
"""A moment of motion and sound. A `hit` is dealt by the players' side, and `hurt` is taken by it."""


class Term(Struct, frozen=True):
    """A named modifier."""

    label: str
    value: int


class Sum(Struct, kw_only=True):
    """One roll or draw with all its arithmetic. An opposed roll is two of them."""

    label: str = ""
    dice: list[Die] = []
    cards: list[Card] = []
    terms: list[Term] = []
    total: int | None = None
    against: str = ""
    verdict: str = ""
    tone: Tone = "plain"
    entered: bool = False
    roller: str = ""
    """The id of the character whose roll it is, if it is one's."""


class Audience(Struct, frozen=True):
    """Who is in on a secret. A character stands for whoever controls it when the log is read."""

    referee: bool = True
    characters: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()


REFEREE_ONLY = Audience()


class HandoutText(Struct, frozen=True):
    id: int
    text: Annotated[str, Meta(max_length=20_000)]


class Event(Struct, omit_defaults=True):
    text: str
    kind: EventKind = "story"
    speaker: str = ""
    sums: list[Sum] = []
    cue: Any = None
    """The game's own data for its screens, such as a path to animate. It is as secret as `text`."""
    audience: Audience | None = None
    public: "Event | None" = None
    """What those outside the audience read instead, if anything."""
    handout: HandoutText | None = None
    """The handout that it shows."""
    effect: Effect | None = None
    routine: bool = False
    """Whether the story may fold it away, and a playback hurry past it."""


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}" if number else "0"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
