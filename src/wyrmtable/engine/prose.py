"""Events as plain text."""

from wyrmtable.chance import Die, card_name
from wyrmtable.engine.events import Event, Sum, signed


def _face(die: Die) -> str:
    if die.dropped:
        return f"({die.face})"
    return f"{die.face}*" if die.marked else str(die.face)


def arithmetic(shown: Sum) -> str:
    """Such as "Attack: [14] +3 STR = 17 against TN 15: Hit"."""
    faces = [_face(die) for die in shown.dice]
    drawn = ", ".join([*faces, *map(card_name, shown.cards)])
    parts = [
        f"[{drawn}]" if drawn else "",
        *(f"{'+0' if not t.value else signed(t.value)} {t.label}" for t in shown.terms),
    ]
    against = shown.against and f"against {shown.against.removeprefix('against ')}"
    parts += ["" if shown.total is None else f"= {shown.total}", against]
    return ": ".join(filter(None, (shown.label, " ".join(filter(None, parts)), shown.verdict)))


def as_line(event: Event) -> str:
    if event.kind == "emote":
        # The star keeps an emote from passing for one of the table's own lines.
        return f"* {event.speaker} {event.text}"
    text = f"{event.speaker}: “{event.text}”" if event.speaker else event.text
    return " ".join([text, *(f"({arithmetic(shown)})" for shown in event.sums)])
