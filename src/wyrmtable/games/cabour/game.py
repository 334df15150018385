"""The Dragon of Cabour, as the engine sees it."""

from collections.abc import Iterator

from wyrmtable.engine import REFEREE, Action, Awaited, EditableRecord, Game, Persona, Result, Summary, played
from wyrmtable.games.cabour import odds, state
from wyrmtable.games.cabour.actions import (
    beast,
    calls,
    company,
    deeds,
    editing,
    manoeuvres,
    movement,
    party,
    saves,
    setup,
    tunnels,
)
from wyrmtable.games.cabour.autopilot.hero import next_call, next_choice
from wyrmtable.games.cabour.characters import HEROES
from wyrmtable.games.cabour.lending import ENCOUNTERS
from wyrmtable.games.cabour.packs import PACKS
from wyrmtable.games.cabour.rules import flow, healing
from wyrmtable.games.cabour.rules.harm import roll_save, surface
from wyrmtable.games.cabour.rulings import AS_RELEASED, Rulings
from wyrmtable.games.cabour.scenario import Scenario, lay_out, lay_terrain
from wyrmtable.games.cabour.state import DRAGON, DragonTurn, Encounter, HeroTurn, Look, Play, mapless
from wyrmtable.games.cabour.summary import summary_of
from wyrmtable.games.cabour.view import EncounterView, view_of

_SAVE_TASKS = {"breath": "evade the fire", "fall": "break the fall", "wings": "stand firm under its wings"}


