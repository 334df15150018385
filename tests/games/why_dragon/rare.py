"""Tables at which the actions that random play seldom reaches are on offer."""

from tests.games.why_dragon.conftest import HuntBench
from wyrmtable.games.why_dragon.content import READY_MADE
from wyrmtable.games.why_dragon.state import Bargain, Crossroads, Lull, Opening, Temptation


def with_a_hunter(options=None, **sheet):
    hunt = HuntBench(**(options or {}))
    hunt.hunter(**sheet)
    return hunt


def put_by_the_autopilot(question):
    hunt = HuntBench(solo=True, players=1, tales=False)
    hunt.amend(lambda game, play: None, dice=None)
    hunt.act("p1", "take_hunter", dice=None)
    hunt.state.questions = []
    hunt.state.ask(question(hunt.state.hunters[0].id, hunt.state.barriers[0].id))
    return hunt


def situations():
    lure = READY_MADE.temptations[-1]
    yield put_by_the_autopilot(lambda hunter, piece: Bargain(hunter, piece, "Take it."))
    yield put_by_the_autopilot(lambda hunter, _: Temptation(hunter, lure.text, lure.danger, lure.ways))
    yield put_by_the_autopilot(lambda hunter, _: Opening(hunter, "Its guard is down."))
    yield put_by_the_autopilot(lambda hunter, _: Lull(hunter, "All is quiet."))
    yield put_by_the_autopilot(lambda *_: Crossroads())
    yield with_a_hunter(bellowed=True, asked_to_adapt=True)

    rested = with_a_hunter(xp=4)
    rested.dm("rest")
    yield rested

    missed = with_a_hunter(relinquished=True, banked=True)
    missed.act("p1", "face_fury", dice=[1, 1])
    yield missed

    consumed = with_a_hunter(pyre=4)
    consumed.dm("land_consumed")
    yield consumed

    for _ in ("praise", "withhold_praise"):
        lost = with_a_hunter()
        lost.hunter("Vanda")
        lost.dm("end_hunt", ending="defeat")
        yield lost

    # Last, when little else is unreached that could end the hunt or bring a Hunter first.
    yield with_a_hunter({"new_goal": True}, relinquished=True)
    yield HuntBench(solo=True, players=1)
