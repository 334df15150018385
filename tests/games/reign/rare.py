"""Tables at which what random play seldom reaches is on offer."""

from tests.games.reign.conftest import ANN, BO, Arena
from tests.games.reign.test_climbing import after_first_rung, begun
from tests.support.games import HOST


def muster(**rulings):
    t = Arena(**rulings)
    t.add("Aldric", ANN, tactics=2, companion="Hound", modifiers="Keen eyes +1 Awareness", wounds=1)
    t.add("Bryn", BO, "second", asked=True, health=1)
    return t


def duel(**rulings):
    return muster(**rulings).start("Aldric")


def felled():
    t = duel()
    t.do("Aldric", "attack", [20])
    t.do("Bryn", "oppose", [1])
    return t


def situations():
    yield after_first_rung()
    yield begun()
    t = after_first_rung(escape=True)
    t.act(ANN, "take_respite", respite="rest")
    yield t

    yield muster()
    yield Arena(scenario={"fight": "Quiet in the pines"})

    t = muster()
    t.add("Cass", ANN)
    t.act(HOST, "begin_fight")
    yield t

    t = muster()
    t.act(ANN, "narrate_order")
    yield t

    t = muster()
    t.add("Cass", ANN, None)
    t.do("Cass", "lie_in_wait")
    yield t

    t = duel()
    t.do("Aldric", "retreat", [10])
    yield t

    t = duel()
    t.do("Aldric", "propose_skill")
    yield t

    t = duel(staff_settle_surrenders=True)
    t.do("Bryn", "offer_surrender")
    t.act(ANN, "answer_surrender", answer="capture")
    yield t

    yield felled()

    t = felled()
    t.act(BO, "plead", yields=True)
    t.act(ANN, "decide_fate", fate="kill")
    yield t

    t = felled()
    t.act(BO, "plead", yields=True)
    t.act(ANN, "decide_fate", fate="capture")
    yield t

    # Any other Combat Action spends the turn, so each of the four gets a table.
    for _ in range(4):
        t = duel()
        t.do("Aldric", "move", aim="hide")
        yield t
