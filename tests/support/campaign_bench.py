"""A campaign with no server, for states that are slow or impossible to reach through one."""

import copy
import random
import secrets
from unittest import mock

from msgspec.structs import replace

from tests.support.campaigns import SKILLS
from wyrmtable.campaigns import commands, founding, limits, opening
from wyrmtable.campaigns.access import Reader, seat_of
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.layouts import read_layout
from wyrmtable.campaigns.model import CampaignChange, Member
from wyrmtable.campaigns.protocol import CampaignCommand, NewCampaign, TablePlan
from wyrmtable.storage import campaigns
from wyrmtable.tables import commands as table_commands
from wyrmtable.tables.model import Moment
from wyrmtable.tables.protocol import Command


class CampaignBench:
    """Ada owns it. A member's token is their name. Dice and ids follow from the seed, in a copy too."""

    def __init__(self, game, now, seed=0, **options):
        self.now, self.seed, self.tables, self.changes = now, f"{game} {seed}", {}, []
        with self._seeded_ids(0):
            self.keep(founding.create(NewCampaign(game=game, name="Ada", **options), "Ada", self.moment))

    def copy(self):
        other = copy.copy(self)
        other.tables, other.changes = dict(self.tables), list(self.changes)
        return other

    @property
    def moment(self):
        return Moment(self.now, self.seed)

    @property
    def notes(self):
        return [note for one in self.changes if isinstance(one, CampaignChange) for note in one.history]

    def member(self, name):
        return next(one for one in self.campaign.members.values() if one.name == name)

    def reader(self, name):
        return Reader(self.campaign, self.member(name), self.now)

    def person(self, name, table):
        return seat_of(self.tables[table], self.member(name))

    def history_of(self, table):
        """Its entries and its saves."""
        own = [one for change in self.changes for one in _of_tables(change) if one.table.id == table]
        return [entry for one in own for entry in one.entries], [save for one in own for save in one.saves]

    def keep(self, change):
        self.changes.append(change)
        self.tables |= {one.table.id: one.table for one in _of_tables(change)}
        if isinstance(change, CampaignChange):
            self.campaign = change.campaign

    def change(self, name, work):
        draft = CampaignDraft(self.campaign, name and self.member(name), self.moment, self.tables)
        with self._seeded_ids(len(self.changes)):
            result = work(draft)
        self.keep(draft.finish())
        return result

    def join(self, name, role=None):
        member = self.change(None, lambda draft: founding.join(draft, name, name))
        if role:
            self.act("Ada", "set_role", member=member.id, role=role)

    def act(self, name, action, /, **args):
        return self.change(name, lambda draft: commands.perform(draft, CampaignCommand("", action, args)))

    def open(self, name, *characters, layout=None, **plan):
        if layout is not None:
            layout = read_layout(self.campaign.game.id, self.campaign.settings.rulings, None, layout)
        plan = TablePlan(characters=list(characters), **plan)
        return self.change(name, lambda draft: opening.open_table(draft, plan, layout)).table

    def play(self, name, table, action, /, **args):
        command, by = Command(str(len(self.changes)), action, args), self.person(name, table)
        self.keep(table_commands.perform(self.tables[table], by, command, self.moment, None))

    def store_in(self, store):
        for change in self.changes:
            if isinstance(change, CampaignChange):
                campaigns.commit(store, change)
            else:
                store.append([change])

    def _seeded_ids(self, step):
        return mock.patch.object(secrets, "token_bytes", random.Random(f"{self.seed}/{step}").randbytes)


def full_campaign(now):
    """A Reign campaign with one member, one character and one open table fewer than it may have."""
    bench = CampaignBench("reign", now, approval=False)
    bench.act("Ada", "submit", sheet=SKILLS | {"name": "Aly"}, options={"veteran": True})
    (first,) = bench.campaign.characters.values()

    def fill(draft):
        for number in range(2, limits.MOST_MEMBERS):
            draft.put(Member(id=f"m{number}", name=f"Member {number}", joined_at=now))
        for number in range(2, limits.MOST_CHARACTERS):
            sheet = replace(first.sheet, values=first.sheet.values | {"name": f"Knight {number}"})
            draft.put(replace(first, id=f"c{number}", sheet=sheet, member=None, free=True))
        for _ in range(1, limits.MOST_OPEN_TABLES):
            opening.open_table(draft, TablePlan(), None)

    bench.change("Ada", fill)
    return bench


def _of_tables(change):
    return change.tables if isinstance(change, CampaignChange) else [change]
