"""A table and its log as one seat may see them."""

from collections.abc import Container, Iterable

import msgspec
from msgspec.structs import asdict, replace

from wyrmtable.engine.characters.claiming import actions_of
from wyrmtable.engine.events import Event
from wyrmtable.engine.projection.offers import Offer, offer_of
from wyrmtable.engine.projection.seat import Projection, as_read, project, waiting
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Malformed
from wyrmtable.tables import handouts
from wyrmtable.tables.endings import run_of
from wyrmtable.tables.model import CampaignLink, Entry, Person, Table
from wyrmtable.tables.protocol import (
    CampaignOfTable,
    Intent,
    LogEntry,
    LogPage,
    SeatInfo,
    Shown,
    Snapshot,
    Summary,
    TableInfo,
    You,
)

PAGE_LINES = 100
PAUSED = "The game is paused."
CLOSED = "This table has closed, and its characters have gone home."
STORY_ONLY = "Only this table’s story is here: whoever exported the campaign had played at it."


def snapshot(
    table: Table, person: Person, now: float, page: LogPage, online: Container[str] = ()
) -> Snapshot:
    seen = project(table.game, table.look(person.seat, now))
    whole = shown(table, person, seen, table_info(table), seat_infos(table, online))
    return Snapshot(**asdict(whole), seq=table.seq, now=now, log=page.log, earlier=page.more)


def shown(table: Table, person: Person, seen: Projection, info: TableInfo, seats: list[SeatInfo]) -> Shown:
    setup, prompt, offers = table.setup, seen.prompt, seen.offers
    awaited, undo = seen.waiting, table.undo
    story_only = setup.campaign is not None and setup.campaign.story_only
    if table.closed:
        prompt, offers, awaited, undo = STORY_ONLY if story_only else CLOSED, [], [], None
    elif setup.safety.paused:
        prompt = PAUSED
        offers = [replace(offer, enabled=False, reason=PAUSED, ready_at=None) for offer in offers]
    you = You(
        seat=person.id,
        name=person.name,
        role=person.role,
        owner=person.owner,
        away=person.away,
        note=person.note,
        can_undo=undo is not None and undo.seat == person.id,
        discord_user=person.discord_user,
        discord_trouble=setup.webhook.trouble if person.administers else "",
    )
    return Shown(
        table=info,
        you=you,
        seats=seats,
        cast=seen.cast,
        ended=table.ended if story_only else seen.ended,
        prompt=prompt,
        waiting=awaited,
        due_at=setup.clock.due_at if awaited else None,
        view=seen.view,
        offers=offers,
        voided=list(setup.voided),
        handouts=handouts.cards(table, person),
    )


def table_info(table: Table) -> TableInfo:
    setup, link = table.setup, table.setup.campaign
    return TableInfo(
        id=table.id,
        game=table.game.id,
        title=setup.title,
        solo=table.solo,
        pace=setup.pace,
        players_enter_dice=setup.players_enter_dice,
        rulings=msgspec.to_builtins(table.state.rulings),
        deadline=setup.deadline,
        discord=bool(setup.webhook.address),
        safety=setup.safety,
        campaign=_campaign_of(link) if link else None,
        from_pack=bool(setup.pack),
        sealed=setup.sealed,
    )


def _campaign_of(link: CampaignLink) -> CampaignOfTable:
    return CampaignOfTable(link.id, link.closed, link.board.closes_at, link.next, link.recap, link.story_only)


def seat_infos(table: Table, online: Container[str]) -> list[SeatInfo]:
    return [SeatInfo(p.id, p.name, p.role, p.owner, p.away, p.id in online) for p in table.setup.people]


def offer_for(table: Table, person: Person, now: float, intent: Intent) -> Offer:
    """The offer of a form's own arguments, with what follows from them."""
    kind = actions_of(table.game).get(intent.action)
    if kind is None or not kind.PREVIEWS:
        raise Malformed(f"“{intent.action}” is no action that makes or edits a character.")
    action, look = read(kind, intent.args, kind.LABEL), table.look(person.seat, now)
    action.check_open(look)
    return offer_of(action, look)


def summary(table: Table, person: Person, now: float) -> Summary:
    game, setup, look = table.game, table.setup, table.look(person.seat, now)
    awaited = [] if setup.safety.paused or table.closed else waiting(look, game)
    asked = [one for one in awaited if one.seat == person.id]
    return Summary(
        game=game.id,
        title=setup.title,
        paused=setup.safety.paused,
        asked=asked,
        due_at=setup.clock.due_at if asked else None,
        begun=table.save_seq > 1,
        ended=table.ended,
        waiting=awaited,
        campaign=setup.campaign.id if setup.campaign and person.member else None,
        run=run_of(table, person, now),
    )


def read_log(table: Table, person: Person, entries: Iterable[Entry], limit: int | None = None) -> LogPage:
    """Takes whole entries, in either direction, until it has `limit` lines, and returns them oldest first.

    Only what the seat can read is counted, so a page's length says nothing about what it cannot.
    """
    look = table.look(person.seat, 0)
    lines: list[LogEntry] = []
    more = False
    for entry in entries:
        events = [seen for event in entry.events if (seen := as_read(event, look)) is not None]
        if not events:
            continue
        if limit is not None and len(lines) >= limit:
            more = True
            break
        rewound = table.is_voided(entry.seq)
        lines += [
            LogEntry(
                seq=entry.seq,
                index=index,
                at=entry.at,
                kind=event.kind,
                text=event.text,
                speaker=event.speaker,
                sums=event.sums,
                cue=event.cue,
                private=event.audience is not None,
                voided=rewound and entry.voidable,
                rewindable=entry.saved and not rewound,
                voidable=entry.voidable,
                whispered_by=entry.seat if _is_whisper(entry, event) and entry.seat != person.id else "",
                handout=event.handout.id if event.handout else 0,
                effect=event.effect,
                routine=event.routine,
            )
            for index, event in enumerate(events)
        ]
    return LogPage(sorted(lines, key=lambda line: line.seq), more)


def _is_whisper(entry: Entry, event: Event) -> bool:
    return entry.action == "say" and event.audience is not None and not event.audience.referee
