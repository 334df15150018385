"""A Dragon Warriors party's treasure, from a pack's adventure to a table that has no pack."""

from tests.games.dragon_warriors.conftest import salt_mine
from tests.support.campaigns import hero, new_campaign
from tests.support.packs import named, new_pack

GAME = "dragon-warriors"


def test_treasure_is_on_the_characters_page_and_at_the_next_table(server):
    ada, writer = new_campaign(server, GAME, approval=False), new_pack(server, GAME).write(**salt_mine())
    bryn = ada.invite("Bryn")
    knight = hero(bryn, GAME)
    first = ada.open(knight, **named(writer))
    host = ada.seat(first)
    host.act("begin", adventure="planned")
    host.act("find_treasure")
    host.act("end_adventure", outcome="victory")
    ada.act("close_table", table=first)
    writer.delete()

    page = bryn.character(knight)
    assert page["values"]["coin"] == 40
    assert "Hushed pick (d12, 6; +2 ATTACK; in use)" in page["figures"]["Carries"]
    [card] = bryn.seat(ada.open(follows=first, pack="")).snapshot()["view"]["party"]
    assert (card["coin"], len(card["items"]), card["numbers"]["gear"][0]) == (40, 3, "Hushed pick (d12, 6)")
