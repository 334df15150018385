"""The referee's calls during the encounter."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta

from wyrmtable.engine import Action, Answer, Caption, Choice, Id, Words, about, cite
from wyrmtable.games.cabour.actions.beast import (
    Covered,
    Direction,
    Victims,
    as_ruled,
    hero_choices,
    why_not_victims,
)
from wyrmtable.games.cabour.actions.setup import BOARD
from wyrmtable.games.cabour.actions.turns import odds_of
from wyrmtable.games.cabour.autopilot.instinct import best_aim
from wyrmtable.games.cabour.rules import flow, hazards, heroes, lair
from wyrmtable.games.cabour.rules.mechanics import NOISES, Band, Noise
from wyrmtable.games.cabour.state import (
    Ambush,
    Clue,
    Encounter,
    Ending,
    Look,
    NoiseCall,
    Play,
    Save,
    capitalised,
    mapless,
    why_over,
)


class JudgeNoise(Answer[Encounter, NoiseCall]):
    """Say how loud a hero's turn was."""

    ID = "judge_noise"
    LABEL = "Judge the noise"
    BY = "referee"
    ANSWERS = NoiseCall

    noise: Noise

    @classmethod
    def answers(cls, look: Look, question: NoiseCall) -> Iterable[Self]:
        return [cls(noise, **cite(question)) for noise in NOISES]

    def caption(self, look: Look) -> Caption:
        call = self.asked(look)
        return Caption(
            label="Hard to say" if self.noise == "unsure" else self.noise.title(),
            hint={"quiet": "No change", "unsure": "DEX, or TN +1", "noisy": "TN +1", "loud": "TN +1d4"}[
                self.noise
            ],
            odds=odds_of(look, look.state.hero(call.hero), "dexterity") if self.noise == "unsure" else None,
            likely=self.noise == call.suggested,
        )

    def apply(self, play: Play) -> None:
        call = self.asked(play)
        play.state.drop(call)
        flow.hear(play, play.chance, play.state.hero(call.hero), self.noise)


class AimAmbush(Answer[Encounter, Ambush]):
    """Aim the ambush from the dragon's entrance. `victims` and `covered` overrule the template."""

    ID = "aim_ambush"
    LABEL = "Spring the ambush"
    BY = "referee"
    ANSWERS = Ambush
    ASKS = ("direction", "victims", "covered")

    direction: Direction = 0
    victims: Victims = None
    covered: Covered = None

    @classmethod
    def answers(cls, look: Look, question: Ambush) -> Iterable[Self]:
        fight = look.state
        direction = best_aim(fight, [fight.entrances[fight.lair].square], 1)[2]
        return [cls(direction, [] if mapless(look) else None, **cite(question))]

    def guard(self, look: Look) -> str | None:
        return why_not_victims(look, self.victims)

    def caption(self, look: Look) -> Caption:
        who = hero_choices(look.state)
        dice, tn = look.state.might.breath_dice, lair.ambush_tn(look.state)
        hint = f"{dice}d6 and −1 to a stat, unless they evade at TN {tn}"
        return Caption(hint=hint, choices={"victims": who, "covered": who}, likely=True)

    def apply(self, play: Play) -> None:
        fight = play.state
        fight.drop(self.asked(play))
        squares, caught = lair.ambush_area(fight, self.direction)
        victims = as_ruled(fight, caught, self.victims, self.covered)
        lair.spring_ambush(play, play.chance, () if mapless(play) else squares, victims)


class GiveClue(Answer[Encounter, Clue]):
    """On your own board, say what a search finds. `here` digs for the relic."""

    ID = "give_clue"
    LABEL = "Answer the search"
    CONSULTS_SECRET = True
    BY = "referee"
    ANSWERS = Clue

    answer: Literal[Band, "here"]

    @classmethod
    def answers(cls, look: Look, question: Clue) -> Iterable[Self]:
        answers: list[Literal[Band, "here"]] = ["close", "near", "far", "here"]
        return [
            cls(answer, **cite(question))
            for answer in answers
            if answer != "here" or question.quarry == "relic"
        ]

    def guard(self, look: Look) -> str | None:
        misplaced = self.answer == "here" and self.asked(look).quarry == "dragon"
        return "To have it found, reveal its entrance." if misplaced else None

    def caption(self, look: Look) -> Caption:
        return Caption(
            label="On the very spot" if self.answer == "here" else self.answer.title(), likely=True
        )

    def apply(self, play: Play) -> None:
        clue = self.asked(play)
        play.state.drop(clue)
        hero = play.state.hero(clue.hero)
        if self.answer == "here":
            play.state.relic.square = hero.square
            heroes.dig(play, play.chance, hero, clue.device)
        else:
            play.tell(f"{capitalised(play.state.quarry_name(clue.quarry))} is {self.answer}.")


