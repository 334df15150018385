"""What a change has to tell a Discord channel: only what a spectator could see."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wyrmtable.engine.deadlines import openly_awaited
from wyrmtable.engine.events import Event, listed
from wyrmtable.engine.projection.seat import Waiting, as_read
from wyrmtable.engine.prose import as_line
from wyrmtable.engine.seats import PUBLIC
from wyrmtable.tables.handouts import retold
from wyrmtable.tables.model import DiscordMessage, Entry, Table

LONGEST_POST = 2000

_MARKUP = re.compile(r"[\\*_~|`<>#@\[\]]")
_IN_ADDRESS = r"(?:(?!\*\*|~~)[^\s<>\\()])"
"""Discord looks for the end of bold or struck text before it looks for addresses in it."""
_ADDRESS = re.compile(rf"""(https?://(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<![.,:;!?"'”’\]]))""")
"""Without the punctuation of the sentence around it."""
_LONGEST_ADDRESS = 800
_WORD = re.compile(r"(?:<https?://[^\s<>]{1,800}>|(?:\\.|[^\s<]){1,200}|<)\s{0,200}|\s{1,200}")
_LIST_MARK = re.compile(r"^([ \t]*\d*)([-.])(?=\s)", re.MULTILINE)


def messages_about(
    before: Table, table: Table, entries: Sequence[Entry], now: float, lapsed: bool
) -> list[DiscordMessage]:
    look = table.look(PUBLIC, now)
    lines = [
        _line(retold(table, seen), entry)
        for entry in entries
        for event in entry.events
        if (seen := as_read(event, look))
    ]
    posts = [DiscordMessage(piece) for line in lines for piece in pieces(line)]
    if not (table.setup.safety.paused or table.closed):
        connected = before.setup.webhook.address != table.setup.webhook.address
        told = [] if lapsed or connected or before.setup.safety.paused else _awaited(before, now)
        posts += _pings(table, [one for one in _awaited(table, now) if one not in told], entries[0].seat)
    return posts


def joined(posts: Sequence[DiscordMessage]) -> tuple[DiscordMessage, int]:
    """As many of the first posts as fit in one message, and how many that is."""
    text, count = posts[0].text, 1
    while count < len(posts) and length(longer := f"{text}\n{posts[count].text}") <= LONGEST_POST:
        text, count = longer, count + 1
    return DiscordMessage(
        text, tuple(dict.fromkeys(user for post in posts[:count] for user in post.users))
    ), count


def _awaited(table: Table, now: float) -> list[Waiting]:
    return openly_awaited(table.game, table.state, table.look(PUBLIC, now).room)


def _pings(table: Table, awaited: list[Waiting], actor: str) -> Iterator[DiscordMessage]:
    """Whoever has just acted is looking at the table already."""
    due_at = table.setup.clock.due_at
    deadline = "" if due_at is None else f" The deadline is <t:{int(due_at)}:R>."
    for person in table.setup.people:
        own = [one for one in awaited if one.seat == person.id]
        if own and person.id != actor:
            names = listed(dict.fromkeys(one.name for one in own if one.task == own[0].task))
            users = (person.discord_user,) if person.discord_user else ()
            who = f"<@{person.discord_user}>" if users else escaped(person.name)
            task = escaped(f"{names[:300]} to {own[0].task[:300]}")
            yield DiscordMessage(f"**Your turn,** {who}: waiting for {task}.{deadline}", users)


def _line(event: Event, entry: Entry) -> str:
    # A free roll's text has its arithmetic already.
    text = escaped(as_line(event if entry.voidable else replace(event, sums=[])))
    return f"**{text}**" if event.kind == "scene" and length(text) < LONGEST_POST - 4 else text


def escaped(text: str) -> str:
    """Discord reads a backslash in an address as part of it, so addresses are set off in <> instead."""
    parts = _ADDRESS.split(text.strip())
    parts[::2] = map(_as_words, parts[::2])
    parts[1::2] = map(_set_off, parts[1::2])
    return _unlisted("".join(parts))


def _as_words(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _set_off(address: str) -> str:
    """A longer one may be split between messages, which would set its markup free."""
    end = _LONGEST_ADDRESS if _MARKUP.search(address) else len(address)
    return f"<{address[:end]}>{_as_words(address[end:])}"


def _unlisted(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", text)


def length(text: str) -> int:
    """In UTF-16, where an emoji counts twice: the strictest reading of the limit."""
    return len(text.encode("utf-16-le", "replace")) // 2


def pieces(line: str, most: int = LONGEST_POST) -> Iterator[str]:
    """Breaks between words where it can, and never inside an escape or an address."""
    piece = ""
    for word in _WORD.findall(line):
        if length(piece + word) > most:
            if piece.strip():
                yield _unlisted(piece.strip())
            piece = ""
        piece += word
    if piece.strip():
        yield _unlisted(piece.strip())
