"""How a game declares its packs."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from wyrmtable.engine.characters.names import name_key, unused_name
from wyrmtable.engine.characters.records import Sheet
from wyrmtable.engine.packs.model import Finding, ImportedMap, Opening, P, Pack, Path
from wyrmtable.engine.play import Look
from wyrmtable.engine.state import R, S

Named = TypeVar("Named", bound=Sheet[Any])


class Packs(Generic[S, P]):
    """The defaults suit a game whose packs hold only handouts, notes, rulings and a layout."""

    migrations: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()
    """The first turns a pack in format 1 into format 2, and so on."""
    map_sides: ClassVar[range] = range(0)
    """How many squares wide or high a map may be, in a game that takes battle maps from files."""
    content_rulings: ClassVar[tuple[str, ...]] = ()
    """Rulings that are part of a pack's content, so they hold in a campaign that has not changed them."""

    def __init__(self, ready_made: P) -> None:
        self.ready_made = ready_made
        self.kind = type(ready_made)

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @cached_property
    def own_fields(self) -> tuple[str, ...]:
        return tuple(name for name in self.kind.__struct_fields__ if name not in Pack.__struct_fields__)

    def new(self) -> P:
        """What a writer starts from: the least that can be played."""
        return self.kind()

    def review(self, pack: P) -> Iterable[Finding]:
        """What the types cannot say. Every field is within its bounds by now."""
        return ()

    def openings(self, pack: P) -> list[Opening]:
        """The first is played unless another is chosen. Their labels may be secrets."""
        return [Opening(pack.title)]

    def from_scenario(self, scenario: Any) -> P:
        """A pack that plays as the scenario does, with as much as can be edited made into content."""
        return self.kind(layout=changed_keys(scenario))

    def from_table(self, look: Look[S]) -> P:
        """What was improvised at a table, as its referee sees it, unhurt and ready to be played again."""
        return self.kind()

    def map_fields(self, imported: ImportedMap) -> dict[str, Any]:
        """The fields of a pack that a battle map fills in, as a draft has them."""
        raise NotImplementedError

    def map_action(self, imported: ImportedMap) -> tuple[str, dict[str, Any]]:
        """The id and arguments of the referee's action that lays a battle map out."""
        raise NotImplementedError


def changed_keys(record: msgspec.Struct, *, but: Iterable[str] = ()) -> dict[str, Any]:
    """The fields of a scenario, or of rulings, that are not at their defaults."""
    usual, left_out = msgspec.to_builtins(type(record)()), set(but)
    values = msgspec.to_builtins(record).items()
    return {name: value for name, value in values if value != usual[name] and name not in left_out}


def add_sheet(sheets: list[Named], sheet: Named) -> str:
    """Adds a sheet unless it is there already, and returns the name that it has in the list."""
    if sheet not in sheets:
        sheet = replace(sheet, name=unused_name(sheet.name, (other.name for other in sheets)))
        sheets.append(sheet)
    return sheet.name


def rulings_of(pack: Pack, kind: type[R]) -> R:
    """For a review's figures. Rulings that cannot be read are reported apart, so the usual ones stand in."""
    try:
        return msgspec.convert(pack.rulings, kind)
    except msgspec.ValidationError:
        return kind()


def repeated_names(path: Path, names: Iterable[str], field: str = "name") -> Iterable[Finding]:
    """A mistake for each item of the list at `path` that has an earlier one's name."""
    seen: set[str] = set()
    for index, name in enumerate(names):
        if name_key(name) in seen:
            yield Finding((*path, index, field), f"Another is called “{name}” already.")
        seen.add(name_key(name))
