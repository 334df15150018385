"""A table's handouts as one seat may know them. Their texts are kept in the history, and not in `Setup`."""

from collections.abc import Iterable

from msgspec.structs import replace

from wyrmtable.engine.events import Event
from wyrmtable.engine.packs.model import Handout
from wyrmtable.errors import Unknown
from wyrmtable.formats.markdown import as_words
from wyrmtable.tables.model import Entry, Person, ShownHandout, Table
from wyrmtable.tables.protocol import HandoutCard

_LONGEST_OPENING = 200
_OPENING_LINES = 3
_LONGEST_RETELLING = 4000


def known_to(table: Table, person: Person) -> list[ShownHandout]:
    presides = table.setup.handouts and table.look(person.seat, 0).presides
    return [one for one in table.setup.handouts if presides or one.to is None or person.id in one.to]


def find(table: Table, person: Person, handout_id: int) -> ShownHandout:
    for one in known_to(table, person):
        if one.id == handout_id:
            return one
    raise Unknown("There is no such handout at this table. It may have been taken back.")


def cards(table: Table, person: Person) -> list[HandoutCard]:
    """Only whoever presides is told who else has a private one."""
    if not table.setup.handouts:
        return []
    presides = table.look(person.seat, 0).presides
    return [
        HandoutCard(one.id, one.title, one.image, one.to if presides or one.to is None else (person.id,))
        for one in known_to(table, person)
    ]


def whole(shown: ShownHandout, entries: Iterable[Entry]) -> Handout:
    """`entries` are those at its `seq`."""
    told = (event.handout for entry in entries for event in entry.events)
    text = next((one.text for one in told if one and one.id == shown.id), "")
    return Handout(title=shown.title, text=text, image=shown.image)


def announcement(name: str, title: str, text: str) -> str:
    """Its first line says what is shown, and the others are how that begins."""
    line = " ".join(f"{name} shows a handout: “{title}”.".split())
    words = as_words(text[: 5 * _LONGEST_OPENING])
    opening = "\n".join(words[:_LONGEST_OPENING].splitlines()[:_OPENING_LINES])
    if len(opening) == _LONGEST_OPENING:
        opening = opening.rsplit(maxsplit=1)[0]
    return f"{line}\n{opening}{'' if opening == words else '…'}".strip()


def retold(table: Table, event: Event) -> Event:
    """With a handout's own words in place of their opening, for Discord, where it cannot be opened."""
    if event.handout is None:
        return event
    text, lines = event.handout.text, [event.text.partition("\n")[0]]
    if shown := next((one for one in table.setup.handouts if one.id == event.handout.id), None):
        lines.append(as_words(text[:_LONGEST_RETELLING]))
        if len(text) > _LONGEST_RETELLING:
            lines.append("(The rest is on the table’s page.)")
        elif shown.image:
            lines.append("(Its picture is on the table’s page.)")
    return replace(event, text="\n".join(filter(None, lines)))
