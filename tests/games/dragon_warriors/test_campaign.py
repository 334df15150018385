import pytest

from tests.games.dragon_warriors.conftest import KNIGHT, SORCERER
from tests.support.games import HOST
from tests.support.parties import Party
from wyrmtable.engine import corrections
from wyrmtable.errors import Illegal
from wyrmtable.games.dragon_warriors.content import CAMPAIGN, FOES
from wyrmtable.games.dragon_warriors.forms import AdventurerRow
from wyrmtable.games.dragon_warriors.rules.library import bestiary


def adventurers(row=None, **options):
    """A Knight with 13 HP and ATTACK 14, and a Sorcerer with 6 HP."""
    party = Party("dragon-warriors", 0, **options)
    party.records = {
        "p1": party.recorded(AdventurerRow(name="Aud", **KNIGHT, **(row or {}))),
        "p2": party.recorded(AdventurerRow(name="Bran", **SORCERER, **(row or {}))),
    }
    return party


def set_out(party, adventure="own"):
    party.sit_down(referee=True).act(HOST, "begin", adventure=adventure)
    return party


def wound(party, amount, seat="p1"):
    party.act(HOST, "wound", characters=[party.lent[seat]], amount=amount)


def test_a_roster_s_row_keeps_its_rank_and_wounds():
    knight = adventurers({"rank": 3, "wounds": 4}).at_home()
    assert (knight.rank, knight.hp, knight.full_hp, knight.attack) == (3, 11, 15, 16)


def test_ranks_and_wounds_reach_the_next_adventure():
    party = set_out(adventurers())
    wound(party, 5)
    party.act(HOST, "end_adventure", outcome="victory")
    party.act(HOST, "give_rank", target=party.lent["p1"])
    assert party.close() == [
        "Aud and Bran won through “Adventure 1”.",
        "The party comes home victorious.",
        "Aud now holds rank 2.",
        "A new rank is due to Bran.",
        "Aud came home wounded.",
    ]
    knight = party.sit_down().character()
    assert (knight.rank, knight.hp, knight.full_hp, knight.attack) == (2, 9, 14, 15)


@pytest.mark.parametrize("referee", [True, False])
def test_a_rank_left_ungiven_comes_once_at_the_next_table(referee):
    party = set_out(adventurers())
    party.act(HOST, "end_adventure", outcome="victory")
    party.close()
    party.sit_down(referee=referee).act(HOST if referee else "p1", "begin", adventure="planned")
    party.close()
    knight = party.sit_down().character()
    assert (knight.rank, knight.full_hp, knight.owed_rank) == (2, 14, False)


def test_a_latecomer_who_is_owed_a_rank_earns_another():
    party = adventurers()
    party.correct("p2", owed_rank=True)
    party.sit_down(referee=True, seats=["p1"]).act(HOST, "begin", adventure="own")
    party.bring("p2")
    party.act(HOST, "end_adventure", outcome="victory")
    assert (party.character("p2").rank, party.character("p2").owed_rank) == (2, True)


def test_each_day_is_one_rest_and_brings_magic_back():
    party = set_out(adventurers(rest_percent=25))
    wound(party, 10)
    party.set("p2", magic_points=0)
    party.close()
    seen = []
    for _ in range(4):
        seen.append((party.at_home().hp, party.at_home("p2").magic_points))
        party.pass_days(1)
    assert seen == [(3, 0), (7, 4), (11, 4), (13, 4)]


def test_players_cannot_rest_away_the_wounds_that_they_arrive_with():
    party = adventurers({"wounds": 2}).sit_down()
    with pytest.raises(Illegal, match="days between adventures"):
        party.send("p1", "rest", {})


def test_only_a_confirmed_death_goes_home():
    party = set_out(adventurers())
    wound(party, 20)
    party.act(HOST, "judge_death", dies=True)
    wound(party, 20, "p2")
    party.close()
    assert (party.at_home().is_dead, party.condition().why_unfit) == (True, "Aud is dead.")
    assert (party.at_home("p2").is_dead, party.at_home("p2").hp) == (False, -2)
    assert party.sit_down().character("p2").hp == 1


