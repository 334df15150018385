"""Starting a table, and getting a seat at one."""

import msgspec
from msgspec.structs import replace

from wyrmtable.engine import execution
from wyrmtable.engine.about import about_game
from wyrmtable.engine.characters.names import name_key, visible_name
from wyrmtable.engine.events import Event
from wyrmtable.engine.game import AnyGame
from wyrmtable.engine.packs.model import Pack
from wyrmtable.engine.packs.reading import content_hash, dump_pack
from wyrmtable.engine.seats import Role
from wyrmtable.errors import Forbidden, Illegal
from wyrmtable.formats.scenarios import Plan, adjusted, first_edition, for_solo, plan_for, ready_made
from wyrmtable.games import find_game
from wyrmtable.tables import keys
from wyrmtable.tables.draft import Draft
from wyrmtable.tables.limits import MOST_SEATS
from wyrmtable.tables.model import Change, Moment, Person, Setup, Table
from wyrmtable.tables.protocol import NewTable
from wyrmtable.units import DAY


def create(request: NewTable, token: str, moment: Moment) -> Change:
    return create_from(_plan(request), request, token, moment)


def _plan(request: NewTable) -> Plan:
    game = find_game(request.game)
    if request.scenario is not None:
        return plan_for(game, request.scenario, request.rulings, request.layout, find_game)
    # The first edition deals nothing, so asking for a deal is asking for the second.
    if request.edition == 1 and not (request.daily or request.seen):
        plan = first_edition(game)
    else:
        plan = for_solo(ready_made(game)) if request.solo and not request.layout else ready_made(game)
    return adjusted(plan, request.rulings, request.layout) if request.rulings or request.layout else plan


def create_from(plan: Plan, request: NewTable, token: str, moment: Moment, *, sealed: bool = False) -> Change:
    """The plan stands for the request's game, rulings and layout."""
    game, pack = plan.game, plan.pack
    role: Role = "player" if request.solo else "referee"
    maker = Person("seat-1", visible_name(request.name), role, owner=True, token_hash=keys.hashed(token))
    title = request.title.strip() or plan.title.strip() or about_game(game).title
    setup = Setup(title, keys.new_invites(), (maker,), 1, pack=hash_of(game, pack), sealed=sealed)
    if request.daily:
        setup = replace(setup, daily=int(moment.now // DAY) + 1)
    else:
        setup = replace(setup, seen=tuple(request.seen))
    scenario = plan.scenario if request.quickstart or request.scenario is not None or request.layout else None
    room = setup.room(moment.now, pack)
    step = execution.start(
        game, maker.seat, room, moment.house(0), msgspec.to_builtins(plan.rulings), scenario
    )
    # So that the log always has a first line to rewind to.
    step.events.insert(0, Event(f"{maker.name} opens the table.", "table"))
    draft = Draft(Table(keys.new_table_id(), game, setup, 0, step.state, 0, pack=pack), moment)
    draft.take(step)
    return draft.finish(maker.id, "create")


def hash_of(game: AnyGame, pack: Pack | None) -> str:
    return content_hash(dump_pack(game.packs, pack)) if pack else ""


def is_members_only(table: Table, role: Role) -> bool:
    return table.setup.campaign is not None and role != "spectator"


def join(table: Table, name: str, role: Role, token: str, moment: Moment) -> Change:
    """The newcomer is the last of the table's people."""
    if is_members_only(table, role):
        raise Forbidden("This table is part of a campaign. To play, ask for the campaign’s invitation.")
    draft = Draft(table, moment)
    person = add_seat(draft, name, role, token_hash=keys.hashed(token))
    draft.announce(f"{person.name} {'is watching' if role == 'spectator' else 'joins the table'}.")
    draft.catch_up()
    return draft.finish(person.id, "join")


def add_seat(draft: Draft, name: str, role: Role, *, token_hash: str = "", member: str = "") -> Person:
    setup = draft.table.setup
    if len(setup.people) >= MOST_SEATS:
        raise Illegal(f"This table is full: it has {MOST_SEATS} seats. Ask whoever runs it to remove one.")
    number = setup.seats_made + 1
    name = _unused(visible_name(name), setup)
    person = Person(f"seat-{number}", name, role, token_hash=token_hash, member=member)
    draft.set_up(people=(*setup.people, person), seats_made=number)
    return person


def reissue(table: Table, by: Person, seat_id: str, token: str, moment: Moment) -> Change:
    if not by.administers:
        raise Forbidden("Only whoever runs this table can make a new link for a seat.")
    person = table.person(seat_id)
    if person.member:
        raise Forbidden(f"{person.name} has one link for the whole campaign, which its owner can replace.")
    # Whoever makes a link can use it, so this would hand over the other's secrets or powers.
    if person.administers and person.id != by.id:
        raise Forbidden(f"Only {person.name} can make a new link for that seat.")
    draft = Draft(table, moment)
    draft.update(person, token_hash=keys.hashed(token), added_token_hashes=())
    draft.announce(f"{by.name} makes a new link for {person.name}’s seat. The old one no longer works.")
    return draft.finish(by.id, "reissue")


def link_by_operator(table: Table, person: Person, token: str, moment: Moment, *, replace: bool) -> Change:
    """The table is told, since whoever has the link can read the seat's secrets."""
    draft = Draft(table, moment)
    if replace:
        draft.update(person, token_hash=keys.hashed(token), added_token_hashes=())
    else:
        draft.update(person, added_token_hashes=(*person.added_token_hashes, keys.hashed(token)))
    old = "no longer works" if replace else "still works"
    draft.announce(f"Whoever runs this server makes a new link for {person.name}’s seat. The old one {old}.")
    return draft.finish(action="link")


def rotate_invites(table: Table, by: Person, moment: Moment) -> Change:
    """Both, since any player may have seen either."""
    if not by.administers:
        raise Forbidden("Only whoever runs this table can replace its invitations.")
    draft = Draft(table, moment)
    draft.set_up(invites=keys.new_invites())
    draft.announce(f"{by.name} replaces the invitations. The old ones no longer work.")
    return draft.finish(by.id, "rotate_invites")


def _unused(name: str, setup: Setup) -> str:
    """Two people with one name could not be told apart in the log, or when whispering."""
    taken = {name_key(person.name) for person in setup.people}
    numbered = (f"{name[:74]} ({number})" for number in range(2, MOST_SEATS + 2))
    return next(option for option in (name, *numbered) if name_key(option) not in taken)
