"""A member's characters: reading one, writing one, and sending it to staff."""

from collections.abc import Iterator

from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.pages.characters import RosterQuery, RosterReader
from wyrmtable.campaigns.protocol import CharacterPage, CharacterRow, SheetStart
from wyrmtable.campaigns.writing import Desk
from wyrmtable.engine.about import about_game
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.schema.fields import Field, fields_of
from wyrmtable.errors import WyrmtableError
from wyrmtable.integrations.discord.replies import finding, forms, wording
from wyrmtable.integrations.discord.replies.forms import Form
from wyrmtable.integrations.discord.replies.moves import Moves
from wyrmtable.integrations.discord.replies.orders import Order
from wyrmtable.integrations.discord.replies.page_links import PageLink
from wyrmtable.integrations.discord.replies.screens import (
    Button,
    Menu,
    Option,
    Row,
    Screen,
    Step,
    Values,
    in_rows,
    paged,
)
from wyrmtable.integrations.discord.replies.tables import Challenge
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.replies.writing import Writing
from wyrmtable.integrations.discord.story import plain
from wyrmtable.tables.model import Moment

_STATES = {"submitted": "Awaiting approval", "returned": "Returned", "retired": "Retired", "dead": "Dead"}
_MOST_LISTED = 10
_MOST_FIGURES = 12
_HIGHEST_SCORE = 20


def state_of(row: CharacterRow) -> str:
    state = _STATES.get(row.status) or ("At a table" if row.table else "Free to claim" if row.free else "")
    pending = "A change awaits approval" if row.revised else ""
    return " · ".join(filter(None, [state, pending, row.summary, *row.marks]))


def sheet_lines(game: AnyGame, page: CharacterPage) -> list[str]:
    row, tally = page.character, page.character.tally
    facts = [row.member_name and f"Played by {row.member_name}", row.group, state_of(row)]
    facts.append(f"Won {tally.won} of {tally.played}" if tally.played else "")
    lines = [wording.heading(row.name), *wording.small(" · ".join(filter(None, facts)))]
    lines += ["Staff returned it:", wording.quoted(row.why_returned)] if row.why_returned else []
    written = {field.name for field in fields_of(game.characters.sheet)}
    omitted = {"name", *page.needless}
    told = [
        f
        for f in page.fields
        if f.name not in omitted and _is_telling(f, page.values[f.name], f.name in written)
    ]
    lines += forms.value_lines([field for field in told if field.name in written], page.values)
    lines += [
        f"-# {line}" for line in forms.value_lines([f for f in told if f.name not in written], page.values)
    ]
    lines += wording.figures(_chief({k: v for k, v in page.figures.items() if k not in omitted}))
    lines += ["**Healing**"] if page.healing else []
    lines += [f"- <t:{int(one.at)}:R>: {plain(one.text)}" for one in page.healing]
    if page.changes:
        lines.append("**Changes that await approval**")
        lines += [
            f"- {plain(one.label)}: {plain(one.before)} → {plain(one.after, 4000)}" for one in page.changes
        ]
    return lines


def _is_telling(field: Field, value: object, written: bool) -> bool:
    """A score of 0 says something, but a count that has not begun does not."""
    if not written:
        return bool(value) and value != field.default
    return bool(value) or (field.kind == "number" and (field.most or 0) <= _HIGHEST_SCORE)


def _is_captive(page: CharacterPage) -> bool:
    row = page.character
    return bool(page.values.get("captor")) and row.status == "approved" and not row.table


def _chief(figures: dict[str, str]) -> dict[str, str]:
    """Among many, the numbers without their working."""
    return {k: v for k, v in figures.items() if len(figures) <= _MOST_FIGURES or not any(map(str.isalpha, v))}


class Characters(Step, kw_only=True):
    """With a `name`, that one. Otherwise the member's own, and the ways to get another."""

    name: str = ""
    part: int = 0

    async def take(self, visit: Visit) -> Screen:
        reader = visit.reader
        if self.name:
            return await Character(id=finding.character_named(reader, self.name).id).take(visit)
        roster, noun = RosterReader(reader), about_game(reader.campaign.game).character
        own, free = roster.own(), roster.search(RosterQuery(filter="free")).characters
        lines = [f"- **{plain(row.name)}** {plain(state_of(row), 100)}" for row in own[:_MOST_LISTED]]
        more = replace(self, part=self.part + 1)

        def menu(title: str, rows: list[CharacterRow]) -> Menu:
            options = [Option(row.name, Character(id=row.id), state_of(row)) for row in rows]
            return Menu(title, paged(options, self.part, more))

        made = [
            Option(one.label, Submit(ready_made=str(one.value)), one.hint)
            for one in _start(reader).ready_made
        ]
        rows: list[Row] = [
            menu("Look at one of yours…", own),
            Menu("Take a ready-made one…", paged(made, self.part, more)),
            menu("Claim one from the roster…", free),
            [
                Button(f"Make a {noun}", Sheet(), "plain" if own else "likely"),
                Button("Open the page", PageLink()),
            ],
        ]
        empty = f"You have none in **{plain(reader.campaign.settings.title)}** yet."
        return Screen(
            [wording.heading("Your characters"), *(lines or [empty]), *wording.queued(reader)], rows, self
        )


