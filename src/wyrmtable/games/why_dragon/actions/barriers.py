"""The DM builds the Dragon, and marks what becomes of its Barriers."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from wyrmtable.engine import Caption, Choice, Id, Name, Words, about, private
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.actions.base import DmAction
from wyrmtable.games.why_dragon.pack import MOST_BARRIERS, BarrierCard, Picture, Stranger
from wyrmtable.games.why_dragon.rules import dragon
from wyrmtable.games.why_dragon.rules.dragon import Length, described
from wyrmtable.games.why_dragon.rules.hunters import in_hunt
from wyrmtable.games.why_dragon.sheet import BarrierKind
from wyrmtable.games.why_dragon.state import Barrier, Dragon, Hunt, Look, Play

Kind = Annotated[
    BarrierKind,
    about("Kind", scale="Scale: shields it", fang="Fang: deters attackers", curse="Curse: doom if it dies"),
]
GameLength = Annotated[Length, about("Length", short="A short game", long="Four hours")]
_UNTIL_UNVEILED = private(when="secret", until="it is unveiled")
_UNVEILS = "Everyone reads the card, and that cannot be undone"


def _why_no_room(hunt: Hunt) -> str | None:
    return f"A Dragon has {MOST_BARRIERS} Barriers at most." if len(hunt.barriers) >= MOST_BARRIERS else None


def _summonable(look: Look) -> dict[str, Stranger]:
    return dragon.summonable(content.own(look))


def _announce(play: Play, barrier: Barrier) -> None:
    dragon.tell_of(play, barrier, f"A new Barrier: {described(barrier)}.", "A Barrier is laid face down.")


class _Building(DmAction, kw_only=True):
    PANEL = "dragon"

    @classmethod
    def is_pressing(cls, look: Look) -> bool:
        return not look.state.barriers


class _NewDragon(_Building, kw_only=True):
    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        touched = [barrier for barrier in look.state.barriers if barrier.destroyed or barrier.holder]
        return "The Hunters have already marked this Dragon." if touched else super().why_unavailable(look)

    def caption(self, look: Look) -> Caption:
        laid_out = bool(look.state.barriers)
        return Caption(
            price="Replaces the Barriers on the table" if laid_out else "",
            grave=laid_out,
            likely=not laid_out,
        )


class ChooseDragon(_NewDragon):
    """Lay out a ready-made Dragon."""

    ID = "choose_dragon"
    LABEL = "Choose a ready-made Dragon"
    ASKS = ("name", "length")

    name: Annotated[Name, about("Dragon")]
    length: GameLength = "short"

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(dragon.not_yet_met(look.state, _summonable(look))[0])]

    def guard(self, look: Look) -> str | None:
        return None if self.name in _summonable(look) else "There is no ready-made Dragon of that name."

    def caption(self, look: Look) -> Caption:
        caption = super().caption(look)
        if content.own(look).dragons or content.own(look).strangers:
            caption.label = "Choose a prepared Dragon"
        caption.choices = {
            "name": [
                Choice(name, f"{name} (met before)" if name in look.state.dragons_met else name, ready.look)
                for name, ready in _summonable(look).items()
            ]
        }
        return caption

    def carry_out(self, play: Play) -> None:
        dragon.summon(play, self.name, self.length)


class DealDragon(_NewDragon):
    """Deal a Dragon from the deck of Barriers."""

    ID = "deal_dragon"
    LABEL = "Deal a Dragon from the deck"
    ASKS = ("length",)

    length: GameLength = "short"

    def carry_out(self, play: Play) -> None:
        dragon.deal(play, self.length)


class NameDragon(_Building):
    """Name and describe the Dragon."""

    ID = "name_dragon"
    LABEL = "Name the Dragon"
    ASKS = ("name", "look", "image")

    name: Name
    look: Words = ""
    image: Picture = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        named = look.state.dragon or Dragon()
        return [cls(named.name, named.look, named.image)]

    def carry_out(self, play: Play) -> None:
        play.state.dragon = Dragon(self.name.strip(), self.look, self.image)
        play.tell(f"The Dragon is called {self.name.strip()}. {self.look}".strip())


class AddBarrier(_Building):
    """Add a Barrier of your own."""

    ID = "add_barrier"
    LABEL = "Write a Barrier"
    ASKS = ("name", "kind", "text", "secret", "image")

    kind: Kind
    name: Annotated[Name, _UNTIL_UNVEILED]
    secret: bool = False
    text: Annotated[Words, about("Description"), _UNTIL_UNVEILED] = ""
    image: Picture = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls("scale", "Iron Hide")]

    def guard(self, look: Look) -> str | None:
        return _why_no_room(look.state)

    def carry_out(self, play: Play) -> None:
        name = self.name.strip()
        _announce(play, dragon.place_barrier(play, name, self.kind, self.text, self.secret, self.image))


class DrawBarrier(_Building):
    """Add a Barrier from the deck."""

    ID = "draw_barrier"
    LABEL = "Draw a Barrier"
    ASKS = ("kind", "secret")

    kind: Kind = "scale"
    secret: bool = True

    def guard(self, look: Look) -> str | None:
        if not any(dragon.unused_cards(look, self.kind)):
            return f"The deck has no {self.kind.title()}s left."
        return _why_no_room(look.state)

    def carry_out(self, play: Play) -> None:
        _announce(play, dragon.draw(play, self.kind, self.secret))


def _unplayed(look: Look) -> dict[str, BarrierCard]:
    used = {barrier.name for barrier in look.state.barriers}
    cards = content.own(look).cards or content.READY_MADE.cards
    return {name: card for name, card in cards.items() if name not in used}


class ChooseBarrier(_Building):
    """Add a prepared Barrier of your choice."""

    ID = "choose_barrier"
    LABEL = "Choose a prepared Barrier"
    ASKS = ("name", "secret")

    name: Annotated[Name, about("Barrier")]
    secret: bool = True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(name) for name in _unplayed(look)][:1]

    def guard(self, look: Look) -> str | None:
        if self.name not in _unplayed(look):
            return "No Barrier of that name is left in the deck."
        return _why_no_room(look.state)

    def caption(self, look: Look) -> Caption:
        cards = _unplayed(look).values()
        return Caption(choices={"name": [Choice(one.name, one.name, one.kind.title()) for one in cards]})

    def carry_out(self, play: Play) -> None:
        _announce(play, dragon.place_card(play, _unplayed(play)[self.name], self.secret))


class MarkBarrier(DmAction):
    """Unveil a Barrier, destroy it, return it to the Dragon, or take it out of the game."""

    ID = "mark_barrier"
    LABEL = "Mark a Barrier"

    barrier: Id
    mark: Literal["unveil", "destroy", "restore", "remove"]
    words: Words = ""

    @staticmethod
    def inputs(look: Look) -> object:
        return look.state.barriers

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        for barrier in look.state.barriers:
            if barrier.secret:
                yield cls(barrier.id, "unveil")
            if not barrier.destroyed:
                yield cls(barrier.id, "destroy")
            yield cls(barrier.id, "remove" if barrier.standing else "restore")

    def guard(self, look: Look) -> str | None:
        barrier = look.state.barrier(self.barrier)
        return {
            "unveil": None if barrier.secret else "It is already Known.",
            "destroy": "It is already destroyed." if barrier.destroyed else None,
            "restore": "It is still standing." if barrier.standing else None,
        }.get(self.mark)

    def caption(self, look: Look) -> Caption:
        name = look.state.barrier(self.barrier).name
        unveils = self.reveals_secret(look)
        return Caption(
            label=f"{self.mark.title()} {name}",
            price=_UNVEILS if unveils else "",
            grave=unveils or self.mark == "remove",
        )

    def reveals_secret(self, look: Look) -> bool:
        return self.mark in ("unveil", "destroy") and look.state.barrier(self.barrier).secret

    def carry_out(self, play: Play) -> None:
        barrier = play.state.barrier(self.barrier)
        if self.words.strip():
            play.tell(self.words.strip())
        if self.mark == "unveil":
            dragon.unveil(play, barrier)
        elif self.mark == "destroy":
            dragon.destroy(play, barrier)
        elif self.mark == "restore":
            barrier.destroyed, barrier.holder = False, None
            play.tell(f"{barrier.name} is the Dragon’s again.", "rule")
        else:
            play.state.barriers.remove(barrier)
            dragon.tell_of(
                play, barrier, f"{barrier.name} leaves the game.", "A face-down Barrier leaves the game."
            )


class GiveBarrier(DmAction):
    """Rule that a Hunter has taken a Barrier."""

    ID = "give_barrier"
    LABEL = "Give to a Hunter"
    ASKS = ("hunter",)

    barrier: Id
    hunter: Annotated[Id, about("Who takes it?")]
    words: Words = ""

    @staticmethod
    def inputs(look: Look) -> object:
        return look.state.barriers, [(hunter.id, hunter.name) for hunter in in_hunt(look)]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        if takers := in_hunt(look):
            yield from (cls(piece.id, takers[0].id) for piece in look.state.barriers if not piece.destroyed)

    def guard(self, look: Look) -> str | None:
        hunt = look.state
        if not hunt.hunter(self.hunter).in_hunt:
            return "That Hunter has left the hunt."
        return "It has been destroyed." if hunt.barrier(self.barrier).destroyed else None

    def caption(self, look: Look) -> Caption:
        takers = [Choice(hunter.id, hunter.name) for hunter in in_hunt(look)]
        barrier = look.state.barrier(self.barrier)
        return Caption(
            label=f"Give {barrier.name} to a Hunter",
            price=_UNVEILS if barrier.secret else "",
            choices={"hunter": takers},
            grave=barrier.secret,
        )

    def reveals_secret(self, look: Look) -> bool:
        return look.state.barrier(self.barrier).secret

    def carry_out(self, play: Play) -> None:
        if self.words.strip():
            play.tell(self.words.strip())
        dragon.hand_to(play, play.state.barrier(self.barrier), play.state.hunter(self.hunter))
