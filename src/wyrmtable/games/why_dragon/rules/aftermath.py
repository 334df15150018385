"""From the end of the fight to the Toast."""

from collections.abc import Callable

from wyrmtable.games.why_dragon.rules import epilogue
from wyrmtable.games.why_dragon.rules.dragon import unveil
from wyrmtable.games.why_dragon.rules.hunters import awaits_the_fire, mark_xp
from wyrmtable.games.why_dragon.rules.solo import is_read_alone, tells_tales
from wyrmtable.games.why_dragon.sheet import MOST_KEPT, Hunter
from wyrmtable.games.why_dragon.state import (
    Barrier,
    Consumed,
    Ending,
    GoalClaim,
    Hunt,
    Play,
    Praise,
    Spend,
    Stage,
    Telling,
    Toast,
)


def end_hunt(play: Play, ending: Ending) -> None:
    hunt = play.state
    # XP is about to be spent, so a claim to it must still be judged.
    hunt.questions = [*hunt.open(GoalClaim)]
    hunt.fresh_success = None
    hunt.ending, hunt.stage, hunt.resting = ending, "doom", False
    play.tell("Aftermath", "scene")
    play.tell(
        {
            "victory": f"{hunt.dragon_name} is defeated.",
            "defeat": "The Hunters are defeated.",
            "fled": f"The Hunters flee, and {hunt.dragon_name} lives.",
        }[ending],
        effect="victory" if ending == "victory" else "defeat",
    )
    for barrier in hunt.barriers:
        unveil(play, barrier, effect=None)
    for hunter in hunt.hunters:
        hunter.out = hunter.separated = False
        hunter.pyre_at_end = hunter.pyre
        if ending == "victory" and not hunter.fled:
            mark_xp(play, hunter, "for defeating the Dragon")
    if ending == "victory":
        for curse in hunt.barriers:
            if curse.kind == "curse" and not curse.destroyed:
                hunt.ask(Telling(None, "doom", curse.id))
    for hunter in awaits_the_fire(hunt):
        hunt.ask(Consumed(hunter.id))


def go_on(play: Play) -> None:
    """Opens the next part of the ending once nobody owes anything for this one."""
    hunt = play.state
    while hunt.stage not in ("hunt", "over") and not hunt.questions:
        if hunt.stage == "spend" and (spender := _next_spender(hunt)):
            hunt.ask(Spend(spender.id))
        else:
            hunt.stage, begin = _NEXT[hunt.stage]
            begin(play)


def remaining_pieces(hunt: Hunt) -> list[Barrier]:
    return [barrier for barrier in hunt.barriers if not barrier.destroyed and not barrier.claimed]


def why_not_claim(hunt: Hunt, hunter: Hunter, piece: Barrier) -> str | None:
    if piece.destroyed:
        return f"{piece.name} was destroyed."
    if piece.claimed:
        return f"{piece.name} has been claimed."
    if len(hunter.kept) + sum(held.claimed for held in hunt.pieces(hunter)) >= MOST_KEPT:
        return f"A Hunter keeps {MOST_KEPT} pieces at most."
    if piece.holder not in (None, hunter.id):
        holder = hunt.hunter(piece.holder or "")
        if holder.xp and not holder.waived and not holder.done_spending:
            return f"{holder.name} took it, and has first refusal."
    return None


def _next_spender(hunt: Hunt) -> Hunter | None:
    for _ in hunt.spenders:
        hunt.spenders = [*hunt.spenders[1:], hunt.spenders[0]]
        hunter = hunt.hunter(hunt.spenders[-1])
        if hunter.xp and not hunter.done_spending:
            return hunter
    return None


def _ask_for_praise(play: Play) -> None:
    hunt = play.state
    if len(hunt.hunters) > 1 and hunt.rulings.praise_limit:
        for hunter in hunt.hunters:
            hunt.ask(Praise(hunter.id, hunt.rulings.praise_limit))


def _seat_spenders(play: Play) -> None:
    hunt = play.state
    # Those who hold a piece choose first, so that their refusal comes before anyone else's turn.
    hunt.spenders = [hunter.id for hunter in sorted(hunt.hunters, key=lambda h: not hunt.pieces(h))]


def _ask_for_ends(play: Play) -> None:
    hunt = play.state
    for piece in remaining_pieces(hunt):
        piece.holder = None
    for at, hunter in enumerate(hunt.hunters):
        if tells_tales(play):
            epilogue.close_accounts(play, hunter)
        if hunter.relinquished and hunter.fate != "dead":
            hunt.ask(Telling(hunter.id, "life", hunter.id))
        if hunter.consumed:
            hunt.ask(Telling(hunter.id, "legend" if hunter.fate == "dead" else "desolation", hunter.id))
            continue
        others = [h.id for h in hunt.hunters[at + 1 :] + hunt.hunters[:at] if not play.is_away(h.id)]
        for mark in range(hunter.pyre):
            hunt.ask(Telling(others[mark % len(others)] if others else None, "shadow", hunter.id))


def _ask_for_pieces(play: Play) -> None:
    if remaining_pieces(play.state):
        play.state.ask(Telling(None, "pieces"))


def _ask_for_toasts(play: Play) -> None:
    play.state.toasts = []
    if is_read_alone(play):
        return
    play.tell("Raise a Toast", "scene")
    for seat in play.room.seats:
        if seat.role != "spectator" and not seat.away:
            play.state.ask(Toast(seat.id))


def _close_the_book(play: Play) -> None:
    play.tell("Here the story ends.")


_NEXT: dict[Stage, tuple[Stage, Callable[[Play], None]]] = {
    "doom": ("praise", _ask_for_praise),
    "praise": ("spend", _seat_spenders),
    "spend": ("ends", _ask_for_ends),
    "ends": ("pieces", _ask_for_pieces),
    "pieces": ("toast", _ask_for_toasts),
    "toast": ("over", _close_the_book),
}
