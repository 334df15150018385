"""Seeded damage to texts, files and JSON. FUZZ=20 makes every search twenty times as long."""

import os

EFFORT = int(os.environ.get("FUZZ", "1"))

NUMBERS = [0, 1, -1, 2, 3, 7, 13, 100, 999, 10**6, 10**9, -(10**9), 2**63, 10**30, 0.5, 1e308]
TEXTS = ["", " ", "\0", "no-such-id", "autopilot", "seat-1", "seat-2", "{0} %s", "🐉", "²", "x" * 5000]
SCRAPS = [
    *"\0\n\r\t\"'=,;.#[]{}()\\-+*!%−²٣İß\u2028\ufeff🐉",
    "[[",
    "]]",
    '"""',
    "nan",
    "inf",
    "1e999",
    "9" * 5000,
    "(" * 400,
    "[" * 400,
    "a." * 400,
    "0x",
    "1979-05-27",
    *map(str, NUMBERS),
]


def mangled_text(rng, text, scraps=SCRAPS):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randint(0, len(text))
        end = at + rng.choice([0, 0, 1, 2, 10])
        text = (
            text[:at] + rng.choice([rng.choice(scraps), "", text[at:end] * rng.choice([2, 50])]) + text[end:]
        )
    return text


def mangled_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 2, 8])):
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(data[: rng.choice([None, None, None, rng.randrange(len(data))])])


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def tamper(rng, data):
    """Changes one value in place, mostly to another of its type, which a check of types lets through."""
    everywhere = list(places(data))
    holder, key = rng.choice(everywhere)
    value = holder[key]
    texts = [text for other, at in everywhere if isinstance(text := other[at], str)]
    if rng.random() < 0.1:
        del holder[key]
    elif value is None or rng.random() < 0.1:
        holder[key] = rng.choice([None, [], {}, True, rng.choice(NUMBERS), rng.choice(texts or TEXTS)])
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] = rng.choice(NUMBERS)
    elif isinstance(value, str):
        holder[key] = rng.choice(rng.choice([texts, TEXTS]))
    elif isinstance(value, list):
        holder[key] = rng.choice([[], value[1:], value[::-1], value * 2, value * 30])
    else:
        holder[key] = dict(list(value.items())[1:]) | {rng.choice(texts or TEXTS): rng.choice(NUMBERS)}
    return key, holder[key] if isinstance(holder, dict) and key in holder else None
