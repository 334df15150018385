"""War & Dragons in a campaign, where one table is one battle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from wyrmtable.engine import Arrival, Condition, Lending, Memo, Recovery, counted, listed
from wyrmtable.engine.characters.lending import Outcome, recalled
from wyrmtable.engine.characters.names import can_be_seen, name_key, visible_name
from wyrmtable.engine.packs.scenes import Progress
from wyrmtable.errors import Illegal
from wyrmtable.games.war_and_dragons.actions.muster import BeginBattle
from wyrmtable.games.war_and_dragons.characters import MUSTER, summary
from wyrmtable.games.war_and_dragons.content import own_battles
from wyrmtable.games.war_and_dragons.narration import outcome_in_words
from wyrmtable.games.war_and_dragons.packs.model import PreparedBattle
from wyrmtable.games.war_and_dragons.record import as_of, captor_of
from wyrmtable.games.war_and_dragons.rules import healing, prepared, sides
from wyrmtable.games.war_and_dragons.scenario import Scenario, lay_out_around
from wyrmtable.games.war_and_dragons.sheet import SIDES, Force
from wyrmtable.games.war_and_dragons.state import Battle, Look, Names, Play

MOST_DATES = 12
_LONGEST_TITLE = 80
_LONGEST_LEADER = 32
"""So that a battle that is named for two of them has a name that fits."""
_ENDS = {
    "dead": ("died", "died"),
    "down": ("was cut down", "were cut down"),
    "unconscious": ("lay unconscious", "lay unconscious"),
    "rescued": ("was rescued", "were rescued"),
    "released": ("was sent home", "were sent home"),
    "broken": ("was routed", "were routed"),
    "left": ("left the field", "left the field"),
}


class ForceLending(Lending[Battle, Force]):
    has_sides = True
    table_noun = "battle"

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        army, dragon = ["men", "scorpions", "on_field"], ["dragon_dice", "dragon_defence", "dragon_health"]
        none = [name for name in ("wounds", "dragon_wounds", "favors") if not values.get(name)]
        return none + (army if values.get("dragon") else dragon)

    def condition(self, look: Look, character: Force) -> Condition:
        force = as_of(look, character)
        if force.is_dead:
            return Condition(summary=summary(force), why_unfit=_why_unfit(force))
        dates = _by_date(_healing(force, healing.period(look.state.rulings)))
        return Condition(
            summary=summary(force),
            marks=list(_marks(force)),
            wounded=bool(dates),
            captive=force.status == "captured",
            healing=dates,
            why_unfit=_why_unfit(force),
        )

    def entitle(self, state: Battle, title: str) -> None:
        if can_be_seen(title):
            state.names.title = _shortened(title, _LONGEST_TITLE)

    def lay_out(
        self, play: Play, arrivals: Sequence[Arrival[Force]], scenario: Scenario | None, memo: Memo
    ) -> None:
        battle = play.state
        if reason := MUSTER.why_full(play, len(arrivals)):
            raise Illegal(reason)
        if scenario is None and len({arrival.side for arrival in arrivals}) == 1:
            following = prepared.following(play, recalled(Progress, memo).played)
            scenario = Scenario(following.title) if following else None
        if scenario and scenario.climbs and own_battles(play):
            # A campaign's table is one battle.
            scenario = replace(scenario, battle=next(iter(own_battles(play))))
        plan = own_battles(play).get(scenario.battle) if scenario and not scenario.forces else None
        battle.names = _names(arrivals, scenario, plan, battle.names.title)
        if arrivals:
            play.tell(battle.names.title, "scene")
        if plan:
            prepared.read_out(play, plan)
        for arrival in arrivals:
            if reason := _why_not_field(play, arrival):
                raise Illegal(reason)
            self.admit(play, arrival)
        if scenario is not None:
            lay_out_around(play, scenario)
        # With no Staff there is nothing more to arrange, and by post a muster would cost a day.
        if play.room.solo and all(battle.host(side) for side in SIDES):
            BeginBattle().apply(play)

    def why_not_admit(self, look: Look, arrival: Arrival[Force]) -> str | None:
        name = arrival.character.name
        if look.state.stage in ("aftermath", "over"):
            return "This battle is over."
        if any(name_key(force.name) == name_key(name) for force in look.state.forces):
            return f"Someone else in this battle is called {name}."
        return (
            _why_not_field(look, arrival)
            or sides.why_closed(look)
            or MUSTER.why_not_list(look, arrival.character)
            or MUSTER.why_full(look)
        )

    def admit(self, play: Play, arrival: Arrival[Force]) -> None:
        healing.reckon(arrival.character, play.state.rulings, play.room.now)
        arrival.character.side = arrival.side
        super().admit(play, arrival)
        sides.swear_in(play.state)

    def side_of(self, state: Battle, character: Force) -> int:
        return character.side

    def outcome(self, state: Battle, character: Force, result: str) -> Outcome:
        if not state.holder:
            return "drew"
        return "won" if character.side == state.holder else "lost"

    def memo(self, look: Look, earlier: Memo) -> Memo:
        battle = look.state
        fought = battle.prepared and battle.stage != "muster" and not sides.is_opening(battle)
        return {"played": battle.prepared} if fought else earlier

    def recap(self, look: Look) -> list[str]:
        battle = look.state
        if battle.climb and battle.climb.outcome:
            return battle.climb.recap()
        if battle.stage in ("aftermath", "over"):
            when = f"after {counted(battle.round, 'round')}" if battle.round else "without a blow struck"
            return [f"{outcome_in_words(battle)} {when}.", *_fortunes(battle)]
        if battle.stage == "muster" or sides.is_opening(battle):
            return ["No blow was struck."]
        return [f"The battle was undecided in round {battle.round}.", *_fortunes(battle)]


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _names(
    arrivals: Sequence[Arrival[Force]], scenario: Scenario | None, plan: PreparedBattle | None, title: str
) -> Names:
    """Each side is called after its first force, unless the scenario or the pack's battle names it."""
    leaders = [next((one.character.name for one in arrivals if one.side == side), "") for side in SIDES]
    first, second = (_shortened(name, _LONGEST_LEADER) for name in leaders)
    usual, asked = Names(), scenario or Scenario()
    names = (
        plan.names
        if plan
        else Names(
            f"{first} against {second}" if first and second else usual.title,
            f"{first}’s host" if first else usual.first_side,
            f"{second}’s host" if second else usual.second_side,
        )
    )
    return Names(
        visible_name(asked.name or (names.title if title == usual.title else title)),
        visible_name(asked.first_side or names.first_side),
        visible_name(asked.second_side or names.second_side),
    )


