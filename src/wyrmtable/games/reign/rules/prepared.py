"""A pack's fight at a table: laying it out, and bringing on those who were hidden or held back."""

from collections.abc import Iterable

from msgspec.structs import replace

from wyrmtable.engine import REFEREE_ONLY, listed
from wyrmtable.engine.packs.scenes import after
from wyrmtable.errors import Illegal
from wyrmtable.games.reign.characters import FIGHTERS, enlist_foe
from wyrmtable.games.reign.content import find_fighter, find_foe, pack_of
from wyrmtable.games.reign.packs.model import PreparedFight, ReadyFighter
from wyrmtable.games.reign.rules import contests, initiative, roster
from wyrmtable.games.reign.sheet import Fighter, Modifier, Orders
from wyrmtable.games.reign.state import SIDES, Combatant, Edge, Fight, Group, Look, Play, Prepared, Side


def give_edge(fighter: Fighter, edge: Edge) -> None:
    fighter.health = edge.health or fighter.health
    if edge.bonus:
        fighter.modifiers.append(Modifier("edge", edge.bonus, lasting=False))
    if edge.relentless:
        fighter.orders = Orders(nerve="relentless")


def party_of(look: Look, fight: PreparedFight) -> list[ReadyFighter]:
    return [sheet for name in fight.party if (sheet := find_fighter(pack_of(look), name))]


def lay_out(play: Play, fight: PreparedFight, edges: tuple[Edge, Edge] = (Edge(), Edge())) -> None:
    """Around whoever has mustered already."""
    muster = play.state.fight
    held = {str(at): group for at, group in enumerate(fight.groups, 1) if group.entrance != "open"}
    in_sight = [group for group in fight.groups if group.entrance == "open"]
    if reason := why_no_room(play, sum(group.count for group in in_sight)):
        raise Illegal(reason)
    muster.title, muster.terrain = fight.title.strip(), fight.terrain
    muster.prepared = Prepared(fight.title, fight.first_strike, edges, held)
    if fight.text.strip():
        play.tell(fight.text.strip())
    if _is_veiled(play):
        muster.prepared.held = {str(at): one for at, one in enumerate(fight.groups, 1) if _waits(one)}
        in_sight = [group for group in in_sight if not _waits(group)]
    for group in in_sight:
        _enter(play, group)


def _is_veiled(look: Look) -> bool:
    """With no Staff, a pack's foes are unseen until it begins, or an empty side would mean an ambush."""
    room = look.room
    climbed = look.state.climb is not None and len(look.state.climb.legs) > 1
    return bool(room.pack and room.solo and room.seats) and not (room.in_campaign or climbed)


def _waits(group: Group) -> bool:
    return group.entrance != "open" or group.side == "second"


def _cleared(look: Look) -> list[str]:
    """The foes from templates that another fight would replace."""
    state = look.state
    mustered = state.fight.ladder if state.fight.stage == "muster" else []
    return [who.id for who in mustered if state.fighters[who.id].extra and who.id not in state.control]


def _newcomers(look: Look, fight: PreparedFight) -> list[ReadyFighter]:
    """Where Staff referee, a fight's own party comes only while no player has a fighter."""
    if look.room.in_campaign or (look.state.control and not look.room.solo):
        return []
    return [sheet for sheet in party_of(look, fight) if sheet.name not in roster.by_name(look)]


def why_not_swap(look: Look, fight: PreparedFight) -> str | None:
    in_sight = sum(group.count for group in fight.groups if group.entrance == "open")
    return why_no_room(look, in_sight + len(_newcomers(look, fight)) - len(_cleared(look)))


def swap_in(play: Play, fight: PreparedFight, edges: tuple[Edge, Edge] = (Edge(), Edge())) -> None:
    """In place of the foes who have mustered. The players' fighters stay."""
    state = play.state
    for who in _cleared(play):
        roster.strike_off(state, who)
    for sheet in _newcomers(play, fight):
        fighter = FIGHTERS.enlist(play, sheet.draft(play))
        play.portray(fighter.id, sheet.portrait)
        if not fighter.felled:
            roster.place(state, fighter, "first")
    lay_out(play, fight, edges)


def following(look: Look, title: str) -> PreparedFight | None:
    """What the autopilot brings on after the fight with this title, or first of all with no title."""
    return after(pack_of(look).fight_named, title) if look.room.pack and look.room.solo else None


def held(fight: Fight) -> dict[str, Group]:
    return fight.prepared.held if fight.prepared else {}


def wave(fight: Fight, number: str) -> dict[str, Group]:
    """A group that is held back, with any that lie in the same ambush."""
    waiting = held(fight)
    first = waiting[number]
    if first.entrance != "ambush":
        return {number: first}
    cue = first.entrance, first.side, first.round
    return {at: group for at, group in waiting.items() if (group.entrance, group.side, group.round) == cue}


def is_opening_ambush(group: Group) -> bool:
    return group.entrance == "ambush" and group.round == 1


def is_at_outset(group: Group) -> bool:
    return group.entrance == "open" or is_opening_ambush(group)


