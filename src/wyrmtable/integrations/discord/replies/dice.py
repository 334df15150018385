"""Rolling a formula, and asking for odds."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from wyrmtable.analysis.odds import find_question
from wyrmtable.campaigns.access import Reader
from wyrmtable.chance.formula import Formula, Rolled, parse
from wyrmtable.engine.schema.fields import fields_of
from wyrmtable.errors import WyrmtableError
from wyrmtable.integrations.discord.replies import chances, finding, forms, wording
from wyrmtable.integrations.discord.replies.forms import Form
from wyrmtable.integrations.discord.replies.screens import Screen, Step
from wyrmtable.integrations.discord.replies.seat import Seat
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.story import plain
from wyrmtable.server.workers.lab import Lab
from wyrmtable.tables.notifications import length

T = TypeVar("T")

QUESTION = "question:"
"""With a question's id, what its suggestion sends in place of a formula."""

_ROOM = 1500
"""For the rolls. The rest of a message is for their odds."""


def roll_lines(formula: Formula, rolls: Sequence[Rolled]) -> list[str]:
    """The working is left out if it does not fit, and the totals never are."""
    title, totals = (
        f"🎲 {plain(formula.heading, 200)}",
        [formula.result(one).replace("-", "−") for one in rolls],
    )
    sums = [f"{plain(one.working, _ROOM)} = **{total}**" for one, total in zip(rolls, totals, strict=True)]
    lines = [f"{title}: {sums[0]}"] if len(sums) == 1 else [title, *(f"- {one}" for one in sums)]
    if length("\n".join(lines)) > _ROOM:
        lines = [
            f"{title}: **{', '.join(str(one.total) for one in rolls)}**",
            "-# The dice are too many to list.",
        ]
    return [*lines, f"-# {plain(formula.echo)}"] if formula.echo else lines


async def _compute(visit: Visit, work: Callable[[], T]) -> T:
    lab: Lab = visit.bot.server.lab
    with visit.bot.server.guard.jobs.one(f"Discord user {visit.user}"):
        return await lab.compute(work)


async def odds_line(visit: Visit, text: str, totals: list[int]) -> list[str]:
    """Nothing if the Lab is too busy, since the roll stands without it."""
    with suppress(WyrmtableError):
        return wording.small(await _compute(visit, partial(chances.of_rolls, text, totals)))
    return []


class RollAtTable(Step, kw_only=True):
    """It goes in the table's story, where those on the page see it too."""

    table: str
    formula: str
    secret: bool

    async def take(self, visit: Visit) -> Screen:
        seat = await Seat.at(visit, self.table)
        seq = await seat.send("roll", {"formula": self.formula, "secret": self.secret})
        event = (await seat.events_at(seq))[0]
        totals = [one.total for one in event.sums if one.total is not None]
        lines = [f"{'🔒' if self.secret else '🎲'} {plain(event.text, _ROOM)}"]
        whom = "Only you and the referee see it." if self.secret else "The table has it too."
        return Screen([*lines, *await odds_line(visit, self.formula, totals), *wording.small(whom)])


class Odds(Step, kw_only=True):
    IN_CAMPAIGN = False

    formula: str
    target: int | None = None

    async def take(self, visit: Visit) -> Screen:
        if self.formula.startswith(QUESTION):
            await visit.enter()
            return await Question(id=self.formula.removeprefix(QUESTION)).take(visit)
        parse(self.formula)
        summary, chart = await _compute(visit, partial(chances.of_formula, self.formula, self.target))
        return Screen([plain(summary, 900), *_block(chart)])


class Question(Form, kw_only=True):
    """One of the game's own, answered afresh at each change."""

    id: str

    async def take(self, visit: Visit) -> Screen:
        game = visit.live.campaign.game
        kind = find_question(game, self.id)
        fields = [field for field in fields_of(kind) if field.kind != "other"]
        options, problem = forms.read_values(fields, self.values)
        needed = [field.label for field in fields if field.required and field.name not in options]
        shown = {field.name: field.default for field in fields} | self.values
        lines = [wording.heading(kind.LABEL), *wording.small(inspect.getdoc(kind) or "")]
        lines += forms.value_lines(fields, shown)
        try:
            if needed and not problem:
                lines.append(f"To begin, give: {plain(', '.join(needed))}.")
            elif not problem:
                note, chart = await _compute(visit, partial(chances.of_question, game.id, self.id, options))
                lines += [*_block(chart), *wording.small(note)]
        except WyrmtableError as error:
            problem = str(error)
        lines += [wording.warning(problem)] if problem else []
        return Screen(lines, forms.form_rows(self, kind.LABEL, fields, shown, []), self)


def _block(rows: list[str]) -> list[str]:
    return ["```\n" + "\n".join(rows) + "\n```"] if rows else []


def formulas(reader: Reader | None, text: str) -> finding.Suggestions:
    """What has been typed as it would be read, and then the game's own questions."""
    found = []
    if text.strip() and length(text) <= 100:
        with suppress(WyrmtableError):
            found.append((f"{text} · {parse(text).reading}", text))
    if reader:
        for kind in reader.campaign.game.odds_questions:
            if text.strip().casefold() in kind.LABEL.casefold():
                found.append((kind.LABEL, QUESTION + kind.ID))
    return found
