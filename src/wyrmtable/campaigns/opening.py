"""Opening a table, and lending it characters."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from wyrmtable.campaigns import closing, seats
from wyrmtable.campaigns.access import Reader
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.layouts import Layout, plan_in_campaign
from wyrmtable.campaigns.limits import MOST_OPEN_TABLES
from wyrmtable.campaigns.model import Appearance, Campaign, CharacterRecord, TableRecord
from wyrmtable.campaigns.protocol import CampaignReceipt, TablePlan
from wyrmtable.campaigns.sheets import Sheets
from wyrmtable.engine import execution
from wyrmtable.engine.characters.lending import Arrival
from wyrmtable.engine.events import Event, listed
from wyrmtable.engine.play import Play
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Forbidden, Illegal, Malformed
from wyrmtable.tables import keys
from wyrmtable.tables.model import CampaignLink, Loan, Setup, Table
from wyrmtable.tables.seating import hash_of

_NOT_APPROVED = {
    "submitted": "is still waiting for approval",
    "returned": "was returned, and has not been approved",
    "retired": "has retired",
    "dead": "is dead",
}
_LONGEST_TITLE = 300
_NAMES_IN_A_LINE = 12


def why_unfit(sheets: Sheets, character: CharacterRecord, table: TableRecord | None) -> str | None:
    """`table` is where it is lent, as far as the reader may know."""
    if table is not None:
        return f"{character.name} is at another table: “{table.title}”."
    if character.status != "approved":
        return f"{character.name} {_NOT_APPROVED[character.status]}."
    return sheets.condition(character.sheet).why_unfit


def must_be_fit(draft: CampaignDraft, character: CharacterRecord) -> None:
    draft.reader.must_not_be_kept_from(character)
    if reason := why_unfit(draft.sheets, character, draft.campaign.tables.get(character.table or "")):
        raise Illegal(reason)


def must_have_room(campaign: Campaign) -> None:
    if len(campaign.tables) >= MOST_OPEN_TABLES <= sum(not one.closed for one in campaign.tables.values()):
        raise Illegal(f"A campaign has {MOST_OPEN_TABLES} tables open at most. Close one first.")


def check_following(reader: Reader, earlier: TableRecord, ended: bool) -> None:
    if not (reader.member.is_staff or reader.member.id in earlier.seated):
        raise Forbidden(f"Only staff, or someone who played at “{earlier.title}”, can open the next table.")
    if not (earlier.closed or ended):
        raise Illegal(f"“{earlier.title}” is still being played. Finish it, or close it, first.")


def why_no_rematch(
    campaign: Campaign, sheets: Sheets, earlier: TableRecord, joined: Collection[int] = ()
) -> str | None:
    """Why one side of a closed table would now be empty. `joined` are the sides that get somebody new."""
    sides = {side: [c for c in earlier.characters if c.side == side and not c.hidden] for side in (1, 2)}
    if not all(sides.values()):
        return None
    for side, appeared in sides.items():
        if side in joined or any(_comes_again(campaign, sheets, earlier, one) for one in appeared):
            continue
        kept = (campaign.characters.get(one.character) for one in appeared)
        first = next((one for one in kept if one and not one.sheet.hidden), None)
        why = first and why_unfit(sheets, first, campaign.tables.get(first.table or ""))
        return f"There can be no rematch, since one side would be empty. {why or ''}".strip()
    return None


def open_table(draft: CampaignDraft, plan: TablePlan, layout: Layout | None) -> CampaignReceipt:
    reader, campaign = draft.reader, draft.campaign
    earlier = campaign.table(plan.follows) if plan.follows else None
    if earlier and earlier.next in campaign.tables:
        # Several friends may tap together.
        return CampaignReceipt(table=earlier.next or "")
    if earlier:
        check_following(reader, earlier, draft.at(earlier.id).table.ended)
        if not earlier.closed:
            earlier = closing.close(draft, earlier)
    if layout:
        reader.must_be_staff("lay out a scenario")
    must_have_room(draft.campaign)
    sides = _sides(draft, plan, earlier)
    # A scenario brings its own opponents.
    if (
        earlier
        and not layout
        and (why := why_no_rematch(draft.campaign, draft.sheets, earlier, sides.values()))
    ):
        raise Illegal(why)
    characters = [draft.campaign.characters[one] for one in sides]
    challenged = (
        None if reader.member.is_staff and not _has_own(reader, characters) else _opponent(reader, characters)
    )
    title = (
        plan.title.strip() or (layout and layout.title.strip()) or _title(draft.campaign, characters, sides)
    )
    record = TableRecord(id=keys.new_table_id(), title=title, opened_at=draft.now, challenged=challenged)
    draft.put(record)
    draft.add_table(_empty_table(draft, plan, record, layout, earlier))
    _seat_everyone(draft, plan, record.id, characters, earlier)
    _lay_out(draft, record.id, characters, sides, layout, earlier)
    shown = [one.name for one in characters if not one.sheet.hidden]
    cast = f", with {listed(shown)}" if 0 < len(shown) <= _NAMES_IN_A_LINE else ""
    draft.note("open_table", f"{reader.member.name} opens “{title}”{cast}.", table=record.id)
    if earlier:
        seats.update(draft, earlier.id, next=record.id)
        seats.relink(draft.at(earlier.id), next=record.id)
        draft.at(earlier.id).announce(f"The story goes on at “{title}”.")
    return CampaignReceipt(table=record.id)


def bring(draft: CampaignDraft, table_id: str, character: CharacterRecord, side: int) -> None:
    table, lending = draft.at(table_id), draft.campaign.lending
    arrival = _arrival(draft, table_id, character, side)

    def admit(play: Play[Any]) -> None:
        if reason := lending.why_not_admit(play, arrival):
            raise Illegal(reason)
        lending.admit(play, arrival)
        play.portray(arrival.character.id, character.portrait)

    table.amend_as_referee(admit)
    _lend(draft, table_id, [character], [arrival])


def _sides(draft: CampaignDraft, plan: TablePlan, earlier: TableRecord | None) -> dict[str, int]:
    """Who comes, by id, and on which side."""
    reader, campaign = draft.reader, draft.campaign
    sides = {}
    if earlier:
        again = (one for one in earlier.characters if _comes_again(campaign, draft.sheets, earlier, one))
        sides = {one.character: one.side for one in again}
    named = [reader.character(one) for one in dict.fromkeys(plan.characters) if one not in sides]
    if not reader.member.is_staff:
        _check_members_choice(reader, named, needs_own=earlier is None)
    for character in named:
        must_be_fit(draft, character)
        sides[character.id] = 1 if character.member == named[0].member else 2
    if len(named) > 1 and all(one.member == named[0].member for one in named):
        sides |= {one.id: 2 for one in named[(len(named) + 1) // 2 :]}
    if plan.sides.keys() - sides.keys():
        raise Malformed("“sides” names a character who is not coming to this table.")
    return sides | plan.sides if campaign.lending.has_sides else dict.fromkeys(sides, 1)


def _comes_again(campaign: Campaign, sheets: Sheets, earlier: TableRecord, appeared: Appearance) -> bool:
    character = campaign.characters.get(appeared.character)
    if character is None:
        return False
    stood_by = campaign.lending.has_sides and earlier.ended and appeared.outcome == "unfinished"
    is_fit = character.table is None and why_unfit(sheets, character, None) is None
    return is_fit and not (stood_by or appeared.hidden or character.sheet.hidden)


def _check_members_choice(reader: Reader, named: Sequence[CharacterRecord], *, needs_own: bool) -> None:
    others = [one for one in named if not reader.owns(one)]
    if needs_own and len(others) == len(named):
        raise Forbidden("Bring a character of your own. Only staff can open a table for others.")
    if not others:
        return
    if not reader.campaign.lending.has_sides:
        raise Forbidden(f"Only staff can seat {others[0].name}, who is not yours.")
    if unplayed := next((one for one in others if one.member is None), None):
        raise Forbidden(f"No member plays {unplayed.name}, so only staff can bring them to a table.")
    if len({one.member for one in others}) > 1 or len(others) > len(named) - len(others):
        raise Forbidden("You can challenge one member, and no more of their characters than you bring.")


def _has_own(reader: Reader, characters: Sequence[CharacterRecord]) -> bool:
    return any(map(reader.owns, characters))


def _opponent(reader: Reader, characters: Sequence[CharacterRecord]) -> str | None:
    others = {one.member for one in characters if one.member and not reader.owns(one)}
    return others.pop() if reader.campaign.lending.has_sides and len(others) == 1 else None


def _title(campaign: Campaign, characters: Sequence[CharacterRecord], sides: dict[str, int]) -> str:
    first, second = (
        [one.name for one in characters if sides[one.id] == side and not one.sheet.hidden] for side in (1, 2)
    )
    if 0 < len(first) <= 2 and 0 < len(second) <= 2:
        return f"{listed(first)} against {listed(second)}"[:_LONGEST_TITLE]
    return f"{campaign.lending.table_noun.capitalize()} {len(campaign.tables) + 1}"


def _empty_table(
    draft: CampaignDraft,
    plan: TablePlan,
    record: TableRecord,
    layout: Layout | None,
    earlier: TableRecord | None,
) -> Table:
    game, rulings = draft.campaign.game, draft.campaign.settings.rulings
    pack, sealed = None, False
    if layout:
        pack, rulings = layout.pack, layout.rulings
    elif earlier and plan.pack is None:
        last = draft.at(earlier.id).table
        pack, sealed = last.pack, last.setup.sealed
        if pack:
            rulings = msgspec.to_builtins(plan_in_campaign(game, rulings, pack, {}).rulings)
    empty = game.state_type(rulings=read(game.rulings, rulings, "The rulings"))
    if plan.title.strip():
        draft.campaign.lending.entitle(empty, record.title)
    setup = replace(_setup(draft, plan, record, earlier), pack=hash_of(game, pack), sealed=sealed)
    return Table(record.id, game, setup, 0, empty, 0, pack=pack)


def _setup(draft: CampaignDraft, plan: TablePlan, record: TableRecord, earlier: TableRecord | None) -> Setup:
    settings = draft.campaign.settings
    link = CampaignLink(draft.campaign.id, (), settings.approval, recap=earlier.recap if earlier else ())
    setup = Setup(
        record.title, keys.new_invites(), (), 0, settings.pace, deadline=settings.deadline, campaign=link
    )
    if earlier:
        last = draft.at(earlier.id).table.setup
        agreed = replace(setup.safety, lines=last.safety.lines, veils=last.safety.veils)
        kept = {name: getattr(last, name) for name in ("pace", "deadline", "players_enter_dice", "webhook")}
        setup = replace(setup, safety=agreed, **kept)
    deadline = setup.deadline if plan.deadline is None else plan.deadline
    return replace(setup, pace=plan.pace or setup.pace, deadline=deadline)


def _seat_everyone(
    draft: CampaignDraft,
    plan: TablePlan,
    table_id: str,
    characters: Sequence[CharacterRecord],
    earlier: TableRecord | None,
) -> None:
    members, by, table = draft.campaign.members, draft.reader.member, draft.at(table_id)
    playing = [*(earlier.seated if earlier else ()), *(one.member for one in characters)]
    players = [members[one] for one in dict.fromkeys(playing) if one and one in members]
    # Whoever refereed the last table goes on, unless nobody did.
    willing = [members.get(earlier.referee or "")] if earlier else [by]
    referee = next((one for one in willing if one and one.is_staff and one not in players), None)
    if referee and plan.referee:
        seats.seat_referee(draft, table_id, referee)
    elif draft.campaign.lending.has_sides and len(players) > 1:
        # Between rivals, with nobody to watch the dice.
        table.set_up(players_enter_dice=False)
    for member in players:
        seats.seat_player(draft, table_id, member)
    before = {p.member: p for p in draft.at(earlier.id).table.setup.people} if earlier else {}
    for person in table.table.setup.people:
        if person.member in before:
            table.update(
                person, note=before[person.member].note, discord_user=before[person.member].discord_user
            )


def _lay_out(
    draft: CampaignDraft,
    table_id: str,
    characters: Sequence[CharacterRecord],
    sides: dict[str, int],
    layout: Layout | None,
    earlier: TableRecord | None,
) -> None:
    campaign, table = draft.campaign, draft.at(table_id)
    if len(characters) > campaign.game.characters.most:
        raise Illegal(
            f"A table holds {campaign.game.characters.most} {campaign.game.characters.plural} at most."
        )
    arrivals = [_arrival(draft, table_id, one, sides[one.id]) for one in characters]

    def lay_out(play: Play[Any]) -> None:
        campaign.lending.lay_out(play, arrivals, layout.scenario if layout else None, campaign.settings.memo)
        for character, arrival in zip(characters, arrivals, strict=True):
            play.portray(arrival.character.id, character.portrait)
        campaign.game.set_up(play)

    look = table.table.look(table.table.room(draft.now).referee, draft.now)
    step = execution.amend(campaign.game, look, table.house(), lay_out)
    by, rival = draft.reader.member.name, campaign.members.get(campaign.tables[table_id].challenged or "")
    opening = [
        Event(f"{by} challenges {rival.name}.", "table")
        if rival
        else Event(f"{by} opens the table.", "table")
    ]
    if earlier and earlier.recap:
        opening += [Event("Last time", "scene"), Event(" ".join(earlier.recap))]
    step.events[:0] = opening
    table.take(step)
    _lend(draft, table_id, characters, arrivals)


def _arrival(draft: CampaignDraft, table_id: str, character: CharacterRecord, side: int) -> Arrival[Any]:
    member = draft.campaign.members.get(character.member or "")
    seat = seats.seat_player(draft, table_id, member).id if member else None
    return Arrival(draft.sheets.character(character.sheet), seat, side)


def _lend(
    draft: CampaignDraft,
    table_id: str,
    characters: Sequence[CharacterRecord],
    arrivals: Sequence[Arrival[Any]],
) -> None:
    hidden = [one.name for one in characters if one.sheet.hidden]
    if hidden and not draft.campaign.tables[table_id].referees:
        raise Illegal(f"{hidden[0]} is hidden, and this table has no referee to bring them into play.")
    table, pairs = draft.at(table_id), list(zip(characters, arrivals, strict=True))
    loans = [Loan(one.id, arrival.character.id, arrival.seat or "") for one, arrival in pairs]
    seats.relink(table, loans=(*seats.link_of(table).loans, *loans))
    appearing = [Appearance(one.id, one.name, arrival.side, one.sheet.hidden) for one, arrival in pairs]
    seats.update(draft, table_id, characters=(*draft.campaign.tables[table_id].characters, *appearing))
    for character in characters:
        draft.put(replace(character, table=table_id, before_table=None))
