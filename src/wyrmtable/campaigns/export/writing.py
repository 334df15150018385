"""What the owner's export holds: all that staff may know, and no way into anyone's seat."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from wyrmtable.campaigns.access import Reader, seat_of
from wyrmtable.campaigns.export.format import FORMAT, VERSION, ExportedTable, Manifest
from wyrmtable.campaigns.model import Note
from wyrmtable.engine import saves
from wyrmtable.engine.events import Audience, Event
from wyrmtable.engine.play import Look
from wyrmtable.engine.projection.seat import as_read
from wyrmtable.engine.state import AnyState
from wyrmtable.errors import Forbidden
from wyrmtable.history.export import ExportFile, write_export
from wyrmtable.history.export.pictures import CarriedPictures
from wyrmtable.tables.handouts import known_to
from wyrmtable.tables.model import Board, Entry, Save, Table

_encode = msgspec.json.Encoder().encode


def must_be_allowed(reader: Reader) -> None:
    reader.must_own("export it")
    for table in reader.campaign.tables.values():
        if not table.closed and reader.plays_at(table.id):
            raise Forbidden(
                f"You play at “{table.title}”, and the file would hold its secrets. "
                "Export the campaign once that table has closed."
            )


def manifest(reader: Reader, tables: list[ExportedTable], portraits: Iterable[str] = ()) -> bytes:
    campaign = reader.campaign
    characters = [
        replace(one, before_table=None)
        if one.before_table and reader.plays_at(one.before_table.table)
        else one
        for one in campaign.characters.values()
    ]
    return _encode(
        Manifest(
            format=FORMAT,
            version=VERSION,
            game=campaign.game.id,
            settings=replace(campaign.settings, invite="", last_entry=(0, 0)),
            members=[replace(one, token_hashes=()) for one in campaign.members.values()],
            characters=characters,
            requests=list(campaign.requests.values()),
            tables=tables,
            portraits=list(portraits),
        )
    )


def history_lines(reader: Reader, notes: Iterable[Note]) -> Iterator[bytes]:
    return (_encode(note) + b"\n" for note in notes if reader.hears(note))


def described(reader: Reader, table: Table) -> ExportedTable:
    record, link = reader.campaign.tables[table.id], table.setup.campaign
    assert link is not None
    # Who is asked what in secret is worked out again from the game.
    link = replace(link, board=replace(link.board, asked={}))
    if _is_story_only(reader, table):
        seen = tuple(one for one in record.characters if not one.hidden)
        record = replace(record, characters=seen, story_only=True)
        board = Board(title=link.board.title, ended=link.board.ended, since=link.board.since)
        link = replace(link, loans=(), board=board, story_only=True)
    return ExportedTable(record, link, {one.id: one.member for one in table.setup.people if one.member})


def table_file(
    reader: Reader,
    table: Table,
    entries: Iterable[Entry],
    history: Iterable[Save],
    largest: int,
    room: int,
    pictures: CarriedPictures | None = None,
) -> ExportFile:
    """Where its secrets are not the owner's, it is the story as they may read it, around an empty game."""
    by = seat_of(table, reader.member)
    if not _is_story_only(reader, table):
        return write_export(table, by, entries, history, largest, room, pictures)
    if table.setup.sealed and not table.closed:
        raise Forbidden(
            f"“{table.setup.title}” came from a link to play a pack, and the file would hold its secrets. "
            "Export the campaign once that table has closed."
        )
    look = table.look(by.seat, reader.now)
    story = [_as_heard(entry, look, by.id) for entry in entries]
    # The end of a rewound stretch must lie before a save.
    story[0].saved = story[-1].saved = True
    state: AnyState = table.game.state_type(rulings=table.state.rulings)
    rollers = {shown.roller for entry in story for event in entry.events for shown in event.sums}
    state.control = {key: seat for key, seat in table.state.control.items() if key in rollers}
    told = {event.handout.id: entry.seq for entry in story for event in entry.events if event.handout}
    handouts = tuple(
        replace(one, seq=told.get(one.id, one.seq), to=one.to and (by.id,)) for one in known_to(table, by)
    )
    table = replace(table, setup=replace(table.setup, handouts=handouts))
    empty = replace(table, state=state, save_seq=table.seq, undo=None, pack=None)
    first = Save(1, table.game.version, saves.dump(state))
    return write_export(empty, by, story, [first], largest, room, pictures)


def _is_story_only(reader: Reader, table: Table) -> bool:
    return reader.plays_at(table.id) or table.setup.sealed


def _as_heard(entry: Entry, look: Look[AnyState], seat: str) -> Entry:
    events = [_for_seat(event, seen, seat) for event in entry.events if (seen := as_read(event, look))]
    if not events:
        return Entry(entry.seq, 0)
    is_open_talk = not entry.voidable and all(event.audience is None for event in entry.events)
    by, action = (entry.seat, entry.action) if is_open_talk else ("", "")
    return Entry(entry.seq, entry.at, by, action, events=events, voidable=entry.voidable)


def _for_seat(event: Event, seen: Event, seat: str) -> Event:
    """An empty game has no characters to say who is in on a secret, nor should a list of them get out."""
    if seen is not event or event.audience is None:
        return seen
    is_whisper = event.kind == "whisper"
    audience = event.audience if is_whisper else Audience(event.audience.referee, seats=(seat,))
    return replace(event, audience=audience)
