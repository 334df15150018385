"""A table's public story, and the call to whoever is awaited, as Discord messages."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from wyrmtable.engine.events import Event, Sum, listed
from wyrmtable.engine.projection.seat import Waiting, as_read
from wyrmtable.engine.prose import arithmetic
from wyrmtable.engine.seats import PUBLIC
from wyrmtable.storage.discord_threads import Post, PostLine
from wyrmtable.tables.handouts import retold
from wyrmtable.tables.model import Entry, Table
from wyrmtable.tables.notifications import LONGEST_POST, escaped, length, pieces

LEFT_OUT = "-# Discord refused some words here. They are on the table’s page."

_LONGEST_PIECE = LONGEST_POST - 20
"""Leaves room for the marks around it."""
_BARE_ASTERISK = re.compile(r"(?<!\\)\*")
_STYLES = {
    "scene": "### {}",
    "story": "{}",
    "roll": "{}",
    "rule": "{}",
    "speech": "> {}",
    "emote": "> *{}*",
    "aside": "-# {}",
    "table": "-# {}",
}


def plain(text: str, most: int = 200) -> str:
    """Someone's words on one line, cut short if need be, with no power to format or to ping."""
    words = " ".join(text.split())
    return escaped(words if len(words) <= most else f"{words[: most - 1]}…")


def public_events(table: Table, entry: Entry) -> list[Event]:
    look = table.look(PUBLIC, 0)
    return [seen for event in entry.events if (seen := as_read(event, look))]


def lines_of(table: Table, entry: Entry) -> Iterator[PostLine]:
    struck = entry.voidable and table.is_voided(entry.seq)
    for event in public_events(table, entry):
        style = "-# ~~{}~~" if struck else _STYLES.get(event.kind, "{}")
        # A free roll's text has its arithmetic already.
        free_roll = bool(event.sums) and not entry.voidable
        for piece in _words(retold(table, event)):
            # An address keeps its asterisks, and one of them would end the italics.
            fitting = "> {}" if style == _STYLES["emote"] and _BARE_ASTERISK.search(piece) else style
            yield PostLine(f"🎲 {piece}" if free_roll else fitting.format(piece))
        if not free_roll:
            for shown in event.sums:
                for piece in pieces(roll_line(shown), _LONGEST_PIECE):
                    yield PostLine(style.format(piece) if struck else piece)


def _words(event: Event) -> Iterator[str]:
    lines = [escaped(line) for line in event.text.splitlines() if line.strip()]
    if event.speaker and lines:
        speaker = plain(event.speaker)
        lines[0] = f"{speaker} {lines[0]}" if event.kind == "emote" else f"**{speaker}:** {lines[0]}"
    for line in lines:
        yield from pieces(line, _LONGEST_PIECE)


def roll_line(shown: Sum) -> str:
    """Such as "🎲 Attack: `[14]` +3 STR = **17** against TN 15 → **Hit**"."""
    drawn = arithmetic(Sum(dice=shown.dice, cards=shown.cards))
    parts = [
        drawn and f"`{drawn}`",
        plain(arithmetic(Sum(terms=shown.terms)), 800),
        "" if shown.total is None else f"= **{shown.total}**",
        plain(arithmetic(Sum(against=shown.against))),
    ]
    working = " ".join(filter(None, parts))
    line = ": ".join(filter(None, (plain(shown.label), working)))
    verdict = f" → **{plain(shown.verdict)}**" if shown.verdict else ""
    entered = " (entered)" if shown.entered or any(die.entered for die in shown.dice) else ""
    return f"{'🃏' if shown.cards else '🎲'} {line}{verdict}{entered}"


def going_back_to(event: Event | None) -> PostLine:
    """What is already posted stays as it is, so a rewind says where the story goes on from."""
    place = f"“{plain(event.text, 160)}”" if event else "the beginning"
    return PostLine(f"⏪ Play goes on from {place}")


def calls(
    table: Table, awaited: Sequence[Waiting], users: Mapping[str, str], quiet: str
) -> Iterator[PostLine]:
    """A line for each seat. `users` are Discord's, by member, and the seat `quiet` is not pinged."""
    due_at = table.setup.clock.due_at
    deadline = "" if due_at is None else f" · deadline <t:{int(due_at)}:R>"
    for person in table.setup.people:
        if own := [one for one in awaited if one.seat == person.id]:
            names = listed(dict.fromkeys(one.name for one in own if one.task == own[0].task))
            user = users.get(person.member, "")
            who = f"<@{user}>" if user else plain(person.name)
            text = f"▶️ {who} · **{plain(names)}** to {plain(own[0].task)}{deadline}"
            yield PostLine(text, "" if person.id == quiet else user, person.id)


def packed(lines: Iterable[PostLine]) -> list[Post]:
    """As few messages as will hold them."""
    posts: list[Post] = []
    room = 0
    for line in lines:
        if length(line.text) > room:
            posts.append(Post(new_nonce()))
            room = LONGEST_POST
        posts[-1].lines.append(line)
        room -= length(line.text) + 1
    return posts


def narrowed(post: Post) -> list[Post]:
    """What to try when Discord refuses a post's words, so that one line takes no other with it."""
    if half := len(post.lines) // 2:
        return [Post(new_nonce(), post.lines[:half]), Post(new_nonce(), post.lines[half:])]
    return [
        Post(new_nonce(), [replace(line, text=LEFT_OUT + (f" <@{line.ping}>" if line.ping else ""))])
        for line in post.lines
        if not line.text.startswith(LEFT_OUT)
    ]


def new_nonce() -> str:
    """Everyone in a thread can read a nonce, so one made of `seq` would tell of secret entries."""
    return secrets.token_hex(12)
