"""The autopilot DM frames each scene, and puts its beats to the Hunters one at a time."""

from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.autopilot.lines import fresh, has_fresh, line, pile_of, plot_of, say
from wyrmtable.games.why_dragon.content.plain import PERIL_WAYS, danger_of
from wyrmtable.games.why_dragon.pack import Peril, Place, Ways
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.hunters import new_scene
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import Aim, Barrier, Challenge, Hunt, Lull, Opening, Play, Temptation

_SEARCH = Ways("Get close enough to feel it", "Watch for what it guards", "Listen to what it does not say")
_KILL = Ways("Drive the blade home", "Find the one unguarded place", "Speak the word that ends it")
_FLEE = Ways("Run, and keep running", "Slip away by a hidden path", "Pass unseen, like smoke")
ESCAPE = Ways("Tear yourself loose", "Go limp, and wait for your moment", "Make yourself bitter to hold")


def place_of(play: Play) -> Place:
    return content.place_named(play, play.state.place) or content.places(play)[0]


def frame_scene(play: Play) -> None:
    hunt, plot = play.state, plot_of(play.state)
    if opening := dragon.opening_of(play):
        play.tell(opening)
    fallen = [hunter for hunter in hunt.hunters if hunter.out and hunter.in_hunt]
    place = fresh(play, "places", content.places(play))
    has_moved = place.name != hunt.place
    new_scene(play, place.name)
    if has_moved and place.text.strip():
        play.tell(filled(hunt, place.text))
    for hunter in fallen:
        say(play, "rise", hunter)
    party = sum(hunter.in_hunt for hunter in hunt.hunters)
    plot.beats = ["peril"] * min(3, (party + 2) // 2)
    if (party > 1 or hunt.scene % 2) and hunt.scene > 1 and _fresh_fang(hunt, known_only=True):
        plot.beats.append("fang")
    if hunt.scene % 3 == 2:
        plot.beats.insert(1, "temptation")
    plot.beats.append("opening")
    if hunt.scene % 2 == 0:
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
            hunt.ask(Challenge(hunter.id, "kill", _told(play, text), "body", _KILL))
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
        play.tell(f"{hunter.name} goes to {aim} {barrier.name}.")
        hunt.ask(
            Challenge(hunter.id, aim, barrier.text or barrier.name, danger_of(card), card.ways, barrier.id)
        )
    elif aim == "unveil":
        text = line(play, "search", hunter)
        hunt.ask(Challenge(hunter.id, aim, _told(play, text), "wits", _SEARCH))
    elif aim == "flee":
        hunt.ask(Challenge(hunter.id, aim, _told(play, f"{hunter.name} turns to run."), "body", _FLEE))
    else:
        play.tell(f"{hunter.name} goes for the kill.")
        plot.fangs_faced = []
        plot.beats.insert(0, "kill")
        for _ in hunt.standing("fang"):
            plot.beats.insert(0, "fang")


def bite(play: Play, hunter: Hunter, barrier: Barrier) -> None:
    dragon.unveil(play, barrier)
    card, plot = dragon.card_of(play, barrier), plot_of(play.state)
    plot.fangs_faced.append(barrier.id)
    pile = pile_of(play, "barrier", barrier.name)
    seen = not has_fresh(play.state, pile, 1)
    threat = fresh(play, pile, [filled(play.state, card.threat, hunter, barrier=barrier.name)])
    text = f"{barrier.name}, again. {line(play, 'fang_again', hunter)}" if seen else threat
    play.state.ask(Challenge(hunter.id, "survive", _told(play, text), danger_of(card), card.ways, barrier.id))


def _fresh_fang(hunt: Hunt, *, known_only: bool) -> Barrier | None:
    faced = plot_of(hunt).fangs_faced
    fangs = [
        fang for fang in hunt.standing("fang") if fang.id not in faced and not (known_only and fang.secret)
    ]
    return fangs[0] if fangs else None


def _next_peril(play: Play) -> Peril:
    """A pack may have few places, and few perils in them, so it turns to other perils sooner than repeat."""
    place, pack = place_of(play), content.own(play)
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
    play.state.ask(Challenge(hunter.id, "survive", text, peril.danger, _ways(peril)))


def _tempt(play: Play, hunter: Hunter) -> None:
    hunt = play.state
    if hunter.relinquished:
        return
    for goal in (hunter.goal, "any"):
        lures = content.temptations(play, "" if goal == "any" else goal)
        if has_fresh(hunt, f"temptation {goal}", len(lures)):
            lure = fresh(play, f"temptation {goal}", lures)
            hunt.ask(
                Temptation(hunter.id, _told(play, filled(hunt, lure.text, hunter)), lure.danger, _ways(lure))
            )
            return


def _told(play: Play, text: str) -> str:
    play.tell(text)
    return text
