"""Members' seats at a campaign's tables. Whoever has played at one is never staff there, nor the reverse."""

from typing import Any

from msgspec.structs import replace

from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import CharacterRecord, Member, TableRecord
from wyrmtable.engine import saves
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.tables.draft import Draft
from wyrmtable.tables.model import CampaignLink, Person
from wyrmtable.tables.seating import add_seat


def link_of(table: Draft) -> CampaignLink:
    link = table.table.setup.campaign
    assert link is not None
    return link


def relink(table: Draft, **changes: Any) -> None:
    table.set_up(campaign=replace(link_of(table), **changes))


def update(draft: CampaignDraft, table_id: str, **changes: Any) -> TableRecord:
    record = replace(draft.campaign.tables[table_id], **changes)
    draft.put(record)
    return record


def must_not_have_refereed(record: TableRecord, member: Member) -> None:
    if member.id in record.referees:
        raise Illegal(
            f"{member.name} has refereed “{record.title}”, knows its secrets, and cannot play there."
        )


def seat_player(draft: CampaignDraft, table_id: str, member: Member) -> Person:
    """Their seat, which is made if they have none."""
    record, table = draft.campaign.tables[table_id], draft.at(table_id)
    must_not_have_refereed(record, member)
    if member.id in record.seated:
        return next(person for person in table.table.setup.people if person.member == member.id)
    players = tuple(dict.fromkeys([*record.players, member.id]))
    update(draft, table_id, seated=(*record.seated, member.id), players=players)
    return add_seat(table, member.name, "player", member=member.id)


def seat_referee(draft: CampaignDraft, table_id: str, member: Member) -> Person:
    record = draft.campaign.tables[table_id]
    if draft.at(table_id).table.setup.sealed:
        raise Forbidden(
            f"“{record.title}” came from a link to play a pack, so only the autopilot referees it."
        )
    if record.referee:
        unseat(draft, table_id, record.referee)
    update(draft, table_id, referee=member.id, referees=tuple(dict.fromkeys([*record.referees, member.id])))
    return add_seat(draft.at(table_id), member.name, "referee", member=member.id)


def unseat(draft: CampaignDraft, table_id: str, member_id: str) -> None:
    """Their characters fall to the referee."""
    record, table = draft.campaign.tables[table_id], draft.at(table_id)
    table.set_up(people=tuple(person for person in table.table.setup.people if person.member != member_id))
    update(
        draft,
        table_id,
        referee=None if record.referee == member_id else record.referee,
        seated=tuple(one for one in record.seated if one != member_id),
        agreed_to_close=tuple(one for one in record.agreed_to_close if one != member_id),
    )


def open_tables_of(draft: CampaignDraft, member_id: str, *, refereed_only: bool = False) -> list[str]:
    found = [
        table.id
        for table in draft.campaign.tables.values()
        if not table.closed
        and (table.referee == member_id or (member_id in table.seated and not refereed_only))
    ]
    draft.fetch(found)
    return found


def hand_to_member(draft: CampaignDraft, character: CharacterRecord) -> None:
    """Makes a lent character's table agree with the roster about whose it is."""
    assert character.table is not None
    table = draft.at(character.table)
    member = draft.campaign.members.get(character.member or "")
    seat = seat_player(draft, character.table, member).id if member else ""
    loans = link_of(table).loans
    loan = next(one for one in loans if one.character == character.id)
    if loan.seat == seat:
        return
    relink(table, loans=tuple(replace(one, seat=seat) if one is loan else one for one in loans))
    state = saves.copy(table.table.state)
    state.control.pop(loan.here, None)
    if member:
        state.control[loan.here] = seat
    table.announce(f"{member.name if member else 'No member'} now plays {character.name}.")
    table.save(state)


def lend_portrait(draft: CampaignDraft, character: CharacterRecord) -> None:
    """For a character who is at a table."""
    table = draft.at(character.table or "")
    for loan in link_of(table).loans:
        if loan.character == character.id:
            table.portray(loan.here, character.portrait)
