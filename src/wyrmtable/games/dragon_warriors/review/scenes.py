"""An adventure's scenes as a graph: what cannot be reached, and what cannot be left."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wyrmtable.engine.packs.model import Path
from wyrmtable.engine.schema.reading import suggestion
from wyrmtable.games.dragon_warriors.scenes import Scene

Remark = tuple[Path, str]
"""Its path begins with the scene's place."""
_END = -1
_MOST_SUGGESTIONS = 20
"""Each costs a search of every name, and a pack can be wrong in thousands of places."""


class Known(NamedTuple):
    foes: Collection[str]
    items: Collection[str]
    spells: Collection[str]


class Speller:
    def __init__(self) -> None:
        self._left = _MOST_SUGGESTIONS

    def unknown(self, what: str, name: str, known: Collection[str]) -> str:
        self._left -= 1
        return f"There is no {what} “{name}”. {suggestion(name, known) if self._left >= 0 else ''}".strip()

    def unknowns(
        self, path: Path, what: str, names: Iterable[str], known: Collection[str]
    ) -> Iterator[Remark]:
        for at, name in enumerate(names):
            if name not in known:
                yield (*path, at), self.unknown(what, name, known)


def can_fail(scene: Scene) -> bool:
    return bool(scene.task or scene.foes)


def _is_sure_fork(scene: Scene) -> bool:
    return any(way.is_always_open for way in scene.choices)


def _branches(scene: Scene) -> Iterator[tuple[Path, str]]:
    """Each field that play may follow out of the scene, and its title. A blank leads to the next."""
    if scene.on_failure and can_fail(scene):
        yield ("on_failure",), scene.on_failure
    if scene.ending:
        return
    yield from ((("choices", at, "to"), way.to) for at, way in enumerate(scene.choices))
    if not scene.choices or (scene.next and not _is_sure_fork(scene)):
        yield ("next",), scene.next


def _exits(scenes: Sequence[Scene]) -> dict[int, set[int]]:
    """A branch to nowhere counts as an end, so that it is reported once and not as a trap too."""
    places = {scene.title: at for at, scene in reversed(list(enumerate(scenes)))}
    exits = {}
    for at, scene in enumerate(scenes):
        following = at + 1 if at + 1 < len(scenes) else _END
        exits[at] = {places.get(title, _END) if title else following for _, title in _branches(scene)}
        if scene.ending:
            exits[at].add(_END)
    return exits


def _reached(exits: Mapping[int, set[int]], start: int) -> set[int]:
    seen, waiting = {start}, [start]
    while waiting:
        fresh = exits.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen


def _reversed(exits: Mapping[int, set[int]]) -> dict[int, set[int]]:
    entrances = defaultdict(set)
    for at, ways in exits.items():
        for there in ways:
            entrances[there].add(at)
    return entrances


def mistakes_in(scenes: Sequence[Scene], known: Known, speller: Speller | None = None) -> Iterator[Remark]:
    speller, titles = speller or Speller(), Counter(scene.title for scene in scenes)
    for at, scene in enumerate(scenes):
        if scene.task == "stealth" and not scene.foes:
            yield (at, "task"), "Stealth needs foes to creep up on."
        yield from speller.unknowns((at, "foes"), "foe", scene.foes, known.foes)
        yield from speller.unknowns((at, "treasure", "items"), "item", scene.treasure.items, known.items)
        yield from speller.unknowns((at, "treasure", "spells"), "spell", scene.treasure.spells, known.spells)
        for place, way in enumerate(scene.choices):
            if way.needs and way.needs not in known.items:
                yield (at, "choices", place, "needs"), speller.unknown("item", way.needs, known.items)
        for path, title in _branches(scene):
            if title and title not in titles:
                yield (at, *path), speller.unknown("scene", title, titles)
            elif titles[title] > 1:
                yield (at, *path), f"Several scenes are called “{title}”. Give each its own title."
            elif not title and path[0] == "choices" and at + 1 == len(scenes):
                yield (at, *path), "This choice leads nowhere. Say which scene it leads to."
    exits = _exits(scenes)
    trapped = _reached(exits, 0) - _reached(_reversed(exits), _END) if scenes else set()
    for at in sorted(trapped):
        if any(at in _reached(exits, there) for there in exits[at]):
            yield (at,), "The party would go round for ever: no way from here leads to an ending."


def warnings_in(scenes: Sequence[Scene], brought: Collection[str]) -> Iterator[Remark]:
    """`brought` are the items that the party may have when it sets out."""
    exits = _exits(scenes)
    reached, entrances = _reached(exits, 0), _reversed(exits)
    ends = [at for at in reached if _END in exits.get(at, ())]
    for at, scene in enumerate(scenes):
        if at not in reached:
            yield (at,), "Nothing leads here, so only a Host can take the party to this scene."
        if scene.on_failure and not can_fail(scene):
            yield (at, "on_failure"), "This scene has no task and no fight, so it cannot be failed."
        if scene.ending and (scene.choices or scene.next):
            yield (at, "ending"), "The adventure ends here, so the ways on are never taken."
        elif scene.choices and not scene.next and not _is_sure_fork(scene):
            yield (
                (at, "choices"),
                "A dead end for a party that can take none of these. Add a choice that needs nothing.",
            )
        if at in reached and any(way.needs for way in scene.choices):
            before = _reached(entrances, at) & reached
            found = {name for other in before for name in scenes[other].treasure.items}
            for place, way in enumerate(scene.choices):
                if way.needs and way.needs not in found and way.needs not in brought:
                    yield (at, "choices", place, "needs"), f"“{way.needs}” is never found on the way here."
    if ends and all(scenes[at].ending == "defeat" for at in ends):
        yield (ends[0], "ending"), "Every ending is lost, so this adventure cannot be won."
