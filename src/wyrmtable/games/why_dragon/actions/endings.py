"""Being consumed, the Aftermath and the Toast."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from wyrmtable.engine import Answer, Caption, Choice, Id, Words, about, cite, counted, listed
from wyrmtable.games.why_dragon.autopilot.minder import tell_as_written
from wyrmtable.games.why_dragon.rules import epilogue
from wyrmtable.games.why_dragon.rules.aftermath import remaining_pieces, why_not_claim
from wyrmtable.games.why_dragon.rules.hunters import clear_pyre, label_for, mark_xp, why_not_clear
from wyrmtable.games.why_dragon.rules.solo import tells_tales
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import (
    Consumed,
    Hunt,
    Look,
    Play,
    Praise,
    RaisedToast,
    Spend,
    Telling,
    Toast,
)


def telling_task(hunt: Hunt, telling: Telling) -> str:
    match telling.kind:
        case "fire":
            return "say what else catches fire"
        case "doom":
            curse = hunt.barrier(telling.subject)
            follows = f", which follows {hunt.hunter(curse.holder).name}" if curse.holder else ""
            return f"tell the doom of {curse.name}{follows}"
        case "life":
            return f"describe the life that {hunt.hunter(telling.subject).name} found instead"
        case "legend":
            return f"name the legend told of {hunt.hunter(telling.subject).name}"
        case "desolation":
            return f"tell what desolation {hunt.hunter(telling.subject).name} brings"
        case "shadow":
            return f"describe a shadow over {hunt.hunter(telling.subject).name}’s future"
        case "pieces":
            return f"tell what becomes of {listed(piece.name for piece in remaining_pieces(hunt))}"


def _alike(hunt: Hunt, telling: Telling) -> list[Telling]:
    """One teller may owe several shadows over the same Hunter."""
    return [
        other
        for other in hunt.open(Telling)
        if (other.hunter, other.kind, other.subject) == (telling.hunter, telling.kind, telling.subject)
    ]


class Tell(Answer[Hunt, Telling]):
    """Give the words that the rules ask for, or none if you said them aloud."""

    ID = "tell"
    LABEL = "Tell it"
    ANSWERS = Telling
    ASKS = ("words",)

    words: Annotated[Words, about("Your words", "Leave it empty if you said it aloud.")] = ""

    @classmethod
    def answers(cls, look: Look, question: Telling) -> Iterable[Self]:
        return [cls(**cite(question))] if _alike(look.state, question)[0] is question else []

    def permits(self, look: Look) -> bool:
        teller = self.asked(look).hunter
        return look.is_referee if teller is None else look.plays(teller)

    def caption(self, look: Look) -> Caption:
        telling = self.asked(look)
        task = telling_task(look.state, telling)
        label = task[0].upper() + task[1:]
        more = len(_alike(look.state, telling)) - 1
        return Caption(
            label=label_for(look, telling.hunter, label) if telling.hunter else label,
            hint=f"{more} more to tell after this one" if more else "",
            likely=True,
        )

    def apply(self, play: Play) -> None:
        hunt, telling = play.state, self.asked(play)
        teller = hunt.hunter(telling.hunter).name if telling.hunter else "The DM"
        if tells_tales(play) and not self.words.strip():
            tell_as_written(play, telling)
        elif telling.hunter or not play.room.solo:
            named = teller if telling.hunter else "the DM"
            play.tell(f"It falls to {named} to {telling_task(hunt, telling)}.", "rule")
            play.quote(teller, self.words)
        else:
            play.tell(self.words)
        hunt.drop(telling)


class ChooseFate(Answer[Hunt, Consumed]):
    """Say whether your consumed Hunter dies or lives on, and how they leave."""

    ID = "choose_fate"
    LABEL = "Choose your fate"
    ANSWERS = Consumed
    ASKS = ("words",)
    GRAVE = True

    fate: Literal["dead", "alive"]
    words: Annotated[Words, about("How do you leave the story?")] = ""

    @classmethod
    def answers(cls, look: Look, question: Consumed) -> Iterable[Self]:
        return [cls("alive", **cite(question)), cls("dead", **cite(question))]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hunter)

    def caption(self, look: Look) -> Caption:
        if self.fate == "dead":
            label, hint = "Die in the fire", "You leave a legend"
        else:
            label, hint = "Live on, consumed", "You bring desolation"
            if not look.state.rulings.consumed_for_good:
                hint += ", unless Aftermath XP clears your Pyre"
        return Caption(label=label_for(look, self.asked(look).hunter, label), hint=hint, likely=True)

    def apply(self, play: Play) -> None:
        meet_fate(play, self.asked(play), self.fate, self.words)


def meet_fate(play: Play, question: Consumed, fate: Literal["dead", "alive"], words: str = "") -> None:
    hunter = play.state.hunter(question.hunter)
    play.state.drop(question)
    hunter.fate, hunter.out = fate, False
    play.quote(hunter.name, words)
    play.tell(f"{hunter.name} dies in the fire." if fate == "dead" else f"{hunter.name} lives on, consumed.")


class GivePraise(Answer[Hunt, Praise]):
    """Praise another Hunter's deed, for 1 XP. No deed is praised twice."""

    ID = "praise"
    LABEL = "Praise a deed"
    ANSWERS = Praise
    ASKS = ("hunter", "words")

    hunter: Annotated[Id, about("Whose deed?")]
    words: Annotated[Words, about("The deed", "Leave it empty if you said it aloud.")] = ""

    @classmethod
    def answers(cls, look: Look, question: Praise) -> Iterable[Self]:
        ids = [hunter.id for hunter in look.state.hunters]
        return [cls(ids[(ids.index(question.hunter) + 1) % len(ids)], **cite(question))]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hunter)

    @property
    def _deed(self) -> str:
        return f"{self.hunter} {' '.join(self.words.casefold().split()).rstrip('.!')}"

    def guard(self, look: Look) -> str | None:
        if look.state.hunter(self.hunter).id == self.asked(look).hunter:
            return "Praise another Hunter, not yourself."
        return "That deed has been praised already." if self._deed in look.state.praised else None

    def caption(self, look: Look) -> Caption:
        speaker = self.asked(look).hunter
        others = [Choice(hunter.id, hunter.name) for hunter in look.state.hunters if hunter.id != speaker]
        return Caption(
            label=label_for(look, speaker, self.LABEL),
            hint=f"{look.state.hunter(speaker).name} marks 1 XP",
            choices={"hunter": others},
            likely=True,
        )

    def apply(self, play: Play) -> None:
        hunt, praise = play.state, self.asked(play)
        speaker = hunt.hunter(praise.hunter)
        if self.words.strip():
            hunt.praised.append(self._deed)
        play.quote(speaker.name, self.words)
        mark_xp(play, speaker, f"for praising {hunt.hunter(self.hunter).name}")
        praise.left -= 1
        hunt.revise(praise)
        if not praise.left:
            hunt.drop(praise)


