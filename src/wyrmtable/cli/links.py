"""Adds a link for a seat, a member or a pack to the store, beside a running server."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from wyrmtable.campaigns import founding
from wyrmtable.campaigns.draft import CampaignDraft
from wyrmtable.campaigns.model import Member
from wyrmtable.cli.output import printable
from wyrmtable.engine.events import listed
from wyrmtable.errors import Malformed, Unknown
from wyrmtable.storage import Conflict, Store, campaigns, packs
from wyrmtable.storage.listing import campaign_ids, pack_saves
from wyrmtable.tables import keys, seating
from wyrmtable.tables.model import Moment, Person

Someone = TypeVar("Someone", Person, Member)

_MOST_ATTEMPTS = 200
_MOST_NAMES_LISTED = 30


def add_link(store: Store, place: str, who: str | None, token: str, replace: bool) -> dict[str, str]:
    """`place` is the id of a table, a campaign or a pack. Returns what the link opens."""
    if place in pack_saves(store):
        return _for_pack(store, place, token, replace)
    add = _for_member if place in campaign_ids(store) else _for_seat
    for _ in range(_MOST_ATTEMPTS):
        # The store takes one change for each step, so this and a running server cannot undo each other.
        with suppress(Conflict):
            return add(store, place, who, token, replace)
    raise Conflict("Play is moving too fast to add a link. Pause the game, and try again.")


def _for_pack(store: Store, pack_id: str, token: str, replace: bool) -> dict[str, str]:
    if not replace:
        raise Malformed("A pack has only one link to edit it. Add --replace, which ends the old one.")
    pack = packs.load(store, pack_id)
    title = pack.draft()["title"]
    packs.replace_keys(store, pack, keys.hashed(token), pack.play_key)
    return {"pack": pack_id, "name": title or "the pack"}


def _for_seat(store: Store, table_id: str, who: str | None, token: str, replace: bool) -> dict[str, str]:
    table = store.load(table_id)
    people, link = table.setup.people, table.setup.campaign
    if link and who is None:
        return _for_member(store, link.id, None, token, replace)
    person = next(one for one in people if one.owner) if who is None else _named(people, who, "table", "seat")
    if link and person.member:
        return _for_member(store, link.id, person.member, token, replace)
    store.append([seating.link_by_operator(table, person, token, Moment(time.time()), replace=replace)])
    return {"table": table_id, "seat": person.id, "name": person.name}


def _for_member(store: Store, campaign_id: str, who: str | None, token: str, replace: bool) -> dict[str, str]:
    campaign = campaigns.load(store, campaign_id)
    members = list(campaign.members.values())
    owner = next(one for one in members if one.role == "owner")
    member = owner if who is None else _named(members, who, "campaign", "member")
    draft = CampaignDraft(campaign, None, Moment(time.time()))
    founding.link_by_operator(draft, member, token, alone=replace)
    campaigns.commit(store, draft.finish())
    return {"campaign": campaign_id, "member": member.id, "name": member.name}


def _named(people: Sequence[Someone], wanted: str, place: str, kind: str) -> Someone:
    # Ids come first, since anyone may call themselves "seat-1".
    known = {one.name.casefold(): one for one in people} | {one.id: one for one in people}
    if found := known.get(wanted.strip().casefold()):
        return found
    if len(people) > _MOST_NAMES_LISTED:
        raise Unknown(f"That {place} has no such {kind}. For their names, see: wyrmtable tables --json")
    raise Unknown(f"That {place} has no such {kind}. It has {printable(listed(one.name for one in people))}.")
