import pytest

from tests.support.games import HOST
from tests.support.parties import Party
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.games.why_dragon.content import READY_MADE


def with_a_dm(size=1, **rulings):
    """Each Hunter has Body +1, Wits 0 and Soul 0, and hunts for Glory."""
    party = Party("why-dragon", size, **rulings)
    for n, seat in enumerate(party.records):
        party.correct(seat, name=("Sigurd", "Vanda")[n], goal="Glory", body=1, wits=0, soul=0)
        party.correct(seat, full_body=1, full_wits=0, full_soul=0)
    party.sit_down(referee=True).act(HOST, "name_dragon", name="Fafnir")
    return party


def hurt(party, stat, amount, seat="p1"):
    party.act(HOST, "hurt", hunters=[party.lent[seat]], stat=stat, amount=amount)


def give(party, kind, name, text=""):
    party.act(HOST, "add_barrier", kind=kind, name=name, text=text)
    party.act(HOST, "give_barrier", barrier=party.state.barriers[-1].id, hunter=party.lent["p1"])
    return party.state.barriers[-1].id


def win(party):
    party.act(HOST, "end_hunt", ending="victory")


def test_a_claimed_piece_can_be_burned_in_the_next_hunt_and_comes_home_once():
    party = with_a_dm()
    fang = give(party, "fang", "Green  Venom", "It eats iron.")
    give(party, "scale", "Bronze Hide")
    win(party)
    party.act("p1", "spend_xp", choice="claim", barrier=fang)
    assert party.close() == ["Sigurd defeated Fafnir.", "Sigurd claimed Green Venom."]
    assert (party.records["p1"].fangs, party.records["p1"].scales) == ("Green Venom", "")

    party.sit_down(referee=True).act(HOST, "choose_dragon", dice=None)
    assert [offer.label for offer in party.offers("p1", "burn")] == ["Burn with Green Venom"]
    party.act("p1", "burn", dice=[6, 5])
    assert "Sigurd wields Green Venom." in party.story("p1")
    win(party)
    assert all("Green Venom" not in offer.label for offer in party.offers("p1", "spend_xp"))
    party.close()
    assert [(one.name, one.kind, one.text) for one in party.at_home().kept] == [
        ("Green Venom", "fang", "It eats iron.")
    ]


def test_a_piece_taken_in_an_unfinished_hunt_stays_behind():
    party = with_a_dm()
    give(party, "fang", "Green Venom")
    party.act("p1", "face_fury", dice=[6, 5], stat="body")
    assert party.close() == ["Sigurd left the hunt for Fafnir unfinished, with 1 of its Barriers down."]
    assert party.at_home().kept == []


def test_a_hunter_cannot_burn_with_what_another_keeps():
    party = Party("why-dragon", 2)
    party.correct("p1", curses="Long Winter")
    burn = party.sit_down(referee=True).offer("p1", "burn").defaults
    with pytest.raises(Illegal):
        party.send("p2", "burn", burn | {"character": party.lent["p2"]})


def test_staff_write_pieces_one_on_a_line_up_to_forty():
    party = Party("why-dragon", 1)
    party.correct(scales=" Iron \r\n\nSlate")
    assert [piece.name for piece in party.at_home().kept] == ["Iron", "Slate"]
    with pytest.raises(Malformed, match="40 pieces at most"):
        party.correct(fangs="Tooth\n" * 39)
    with pytest.raises(Malformed, match="its own line"):
        party.correct(fangs="Tooth, " * 20)
    party.correct(fangs="Tooth\n" * 38)
    party.sit_down(referee=True)
    give(party, "fang", "One Too Many")
    win(party)
    assert party.offer("p1", "spend_xp", choice="claim").reason == "A Hunter keeps 40 pieces at most."


def test_wounds_heal_one_at_a_time_the_lowest_stat_first_and_pyre_stays():
    party = with_a_dm(healing_days=2)
    hurt(party, "body", 1)
    hurt(party, "wits", 2)
    party.set(pyre=2)
    party.close()
    seen = []
    for _ in range(7):
        seen.append((party.at_home().body, party.at_home().wits))
        party.pass_days(1)
    assert seen == [(0, -2), (0, -2), (0, -1), (0, -1), (0, 0), (0, 0), (1, 0)]
    assert party.condition().marks == ["Pyre 2"]


