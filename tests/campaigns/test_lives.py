"""Characters' whole lives at a real server, beside a model that is written from the manual alone."""

import copy
import itertools
import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.support.campaign_files import exported, imported, relinked, tables_of
from tests.support.campaigns import SKILLS, at_table, finish_fight, new_campaign
from tests.support.clients import ok

EXAMPLES = int(os.environ.get("WYRMTABLE_SEEDS", "4")) + 2


@dataclass
class Fate:
    """What a table can do to a fighter."""

    wounds: int = 0
    dead: bool = False
    won: int = 0
    lost: int = 0
    played: int = 0


@dataclass(eq=False)
class Life:
    name: str
    member: str | None
    standing: str
    id: str = ""
    fate: Fate = field(default_factory=Fate)
    table: "Fight | None" = None
    last: "tuple[Fight, Fate] | None" = None
    """The table that it last left and how it came there, until something else happens to it."""

    @property
    def status(self):
        return "dead" if self.fate.dead else self.standing

    @property
    def fit(self):
        return self.status == "approved" and self.table is None


@dataclass(eq=False)
class Fight:
    id: str
    title: str
    sides: dict
    """By `Life`. It is 0 for one who takes no side."""
    harm: dict
    """The wounds and the death of each, as the table has them."""
    seated: set
    winner: int | None = None
    closed: bool = False
    made_here: set = field(default_factory=set)
    moments: list = field(default_factory=list)


