"""The autopilot DM answers a settled roll: what it wins, what it costs, or the move that follows a miss."""

from msgspec.structs import replace

from wyrmtable.games.why_dragon.autopilot.lines import line, plot_of, say
from wyrmtable.games.why_dragon.autopilot.scenes import ESCAPE, bite, place_of
from wyrmtable.games.why_dragon.content.plain import RAZED
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import approaches, dragon, epilogue
from wyrmtable.games.why_dragon.rules.aftermath import end_hunt
from wyrmtable.games.why_dragon.rules.hunters import harm, heal_worst_wound, raise_pyre
from wyrmtable.games.why_dragon.rules.solo import is_read_alone, tells_tales
from wyrmtable.games.why_dragon.sheet import Hunter, Stat
from wyrmtable.games.why_dragon.state import (
    Approach,
    Bargain,
    Challenge,
    Consequence,
    Cost,
    CostKind,
    Hunt,
    Play,
)

_MOST_BARRIERS_REVEALED = 7


def answer(play: Play, roll: Consequence) -> None:
    hunt = play.state
    hunt.drop(roll)
    hunter, challenge = hunt.hunter(roll.hunter), challenge_faced(hunt, roll.facing)
    approach = challenge.approaches.get(roll.stat) if challenge and roll.stat else None
    if challenge and approach == "fiery" and roll.result != "full":
        say(play, "forced", hunter)
        raise_pyre(play, hunter)
        achieve(play, hunter, challenge, "scraped")
    elif roll.result == "miss":
        if challenge:
            hunt.drop(challenge)
        _make_a_move(play, hunter, roll, challenge, approach)
    elif challenge and roll.result == "partial" and approaches.is_whole_scale(hunt, challenge):
        hunt.drop(challenge)
        scale = hunt.barrier(challenge.barrier)
        scale.cracked = True
        say(play, "cracked", hunter)
        play.tell(f"{scale.name}: cracked. Any 7+ will now finish the work.", "rule", effect="hit")
        _reward(play, hunter, approach, "scraped")
    elif challenge and approach == "wary" and roll.result == "partial":
        achieve(play, hunter, challenge, "scraped")
    elif roll.result == "partial" and roll.move != "burn":
        options = _costs(hunt, hunter, challenge, approach)
        loss = line(play, "loss") if "loss" in options else ""
        cost = Cost(hunter.id, roll.helpers, roll.stat or roll.danger, loss, options, roll.facing, approach)
        hunt.ask(cost)
        if len(options) == 1 and is_read_alone(play):
            pay(play, cost, options[0])
    elif challenge:
        if roll.move == "burn" and roll.result == "full":
            say(play, "obeys", hunter)
        achieve(play, hunter, challenge, "clean" if roll.result == "full" else "scraped", approach)


def _costs(
    hunt: Hunt, hunter: Hunter, challenge: Challenge | None, approach: Approach | None
) -> list[CostKind]:
    """What a 7–9 may be paid with. A wound cannot buy healing, since the two would cancel."""
    options: list[CostKind] = ["wound"] if hunt.threatened else ["wound", "loss"]
    if approach == "rallying":
        options = ["loss"]
    if (
        challenge
        and challenge.aim != "escape"
        and (challenge.aim != "survive" or "opening" in plot_of(hunt).beats)
    ):
        options.append("fall_back")
    if hunt.keepsakes_of(hunter):
        options.append("keepsake")
    return options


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
    elif kind == "keepsake":
        keepsake = hunt.keepsakes_of(hunter)[0]
        hunt.keepsakes.remove(keepsake)
        play.tell(f"{hunter.name} gives up {keepsake.name} to the fire.", effect="flame")
    else:
        play.tell(cost.loss.rstrip(".") + ".")
        threaten(play, hunter, quietly=True)
    if challenge:
        achieve(play, hunter, challenge, "scraped", cost.approach)


def achieve(
    play: Play, hunter: Hunter, challenge: Challenge, manner: str, approach: Approach | None = None
) -> None:
    hunt = play.state
    hunt.drop(challenge)
    alone = sum(other.in_hunt for other in hunt.hunters) == 1
    swift = manner == "clean" and challenge.aim in ("destroy", "take") and not challenge.approaches
    if alone and (challenge.aim == "unveil" or swift):
        plot_of(hunt).beats.insert(0, "opening")
    match challenge.aim:
        case "survive" if challenge.prize:
            hunt.keepsakes.append(replace(challenge.prize, hunter=hunter.id))
            play.tell(f"{hunter.name} comes away with {challenge.prize.name}.", effect="treasure")
        case "survive":
            if hunter.active:
                say(play, manner, hunter)
        case "escape":
            say(play, "freed", hunter)
        case "unveil":
            _find_a_secret(play, hunter)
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
    _reward(play, hunter, approach, manner)


def _reward(play: Play, hunter: Hunter, approach: Approach | None, manner: str) -> None:
    if approach == "bold" and manner == "clean":
        say(play, "pressed", hunter)
        plot_of(play.state).pressed_in = play.state.scene
        plot_of(play.state).beats.insert(0, "opening")
    elif approach == "prying":
        _find_a_secret(play, hunter)
    elif approach == "rallying" and hunter.wounds:
        say(play, "rallied", hunter)
        heal_worst_wound(play, hunter)


def _find_a_secret(play: Play, hunter: Hunter) -> None:
    if secrets := [barrier for barrier in play.state.barriers if barrier.secret]:
        say(play, "unveil", hunter)
        dragon.unveil(play, play.house.pick(secrets))
    else:
        play.tell(f"{play.state.dragon_name} has nothing left to hide.")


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
    death = dragon.death_of(play, hunter) or line(play, "death", hunter)
    if tells_tales(play):
        epilogue.write(play, "The killing blow", death)
    else:
        play.tell(death)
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


def _make_a_move(
    play: Play, hunter: Hunter, roll: Consequence, challenge: Challenge | None, approach: Approach | None
) -> None:
    hunt, plot = play.state, plot_of(play.state)
    sure = approaches.hurt_by(hunt, approach, challenge) if challenge else 0
    move = plot.last_move = "hurt" if sure else _choose_move(play, roll, challenge)
    play.tell(f"The DM’s move: {move.title()}.", "rule", routine=True)
    if challenge and approach == "dogged":
        plot.beats.insert(0, "kill" if challenge.aim == "kill" else "opening")
    match move:
        case "hurt":
            _hurt(play, hunter, roll.helpers, roll.danger, 2 if plot.threatened else sure or 1)
            plot.threatened = False
        case "raze":
            play.tell(filled(hunt, place_of(play).razed.strip() or RAZED, hunter), effect="flame")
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
