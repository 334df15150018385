"""Starting a campaign, from nothing or from a table, and getting a link to one."""

import secrets

import msgspec
from msgspec.structs import replace

from wyrmtable.campaigns import closing
from wyrmtable.campaigns.draft import CampaignDraft, new_id
from wyrmtable.campaigns.limits import MOST_MEMBERS
from wyrmtable.campaigns.model import Campaign, CampaignChange, Member, Settings, TableRecord
from wyrmtable.campaigns.protocol import MemberRole, NewCampaign
from wyrmtable.engine.about import about_game
from wyrmtable.engine.characters.names import name_key, unused_name, visible_name
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.games import find_game
from wyrmtable.tables import keys
from wyrmtable.tables.model import CampaignLink, Moment, Person, Table


def new_invite() -> str:
    return secrets.token_urlsafe(12)


def create(request: NewCampaign, token: str, moment: Moment, campaign_id: str = "") -> CampaignChange:
    game = find_game(request.game)
    settings = Settings(
        title=request.title.strip() or about_game(game).title,
        invite=new_invite(),
        approval=request.approval,
        rulings=msgspec.to_builtins(read(game.rulings, request.rulings, "The rulings")),
    )
    owner = _member(visible_name(request.name), "owner", (keys.hashed(token),), moment.now)
    draft = CampaignDraft(Campaign(campaign_id or new_id(), game, 0, settings), owner, moment)
    draft.put(owner)
    draft.note("create", f"{owner.name} starts the campaign.", member=owner.id)
    return draft.finish()


def from_table(table: Table, by: Person, moment: Moment) -> CampaignChange:
    """Those who play become members, with the tokens that they have. Spectators stay the table's guests."""
    if not by.owner:
        raise Forbidden("Only whoever started this table can make a campaign of it.")
    setup = table.setup
    settings = Settings(
        title=setup.title,
        invite=new_invite(),
        approval=False,
        rulings=msgspec.to_builtins(table.state.rulings),
        pace=setup.pace,
        deadline=setup.deadline,
    )
    members = {p.id: _member_of(p, moment.now) for p in setup.people if p.role != "spectator"}
    draft = CampaignDraft(
        Campaign(new_id(), table.game, 0, settings), members[by.id], moment, {table.id: table}
    )
    for member in members.values():
        draft.put(member)
    draft.note("create", f"{by.name} makes a campaign of “{setup.title}”.", member=members[by.id].id)
    players = tuple(members[p.id].id for p in setup.people if p.role == "player")
    referees = tuple(members[p.id].id for p in setup.people if p.role == "referee")
    record = TableRecord(
        id=table.id, title=setup.title, opened_at=moment.now, seated=players, players=players
    )
    draft.put(replace(record, referee=next(iter(referees), None), referees=referees))
    people = tuple(
        replace(p, member=members[p.id].id, owner=False, token_hash="", added_token_hashes=())
        if p.id in members
        else p
        for p in setup.people
    )
    at_table = draft.at(table.id)
    at_table.set_up(people=people, campaign=CampaignLink(draft.campaign.id, (), approval=False))
    at_table.announce(
        f"{by.name} makes a campaign of this table. Each link to it now opens the campaign too."
    )
    closing.adopt(draft, table.id, everyone=True)
    if table.ended:
        closing.close(draft, draft.campaign.tables[table.id])
    return draft.finish()


def check_invite(campaign: Campaign, invite: str) -> None:
    if not secrets.compare_digest(invite.encode(), campaign.settings.invite.encode()):
        raise Forbidden(
            "This invitation is not for this campaign, or has been replaced. "
            "Check that the whole link was copied, or ask for a new one."
        )


def namesake(campaign: Campaign, name: str) -> str:
    """The name of the member who is called that already, if any."""
    key = name_key(name)
    return next((one.name for one in campaign.members.values() if one.key == key), "")


def join(draft: CampaignDraft, name: str, token: str | None) -> Member:
    """The caller has checked that they are invited. One with no `token` has no link yet."""
    members = draft.campaign.members.values()
    if len(members) >= MOST_MEMBERS:
        raise Illegal(f"This campaign is full: it has {MOST_MEMBERS:,} members. Ask its staff to make room.")
    name = visible_name(name)
    if namesake(draft.campaign, name):
        name = unused_name(name, (one.name for one in members))
    member = draft.by = _member(name, "member", (keys.hashed(token),) if token else (), draft.now)
    draft.put(member)
    draft.note("join", f"{member.name} joins the campaign.", member=member.id)
    return member


def replace_link(draft: CampaignDraft, member_id: str, token: str) -> None:
    reader, member = draft.reader, draft.campaign.member(member_id)
    if member.id != reader.member.id:
        reader.must_own("make a new link for someone else")
        for table in draft.campaign.tables.values():
            # Whoever makes a link can use it.
            if not table.closed and reader.plays_at(table.id) and member.id in (*table.seated, table.referee):
                raise Forbidden(
                    f"You play at “{table.title}”, where {member.name}’s link would show you secrets. "
                    "Wait until it closes, or ask whoever runs this server for the link."
                )
    draft.put(replace(member, token_hashes=(keys.hashed(token),)))
    text = f"{reader.member.name} makes a new link for {member.name}. The old one no longer works."
    draft.note("link", text, member=member.id)


def link_by_operator(draft: CampaignDraft, member: Member, token: str, *, alone: bool) -> None:
    """The history says so, since whoever has the link can read the member's secrets."""
    kept = () if alone else member.token_hashes
    draft.put(replace(member, token_hashes=(*kept, keys.hashed(token))))
    old = "no longer works" if alone else "still works"
    text = f"Whoever runs this server makes a new link for {member.name}. The old one {old}."
    draft.note("link", text, member=member.id)


def _member(name: str, role: MemberRole, token_hashes: tuple[str, ...], now: float) -> Member:
    return Member(id=new_id(), name=name, role=role, joined_at=now, token_hashes=token_hashes)


def _member_of(person: Person, now: float) -> Member:
    role: MemberRole = "owner" if person.owner else "staff" if person.role == "referee" else "member"
    return _member(person.name, role, tuple(filter(None, person.token_hashes)), now)
