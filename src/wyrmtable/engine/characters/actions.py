"""Creating, taking, editing and retiring a character, and leaving standing orders.

A game subclasses each that it has, with its own id and words, and names its `Characters` in `OF`.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, ClassVar, Generic, Self

from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from wyrmtable.engine.actions import Action, Caption, CharacterAction
from wyrmtable.engine.characters.declaration import PLAYER, C, policies
from wyrmtable.engine.characters.lifecycle import Characters
from wyrmtable.engine.characters.records import Record, Sheet, fields_from
from wyrmtable.engine.events import Audience, listed
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.schema.fields import Choice, Name
from wyrmtable.engine.state import S

NEW = "new"
SHEET = "sheet"
ORDERS = "orders"
"""The panels for adding a character, for one character's sheet, and for standing orders."""


def with_sheet(sheet: type[Sheet[Any]]) -> Callable[[Record], Record]:
    """For a `CreateCharacter` that takes a sheet's fields as its arguments, and not one `sheet`."""
    return fields_from(sheet, sheet.__struct_fields__, asked=True)


def with_changes(sheet: type[Sheet[Any]]) -> Callable[[Record], Record]:
    """The same for an `EditCharacter`: the fields that a player may change. One that is left out stays."""
    rules = policies(sheet.SOURCE)
    changeable = [name for name in sheet.__struct_fields__ if name in rules and rules[name].changed == PLAYER]
    return fields_from(sheet, changeable, asked=True, optional=True)


def _sheet_arguments(action: Struct, sheet: type[Struct]) -> dict[str, Any]:
    if "sheet" in action.__struct_fields__:
        return asdict(action.sheet)  # type: ignore[attr-defined]
    return {n: v for n, v in asdict(action).items() if n in sheet.__struct_fields__ and v is not UNSET}


def _as_arguments(action: type[Struct], sheet: Struct) -> dict[str, Any]:
    if "sheet" in action.__struct_fields__:
        return {"sheet": sheet}
    return {name: value for name, value in asdict(sheet).items() if name in action.__struct_fields__}


class CreateCharacter(Action[S], Generic[S, C], kw_only=True):
    OF: ClassVar[Characters[Any, Any]]
    PANEL = NEW
    PREVIEWS = True
    WRITES_SHEET = True
    FOLLOWS: ClassVar[tuple[str, ...]] = ()
    """The ids of actions without arguments that must come first, which a campaign takes for the writer."""
    OPTIONS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The flags beside its sheet that any player may set, each with the fields to ask for only then."""

    @classmethod
    def suggestion(cls, look: Look[S]) -> Sheet[C]:
        """A sheet that is accepted as it stands, for the form to start from."""
        raise NotImplementedError

    def objection(self, look: Look[S], character: C) -> str | None:
        """Why this is no lawful new character, if it is not."""
        return None

    @classmethod
    def candidates(cls, look: Look[S]) -> Iterable[Self]:
        return [cls(**_as_arguments(cls, cls.suggestion(look)))]

    @property
    def written(self) -> Sheet[C]:
        return self.OF.sheet(**_sheet_arguments(self, self.OF.sheet))

    def draft(self, look: Look[S]) -> C:
        return self.written.draft(look)

    def guard(self, look: Look[S]) -> str | None:
        character = self.draft(look)
        return (
            self.OF.why_not_write(look, self.suggestion(look).draft(look), character)
            or self.OF.why_not_join(look, character)
            or self.objection(look, character)
            or self.OF.why_full(look)
        )

    def caption(self, look: Look[S]) -> Caption:
        return Caption(figures=self.OF.figures(look, self.draft(look)))

    def apply(self, play: Play[S]) -> None:
        self.OF.join(play, self.draft(play))


class TakeCharacter(Action[S], Generic[S, C], kw_only=True):
    OF: ClassVar[Characters[Any, Any]]
    PANEL = NEW
    WRITES_SHEET = True
    ASKS: ClassVar[tuple[str, ...]] = ("name",)

    name: Name

    @classmethod
    def summary(cls, character: C) -> str:
        """A line about a ready-made character, to choose by."""
        raise NotImplementedError

    @classmethod
    def available(cls, look: Look[S]) -> list[Sheet[C]]:
        return cls.OF.unused(look)

    @classmethod
    def candidates(cls, look: Look[S]) -> Iterable[Self]:
        return [cls(name=sheet.name) for sheet in cls.available(look)[:1]]

    def draft(self, look: Look[S]) -> C:
        character: C = self.OF.ready_at(look)[self.name].draft(look)
        return character

    def why_taken(self, look: Look[S]) -> str | None:
        free = any(sheet.name == self.name for sheet in self.available(look))
        return None if free else f"{self.name} is at this table already."

    def guard(self, look: Look[S]) -> str | None:
        if self.name not in self.OF.ready_at(look):
            return f"The ready-made {self.OF.plural} are {listed(self.OF.ready_at(look))}."
        return self.why_taken(look) or self.OF.why_not_join(look, self.draft(look)) or self.OF.why_full(look)

    def caption(self, look: Look[S]) -> Caption:
        choices = [Choice(one.name, one.name, self.summary(one.draft(look))) for one in self.available(look)]
        return Caption(choices={"name": choices}, likely=bool(self.is_pressing(look)))

    def apply(self, play: Play[S]) -> None:
        character = self.OF.join(play, self.draft(play))
        play.portray(character.id, getattr(self.OF.ready_at(play)[self.name], "portrait", ""))


class SheetAction(CharacterAction[S], Generic[S, C], kw_only=True):
    """Something done to a character's sheet, by its player or by the referee."""

    OF: ClassVar[Characters[Any, Any]]
    PANEL = SHEET

    @classmethod
    def why_not_for(cls, look: Look[S], character: C) -> str | None:
        """As `why_unavailable`, for one character."""
        return None

    @classmethod
    def options(cls, look: Look[S], character: C) -> Iterable[Self]:
        return (cls(character=character.id),)

    def objection(self, look: Look[S], character: C) -> str | None:
        return None

    def change(self, play: Play[S], character: C) -> None:
        raise NotImplementedError

    @classmethod
    def may_keep(cls, look: Look[S], character: str) -> bool:
        return look.is_referee or look.plays(character)

    @classmethod
    def candidates(cls, look: Look[S]) -> Iterable[Self]:
        return cls.candidates_about(look, None)

    @classmethod
    def candidates_about(cls, look: Look[S], subjects: Container[str] | None) -> Iterable[Self]:
        for one in cls.OF.members(look):
            wanted = subjects is None or one.id in subjects
            if wanted and cls.may_keep(look, one.id) and not cls.why_not_for(look, one):
                yield from cls.options(look, one)

    def permits(self, look: Look[S]) -> bool:
        return self.may_keep(look, self.character)

    def guard(self, look: Look[S]) -> str | None:
        character = self.OF.get(look, self.character)
        return self.why_not_for(look, character) or self.objection(look, character)

    def apply(self, play: Play[S]) -> None:
        self.change(play, self.OF.get(play, self.character))