def test_a_level_up_in_a_wounded_stat_outlasts_the_wound():
    party = with_a_dm()
    hurt(party, "body", 2)
    party.set(xp=5)
    party.act(HOST, "rest")
    party.act("p1", "level_up", choice="body")
    party.close()
    party.pass_days(30)
    assert (party.at_home().body, party.at_home().xp) == (2, 1)


def test_ash_and_a_used_bellow_stay_behind():
    party = with_a_dm()
    party.act("p1", "bellow")
    hurt(party, "wits", 2)
    hurt(party, "wits", 1)
    party.close()
    hunter = party.sit_down(referee=True).character()
    assert (hunter.wits, hunter.pyre, hunter.active, hunter.bellowed) == (-3, 1, True, False)


@pytest.mark.parametrize("ended", ["fulfilled", "gave up"])
def test_whoever_has_done_with_a_goal_may_take_one_new_one_in_the_next_hunt(ended):
    party = with_a_dm(approval=True)
    if ended == "fulfilled":
        win(party)
        party.act("p1", "spend_xp", choice="fulfil")
    else:
        party.act("p1", "relinquish")
        assert not party.offers("p1", "take_goal")
    assert f"Sigurd {ended} their Goal: Glory." in party.close()
    party.sit_down(referee=True).act("p1", "take_goal", goal="Love")
    assert not party.offers("p1", "take_goal")
    party.close()
    hunter = party.at_home()
    assert (hunter.goal, hunter.relinquished, hunter.seeks_goal) == ("Love", False, False)
    assert hunter.banked == (ended == "gave up")


def test_the_dead_and_those_who_live_on_consumed_hunt_no_more():
    party = with_a_dm(2)
    party.set("p1", pyre=4)
    party.set("p2", pyre=4)
    party.act(HOST, "end_hunt", ending="defeat")
    party.act("p1", "choose_fate", fate="dead")
    party.act("p2", "choose_fate", fate="alive")
    assert party.close() == [
        "Fafnir defeated Sigurd and Vanda.",
        "Sigurd died in the fire.",
        "Vanda went on to bring desolation, consumed.",
    ]
    assert party.at_home("p1").is_dead
    assert "was consumed" in party.condition("p2").why_unfit
    party.correct("p2", pyre=3)
    assert party.sit_down().character("p2").in_hunt


def test_one_consumed_when_the_table_closed_meets_the_fire_in_the_next_hunt():
    party = with_a_dm(consumed_at_once=False)
    party.set(pyre=4)
    party.close()
    party.sit_down(referee=True)
    win(party)
    assert party.offers("p1", "choose_fate")


def test_the_autopilot_brings_every_dragon_before_any_comes_twice():
    party, met = Party("why-dragon", 1), []
    for _ in range(len(READY_MADE.dragons) + len(READY_MADE.strangers) + 1):
        met.append(party.sit_down().state.dragon.name)
        party.set(rolls=1)
        party.close()
    assert sorted(met[:-1]) == sorted(one.name for one in (*READY_MADE.dragons, *READY_MADE.strangers))
    assert met[-1] == met[0]


def test_a_dm_chooses_the_dragon_and_is_told_which_have_been_met():
    party = Party("why-dragon", 1).sit_down(referee=True, scenario={"dragon": "Mother Tallow"})
    win(party)
    party.close()
    assert party.sit_down(referee=True).state.dragon is None
    offer = party.offer(HOST, "choose_dragon")
    assert (offer.defaults["name"], offer.choices["name"][0].label) == (
        "Maerrow",
        "Mother Tallow (met before)",
    )


def test_each_die_counts_once_for_whoever_rolled_it():
    party = with_a_dm(2)
    party.act("p1", "face_fury", dice=[1, 2], stat="body")
    party.act("p1", "stoke", dice=[3], die=0)
    party.act("p2", "jump", dice=[4, 5])
    rolled = [
        (one.roller, die.face)
        for event in party.events
        for one in event.sums
        if one.roller
        for die in one.dice
    ]
    sigurd, vanda = party.lent.values()
    assert rolled == [(sigurd, 1), (sigurd, 2), (sigurd, 3), (vanda, 4), (vanda, 5)]
