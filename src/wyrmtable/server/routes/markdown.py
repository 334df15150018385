"""The chronicle as CommonMark, in which nothing that anyone typed is markup."""

import re
from datetime import UTC, datetime

from wyrmtable.engine.about import about_game
from wyrmtable.games import find_game
from wyrmtable.history.chronicle import Chronicle, Paragraph, Phrase

# Beyond CommonMark's own marks: the tables, strikes, maths, mentions and bare links of forums.
_INLINE = re.compile(r"[\\`*_\[\]<>#|~$^@{}]|&(?=#?\w+;)|:(?=//)|(?<=www)\.", re.IGNORECASE)
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)])|(?=[-+=:]))")


def as_markdown(story: Chronicle) -> str:
    game = about_game(find_game(story.game)).title
    subject = "" if story.title == game else f" of {_line(game)}"
    began = datetime.fromtimestamp(story.began, UTC)
    referee = story.referee.name
    cast = [
        f"- **{_line(one.name)}**" + (f", played by {_line(one.player)}" if one.player else "")
        for one in story.cast
    ]
    # A referee who gave no name is seated under the title.
    if story.referee.player != referee:
        cast.append(f"- {_line(referee[0].upper() + referee[1:])}: {_line(story.referee.player)}")
    blocks = [
        f"# {_line(story.title)}",
        f"*A chronicle{subject}, begun on {began.day} {began:%B %Y}*",
        *(["## The cast", "\n".join(cast)] if cast else []),
    ]
    for chapter in story.chapters:
        blocks += [f"## {_line(chapter.title) or 'Prologue'}", *map(_paragraph, chapter.passages)]
    blocks += ["---", "*Here the tale ends.*" if story.ended else "*The tale goes on.*"]
    return "\n\n".join(blocks) + "\n"


def _paragraph(paragraph: Paragraph) -> str:
    if handout := paragraph.handout:
        heading = f"*{'A secret handout' if paragraph.private else 'A handout'}:* **{_line(handout.title)}**"
        return "> " + "  \n> ".join([heading, *map(_line, handout.words.splitlines())])
    text = " ".join(map(_phrase, paragraph.phrases))
    if paragraph.kind == "speech":
        text = f"“{text}”"
    if paragraph.speaker:
        text = f"**{_line(paragraph.speaker)}:** {text}"
    notes = {"aside": "Aside", "whisper": "Whisper"}
    note = notes.get(paragraph.kind, "In secret" if paragraph.private else "")
    return f"> *{note}.* {text}".replace("\n", "\n> ") if note else text


def _phrase(phrase: Phrase) -> str:
    lines = "  \n".join(filter(None, map(_line, phrase.text.splitlines())))
    return " ".join([lines, *(f"*({_line(roll)})*" for roll in phrase.rolls)])


def _line(text: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\", escaped)
