"""The autopilot's choices, as Host and as any character."""

from fractions import Fraction

from wyrmtable.engine import Action, cite
from wyrmtable.engine.play import Look
from wyrmtable.engine.seats import AUTOPILOT_PLAYER
from wyrmtable.games.dragon_warriors.actions import (
    casting,
    drawing,
    feats,
    fighting,
    host,
    pressing,
    routes,
    story,
    using,
)
from wyrmtable.games.dragon_warriors.actions.deed import Deed
from wyrmtable.games.dragon_warriors.autopilot import tactics, wayfinding
from wyrmtable.games.dragon_warriors.rules import adventure, course, draws
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Death, Draw, Enchantment, Expedition, Play

_WORTH_A_KING = Fraction(1, 3)
_CRIES = {
    "strike": (
        "Stand and face me!",
        "This one is mine.",
        "Keep close, and keep swinging.",
        "For the road home!",
    ),
    "shoot": ("Hold still.", "Heads down!", "I have a clear shot."),
    "cast": ("Stand clear.", "I have only read about this one.", "Do not look straight at it."),
}
_SILENCES = 14
_MOST_VISITS = 12
"""A party that has come round to one scene so often is getting nowhere."""


def next_call(play: Play) -> Action[Expedition] | None:
    state = play.state
    if death := state.latest(Death):
        return host.JudgeDeath(dies=True, **cite(death))
    if spell := state.latest(Enchantment):
        return host.ApplySpell(**cite(spell))
    if state.questions or state.fight:
        return None
    # Where there are players, they choose when to move on.
    unwatched = not any(seat.role == "player" for seat in play.room.seats)
    if state.phase == "over" and not state.progress.rested:
        return story.Rest()
    for one in state.party:
        if one.owed_rank and not (rank := story.GiveRank.suggested_for(one)).guard(play):
            return rank
    if state.phase == "muster":
        return story.Begin("planned" if state.planned else "barrow") if unwatched and state.party else None
    if state.phase == "over" or adventure.awaits_its_host(play):
        return None
    if outcome := course.ending_due(state):
        return story.EndAdventure(outcome)
    if state.progress.stage == "told":
        return story.PlayScene()
    if not unwatched:
        return None
    if course.times_here(state) >= _MOST_VISITS:
        return story.EndAdventure("fled")
    if ways := course.open_ways(state):
        return routes.ChooseWay(_best_way(play, ways))
    return story.NextScene()


def _best_way(play: Play, ways: list[int]) -> int:
    """The least trodden, short of giving up. Then one that a key or a profession opens, and then any."""
    state, fork = play.state, course.fork(play.state)
    if state.progress.delve:
        return wayfinding.choose(play, state.progress.delve, ways)

    def drawbacks(at: int) -> tuple[bool, int, bool]:
        way, there = fork[at], course.place_of(state, fork[at].to)
        visits = 0 if there is None else state.progress.visits.count(there)
        return course.ends_in_defeat(state, way), visits, not (way.needs or way.profession)

    least = min(map(drawbacks, ways))
    return play.house.pick([at for at in ways if drawbacks(at) == least])


def next_choice(play: Play, one: Combatant) -> Action[Expedition] | None:
    state = play.state
    for draw in state.open(Draw):
        if draw.character == one.id:
            return _answer(play, one, draw)
    if state.questions:
        return None
    plan = tactics.plan_at(play, one) if state.fight else tactics.first_aid(state, one)
    if plan is None:
        # A companion has no vote. This is what the autopilot would do in a player's seat.
        ways = [] if play.is_piloted(one.id) else course.open_ways(state)
        return routes.ChooseWay(_best_way(play, ways)) if ways else None
    if state.fight and _should_flee(state, one):
        return fighting.Flee(character=one.id)
    words = (
        ""
        if one.is_foe or state.progress.delve or any(friend.dead for friend in state.party)
        else play.house.pick(_CRIES.get(plan.deed, ()) + ("",) * _SILENCES)
    )
    deed: Deed
    match plan.deed:
        case "breathe":
            deed = fighting.Breathe(character=one.id)
        case "cast":
            deed = casting.Cast(character=one.id, spell=plan.spell, target=plan.target, words=words)
        case "use":
            deed = using.UseItem(character=one.id, item=plan.spell, target=plan.target)
        case "feat":
            deed = feats.UseFeat(character=one.id, target=plan.target)
        case "shoot":
            deed = fighting.Shoot(character=one.id, target=plan.target, words=words)
        case "all out":
            deed = pressing.AllOut(character=one.id, target=plan.target)
        case "fight on":
            deed = pressing.FightOn(character=one.id)
        case "close in":
            deed = fighting.HoldBack(character=one.id)
        case "strike":
            deed = fighting.Strike(character=one.id, target=plan.target, words=words)
    return deed


def _should_flee(state: Expedition, one: Combatant) -> bool:
    alone = sum(friend.active for friend in state.party) == 1 < len(state.party)
    return not one.is_foe and alone and 3 * one.hp <= one.full_hp


def _answer(play: Play, one: Combatant, draw: Draw) -> Action[Expedition] | None:
    if draw.card is None:
        return drawing.DrawCard(**cite(draw))
    if one in draws.spenders(play, draw):
        chance = draws.chance_of(Look(play.state, AUTOPILOT_PLAYER, play.room), draw)
        if chance is None or chance >= _WORTH_A_KING:
            return drawing.Redraw(character=one.id, **cite(draw))
    stand = drawing.LetStand(character=one.id, **cite(draw))
    return None if stand.guard(play) else stand
