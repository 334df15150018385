"""The choices that the autopilot DM puts to the Hunters."""

from collections.abc import Iterable
from typing import Any, Generic, Self

from wyrmtable.engine import Action, Answer, Caption, Id, Words, cite, listed
from wyrmtable.engine.state import Q
from wyrmtable.games.why_dragon.actions.barriers import GameLength
from wyrmtable.games.why_dragon.autopilot import answers, scenes
from wyrmtable.games.why_dragon.autopilot.lines import plot_of, say
from wyrmtable.games.why_dragon.autopilot.minder import give_up
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.hunters import (
    harm_price,
    mark_goal_xp,
    my_hunters,
    pyre_price,
    raise_pyre,
    why_not_act,
)
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import (
    Aim,
    Bargain,
    Challenge,
    Cost,
    CostKind,
    Crossroads,
    Hunt,
    Look,
    Lull,
    Opening,
    Play,
    Temptation,
)


class _Own(Answer[Hunt, Q], Generic[Q], kw_only=True):
    """For the Hunter whom the question names."""

    def hunter(self, look: Look) -> Hunter:
        question: Any = self.asked(look)
        return look.state.hunter(question.hunter)

    def permits(self, look: Look) -> bool:
        return look.plays(self.hunter(look).id)


class GoFor(Answer[Hunt, Opening]):
    """Choose what to attempt while the Dragon is exposed."""

    ID = "go_for"
    LABEL = "Seize the opening"
    ANSWERS = Opening

    aim: Aim
    barrier: Id = ""

    @classmethod
    def answers(cls, look: Look, question: Opening) -> Iterable[Self]:
        hunt, cited = look.state, cite(question)
        shielded = any(not scale.secret for scale in hunt.standing("scale"))
        if not shielded:
            yield cls("kill", **cited)
        for barrier in sorted(hunt.barriers, key=lambda barrier: barrier.kind != "scale"):
            if barrier.standing and not barrier.secret:
                yield cls("destroy", barrier.id, **cited)
                yield cls("take", barrier.id, **cited)
        if hunt.may_hold_secrets:
            yield cls("unveil", **cited)
        if shielded:
            yield cls("kill", **cited)
        yield cls("flee", **cited)

    def _actor(self, look: Look) -> Hunter | None:
        """The Hunter in the spotlight, or one of this seat's who steps in."""
        named = look.state.hunter(self.asked(look).hunter)
        ready = [hunter for hunter in my_hunters(look) if not why_not_act(look.state, hunter)]
        return named if named in ready else next(iter(ready), None)

    def permits(self, look: Look) -> bool:
        return self._actor(look) is not None

    def guard(self, look: Look) -> str | None:
        hunt = look.state
        if self.aim in ("destroy", "take"):
            known = [barrier.id for barrier in hunt.barriers if barrier.standing and not barrier.secret]
            return None if self.barrier in known else "Choose a Known Barrier that is still standing."
        if self.aim == "unveil" and not hunt.may_hold_secrets:
            return "No Barrier is Secret."
        shields = [scale.name for scale in hunt.standing("scale") if not scale.secret]
        return f"It is still shielded by {listed(shields)}." if self.aim == "kill" and shields else None

    def caption(self, look: Look) -> Caption:
        hunt = look.state
        if self.aim == "unveil":
            return Caption(label="Look for a Secret", hint="Turn up a face-down Barrier", likely=True)
        if self.aim == "flee":
            return Caption(label="Flee", hint="Leave the hunt, and the Dragon alive", grave=True)
        if self.aim == "kill":
            price = _perils_of_the_kill(hunt)
            return Caption(label="Go for the kill", price=price, likely=self.guard(look) is None)
        barrier = hunt.barrier(self.barrier)
        if self.aim == "take":
            hint = f"Burn with this {barrier.kind.title()}"
            if barrier.kind == "curse":
                hint += ", but its doom follows you"
        else:
            hint = {
                "scale": "One Scale fewer",
                "fang": "One Fang fewer",
                "curse": "Its doom never comes",
            }[barrier.kind]
        if barrier.kind == "scale" and hunt.rulings.approaches:
            hint += ". Cracked: 7+ will do" if barrier.cracked else ". Needs 10+, or two 7–9s"
        return Caption(
            label=f"{self.aim.title()} {barrier.name}",
            hint=hint,
            price="A miss always Hurts" if self.aim == "take" else "",
            likely=barrier.kind == "scale",
        )

    def apply(self, play: Play) -> None:
        hunter = self._actor(play)
        assert hunter is not None
        play.state.drop(self.asked(play))
        barrier = play.state.barrier(self.barrier) if self.aim in ("destroy", "take") else None
        scenes.go_for(play, hunter, self.aim, barrier)


def _perils_of_the_kill(hunt: Hunt) -> str:
    fangs = [fang.name for fang in hunt.standing("fang") if not fang.secret]
    perils = [f"First you face {listed(fangs)}"] if fangs else []
    if hunt.may_hold_secrets:
        perils.append("A Secret may strike you, or turn the blow")
    return ". ".join(perils)


