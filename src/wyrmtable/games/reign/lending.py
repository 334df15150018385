"""Reign in a campaign, where one table is one fight."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wyrmtable.engine import Arrival, Condition, Lending, Memo, Recovery, counted, listed
from wyrmtable.engine.characters.lending import Outcome, recalled
from wyrmtable.engine.characters.names import name_key
from wyrmtable.engine.packs.scenes import Progress
from wyrmtable.errors import Illegal
from wyrmtable.games.reign.characters import FIGHTERS, enlist_companion, summary
from wyrmtable.games.reign.narration import verdict
from wyrmtable.games.reign.record import companion
from wyrmtable.games.reign.rules import health, initiative, prepared, roster
from wyrmtable.games.reign.scenario import Scenario, lay_out_around
from wyrmtable.games.reign.sheet import Fighter
from wyrmtable.games.reign.state import SIDES, Look, Play, Reign, Side

MOST_DATES = 12
_ENDS = {
    "dead": ("was killed", "were killed"),
    "down": ("was struck down", "were struck down"),
    "withdrawn": ("was allowed to withdraw", "were allowed to withdraw"),
    "escaped": ("escaped", "escaped"),
}


class FighterLending(Lending[Reign, Fighter]):
    has_sides = True
    table_noun = "fight"

    def needless(self, values: Mapping[str, Any]) -> list[str]:
        usual = {"damage": 1, "weapon_skill": "either", "quality": "standard"}
        usual |= dict.fromkeys(("wounds", "companion_wounds", "false_surrenders", "refused_surrenders"), 0)
        # The figures give Health as it is worked out.
        bare = ["Health before armour"] if values.get("armour") == "none" else []
        return ["health", *bare, *(name for name, value in usual.items() if values.get(name) == value)]

    def condition(self, look: Look, character: Fighter) -> Condition:
        now = look.room.now
        alive = not character.dead
        return Condition(
            summary=summary(character),
            marks=list(_marks(look, character)) if alive else [],
            wounded=alive and health.wounds_at(character, now) > 0,
            captive=alive and bool(character.captor),
            healing=_healing(character, now) if alive else [],
            why_unfit=roster.why_out(character, now),
        )

    def lay_out(
        self, play: Play, arrivals: Sequence[Arrival[Fighter]], scenario: Scenario | None, memo: Memo
    ) -> None:
        fight = play.state.fight
        if len(arrivals) > roster.MOST_COMBATANTS:
            raise Illegal(f"A fight holds {roster.MOST_COMBATANTS} at most.")
        # Companions come second, so that none takes a fighter's name.
        for arrival in arrivals:
            _enlist(play, arrival)
        for arrival in arrivals:
            _field(play, arrival)
        if scenario is not None:
            lay_out_around(play, scenario)
        elif arrivals and not fight.standing("second"):
            following = prepared.following(play, recalled(Progress, memo).played)
            if following and not prepared.why_not_swap(play, following):
                prepared.lay_out(play, following)
        # With no Staff there is nothing more to arrange, and by post a muster would cost a day.
        if play.room.solo and fight.stage == "muster" and prepared.is_ready(play):
            initiative.announce(play)

    def why_not_admit(self, look: Look, arrival: Arrival[Fighter]) -> str | None:
        fighter = arrival.character
        namesakes = (one for one in look.state.characters if name_key(one.name) == name_key(fighter.name))
        if any(not one.offstage for one in namesakes):
            return f"Someone else in this fight is called {fighter.name}."
        return (
            roster.why_out(fighter, look.room.now)
            or roster.why_no_room(look.state)
            or roster.why_closed(look)
            or FIGHTERS.why_full(look)
        )

    def admit(self, play: Play, arrival: Arrival[Fighter]) -> None:
        _enlist(play, arrival)
        _field(play, arrival)

    def goes_home(self, character: Fighter) -> bool:
        """A companion is part of its keeper's record."""
        return not (character.keeper or character.extra)

    def side_of(self, state: Reign, character: Fighter) -> int:
        who = state.fight.find(character.id)
        return SIDES.index(who.side) + 1 if who else 1

    def outcome(self, state: Reign, character: Fighter, result: str) -> Outcome:
        fight = state.fight
        who = fight.find(character.id)
        if who is None or not fight.round:
            return "unfinished"
        if fight.winner is None:
            return "drew"
        return "won" if who.side == fight.winner else "lost"

    def called_off(self, state: Reign) -> bool:
        return not (state.fight.round or state.climb)

    def memo(self, look: Look, earlier: Memo) -> Memo:
        fight = look.state.fight
        return {"played": fight.prepared.title} if fight.prepared and fight.round else earlier

    def recap(self, look: Look) -> list[str]:
        state, fight = look.state, look.state.fight
        if state.climb and state.climb.outcome:
            return state.climb.recap()
        if not fight.round:
            return [verdict(state) if fight.stage == "over" else "No blow was struck."]
        if fight.stage == "fighting":
            return [f"The fight was undecided in round {fight.round}.", *_fortunes(state)]
        return [
            f"{verdict(state).removesuffix('.')} after {counted(fight.round, 'round')}.",
            *_fortunes(state),
        ]


