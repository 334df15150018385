"""Campaigns that differ only in one table's secrets read the same, to members and to staff who play there.

Ada, the owner, and Bryn play. Sam is staff, and referees unless the autopilot does. Wat only watches.
"""

import io
import random
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from itertools import islice
from typing import get_args

import httpx
import msgspec
import pytest

from tests.support import stopped_clock
from tests.support.campaign_bench import CampaignBench
from tests.support.campaigns import SKILLS
from tests.support.clients import all_routes
from tests.support.random_play import every_game, every_seed, pick_offer
from tests.support.server import running_server
from wyrmtable.campaigns import spreadsheets
from wyrmtable.campaigns.export import writing
from wyrmtable.campaigns.pages import home
from wyrmtable.campaigns.pages.characters import RosterQuery, RosterReader
from wyrmtable.campaigns.pages.tables import BoardReader, TableQuery
from wyrmtable.campaigns.protocol import RosterFilter, RosterOrder
from wyrmtable.chance import Die
from wyrmtable.engine import saves
from wyrmtable.engine.events import REFEREE_ONLY, Event, Sum
from wyrmtable.engine.projection.offers import offers
from wyrmtable.engine.projection.seat import project
from wyrmtable.engine.seats import AUTOPILOT
from wyrmtable.errors import WyrmtableError
from wyrmtable.formats.spreadsheets import Choices
from wyrmtable.games import GAME_IDS
from wyrmtable.storage import Store
from wyrmtable.tables.draft import Draft, catch_up

READERS = ("Ada", "Bryn", "Wat")
STEPS = 36
ROOM = 2**26
SEARCHES = [
    *({"q": part} for part in ("", "twin", "a")),
    *({"filter": one} for one in get_args(RosterFilter)),
    *({"order": one} for one in get_args(RosterOrder)),
]


def gather(game, seed=0):
    bench = CampaignBench(game, stopped_clock.NOW - 10 * STEPS, seed, approval=False)
    bench.join("Sam", "staff")
    bench.join("Bryn")
    bench.join("Wat")
    ready = zip(("Ada", "Bryn"), bench.campaign.game.characters.ready_made, strict=False)
    return bench, [bench.act(name, "submit", ready_made=one).character for name, one in ready]


def staffs_fighter(bench, name, **options):
    sheet, options = SKILLS | {"name": name}, {"veteran": True, "npc": True} | options
    return bench.act("Sam", "submit", sheet=sheet, options=options, keep="staff").character


def states_of_play(game, seed, rng):
    """The same bench after each move, and at the end. Odd seeds have no referee."""
    bench, cast = gather(game, seed)
    refereed = seed % 2 == 0
    if game == "reign" and refereed:
        cast += [
            staffs_fighter(bench, "Varys", offstage=True),
            staffs_fighter(bench, "Mask", hide_skills=True),
        ]
    layout = None if bench.campaign.lending.has_sides else {}
    table = bench.open("Sam", *cast, layout=layout, referee=refereed, pace="post")
    for _ in range(STEPS):
        if bench.tables[table].ended:
            break
        yield bench, table
        move(bench, table, rng)
    finish(bench, table, rng)
    yield bench, table


def move(bench, table, rng, *, only_likely=False):
    bench.now += 10
    if (change := catch_up(bench.tables[table], bench.moment)).entries:
        bench.keep(change)
    found = bench.tables[table]
    options = [
        (person.name, offer)
        for person in found.setup.people
        for offer in offers(found.game, found.look(person.seat, bench.now))
        if offer.enabled and (offer.likely or not only_likely)
    ]
    if options and not found.ended:
        name, offer = pick_offer(options, rng)
        bench.play(name, table, offer.action, **offer.defaults)


def finish(bench, table, rng):
    """The autopilot plays on, since random moves seldom reach the ending that a recap tells of."""
    control = bench.tables[table].state.control
    set_control(bench, table, dict.fromkeys(control, AUTOPILOT))
    if refereed := bench.campaign.tables[table].referee:
        bench.act("Sam", "leave_table", table=table)
    for _ in range(STEPS):
        if not bench.tables[table].ended:
            move(bench, table, rng, only_likely=True)
    set_control(bench, table, control)
    if refereed:
        bench.act("Sam", "referee_table", table=table)


def set_control(bench, table, control):
    draft, state = Draft(bench.tables[table], bench.moment), saves.copy(bench.tables[table].state)
    state.control |= control
    draft.append()
    draft.save(state)
    bench.keep(draft.finish())


def with_secret(bench, table, state, secret):
    """A copy in which the game has this state, after a step that only the referee saw."""
    bench, draft = bench.copy(), Draft(bench.tables[table], bench.moment)
    die = Die(20, len(secret))
    draft.append([Event(secret, "roll", sums=[Sum(dice=[die])], audience=REFEREE_ONLY)], [die])
    draft.save(state)
    bench.keep(draft.finish(args={"secret": secret}))
    return bench


