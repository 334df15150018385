"""Counting what was checked, and telling what is broken."""

import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


class Verdict:
    def __init__(self) -> None:
        self.breaks = 0
        self._counts: Counter[str] = Counter()

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        self._counts.clear()
        print(name, flush=True)
        yield
        print("  Checked:", ", ".join(f"{n} {kind}" for kind, n in self._counts.items()), flush=True)

    @contextmanager
    def on(self, kind: str, name: str) -> Iterator[None]:
        """One failure hides no other."""
        self._counts[kind] += 1
        try:
            yield
        except Exception as error:
            self.breaks += 1
            where = traceback.extract_tb(error.__traceback__)[-1]
            print(f"  BROKEN {name}: {error!s:.2000} ({type(error).__name__} in {where.name})", flush=True)


def lost(old: Any, new: Any, path: str = "", *, values: bool = True) -> Iterator[str]:
    """What `old` has and `new` does not. New keys are no loss. Without `values`, only keys count."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from lost(value, new[key], f"{path}/{key}", values=values)
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and (len(old) == len(new) or not values):
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from lost(*pair, f"{path}/{index}", values=values)
    elif values and old != new:
        yield f"{path} was {old!r:.200}, and is {new!r:.200}"


def none_of(faults: Iterable[str]) -> None:
    found = list(faults)
    if found:
        raise AssertionError("".join(f"\n    {fault}" for fault in found[:8]) + f"\n    {len(found)} in all")
