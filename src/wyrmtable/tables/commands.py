"""The one way in: a seat's command becomes a change to store, or a refusal."""

from contextlib import suppress

from wyrmtable.engine import execution
from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.schema.reading import read, suggestion
from wyrmtable.errors import DiceNeeded, Forbidden, Malformed
from wyrmtable.tables import borrowing
from wyrmtable.tables.actions.admin import (
    Correct,
    HandOver,
    MoveOn,
    RemoveSeat,
    SetAway,
    SetRulings,
    SetTable,
)
from wyrmtable.tables.actions.base import CommandContext, History, TableAction
from wyrmtable.tables.actions.chat import Note, Roll, Say
from wyrmtable.tables.actions.chat_commands import is_private_command
from wyrmtable.tables.actions.discord import SetDiscordUser
from wyrmtable.tables.actions.handouts import ShowHandout, WithdrawHandout
from wyrmtable.tables.actions.narration import narration
from wyrmtable.tables.actions.portraits import SetPortrait
from wyrmtable.tables.actions.rewinding import Rewind, UndoLatest
from wyrmtable.tables.actions.safety import AddBoundary, Flag, Pause, RemoveBoundary, Resume
from wyrmtable.tables.actions.transfer import ImportCharacter, ImportRoster
from wyrmtable.tables.draft import Draft
from wyrmtable.tables.model import Change, Moment, Person, Spare, Table
from wyrmtable.tables.protocol import Command

_KINDS: tuple[type[TableAction], ...] = (
    ImportCharacter,
    ImportRoster,
    Say,
    Roll,
    Note,
    UndoLatest,
    Rewind,
    Correct,
    MoveOn,
    HandOver,
    SetRulings,
    SetTable,
    SetAway,
    RemoveSeat,
    Pause,
    Flag,
    Resume,
    AddBoundary,
    RemoveBoundary,
    SetDiscordUser,
    ShowHandout,
    WithdrawHandout,
    SetPortrait,
)
TABLE_ACTIONS = {kind.ID: kind for kind in _KINDS}


def looks_back(command: Command) -> bool:
    return command.action in TABLE_ACTIONS and TABLE_ACTIONS[command.action].LOOKS_BACK


def perform(
    table: Table, by: Person, command: Command, moment: Moment, history: History, spare: Spare | None = None
) -> Change:
    kind = TABLE_ACTIONS.get(command.action)
    if table.setup.campaign:
        borrowing.check_command(table, by, kind)
    if by.role == "spectator" and not (kind and kind.FOR_SPECTATORS):
        raise Forbidden("Spectators only watch. Ask for a player’s link to join in.")
    if table.setup.players_enter_dice or by.role == "referee" or (by.owner and table.solo):
        return _perform(table, by, command, moment, history, spare)
    # An empty `dice` only offers to enter some, which is no fault in a move that rolls none.
    if not command.dice:
        with suppress(DiceNeeded):
            return _perform(table, by, command, moment, history, spare)
    raise Forbidden("Players do not enter their own dice at this table.")


def _perform(
    table: Table, by: Person, command: Command, moment: Moment, history: History, spare: Spare | None = None
) -> Change:
    kind = TABLE_ACTIONS.get(command.action)
    draft = Draft(table, moment)
    returning = by.away and (kind is None or kind.ENDS_ABSENCE)
    if returning:
        by = draft.update(by, away=False)
    context = CommandContext(draft, by, command.dice, history, hash((by.id, command.id)))
    if kind is None:
        _play(context, command, spare)
    else:
        action = read(kind, command.args, kind.LABEL)
        if command.dice and not kind.TAKES_DICE:
            raise Malformed(f"“{kind.LABEL}” rolls nothing here, so it takes no dice.")
        if command.words:
            raise Malformed(f"“{kind.LABEL}” takes no narration: only a game’s actions do.")
        action.apply(context)
    if returning:
        draft.announce(f"{by.name} is back.")
        draft.catch_up()
    borrowing.check_loans(table, draft.table)
    if kind and kind.ANONYMOUS:
        return draft.finish(action=command.action)
    args = command.args if kind is None or kind.KEEPS_ARGS else {}
    return draft.finish(by.id, command.action, args, command.id)


def _play(context: CommandContext, command: Command, spare: Spare | None) -> None:
    draft, game = context.draft, context.draft.table.game
    if command.action not in actions_of(game):
        hint = suggestion(command.action, [*actions_of(game), *TABLE_ACTIONS])
        raise Malformed(f"This table has no action “{command.action}”. {hint}")
    context.must_be_playing()
    if any(
        isinstance(text, str) and is_private_command(text) for text in (command.words, *command.args.values())
    ):
        raise Malformed(
            "Whispers and secret rolls work only in the story’s message box, so nothing was sent."
        )
    look = draft.look(context.by)
    working = spare.take(look.state) if spare else None
    step = execution.execute(game, look, draft.house(), command.action, command.args, context.dice, working)
    step.events[:0] = narration(game, look, command.args, command.words)
    draft.take(step, context.by)