def twins(bench, table, name, rng, *, will_close):
    found = bench.tables[table]
    state = saves.copy(found.state)
    disguise = import_module(f"tests.games.{found.game.id.replace('-', '_')}.twins").disguise
    disguise(state, bench.person(name, table).seat, rng)
    if will_close and bench.member(name).is_staff:
        # A secret sheet of the roster's is every staff member's to read, once it is home again.
        for loan in found.setup.campaign.loans:
            if bench.campaign.characters[loan.character].member is None:
                state.fighters[loan.here] = found.state.fighters[loan.here]
    pair = with_secret(bench, table, found.state, "Real"), with_secret(bench, table, state, "A twin’s")
    if will_close:
        for one in pair:
            one.act("Sam", "close_table", table=table)
    return pair, state != found.state


def answer(ask, *args, **more):
    try:
        return ask(*args, **more)
    except WyrmtableError as refusal:
        return f"{type(refusal).__name__}: {refusal}"


def all_that_is_read(bench, name):
    reader, characters = bench.reader(name), list(bench.campaign.characters)
    boards = {key: one.setup.campaign.board for key, one in bench.tables.items() if not one.closed}
    roster, board = RosterReader(reader), BoardReader(reader, boards)
    queries = [TableQuery(), TableQuery(q="twin"), *(TableQuery(character=one) for one in characters)]
    read = {
        "home": home.campaign_page(reader, boards),
        "roster": [roster.search(RosterQuery(**query)) for query in SEARCHES],
        "pages": [answer(roster.page, one) for one in characters],
        "files": [answer(roster.file, one) for one in characters],
        "spreadsheet": answer(spreadsheets.as_csv, reader),
        "queue": answer(roster.queue, ""),
        "requests": home.request_list(reader, None, ""),
        "board": [board.search(query) for query in queries],
        "history": [note for note in bench.notes if reader.hears(note)],
        "export": answer(exported, bench, reader),
    }
    return msgspec.to_builtins(read, builtin_types=[bytes])


def exported(bench, reader):
    writing.must_be_allowed(reader)
    tables = bench.tables.values()
    files = [writing.table_file(reader, one, *bench.history_of(one.id), ROOM, ROOM).data for one in tables]
    manifest = writing.manifest(reader, [writing.described(reader, one) for one in tables])
    return [msgspec.json.decode(part) for part in (manifest, *files)]


def next_table(bench, table, name):
    found = bench.tables[bench.open("Sam", follows=table)]
    look = found.look(bench.person(name, found.id).seat, bench.now)
    return msgspec.to_builtins([found.setup.campaign, project(found.game, look)])


@every_game
@every_seed
def test_twins_read_the_same_during_play_after_closing_and_at_the_next_table(game_id, seed):
    rng = random.Random(seed)
    for step, (bench, table) in enumerate(states_of_play(game_id, seed, rng)):
        ended = bench.tables[table].ended
        if step % 6 and not ended:
            continue
        name, will_close = rng.choice(READERS), ended or rng.random() < 0.5
        (real, twin), _ = twins(bench, table, name, rng, will_close=will_close)
        assert all_that_is_read(twin, name) == all_that_is_read(real, name)
        if will_close:
            assert answer(next_table, twin, table, name) == answer(next_table, real, table, name)


@every_game
def test_play_comes_to_secrets_that_twins_can_differ_in(game_id):
    rng = random.Random(0)
    assert any(twins(*now, "Wat", rng, will_close=False)[1] for now in states_of_play(game_id, 0, rng))


def ambush():
    """Twins in which Varys lies in wait at Ada's table, or is at home, and Ada referees another table."""
    bench, cast = gather("reign")
    spy, guard = staffs_fighter(bench, "Varys", offstage=True), staffs_fighter(bench, "Guard")
    earlier = bench.open("Sam", spy, title="Earlier")
    bench.act("Sam", "close_table", table=earlier)
    own, table = bench.open("Ada", guard), bench.open("Sam", *cast)
    real, twin = bench.copy(), bench.copy()
    real.act("Sam", "bring", table=table, character=spy, side=2)
    twin.change("Sam", lambda draft: draft.at(table).append())
    return real, twin, {"spy": spy, "table": table, "own": own, "earlier": earlier}


def send_spreadsheet(bench, name, file):
    upload = spreadsheets.Upload(file, Choices(), ROOM, ROOM)
    return spreadsheets.plan(bench.reader(name), upload).update


