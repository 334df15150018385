"""The autopilot DM answers a settled roll: what it wins, what it costs, or the move that follows a miss."""

from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.autopilot.lines import line, plot_of, say
from wyrmtable.games.why_dragon.autopilot.scenes import ESCAPE, bite, place_of
from wyrmtable.games.why_dragon.content.plain import RAZED
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.aftermath import end_hunt
from wyrmtable.games.why_dragon.rules.hunters import harm
from wyrmtable.games.why_dragon.sheet import Hunter, Stat
from wyrmtable.games.why_dragon.state import Bargain, Challenge, Consequence, Cost, CostKind, Hunt, Play

_MOST_BARRIERS_REVEALED = 7


def answer(play: Play, roll: Consequence) -> None:
    hunt = play.state
    hunt.drop(roll)
    hunter, challenge = hunt.hunter(roll.hunter), challenge_faced(hunt, roll.facing)
    if roll.result == "miss":
        if challenge:
            hunt.drop(challenge)
        _make_a_move(play, hunter, roll, challenge)
    elif roll.result == "partial" and roll.move != "burn":
        options: list[CostKind] = ["wound"]
        if not hunt.threatened:
            options.append("loss")
        if (
            challenge
            and challenge.aim != "escape"
            and (challenge.aim != "survive" or "opening" in plot_of(hunt).beats)
        ):
            options.append("fall_back")
        loss = line(play, "loss") if "loss" in options else ""
        hunt.ask(Cost(hunter.id, roll.helpers, roll.stat or roll.danger, loss, options, roll.facing))
    elif challenge:
        if roll.move == "burn" and roll.result == "full":
            say(play, "obeys", hunter)
        achieve(play, hunter, challenge, "clean" if roll.result == "full" else "scraped")


def challenge_faced(hunt: Hunt, facing: str | None) -> Challenge | None:
    return next((challenge for challenge in hunt.open(Challenge) if challenge.id == facing), None)


def pay(play: Play, cost: Cost, kind: CostKind) -> None:
    hunt, plot = play.state, plot_of(play.state)
    hunt.drop(cost)
    hunter, challenge = hunt.hunter(cost.hunter), challenge_faced(hunt, cost.facing)
    if kind == "fall_back":
        if challenge:
            hunt.drop(challenge)
        plot.beats = [beat for beat in plot.beats if beat != "opening"]
        say(play, "fall_back", hunter)
        return
    if kind == "wound":
        _hurt(play, hunter, cost.helpers, cost.stat, 1)
    else:
        play.tell(cost.loss.rstrip(".") + ".")
        threaten(play, hunter, quietly=True)
    if challenge:
        achieve(play, hunter, challenge, "scraped")


def achieve(play: Play, hunter: Hunter, challenge: Challenge, manner: str) -> None:
    hunt = play.state
    hunt.drop(challenge)
    alone = sum(other.in_hunt for other in hunt.hunters) == 1
    if alone and (challenge.aim == "unveil" or (manner == "clean" and challenge.aim in ("destroy", "take"))):
        plot_of(hunt).beats.insert(0, "opening")
    match challenge.aim:
        case "survive":
            if hunter.active:
                say(play, manner, hunter)
        case "escape":
            say(play, "freed", hunter)
        case "unveil":
            if secrets := [barrier for barrier in hunt.barriers if barrier.secret]:
                say(play, "unveil", hunter)
                dragon.unveil(play, play.house.pick(secrets))
            else:
                play.tell(f"{hunt.dragon_name} has nothing left to hide.")
        case "destroy":
            barrier = hunt.barrier(challenge.barrier)
            play.tell(filled(hunt, dragon.card_of(play, barrier).destroyed, hunter, barrier=barrier.name))
            dragon.destroy(play, barrier)
        case "take":
            barrier = hunt.barrier(challenge.barrier)
            play.tell(filled(hunt, dragon.card_of(play, barrier).taken, hunter, barrier=barrier.name))
            dragon.hand_to(play, barrier, hunter)
        case "flee":
            hunter.fled = True
            play.tell(f"{hunter.name} gets away, and does not look back.")
        case "kill":
            _strike(play, hunter)


def threaten(play: Play, hunter: Hunter, *, quietly: bool = False) -> None:
    if not quietly:
        say(play, "threaten", hunter)
    plot_of(play.state).threatened = True
    play.tell("The danger mounts: the next miss Hurts for 2.", "rule")


def _strike(play: Play, hunter: Hunter) -> None:
    hunt = play.state
    if scales := hunt.standing("scale"):
        say(play, "turned", hunter)
        dragon.unveil(play, scales[0])
        return
    ready = content.dragons(play).get(hunt.dragon_name)
    play.tell(
        filled(hunt, ready.death, hunter) if ready and ready.death.strip() else line(play, "death", hunter)
    )
    end_hunt(play, "victory")


def _hurt(play: Play, hunter: Hunter, helpers: list[str], stat: Stat, amount: int) -> None:
    say(play, f"hurt_{stat}", hunter)
    for victim in (hunter, *map(play.state.hunter, helpers)):
        harm(play, victim, stat, amount)


def _choose_move(play: Play, roll: Consequence, challenge: Challenge | None) -> str:
    hunt, plot = play.state, plot_of(play.state)
    if plot.threatened or challenge is None or challenge.aim in ("escape", "kill", "take") or roll.helpers:
        return "hurt"
    moves = ["raze", "capture", "soar", "threaten"]
    party = sum(hunter.active for hunter in hunt.hunters)
    if party > 1 and not hunt.hunter(roll.hunter).separated:
        moves.append("separate")
    if len(hunt.barriers) < _MOST_BARRIERS_REVEALED:
        moves.append("reveal")
    if any(barrier.standing and not barrier.secret for barrier in hunt.barriers):
        moves.append("bargain")
    return play.house.pick([move for move in moves if move != plot.last_move] + ["hurt"] * min(8, 2 * party))


def _make_a_move(play: Play, hunter: Hunter, roll: Consequence, challenge: Challenge | None) -> None:
    hunt, plot = play.state, plot_of(play.state)
    move = plot.last_move = _choose_move(play, roll, challenge)
    play.tell(f"The DM’s move: {move.title()}.", "rule")
    match move:
        case "hurt":
            _hurt(play, hunter, roll.helpers, roll.danger, 2 if plot.threatened else 1)
            plot.threatened = False
        case "raze":
            play.tell(filled(hunt, place_of(play).razed.strip() or RAZED, hunter))
            plot.beats = [beat for beat in plot.beats if beat == "rest"]
        case "soar":
            say(play, "soar", hunter)
            plot.beats = []
        case "threaten":
            threaten(play, hunter)
        case "separate":
            say(play, "separate", hunter)
            hunter.separated = True
            play.tell(f"{hunter.name} can neither help nor be helped until the scene ends.", "rule")
        case "capture":
            text = line(play, "capture", hunter)
            play.tell(text)
            hunt.ask(Challenge(hunter.id, "escape", text, "body", ESCAPE))
        case "reveal":
            say(play, "reveal", hunter)
            hidden = [fang for fang in hunt.standing("fang") if fang.secret]
            bite(play, hunter, hidden[0] if hidden else dragon.spring_fang(play))
        case "bargain":
            text = line(play, "bargain", hunter)
            play.tell(text)
            piece = play.house.pick(
                [barrier for barrier in hunt.barriers if barrier.standing and not barrier.secret]
            )
            hunt.ask(Bargain(hunter.id, piece.id, text))
