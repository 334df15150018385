"""A pack's battle at a table: its forces, their secret preparations, and its reserves."""

from collections.abc import Container

from wyrmtable.engine.characters.names import visible_name
from wyrmtable.engine.packs.scenes import after
from wyrmtable.games.war_and_dragons.characters import MUSTER, rested
from wyrmtable.games.war_and_dragons.content import own_battles, pack_of, sheet_of, sheets_of
from wyrmtable.games.war_and_dragons.narration import preparation_in_words
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle
from wyrmtable.games.war_and_dragons.rules import sides
from wyrmtable.games.war_and_dragons.sheet import SIDES, Force, why_over_caps
from wyrmtable.games.war_and_dragons.state import (
    Battle,
    Contingent,
    Look,
    Names,
    Play,
    Preparation,
    Stratagem,
)

DITCH = Stratagem("defence", "A ditch, stakes and wet hides, hidden under turf in the night.")


def entitle(play: Play, names: Names) -> None:
    title, first, second = map(visible_name, (names.title, names.first_side, names.second_side))
    play.state.names = Names(title, first, second)
    play.tell(title, "scene")


def read_out(play: Play, plan: PreparedBattle) -> None:
    if plan.text.strip():
        play.tell(plan.text.strip())


def lay_out(
    play: Play, plan: PreparedBattle, filled: Container[int] = SIDES, absent: Container[str] = ()
) -> None:
    """Only the sides to be `filled` get its forces, without those named as `absent`.

    What such a force had prepared falls to its namesake, or else to the first force of its side.
    """
    battle = play.state
    battle.prepared = plan.title if plan.title in own_battles(play) else ""
    battle.reserves = {str(at): one for at, one in enumerate(plan.forces, 1) if one.reserve}
    present = [one for one in plan.forces if not one.reserve]
    present.sort(key=lambda one: one.side != plan.acts_first)
    hosts = []
    for one in present:
        count = one.count - 1 if one.force in absent else one.count
        hosts.append(_field(play, one, count) if one.side in filled else [])
    if battle.prepared:
        battle.forces.sort(key=lambda force: force.side != plan.acts_first)
    for contingent, arrivals in zip(present, hosts, strict=True):
        _prepare_for(play, contingent, arrivals or battle.host(contingent.side))


def why_not_field(look: Look, contingents: list[Contingent], leaving: int = 0) -> str | None:
    sheets = sheets_of(pack_of(look), contingents)
    over_caps = (why_over_caps(look.state.rulings, sheet.draft(look)) for sheet in sheets)
    return MUSTER.why_full(look, len(sheets) - leaving) or next(filter(None, over_caps), None)


def _is_kept(look: Look, force: Force) -> bool:
    """Whether it is a player's, a campaign's, or of the host that is climbing a ladder."""
    climbs = look.state.climb is not None and force.id in look.state.climb.party
    return climbs or force.home is not None or sides.has_player(look, force)


def _open_sides(look: Look) -> list[int]:
    """A campaign's own forces take the place of a battle's."""
    return [side for side in SIDES if not any(force.home for force in look.state.host(side))]


def why_not_swap(look: Look, plan: PreparedBattle) -> str | None:
    coming = [one for one in plan.forces if not one.reserve and one.side in _open_sides(look)]
    return why_not_field(look, coming, sum(not _is_kept(look, force) for force in look.state.forces))


def swap_in(play: Play, plan: PreparedBattle) -> None:
    """Around the players' forces, in place of all others and of whatever had been prepared."""
    battle = play.state
    battle.forces, battle.preparations = [force for force in battle.forces if _is_kept(play, force)], []
    battle.control = {force: seat for force, seat in battle.control.items() if battle.find(force)}
    battle.emblems = {force: emblem for force, emblem in battle.emblems.items() if battle.find(force)}
    entitle(play, plan.names)
    read_out(play, plan)
    lay_out(play, plan, _open_sides(play), {*battle.lost, *(force.name for force in battle.forces)})


def gather_again(battle: Battle) -> None:
    battle.lost += [force.name for force in battle.forces if force.is_lost]
    battle.forces = [rested(force) for force in battle.forces if not force.is_lost]
    battle.control = {force: seat for force, seat in battle.control.items() if battle.find(force)}
    battle.stage, battle.round, battle.holder = "muster", 0, 0
    battle.preparations, battle.moments, battle.sworn = [], [], {}
    battle.prepared, battle.reserves, battle.outset = "", {}, {}
    battle.climb = None


def following(look: Look, title: str) -> PreparedBattle | None:
    """What the autopilot brings on after the battle with this title, or first of all with no title."""
    return after(own_battles(look), title) if look.room.solo else None


def bring_on(play: Play, reserve: str) -> None:
    contingent = play.state.reserves.pop(reserve)
    _prepare_for(play, contingent, _field(play, contingent, contingent.count))


def prepare(play: Play, owner: Force, stratagem: Stratagem) -> None:
    """A second front whose army is not there is turned on the enemy's first."""
    battle, target = play.state, ""
    if stratagem.kind == "front":
        army = _named([enemy for enemy in battle.enemies(owner) if enemy.is_army], stratagem.target)
        if army is None:
            return
        target = army.id
    name = battle.new_id(f"request{owner.side}")
    made = Preparation(name, owner.id, stratagem.kind, stratagem.story.strip(), target, "approved")
    battle.preparations.append(made)
    secret = sides.audience(battle, owner.side)
    # A front that is made once battle is joined is opened at once, which is the news.
    routine = battle.climb is not None and bool(target) and battle.stage != "muster"
    play.tell(
        f"{owner.name} has {preparation_in_words(battle, made)}.", "rule", audience=secret, routine=routine
    )


def _named(forces: list[Force], name: str) -> Force | None:
    return min(forces, key=lambda force: force.name != name, default=None)


def _prepare_for(play: Play, contingent: Contingent, owners: list[Force]) -> None:
    if owner := _named(owners, contingent.force):
        for stratagem in contingent.preparations:
            prepare(play, owner, stratagem)


def _field(play: Play, contingent: Contingent, count: int) -> list[Force]:
    sheet = sheet_of(pack_of(play), contingent)
    if sheet is None:
        return []
    arrivals = [MUSTER.enlist(play, sheet.draft(play)) for _ in range(count)]
    for force in arrivals:
        play.portray(force.id, sheet.portrait)
        if sheet.emblem:
            play.state.emblems[force.id] = sheet.emblem
        MUSTER.welcome(play, force)
    return arrivals
