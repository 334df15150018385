"""The autopilot DM frames each scene, and puts its beats to the Hunters one at a time."""

from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.autopilot import trail
from wyrmtable.games.why_dragon.autopilot.lines import fresh, has_fresh, line, pile_of, plot_of, say
from wyrmtable.games.why_dragon.content.plain import PERIL_WAYS, danger_of
from wyrmtable.games.why_dragon.pack import Lure, Peril, Place, Ways
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import approaches, dragon
from wyrmtable.games.why_dragon.rules.hunters import rouse_the_fallen, set_scene
from wyrmtable.games.why_dragon.rules.solo import last_scene, tells_tales
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import (
    Aim,
    Barrier,
    Challenge,
    Hunt,
    Keepsake,
    Lull,
    Opening,
    Play,
    Temptation,
)

_SEARCH = Ways("Get close enough to feel it", "Watch for what it guards", "Listen to what it does not say")
_KILL = Ways("Drive the blade home", "Find the one unguarded place", "Speak the word that ends it")
_FLEE = Ways("Run, and keep running", "Slip away by a hidden path", "Pass unseen, like smoke")
ESCAPE = Ways("Tear yourself loose", "Go limp, and wait for your moment", "Make yourself bitter to hold")

_SCENES_IN_THE_DARK = 8
"""A race's length where the number of Barriers is secret, and so cannot set it."""


def pose(play: Play, challenge: Challenge) -> None:
    challenge.approaches = approaches.deal(play, play.state.hunter(challenge.hunter), challenge)
    play.state.ask(challenge)


def _time_the_race(play: Play) -> None:
    """A scene for each Barrier, and two to spare, which only a lone Hunter is given."""
    hunt = play.state
    allowed = _SCENES_IN_THE_DARK if hunt.rulings.hide_secret_count else max(3, len(hunt.barriers)) + 2
    plot_of(hunt).last_scene = hunt.scene + allowed


def place_of(play: Play) -> Place:
    return content.place_named(play, play.state.place) or content.places(play)[0]


