"""Closing a table, which sends its characters home, and reopening one, which borrows them again.

A character goes home as a whole sheet and never as a difference, so no result can be applied twice.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from wyrmtable.campaigns import roster, seats
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.limits import MOST_CHARACTERS
from wyrmtable.campaigns.model import Appearance, BeforeTable, Campaign, CharacterRecord, TableRecord
from wyrmtable.campaigns.protocol import Tally
from wyrmtable.engine.characters.lending import Outcome
from wyrmtable.engine.seats import AUTOPILOT_REFEREE, PUBLIC
from wyrmtable.tables.model import Loan, Table

_VERDICTS: dict[Outcome, str] = {"won": ", having won", "lost": ", having lost", "drew": "", "unfinished": ""}


def close(draft: CampaignDraft, record: TableRecord, *, discard: bool = False, why: str = "") -> TableRecord:
    """With `discard`, everyone goes home as they came. That asks no rule, so a damaged game can close."""
    table = draft.at(record.id)
    title, who = table.table.setup.title, draft.by.name if draft.by else None
    closes = f"{who} closes “{title}”" if who else f"“{title}” closes by itself"
    text = f"{closes}{', and none of it counts' if discard else ''}."
    draft.note("close_table", text, why=why, table=record.id)
    seats.update(draft, record.id, title=title, closed_at=draft.now, agreed_to_close=())
    if discard:
        for loan in seats.link_of(table).loans:
            character = draft.campaign.characters[loan.character]
            draft.put(replace(character, table=None, before_table=_as_lent(character, record.id)))
    else:
        adopt(draft, record.id, everyone=False)
        _send_home(draft, table.table)
    table.announce(text, *([f"The reason given: {why.strip()}"] if why.strip() else []))
    seats.relink(table, closed=True, board=replace(seats.link_of(table).board, closes_at=None))
    table.stand_down()
    return draft.campaign.tables[record.id]


def adopt(draft: CampaignDraft, table_id: str, *, everyone: bool) -> None:
    """Puts characters that began at the table on the roster, as lent to it: members' own, or `everyone`."""
    table, campaign = draft.at(table_id), draft.campaign
    lent, look = seats.link_of(table).loans, table.table.look(AUTOPILOT_REFEREE, draft.now)
    players = {p.id: p.member for p in table.table.setup.people if p.role == "player"}
    loans, appearing = [], []
    for one in _newcomers(table.table):
        seat = table.table.state.control.get(one.id, "")
        member = players.get(seat) if players.get(seat) in campaign.members else None
        # Staff can read the whole of any sheet on the roster.
        is_sealed = table.table.setup.sealed and (one.is_hidden or not one.is_playable)
        if not (campaign.lending.goes_home(one) and (member or (everyone and not is_sealed))):
            continue
        if len(draft.campaign.characters) >= MOST_CHARACTERS:
            text = f"The roster is full, so {one.name} stays at the table, where their file can be saved."
            draft.note("submit", text, member=member, table=table_id, secret=one.is_hidden)
        else:
            sheet = roster.named_apart(draft.campaign, draft.sheets.stored(one, look))
            standing = "submitted" if campaign.settings.approval else "approved"
            free = not member and one.is_playable
            added = roster.add(
                draft,
                sheet,
                standing=standing,
                member=member,
                free=free,
                table=table_id,
                portrait=table.table.state.portraits.get(one.id, ""),
            )
            roster.note(
                draft, added, "submit", f"{added.name} joins the roster from a table.", table=table_id
            )
            loans.append(Loan(added.id, one.id, seat if member else ""))
            appearing.append(Appearance(added.id, added.name, hidden=sheet.hidden))
    seats.relink(table, loans=(*lent, *loans))
    seats.update(draft, table_id, characters=(*draft.campaign.tables[table_id].characters, *appearing))


def why_not_reopen(campaign: Campaign, record: TableRecord) -> str | None:
    if record.story_only:
        return f"“{record.title}” cannot be reopened: the export that it came by held only its story."
    for appeared in record.characters:
        character = campaign.characters.get(appeared.character)
        if character is None:
            change = "has since been deleted"
        elif character.table is not None:
            change = f"is now at “{campaign.tables[character.table].title}”"
        elif character.before_table is None or character.before_table.table != record.id:
            change = "has since played elsewhere or been changed"
        else:
            continue
        return (
            f"“{record.title}” cannot be reopened: {character.name if character else appeared.name} {change}."
        )
    return None