class WithholdPraise(Answer[Hunt, Praise]):
    """Praise nobody."""

    ID = "withhold_praise"
    LABEL = "Praise nobody"
    ANSWERS = Praise

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hunter)

    def caption(self, look: Look) -> Caption:
        return Caption(label=label_for(look, self.asked(look).hunter, self.LABEL))

    def apply(self, play: Play) -> None:
        praise = self.asked(play)
        play.state.drop(praise)
        play.tell(f"{play.state.hunter(praise.hunter).name} leaves the praising to others.", "rule")


class SpendXp(Answer[Hunt, Spend]):
    """Spend 1 XP in the Aftermath, or leave the rest unspent."""

    ID = "spend_xp"
    LABEL = "Spend XP"
    ANSWERS = Spend

    choice: Literal["fulfil", "clear", "claim", "pass", "clear_all"]
    barrier: Id = ""
    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Spend) -> Iterable[Self]:
        cited = cite(question)
        claims = [cls("claim", piece.id, **cited) for piece in remaining_pieces(look.state)]
        clears = [cls("clear", **cited)]
        if tells_tales(look) and _clearable(look.state.hunter(question.hunter)) > 1:
            clears.insert(0, cls("clear_all", **cited))
        return [cls("fulfil", **cited), *clears, *claims, cls("pass", **cited)]

    def permits(self, look: Look) -> bool:
        return look.plays(self.asked(look).hunter)

    def guard(self, look: Look) -> str | None:
        hunt = look.state
        hunter = hunt.hunter(self.asked(look).hunter)
        if self.choice != "pass" and not hunter.xp:
            return "You have no XP left."
        if self.choice == "fulfil" and hunter.relinquished:
            return "You gave up your Goal."
        if self.choice == "clear_all" and not tells_tales(look):
            return "At this table, XP is spent one at a time."
        if self.choice in ("clear", "clear_all"):
            return why_not_clear(hunt, hunter)
        return why_not_claim(hunt, hunter, hunt.barrier(self.barrier)) if self.choice == "claim" else None

    def caption(self, look: Look) -> Caption:
        hunter = look.state.hunter(self.asked(look).hunter)
        if self.choice == "pass":
            return Caption(label=f"Leave {hunter.xp} XP unspent")
        if self.choice == "clear_all":
            marks = _clearable(hunter)
            hint = f"Pyre {hunter.pyre} → {hunter.pyre - marks}"
            return Caption(label=f"Clear {marks} Pyre", hint=hint, price=f"{marks} XP", likely=True)
        if self.choice == "fulfil":
            again = " again" if hunter.fulfilled else ""
            label, hint = f"Fulfil your Goal{again}: {hunter.goal}", "Say how it changes your life"
            if tells_tales(look):
                hint = "Hear more of what it brings" if again else "Hear how it changes your life"
        elif self.choice == "clear":
            label, hint = "Clear 1 Pyre", f"{counted(hunter.pyre, 'mark')} of Pyre will shadow your future"
        else:
            piece = look.state.barrier(self.barrier)
            label, hint = f"Claim {piece.name}", piece.text
        return Caption(label=label, hint=hint, price="1 XP", likely=True)

    def apply(self, play: Play) -> None:
        hunt, spend = play.state, self.asked(play)
        hunter = hunt.hunter(spend.hunter)
        hunt.drop(spend)
        if self.choice == "pass":
            hunter.done_spending = True
            play.tell(f"{hunter.name} leaves {hunter.xp} XP unspent.", "rule")
            return
        spent = _clearable(hunter) if self.choice == "clear_all" else 1
        hunter.xp -= spent
        kept_own = False
        if self.choice == "fulfil":
            _fulfil(play, hunter, self.words.strip())
        elif self.choice in ("clear", "clear_all"):
            clear_pyre(play, hunter, spent)
            if hunter.fate == "alive":
                hunter.fate = "none"
                play.tell(f"{hunter.name} comes back from the fire.")
        else:
            piece = hunt.barrier(self.barrier)
            kept_own = piece.holder == hunter.id
            piece.holder, piece.claimed = hunter.id, True
            play.tell(f"{hunter.name} claims {piece.name}.")
        hunter.waived = hunter.waived or not kept_own
        play.quote(hunter.name, self.words)


