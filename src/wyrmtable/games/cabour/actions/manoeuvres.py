"""A whole turn in one tap."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Caption, about, counted
from wyrmtable.games.cabour.actions import deeds
from wyrmtable.games.cabour.actions.movement import Move
from wyrmtable.games.cabour.actions.tunnels import EnterTunnel
from wyrmtable.games.cabour.actions.turns import Deed, HeroAction, is_stranded, noise_price, turn_of
from wyrmtable.games.cabour.autopilot import orders
from wyrmtable.games.cabour.autopilot.plans import Plan, Planner, Then, worth_offering
from wyrmtable.games.cabour.rules import board, heroes
from wyrmtable.games.cabour.rules.edges import has_edges
from wyrmtable.games.cabour.rules.geometry import SquareName
from wyrmtable.games.cabour.rules.mechanics import WEAPONS
from wyrmtable.games.cabour.sheet import Hero
from wyrmtable.games.cabour.state import Look, Play, mapless


class Manoeuvre(HeroAction):
    """Move, and then take an action there, with the table's dice. To stay put, name your own square."""

    ID = "manoeuvre"
    LABEL = "Move and act"
    CONSULTS_SECRET = True

    to: SquareName
    cautious: bool = False
    then: Annotated[Then, about("Then")] = "wait"

    @classmethod
    def of(cls, look: Look, hero: Hero, plan: Plan) -> Self:
        return cls(look.state.grid.name_of(plan.square), plan.cautious, plan.then, character=hero.id)

    @classmethod
    def why_unable(cls, look: Look, hero: Hero) -> str | None:
        return "Move your miniature on the table’s own board." if mapless(look) else None

    @classmethod
    def options(cls, look: Look, hero: Hero) -> Iterable[Self]:
        offers = [cls.of(look, hero, plan) for plan in worth_offering(look, hero)]
        return [offer for offer in offers if not offer._helps_one_at_hand(look, hero)]

    def _helps_one_at_hand(self, look: Look, hero: Hero) -> bool:
        """Helping them up has an offer of its own, with the same words."""
        if self.then != "help":
            return False
        deed = self._deed(look, deeds.standing_at(hero, look.state.grid.named(self.to)))
        return deed is not None and not deed.objection(look, hero)

    def _move(self) -> Move:
        return Move(self.to, self.cautious, character=self.character)

    def _deed(self, look: Look, hero: Hero) -> Deed | None:
        me = self.character
        match self.then:
            case "attack":
                return deeds.AttackDragon(character=me)
            case "listen":
                return deeds.Search("dragon", character=me)
            case "search" | "dig":
                return deeds.Search("relic", device=self.then == "dig", character=me)
            case "hide":
                return deeds.Hide(character=me)
            case "tunnel":
                return EnterTunnel(character=me)
            case "ready":
                return deeds.Ready(character=me)
            case "help":
                helps = [*deeds.HelpUp.options(look, hero)] or [deeds.HelpUp(me, character=me)]
                return next((one for one in helps if not one.objection(look, hero)), helps[0])
        return None

    def objection(self, look: Look, hero: Hero) -> str | None:
        end = look.state.grid.named(self.to)
        if end != hero.square and (reason := self._move().guard(look)):
            return reason
        there = deeds.standing_at(hero, end)
        deed = self._deed(look, there)
        return (deed.why_not_now(look, there) or deed.objection(look, there)) if deed else None

    def describe(self, look: Look, hero: Hero) -> Caption:
        fight, end = look.state, look.state.grid.named(self.to)
        there = deeds.standing_at(hero, end)
        caption = self._outcome(look, there)
        caption.label = self._label(look, hero, there)
        if end != hero.square:
            caption.hint = f"To {self.to}. {caption.hint}".strip()
            path = () if self.cautious else self._move().path(fight, hero)
            # A turn is as loud as the loudest thing in it, and digging is as loud as any hurry.
            risks = [
                noise_price(look, heroes.hurry_noise(hero)) if path and self.then != "dig" else "",
                "The floor breaks 1 time in 4" if heroes.first_floor(fight, path) is not None else "",
                caption.price,
            ]
            caption.price = ". ".join(dict.fromkeys(filter(None, risks)))
        return caption

    def _label(self, look: Look, hero: Hero, there: Hero) -> str:
        fight, stays = look.state, hero.square == there.square
        pace = "Creep" if self.cautious else "Hurry"
        match self.then:
            case "attack":
                return f"{_approach(look, hero, there.square)} and attack"
            case "listen":
                return f"{pace} on and listen"
            case "search":
                return "Hunt for the relic"
            case "dig":
                return "Dig out the relic"
            case "hide":
                return "Hide here" if stays else "Take cover"
            case "tunnel":
                return "Dive down the tunnel" if fight.fighting else "Try the tunnels"
            case "ready":
                return "Get under it, and ready a blow"
            case "help":
                deed = self._deed(look, there)
                return deed.describe(look, there).label if deed else self.LABEL
        if turn_of(look).acted:
            return "Get out of the fire"
        return "Close in" if _closes_in(look, hero, there.square) else "Make for the relic"

    def _outcome(self, look: Look, there: Hero) -> Caption:
        """What the action comes to, from there."""
        fight, hero, deed = look.state, look.state.hero(there.id), self._deed(look, there)
        if deed is None:
            if turn_of(look).acted:
                return Caption(likely=True)
            if _closes_in(look, hero, there.square):
                return Caption(hint=f"{counted(fight.gap(there.square), 'square')} from it")
            return Caption(hint=deeds.relic_worth(look, there), likely=_advice(look, hero) == "wait")
        own = deed.describe(look, there)
        caption = Caption(hint=own.hint, price=own.price, odds=own.odds)
        if self.then == "attack":
            caption.likely = bool(deed.objection(look, hero))
        elif self.then == "listen":
            caption.hint = "Close, near or far?"
            caption.likely = self.cautious and _advice(look, hero) == "listen"
        elif self.then == "search":
            caption.hint = deeds.relic_worth(look, there) or "Close, near or far?"
        if self.then in ("search", "dig", "hide"):
            caption.likely = _advice(look, hero) == self.then
        return caption

    def take(self, play: Play, hero: Hero) -> None:
        fight, turn, own_dice = play.state, turn_of(play), play.chance
        # A hidden entrance may cut the move short, so being asked for a real die would tell of it.
        play.chance = play.house
        if fight.grid.named(self.to) != hero.square:
            self._move().take(play, hero)
        elif hero.prone and not turn.moved:
            heroes.stand(play, turn, hero)
        turn.moved = True
        deed = self._deed(play, hero)
        if deed is None:
            turn.acted = turn.acted or hero.square == fight.grid.named(self.to)
        elif hero.status == "up" and not deed.guard(play):
            deed.take(play, hero)
        play.chance = own_dice
        if not turn.acted and is_stranded(play, hero):
            turn.acted = True