class Lives(RuleBasedStateMachine):
    """Sam referees, and Bryn and Cai play. Most steps are lawful, and the rest must be refused."""

    server, taken = None, None

    def __init__(self):
        super().__init__()
        self.ada = new_campaign(self.server)
        self.sam = self.ada.invite("Sam", "staff")
        self.members = {name: self.ada.invite(name) for name in ("Bryn", "Cai")}
        self.lives, self.fights, self.sent = [], [], []
        self.approval, self.numbers, self.rng = True, itertools.count(), random.Random(0)
        for member in ("Bryn", "Cai", "Bryn"):
            self.approve(self.submit(member))

    @rule(drawn=st.integers())
    def step(self, drawn):
        """One rule, since Hypothesis picks among many too unevenly to reach the late parts of a life."""
        # It also repeats its draws, which must not repeat the step.
        rng = self.rng = random.Random(f"{drawn} {self.rng.random()}")
        must_be_lawful, options = rng.random() < 0.7, {}
        for step in WEIGHTS:
            may = getattr(self, f"may_{step}", None) if must_be_lawful else None
            if found := [one for one in self.arguments(step) if not may or may(*one)]:
                options[step] = found
        (step,) = rng.choices(list(options), [WEIGHTS[one] for one in options])
        getattr(self, step)(*rng.choice(options[step]))

    def arguments(self, step):
        pools = {
            "life": self.lives,
            "other": self.lives,
            "member": list(self.members),
            "fight": self.fights,
            "under_way": [one for one in self.fights if not one.closed and one.winner is None],
        }
        code = getattr(self, step).__code__
        return itertools.product(*(pools[name] for name in code.co_varnames[1 : code.co_argcount]))

    def expect(self, lawful, who, action, **args):
        """Sends a command, which must be taken or refused as the model says. Returns the receipt if taken."""
        id = f"{action} {next(self.numbers)}"
        send = (
            (lambda: who.send_open(*args["characters"], id=id, **args["plan"]))
            if action == "open"
            else lambda: who.send(action, id=id, **args)
        )
        note(f"{action} {args}")
        reply = send()
        assert reply.status_code in ((200, 201) if lawful else (403, 409)), (action, reply.text)
        self.taken[action, bool(lawful)] += 1
        if lawful:
            self.sent.append((who, send, reply.json()))
        return lawful and reply.json()

    def send_again(self):
        """As a phone does when it never heard the answer."""
        here = [one for one in self.sent[-8:] if one[0] in (self.sam, *self.members.values())]
        for _, send, receipt in self.rng.sample(here, min(2, len(here))):
            assert ok(send()) == receipt

    # On the roster

    def submit(self, member):
        life = Life(f"Fighter {next(self.numbers)}", member, "submitted" if self.approval else "approved")
        sheet = {"sheet": SKILLS | {"name": life.name}, "options": {"veteran": True}}
        life.id = self.expect(True, self.members[member], "submit", **sheet)["character"]
        self.lives.append(life)
        return life

    def may_approve(self, life):
        return life.standing == "submitted" and not life.table

    def approve(self, life):
        if self.expect(self.may_approve(life), self.sam, "approve", character=life.id):
            life.standing = "approved"

    def may_send_back(self, life):
        return life.standing == "submitted"

    def send_back(self, life):
        if self.expect(self.may_send_back(life), self.sam, "return", character=life.id, why="No."):
            life.standing = "returned"

    def may_withdraw(self, life, member):
        return life.member == member and life.standing in ("submitted", "returned") and not life.table

    def withdraw(self, life, member):
        if self.expect(self.may_withdraw(life, member), self.members[member], "withdraw", character=life.id):
            self.lives.remove(life)

    def may_retire(self, life):
        return life.fit

    def retire(self, life):
        if self.expect(life.fit, self.sam, "retire", character=life.id):
            life.standing, life.last = "retired", None

    def may_restore(self, life):
        return life.standing == "retired"

    def restore(self, life):
        if self.expect(self.may_restore(life), self.sam, "restore", character=life.id):
            life.standing = "approved"

    def correct(self, life):
        values = {"wounds": (life.fate.wounds + 1) % 3, "dead": False}
        if self.expect(not life.table, self.sam, "edit_character", character=life.id, values=values):
            life.fate.wounds, life.fate.dead, life.last = values["wounds"], False, None

    def delete(self, life):
        if self.expect(not life.table, self.sam, "delete_character", character=life.id):
            self.lives.remove(life)

    def assign(self, life, member):
        self.expect(True, self.sam, "assign", character=life.id, member=self.members[member].id)
        life.member = member
        if life.table:
            life.table.seated.add(member)

    def replace_member(self, member):
        self.expect(True, self.sam, "remove_member", member=self.members.pop(member).id)
        newcomer = f"Member {next(self.numbers)}"
        self.members[newcomer] = self.ada.invite(newcomer)
        for life in [one for one in self.lives if one.member == member]:
            life.member = None
            if life.standing in ("submitted", "returned") and not (life.fate.played or life.table):
                self.lives.remove(life)

    def switch_approval(self):
        self.approval = not self.approval
        self.expect(True, self.sam, "set_campaign", approval=self.approval)

    def move_to_a_copy(self):
        self.ada = imported(self.server.url, exported(self.ada))
        self.sam, self.sent = relinked(self.ada, self.sam), []
        self.members = {name: relinked(self.ada, one) for name, one in self.members.items()}
        ids = tables_of(self.ada)
        for fight in self.fights:
            fight.id = ids[fight.title]
        self.taken["import", True] += any(not one.closed for one in self.fights)

    # At tables

    def may_open(self, life, other):
        return life.fit and other.fit

    def open(self, life, other):
        sides = {other: 2, life: 1}
        title = f"Fight {next(self.numbers)}"
        plan = {"sides": {one.id: side for one, side in sides.items()}, "pace": "post", "title": title}
        lawful = self.may_open(life, other)
        if made := self.expect(lawful, self.sam, "open", characters=[life.id, other.id], plan=plan):
            self.fights.append(fight := Fight(made["table"], title, {}, {}, set()))
            for one, side in sides.items():
                self.lend(fight, one, side)
            self.remember(fight)

    def may_bring(self, under_way, life):
        return life.fit

    def bring(self, under_way, life):
        if self.expect(life.fit, self.sam, "bring", table=under_way.id, character=life.id, side=2):
            self.lend(under_way, life, 2)
            self.remember(under_way)

    def may_make_at_table(self, under_way, member):
        return member in under_way.seated

    def make_at_table(self, under_way, member):
        """The sheet is written while approval is off, which it may not be when the table closes."""
        if member not in under_way.seated:
            return
        if self.approval:
            self.switch_approval()
        life = Life(f"Fighter {next(self.numbers)}", member, "")
        self.members[member].seat(under_way.id).act(
            "create_fighter", sheet=SKILLS | {"name": life.name}, veteran=True
        )
        seen = self.sam.seat(under_way.id).snapshot()
        here = next(one["id"] for one in seen["cast"] if one["name"] == life.name)
        if any(o["action"] == "stand_aside" and here in o["defaults"].values() for o in seen["offers"]):
            self.sam.seat(under_way.id).act("stand_aside", character=here)
        under_way.sides[life], under_way.harm[life] = 0, (0, False)
        under_way.made_here.add(life)
        self.remember(under_way)
        if self.rng.random() < 0.7:
            self.switch_approval()

    def hurt(self, under_way):
        life, referee = self.rng.choice(list(under_way.harm)), self.sam.seat(under_way.id)
        wounds, dead = under_way.harm[life]
        if self.rng.random() < 0.15 and not dead:
            dead = True
            referee.act("correct", target=at_table(referee, life.name), field="dead", value=True)
        else:
            wounds = (wounds + 1) % 3
            referee.act("correct", target=at_table(referee, life.name), field="wounds", value=wounds)
        under_way.harm[life] = wounds, dead
        self.remember(under_way)

    def may_finish(self, under_way):
        return {1, 2} <= set(under_way.sides.values()) and not any(d for _, d in under_way.harm.values())

    def finish(self, under_way):
        if self.may_finish(under_way):
            under_way.winner = self.rng.choice([1, 2])
            finish_fight(self.sam.seat(under_way.id), under_way.winner)
            self.taken["finish", True] += 1
            self.remember(under_way)

    def may_close(self, fight):
        return not fight.closed

    def close(self, fight):
        self.expect(True, self.sam, "close_table", table=fight.id)
        if not fight.closed:
            self.send_home(fight)

    may_discard = may_close

    def discard(self, fight):
        if self.expect(not fight.closed, self.sam, "close_table", table=fight.id, discard=True):
            fight.closed = True
            for life in fight.sides.keys() - fight.made_here:
                life.table, life.last = None, (fight, copy.copy(life.fate))

    def delete_table(self, fight):
        self.expect(True, self.sam, "delete_table", table=fight.id)
        if not fight.closed:
            self.send_home(fight)
        self.fights.remove(fight)

    def may_reopen(self, fight):
        lent = fight.sides.keys() - fight.made_here
        return fight.closed and all(one in self.lives and one.last and one.last[0] is fight for one in lent)

    def reopen(self, fight):
        if self.expect(self.may_reopen(fight), self.sam, "reopen_table", table=fight.id):
            self.borrow_again(fight)

    def may_rewind(self, fight):
        return not fight.closed or self.may_reopen(fight)

    def rewind(self, fight):
        back = self.rng.randrange(len(fight.moments))
        seq, harm, winner = fight.moments[back]
        lawful = self.may_rewind(fight) and fight.sides.keys() - fight.made_here <= harm.keys()
        self.taken["rewind a closed table", lawful] += fight.closed
        if self.expect(lawful, self.sam.seat(fight.id), "rewind", seq=seq):
            if fight.closed:
                self.borrow_again(fight)
            fight.harm, fight.winner, fight.moments = dict(harm), winner, fight.moments[: back + 1]
            fight.sides = {one: fight.sides[one] for one in harm}
            fight.made_here &= harm.keys()

    def lend(self, fight, life, side):
        fight.sides[life], fight.harm[life] = side, (life.fate.wounds, False)
        fight.seated.add(life.member)
        life.table, life.last = fight, None

    def remember(self, fight):
        fight.moments.append((self.sam.seat(fight.id).snapshot()["seq"], dict(fight.harm), fight.winner))

    def send_home(self, fight):
        fight.closed = True
        for life, side in fight.sides.items():
            if life in fight.made_here:
                if life.member not in self.members:
                    continue
                fight.made_here.remove(life)
                life.standing = "submitted" if self.approval else "approved"
                life.fate, life.id = Fate(*fight.harm[life]), self.sam.roster(q=life.name)[0]["id"]
                self.lives.append(life)
                self.taken["adopt", True] += 1
            was, decided = life.fate, bool(side and fight.winner)
            won, lost = decided and side == fight.winner, decided and side != fight.winner
            life.fate = Fate(*fight.harm[life], was.won + won, was.lost + lost, was.played + 1)
            life.table, life.last = None, (fight, was)

    def borrow_again(self, fight):
        fight.closed = False
        for life in fight.sides.keys() - fight.made_here:
            life.fate, life.table, life.last = life.last[1], fight, None
            fight.seated.add(life.member)

    @invariant()
    def the_roster_is_as_the_model_has_it(self):
        def found(row):
            wounds = sum(int(mark.split()[0]) for mark in row["marks"] if "wound" in mark)
            tally = [row["tally"][key] for key in ("won", "lost", "played")]
            return row["status"], row["member_name"] or None, row["table"], wounds, *tally

        def modelled(life):
            fate, table = life.fate, life.table and life.table.id
            wounds = 0 if fate.dead else fate.wounds
            return life.status, life.member, table, wounds, fate.won, fate.lost, fate.played

        rows = sorted((row["name"], found(row)) for row in self.sam.roster())
        assert rows == sorted((life.name, modelled(life)) for life in self.lives)

    def teardown(self):
        """Nobody is stranded, and the tables agree with the roster about who was where."""
        cards = self.sam.all_of("/tables", "tables", closed=False)
        lent = sorted((one["character"], card["id"]) for card in cards for one in card["characters"])
        assert lent == sorted((life.id, life.table.id) for life in self.lives if life.table)
        for fight in self.fights:
            self.close(fight)
        self.the_roster_is_as_the_model_has_it()


