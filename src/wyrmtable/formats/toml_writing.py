"""Writes plain data as TOML that is laid out for people. tomlkit takes minutes over a large pack."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_WIDTH = 100
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_UNSEEN = "\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff"
_IN_A_LINE = re.compile(f'[\\\\"\n{_UNSEEN}]')
# A space that ends a line is escaped, since editors trim those, and in Markdown two of them mean a break.
_IN_LINES = re.compile(f'[\\\\{_UNSEEN}]|"(?=""|"?\\Z)| (?=\n)')


def as_toml(document: Mapping[str, Any]) -> str:
    """It may hold no None, which TOML cannot say."""
    return "\n".join(_table(document, ())) + "\n"


def _table(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    sections = {key: value for key, value in table.items() if _is_section(value, nested=bool(path))}
    for key, value in table.items():
        if key not in sections:
            yield f"{_key(key)} = {_laid_out(value)}"
    for key, value in sections.items():
        heading = ".".join(map(_key, (*path, key)))
        for item in [value] if isinstance(value, dict) else value:
            yield f"\n[{heading}]" if isinstance(value, dict) else f"\n[[{heading}]]"
            yield from _table(item, (*path, key))


def _is_section(value: Any, *, nested: bool) -> bool:
    records = value if isinstance(value, list) else [value]
    if not value or not all(isinstance(record, dict) for record in records):
        return False
    return not (nested and all(len(line := _inline(one)) < _WIDTH and "\\n" not in line for one in records))


def _laid_out(value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return f'"""\n{_IN_LINES.sub(_escaped, value)}"""'
    line = _inline(value)
    if isinstance(value, list) and (len(line) > _WIDTH - 20 or _are_rows(value)):
        return "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
    return line


def _are_rows(items: list[Any]) -> bool:
    """Such as a map's, which can be read only one above another."""
    return len(items) > 2 and all(isinstance(item, str) and len(item) == len(items[0]) for item in items)


def _inline(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_IN_A_LINE.sub(_escaped, value)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(value).lower()


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _escaped(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04X}"
