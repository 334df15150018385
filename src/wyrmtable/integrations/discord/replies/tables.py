"""Finding one's table, speaking at it, and challenging someone to a new one."""

from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.pages.tables import BoardReader, TableQuery
from wyrmtable.campaigns.protocol import TableCard
from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.events import listed
from wyrmtable.errors import Illegal, WyrmtableError
from wyrmtable.integrations.discord.replies import finding, new_tables, wording
from wyrmtable.integrations.discord.replies.moves import Moves
from wyrmtable.integrations.discord.replies.screens import Button, Menu, Option, Row, Screen, Step, paged
from wyrmtable.integrations.discord.replies.seat import Seat, secret_lines
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.story import plain
from wyrmtable.tables.actions.chat_commands import is_private_command


async def table_meant(visit: Visit, reader: Reader) -> str | None:
    """The thread's, or else the only one that they have a seat at."""
    theirs = [one.id for one in finding.open_tables(reader) if finding.sits_at(reader, one)]
    return await visit.table_here() or (theirs[0] if len(theirs) == 1 else None)


class FindMoves(Step, kw_only=True):
    table: str = ""

    async def take(self, visit: Visit) -> Screen:
        reader = visit.reader
        table = finding.table_named(reader, self.table) if self.table else await table_meant(visit, reader)
        return await (Moves(table=table) if table else Tables()).take(visit)


class Tables(Step, kw_only=True):
    after: str = ""

    async def take(self, visit: Visit) -> Screen:
        reader = visit.reader
        after = self.after if self.after in reader.campaign.tables else ""
        found = BoardReader(reader, await visit.live.boards()).search(TableQuery(closed=False, after=after))
        lines = [f"- **{plain(card.title, 60)}** · {plain(_standing(card), 80)}" for card in found.tables]
        options = [Option(card.title, Moves(table=card.id), _standing(card)) for card in found.tables]
        last = [Button("Open a table", new_tables.NewTable(), "plain" if options else "likely")]
        last += [Button("More tables", Tables(after=found.tables[-1].id))] if found.more else []
        top = wording.heading(reader.campaign.settings.title)
        lines = [top, *(lines or ["No table is open."]), *_way_in(reader), *wording.queued(reader)]
        return Screen(lines, [Menu("Go to a table…", options), last], self)


def _way_in(reader: Reader) -> list[str]:
    if not any(map(reader.owns, reader.campaign.characters.values())):
        return ["-# To play, first get a character with /character."]
    return ["-# To fight one other member, /challenge them."] if reader.campaign.lending.has_sides else []


def _standing(card: TableCard) -> str:
    if card.asked:
        return f"It is up to you to {card.asked[0]}"
    if card.waiting:
        return f"Waiting for {listed(dict.fromkeys(one.name for one in card.waiting))}"
    return "Ended" if card.ended else "Paused" if card.paused else "Open"


class Challenge(Step, kw_only=True):
    opponent: str
    character: str = ""
    part: int = 0

    async def take(self, visit: Visit) -> Screen:
        reader = visit.reader
        if not reader.campaign.lending.has_sides:
            raise Illegal("In this game the players are one party. Open a table, or join one, with /tables.")
        rival = finding.character_named(reader, self.opponent)
        if reader.owns(rival):
            raise Illegal(f"{rival.name} is your own. Challenge another member’s character.")
        if self.character:
            own = finding.character_named(reader, self.character)
            reader.must_play(own)
            return await new_tables.open_table(visit, {"characters": [own.id, rival.id]})
        if not (rows := new_tables.ready(reader, reader.member.id)):
            raise new_tables.nobody_ready(reader)
        if len(rows) == 1:
            return await replace(self, character=rows[0].id).take(visit)
        options = [Option(row.name, replace(self, character=row.id), row.summary) for row in rows]
        menu: Row = Menu(
            "Choose your character…", paged(options, self.part, replace(self, part=self.part + 1))
        )
        return Screen([f"Who challenges **{plain(rival.name)}**?"], [menu])


class Say(Step, kw_only=True):
    text: str
    character: str = ""
    to: str = ""

    async def take(self, visit: Visit) -> Screen:
        try:
            return await self._say(visit)
        except WyrmtableError as error:
            return Screen([wording.warning(error), wording.quoted(self.text)])

    async def _say(self, visit: Visit) -> Screen:
        if (table := await table_meant(visit, visit.reader)) is None:
            raise Illegal("/say speaks at a table, so use it in that table’s thread. Nothing was sent.")
        seat = await Seat.at(visit, table)
        args: dict[str, object] = {"text": self.text}
        played = dict(speakers(seat))
        if self.character:
            args["character"] = _meant(played, self.character, "You play nobody here called")
        elif len(played) == 1 and not seat.look.is_referee:
            args["character"] = next(iter(played.values()))
        if self.to:
            args["to"] = _meant(dict(listeners(seat)), self.to, "Nobody at this table is called")
        events = await seat.events_at(await seat.send("say", args))
        secrets = [line for event in events if event.audience is not None for line in secret_lines(event)]
        if not secrets:
            return Screen([wording.done("The table has it.")])
        whispered = self.to or is_private_command(self.text)
        return Screen(
            secrets + wording.small("Whoever it is for finds it under My moves." if whispered else "")
        )


def speakers(seat: Seat) -> finding.Suggestions:
    return [(name, id) for id, name in seat.played.items()]


def listeners(seat: Seat) -> finding.Suggestions:
    people = seat.table.setup.people
    return [(one.name, one.id) for one in people if one.role != "spectator" and one.id != seat.person.id]


def _meant(ids: dict[str, str], text: str, refusal: str) -> str:
    for name, id in ids.items():
        if text == id or name_key(text) == name_key(name):
            return id
    raise Illegal(f"{refusal} “{text}”, so nothing was sent.")
