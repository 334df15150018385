"""Whatever needs nobody's choice, and the harmless answer to every question."""

from wyrmtable.games.dragon_warriors.narration import is_routine
from wyrmtable.games.dragon_warriors.rules import (
    adventure,
    combat,
    course,
    deck,
    delving,
    draws,
    mourning,
    pressing,
    roster,
)
from wyrmtable.games.dragon_warriors.rules.mechanics import DEAD_AT
from wyrmtable.games.dragon_warriors.sheet import Combatant
from wyrmtable.games.dragon_warriors.state import Asked, Death, Draw, Enchantment, Fight, Play


def advance(play: Play) -> None:
    roster.return_forfeited_kings(play)
    while _tidy_questions(play) or (not play.state.questions and _step(play)):
        pass


def close(play: Play, question: Asked) -> None:
    state = play.state
    match question:
        case Draw(card=None):
            draws.make(play, play.house, question)
            if question in state.questions:
                draws.settle(play, play.house, question)
        case Draw():
            draws.settle(play, play.house, question)
        case Death():
            state.drop(question)
            one = state.get(question.character)
            one.hp = DEAD_AT + 1
            play.tell(f"{one.name} clings to life.")
        case Enchantment():
            state.drop(question)
            what = question.spell if question.from_item else "spell"
            play.tell(f"Nothing comes of {state.get(question.character).name}’s {what}.", "rule")


def skip_turn(play: Play) -> bool:
    waiting = combat.due(play.state)
    if waiting and play.state.fight:
        combat.spend_turn(play.state.fight, waiting[0])
        play.tell(f"{waiting[0].name} holds back.", "rule")
    elif (way := course.default_way(play)) is not None:
        delving.take_way(play, way)
        return True
    return bool(waiting)


def _unattended(play: Play, one: Combatant) -> bool:
    """With no Host to stand in for someone who is away, the others go on without them."""
    if not play.is_away(one.id) or not play.room.solo:
        return False
    return any(seat.role == "player" and not seat.away for seat in play.room.seats)


def _tidy_questions(play: Play) -> bool:
    """Makes one change, if any is due."""
    state = play.state
    for question in state.questions:
        one = state.find(question.character)
        target = None if isinstance(question, Death) else question.target
        if one is None or (target and not state.find(target)) or _is_moot(question, one):
            state.drop(question)
            return True
        if not isinstance(question, Draw):
            continue
        able = draws.spenders(play, question)
        if question.card and state.fight and one.id in state.fight.fighting_on:
            able = []
        if one.orders == "redraw" and one in able:
            draws.redraw(play, play.house, question, one)
            return True
        if (question.card and not able) or _unattended(play, one):
            close(play, question)
            return True
    for one in state.party:
        if one.dead:
            deck.give_up_kings(state, one.id)
        elif one.hp <= DEAD_AT and all(death.character != one.id for death in state.open(Death)):
            state.ask(Death(character=one.id))
            return True
    return False


def _is_moot(question: Asked, one: Combatant) -> bool:
    if isinstance(question, Death):
        return one.dead or one.hp > DEAD_AT
    return isinstance(question, Draw) and not one.awake


def _step(play: Play) -> bool:
    state = play.state
    if state.fight:
        return _step_fight(play, state.fight)
    if state.progress.stage == "drawing" and (delve := state.progress.delve) and delve.approach:
        delving.conclude(play, delve)
        return True
    if state.progress.stage == "drawing" and (scene := course.scene_of(state)):
        adventure.conclude_draws(play, scene)
        return True
    if state.progress.votes and play.room.solo and (way := course.agreed(play)) is not None:
        delving.take_way(play, way)
        return True
    return False


def _step_fight(play: Play, fight: Fight) -> bool:
    state = play.state
    if not any(one.active for one in state.party):
        escaped = any(one.awake for one in state.party)
        state.progress.setback = "fled" if escaped else "defeat"
        call_off(play, "The party has fled the field." if escaped else "The whole party is down.", won=False)
        return True
    if not any(foe.active for foe in state.foes):
        scene = course.scene_of(state) if state.progress.stage == "fighting" else None
        written = scene.success if scene else ""
        if delve := state.progress.delve:
            written = mourning.lament(play, delve) or written
        state.progress.aftermath = (
            state.progress.delve and written
        ) or f"The fight is won. {written}".strip()
        call_off(play, state.progress.aftermath, won=True)
        return True
    waiting = combat.due(state)
    if not waiting:
        combat.new_round(play, fight)
        return True
    for one in waiting:
        if one.dazed:
            one.dazed -= 1
            fight.acted.append(one.id)
            play.tell(f"{one.name} loses a turn.", "rule", routine=is_routine(play, one.id))
            return True
        if not one.is_foe and _unattended(play, one):
            one.fled = True
            play.tell(f"{one.name} hangs back from this fight.", "rule")
            return True
        if one.id in fight.fighting_on:
            pressing.fight_on(play, fight, one)
            return True
    return False


def call_off(play: Play, why: str, *, won: bool | None = None) -> None:
    """A fight that is neither won nor lost fails no scene, and leaves its treasure to the Host."""
    play.tell(why)
    combat.end_fight(play.state)
    if play.state.progress.stage == "fighting":
        play.state.progress.stage = "done"
        if won is not None:
            adventure.settle_scene(play, passed=won)
        if won:
            delving.tell_what_is_ahead(play)