def frame_scene(play: Play) -> None:
    hunt, plot = play.state, plot_of(play.state)
    if intro := dragon.intro_of(play):
        play.tell(intro)
    fallen = [hunter for hunter in hunt.hunters if hunter.out and hunter.in_hunt]
    if hunt.rulings.race and not plot.last_scene:
        _time_the_race(play)
    place = trail.next_place(play) if tells_tales(play) else fresh(play, "places", content.places(play))
    has_moved = place.name != hunt.place
    set_scene(play, place.name)
    if not tells_tales(play):
        rouse_the_fallen(play)
    if has_moved and place.text.strip():
        play.tell(filled(hunt, place.text))
    for hunter in fallen:
        say(play, "rise", hunter)
    rouse_the_fallen(play)
    if hunt.scene == last_scene(play):
        say(play, "last_scene")
        play.tell("This is the last scene: when it ends, the Dragon has won.", "rule")
    party = sum(hunter.in_hunt for hunter in hunt.hunters)
    plot.beats = ["peril"] * min(3, (party + 2) // 2)
    if (party > 1 or hunt.scene % 2) and hunt.scene > 1 and _fresh_fang(hunt, known_only=True):
        plot.beats.append("fang")
    tempts = hunt.scene % 2 == 0 if tells_tales(play) else hunt.scene % 3 == 2
    if tempts:
        plot.beats.insert(1, "temptation")
    plot.beats.append("opening")
    if hunt.scene % 2 == 0 and hunt.scene != last_scene(play):
        plot.beats.append("rest")


def next_beat(play: Play, hunter: Hunter) -> None:
    hunt = play.state
    match plot_of(hunt).beats.pop(0):
        case "peril":
            _imperil(play, hunter, _next_peril(play))
        case "fang":
            if fang := _fresh_fang(hunt, known_only=True) or _fresh_fang(hunt, known_only=False):
                bite(play, hunter, fang)
        case "temptation":
            _tempt(play, hunter)
        case "opening":
            hunt.ask(Opening(hunter.id, _told(play, line(play, "opening", hunter))))
        case "kill":
            text = line(play, "kill", hunter)
            pose(play, Challenge(hunter.id, "kill", _told(play, text), "body", _KILL))
        case "rest":
            hunt.resting = True
            # A lone Hunter has nobody to Jump in, so a rest is their only respite.
            if sum(other.in_hunt for other in hunt.hunters) == 1:
                plot_of(hunt).threatened = False
            hunt.ask(Lull(hunter.id, _told(play, line(play, "rest", hunter))))


def go_for(play: Play, hunter: Hunter, aim: Aim, barrier: Barrier | None) -> None:
    hunt, plot = play.state, plot_of(play.state)
    if barrier is not None:
        card = dragon.card_of(play, barrier)
        play.tell(f"{hunter.name} goes to {aim} {barrier.name}.", routine=True)
        pose(
            play,
            Challenge(hunter.id, aim, barrier.text or barrier.name, danger_of(card), card.ways, barrier.id),
        )
    elif aim == "unveil":
        text = line(play, "search", hunter)
        pose(play, Challenge(hunter.id, aim, _told(play, text), "wits", _SEARCH))
    elif aim == "flee":
        hunt.ask(Challenge(hunter.id, aim, _told(play, f"{hunter.name} turns to run."), "body", _FLEE))
    else:
        play.tell(f"{hunter.name} goes for the kill.")
        plot.fangs_faced = []
        plot.beats.insert(0, "kill")
        for _ in hunt.standing("fang"):
            plot.beats.insert(0, "fang")
        if tells_tales(play):
            _corner(play)


def _corner(play: Play) -> None:
    """A try at the kill follows the Dragon into its lair, within the same scene."""
    hunt, plot, lair = play.state, plot_of(play.state), trail.lair(play)
    if lair is None or hunt.place == lair.name:
        return
    hunt.place = lair.name
    play.tell(lair.name, "scene", effect="unveil")
    if plot.cornered:
        return
    plot.cornered = True
    if lair.text.strip():
        play.tell(filled(hunt, lair.text))
    if lair.perils:
        plot.beats.insert(0, "peril")


def bite(play: Play, hunter: Hunter, barrier: Barrier) -> None:
    was_known = not barrier.secret
    dragon.unveil(play, barrier)
    card, plot = dragon.card_of(play, barrier), plot_of(play.state)
    plot.fangs_faced.append(barrier.id)
    pile = pile_of(play, "barrier", barrier.name)
    seen = not has_fresh(play.state, pile, 1)
    threat = fresh(play, pile, [filled(play.state, card.threat, hunter, barrier=barrier.name)])
    # With no unveiling just before it, "a claw runs down the page" would be a riddle.
    if was_known and tells_tales(play) and barrier.name not in threat:
        threat = f"{barrier.name}. {threat}"
    text = f"{barrier.name}, again. {line(play, 'fang_again', hunter)}" if seen else threat
    pose(play, Challenge(hunter.id, "survive", _told(play, text), danger_of(card), card.ways, barrier.id))


def _fresh_fang(hunt: Hunt, *, known_only: bool) -> Barrier | None:
    faced = plot_of(hunt).fangs_faced
    fangs = [
        fang for fang in hunt.standing("fang") if fang.id not in faced and not (known_only and fang.secret)
    ]
    return fangs[0] if fangs else None


def _next_peril(play: Play) -> Peril:
    """A pack may have few places, and few perils in them, so it turns to other perils sooner than repeat."""
    place, pack = place_of(play), content.own(play)
    if tells_tales(play):
        return trail.next_peril(play, place)
    pile = pile_of(play, "place", play.state.place)
    if has_fresh(play.state, pile, len(place.perils)):
        return fresh(play, pile, place.perils)
    if has_fresh(play.state, "own perils", len(pack.perils)):
        return fresh(play, "own perils", pack.perils)
    if pack.places:
        return fresh(play, "perils", content.READY_MADE.perils)
    return fresh(play, pile, place.perils)


def _ways(peril: Peril) -> Ways:
    return peril.ways.over(PERIL_WAYS[peril.danger])


def _imperil(play: Play, hunter: Hunter, peril: Peril) -> None:
    text = _told(play, filled(play.state, peril.text, hunter))
    pose(play, Challenge(hunter.id, "survive", text, peril.danger, _ways(peril)))


def _tempt(play: Play, hunter: Hunter) -> None:
    hunt = play.state
    if hunter.relinquished:
        return
    if tells_tales(play):
        if offered := trail.next_lure(play, hunter):
            text = _told(play, filled(hunt, offered.text, hunter))
            hunt.ask(
                Temptation(hunter.id, text, offered.danger, _ways(offered), _prize(hunt, hunter, offered))
            )
        return
    for goal in (hunter.goal, "any"):
        lures = content.temptations(play, "" if goal == "any" else goal)
        if has_fresh(hunt, f"temptation {goal}", len(lures)):
            lure = fresh(play, f"temptation {goal}", lures)
            hunt.ask(
                Temptation(hunter.id, _told(play, filled(hunt, lure.text, hunter)), lure.danger, _ways(lure))
            )
            return


def _prize(hunt: Hunt, hunter: Hunter, lure: Lure) -> Keepsake:
    return Keepsake(
        hunter.id, lure.prize.strip() or "a hard-won token", filled(hunt, lure.kept.strip(), hunter)
    )


def _told(play: Play, text: str) -> str:
    play.tell(text)
    return text
