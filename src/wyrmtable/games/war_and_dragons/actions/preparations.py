"""Story requests, and the second fronts that come of them."""

from collections.abc import Iterable
from typing import Annotated, Self

from wyrmtable.engine import Action, Caption, CharacterAction, Choice, Id, Words, about, played, private
from wyrmtable.games.war_and_dragons import narration
from wyrmtable.games.war_and_dragons.rules import sides
from wyrmtable.games.war_and_dragons.sheet import Force
from wyrmtable.games.war_and_dragons.state import Battle, Look, Play, Preparation, PreparationKind

MOST_REQUESTS = 6
Story = Annotated[
    Words, about("How do you prepare it?", "Only your side and Staff will read this."), private()
]


class _Request(CharacterAction[Battle], kw_only=True):
    story: Story = ""

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return None if sides.may_prepare(look.state) else "Preparations are made before the battle."

    def permits(self, look: Look) -> bool:
        return bool(look.state.find(self.character)) and look.plays(self.character)

    def refusal(self, battle: Battle, kind: PreparationKind) -> str | None:
        made = [p for p in battle.preparations if p.owner == self.character]
        if any(p.kind == kind and p.status != "refused" for p in made):
            return "You have already asked for one."
        return "Staff have heard enough requests from you." if len(made) >= MOST_REQUESTS else None

    def submit(self, play: Play, kind: PreparationKind, target: str = "") -> None:
        battle = play.state
        owner = battle.force(self.character)
        # Each side counts its own, so that an id never tells how many the enemy has made.
        request = Preparation(
            battle.new_id(f"request{owner.side}"), owner.id, kind, self.story.strip(), target
        )
        battle.preparations.append(request)
        secret = sides.audience(battle, owner.side)
        play.tell(
            f"{owner.name} asks Staff for {narration.preparation_in_words(battle, request)}.",
            "rule",
            audience=secret,
        )
        play.quote(owner.name, self.story, secret)


class RequestDefence(_Request, kw_only=True):
    """Ask Staff, in secret, for a position that negates one successful attack."""

    ID = "request_defence"
    LABEL = "Prepare a defence"
    ASKS = ("story",)

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        return [cls(character=force.id) for force in played(look)]

    def guard(self, look: Look) -> str | None:
        return self.refusal(look.state, "defence")

    def caption(self, look: Look) -> Caption:
        return Caption(hint="Negates one hit on your side’s ground forces, after the roll.")

    def apply(self, play: Play) -> None:
        self.submit(play, "defence")


def _enemy_armies(battle: Battle, force: Force) -> list[Force]:
    return [enemy for enemy in battle.enemies(force) if enemy.is_army]


class RequestFront(_Request, kw_only=True):
    """Ask Staff, in secret, for another path of attack that splits an enemy army."""

    ID = "request_front"
    LABEL = "Scout a second front"
    ASKS = ("target", "story")

    target: Annotated[Id, about("Against")]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        for force in played(look):
            yield from (cls(character=force.id, target=a.id) for a in _enemy_armies(look.state, force)[:1])

    def guard(self, look: Look) -> str | None:
        battle = look.state
        target = battle.find(self.target)
        if not (target and target.is_army and target.side != battle.force(self.character).side):
            return "A second front needs an enemy army to split."
        return self.refusal(battle, "front")

    def caption(self, look: Look) -> Caption:
        armies = _enemy_armies(look.state, look.state.force(self.character))
        return Caption(
            hint=f"An enemy army loses {look.state.rulings.front_penalty}d6 against your armies.",
            choices={"target": [Choice(army.id, army.title) for army in armies]},
        )

    def apply(self, play: Play) -> None:
        self.submit(play, "front", self.target)


def _request(battle: Battle, request: str) -> Preparation | None:
    return next((p for p in battle.preparations if p.id == request), None)


class JudgeRequest(Action[Battle]):
    """Approve or refuse a story request. Only its side is told."""

    ID = "judge_request"
    LABEL = "Judge a request"
    BY = "referee"

    request: Id
    approve: bool
    words: Annotated[Words, private()] = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        waiting = [p for p in look.state.preparations if p.status == "requested"]
        return [cls(p.id, approve) for p in waiting for approve in (True, False)]

    def guard(self, look: Look) -> str | None:
        request = _request(look.state, self.request)
        return None if request and request.status == "requested" else "That request is not waiting."

    def caption(self, look: Look) -> Caption:
        return Caption(label="Approve" if self.approve else "Refuse", likely=self.approve)

    def apply(self, play: Play) -> None:
        battle = play.state
        request = _request(battle, self.request)
        assert request is not None
        request.status = "approved" if self.approve else "refused"
        owner = battle.force(request.owner)
        secret = sides.audience(battle, owner.side)
        verb = "grant" if self.approve else "refuse"
        play.tell(
            f"Staff {verb} {owner.name} {narration.preparation_in_words(battle, request)}.",
            "rule",
            audience=secret,
        )
        play.quote("Staff", self.words, secret)


def ready_front(battle: Battle, force: Force) -> Preparation | None:
    for p in battle.preparations:
        if p.owner == force.id and p.kind == "front" and p.status == "approved":
            target = battle.force(p.target)
            if battle.stage == "orders" and force.fighting and target.is_army and not target.split_by:
                return p
    return None


class OpenFront(CharacterAction[Battle]):
    """Reveal an approved route. The enemy army fights on two fronts for as long as your force fights."""

    ID = "open_front"
    LABEL = "Open the second front"
    GRAVE = True
    CONSULTS_SECRET = True

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        battle = look.state
        scouts = dict.fromkeys(p.owner for p in battle.preparations if p.kind == "front")
        return [cls(character=scout) for scout in scouts if ready_front(battle, battle.force(scout))]

    def guard(self, look: Look) -> str | None:
        force = look.state.find(self.character)
        return None if force and ready_front(look.state, force) else "You have no route to open now."

    def caption(self, look: Look) -> Caption:
        return Caption(hint="It does not take your action.", price="Everyone learns of it", likely=True)

    def apply(self, play: Play) -> None:
        owner = play.state.force(self.character)
        front = ready_front(play.state, owner)
        assert front is not None
        target = play.state.force(front.target)
        front.status, target.split_by = "used", owner.id
        narration.record(play, narration.in_words(play, "front", owner.name, target.title), "unveil")