def _advice(look: Look, hero: Hero) -> Then:
    """What to urge. With edges, cover and the relic come before listening where they matter."""
    if not has_edges(look):
        return "listen"
    fight, planner = look.state, Planner(look, hero)
    if fight.fighting:
        plan = orders.chosen_plan(look, hero)
        return plan.then if plan and plan.then in ("hide", "dig") else "attack"
    if planner.cover():
        return "hide"
    plan = planner.relic()
    seeks = orders.is_seeker(look, hero) and orders.dares_search(fight, hero)
    return plan.then if plan and (seeks or plan.then == "dig") else "listen"


def _closes_in(look: Look, hero: Hero, end: int) -> bool:
    closing = Planner(look, hero).close_in()
    return closing is not None and closing.square == end


def _approach(look: Look, hero: Hero, end: int) -> str:
    fight = look.state
    letter = fight.board[end]
    if board.level(letter) > max(0, board.level(fight.board[hero.square])):
        return "Climb the tower" if letter == "T" else "Take the hill"
    if WEAPONS[hero.weapon].reach == 1:
        return "Charge" if fight.gap(hero.square) > 1 else "Circle round"
    nearer = fight.gap(end) - fight.gap(hero.square)
    return "Fall back" if nearer > 0 else "Get in range" if nearer < 0 else "Spread out"
