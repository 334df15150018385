from tests.games.war_and_dragons.conftest import War
from tests.games.war_and_dragons.test_climbing import after_first_rung
from tests.games.war_and_dragons.test_leading import mustered, second_round
from tests.games.war_and_dragons.test_packs import causeway
from tests.support.games import HOST

HIT, MISS, STRAY = [4] * 5, [2] * 4, [1] * 5


def situations():
    """Battles in which the actions that random play seldom meets are on offer."""
    # Once one has begun, no other battle can be brought on there.
    yield causeway()
    yield causeway()

    yield after_first_rung()
    yield mustered()
    yield second_round()

    defended = War("Ada Zoe", defended=["Zoe"])
    defended.round(*HIT, Ada="Zoe")
    yield defended

    astray = War("Ada Abe Amy Zoe")
    astray.round(*STRAY, Ada="Zoe")
    yield astray

    shot_down = War("Ada Zoe", Ada={"dragon_health": 1})
    shot_down.round(5, 5, 5, 5, Zoe="Ada")
    shot_down.act("p1", "roll_dice", dice=[6, 4, 3, 2])
    yield shot_down

    for opened in (False, True):
        scouted = War("Abe Zoe", begin=False)
        scouted.prepare("Abe", "request_front")
        scouted.act(HOST, "begin_battle")
        if opened:
            scouted.do("Abe", "open_front")
        yield scouted

    judged = War("Abe Zoe", criticals="manual")
    judged.round(*MISS, Abe="Zoe")
    yield judged
