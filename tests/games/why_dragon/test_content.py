import re
from collections import Counter
from string import Formatter

import pytest
from msgspec.structs import asdict, astuple

from wyrmtable.games.why_dragon.content import READY_MADE

GOALS = ["Glory", "Greed", "Knowledge", "Love", "Oath", "Power", "Vengeance"]
SPREADS = [(2, 0, -1), (1, 1, -1), (1, 0, 0), (2, 1, -2)]
FEWEST_LINES = {
    14: "loss shadow",
    12: "clean opening pressed",
    10: "scraped hurt_body hurt_wits hurt_soul threaten",
    8: "fall_back bargain rest catches_fire fang_again cracked forced",
    6: "unveil capture freed separate reveal soar obeys search kill rallied resisted",
    5: "bargain_refused rise consumed death praise",
    4: "turned defeat fled fulfil legend desolation life last_scene",
    3: "relinquish",
    2: "too_late",
}
BARRIERS, DRAGONS, STRANGERS = READY_MADE.cards, READY_MADE.dragon_by_name, READY_MADE.strangers
LINES = asdict(READY_MADE.lines)
CARDS = list(BARRIERS.values())
OWN_PLACES = [place for dragon in (*DRAGONS.values(), *STRANGERS) for place in dragon.places]
PERILS = (
    [peril for place in READY_MADE.places for peril in place.perils]
    + READY_MADE.perils
    + READY_MADE.temptations
    + [peril for place in OWN_PLACES for peril in place.perils]
    + [lure for tale in READY_MADE.goals for lure in tale.temptations]
)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def texts_with_their_placeholders():
    for card in CARDS:
        yield from ((text, set()) for text in (card.text, card.power, card.future, card.doom) if text)
        yield from ((text, {"hunter"}) for text in (card.threat, card.destroyed, card.taken))
    for dragon in (*DRAGONS.values(), *STRANGERS):
        yield from [(dragon.look, set()), (dragon.intro, set()), (dragon.death, {"hunter"})]
    for place in READY_MADE.places + OWN_PLACES:
        yield from [(place.text, {"dragon"}), (place.razed, {"dragon"})]
    yield from ((peril.text, {"hunter", "dragon", "place"}) for peril in PERILS)
    for key, lines in LINES.items():
        yield from ((line, set() if key == "loss" else {"hunter", "dragon", "place"}) for line in lines)


def test_the_deck_holds_48_differently_named_barriers_spread_over_kinds_and_dangers():
    assert Counter(card.kind for card in CARDS) == {"scale": 18, "fang": 17, "curse": 13}
    assert Counter(card.danger for card in CARDS) == {"body": 16, "wits": 16, "soul": 16}


def test_curses_and_only_curses_spell_a_doom():
    assert [card.name for card in CARDS if bool(card.doom) != (card.kind == "curse")] == []


@pytest.mark.parametrize("dragon", DRAGONS.values(), ids=DRAGONS)
def test_a_ready_dragon_suits_a_short_game_and_a_long_one(dragon):
    assert (len(dragon.known), len(dragon.secret)) == (3, 2)
    assert "scale" in {BARRIERS[name].kind for name in dragon.known}
    assert len(dragon.long_game) in (2, 3)
    assert BARRIERS[dragon.long_game[-1]].kind == "curse"
    for name in dragon.secret + dragon.long_game:
        assert name.lower() not in f"{dragon.look} {dragon.intro}".lower()


def test_six_ready_dragons_are_built_from_the_deck_and_share_no_card():
    names = [name for dragon in DRAGONS.values() for name in dragon.known + dragon.secret + dragon.long_game]
    assert len(DRAGONS) == 6
    assert set(names) <= set(BARRIERS)
    assert len(names) == len(set(names))


def test_ten_strangers_have_names_of_their_own():
    assert len({stranger.name for stranger in STRANGERS} - set(DRAGONS)) == 10


def test_each_goal_has_a_ready_hunter_and_every_legal_spread_is_used():
    assert sorted(hunter.goal for hunter in READY_MADE.hunters) == GOALS
    spreads = {tuple(sorted((h.body, h.wits, h.soul), reverse=True)) for h in READY_MADE.hunters}
    assert spreads == set(SPREADS)


def test_every_place_and_every_goal_has_two_perils():
    assert len({place.name for place in READY_MADE.places}) == 14
    assert {len(place.perils) for place in READY_MADE.places} == {2}
    assert Counter(lure.goal for lure in READY_MADE.temptations) == dict.fromkeys([*GOALS, ""], 2)


def test_the_autopilot_has_enough_lines_for_every_occasion():
    fewest = {key: count for count, keys in FEWEST_LINES.items() for key in keys.split()}
    assert set(LINES) == set(fewest)
    assert [key for key, count in fewest.items() if len(LINES[key]) < count] == []


def test_choices_fit_on_a_button():
    labels = [way for each in CARDS + PERILS for way in astuple(each.ways)] + [card.power for card in CARDS]
    assert [label for label in labels if not 0 < len(label) <= 45 or placeholders(label)] == []
    assert [loss for loss in LINES["loss"] if len(loss) > 70] == []


def test_texts_use_only_the_placeholders_that_will_be_filled():
    assert [text for text, allowed in texts_with_their_placeholders() if placeholders(text) - allowed] == []


def test_no_text_appears_twice():
    counts = Counter(text for text, _ in texts_with_their_placeholders())
    assert [text for text, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("dragon", [*DRAGONS.values(), *STRANGERS], ids=lambda dragon: dragon.name)
def test_every_dragon_has_a_trail_to_its_lair_an_opening_and_both_endings(dragon):
    assert [(place.lair, len(place.perils)) for place in dragon.places] == [(False, 2)] * 4 + [(True, 1)]
    assert {peril.danger for place in dragon.places for peril in place.perils} == {"body", "wits", "soul"}
    assert all((dragon.intro, dragon.death, dragon.too_late))


def test_no_two_places_share_a_name():
    names = Counter(place.name for place in READY_MADE.places + OWN_PLACES)
    assert [name for name, count in names.items() if count > 1] == []


def test_every_barrier_and_place_has_an_emblem_of_its_own():
    for things in (CARDS, READY_MADE.places + OWN_PLACES):
        assert len({thing.emblem for thing in things} - {""}) == len(things)


def test_every_goal_and_curse_has_an_epilogue():
    tales = {tale.goal: tale for tale in READY_MADE.goals}
    assert [goal for goal in GOALS if not all(astuple(tales[goal]))] == []
    assert [card.name for card in CARDS if bool(card.epilogue) != (card.kind == "curse")] == []


def test_lines_that_every_dragon_shares_give_it_no_wings():
    assert not [line for lines in LINES.values() for line in lines if re.search(r"\bwing", line)]