class PayCost(_Own[Cost]):
    """Choose what a 7–9 costs."""

    ID = "pay_cost"
    LABEL = "Pay the cost"
    ANSWERS = Cost
    CONSULTS_SECRET = True

    cost: CostKind

    @classmethod
    def answers(cls, look: Look, question: Cost) -> Iterable[Self]:
        return [cls(kind, **cite(question)) for kind in question.options]

    def guard(self, look: Look) -> str | None:
        return None if self.cost in self.asked(look).options else "That is not on offer this time."

    def caption(self, look: Look) -> Caption:
        cost = self.asked(look)
        if self.cost == "wound":
            shared = (
                f"So does {listed(look.state.hunter(h).name for h in cost.helpers)}" if cost.helpers else ""
            )
            price = harm_price(self.hunter(look), cost.stat)
            return Caption(label="Do it, and take the wound", hint=shared, price=price, likely=True)
        if self.cost == "keepsake":
            name = look.state.keepsakes_of(self.hunter(look))[0].name
            return Caption(
                label=f"Do it, and lose {name}", price="It will not come home with you", likely=True
            )
        if self.cost == "loss":
            return Caption(
                label="Do it, at a loss", hint=cost.loss, price="The next miss Hurts for 2", likely=True
            )
        return Caption(
            label="Fall back unharmed", price="You lose this scene’s chance at the Dragon", likely=True
        )

    def apply(self, play: Play) -> None:
        answers.pay(play, self.asked(play), self.cost)


class AnswerTemptation(_Own[Temptation]):
    """Follow your Goal into danger for 1 XP, or keep to the hunt."""

    ID = "answer_temptation"
    LABEL = "Answer the temptation"
    ANSWERS = Temptation

    follow: bool

    @classmethod
    def answers(cls, look: Look, question: Temptation) -> Iterable[Self]:
        return [cls(True, **cite(question)), cls(False, **cite(question))]

    def guard(self, look: Look) -> str | None:
        return "You have no Goal left to follow." if self.follow and self.hunter(look).relinquished else None

    def caption(self, look: Look) -> Caption:
        if not self.follow:
            return Caption(label="Keep to the hunt", hint="No risk, and no XP", likely=True)
        prize = self.asked(look).prize
        return Caption(
            label=f"Follow {self.hunter(look).named_goal}",
            hint=f"Mark 1 XP. On 7+, win {prize.name}: keep it, or pay for a 7–9 with it"
            if prize
            else "Mark 1 XP",
            price="You must Face Fury",
            likely=True,
        )

    def apply(self, play: Play) -> None:
        lure, hunter = self.asked(play), self.hunter(play)
        play.state.drop(lure)
        if self.follow:
            mark_goal_xp(play, hunter)
            scenes.pose(
                play, Challenge(hunter.id, "survive", lure.text, lure.danger, lure.ways, prize=lure.prize)
            )
        elif lure.prize:
            say(play, "resisted", hunter)
        else:
            play.tell(f"{hunter.name} lets it go by.", "rule")


class AnswerBargain(_Own[Bargain]):
    """Take the piece that the Dragon offers and raise Pyre, or refuse it."""

    ID = "answer_bargain"
    LABEL = "Answer the Dragon"
    ANSWERS = Bargain

    accept: bool

    @classmethod
    def answers(cls, look: Look, question: Bargain) -> Iterable[Self]:
        return [cls(True, **cite(question)), cls(False, **cite(question))]

    def caption(self, look: Look) -> Caption:
        if not self.accept:
            return Caption(label="Refuse", price="The next miss Hurts for 2", likely=True)
        piece = look.state.barrier(self.asked(look).barrier)
        return Caption(label=f"Accept {piece.name}", price=pyre_price(self.hunter(look)), likely=True)

    def apply(self, play: Play) -> None:
        bargain, hunter = self.asked(play), self.hunter(play)
        play.state.drop(bargain)
        if self.accept:
            dragon.hand_to(play, play.state.barrier(bargain.barrier), hunter)
            raise_pyre(play, hunter)
        else:
            say(play, "bargain_refused", hunter)
            answers.threaten(play, hunter, quietly=True)


class PressOn(_Own[Lull]):
    """End the rest, with an answer to its question if you like."""

    ID = "press_on"
    LABEL = "Press on"
    ANSWERS = Lull

    words: Words = ""

    def caption(self, look: Look) -> Caption:
        return Caption(hint="Answer aloud or in writing, and end the rest", likely=True)

    def apply(self, play: Play) -> None:
        name = self.hunter(play).name
        play.quote(name, self.words)
        play.tell(f"{name} presses on.", "rule", routine=True)
        play.state.drop(self.asked(play))


class GiveUp(Answer[Hunt, Crossroads]):
    """With no Hunter left, let the story end."""

    ID = "give_up"
    LABEL = "Let the story end"
    ANSWERS = Crossroads
    GRAVE = True

    def caption(self, look: Look) -> Caption:
        return Caption(hint="Begins the Aftermath", likely=True)

    def apply(self, play: Play) -> None:
        give_up(play)


class ChooseLength(Action[Hunt]):
    """Before any Hunter sets out, choose a short hunt or a long one."""

    ID = "choose_length"
    LABEL = "Choose the hunt’s length"

    length: GameLength

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        hunt = look.state
        if not (look.room.solo and hunt.plot and hunt.plot.length):
            return "This hunt’s length was set when it was laid out."
        return "The hunt has begun." if hunt.hunters else None

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls("long" if look.state.plot and look.state.plot.length == "short" else "short")]

    def guard(self, look: Look) -> str | None:
        plot = look.state.plot
        return f"It is a {self.length} hunt already." if plot and plot.length == self.length else None

    def caption(self, look: Look) -> Caption:
        if self.length == "long":
            return Caption(label="Make it a long hunt", hint="More Secrets, more scenes, and a Curse")
        return Caption(label="Make it a short hunt", hint="Five Barriers, as it was")

    def apply(self, play: Play) -> None:
        hunt, plot = play.state, plot_of(play.state)
        hunt.barriers = [barrier for barrier in hunt.barriers if barrier.id not in plot.added]
        plot.added = [barrier.id for barrier in dragon.lengthen(play)] if self.length == "long" else []
        plot.length = self.length
        play.tell(f"This will be a {self.length} hunt.", "rule")