WEIGHTS = {
    "submit": 3,
    "approve": 4,
    "send_back": 1,
    "withdraw": 1,
    "retire": 1,
    "restore": 2,
    "correct": 2,
    "delete": 1,
    "assign": 2,
    "replace_member": 2,
    "switch_approval": 1,
    "send_again": 3,
    "move_to_a_copy": 2,
    "open": 7,
    "bring": 3,
    "make_at_table": 4,
    "hurt": 9,
    "finish": 6,
    "close": 8,
    "discard": 2,
    "delete_table": 2,
    "reopen": 6,
    "rewind": 7,
}


CONTESTED = ("open", "bring", "reopen_table", "rewind", "rewind a closed table", "edit_character")
MUST_HAPPEN = {
    *itertools.product(CONTESTED, (True, False)),
    *itertools.product(("finish", "adopt", "delete_table", "remove_member", "import"), (True,)),
}
"""What was asked for, and whether it was lawful."""


@pytest.mark.slow
def test_a_character_is_at_one_table_at_most_and_each_result_counts_once(server):
    taken = Counter()
    options = settings(
        max_examples=EXAMPLES,
        stateful_step_count=60,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    # What a seed gives changes with Hypothesis and with the source, so it goes on until all has happened.
    for number in range(10):
        machine = type("Lives", (Lives,), {"server": server, "taken": taken})
        run_state_machine_as_test(seed(number)(machine), settings=options)
        if not (missing := {one for one in MUST_HAPPEN if not taken[one]}):
            break
    assert not missing
