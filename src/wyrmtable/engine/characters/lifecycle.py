"""How characters come to a table, change and leave it. A game supplies only its own rules for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from wyrmtable.engine.about import referee_of
from wyrmtable.engine.characters.declaration import EVERYONE, PLAYER, READERS, C, policies
from wyrmtable.engine.characters.lookup import known
from wyrmtable.engine.characters.names import name_for, name_key, visible_name
from wyrmtable.engine.characters.records import CharacterCard, Sheet
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.projection.sections import shared
from wyrmtable.engine.schema.fields import change_in_words, fields_of
from wyrmtable.engine.seats import REFEREE
from wyrmtable.engine.state import S
from wyrmtable.errors import Illegal


class Characters(ABC, Generic[S, C]):
    noun: ClassVar[str]
    """As a sentence has it, such as "fighter". It begins each id."""
    plural: ClassVar[str]
    most: ClassVar[int]
    migrations: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()
    """The first turns version 1 of `file` into version 2, and so on."""

    sheet: type[Sheet[C]]
    file: type[Sheet[C]]
    card: type[CharacterCard]
    ready_made: Mapping[str, Sheet[C]] = {}

    @abstractmethod
    def place(self, play: Play[S], character: C) -> None:
        """Puts a character, which has its id and its name, into the state. It tells nobody."""

    def welcome(self, play: Play[S], character: C) -> None:
        """Tells of one who has just been placed, and brings them into whatever is going on."""
        play.tell(f"{character.name} joins.", audience=character.who_knows)

    def remove(self, play: Play[S], character: C) -> None:
        """Takes a character out of the state, in a game that lets them retire."""
        raise NotImplementedError

    def renamed(self, play: Play[S], character: C, old: str) -> None:
        """Follows a new name into whatever else holds the old one."""

    def why_not_join(self, look: Look[S], character: C) -> str | None:
        """Why this seat cannot add the character now, however it was made. `why_full` is asked as well."""
        return None

    def why_not_list(self, look: Look[S], character: C) -> str | None:
        """The same for a row of a roster, which whoever runs the table adds for others to play."""
        return self.why_not_join(look, character)

    def may_replace(self, look: Look[S], stand_in: C) -> bool:
        """Whether a returning character can step into the place of its ready-made namesake now."""
        return True

    def is_untouched(self, look: Look[S], character: C, ready: Sheet[C]) -> bool:
        """Whether a ready-made character's sheet is still as it came."""
        fresh = replace(ready.draft(look), id=character.id)
        return self.sheet.of(look, fresh) == self.sheet.of(look, character)

    def can_travel(self, character: C) -> bool:
        return not (character.is_dead or character.is_hidden or character.is_veiled)

    def figures(self, look: Look[S], character: C) -> dict[str, str]:
        """What follows from a sheet, by label, for the form to show as it is filled in."""
        return {}

    def members(self, look: Look[S]) -> list[C]:
        """Those that have sheets and count towards `most`, of the characters that the seat knows of."""
        return known(look)

    def id_kind(self, character: C) -> str:
        """Hidden characters are counted apart, so that no id tells how many there are."""
        return "stranger" if character.is_hidden else self.noun.lower()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @cached_property
    def chosen_fields(self) -> list[str]:
        """Those that a player writes once, at creation."""
        rules = policies(self.sheet.SOURCE).items()
        return [name for name, rule in rules if rule.written == PLAYER and rule.changed != PLAYER]

    @cached_property
    def reserved_fields(self) -> list[str]:
        return [name for name, rule in policies(self.sheet.SOURCE).items() if rule.written == REFEREE]

    def find(self, look: Look[S], character: str) -> C | None:
        found: C | None = _by_id(look, self).get(character)
        return found

    def get(self, look: Look[S], character: str) -> C:
        if (found := self.find(look, character)) is None:
            raise Illegal(f"There is no such {self.noun} at this table.")
        return found

    def why_full(self, look: Look[S], adding: int = 1) -> str | None:
        room = self.most - len(self.members(look))
        if room >= adding:
            return None
        left = f", and this one has room for {room} more" if room > 0 else ""
        return f"A table holds {self.most} {self.plural} at most{left}."

    def ready_at(self, look: Look[S]) -> Mapping[str, Sheet[C]]:
        """The ready-made characters of this table, which are its pack's if that has any."""
        own = look.room.pack.characters if look.room.pack else ()
        return {sheet.name: sheet for sheet in own} or self.ready_made

    def unused(self, look: Look[S]) -> list[Sheet[C]]:
        """The ready-made characters who are not at the table."""
        taken = {one.name for one in known(look)}
        return [sheet for sheet in self.ready_at(look).values() if sheet.name not in taken]

    def may_write_reserved(self, look: Look[S]) -> bool:
        """Whether the seat may write the fields that are marked as the referee's."""
        return look.presides

    def why_not_write(self, look: Look[S], before: C, after: C) -> str | None:
        """Why the seat may not write a sheet that makes the one into the other."""
        visible_name(after.name)
        if self.may_write_reserved(look):
            return None
        old, new = (self.sheet.of(look, one, whole=True) for one in (before, after))
        for field in fields_of(self.sheet):
            if field.name in self.reserved_fields and getattr(old, field.name) != getattr(new, field.name):
                who = "whoever runs this table" if look.room.solo else referee_of(self)
                return f"Only {who} can change “{field.label}”."
        return None

    def enlist(self, play: Play[S], character: C) -> C:
        """Gives a draft its id and its name, and places it."""
        character.id = play.state.new_id(self.id_kind(character))
        character.name = name_for(play.state, character, character.name)
        self.place(play, character)
        return character

    def join(self, play: Play[S], character: C) -> C:
        """Enlists a draft as the seat's own, and welcomes it."""
        self.enlist(play, character)
        play.give(character.id)
        self.welcome(play, character)
        return character

    def bring(self, play: Play[S], file: Sheet[C]) -> None:
        """A character from another table takes the place of its ready-made stand-in, if there is one."""
        character = file.draft(play)
        if stand_in := self._stand_in(play, character.name):
            _take_differences(stand_in, stand_in, file.written_over(play, stand_in))
            stand_in.name = name_for(play.state, stand_in, file.name)
            play.give(stand_in.id)
            play.tell(f"{stand_in.name} takes the place of the ready-made {self.noun} of that name.", "rule")
        elif reason := self.why_full(play) or self.why_not_join(play, character):
            raise Illegal(reason)
        else:
            self.join(play, character)

    def edited(self, look: Look[S], character: C, sheet: Sheet[C]) -> C:
        """A copy, changed only where the sheet differs from the character's own.

        A sheet may say less than the record does, as after a correction. What was chosen at creation stays.
        """
        before = self.sheet.of(look, character)
        after = replace(sheet, **{name: getattr(before, name) for name in self.chosen_fields})
        edited = copy(character)
        if after != before:
            _take_differences(
                edited, before.written_over(look, character), after.written_over(look, character)
            )
        return edited

    def edit(self, play: Play[S], character: C, edited: C) -> None:
        before, name = self.sheet.of(play, character), character.name
        if edited.name != name:
            edited.name = name_for(play.state, character, edited.name)
        _take_differences(character, character, edited)
        if character.name != name:
            self.renamed(play, character, name)
        if changes := list(self._changes(before, self.sheet.of(play, character))):
            play.tell(f"{name}’s sheet changes: {'; '.join(changes)}.", "rule", audience=character.who_reads)

    def _changes(self, before: Sheet[C], after: Sheet[C]) -> Iterable[str]:
        rules = policies(before.SOURCE)
        for field in fields_of(self.sheet):
            old, new = getattr(before, field.name), getattr(after, field.name)
            if old != new and (field.name not in rules or rules[field.name].shown in (EVERYONE, READERS)):
                yield change_in_words(field, old, new)

    def _stand_in(self, look: Look[S], name: str) -> C | None:
        """A ready-made character whose sheet nobody has touched, and whom no other person plays."""
        for one in self.members(look):
            if name_key(one.name) != name_key(name) or not self.can_travel(one) or not one.is_playable:
                continue
            ready = next((sheet for sheet in self.ready_at(look).values() if sheet.name == one.name), None)
            holder = look.room.seat(look.state.control.get(one.id))
            if ready is None or (holder and not look.is_seat(holder.id)) or not self.may_replace(look, one):
                continue
            if self.is_untouched(look, one, ready):
                return one
        return None


@shared
def _by_id(look: Look[Any], characters: Characters[Any, Any]) -> dict[str, Any]:
    return {one.id: one for one in characters.members(look)}


def _take_differences(character: C, old: C, new: C) -> None:
    for name in character.__struct_fields__:
        if getattr(old, name) != getattr(new, name):
            setattr(character, name, getattr(new, name))