class Cabour(Game[Encounter]):
    id = "cabour"
    rulings = Rulings
    file_rulings = AS_RELEASED
    scenario = Scenario
    view_type = EncounterView
    odds_questions = (
        odds.LingeringFire,
        odds.BreathDamage,
        odds.CheckOdds,
        odds.AttackDamage,
        odds.FallDamage,
        odds.DragonTurnDamage,
    )
    outcomes = ("victory", "defeat", "fled")
    policy = (
        "Heroes follow their hints, spare the wisest for the relic, attack when they can, spread out when "
        "warned, and never flee. The dragon keeps to the author’s order of targets, and breathes when that "
        "catches as many as its claws would. Under the rulings for solo play, heroes also creep, take "
        "high ground, hide from the fire, and use a tunnel where it is safe or saves a long walk."
    )
    plain_policy = (
        "Heroes hurry after their hints, and attack with the best odds that they can reach this turn. They "
        "step out of fire and help the fallen, but never creep, hide, tunnel or spend a turn on the relic."
    )
    state_type = Encounter
    characters = HEROES
    lending = ENCOUNTERS
    packs = PACKS
    actions = (
        saves.RollSave,
        tunnels.Emerge,
        deeds.AttackDragon,
        deeds.Search,
        manoeuvres.Manoeuvre,
        tunnels.FindWay,
        movement.Move,
        movement.Stand,
        deeds.HelpUp,
        deeds.InvokeRelic,
        deeds.TakeRelic,
        deeds.Ready,
        movement.BreakFree,
        movement.Leap,
        tunnels.EnterTunnel,
        deeds.Hide,
        deeds.Check,
        movement.EndTurn,
        movement.Flee,
        calls.JudgeNoise,
        calls.AimAmbush,
        calls.GiveClue,
        calls.CallEnding,
        beast.DragonActs,
        beast.DragonMove,
        beast.DragonStrike,
        beast.Breathe,
        beast.Foreshadow,
        beast.Release,
        beast.Smash,
        beast.EndDragonTurn,
        setup.Begin,
        party.TakeHero,
        party.CreateHero,
        party.AddCompanion,
        party.EditHero,
        party.DismissHero,
        party.SetOrders,
        company.SizeParty,
        company.GiveOrder,
        setup.NewMap,
        setup.SetMap,
        editing.Paint,
        editing.Place,
        editing.ChooseLair,
        editing.SetRelic,
        calls.RevealEntrance,
        calls.Hazard,
    )
    last_resorts = (movement.Stand, manoeuvres.Manoeuvre, movement.EndTurn)

    def lay_out(self, play: Play, scenario: Scenario) -> None:
        lay_out(play, scenario)

    def set_up(self, play: Play) -> None:
        if not play.state.board:
            lay_terrain(play, Scenario())

    def advance(self, play: Play) -> None:
        if play.room.in_campaign:
            healing.rest_until_the_encounter(play)
        flow.advance(play)

    def view(self, look: Look) -> EncounterView:
        return view_of(look)

    def summary(self, view: EncounterView) -> Summary:
        return summary_of(view)

    def prompt(self, look: Look) -> str:
        fight, turn = look.state, look.state.turn
        if fight.phase == "over":
            fate = "has fallen" if fight.outcome == "victory" else f"keeps {fight.place}"
            return f"{fight.dragon.title} {fate}."
        if fight.phase == "setup":
            return _setup_prompt(look)
        if not isinstance(turn, HeroTurn) or fight.questions or not look.plays(turn.hero):
            return ""
        hero = fight.hero(turn.hero)
        if hero.underground:
            return f"{hero.name} is in the tunnels. Find a way out."
        if fight.dragon.carrying == hero.id:
            return f"{hero.name} is in its grip! Strike, or break free."
        move = "stand up" if hero.prone else "move"
        if hero.standing_in and not (turn.acted or turn.moved):
            return f"You go on as {hero.name}: {move}, and take an action."
        if not turn.acted and not turn.moved:
            return f"{hero.name}’s turn: {move}, and take an action."
        if not turn.acted:
            return f"{hero.name}: take an action."
        if not hero.prone:
            move = "move your miniature" if mapless(look) else "tap a square to move"
        return f"{hero.name}: {move}, or end your turn."

    def awaited(self, look: Look) -> Iterator[Awaited]:
        fight = look.state
        if fight.phase == "setup" and look.room.pace == "post":
            yield from _awaited_to_gather(look)
        for question in reversed(fight.questions):
            match question:
                case state.Save():
                    yield Awaited(question.hero, _SAVE_TASKS[question.against])
                case state.Exit():
                    yield Awaited(question.hero, "choose a way out")
                case state.NoiseCall():
                    yield Awaited(REFEREE, f"say how loud {fight.hero(question.hero).name} was")
                case state.Ambush():
                    yield Awaited(REFEREE, "spring the ambush")
                case state.Clue():
                    yield Awaited(REFEREE, f"say how far {fight.quarry_name(question.quarry)} is")
                case state.Ending():
                    yield Awaited(REFEREE, "say how it ends")
        if fight.questions:
            return
        if isinstance(fight.turn, HeroTurn):
            yield Awaited(fight.turn.hero, "take a turn")
        elif isinstance(fight.turn, DragonTurn):
            yield Awaited(DRAGON if look.is_piloted(DRAGON) else REFEREE, f"play {fight.dragon.name}’s turn")

    def cast(self, look: Look) -> list[Persona]:
        heroes = list(super().cast(look))
        return [*heroes, Persona(DRAGON, look.state.dragon.title, playable=False)] if heroes else []

    def editable_records(self, state: Encounter) -> Iterator[EditableRecord]:
        yield from super().editable_records(state)
        if state.phase != "setup":
            yield EditableRecord("room", "the room", state.clock, ("tn", "timer"))
        if state.fighting:
            yield EditableRecord(
                DRAGON, state.dragon.name, state.dragon, ("hp", "max_hp", "speed"), secret=True
            )
        if state.relic.located:
            yield EditableRecord("relic", "the relic", state.relic, ("effort", "spent"))

    def close(self, play: Play, question: state.Asked) -> None:
        fight = play.state
        match question:
            case state.Save():
                roll_save(play, play.house, question)
            case state.Exit():
                fight.drop(question)
                hero = fight.hero(question.hero)
                surface(play, hero, hero.square)
            case state.Ambush():
                fight.drop(question)
                fight.steps.insert(0, "retreat")
            case state.Ending():
                flow.end_encounter(play, question.outcome, fatal=False)
            case _:
                fight.drop(question)

    def skip_turn(self, play: Play) -> bool:
        return flow.skip_turn(play)

    def pilot_referee(self, play: Play) -> Action[Encounter] | None:
        call = next_call(play)
        return None if call is None or call.guard(play) else call

    def pilot_character(self, play: Play, character: str) -> Action[Encounter] | None:
        return beast.DragonActs() if character == DRAGON else next_choice(play, play.state.hero(character))

    def result(self, state: Encounter) -> Result | None:
        if state.outcome is None:
            return None
        return Result(
            state.outcome,
            length=state.clock.round,
            deaths=sum(hero.is_dead for hero in state.heroes),
            figures={
                "Phase reached": state.furthest,
                "Ambushes": state.ambushes,
                "Relic found": state.relic.holder is not None,
                "Heroes standing": sum(hero.status == "up" for hero in state.heroes),
            },
        )


def _awaited_to_gather(look: Look) -> list[Awaited]:
    """By post, a table that waits on nobody would never begin."""
    players = [seat.id for seat in look.room.seats if seat.role == "player" and not seat.away]
    ready = {look.state.control.get(hero.id) for hero in look.state.heroes}
    choosing = [player for player in players if player not in ready]
    # In a campaign the party has been chosen, and a seat with no hero holds nobody up.
    if choosing and not (look.room.in_campaign and look.state.heroes):
        return [Awaited(player, "choose a hero") for player in choosing]
    starters = players if look.room.solo else [REFEREE]
    return [Awaited(starter, "begin the encounter") for starter in starters]


def _setup_prompt(look: Look) -> str:
    if look.is_referee:
        return "Look over the board and its secrets. Begin when your players have heroes."
    if look.role == "spectator":
        return "The heroes are gathering."
    if not played(look) and look.room.needs_approval:
        return "Bring a hero from the campaign’s page."
    if not played(look):
        return "Choose a hero, or make your own."
    if look.room.in_campaign and look.room.solo:
        return f"Enter {look.state.place} when everyone is ready."
    if look.room.solo:
        return f"Enter {look.state.place} when everyone has a hero."
    return "Waiting for the referee to begin."


GAME = Cabour()