def reopen(draft: CampaignDraft, record: TableRecord) -> None:
    """Takes the results back, and seats whoever has each character now. The caller lets play catch up."""
    table, by, members = draft.at(record.id), draft.reader.member, draft.campaign.members
    text = f"{by.name} reopens “{record.title}”."
    draft.note("reopen_table", text, table=record.id)
    table.announce(text)
    seats.relink(table, closed=False, next=None, approval=draft.campaign.settings.approval)
    unsettled = tuple(replace(one, outcome=None) for one in record.characters)
    seats.update(draft, record.id, closed_at=None, ended=False, recap=(), next=None, characters=unsettled)
    for person in table.table.setup.people:
        member = members.get(person.member)
        if person.member and (member is None or (person.role == "referee" and not member.is_staff)):
            seats.unseat(draft, record.id, person.member)
    for appeared in record.characters:
        character = draft.campaign.characters[appeared.character]
        lent = character.before_table
        assert lent is not None
        sheet = roster.named_apart(draft.campaign, lent.sheet, character.id)
        if (sheet, lent.tally) != (character.sheet, character.tally):
            text = f"What “{record.title}” did to {character.name} is taken back."
            character = roster.rewrite(draft, character, sheet, "reopen_table", text, table=record.id)
        character = replace(character, tally=lent.tally, last_played_at=lent.last_played_at)
        character = replace(character, table=record.id, before_table=None)
        draft.put(character)
        seats.hand_to_member(draft, character)
        seats.lend_portrait(draft, character)


def _newcomers(table: Table) -> Iterator[Any]:
    assert table.setup.campaign is not None
    lent = {loan.here for loan in table.setup.campaign.loans}
    return (one for one in table.state.characters if one.id not in lent)


def _send_home(draft: CampaignDraft, table: Table) -> None:
    assert table.setup.campaign is not None
    lending, record = draft.campaign.lending, draft.campaign.tables[table.id]
    look, result = table.look(AUTOPILOT_REFEREE, draft.now), table.game.result(table.state)
    present = {one.id: one for one in table.state.characters}
    appearances = {one.character: one for one in record.characters}
    for loan in table.setup.campaign.loans:
        character, played = draft.campaign.characters[loan.character], present[loan.here]
        sheet = roster.named_apart(draft.campaign, draft.sheets.stored(played, look), character.id)
        outcome = lending.outcome(table.state, played, result.outcome) if result else "unfinished"
        verdict = f"dies at “{record.title}”" if sheet.dead else f"comes home from “{record.title}”"
        text = f"{sheet.name} {verdict}{'' if sheet.dead else _VERDICTS[outcome]}."
        home = roster.rewrite(draft, character, sheet, "result", text, table=table.id)
        if not sheet.hidden:
            home = replace(home, tally=_counted(home.tally, outcome), last_played_at=draft.now)
        home = replace(home, portrait=table.state.portraits.get(loan.here, ""))
        draft.put(replace(home, table=None, before_table=_as_lent(character, table.id)))
        side = lending.side_of(table.state, played)
        appearances[character.id] = Appearance(character.id, sheet.name, side, sheet.hidden, outcome)
    public = table.look(PUBLIC, draft.now)
    recap = tuple(lending.recap(public))
    seats.update(draft, table.id, characters=tuple(appearances.values()), ended=bool(result), recap=recap)
    draft.set_up(memo=lending.memo(public, draft.campaign.settings.memo))


def _as_lent(character: CharacterRecord, table_id: str) -> BeforeTable:
    return BeforeTable(table_id, character.sheet, character.tally, character.last_played_at)


def _counted(tally: Tally, outcome: Outcome) -> Tally:
    won, lost, drew = (outcome == one for one in ("won", "lost", "drew"))
    return Tally(tally.won + won, tally.lost + lost, tally.drew + drew, tally.played + 1)