def is_due(fight: Fight, group: Group) -> bool:
    if fight.stage == "fighting":
        return group.entrance == "open" or group.round <= fight.round
    return fight.stage == "initiative" and is_at_outset(group)


def is_ready(look: Look) -> bool:
    """Whether each side has a fighter, counting ambushers whom the autopilot would spring."""
    fight = look.state.fight
    present = {side for side in SIDES if fight.standing(side)}
    if present and fight.prepared and look.room.solo:
        present |= {group.side for group in held(fight).values() if is_at_outset(group)}
    return len(present) == len(SIDES)


def why_not_bring(look: Look, groups: Iterable[Group]) -> str | None:
    groups = list(groups)
    if any(group.entrance == "ambush" and not _victims(look.state.fight, group.side) for group in groups):
        return "There is nobody to ambush yet."
    return why_no_room(look, sum(group.count for group in groups))


def bring_on(play: Play, number: str) -> None:
    fight = play.state.fight
    assert fight.prepared is not None
    for at, group in wave(fight, number).items():
        del fight.prepared.held[at]
        if group.entrance == "ambush":
            fight.prepared.springing += [replace(group, count=1)] * group.count
            if fight.stage == "muster":
                initiative.announce(play)
        elif arrivals := _enter(play, group):
            names = listed(play.state.name(who.id) for who in arrivals)
            if play.state.climb:
                cause = "on your side" if group.side == "first" else "against you"
                play.tell(f"{names} {'joins' if len(arrivals) == 1 else 'join'} the fight, {cause}.")
            else:
                play.tell(f"{names} {'takes' if len(arrivals) == 1 else 'take'} the {group.side} side.")
            for who in arrivals:
                initiative.arrive_late(play, who, play.house)


def step(play: Play) -> bool:
    """Does one thing that the fight's writer has decided, and says whether there was one."""
    fight = play.state.fight
    prepared = fight.prepared
    if prepared is None or play.state.questions:
        return False
    unseen = next((number for number, group in prepared.held.items() if group.entrance == "open"), None)
    if unseen and _is_unveiled(play):
        play.reveal()
        bring_on(play, unseen)
        return True
    if fight.stage not in ("initiative", "fighting"):
        return False
    if prepared.springing:
        _spring(play, prepared.springing.pop(0))
        return True
    if play.room.solo:
        for number, group in prepared.held.items():
            if is_due(fight, group) and _victims(fight, group.side):
                play.reveal()
                bring_on(play, number)
                return True
    return fight.stage == "initiative" and _settle_order(play, prepared)


def _is_unveiled(look: Look) -> bool:
    """Players who all keep out of the open see their foes come, and so have someone to lie in wait for."""
    fight = look.state.fight
    if fight.stage == "muster":
        return not look.room.solo or (bool(look.state.control) and not fight.standing("first"))
    return fight.stage in ("initiative", "fighting")


def _settle_order(play: Play, prepared: Prepared) -> bool:
    fight = play.state.fight
    if not all(fight.standing(side) for side in SIDES):
        return False
    if prepared.first_strike != "rolled":
        initiative.strike_first(play, prepared.first_strike)
        return True
    for who in fight.ladder:
        may_lead = who.id in prepared.leaders and who.roll is None and len(fight.standing(who.side)) > 1
        if may_lead and not initiative.leader(fight, who.side):
            initiative.foresee(play, who, play.house)
            return True
    return False


def _victims(fight: Fight, side: Side) -> list[Combatant]:
    return fight.standing("second" if side == "first" else "first")


def _spring(play: Play, ambusher: Group) -> None:
    """The dice are the table's, since asking whoever acted for one would give the ambush away."""
    victims = _victims(play.state.fight, ambusher.side)
    if victims:
        for who in _enter(play, ambusher):
            play.tell(f"{play.state.name(who.id)} springs from hiding.", effect="unveil")
            initiative.arrive_late(play, who, play.house)
            contests.begin(play, "ambush", who, "stealth", victims, takes_turn=False, chance=play.house)


def _enter(play: Play, group: Group) -> list[Combatant]:
    """As many of the group as the fight has room for."""
    prepared, template = play.state.fight.prepared, find_foe(pack_of(play), group.foe)
    assert prepared is not None
    arrivals = []
    for _ in range(group.count):
        if template is None or why_no_room(play, 1):
            play.tell(f"There is no room for {group.foe}.", "rule", audience=REFEREE_ONLY)
            break
        foe = enlist_foe(play, template)
        give_edge(foe, prepared.edges[SIDES.index(group.side)])
        who = roster.place(play.state, foe, group.side)
        who.lurked = group.entrance == "ambush"
        arrivals.append(who)
    if group.foresight and arrivals:
        prepared.leaders.append(arrivals[0].id)
    return arrivals


def why_no_room(look: Look, adding: int) -> str | None:
    if len(look.state.fight.ladder) + adding > roster.MOST_COMBATANTS:
        return f"A fight holds {roster.MOST_COMBATANTS} at most, foes included."
    return FIGHTERS.why_full(look, adding)
