"""The words for what happens. A simulation reads none, and skips whatever `narrates`."""

from collections.abc import Sequence

from wyrmtable.chance import Die
from wyrmtable.engine import Audience, Event, Sum, Tone, listed, narrates, signed
from wyrmtable.engine.dealing import fingerprint, meet
from wyrmtable.engine.events import Effect
from wyrmtable.engine.packs.ladders import fresh_line
from wyrmtable.games.reign.content import own_sayings, sayings
from wyrmtable.games.reign.rules import health
from wyrmtable.games.reign.rules.mechanics import D20, ESCAPE_MARKS
from wyrmtable.games.reign.state import SIDES, Combatant, Contest, Look, Play, Reign, Roll, Side

CHAT_BYTES = 1023
"""Second Life cuts a line of chat here."""


def as_sum(state: Reign, roll: Roll, *, shown: bool, tone: Tone = "plain") -> Sum:
    """A hidden Skill takes its die with it, since the total would give it away."""
    if not shown:
        return Sum(label=state.name(roll.who), total=roll.total, tone=tone)
    dice = [Die(D20, roll.die, roll.entered)] if roll.die else []
    name = state.name(roll.who)
    return Sum(label=name, dice=dice, terms=roll.terms, total=roll.total, tone=tone, roller=roll.who)


def chat_line(text: str, sums: Sequence[Sum]) -> str:
    """The result first, then as much of its arithmetic as fits."""

    def in_full(one: Sum) -> str:
        parts = [f"rolls {die.face}" for die in one.dice]
        parts += [f"{signed(term.value) if term.value else '+0'} {term.label}" for term in one.terms]
        return " ".join([one.label, *parts, f"= {one.total}"])

    for working in (map(in_full, sums), (f"{one.label} {one.total}" for one in sums)):
        line = " ".join(f"{text} [{' vs '.join(working)}]".split())
        if len(line.encode()) <= CHAT_BYTES:
            return line
    return line.encode()[: CHAT_BYTES - len("…".encode())].decode(errors="ignore") + "…"


@narrates
def tell_rolls(
    play: Play,
    text: str,
    rolls: Sequence[Roll],
    winners: Sequence[Roll] = (),
    told: Roll | None = None,
    *,
    effect: Effect | None = None,
    routine: bool = False,
) -> None:
    """A roll that has been `told` before is shown again, but is not one more of its roller's."""
    state = play.state
    veiled = tuple(roll.who for roll in rolls if state.fighters[roll.who].veiled)

    def event(hidden: tuple[str, ...]) -> Event:
        sums = [
            as_sum(state, roll, shown=roll.who not in hidden, tone="good" if roll in winners else "plain")
            for roll in rolls
        ]
        for roll, one in zip(rolls, sums, strict=True):
            if roll is told:
                one.roller = ""
        if winners:
            for one in sums:
                one.verdict = "wins" if one.tone == "good" else "loses"
        cue = {"fight": state.fight.number, "line": chat_line(text, sums)}
        return Event(text, "roll", sums=sums, cue=cue, effect=effect, routine=routine)

    full = event(())
    if veiled:
        full.audience = Audience(characters=veiled if len(set(veiled)) == 1 else ())
        full.public = event(veiled)
    play.events.append(full)


def side_name(state: Reign, side: Side) -> str:
    # By id, so that the name does not change as the ladder is sorted.
    ids = sorted((c.id for c in state.fight.ladder if c.side == side), key=lambda who: (len(who), who))
    if not ids:
        return f"The {side} side"
    return state.name(ids[0]) if len(ids) == 1 else f"{state.name(ids[0])}’s side"


def title(state: Reign) -> str:
    fight = state.fight
    if fight.title.strip():
        return fight.title.strip()
    left = [side for side in SIDES if any(who.side == side for who in fight.ladder)]
    if fight.stage == "over" and len(left) < len(SIDES):
        return f"{side_name(state, left[0])} has nobody to face" if left else "No fight"
    return f"{side_name(state, 'first')} against {side_name(state, 'second')}"


def verdict(state: Reign) -> str:
    winner = state.fight.winner
    away = [who.id for who in state.fight.ladder if who.side == "first" and who.status == "escaped"]
    if state.climb and winner == "second" and away:
        return f"{listed(map(state.name, away))} got away."
    if not state.fight.round:
        return "The fight is called off."
    return f"{side_name(state, winner)} holds the field." if winner else "The fight ends with no victor."


@narrates
def line(play: Play, who: str, kind: str) -> str:
    """What the autopilot says. No die picks it, so a seeded fight goes the same way told or untold."""
    if play.state.fighters[who].beast:
        return ""
    fight = play.state.fight
    turn = 7 * fight.turns + fight.number + (fight.of(who).initiative or 0)
    if own := own_sayings(play, play.state.fighters[who], kind):
        # They are said in order, and silence is better than hearing one twice.
        return next((words for words in own if fingerprint(words) not in play.state.met), "")
    return fresh_line(play, sayings(play, kind), turn)


def _is_intent(look: Look, who: str, words: str) -> bool:
    """Whether these are the autopilot's words for an attack, and not for a blow that it has just taken."""
    own = own_sayings(look, look.state.fighters[who], "strike")
    return words in (*own, *sayings(look, "strike"), *sayings(look, "shoot"))