def _enlist(play: Play, arrival: Arrival[Fighter]) -> None:
    if reason := roster.why_out(arrival.character, play.room.now):
        raise Illegal(reason)
    fighter = FIGHTERS.enlist(play, arrival.character)
    if arrival.seat:
        play.state.control[fighter.id] = arrival.seat


def _field(play: Play, arrival: Arrival[Fighter]) -> None:
    """One whom players do not know of takes no side until Staff bring them in."""
    fighter = arrival.character
    side: Side = SIDES[arrival.side - 1]
    if fighter.offstage:
        play.tell(
            f"{fighter.name} waits out of sight, for the {side} side.", "rule", audience=fighter.who_knows
        )
        return
    if fighter.companion_harm:
        enlist_companion(play, fighter)
    who = roster.place(play.state, fighter, side)
    play.tell(f"{fighter.name} takes the {side} side.", "rule")
    initiative.arrive_late(play, who, play.house)


def _marks(look: Look, fighter: Fighter) -> Iterator[str]:
    now = look.room.now
    if fighter.captor:
        yield f"Held by {fighter.captor}"
    if wounds := health.wounds_at(fighter, now):
        yield counted(wounds, "wound")
        if not health.health_at(fighter, now):
            yield "At 0 Health"
        if fighter.healer:
            yield "With a healer"
    if fighter.false_surrenders:
        yield counted(fighter.false_surrenders, "false surrender")
    if fighter.refused_surrenders:
        yield f"Refused {counted(fighter.refused_surrenders, 'surrender')}"
    if fighter.companion:
        beast = companion(look, fighter)
        if beast.dead or beast.captor or health.wounds_at(beast, now):
            yield f"Companion {'dead' if beast.dead else 'captive' if beast.captor else 'wounded'}"


def _healing(fighter: Fighter, now: float) -> list[Recovery]:
    """Each of the coming weeks, or else the first few and the last."""
    wounds, rate = health.wounds_at(fighter, now), fighter.mending.rate
    if not (wounds and rate):
        return []
    began = fighter.mending.since + health.weeks_healed(fighter, now) * health.WEEK
    last = -(-wounds // rate)
    dates = [
        Recovery(began + week * health.WEEK, f"{counted(wounds - week * rate, 'wound')} left")
        for week in range(1, min(last, MOST_DATES))
    ]
    return [*dates, Recovery(began + last * health.WEEK, "Healed")]


def _fortunes(state: Reign) -> Iterator[str]:
    ladder = state.fight.ladder
    for status, (one, many) in _ENDS.items():
        if names := [state.name(who.id) for who in ladder if who.status == status]:
            yield f"{listed(names)} {one if len(names) == 1 else many}."
    for fighter in (state.fighters[who.id] for who in ladder if who.status == "captured"):
        held = f"by {fighter.captor}" if fighter.captor else "and then released"
        yield f"{fighter.name} was taken captive {held}."
    if traitors := [state.name(who.id) for who in ladder if who.treacherous]:
        yield f"{listed(traitors)} surrendered falsely."
    if hurt := [f"{state.name(who.id)} {who.harm}" for who in ladder if who.harm]:
        yield f"Health lost: {listed(hurt)}."
