"""Answers what people type and press. Nothing is done until Discord has taken the acknowledgement."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import hikari
import msgspec
from hikari import MessageFlag, ResponseType

from wyrmtable.chance.formula import parse
from wyrmtable.errors import Forbidden, Unknown, WyrmtableError
from wyrmtable.integrations.discord.replies import commands as slash
from wyrmtable.integrations.discord.replies import dice, finding, wording
from wyrmtable.integrations.discord.replies.drawing import (
    ASKS,
    DOES,
    Address,
    Drawing,
    Drawn,
    clipped,
    leaves_of,
    modal_rows,
)
from wyrmtable.integrations.discord.replies.moves import Moves
from wyrmtable.integrations.discord.replies.screens import MOST_OPTIONS, Screen, Step, Values, read_step
from wyrmtable.integrations.discord.replies.visit import Untied, Visit
from wyrmtable.integrations.discord.status import MY_MOVES
from wyrmtable.storage import discord_screens
from wyrmtable.storage.discord_screens import StoredScreen
from wyrmtable.tables.model import Moment

if TYPE_CHECKING:
    from wyrmtable.integrations.discord.bot import Bot

Click = hikari.ComponentInteraction | hikari.ModalInteraction
Asking = hikari.CommandInteraction | Click

_PRIVATE = MessageFlag.EPHEMERAL | MessageFlag.SUPPRESS_EMBEDS
_EXPIRED = "That message is too old to use. Press My moves, or use the command again."
_OUTDATED = "-# That button had been used or replaced, so it did nothing more."
_FAILED = "⚠️ Something went wrong on the server. Look again before you repeat that."

_logger = logging.getLogger(__name__)

commands = slash.declared


class Interactions:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """One person's clicks are taken in order, so that a doubled one finds the first done."""

    async def answer(self, interaction: hikari.PartialInteraction) -> None:
        visit = Visit(self._bot, interaction)
        match interaction:
            case hikari.AutocompleteInteraction():
                await _suggest(visit, interaction)
            case hikari.CommandInteraction():
                await self._command(visit, interaction)
            case hikari.ComponentInteraction() if interaction.custom_id.startswith(MY_MOVES):
                await self._begin(
                    visit, interaction, Moves(table=interaction.custom_id.removeprefix(MY_MOVES))
                )
            case hikari.ComponentInteraction() | hikari.ModalInteraction():
                await self._click(visit, interaction)

    async def _command(self, visit: Visit, interaction: hikari.CommandInteraction) -> None:
        options: dict[str, Any] = {
            one.name: str(one.value) if isinstance(one.value, hikari.Snowflake) else one.value
            for one in interaction.options or ()
        }
        known = slash.COMMANDS.get(interaction.command_name)
        if known is None:
            await _refuse(interaction, "The bot no longer has that command.")
        elif known.step is None:
            await self._roll(visit, interaction, options["formula"], bool(options.get("secret")))
        else:
            await self._begin(visit, interaction, known.step(**options))

    async def _roll(
        self, visit: Visit, interaction: hikari.CommandInteraction, text: str, secret: bool
    ) -> None:
        try:
            _spend(visit)
            formula = parse(text)
        except WyrmtableError as error:
            await _refuse(interaction, error)
            return
        if table := await _seated_here(visit):
            await self._begin(visit, interaction, dice.RollAtTable(table=table, formula=text, secret=secret))
            return
        rolls = formula.rolls(Moment(time.time()).house(0))
        lines = dice.roll_lines(formula, rolls)
        flags = _PRIVATE if secret else MessageFlag.SUPPRESS_EMBEDS
        await interaction.create_initial_response(
            ResponseType.MESSAGE_CREATE, leaves_of(lines)[0], flags=flags
        )
        if odds := await dice.odds_line(visit, text, [one.total for one in rolls]):
            await _edit(interaction, leaves_of(lines + odds)[0], [])

    async def _begin(self, visit: Visit, interaction: Asking, step: Step) -> None:
        """Answers in a new private message."""
        await interaction.create_initial_response(
            ResponseType.DEFERRED_MESSAGE_CREATE, flags=MessageFlag.EPHEMERAL
        )

        async def take() -> Screen:
            _spend(visit)
            if step.IN_CAMPAIGN:
                await visit.enter()
            return await step.take(visit)

        async with self._turns.setdefault(visit.user, asyncio.Lock()):
            await _show(visit, interaction, await _or_refusal(take), secrets.token_hex(8), 1)

    async def _click(self, visit: Visit, interaction: Click) -> None:
        """Answers by drawing the same message afresh."""
        address = Address.read(interaction.custom_id)
        if address is None:
            await _refuse(interaction, _EXPIRED)
            return
        if address.kind == ASKS and await _open_modal(visit, interaction, address):
            return
        await interaction.create_initial_response(ResponseType.DEFERRED_MESSAGE_UPDATE)
        async with self._turns.setdefault(visit.user, asyncio.Lock()):
            try:
                _spend(visit)
                campaign, drawn = await _drawn(visit, address)
                await visit.enter(campaign)
            except WyrmtableError as error:
                # The message may be someone else's, so it is left alone.
                await interaction.execute(_explained(error), flags=_PRIVATE)
                return
            visit.page = read_step(drawn.page) if drawn.page else None
            # The message's own id, unlike the interaction's, is the same for both halves of a double click.
            visit.command_id = f"discord {address.screen} {address.edition}"
            current = address.edition == drawn.edition and address.kind == DOES
            control = drawn.controls[address.control] if current else None
            typed = _typed(interaction)
            chosen = [int(value) for value in getattr(interaction, "values", ())]
            step = control.step(chosen, typed) if control else None
            screen = await _or_refusal(partial(_take, visit, step, typed))
            screen.page = screen.page or visit.page
            await _show(
                visit, interaction, screen, address.screen, drawn.edition + 1, control.leaf if control else 0
            )


