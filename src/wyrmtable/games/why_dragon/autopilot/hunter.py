"""The autopilot as a Hunter. It reads no Secret Barrier."""

from functools import partial

from wyrmtable.engine import Action, cite
from wyrmtable.games.why_dragon import content, state
from wyrmtable.games.why_dragon.actions import endings, moves, open_rolls, reactions, rolling, sand, solo
from wyrmtable.games.why_dragon.autopilot.weighing import worth
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.rules import rolls, totals
from wyrmtable.games.why_dragon.rules.mechanics import CONSUMED, lower_die
from wyrmtable.games.why_dragon.rules.solo import last_scene, tells_tales
from wyrmtable.games.why_dragon.sheet import STATS, Hunter
from wyrmtable.games.why_dragon.state import Hunt, Play, Roll

Choices = list[Action[Hunt]]


def next_choice(play: Play, hunter: Hunter) -> Action[Hunt] | None:
    """The first of its preferences that the rules allow."""
    for question in reversed(play.state.questions):
        for choice in _preferences(play, hunter, question):
            if not choice.why_unavailable(play) and choice.permits(play) and not choice.guard(play):
                return choice
    return None


def _words(play: Play, pile: str, about: Hunter) -> str:
    return filled(play.state, play.house.pick(content.lines(play, pile)), about).strip('“”"')


def _preferences(play: Play, hunter: Hunter, question: state.Asked) -> Choices:
    hunt, cited = play.state, cite(question)
    if isinstance(question, Roll):
        return _on_roll(play, hunter, question)
    if getattr(question, "hunter", None) != hunter.id:
        return []
    if play.room.policy == "plain" and (plain := _plainly(play, hunter, question)):
        return plain
    match question:
        case state.Challenge():
            return _on_challenge(play, hunter, question)
        case state.Opening():
            return _on_opening(play, hunter, question)
        case state.Cost():
            hardy = hunter.stat(question.stat) > 1
            order: tuple[state.CostKind, ...] = ("wound", "loss") if hardy else ("loss", "wound")
            return [solo.PayCost(kind, **cited) for kind in (*_keepsake(play), *order)]
        case state.Temptation():
            return [solo.AnswerTemptation(hunter.pyre < 2, **cited), solo.AnswerTemptation(False, **cited)]
        case state.Bargain():
            worth_it = hunter.pyre < 2 and hunt.barrier(question.barrier).kind == "scale"
            return [solo.AnswerBargain(worth_it, **cited), solo.AnswerBargain(False, **cited)]
        case state.Lull():
            return [*_level_ups(play), solo.PressOn(**cited)]
        case state.SandChoice():
            return [sand.LandSand("penalty", **cited)]
        case state.Consumed():
            return [endings.ChooseFate("alive" if hunter.xp else "dead", **cited)]
        case state.Praise():
            friend = play.house.pick([other for other in hunt.hunters if other is not hunter])
            return [
                endings.GivePraise(friend.id, words, **cited)
                for words in (_words(play, "praise", friend), "")
            ]
        case state.Spend():
            return _on_spending(play, hunter, question)
        case state.Telling() if tells_tales(play):
            return [endings.Tell(**cited)]
        case state.Telling():
            pile = "catches_fire" if question.kind == "fire" else question.kind
            subject = hunt.hunter(question.subject or hunter.id)
            return [endings.Tell(_words(play, pile, subject), **cited)]
    return []


def _keepsake(play: Play) -> tuple[state.CostKind, ...]:
    return () if play.room.policy == "plain" else ("keepsake",)


def _plainly(play: Play, hunter: Hunter, question: state.Asked) -> Choices:
    """The best odds now, with nothing spent or risked for later. Where it is silent, the two agree."""
    cited = cite(question)
    match question:
        case state.Challenge():
            fallen = [
                moves.HelpUp(other.id, character=hunter.id) for other in play.state.hunters if other.out
            ]
            return [
                *fallen,
                rolling.FaceFury(max(STATS, key=hunter.stat), character=hunter.id, facing=question.id),
            ]
        case state.Temptation():
            return [solo.AnswerTemptation(False, **cited)]
        case state.Bargain():
            return [solo.AnswerBargain(False, **cited)]
        case state.Lull():
            return [solo.PressOn(**cited)]
    return []


