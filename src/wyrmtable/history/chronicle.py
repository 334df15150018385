"""A table's log as a story, for one reader."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from wyrmtable.engine.about import about_game
from wyrmtable.engine.events import Event, EventKind
from wyrmtable.engine.projection.seat import as_read
from wyrmtable.engine.prose import arithmetic
from wyrmtable.engine.seats import AUTOPILOT, PUBLIC
from wyrmtable.formats.markdown import as_html, as_words
from wyrmtable.tables.handouts import known_to
from wyrmtable.tables.model import Entry, Person, ShownHandout, Table

_FULL_PARAGRAPH = 260
"""Characters, past which narration starts a new paragraph."""
_NO_ROLLS: list[str] = []
"""Shared, since a list for each of a long story's lines would hold up every thread at each collection."""


class Reading(Struct, frozen=True, kw_only=True):
    """What the reader wants besides narration and speech."""

    rolls: bool = True
    rules: bool = True
    secrets: bool = True
    asides: bool = False
    whispers: bool = False


class Phrase(Struct, gc=False):
    text: str
    rolls: list[str]
    """The arithmetic behind it."""
    rule: bool
    """Whether it is the rules' own note, such as a wound marked, rather than narration."""


class Enclosure(Struct):
    """A handout, where it was first shown to the reader."""

    title: str
    html: str
    words: str
    image: str


class Paragraph(Struct):
    kind: EventKind
    speaker: str
    private: bool
    phrases: list[Phrase]
    handout: Enclosure | None = None


class Chapter(Struct):
    title: str
    """Empty for whatever comes before the first scene."""
    passages: list[Paragraph]


class Billing(Struct):
    name: str
    player: str


class Chronicle(Struct, kw_only=True):
    title: str
    game: str
    reader: str
    began: float
    ended: bool
    referee: Billing
    cast: list[Billing]
    chapters: list[Chapter]


def chronicle(table: Table, person: Person, entries: Iterable[Entry], reading: Reading) -> Chronicle:
    look, later = table.look(person.seat if reading.secrets else PUBLIC, 0), iter(entries)
    first = next(later)
    cast = [Billing(character.name, _player(table, character.id)) for character in table.game.cast(look)]
    referee = look.room.referee
    return Chronicle(
        title=table.setup.title,
        game=table.game.id,
        reader=person.name,
        began=first.at,
        ended=table.ended,
        referee=Billing(
            about_game(table.game).referee, "the autopilot" if referee.id == AUTOPILOT else referee.name
        ),
        cast=sorted(cast, key=lambda billing: not billing.player),
        chapters=_chapters(
            _events(table, person, chain([first], later), reading), reading, known_to(table, person)
        ),
    )


def _player(table: Table, character: str) -> str:
    seat = table.state.control.get(character)
    return next((p.name for p in table.setup.people if p.id == seat and p.role == "player"), "")


def _events(table: Table, person: Person, entries: Iterable[Entry], reading: Reading) -> Iterator[Event]:
    look = table.look(person.seat, 0)
    wanted = {"table": False, "rule": reading.rules, "aside": reading.asides, "whisper": reading.whispers}
    for entry in entries:
        if entry.voidable and table.is_voided(entry.seq):
            continue
        for event in entry.events:
            # A roll made in a whisper is a roll by kind, and only its audience tells it apart.
            whispered = not entry.voidable and event.audience is not None and not event.audience.referee
            if event.audience is None or (reading.whispers if whispered else reading.secrets):
                seen = as_read(event, look)
            else:
                seen = event.public
            if seen is not None and wanted.get(seen.kind, True):
                yield seen


def _chapters(events: Iterable[Event], reading: Reading, handouts: list[ShownHandout]) -> list[Chapter]:
    chapters, untold = [Chapter("", [])], {one.id: one for one in handouts}
    for event in events:
        if event.handout:
            if shown := untold.pop(event.handout.id, None):
                text = event.handout.text
                enclosed = Enclosure(shown.title, as_html(text), as_words(text), shown.image)
                chapters[-1].passages.append(Paragraph("story", "", event.audience is not None, [], enclosed))
            continue
        if event.kind == "scene":
            chapters.append(Chapter(event.text, []))
            continue
        rolls = [arithmetic(shown) for shown in event.sums] if reading.rolls else []
        rule = event.kind == "rule"
        text = event.text
        if rule and text[-1:].isalnum():
            # A note that stood on a line of its own needs a stop before the next sentence.
            text += "."
        phrase = Phrase(text, rolls or _NO_ROLLS, rule)
        kind = "story" if event.kind in ("roll", "rule") else event.kind
        paragraph = Paragraph(kind, event.speaker, event.audience is not None, [phrase])
        passages = chapters[-1].passages
        if passages and _runs_on(passages[-1], paragraph):
            passages[-1].phrases.append(phrase)
        else:
            passages.append(paragraph)
    return chapters if chapters[0].passages else chapters[1:]


def _runs_on(last: Paragraph, new: Paragraph) -> bool:
    if last.handout:
        return False
    alike = (last.kind, last.private) == (new.kind, new.private) and not (last.speaker or new.speaker)
    # Blank phrases count too, or a paragraph of them would never fill, and be measured again for each.
    length = sum((len(phrase.text) or 1) + len("".join(phrase.rolls)) for phrase in last.phrases)
    # A roll's result and a rule's note stay with what they follow from, if they can.
    follows = new.phrases[0].rule or (last.phrases[-1].rolls and not new.phrases[0].rolls)
    return alike and length < _FULL_PARAGRAPH * (2 if follows else 1)
