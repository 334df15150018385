"""TOML as people write it, for scenarios and packs, with advice on what is wrong."""

import re
import tomllib
from typing import Any

from wyrmtable.errors import Malformed

MOST_KEY_PARTS = 16
MOST_DIGITS = 18

# An open quote ends with its line or its file, so nothing is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    r'("{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*)",
    re.DOTALL,
)


def clean_pasted(text: str) -> str:
    """Removes the code fence and non-breaking spaces that come with text from a chat or a web page."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text.removeprefix("\ufeff")).replace("\u00a0", " ")


def clean_outside_quotes(text: str) -> str:
    """As `clean_pasted`, where quoted text may have fences and such spaces of its own."""
    pieces = _TEXT_OR_COMMENT.split(text)
    pieces[::2] = map(clean_pasted, pieces[::2])
    return "".join(pieces)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Error messages begin with `name`."""
    # tomllib's time and memory grow with the square of a key's parts.
    if any(key.count(".") >= MOST_KEY_PARTS for key in re.split(r"[=,\n]", _TEXT_OR_COMMENT.sub("", text))):
        raise Malformed(
            f"{name} has a key of more than {MOST_KEY_PARTS} parts. Put text with dots in quotes."
        )
    try:
        data = tomllib.loads(text)
        _check_numbers(data, name)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(f"{name} is not valid TOML: {error}. {_advice(text, str(error))}".strip()) from None
    except (RecursionError, ValueError):
        raise Malformed(f"{name} holds a list or a number that is far too large.") from None
    return data


def plain_key(given: str) -> str:
    """A field's name may be written in any case, with hyphens or spaces."""
    return re.sub(r"[\s-]+", "_", given.strip().lower())


def _check_numbers(value: Any, name: str) -> None:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_numbers(item, name)
    elif isinstance(value, int | float) and not abs(value) < 10**MOST_DIGITS:
        raise Malformed(f"{name} holds a number that is far too large: the most is {MOST_DIGITS} digits.")


def _advice(text: str, problem: str) -> str:
    found = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    if "overwrite" in problem or "twice" in problem:
        return "That key is given twice."
    if "Unescaped" in problem or "hex value" in problem:
        return "Write a backslash twice. In a picture’s name, use / instead."
    if re.search("[“”‘’]", line):
        return 'Use straight quotes, as in "this".'
    if re.search("[−–]", line):
        return "Retype that line’s minus signs: a word processor has changed them."
    if re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*$", line):
        return "Write true or false, in lower case."
    return "Put text in quotes." if re.search(r"=\s*[^\W\d]", line) else "Each line is a key, =, and a value."