def _on_roll(play: Play, hunter: Hunter, roll: Roll) -> Choices:
    hunt, cited = play.state, cite(roll)
    if not roll.dice:
        if roll.hunter != hunter.id:
            return []
        return [open_rolls.RollDice(**cited) if hunter.active else open_rolls.BackOut(**cited)]
    if play.room.policy == "plain":
        return [reactions.Settle(**cited)] if roll.hunter == hunter.id else []
    if roll.hunter != hunter.id:
        return [reactions.Jump(character=hunter.id, **cited)] if rolls.would_jump(hunt, hunter, roll) else []
    choices: Choices = []
    if rolls.is_costly_miss(hunt, roll):
        dice = totals.faces(roll)
        choices.append(reactions.SpendSuccess(**cited))
        if hunter.pyre < CONSUMED - 2 and max(dice) + totals.bonus(hunt, roll) >= 3:
            choices.append(reactions.Stoke(lower_die(dice), **cited))
        if hunter.pyre >= CONSUMED - 1:
            choices.append(moves.Relinquish(_words(play, "relinquish", hunter), character=hunter.id))
    return [*choices, reactions.Settle(**cited)]


def _on_challenge(play: Play, hunter: Hunter, challenge: state.Challenge) -> Choices:
    hunt = play.state
    best = max(STATS, key=partial(worth, hunt, hunter, challenge) if challenge.approaches else hunter.stat)
    choices: Choices = [moves.HelpUp(other.id, character=hunter.id) for other in hunt.hunters if other.out]
    if hunt.threatened:
        choices.append(moves.Bellow(character=hunter.id))
    if hunter.consumed:
        choices += [rolling.Burn(piece, character=hunter.id) for piece in hunt.powers(hunter)]
    return [*choices, rolling.FaceFury(best, character=hunter.id, facing=challenge.id)]


def _on_opening(play: Play, hunter: Hunter, opening: state.Opening) -> Choices:
    hunt, cited = play.state, cite(opening)
    known = [barrier for barrier in hunt.barriers if barrier.standing and not barrier.secret]
    known.sort(key=lambda barrier: not barrier.cracked)
    aim: state.Aim = "destroy" if hunt.pieces(hunter) or play.room.policy == "plain" else "take"
    choices: Choices = [solo.GoFor(aim, b.id, **cited) for b in known if b.kind == "scale"]
    if not hunt.rulings.hide_secret_count and hunter.pyre < 2 and hunt.scene != last_scene(play):
        choices.append(solo.GoFor("unveil", **cited))
    return [*choices, solo.GoFor("kill", **cited)]


def _level_ups(play: Play) -> Choices:
    choices: Choices = []
    for hunter in play.state.hunters:
        if hunter.pyre >= 2:
            choices.append(moves.LevelUp("pyre", character=hunter.id))
        choices += [
            moves.LevelUp(stat, character=hunter.id) for stat in sorted(STATS, key=hunter.stat, reverse=True)
        ]
    return choices


def _on_spending(play: Play, hunter: Hunter, spend: state.Spend) -> Choices:
    cited = cite(spend)
    clear = endings.SpendXp("clear", **cited)
    choices: Choices = [clear] if hunter.consumed else []
    if not hunter.fulfilled:
        words = "" if tells_tales(play) else _words(play, "fulfil", hunter)
        choices.append(endings.SpendXp("fulfil", words=words, **cited))
    choices += [endings.SpendXp("claim", piece.id, **cited) for piece in play.state.pieces(hunter)]
    more = [endings.SpendXp("fulfil", **cited)] if tells_tales(play) else []
    return [*choices, clear, *more, endings.SpendXp("pass", **cited)]