@narrates
def say(play: Play, who: str, words: str) -> None:
    """The autopilot's words are noted, so that others come first next time."""
    play.quote(play.state.name(who), words)
    if words and play.is_piloted(who):
        meet(play, words)


@narrates
def tell_title(play: Play) -> None:
    play.tell(title(play.state), "scene")


@narrates
def tell_initiative(play: Play, who: Combatant, roll: Roll) -> None:
    name = play.state.name(who.id)
    if who.foresight is None:
        tell_rolls(play, f"{name} rolls Initiative.", [roll], routine=play.is_piloted(who.id))
    else:
        tell_rolls(play, f"{name} uses Foresight: allies add {who.foresight} to their Initiative.", [roll])


@narrates
def tell_roll_off(play: Play, tied: list[Combatant], faces: list[int]) -> None:
    names = [play.state.name(who.id) for who in tied]
    sums = [
        Sum(label=name, dice=[Die(D20, face)], total=face, roller=who.id)
        for who, name, face in zip(tied, names, faces, strict=True)
    ]
    play.tell(f"{listed(names)} are tied, and roll off.", "roll", sums=sums, routine=True)


@narrates
def tell_order(play: Play) -> None:
    state, fight = play.state, play.state.fight
    names = [
        state.name(who.id) if who.initiative is None else f"{state.name(who.id)} ({who.initiative})"
        for who in fight.ladder
    ]
    play.tell(f"{'The story sets the order' if fight.narrated else 'The order'}: {listed(names)}.", "rule")


@narrates
def tell_attempt(play: Play, contest: Contest, against: list[Combatant]) -> None:
    targets = listed(play.state.name(other.id) for other in against)
    doing = {
        "attack": f"attacks {targets}",
        "ambush": f"tries to ambush {targets}",
        "retreat": "tries to retreat",
    }
    play.tell(f"{play.state.name(contest.roll.who)} {doing[contest.kind]}.", "rule", routine=True)


@narrates
def tell_attack(play: Play, attack: Roll, defence: Roll, hit: bool, riposte: bool) -> None:
    """The defender has the last word: a person is invited to describe the blow, and the autopilot does so."""
    state = play.state
    attacker, defender = state.fight.of(attack.who), state.fight.of(defence.who)
    striker, target = state.name(attacker.id), state.name(defender.id)
    if hit:
        text = f"{striker} hits {target}, {_health_left(play, defender)}."
    elif riposte:
        text = f"{target} turns the attack and strikes back at {striker}, {_health_left(play, attacker)}."
    elif attack.total == defence.total:
        text = f"{striker} misses {target}: a tie goes to the defender."
    else:
        text = f"{striker} misses {target}."
    routine = play.is_piloted(attacker.id) and not (hit or riposte)
    if routine and play.room.solo:
        last = play.events[-1] if play.events else None
        if last and last.kind == "speech" and last.speaker == striker:
            last.routine = _is_intent(play, attacker.id, last.text)
        elif not play.is_piloted(defender.id) and play.controller(defender.id).id == play.seat.id:
            # The player rolled this defence, so the attacker's words are told already and need their answer.
            routine = False
    tell_rolls(
        play,
        text,
        [attack, defence],
        [attack if hit else defence],
        effect=_effect(defender) if hit else None,
        routine=routine,
    )
    if not play.is_piloted(defender.id):
        defender.to_describe = f"{striker}’s attack {'hit' if hit else 'missed'}"
    elif defender.status == "down":
        say(play, defender.id, line(play, defender.id, "down") or "")
    elif hit or not (state.climb and play.is_piloted(attacker.id)):
        say(play, defender.id, line(play, defender.id, "hit" if hit else "miss") or "")


def _effect(defender: Combatant) -> Effect:
    if defender.side == "first":
        return "fall" if defender.status == "down" else "hurt"
    return "hit"


def _health_left(look: Look, who: Combatant) -> str:
    fighter = look.state.fighters[who.id]
    if who.status == "down":
        return "who is defeated at 0 Health"
    return f"who has {health.health_at(fighter, look.room.now)} of {health.full_health(fighter)} Health left"


@narrates
def tell_retreat(play: Play, who: Combatant, rolls: list[Roll], winner: Roll) -> None:
    name = play.state.name(who.id)
    if who.status == "escaped":
        text = f"{name} escapes."
    else:
        progress = "gains ground" if winner.who == who.id else "cannot break away"
        text = f"{name} {progress}: {who.marks} of {ESCAPE_MARKS} to escape."
    tell_rolls(play, text, rolls, [winner])


@narrates
def tell_ambush(play: Play, stealth: Roll, awareness: Roll, caught: bool, told: Roll | None) -> None:
    name, target = play.state.name(stealth.who), play.state.name(awareness.who)
    text = f"{name} ambushes {target}." if caught else f"{target} sees {name}’s ambush coming."
    tell_rolls(play, text, [stealth, awareness], [stealth if caught else awareness], told)


@narrates
def tell_false_surrender(play: Play, bluff: Roll, doubt: Roll, fooled: bool) -> None:
    name, victim = play.state.name(bluff.who), play.state.name(doubt.who)
    text = f"{name}’s surrender is false, and {victim} {'is taken in' if fooled else 'sees through it'}."
    tell_rolls(play, text, [bluff, doubt], [bluff if fooled else doubt])
