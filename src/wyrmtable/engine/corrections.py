"""Changes from outside the rules, for `amend`. The table decides who may make them."""

import msgspec
from msgspec import Struct

from wyrmtable.chance import RandomChance
from wyrmtable.engine.characters.declaration import PLAYER, Character, policies
from wyrmtable.engine.characters.names import name_for
from wyrmtable.engine.events import REFEREE_ONLY, Audience
from wyrmtable.engine.game import Args, EditableRecord, Game
from wyrmtable.engine.play import Look, Play
from wyrmtable.engine.saves import copy
from wyrmtable.engine.schema.fields import Field, change_in_words, fields_of
from wyrmtable.engine.schema.reading import read, suggestion
from wyrmtable.engine.seats import AUTOPILOT, REFEREE
from wyrmtable.engine.state import S
from wyrmtable.errors import Illegal, Malformed, Stale


class Correctable(Struct):
    """A sheet as a form. Each field's `default` is its present value."""

    target: str
    name: str
    fields: list[Field]
    group: str = ""


def correctables(game: Game[S], look: Look[S]) -> list[Correctable]:
    unused = RandomChance(0)
    today = Play(copy(look.state), look.seat, look.room, unused, unused, narrating=False)
    game.pass_time(today)
    return [
        Correctable(
            sheet.id,
            sheet.name,
            [
                msgspec.structs.replace(field, default=msgspec.to_builtins(getattr(sheet.record, name)))
                for name, field in _fields(sheet).items()
            ],
            sheet.group,
        )
        for sheet in _sheets(game, today)
    ]


def correct(game: Game[S], play: Play[S], target: str, field: str, value: object) -> None:
    game.pass_time(play)
    sheet = next((sheet for sheet in _sheets(game, play) if sheet.id == target), None)
    if sheet is None:
        raise Illegal("There is no such sheet to correct.")
    fields = _fields(sheet)
    if field not in fields:
        raise Malformed(f"{sheet.name} has no “{field[:80]}” to correct. {suggestion(field, fields)}")
    old = getattr(sheet.record, field)
    new = getattr(_changed(sheet.record, {field: value}, sheet.name), field)
    if field == "name" and isinstance(sheet.record, Character):
        new = sheet.record.name = name_for(play.state, sheet.record, new)
        game.characters.renamed(play, sheet.record, old)
    setattr(sheet.record, field, new)
    for question in play.state.questions:
        if not sheet.secret:
            play.state.revise(question)
    play.tell(
        f"{play.seat.name} corrects {sheet.name}: {change_in_words(fields[field], old, new)}.",
        "table",
        audience=_who_reads(sheet, field),
    )


def change_rulings(game: Game[S], play: Play[S], changes: Args) -> None:
    old = play.state.rulings
    new = play.state.rulings = _changed(old, changes, "The rulings")
    for field in fields_of(game.rulings):
        before, after = getattr(old, field.name), getattr(new, field.name)
        if before != after:
            play.tell(f"{play.seat.name} changes a ruling. {change_in_words(field, before, after)}.", "table")


def hand_over(game: Game[S], play: Play[S], character: str, to: str) -> None:
    """`to` is a seat's id or the autopilot's."""
    known = next((known for known in game.cast(play) if known.id == character), None)
    if known is None:
        raise Illegal("There is no such character at this table.")
    seat = play.room.seat(to)
    if to != AUTOPILOT and (seat is None or seat.role == "spectator"):
        raise Illegal("Only a player, the referee or the autopilot can take a character.")
    if not known.playable and seat is not None and seat.role != "referee":
        raise Illegal(f"{known.name} keeps the referee’s secrets, so a player cannot take it.")
    if seat is not None and seat.role == "player" and not play.is_referee:
        # What a player may take can depend on the seat, and only a referee may overrule that.
        theirs = game.cast(Look(play.state, seat, play.room))
        if not any(other.id == character and other.playable for other in theirs):
            raise Illegal(f"{known.name} keeps secrets from {seat.name}, who therefore cannot take it.")
    play.state.control[character] = to
    play.tell(
        f"{seat.name if seat else 'The autopilot'} now plays {known.name}.",
        "table",
        audience=None if known.playable else REFEREE_ONLY,
    )


def move_on(game: Game[S], play: Play[S], question_id: str | None = None) -> None:
    """Closes the named question, or else the most pressing one, or else passes the turn."""
    known = [question for question in play.state.questions if play.hears(question.audience)]
    if question_id is not None:
        known = [question for question in known if question.id == question_id]
        if not known:
            raise Stale("That question has already been settled.")
    play.tell(f"{play.seat.name} moves play on.", "table", audience=known[-1].audience if known else None)
    if known:
        game.close(play, known[-1])
    elif not game.skip_turn(play):
        raise Illegal("Nothing is waiting on anyone.")


def _sheets(game: Game[S], look: Look[S]) -> list[EditableRecord]:
    return [sheet for sheet in game.editable_records(look.state) if look.is_referee or not sheet.secret]


def _who_reads(sheet: EditableRecord, field: str) -> Audience | None:
    if sheet.secret:
        return REFEREE_ONLY
    shown = policies(type(sheet.record))[field].shown
    if shown == PLAYER:
        return Audience(characters=(sheet.id,))
    return REFEREE_ONLY if shown == REFEREE else None


def _fields(sheet: EditableRecord) -> dict[str, Field]:
    known = {field.name: field for field in fields_of(type(sheet.record))}
    return {name: known[name] for name in sheet.fields}


def _changed(record: Struct, changes: Args, what: str) -> Struct:
    return read(type(record), msgspec.to_builtins(record) | dict(changes), what)