def test_staff_who_play_cannot_tell_by_reading_or_by_asking_that_a_hidden_character_is_at_their_table():
    real, twin, ids = ambush()
    spy = ids["spy"]
    assert all_that_is_read(real, "Sam") != all_that_is_read(twin, "Sam")
    for name in READERS:
        assert all_that_is_read(real, name) == all_that_is_read(twin, name)
    asks = [
        lambda one: one.act("Ada", "edit_character", character=spy, values={}),
        lambda one: one.act("Ada", "submit", character=spy, sheet=SKILLS | {"name": "Varys"}),
        lambda one: one.act("Ada", "retire", character=spy),
        lambda one: one.act("Ada", "delete_character", character=spy),
        lambda one: one.act("Ada", "assign", character=spy, member=None),
        lambda one: one.act("Ada", "bring", table=ids["own"], character=spy),
        lambda one: one.act("Ada", "reopen_table", table=ids["earlier"]),
        lambda one: one.open("Ada", spy),
        lambda one: send_spreadsheet(one, "Ada", b"Name,Fighting\nVarys,3\n"),
    ]
    assert [answer(ask, real.copy()) for ask in asks] == [answer(ask, twin.copy()) for ask in asks]
    for one in (real, twin):
        one.act("Sam", "close_table", table=ids["table"])
    assert all_that_is_read(real, "Bryn") == all_that_is_read(twin, "Bryn")
    assert real.act("Ada", "retire", character=spy).character == spy


def test_a_hidden_character_needs_a_referee_so_staff_who_play_without_one_keep_their_powers():
    bench, cast = gather("reign")
    spy, table = staffs_fighter(bench, "Varys", offstage=True), bench.open("Ada", *cast)
    assert "has no referee" in answer(bench.act, "Sam", "bring", table=table, character=spy)
    assert "has no referee" in answer(bench.open, "Sam", spy, referee=False)
    bench.act("Ada", "edit_character", character=spy, values={"wounds": 1})
    bench.act("Sam", "referee_table", table=table)
    assert "only other staff" in answer(bench.act, "Ada", "retire", character=spy)


def a_secret_moment(game, seed, name, will_close):
    """Twins from the first moves: the latest whose games differ, or else some whose logs alone do."""
    rng = random.Random(seed)
    moments = [(bench.copy(), table) for bench, table in islice(states_of_play(game, seed, rng), 20)]
    for bench, table in reversed(moments):
        pair, differ = twins(bench, table, name, rng, will_close=will_close)
        if differ:
            break
    return pair


def as_served(client, bench, name, routes):
    """The answer to every GET of a campaign's or its tables', for each id that the route can take."""
    campaign, (table,) = bench.campaign, bench.tables
    here = [one.id for one in bench.tables[table].state.characters]
    found = {}
    for route in routes:
        characters = campaign.characters if "{campaign}" in route else here
        values = {"{character}": characters, "{member}": campaign.members}
        others = next((ids for key, ids in values.items() if key in route), [""])
        searches = SEARCHES[:2] if route.endswith(("}/characters", "/tables", "/history")) else [{}]
        for other, query in ((other, query) for other in others for query in searches):
            path = route.format(
                campaign=campaign.id, table=table, character=other, member=other, image="0" * 32, handout=1
            )
            reply = client.get(path, params=query, headers={"Authorization": f"Bearer {name}"})
            assert reply.status_code in (200, 403, 404, 409), (route, reply.text)
            found[route, other, str(query)] = unpacked(reply.content)
    return found


def unpacked(body):
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    return body


@pytest.mark.slow
def test_two_servers_that_hold_twins_send_staff_who_play_the_same_bytes_by_every_route(tmp_path):
    pairs = [a_secret_moment(game, 2 * closed, "Ada", closed) for game in GAME_IDS for closed in (0, 1)]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:

        def serve(side):
            with closing(Store(tmp_path / f"{side}.db")) as store:
                for pair in pairs:
                    pair[side].store_in(store)
            return stack.enter_context(running_server(tmp_path / f"{side}.db", program=stopped_clock.PROGRAM))

        servers = list(pool.map(serve, (0, 1)))
        clients = [
            stack.enter_context(httpx.Client(base_url=one.url, trust_env=False, timeout=30))
            for one in servers
        ]
        routes = [
            path
            for method, path in all_routes(servers[0])
            if method == "GET" and re.search("{(campaign|table)}", path)
        ]
        for bench, _ in pairs:
            real, twin = pool.map(lambda one, bench=bench: as_served(one, bench, "Ada", routes), clients)
            assert twin == real, bench.seed
            (table,) = bench.tables.values()
            export = real["/api/campaigns/{campaign}/export", "", "{}"]
            assert (f"tables/{table.id}.json" if table.closed else b"You play at") in export
            real, twin = (as_served(one, bench, "Sam", ["/api/tables/{table}"]) for one in clients)
            assert twin != real