class Character(Step, kw_only=True):
    id: str

    async def take(self, visit: Visit) -> Screen:
        page = RosterReader(visit.reader).page(self.id)
        rows: list[Row] = [*in_rows(list(self._powers(page))), [Button("My characters", Characters())]]
        campaign, row = visit.live.campaign, page.character
        lines = sheet_lines(campaign.game, page)
        if row.member == visit.reader.member.id and not (row.table or row.why_unfit):
            ways = (
                "/challenge someone, or see /tables"
                if campaign.lending.has_sides
                else "open or join a table with /tables"
            )
            lines.append(f"-# To play, {ways}.")
        elif _is_captive(page) and "captor" not in page.editable:
            lines.append("-# Only staff can set a captive free now: /ask them.")
        return Screen(lines, rows, self)

    def _powers(self, page: CharacterPage) -> Iterator[Button]:
        row, about = page.character, {"character": self.id}
        if row.table:
            yield Button("Go to the table", Moves(table=row.table), "likely")
        if "challenge" in page.may:
            yield Button("Challenge", Challenge(opponent=self.id), "likely")
        if "claim" in page.may:
            yield Button("Claim", Order(action="claim", args=about, said=f"{row.name} is yours."), "likely")
        if _is_captive(page) and "captor" in page.editable:
            freeing = Order(
                action="edit_character",
                args=about | {"values": {"captor": ""}},
                said=f"{row.name} is no longer a captive.",
                question=f"Set {row.name} free? {page.values['captor']} holds them now.",
                yes="Set free",
            )
            yield Button("Set free…", freeing)
        if "submit" in page.may:
            yield Button("Change the sheet", Sheet(character=self.id))
        for action, label, question in [
            ("withdraw", "Withdraw", f"Withdraw what was submitted for {row.name}? It is not kept."),
            ("retire", "Retire", f"Retire {row.name}?"),
            ("release", "Give away", f"Give {row.name} away, for anyone to claim?"),
        ]:
            if action in page.may:
                yield Button(f"{label}…", Parting(action=action, args=about, question=question, yes=label))


class Parting(Order, kw_only=True):
    """The character's own page may be gone after it."""

    async def take(self, visit: Visit) -> Screen:
        if self.question:
            yes = Button(self.yes, replace(self, question=""), "grave")
            return Screen(
                [plain(self.question)], [[yes, Button("Back", Character(id=self.args["character"]))]]
            )
        await visit.command(self.action, self.args)
        return (await Characters().take(visit)).noting(wording.done("It is done."))


class Submit(Step, kw_only=True):
    ready_made: str

    async def take(self, visit: Visit) -> Screen:
        return await _submit(visit, {"ready_made": self.ready_made})


class Sheet(Form, kw_only=True):
    character: str | None = None

    async def take(self, visit: Visit) -> Screen:
        reader, roster = visit.reader, RosterReader(visit.reader)
        page = roster.page(self.character) if self.character else None
        writing = Writing(reader, _start(reader), page, self.values)
        sheet, problem, named, figures = writing.sheet, writing.problem, bool(writing.sheet["name"]), {}
        try:
            outcome = writing.trial(sheet)
            if outcome.suggested and page is None:
                sheet |= outcome.suggested | writing.touched
                outcome = writing.trial(sheet)
            problem, figures = problem or outcome.reason or "", _chief(outcome.figures)
            if self.send and named and not problem:
                return await _submit(
                    visit, {"sheet": sheet, "options": writing.options, "character": self.character}
                )
            can_send = named and not problem
        except WyrmtableError as error:
            problem, can_send = problem or str(error), self.send
        title = page.character.name if page else f"A new {about_game(reader.campaign.game).character}"
        form, fields, shown = self.unsent, writing.fields, sheet | writing.options | self.values
        lines = [wording.heading(title), *forms.value_lines(fields, shown), *wording.figures(figures)]
        lines += [wording.warning(problem)] if problem else [] if named else ["Begin with a name."]
        label = "Submit to staff" if _is_reviewed(reader) else "Save the sheet"
        back = Button("Back", Character(id=self.character) if self.character else Characters())
        last = [Button(label, replace(form, send=True), "send", enabled=can_send), back]
        return Screen(lines, forms.form_rows(form, title, fields, shown, last), form)


def _start(reader: Reader) -> SheetStart:
    return Desk(reader.campaign, Moment(reader.now), as_staff=False).start(reader)


def _is_reviewed(reader: Reader) -> bool:
    return reader.campaign.settings.approval and not reader.member.is_staff


async def _submit(visit: Visit, args: Values) -> Screen:
    character = visit.live.campaign.characters.get(args.get("character") or "")
    was_waiting = character is not None and character.awaits_approval
    made = (await visit.command("submit", args)).character
    reader = visit.reader
    if _is_reviewed(reader) and not was_waiting:
        who, name = plain(reader.member.name), plain(reader.character(made).name)
        await visit.announce(f"📜 {who} has sent **{name}** to staff, who will find it under /queue.")
    said = (
        "It is with staff, and can play once they approve it."
        if _is_reviewed(reader)
        else "It is on the roster."
    )
    return (await Character(id=made).take(visit)).noting(wording.done(said))
