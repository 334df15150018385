"""What a table takes: text, seats, characters, handouts and dice."""

import itertools
from functools import partial

import httpx

from benchmarks.limits.rig import Rig, trial
from benchmarks.limits.traffic import repeated
from tests.support.clients import new_table, ok
from wyrmtable.units import DAY

_HARD_MARKDOWN = ("[", "![", "[a](", "*a ", "> ", "- a\n", "`a``", "<a", "&")
"""Each makes the parser look far ahead, or go deep."""


@trial
def text(rig: Rig) -> None:
    referee = new_table(rig.server)
    for what, most, send in (
        ("a note", 20_000, lambda text: referee.send("note", text=text)),
        ("chat", 4000, lambda text: referee.send("say", text=text)),
        ("a title", 300, lambda text: rig.post("/packs", json={"game": "reign", "title": text})),
        ("a name", 80, lambda text: rig.post("/tables", json={"game": "reign", "name": text})),
    ):
        rig.within(f"{what} of {most:,} characters", partial(send, "🐉" * most))
        rig.past("one more", partial(send, "🐉" * (most + 1)), 400, f"{most:,}")


@trial
def command_fields(rig: Rig) -> None:
    referee = new_table(rig.server)
    for what, most, send, says in (
        ("an id of 100 characters", 100, lambda count: referee.send("say", id="x" * count, text="Hi"), "100"),
        (
            "a deadline of 30 days",
            30 * DAY,
            lambda seconds: referee.send("set_table", deadline=seconds),
            "2,592,000",
        ),
    ):
        rig.within(what, partial(send, most))
        rig.past("one more", partial(send, most + 1), 400, says)


@trial
def seats(rig: Rig) -> None:
    referee, numbers = new_table(rig.server, quickstart=True), itertools.count()
    invite = ok(referee.get("/invites"))["player"]

    def join() -> httpx.Response:
        return referee.post("/seats", {"invite": invite, "name": f"Player {next(numbers)}"})

    rig.within("100 seats", repeated(99, join))
    rig.past("one more", join, 409, "100")


@trial
def characters(rig: Rig) -> None:
    referee = new_table(rig.server, game="reign")

    def preview(count: int) -> httpx.Response:
        rows = "".join(f"Knight {number},1\n" for number in range(count))
        headers = {"Authorization": f"Bearer {referee.token}"}
        return rig.post(
            f"/tables/{referee.table}/roster/preview", content=f"Name,Fighting\n{rows}", headers=headers
        )

    rig.past("a roster of 201", partial(preview, 201), 400, "200")
    sheets = ok(preview(200))["characters"]
    rig.within("a roster of 200", partial(referee.send, "import_roster", characters=sheets))
    rig.within("the table, shown", referee.get)
    rig.past("one more", partial(referee.send, "add_foe", template="Bandit", side="second"), 409, "200")


@trial
def handouts(rig: Rig) -> None:
    referee, numbers = new_table(rig.server), itertools.count()

    def show(piece: str, length: int = 20_000) -> httpx.Response:
        return referee.send("show_handout", title=f"Letter {next(numbers)}", text=(piece * length)[:length])

    rig.past("20,001 characters", partial(show, "x", 20_001), 400, "20,000")
    for piece in _HARD_MARKDOWN:
        rig.within(f"20,000 characters of {piece!r}", partial(show, piece))
    rig.within("100 handouts", repeated(100 - len(_HARD_MARKDOWN), partial(show, "Dear Ada, ")))
    rig.within("their chronicle", partial(referee.get, "/chronicle"))
    rig.past("one more", partial(show, "x"), 409, "100")


@trial
def dice(rig: Rig) -> None:
    roll = partial(new_table(rig.server).send, "roll")
    rig.within("1,000 dice", partial(roll, formula="1000d1000000"))
    rig.past("1,001", partial(roll, formula="1001d6"), 400, "1,000")


@trial
def formulas(rig: Rig) -> None:
    roll = partial(new_table(rig.server).send, "roll")
    for what, most, more, says in (
        ("1,000 characters", "d6 ".ljust(1000, "z"), "d6 ".ljust(1001, "z"), "1,000"),
        ("50 groups", "+".join(["20d6"] * 50), "+".join(["d6"] * 51), "50"),
        ("50 labels", "+".join(["d6[a]"] * 50), "(" + "+".join(["d6[a]"] * 50) + ")[b]", "50"),
        ("a label of 60 characters", f"d6[{'z' * 60}]", f"d6[{'z' * 61}]", "60"),
        ("20 repeats", "20x50d6", "21xd6", "20"),
        ("1,000 dice added on average", "500d3r<=2", "501d3r<=2", "1,000"),
        ("99 faces in 100 rerolled", "d100r<=99", "d101r<=100", "100"),
        ("the number 1,000,000", "d1000000", "d1000001", "1,000,000"),
        ("a total of 10¹⁵", "d1000000*1000000*1000", "d1000000*1000000*1000+1", f"{10**15:,}"),
    ):
        rig.within(what, partial(roll, formula=most))
        rig.past("one more", partial(roll, formula=more), 400, says)


@trial
def added_dice(rig: Rig) -> None:
    """Only dice that are entered by hand can go on for so long."""
    roll = partial(new_table(rig.server).send, "roll")
    for what, formula, again, most in (("explosions", "d6!", 6, 2000), ("rerolls", "d6r1", 1, 5000)):
        rig.within(f"{most:,} {what}", partial(roll, formula=formula, dice=[again] * most + [3]))
        rig.past(
            "one more", partial(roll, formula=formula, dice=[again] * (most + 1) + [3]), 400, f"{most:,}"
        )
