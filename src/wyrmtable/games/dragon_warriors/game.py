"""The Dragon Warriors hack, as the engine sees it."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec.structs import replace

from wyrmtable.engine import REFEREE, Action, Awaited, EditableRecord, Game, Result, Summary
from wyrmtable.games.dragon_warriors import odds
from wyrmtable.games.dragon_warriors.actions import (
    belongings,
    calls,
    casting,
    creation,
    drawing,
    feats,
    fighting,
    foes,
    host,
    pressing,
    routes,
    sheets,
    story,
    treasure,
    using,
)
from wyrmtable.games.dragon_warriors.autopilot import policy, tactics
from wyrmtable.games.dragon_warriors.characters import ADVENTURERS
from wyrmtable.games.dragon_warriors.columns import AdventurerRoster
from wyrmtable.games.dragon_warriors.content import SPELLS
from wyrmtable.games.dragon_warriors.lending import EXPEDITIONS
from wyrmtable.games.dragon_warriors.packs import PACKS
from wyrmtable.games.dragon_warriors.rules import adventure, combat, course, draws, flow, healing, library
from wyrmtable.games.dragon_warriors.rules.roster import needs_character
from wyrmtable.games.dragon_warriors.rulings import Rulings
from wyrmtable.games.dragon_warriors.scenario import Scenario, lay_out
from wyrmtable.games.dragon_warriors.sheet import ADVENTURERS_ONLY, FOES_ONLY
from wyrmtable.games.dragon_warriors.state import Asked, Death, Draw, Enchantment, Expedition, Look, Play
from wyrmtable.games.dragon_warriors.summary import summary_of
from wyrmtable.games.dragon_warriors.view import ExpeditionView, view_of


def _leaders(look: Look) -> list[str]:
    """Who moves the story on between draws: the Host, or with none, any player."""
    if not look.room.solo:
        return [REFEREE]
    return [seat.id for seat in look.room.seats if seat.role == "player" and not seat.away]


class DragonWarriors(Game[Expedition]):
    id = "dragon-warriors"
    rulings = Rulings
    scenario = Scenario
    file_layout = MappingProxyType({"adventure": "barrow"})
    view_type = ExpeditionView
    odds_questions = (odds.Task, odds.Looks, odds.Blow, odds.Opposed, odds.Contest)
    outcomes = ("victory", "defeat", "fled")
    odds_labels = MappingProxyType(
        {
            "win": "Wins",
            "tie": "Ties",
            "lose": "Loses",
            "wound": "Wounds",
            "miss": "Misses",
            "0": "Jack",
            "21": "Queen",
        }
    )
    policy = (
        "Everyone keeps to one enemy until it falls, casts while magic lasts, and shoots when nobody is on "
        "them. Casters wake the fallen, and a Mystic heals between fights. A King is spent when the redraw "
        "has one chance in three. The last adventurer standing flees at a third of full HP. Treasure goes "
        "to whoever gains most by it. Potions are kept for the badly hurt, and scrolls for a hard fight. At "
        "a fork the party takes the way that it has tried least, preferring one that a key or a profession "
        "opens, and never one that leads straight to a lost ending. It turns back on its twelfth visit to a "
        "scene. In a delve it weighs each way’s odds against its wounds, gathers clues and gear, buys what "
        "helps, and keeps supplies to camp at the last door. It goes all out at a foe that has lost its "
        "turn, or that only the harder blow would fell."
    )
    plain_policy = (
        "Fights as the careful policy does. In a delve it takes the safest-looking route and the free "
        "approach with the best odds, passing by a prize that is less than an even chance. It buys nothing, "
        "keeps its feats for fights, and makes camp only when the party is below half of its HP."
    )
    state_type = Expedition
    characters = ADVENTURERS
    packs = PACKS
    lending = EXPEDITIONS
    roster = AdventurerRoster()
    actions = (
        drawing.DrawCard,
        drawing.Redraw,
        drawing.LetStand,
        host.JudgeDeath,
        host.ApplySpell,
        fighting.Strike,
        fighting.Shoot,
        pressing.AllOut,
        pressing.FightOn,
        casting.Cast,
        using.UseItem,
        feats.UseFeat,
        fighting.Breathe,
        casting.Improvise,
        fighting.Flee,
        fighting.HoldBack,
        fighting.SplitDefence,
        story.Begin,
        story.PlayScene,
        foes.BeginFight,
        story.NextScene,
        routes.ChooseWay,
        story.EndAdventure,
        story.Rest,
        story.GiveRank,
        story.SetScene,
        routes.GoToScene,
        story.Dawn,
        calls.AskDraw,
        calls.AskOpposed,
        calls.AskSneak,
        calls.Shuffle,
        host.Wound,
        host.Heal,
        host.Hazard,
        foes.AddFoe,
        foes.WriteFoe,
        foes.BringFoe,
        foes.DiscardFoe,
        foes.RevealFoe,
        foes.PilotFoes,
        foes.SetShooting,
        foes.EndFight,
        creation.TakeAdventurer,
        creation.DrawLooks,
        creation.RedrawLooks,
        creation.CreateAdventurer,
        sheets.Equip,
        sheets.SetOrders,
        sheets.Dismiss,
        creation.SetBases,
        belongings.TakeItem,
        belongings.ShareOut,
        belongings.LearnSpell,
        belongings.ReadyItem,
        belongings.GiveItem,
        belongings.GiveCoin,
        belongings.SellItem,
        belongings.DropItem,
        treasure.FindTreasure,
        treasure.GrantItem,
        treasure.GrantSpell,
        treasure.GrantCoin,
        treasure.WriteItem,
        treasure.WriteSpell,
        treasure.RemoveItem,
        treasure.ForgetSpell,
    )

    def set_up(self, play: Play) -> None:
        """A campaign may have laid out the spells as its Host last left them. A pack adds to those."""
        state, usual = play.state, library.common_spells(play)
        known = {spell.name for spell in state.spells} | {spell.name for spell in SPELLS if state.spells}
        state.spells = [*state.spells, *(spell for spell in usual if spell.name not in known)]

    def lay_out(self, play: Play, scenario: Scenario) -> None:
        lay_out(play, scenario)

    def advance(self, play: Play) -> None:
        if play.room.in_campaign:
            healing.rest_until_the_adventure(play)
        flow.advance(play)

    def view(self, look: Look) -> ExpeditionView:
        return view_of(look)

    def summary(self, view: ExpeditionView) -> Summary:
        return summary_of(view)

    def prompt(self, look: Look) -> str:
        state = look.state
        to_do = look.is_referee and (not state.progress.rested or any(one.owed_rank for one in state.party))
        if look.room.in_campaign and state.phase == "over" and not state.questions:
            return "Rest the party, and give any ranks." if to_do else "The adventure is over."
        if needs_character(look) and look.room.needs_approval:
            return "Bring an adventurer from the campaign’s page."
        if needs_character(look) and look.room.solo and state.phase == "over":
            return "The adventure is over."
        if needs_character(look):
            return "Choose an adventurer, or make your own."
        for draw in reversed(state.open(Draw)):
            if look.plays(draw.character):
                name = state.get(draw.character).name
                return f"{name} has failed. Spend a King?" if draw.card else f"{name}: draw a card."
        if state.questions:
            return ""
        if state.fight:
            return next((f"{one.name}’s turn." for one in combat.due(state) if look.plays(one.id)), "")
        leads = look.is_referee or (look.room.solo and look.role == "player")
        if state.phase == "muster":
            if look.is_referee and not state.party:
                gather = "Wait for" if look.room.in_campaign else "Invite"
                return f"{gather} your players, or add an adventurer."
            if leads and sum(seat.role != "spectator" for seat in look.room.seats) == 1 and look.room.solo:
                return "Choose an adventure."
            if leads and look.room.in_campaign:
                return "Begin when everyone is ready."
            return "Begin when everyone has an adventurer." if leads else "The party is gathering."
        if state.phase == "over":
            if look.is_referee:
                return (
                    "Give any ranks and rest the party, then play on." if to_do else "The adventure is over."
                )
            return "The party has rested. Set out again?" if leads else "The adventure is over."
        if adventure.awaits_its_host(look):
            return "The Host has left. Wait for staff to step in, or turn back."
        if course.open_ways(state) and look.role != "spectator" and not course.ending_due(state):
            if look.is_referee:
                return "Hear the players, and choose the way."
            asked = "What do you do?" if state.progress.delve and state.progress.delve.place else "Which way?"
            return "" if any(map(look.is_seat, course.votes(look))) else asked
        if not look.is_referee:
            return "Press on when you are ready." if leads else "Say what you do. The Host asks for any draw."
        if course.diversion(state) is not None:
            return "The party has failed here. Press on to what comes of it."
        if (
            course.ending_due(state) == "defeat"
            and not state.progress.setback
            and any(o.awake for o in state.party)
        ):
            return "The adventure is lost. End it, or go to another scene."
        if state.progress.setback or course.ending_due(state) == "defeat":
            return "The party is beaten. Tell of capture or death, or carry on."
        if state.progress.stage == "told":
            return "Read out the scene, hear what they do, then play it."
        if course.onward(state) is not None:
            return "Press on when the party is ready."
        return "Set a scene, ask for a draw, bring on foes, or end the adventure."

    def awaited(self, look: Look) -> Iterator[Awaited]:
        state = look.state
        for question in reversed(state.questions):
            match question:
                case Draw(card=None):
                    yield Awaited(question.character, "draw a card")
                case Draw():
                    able = (one.id for one in draws.spenders(look, question))
                    for who in dict.fromkeys([question.character, *able]):
                        yield Awaited(who, "choose whether to spend a King")
                case Death():
                    yield Awaited(REFEREE, f"say whether {state.get(question.character).name} dies")
                case Enchantment():
                    yield Awaited(REFEREE, f"say what the {'item' if question.from_item else 'spell'} does")
        if state.questions:
            return
        for one in combat.due(state):
            by_host = one.is_foe and not look.is_piloted(one.id)
            yield Awaited(REFEREE, f"play {one.name}") if by_host else Awaited(one.id, "take a turn")
        if course.is_idle(state):
            for one in state.party:
                if look.is_piloted(one.id) and tactics.first_aid(state, one):
                    yield Awaited(one.id, "tend the wounded")
            if state.progress.stage == "told":
                yield Awaited(REFEREE, "play the scene")
            elif course.open_ways(state):
                yield from (Awaited(seat, "choose a way") for seat in course.undecided(look))
                if not look.room.solo:
                    yield Awaited(REFEREE, "say which way the party goes")
            elif look.room.pace == "post":
                yield from (Awaited(who, "press on") for who in _leaders(look))
        elif state.phase == "muster" and look.room.pace == "post":
            yield from (Awaited(who, "begin the adventure") for who in _leaders(look))

    def editable_records(self, state: Expedition) -> Iterator[EditableRecord]:
        for one, record in zip(state.characters, super().editable_records(state), strict=True):
            others = ADVENTURERS_ONLY if one.is_foe else FOES_ONLY
            fields = tuple(name for name in record.fields if name not in others)
            yield replace(record, fields=fields, secret=one.is_foe)
        for at, spell in enumerate(state.spells, 1):
            yield EditableRecord(
                f"spell-{at}", spell.name, spell, ("name", "level", "effect", "amount"), group="Spells"
            )

    def close(self, play: Play, question: Asked) -> None:
        flow.close(play, question)

    def skip_turn(self, play: Play) -> bool:
        return flow.skip_turn(play)

    def finalities(self, state: Expedition) -> Iterator[str]:
        """A foe's death is not one."""
        foes = {foe.id for foe in state.foes}
        return (name for name in super().finalities(state) if name not in foes)

    def pilot_referee(self, play: Play) -> Action[Expedition] | None:
        return policy.next_call(play)

    def pilot_character(self, play: Play, character: str) -> Action[Expedition] | None:
        return policy.next_choice(play, play.state.get(character))

    def result(self, state: Expedition) -> Result | None:
        progress = state.progress
        if progress.outcome is None:
            return None
        return Result(
            progress.outcome,
            length=progress.rounds,
            deaths=progress.deaths,
            figures={
                "Scene reached": progress.number,
                "Kings spent": progress.kings_spent,
                "Adventurers standing": progress.standing,
            },
        )


GAME = DragonWarriors()