def _clearable(hunter: Hunter) -> int:
    return min(hunter.xp, hunter.pyre)


def _fulfil(play: Play, hunter: Hunter, words: str) -> None:
    is_written = tells_tales(play) and not words and epilogue.fulfil(play, hunter)
    if not hunter.fulfilled:
        play.tell(f"{hunter.name} fulfils their Goal: {hunter.goal}.", routine=is_written)
    elif not is_written:
        play.tell(f"{hunter.name} fulfils their Goal once more: {hunter.goal}.", routine=tells_tales(play))
    hunter.fulfilled = True


class RaiseToast(Answer[Hunt, Toast]):
    """Give one Wish and one Highlight."""

    ID = "raise_toast"
    LABEL = "Raise a Toast"
    ANSWERS = Toast
    ASKS = ("wish", "highlight")

    wish: Annotated[Words, about("A Wish", "What could have gone better, in the story or at the table?")] = ""
    highlight: Annotated[Words, about("A Highlight", "What did you like?")] = ""

    def permits(self, look: Look) -> bool:
        return look.is_seat(self.asked(look).seat)

    def caption(self, look: Look) -> Caption:
        return Caption(likely=True)

    def apply(self, play: Play) -> None:
        play.state.drop(self.asked(play))
        if play.state.toasts is not None:
            play.state.toasts.append(RaisedToast(play.seat.name, self.wish.strip(), self.highlight.strip()))
        play.tell(f"{play.seat.name} raises a Toast.")
        for name, words in (("A Wish", self.wish), ("A Highlight", self.highlight)):
            if words.strip():
                play.quote(play.seat.name, f"{name}: {words.strip()}")
