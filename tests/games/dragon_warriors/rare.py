"""Tables at which actions that random play seldom meets are on offer."""

from tests.games.dragon_warriors.conftest import Delvers, Mine, Party
from tests.support.games import HOST, Bench


def situations():
    lair = Party("plain")
    lair.act(HOST, "add_foe", kind="Dragon")
    lair.act(HOST, "begin_fight", surprised="party")
    yield lair

    vain = Bench("dragon-warriors", redraw_looks=True)
    vain.act("p1", "draw_looks", dice=["KS", "JD"])
    yield vain

    dying = Party("plain")
    dying.act(HOST, "wound", amount=20)
    yield dying

    enchanted = Party("sorcerer")
    enchanted.act("p1", "improvise")
    yield enchanted

    failed = Party("plain")
    failed.draw("KH", "JD")
    yield failed

    yield Delvers().into("Guardroom").choose("Charge")
    yield Delvers(solo=True, post={"hp": 9}).into("Guardroom").choose("Charge", None)
    yield Mine()
    yield Mine().climb_down()
    yield Mine().to_the_fork()

    for kind in ("potion", "spell", "weapon"):
        laden = Party("sorcerer", "plain")
        laden.act(HOST, "write_item", kind=kind, to="adventurer-1")
        laden.act(HOST, "wound", amount=1)
        yield laden

    taught = Party("sorcerer")
    taught.act(HOST, "write_spell", to="adventurer-1")
    taught.act("p1", "learn_spell")
    yield taught

    market = Party("plain")
    market.act(HOST, "grant_item", item="Silver cup", to="adventurer-1")
    market.act(HOST, "end_adventure")
    yield market

    ambush = Party("plain")
    ambush.act(HOST, "write_foe", offstage=True)
    ambush.act(HOST, "write_foe", offstage=True)
    yield ambush

    yield Party("plain").fight(count=2)
