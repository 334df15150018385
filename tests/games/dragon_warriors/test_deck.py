"""Where the 52 cards are, whoever turns them and whatever is rewound."""

import random
from fractions import Fraction
from itertools import permutations, product

import pytest

import wyrmtable
from tests.support.games import HOST, WATCHER
from tests.support.random_play import meddle, random_bench, take_an_offer
from wyrmtable.chance import DECK
from wyrmtable.errors import Malformed


def check_all_52(state):
    holders = {one.id for one in state.party} | set(state.looks)
    for deck in state.decks.values():
        assert sorted([*deck.cards, *deck.discards, *deck.face_down, *deck.held]) == sorted(DECK)
        assert all(card[0] == "K" and holder in holders for card, holder in deck.held.items())


@pytest.mark.parametrize("seed", range(4))
def test_all_52_cards_are_accounted_for_under_any_rulings_and_meddling(seed):
    bench, rng = random_bench("dragon-warriors", seed + 2)
    for _ in range(120):
        (meddle if rng.random() < 0.1 else take_an_offer)(bench, rng)
        check_all_52(bench.state)


@pytest.mark.parametrize("seed", range(3))
def test_all_52_cards_are_accounted_for_through_rewinds_and_reshuffles(seed):
    table, rng = (
        wyrmtable.start("dragon-warriors", quickstart=True, edition=2, seed=seed),
        random.Random(seed),
    )
    host = table.owner
    decks = {host.act("begin", adventure="own"): host.view()["deck"]}
    for step in range(1, 100):
        offers = [offer for offer in host.offers() if offer["enabled"]]
        answers = [offer for offer in offers if offer["action"] in ("draw", "redraw", "let_stand")]
        if step % 20 == 0:
            back = rng.choice(list(decks)[-8:-3])
            seq = host.act("rewind", seq=back)
            assert host.view()["deck"] == decks[back]
            decks = {at: deck for at, deck in decks.items() if at <= back}
        elif answers:
            seq = host.act(rng.choice(answers))
        else:
            ask = next(offer for offer in offers if offer["action"] == "ask_draw")
            seq = host.act(ask, secret=rng.random() < 0.3)
        deck = decks[seq] = host.view()["deck"]
        assert sorted(deck["unseen"] + deck["discards"] + deck["held"] + deck["face_down"]) == sorted(DECK)
        assert sorted(king for one in host.view()["party"] for king in one["kings"]) == deck["held"]
    assert any("has run out" in line["text"] for line in host.log())


@pytest.mark.parametrize("secret", [False, True])
def test_a_real_card_is_accepted_once_even_if_the_table_has_dealt_it(party, secret):
    table = party("plain")
    table.act(HOST, "write_foe")
    table.act(HOST, "ask_draw", characters=[table.foe.id], secret=secret, dice=["KH", "2D"])
    table.act(HOST, "ask_draw")
    table.act("p1", "draw", entered=["KH", "2D"])
    assert (table.verdict, list(table.deck.held), table.deck.discards) == ("Success", ["KH"], ["2D"])
    check_all_52(table.state)
    table.act(HOST, "ask_draw")
    with pytest.raises(Malformed, match="drawn already"):
        table.act("p1", "draw", entered=["2D"])
    table.act(HOST, "shuffle")
    table.act("p1", "draw", entered=["2D"])


def test_a_real_king_that_the_table_dealt_to_a_friend_is_set_aside(party):
    table = party("plain", "plain")
    table.draw("KH", "2D", player=2)
    table.act(HOST, "ask_draw", characters=["adventurer-1"])
    with pytest.raises(Malformed, match="in Hero 2’s hand"):
        table.act("p1", "draw", entered=["KH", "3D"])


def leave(table, *cards):
    table.deck.cards, table.deck.discards = list(cards), [card for card in DECK if card not in cards]


@pytest.mark.parametrize("left", [(), ("KH",), ("2D",), ("KH", "2D", "9C")])
def test_secret_draws_that_use_up_the_deck_show_players_no_shuffle(party, left):
    table = party("plain")
    leave(table, *left)
    before = table.received("p1"), table.received(WATCHER)
    for _ in range(6):
        table.act(HOST, "ask_draw", secret=True, dice=None)
    assert (table.received("p1"), table.received(WATCHER)) == before
    check_all_52(table.state)


def test_the_last_card_that_players_count_on_comes_even_if_it_was_drawn_in_secret(party):
    table = party("plain")
    leave(table, "2D")
    table.act(HOST, "ask_draw", secret=True, dice=["2D"])
    table.draw("2D")
    assert len(table.view("p1").deck.discards) == 52


def outcome(ours, theirs, lead):
    def margin(card, score):
        pips = {"A": "1"}.get(card[:-1], card[:-1])
        return {"Q": 99, "J": -99}.get(pips) or score - int(pips) - 10 * (card[-1] in "SC")

    ahead = margin(ours, 10 + lead) - margin(theirs, 10)
    return 0 if ahead > 0 else 1 if ahead == 0 else 2


@pytest.mark.parametrize("shared", [True, False])
def test_the_host_is_told_an_opposed_draws_odds_for_the_cards_that_are_left(party, shared):
    table, left = (
        party("plain", personal_decks=not shared),
        ["QH", "QS", "JD", "AH", "4D", "10H", "AS", "10C"],
    )
    leave(table, "KH", *left)
    fresh = [card for card in DECK if card[0] != "K"]
    pairs = list(permutations(left, 2) if shared else product(fresh, left))
    decks = ("shared" if shared else "adventurer-1", "shared")
    (by_lead,) = [one.by_lead for one in table.view(HOST).forecast.opposed if one.decks == decks]
    for lead in range(-20, 21):
        results = [outcome(*pair, lead) for pair in pairs]
        assert by_lead[lead + 20] == tuple(str(Fraction(results.count(n), len(pairs))) for n in range(3))
    assert table.view("p1").forecast is None


def test_fatigue_and_the_breath_are_counted_in_the_cards_that_are_left(party):
    table = party("mystic").fight()
    table.set(table.foe.id, breath_speed=13)
    table.set(evasion=3)
    leave(table, "KH", "QH", "JD", "10H", "2S", "3S", "4S")
    # At rank 1, a level 1 spell needs 13 or less, and the fire needs 13 - 3.
    levels = table.offer("p1", "improvise").choices["level"]
    assert [level.hint for level in levels[:2]] == [
        "2 of 6 cards (33%)",
        "3 of 6 cards (50%)",
    ]
    assert any("on 2 of 6 cards" in offer.price for offer in table.offers("p1", "cast"))
    table.act("p1", "hold_back")
    assert "Hero 1 on 2 of 6 cards (33%)" in table.offer(HOST, "breathe").hint