class EditCharacter(SheetAction[S, C], kw_only=True):
    PREVIEWS = True
    WRITES_SHEET = True

    @classmethod
    def options(cls, look: Look[S], character: C) -> Iterable[Self]:
        return [cls(character=character.id, **_as_arguments(cls, cls.OF.sheet.of(look, character)))]

    def written(self, look: Look[S], character: C) -> Sheet[C]:
        return replace(self.OF.sheet.of(look, character), **_sheet_arguments(self, self.OF.sheet))

    def edited(self, look: Look[S], character: C) -> C:
        """As it would be."""
        edited: C = self.OF.edited(look, character, self.written(look, character))
        return edited

    def objection(self, look: Look[S], character: C) -> str | None:
        return self.OF.why_not_write(look, character, self.edited(look, character))

    def caption(self, look: Look[S]) -> Caption:
        return Caption(figures=self.OF.figures(look, self.edited(look, self.OF.get(look, self.character))))

    def change(self, play: Play[S], character: C) -> None:
        self.OF.edit(play, character, self.edited(play, character))


class RetireCharacter(SheetAction[S, C], kw_only=True):
    GRAVE = True
    LONE_TABLE_ONLY = True

    def change(self, play: Play[S], character: C) -> None:
        play.tell(f"{character.name} leaves the roster.", "rule", audience=character.who_knows)
        self.OF.remove(play, character)
        play.state.control.pop(character.id, None)


class SetStandingOrders(SheetAction[S, C], kw_only=True):
    """Decorate a subclass with `orders_of`."""

    ID = "set_orders"
    LABEL = "Standing orders"
    PANEL = ORDERS

    @classmethod
    def record(cls, character: C) -> Struct:
        """Where the orders are kept."""
        return character

    @classmethod
    def may_keep(cls, look: Look[S], character: str) -> bool:
        return look.plays(character)

    @classmethod
    def why_not_for(cls, look: Look[S], character: C) -> str | None:
        return f"{character.name} is dead." if character.is_dead else None

    @classmethod
    def options(cls, look: Look[S], character: C) -> Iterable[Self]:
        record = cls.record(character)
        return [cls(character=character.id, **{name: getattr(record, name) for name in cls.ASKS})]

    def change(self, play: Play[S], character: C) -> None:
        for name in self.ASKS:
            setattr(self.record(character), name, getattr(self, name))
        self.tell(play, character)

    def tell(self, play: Play[S], character: C) -> None:
        audience = Audience(referee=play.is_referee, characters=(character.id,))
        play.tell(f"{character.name} has new standing orders.", "rule", audience=audience)
