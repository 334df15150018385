"""People's Markdown as inert HTML, or as plain words. It holds no raw HTML, and loads nothing."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MOST_CELLS = 10_000
_SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return _SAFE_LINK.match(url) is not None


@cache
def _parser(*, tables: bool) -> MarkdownIt:
    # Letters and verse keep their lines. A link's reference could repeat one long address thousands of times.
    parser = _Parser("commonmark", {"html": False, "breaks": True}).disable(["image", "reference"])
    return parser.enable(["strikethrough", "table"] if tables else ["strikethrough"])


def _parse(markdown: str) -> list[Token]:
    """Short rows are filled out to the heading's width, so a small text could make a vast table."""
    lines = markdown.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    cells = len(lines) * max(line.count("|") for line in lines)
    return _parser(tables=cells <= _MOST_CELLS).parse(markdown)


def as_html(markdown: str) -> str:
    tokens = _parse(markdown)
    for token in _every(tokens):
        # A column's alignment comes as an inline style, which the page's security policy refuses.
        token.attrs.pop("style", None)
        if token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer nofollow"}
        elif token.type.startswith("heading"):
            # They stand below the headings of the page around them.
            token.attrs["class"], token.tag = token.tag, "h3"
    parser = _parser(tables=True)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def as_words(markdown: str) -> str:
    """Without its marks, and with a line for each paragraph."""
    parts = []
    for token in _every(_parse(markdown)):
        if token.type in ("inline", "softbreak", "hardbreak"):
            parts.append("\n")
        elif token.content:
            parts.append(f"\n{token.content}" if token.block else token.content)
    return "\n".join(filter(None, map(str.strip, "".join(parts).splitlines())))


def _every(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()