class _Intervention(Action[Encounter], kw_only=True):
    BY = "referee"
    PANEL = BOARD

    @classmethod
    def why_unavailable(cls, look: Look) -> str | None:
        return "The encounter has not begun." if look.state.phase == "setup" else why_over(look)


class RevealEntrance(_Intervention):
    """Reveal an entrance by its number. If the dragon is in it, the hunt begins."""

    ID = "reveal_entrance"
    LABEL = "Reveal an entrance"
    CONSULTS_SECRET = True
    ASKS = ("entrance",)

    entrance: Annotated[int, Meta(ge=1, le=6)]

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        hidden = [number for number, entrance in enumerate(look.state.entrances, 1) if not entrance.revealed]
        return [cls(number) for number in hidden[:1]]

    def guard(self, look: Look) -> str | None:
        known = look.state.entrances[self.entrance - 1].revealed
        return "It is already known." if known else None

    def caption(self, look: Look) -> Caption:
        fight = look.state
        choices = [
            Choice(
                at + 1,
                f"Entrance {at + 1}"
                + ("" if mapless(look) else f", at {fight.grid.name_of(entrance.square)}"),
                f"{fight.dragon.title} is here" if at == fight.lair and fight.phase == "lurking" else "",
            )
            for at, entrance in enumerate(fight.entrances)
            if not entrance.revealed
        ]
        return Caption(choices={"entrance": choices})

    def apply(self, play: Play) -> None:
        lair.reveal(play, play.state.entrances[self.entrance - 1])


class Hazard(_Intervention):
    """Put heroes through a fall, a weak floor, lingering fire, the dragon's wings, or its crushing weight."""

    ID = "hazard"
    LABEL = "Inflict a hazard"
    ASKS = ("hazard", "victims", "words")

    hazard: Annotated[
        Literal["fall", "floor", "fire", "wings", "crush"],
        about(
            "Hazard",
            fall="A fall (2d6, DEX for half)",
            floor="A weak floor (breaks on 1 in 4)",
            fire="Lingering fire",
            wings="Its wings (STR, or knocked down)",
            crush="Its crushing weight",
        ),
    ]
    victims: Annotated[list[Id], about("Who")]
    words: Words = ""

    @classmethod
    def candidates(cls, look: Look) -> Iterable[Self]:
        exposed = hero_choices(look.state)
        return [cls("fall", [str(first.value)]) for first in exposed[:1]]

    def guard(self, look: Look) -> str | None:
        nobody = None if self.victims else "Choose a hero."
        held = look.state.dragon.carrying
        if held and held in self.victims and self.hazard != "fall":
            return f"{look.state.hero(held).name} is in the air, where only a fall can reach them."
        return nobody or why_not_victims(look, self.victims)

    def caption(self, look: Look) -> Caption:
        return Caption(choices={"victims": hero_choices(look.state)})

    def apply(self, play: Play) -> None:
        victims = [play.state.hero(who) for who in dict.fromkeys(self.victims)]
        if self.words.strip():
            play.tell(self.words.strip())
        hazards.INFLICT[self.hazard](play, victims)


class CallEnding(Answer[Encounter, Ending]):
    """End the encounter. `fatal` says whether the loser dies: the dragon, or the heroes left lying."""

    ID = "call_ending"
    LABEL = "End the encounter"
    BY = "referee"
    ANSWERS = Ending
    GRAVE = True

    fatal: bool
    words: Words = ""

    @classmethod
    def answers(cls, look: Look, question: Ending) -> Iterable[Self]:
        at_stake = question.outcome == "victory" or any(hero.status == "down" for hero in look.state.heroes)
        return [cls(fatal, **cite(question)) for fatal in ((True, False) if at_stake else (False,))]

    def guard(self, look: Look) -> str | None:
        return "Someone has yet to roll a save." if look.state.open(Save) else None

    def caption(self, look: Look) -> Caption:
        if self.asked(look).outcome == "victory":
            label = f"{look.state.dragon.title} is dead" if self.fatal else "It only seems dead"
        elif any(hero.status == "down" for hero in look.state.heroes):
            label = "The fallen die" if self.fatal else "The fallen are taken alive"
        else:
            label = self.LABEL
        return Caption(label=label, likely=True)

    def apply(self, play: Play) -> None:
        flow.end_encounter(play, self.asked(play).outcome, self.fatal)
        if self.words.strip():
            play.tell(self.words.strip())
