"""Asking staff for something, and staff's queue of sheets and requests."""

import hashlib
from contextlib import nullcontext

import msgspec
from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.model import CharacterRecord
from wyrmtable.campaigns.pages import home
from wyrmtable.campaigns.pages.characters import RosterReader
from wyrmtable.campaigns.protocol import RequestInfo
from wyrmtable.errors import Stale
from wyrmtable.integrations.discord.replies import finding, wording
from wyrmtable.integrations.discord.replies.characters import Character, sheet_lines
from wyrmtable.integrations.discord.replies.screens import (
    Button,
    Input,
    Menu,
    Modal,
    Option,
    Row,
    Screen,
    Step,
)
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.story import plain
from wyrmtable.integrations.discord.verdicts import ANSWER_LINE, verdict_line
from wyrmtable.storage import discord_ties

_OWN_REQUESTS = 5
_BACK = "Back to the queue"
_CHANGES_NOTHING = "Granting it has changed no sheet."


class Ask(Step, kw_only=True):
    """With no `text`, it only shows the member's requests and their answers."""

    text: str = ""
    character: str = ""

    async def take(self, visit: Visit) -> Screen:
        if self.text:
            about = finding.character_named(visit.reader, self.character).id if self.character else None
            await visit.command("ask_staff", {"text": self.text, "character": about})
        reader, lines = visit.reader, []
        own = [one for one in reader.campaign.requests.values() if one.member == reader.member.id]
        for request in sorted(own, key=lambda one: -one.at)[:_OWN_REQUESTS]:
            state = "Waiting" if request.status == "open" else request.status.capitalize()
            lines += [f"> {plain(request.text, 300)}", f"**{state}.** {plain(request.reply, 2000)}"]
        screen = Screen(
            [wording.heading("Your requests"), *(lines or ["You have asked for nothing."])], [], Ask()
        )
        return screen.noting(self.text and wording.done("It is with staff. /ask will show their answer."))


class Queue(Step):
    async def take(self, visit: Visit) -> Screen:
        reader = visit.reader
        queue, asked = RosterReader(reader).queue(""), home.request_list(reader, "open", "")
        sheets = [
            Option(
                row.name,
                Review(character=row.id),
                f"{'A change' if row.revised else 'New'}, from {row.member_name}",
            )
            for row in (one.character for one in queue.submissions)
        ]
        requests = [Option(one.member_name, Request(id=one.id), one.text) for one in asked.requests]
        lines = [
            f"- **{plain(one.label, 40)}** · {plain(one.hint, 40)}" for one in (*sheets[:10], *requests[:5])
        ]
        if queue.more or asked.more or len(lines) < len(sheets) + len(requests):
            lines.append("-# These are the oldest. More are waiting.")
        rows: list[Row] = [
            Menu("Read a sheet…", sheets),
            Menu("Read a request…", requests),
            [Button("Refresh", self)],
        ]
        return Screen([wording.heading("The queue"), *(lines or ["Nothing is waiting."])], rows, self)


class Review(Step, kw_only=True):
    character: str
    verdict: str = ""
    reason: str = ""
    shown: str = ""
    """A digest of the sheet that was read, since its member may send another meanwhile."""

    async def take(self, visit: Visit) -> Screen:
        visit.reader.must_be_staff("read the queue")
        character, note = visit.reader.character(self.character), ""
        if self.verdict and self.shown == _digest(character):
            return await self._decide(visit, character)
        if self.verdict:
            note = wording.warning("The sheet has changed since you read it, so nothing was done.")
        page, step = RosterReader(visit.reader).page(self.character), Review(character=self.character)
        reason = Input(
            name="reason", label="What should change", value=self.reason, most=1000, long=True, required=True
        )
        decided = replace(step, shown=_digest(character))
        buttons = [
            Button("Approve", replace(decided, verdict="approve"), "send", enabled="approve" in page.may),
            Button(
                "Return…",
                replace(decided, verdict="return"),
                "plain",
                Modal("Return it", [reason]),
                "return" in page.may,
            ),
            Button(_BACK, Queue()),
        ]
        return Screen(sheet_lines(visit.live.campaign.game, page), [buttons], step).noting(note)

    async def _decide(self, visit: Visit, character: CharacterRecord) -> Screen:
        approved, tells = self.verdict == "approve", visit.can_announce and not character.sheet.hidden
        with visit.bot.verdicts.told_in_reply(character.id) if tells else nullcontext():
            await visit.command(
                self.verdict, {"character": character.id} | ({} if approved else {"why": self.reason})
            )
        if tells:
            await visit.announce(verdict_line(character.name, approved=approved), character.member)
        said = f"{character.name} is {'approved' if approved else 'returned'}."
        return (await Queue().take(visit)).noting(wording.done(said))


class Request(Step, kw_only=True):
    id: str
    granted: bool | None = None
    reply: str = ""

    async def take(self, visit: Visit) -> Screen:
        request = _waiting(visit.reader, self.id)
        if self.granted is not None:
            # The line names nobody, so it is of use only with a ping.
            linked = await visit.stored(discord_ties.users_of, visit.campaign_id, [request.member])
            tells = visit.can_announce and bool(linked) and request.member != visit.reader.member.id
            with visit.bot.verdicts.told_in_reply(request.member) if tells else nullcontext():
                await visit.command(
                    "answer_request", {"request": self.id, "granted": self.granted, "reply": self.reply}
                )
            if tells:
                await visit.announce(ANSWER_LINE, request.member)
            said = wording.done(f"{request.member_name} will find that under /ask.")
            if self.granted and request.character in visit.live.campaign.characters:
                # What was granted is most likely to be done there.
                sheet = await Character(id=request.character or "").take(visit)
                sheet.rows.append([Button(_BACK, Queue())])
                return sheet.noting(f"{said} {_CHANGES_NOTHING}")
            return (await Queue().take(visit)).noting(f"{said} {_CHANGES_NOTHING}" if self.granted else said)
        about = f", about {request.character_name}" if request.character_name else ""

        def answer(label: str, *, granted: bool) -> Button:
            reply = Input(name="reply", label="Your reply", most=2000, long=True, required=not granted)
            return Button(
                f"{label}…",
                replace(self, granted=granted),
                "send" if granted else "plain",
                Modal(label, [reply]),
            )

        buttons = [answer("Grant", granted=True), answer("Refuse", granted=False), Button(_BACK, Queue())]
        return Screen(
            [wording.heading(f"{request.member_name} asks{about}"), wording.quoted(request.text)],
            [buttons],
            self,
        )


def _waiting(reader: Reader, request_id: str) -> RequestInfo:
    reader.must_be_staff("answer a request")
    for request in home.request_list(reader, "open", "").requests:
        if request.id == request_id:
            return request
    raise Stale("That request has been answered already.")


def _digest(character: CharacterRecord) -> str:
    return hashlib.sha256(msgspec.json.encode([character.sheet.values, character.revision])).hexdigest()[:16]
