"""The autopilot as Dragon Minder: what it does next."""

from collections.abc import Callable
from functools import partial

from wyrmtable.engine import Action
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.autopilot import answers, scenes
from wyrmtable.games.why_dragon.autopilot.lines import line, plot_of, say
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import dragon, epilogue
from wyrmtable.games.why_dragon.rules.aftermath import end_hunt, remaining_pieces
from wyrmtable.games.why_dragon.rules.hunters import awaits_the_fire, least_spotlight, mark_goal_xp
from wyrmtable.games.why_dragon.rules.mechanics import LEVEL_UP_XP
from wyrmtable.games.why_dragon.rules.solo import is_read_alone, last_scene, tells_tales
from wyrmtable.games.why_dragon.state import (
    Consequence,
    Consumed,
    Crossroads,
    GoalClaim,
    Hunt,
    Lull,
    Play,
    Telling,
)


class Direction(Action[Hunt]):
    """One step that the autopilot DM takes. No seat is ever offered one."""

    ID = "direction"
    LABEL = "Direct"
    BY = "referee"

    effect: Callable[[Play], None]

    def apply(self, play: Play) -> None:
        self.effect(play)


def next_direction(play: Play) -> Direction | None:
    effect = _next_effect(play)
    return Direction(effect) if effect else None


def _next_effect(play: Play) -> Callable[[Play], None] | None:
    hunt = play.state
    for question in hunt.questions:
        if isinstance(question, Consequence):
            return partial(answers.answer, roll=question)
        if isinstance(question, GoalClaim):
            return partial(_grant, claim=question)
        if isinstance(question, Telling) and (question.hunter is None or is_read_alone(play)):
            return partial(_tell, telling=question)
        if isinstance(question, Lull) and is_read_alone(play) and not _may_level_up(hunt):
            return partial(_press_on, lull=question)
    if not hunt.hunting:
        return None
    if hunt.dragon is None and not hunt.barriers:
        return _bring_a_dragon
    # What else caught fire can be told at leisure.
    if any(not isinstance(question, Telling) for question in hunt.questions) or not hunt.hunters:
        return None
    present = [hunter for hunter in hunt.hunters if hunter.in_hunt]
    out_of_time = 0 < last_scene(play) <= hunt.scene
    if not present:
        return _offer_the_end if play.room.seats and not out_of_time else give_up
    if all(play.is_away(hunter.id) for hunter in present):
        return None
    hunter = least_spotlight(play)
    if hunter and hunt.plot and hunt.plot.beats:
        return partial(scenes.next_beat, hunter=hunter)
    if awaits_the_fire(hunt):
        return _land_the_fire
    return _run_out_of_time if out_of_time else scenes.frame_scene


def _may_level_up(hunt: Hunt) -> bool:
    return any(hunter.in_hunt and hunter.xp >= LEVEL_UP_XP for hunter in hunt.hunters)


def _press_on(play: Play, lull: Lull) -> None:
    play.state.drop(lull)


def _run_out_of_time(play: Play) -> None:
    quarry = content.quarry(play)
    too_late = filled(play.state, quarry.too_late.strip()) if quarry else ""
    epilogue.write(play, "Too late", too_late or line(play, "too_late"))
    end_hunt(play, "defeat")


def _bring_a_dragon(play: Play) -> None:
    if dragon.bring_next(play, "short"):
        return
    if tells_tales(play):
        dragon.bring_unseen(play, "short")
        plot_of(play.state).length = "short"
        return
    dragons = content.dragons(play)
    fresh = dragon.not_yet_met(play.state, [*dragons, *(one.name for one in content.strangers(play))])
    ready = [name for name in fresh if name in dragons]
    name = play.house.pick(ready if ready == fresh else [*ready, "", "", ""])
    if name:
        dragon.summon(play, name, "short")
    else:
        dragon.deal(play, "short")


def _grant(play: Play, claim: GoalClaim) -> None:
    hunter = play.state.hunter(claim.hunter)
    play.state.drop(claim)
    mark_goal_xp(play, hunter)
    answers.threaten(play, hunter)


def _land_the_fire(play: Play) -> None:
    plot_of(play.state).beats = []
    for hunter in awaits_the_fire(play.state):
        say(play, "consumed", hunter)
        play.state.ask(Consumed(hunter.id))


def _offer_the_end(play: Play) -> None:
    play.state.ask(Crossroads())


def give_up(play: Play) -> None:
    survivor = next((hunter for hunter in play.state.hunters if hunter.fled), None)
    say(play, "fled" if survivor else "defeat", survivor or play.state.hunters[-1])
    end_hunt(play, "fled" if survivor else "defeat")


def _tell(play: Play, telling: Telling) -> None:
    hunt = play.state
    hunt.drop(telling)
    if tells_tales(play):
        tell_as_written(play, telling)
    elif telling.kind == "shadow":
        play.tell(f"A shadow of the Pyre: {line(play, 'shadow', hunt.hunter(telling.subject))}")
    elif telling.kind == "doom":
        curse = hunt.barrier(telling.subject)
        follows = f" It follows {hunt.hunter(curse.holder).name}." if curse.holder else ""
        doom = filled(hunt, dragon.card_of(play, curse).doom, barrier=curse.name)
        play.tell(f"{curse.name}: {doom}{follows}")
    elif hunt.ending == "victory":
        for piece in remaining_pieces(hunt):
            play.tell(filled(hunt, dragon.card_of(play, piece).future, barrier=piece.name))
    else:
        play.tell(f"{hunt.dragon_name} keeps what was not claimed, and grows into it.")


def tell_as_written(play: Play, telling: Telling) -> None:
    hunt = play.state
    match telling.kind:
        case "fire":
            say(play, "catches_fire", hunt.hunter(telling.hunter or ""))
        case "doom":
            curse = hunt.barrier(telling.subject)
            card = dragon.card_of(play, curse)
            follows = f"It follows {hunt.hunter(curse.holder).name}." if curse.holder else ""
            for text in filter(str.strip, (card.doom, card.epilogue)):
                epilogue.write(play, curse.name, filled(hunt, text, barrier=curse.name))
            if follows:
                epilogue.write(play, curse.name, follows)
        case "pieces" if hunt.ending == "victory":
            for piece in remaining_pieces(hunt):
                future = filled(hunt, dragon.card_of(play, piece).future, barrier=piece.name)
                epilogue.write(play, "What was left", f"{piece.name}: {future}")
        case "pieces":
            play.tell(f"{hunt.dragon_name} keeps what was not claimed, and grows into it.")
        case kind:
            hunter = hunt.hunter(telling.subject)
            if kind == "shadow" or not epilogue.tell_part(play, hunter, kind):
                epilogue.write(play, hunter.epilogue_title, line(play, kind, hunter))
