"""What a member can do about a table, apart from its game's moves."""

from collections.abc import Iterator

from wyrmtable.campaigns.protocol import TableCard
from wyrmtable.errors import Stale
from wyrmtable.integrations.discord.replies import new_tables
from wyrmtable.integrations.discord.replies.orders import Order
from wyrmtable.integrations.discord.replies.screens import Again, Button, Option, Screen, Step, Values
from wyrmtable.integrations.discord.replies.seat import Seat
from wyrmtable.integrations.discord.replies.visit import Visit
from wyrmtable.integrations.discord.story import plain
from wyrmtable.tables.model import WATCHER

_ORDERS = {
    "referee_table": ("Referee this table", "You will see its secrets, and can then never play at it."),
    "sit": ("Take a seat", ""),
    "decline": ("Call off the challenge", "The table closes, and none of it counts."),
    "agree_to_close": ("Agree to stop", "The table closes as it stands, once every player has agreed."),
    "close_table": ("Close the table", "Its characters go home as they stand."),
    "leave_table": ("Leave the table", ""),
}


class TableOrder(Step, kw_only=True):
    """One of the actions that every table has. With a `question`, it asks that first."""

    table: str
    action: str
    args: Values = {}
    question: str = ""
    save_seq: int | None = None
    """For one that must find the game as it was shown."""

    async def take(self, visit: Visit) -> Screen:
        seat = await Seat.at(visit, self.table)
        if self.save_seq not in (None, seat.table.save_seq):
            raise Stale("Play has gone on since that was shown, so nothing was done.")
        if self.question:
            order = TableOrder(table=self.table, action=self.action, args=self.args, save_seq=self.save_seq)
            return Screen([plain(self.question)], [[Button("Yes", order, "grave"), Button("Back", Again())]])
        await seat.send(self.action, self.args)
        return await visit.again()


def buttons(card: TableCard) -> list[Button]:
    """Those that are likely: at the end, for someone who only watches, and before a challenge is taken up."""
    watchers = ("referee_table", "bring") if card.role == "spectator" else ()
    wanted = ("close_table", "follow") if card.ended else (*watchers, "decline")
    return [Button(option.label, option.step) for power, option in _of_campaign(card) if power in wanted]


def options(seat: Seat, card: TableCard) -> list[Option]:
    return [*(option for _, option in _of_campaign(card)), *_of_seat(seat)]


def _of_campaign(card: TableCard) -> Iterator[tuple[str, Option]]:
    for power, (label, warning) in _ORDERS.items():
        if power in card.may:
            question = "" if not warning or card.ended else f"{label}? {warning}"
            order = Order(action=power, args={"table": card.id}, question=question, yes=label)
            yield power, Option(label, order, warning)
    if "bring" in card.may:
        yield "bring", Option("Bring a character", new_tables.Bring(table=card.id))
    if "follow" in card.may:
        hint = "A new table, with the same seats and characters"
        yield "follow", Option("Play on", new_tables.NewTable(follows=card.id, send=True), hint)


def _of_seat(seat: Seat) -> Iterator[Option]:
    table, person = seat.table, seat.person
    if table.closed or person.id == WATCHER:
        return

    def order(action: str, **args: object) -> TableOrder:
        return TableOrder(table=table.id, action=action, args=args)

    if table.undo and table.undo.seat == person.id:
        yield Option("Undo my last move", TableOrder(table=table.id, action="undo", save_seq=table.save_seq))
    safety = table.setup.safety
    if safety.paused or safety.flags:
        yield Option("Carry on", order("resume"), "Ends a pause, and takes down the flags")
    if not safety.paused:
        yield Option("Pause the game", order("pause"), "Nobody is told who asked")
    yield Option("Steer away from that", order("flag"), "Asks the table to. Nobody is told who asked")
    label, hint = ("I am back", "") if person.away else ("I am away", "Nobody waits for you")
    yield Option(label, order("set_away", away=not person.away), hint)
    if person.role == "referee":
        hint = "Settles the open question harmlessly, or passes the turn"
        step = TableOrder(
            table=table.id, action="move_on", question=f"Move on? {hint}.", save_seq=table.save_seq
        )
        yield Option("Move on", step, hint)
        for other in table.setup.people:
            if other.role == "player":
                label = f"{other.name} is back" if other.away else f"Act for {other.name}"
                hint = "" if other.away else "Marks them away, so that their moves are yours"
                yield Option(label, order("set_away", seat=other.id, away=not other.away), hint)