async def _take(visit: Visit, step: Step | None, typed: Values) -> Screen:
    try:
        if step:
            return await step.take(visit)
        note = _OUTDATED
    except WyrmtableError as error:
        note = wording.warning(error)
    lines = [note, *(wording.quoted(text) for text in typed.values() if text.strip())]
    with suppress(WyrmtableError):
        screen = await visit.again()
        return Screen([*lines, *screen.lines], screen.rows, screen.page)
    return Screen(lines)


async def _or_refusal(take: Callable[[], Awaitable[Screen]]) -> Screen:
    try:
        return await take()
    except WyrmtableError as error:
        return Screen([_explained(error)])
    except Exception:
        _logger.exception("The Discord bot failed to answer someone")
        return Screen([_FAILED])


def _explained(error: WyrmtableError) -> str:
    channels = error.channels[:10] if isinstance(error, Untied) else []
    return wording.warning(error) + (
        f" Try {' or '.join(f'<#{one}>' for one in channels)}." if channels else ""
    )


def _spend(visit: Visit) -> None:
    visit.bot.server.guard.commands.spend(f"Discord user {visit.user}")


def _typed(interaction: Click) -> Values:
    if isinstance(interaction, hikari.ComponentInteraction):
        return {}
    return {one.custom_id: one.value or "" for row in interaction.components for one in row.components}


async def _seated_here(visit: Visit) -> str | None:
    """The open table whose thread this is, if they have a seat at it."""
    with suppress(WyrmtableError):
        if (table := await visit.table_here()) and (reader := await visit.glance()):
            record = reader.campaign.table(table)
            return table if finding.sits_at(reader, record) and not record.closed else None
    return None


async def _drawn(visit: Visit, address: Address) -> tuple[str, Drawn]:
    """With the id of its campaign."""
    stored = await visit.stored(discord_screens.load, address.screen)
    if stored is None:
        raise Unknown(_EXPIRED)
    if stored.user != visit.user:
        raise Forbidden("That button is someone else’s. Press My moves for your own.")
    body = msgspec.json.decode(stored.body)
    if body["version"] != 1:
        raise Unknown(_EXPIRED)
    drawn = msgspec.convert(body, Drawn)
    if address.edition == drawn.edition and not 0 <= address.control < len(drawn.controls):
        raise Unknown(_EXPIRED)
    return stored.campaign, drawn


async def _open_modal(visit: Visit, interaction: Click, address: Address) -> bool:
    """A modal must be the first reply. Whatever forbids one is explained as for any other click."""
    try:
        campaign, drawn = await _drawn(visit, address)
        tie = await visit.find_tie()
    except WyrmtableError:
        return False
    if address.edition != drawn.edition or tie is None or tie.campaign != campaign:
        return False
    modal, answer = drawn.controls[address.control].modal, msgspec.structs.replace(address, kind=DOES)
    if modal is None or not isinstance(interaction, hikari.ComponentInteraction):
        return False
    await interaction.create_modal_response(
        clipped(modal.title, 45), str(answer), components=modal_rows(modal)
    )
    return True


async def _show(
    visit: Visit, interaction: Asking, screen: Screen, screen_id: str, edition: int, leaf: int = 0
) -> None:
    drawing = Drawing(screen, screen_id, edition, leaf)
    text, rows = drawing.text, drawing.rows
    if rows or edition > 1:
        stored = StoredScreen(screen_id, visit.campaign_id, visit.user, drawing.record)
        try:
            await visit.cache.campaigns.services.writer.run(
                partial(discord_screens.save, visit.cache.store, stored, time.time())
            )
        except WyrmtableError as error:
            text, rows = wording.warning(error), []
    await _edit(interaction, text, rows)
    for aside in visit.asides:
        await interaction.execute(aside, flags=_PRIVATE)
    for line, user in visit.news:
        await interaction.execute(
            line, user_mentions=[int(user)] if user else False, flags=MessageFlag.SUPPRESS_EMBEDS
        )


async def _edit(interaction: Asking, text: str, rows: list[hikari.api.MessageActionRowBuilder]) -> None:
    # hikari sends no `allowed_mentions` with an edit unless it is given some.
    await interaction.edit_initial_response(text, components=rows, user_mentions=False)


async def _refuse(interaction: Asking, reason: object) -> None:
    await interaction.create_initial_response(
        ResponseType.MESSAGE_CREATE, wording.warning(reason), flags=_PRIVATE
    )


async def _suggest(visit: Visit, interaction: hikari.AutocompleteInteraction) -> None:
    found: finding.Suggestions = []
    for option in interaction.options:
        if option.is_focused:
            with suppress(WyrmtableError):
                found = await slash.suggestions(
                    visit, interaction.command_name, option.name, str(option.value)
                )
    await interaction.create_response(
        [
            hikari.impl.AutocompleteChoiceBuilder(clipped(name, 100), value)
            for name, value in found[:MOST_OPTIONS]
        ]
    )