def _why_not_field(look: Look, arrival: Arrival[Force]) -> str | None:
    force = arrival.character
    if look.state.sworn.get(arrival.seat or "", arrival.side) != arrival.side:
        return f"{force.name}’s player is sworn to the other side, and would read both sides’ orders."
    return _why_unfit(as_of(look, force))


def _why_unfit(force: Force) -> str | None:
    if force.is_dead:
        return f"{force.name} is dead."
    if captor := captor_of(force):
        return f"{force.name} is held captive by {captor}."
    if force.dragon_fate == "dead":
        return f"{force.name}’s dragon is dead. Staff can give them another, or an army."
    if not force.health_left:
        return f"{force.name} must heal first."
    if force.rides and not force.dragon_left:
        return f"{force.name}’s dragon must heal first."
    return None


def _marks(force: Force) -> Iterator[str]:
    if captor := captor_of(force):
        yield f"Held by {captor}"
    if force.wounds:
        yield counted(force.wounds, "wound")
    if force.dragon_fate == "dead":
        yield "Dragon dead"
    elif force.dragon_wounds:
        yield f"Dragon: {counted(force.dragon_wounds, 'wound')}"
    if force.favors:
        yield counted(force.favors, "Favor")


def _healing(force: Force, period: int) -> Iterator[Recovery]:
    """For the person and for the dragon: each date, or else the first few and the last."""
    assert force.home is not None
    patients = [(f"{force.name}: " if force.rides else "", force.home.mending)]
    if force.dragon_fate != "dead":
        patients.append((f"{force.beast}: ", force.home.dragon_mending))
    for who, mending in patients:
        for healed in range(1, min(mending.wounds, MOST_DATES)):
            left = counted(mending.wounds - healed, "wound")
            yield Recovery(mending.since + healed * period, f"{who}{left} left")
        if mending.wounds:
            yield Recovery(mending.since + mending.wounds * period, f"{who}healed" if who else "Healed")


def _by_date(steps: Iterable[Recovery]) -> list[Recovery]:
    """A rider and their dragon mostly heal on the same days, which are then listed once."""
    days = groupby(sorted(steps, key=attrgetter("at")), attrgetter("at"))
    return [Recovery(at, " · ".join(step.text for step in same)) for at, same in days]


def _fortunes(battle: Battle) -> Iterator[str]:
    for force in battle.forces:
        if force.dragon_fate != "unbeaten":
            fate = "killed" if force.dragon_fate == "dead" else "defeated"
            yield f"{force.name}’s dragon, {force.beast}, was {fate}."
    for status, (one, many) in _ENDS.items():
        if names := [force.name for force in battle.forces if force.status == status]:
            yield f"{listed(names)} {one if len(names) == 1 else many}."
    for force in battle.forces:
        if captor := captor_of(force):
            yield f"{force.name} was taken captive by {captor}."