def test_the_host_s_notes_stay_at_the_table_and_changed_spells_do_not():
    party = set_out(adventurers())
    party.set(notes="A traitor")
    party.amend(corrections.correct, "spell-1", "name", "Witchfire")
    party.close()
    assert "traitor" not in repr((party.records, party.memo))
    assert party.sit_down().state.spells[0].name == "Witchfire"


def test_a_table_holds_one_adventure():
    party = set_out(adventurers())
    party.act(HOST, "end_adventure", outcome="fled")
    with pytest.raises(Illegal, match="a table of its own"):
        party.send(HOST, "begin", {"adventure": "bell"})


def test_an_adventure_that_its_host_has_left_is_not_won_by_default():
    party = set_out(adventurers())
    assert not party.offers("p1", "end_adventure")
    party.step_out()
    assert [offer.label for offer in party.offers("p1", "end_adventure")] == ["Turn back"]
    party.act("p1", "end_adventure")
    assert (party.game.result(party.state).outcome, party.character().rank) == ("fled", 1)


def test_every_adventure_comes_before_a_lost_one_is_tried_again():
    party, played = adventurers(), []
    for outcome in ("victory", "defeat", "victory", "victory", "victory", "victory"):
        played.append(set_out(party, "planned").state.adventure)
        party.act(HOST, "end_adventure", outcome=outcome)
        party.close()
    assert [CAMPAIGN.index(one) for one in played] == [0, 1, 2, 3, 1, 0]


def test_with_no_host_a_party_that_has_played_everything_goes_on_delving_against_harder_foes():
    party = adventurers()
    for _ in CAMPAIGN:
        set_out(party, "planned").act(HOST, "end_adventure", outcome="victory")
        party.close()
    party.sit_down(referee=False).act("p1", "begin", adventure="planned")
    assert party.view("p1").delve.depth == 20
    assert bestiary(party.look("p1"))["Dragon"].hp == 44 * 140 // 100


def test_every_foe_of_a_campaign_s_adventures_is_in_the_bestiary():
    assert {name for one in CAMPAIGN for scene in one.scenes for name in scene.foes} <= set(FOES)


def test_foes_grow_with_the_party_s_rank_unless_a_scenario_sets_them():
    party = adventurers({"rank": 5})
    dragon = bestiary(party.sit_down().look("p1"))["Dragon"]
    assert (dragon.hp, dragon.attack) == (44 * 140 // 100, 19 + 2)
    assert bestiary(party.sit_down(scenario={"dragon_hp": 30}).look("p1"))["Dragon"].hp == 30


def test_only_companions_and_foes_can_be_dismissed():
    party = adventurers(approval=True).sit_down()
    party.act("p1", "take_adventurer", profession="mystic")
    party.set("p2", dead=True)
    assert [offer.defaults["target"] for offer in party.offers("p1", "dismiss_adventurer")] == [
        "adventurer-3"
    ]
    party.step_in()
    with pytest.raises(Illegal, match="belongs to the campaign"):
        party.send(HOST, "dismiss_adventurer", {"target": party.lent["p2"]})


def test_with_approval_a_player_makes_and_takes_no_adventurer_at_the_table():
    party = adventurers(approval=True).sit_down(seats=["p1"])
    assert {offer.action for offer in party.offers("p2")} == {"begin"}
    assert party.seen("p2").prompt == "Bring an adventurer from the campaign’s page."
    with pytest.raises(Illegal, match="staff approve"):
        party.send("p2", "take_adventurer", {"profession": "mystic"})


def test_a_card_counts_for_whoever_drew_it():
    party = set_out(adventurers())
    party.act(HOST, "ask_draw", characters=[party.lent["p2"]], characteristic="looks")
    party.act("p2", "draw", dice=["2H"])
    assert [(one.roller, one.cards) for event in party.events for one in event.sums] == [
        (party.lent["p2"], ["2H"])
    ]


def test_a_host_is_led_to_an_adventure_of_their_own_once_all_are_won():
    party = adventurers()
    for _ in CAMPAIGN:
        set_out(party, "planned").act(HOST, "end_adventure", outcome="victory")
        party.close()
    offers = party.sit_down(referee=True).offers(HOST, "begin")
    assert [offer.label for offer in offers if offer.likely] == ["Begin an adventure of your own"]
    assert offers[0].label == f"Begin {CAMPAIGN[0].title} again"
