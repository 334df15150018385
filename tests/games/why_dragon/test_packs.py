import random
import tomllib
from pathlib import Path

import msgspec
import pytest

from tests.support.games import HOST, WATCHER
from wyrmtable.engine.schema.reading import read
from wyrmtable.errors import Illegal, Malformed
from wyrmtable.formats.packs.review import review
from wyrmtable.formats.scenarios import example
from wyrmtable.games.why_dragon.game import GAME
from wyrmtable.games.why_dragon.pack import HuntPack
from wyrmtable.games.why_dragon.rules.dragon import spring_fang
from wyrmtable.games.why_dragon.scenario import Scenario

MILL = tomllib.loads(Path(__file__).with_name("pack.toml").read_text("utf-8"))
del MILL["format"], MILL["game"]
FACE, HIDE, TOLL = "a" * 32, "b" * 32, "c" * 32


def bare(*cards, **more):
    """A Dragon whose Barriers are all Known, and have only names and kinds."""
    barriers = [{"name": name, "kind": kind} for name, kind in cards]
    return {
        "dragons": [{"name": "Grist", "known": [name for name, _ in cards]}],
        "barriers": barriers,
        **more,
    }


def sound(**more):
    return bare(("Hide", "scale"), ("Breath", "fang"), ("Blight", "curse"), **more)


def remarks(pack):
    found = review(GAME, msgspec.to_builtins(pack), ()).findings
    return {one.path: (one.level, one.text) for one in found if one.level != "figure"}


def names(hunt, secret):
    return sorted(barrier.name for barrier in hunt.state.barriers if barrier.secret == secret)


def played_alone(table, pack, seed, steps=120):
    hunt, rng = table(solo=True, players=1, pack=pack, seed=seed), random.Random(seed)
    hunt.act("p1", "take_hunter", dice=None)
    for _ in range(steps):
        likely = [offer for offer in hunt.offers("p1") if offer.enabled and offer.likely]
        if not likely:
            break
        offer = rng.choice(likely)
        assert offer.label.strip()
        hunt.send("p1", offer.action, offer.defaults, dice=None)
    return hunt


@pytest.mark.parametrize(
    "pack", [GAME.packs.new(), GAME.packs.ready_made, MILL], ids=["new", "ready", "mill"]
)
def test_the_packs_that_we_wrote_have_nothing_to_mend(pack):
    assert remarks(pack) == {}


def test_a_table_begins_with_the_first_dragon_and_players_learn_no_more(table):
    hunt = table(pack=MILL)
    assert names(hunt, secret=False) == ["Flour-Dust Breath", "Millstone Hide"]
    assert names(hunt, secret=True) == ["Hushed Last Harvest", "Hushed Toll"]
    assert b"Hushed" not in hunt.received("p1") + hunt.received(WATCHER)
    assert hunt.view(HOST).dm.opening == "The wheel stops, and Old Grist looks out through it."


def test_a_long_game_adds_its_barriers_face_down(table):
    assert "Hushed Weir" in names(table(pack=MILL, scenario={"length": "long"}), secret=True)


def test_asking_for_a_dragon_that_the_pack_lacks_names_none_of_the_others(table):
    with pytest.raises(Malformed) as refusal:
        table(pack=MILL, scenario={"dragon": "Pike"})
    assert "Hushed" not in str(refusal.value)


def test_art_and_cues_are_shown_to_players_only_as_far_as_the_card_is(table):
    pack = {
        "dragons": [{"name": "Grist", "portrait": FACE, "known": ["Hide"], "secret": ["Toll"]}],
        "barriers": [
            {"name": "Hide", "kind": "scale", "image": HIDE, "taken": "{hunter} lifts {barrier}."},
            {"name": "Toll", "kind": "fang", "image": TOLL},
        ],
    }
    hunt = table(pack=pack)
    assert hunt.view("p1").dragon_image == FACE
    assert [(card.image, card.cues) for card in hunt.view("p1").barriers] == [(HIDE, []), ("", [])]
    assert TOLL.encode() not in hunt.received("p1")
    assert [cue.text for cue in hunt.view(HOST).barriers[0].cues] == ["A Hunter lifts Hide."]
    hunt.dm("mark_barrier", barrier=hunt.state.barriers[1].id, mark="unveil")
    assert [card.image for card in hunt.view("p1").barriers] == [HIDE, TOLL]


def test_the_dm_brings_on_another_dragon_and_a_chosen_barrier(table):
    hunt = table(pack=MILL)
    hunt.dm("choose_dragon", name="Hushed Pike", dice=None)
    assert names(hunt, secret=False) == ["Coat of Candles", "Hushed Weir"]
    hunt.dm("choose_barrier", name="Hushed Toll", secret=True)
    assert names(hunt, secret=True) == ["Hushed Hook", "Hushed Toll"]
    assert b"Hushed Toll" not in hunt.received("p1")
    with pytest.raises(Illegal, match="left in the deck"):
        hunt.dm("choose_barrier", name="Hushed Toll")


def test_the_packs_own_cards_are_drawn_before_the_ready_made(table):
    hunt = table(pack=MILL)
    for _ in range(2):
        hunt.dm("draw_barrier", kind="fang", dice=None)
    own, spare = (barrier.name for barrier in hunt.state.barriers[-2:])
    assert own == "Hushed Hook"
    assert GAME.packs.ready_made.cards[spare].kind == "fang"


@pytest.mark.parametrize("seed", range(3))
def test_a_deck_of_one_card_is_dealt_with_ready_made_ones(table, seed):
    hunt = table(pack={"barriers": [{"name": "Hide", "kind": "scale"}]}, seed=seed)
    assert "Hide" in [barrier.name for barrier in hunt.state.barriers]
    assert 3 <= len(hunt.state.barriers) <= 5


def test_the_dm_goes_to_a_prepared_place_and_poses_its_peril(table):
    hunt = table(pack=MILL)
    sigurd = hunt.hunter()
    hunt.dm("go_to_place", place="The Millpond")
    hunt.dm("pose_peril", place="The Millpond", peril=0, hunter=sigurd.id)
    assert hunt.story("p1").endswith(
        "The Millpond\nThe water is as warm as soup where Old Grist has lain.\n"
        "The wheel catches Sigurd by the belt."
    )
    hunt.dm("frame_scene", place="The loft")
    with pytest.raises(Illegal, match="left that place"):
        hunt.dm("pose_peril", place="The Millpond", peril=0, hunter=sigurd.id)


def test_players_take_the_packs_hunters_with_their_portraits(table):
    hunt = table(pack=MILL | {"hunters": [MILL["hunters"][0] | {"portrait": FACE}]})
    assert [(one.name, one.portrait) for one in hunt.view("p1").creation.ready_made] == [("Jenet", FACE)]
    hunt.act("p1", "take_hunter")
    assert list(hunt.state.portraits.values()) == [FACE]


def test_a_simulated_party_is_made_up_with_ready_made_hunters(table):
    hunt = table(pack=MILL, scenario={"as_simulated": True, "party_size": 7})
    assert len(hunt.state.hunters) == 7
    assert {hunter.name for hunter in hunt.state.hunters[:2]} == {"Jenet", "Fáfa"}


@pytest.mark.parametrize("seed", range(4))
def test_names_and_kinds_alone_make_a_whole_solo_game(table, seed):
    pack = sound(places=[{"name": "rest"}], lines={"clean": [" "]})
    hunt = played_alone(table, pack, seed)
    assert hunt.state.scene > 1 or not hunt.state.hunting
    assert [event.text for event in hunt.events if not event.text.strip() or "{" in event.text] == []


def test_one_place_with_one_peril_does_not_repeat_it(table):
    story = played_alone(table, MILL, seed=1, steps=30).story("p1")
    assert story.count("The wheel catches Jenet") == story.count("Sacks burst all round Jenet") == 1


def test_the_autopilot_springs_no_fang_that_is_another_dragons(table):
    hunt = table(pack=MILL)
    hunt.amend(lambda game, play: spring_fang(play), dice=None)
    assert hunt.state.barriers[-1].name in GAME.packs.ready_made.cards


def test_stray_braces_are_told_as_they_were_typed(table):
    pack = bare(("{hunter} {0}", "scale"))
    pack["dragons"][0] |= {"name": "{place}", "intro": "{ {dragon} } {0.__class__} {Dragon} {oops}"}
    assert "{ {place} } {0.__class__} {place} {oops}" in played_alone(table, pack, seed=0).story("p1")


def test_a_barrier_with_a_ready_made_name_has_none_of_its_words(table):
    hunt = table(pack=bare(("Coat of Candles", "scale")))
    sigurd = hunt.hunter()
    hunt.dm("give_barrier", hunter=sigurd.id)
    assert hunt.state.barriers[0].text == ""
    assert sigurd.offer("burn").hint == "Shield yourself as the Dragon did"


@pytest.mark.parametrize(
    ("change", "path", "level", "words"),
    [
        ({"secret": ["Hyde"]}, ("secret", 0), "mistake", "No Barrier is called “Hyde”"),
        ({"long_game": ["Hide"]}, ("long_game", 0), "mistake", "has Hide already"),
        ({"known": ["Hide"]}, ("known",), "warning", "3 to 5"),
        ({"known": ["Breath", "Blight", "Wick Tongue"]}, ("known",), "warning", "no Scale"),
        ({"secret": ["Wick Tongue"], "look": "A wick tongue."}, ("look",), "warning", "is a Secret"),
        ({"death": "{hunetr} wins."}, ("death",), "warning", "{hunter}, {dragon} and {place}"),
        ({"intro": "{hunter} waits."}, ("intro",), "warning", "stands for nothing"),
        ({"death": "{hunter wins."}, ("death",), "warning", "brace"),
        ({"look": "{dragon} is big."}, ("look",), "warning", "will not be filled in"),
    ],
)
def test_a_doubt_about_a_dragon_is_shown_at_its_field(change, path, level, words):
    pack = sound()
    pack["dragons"][0] |= change
    [(at, (found, text))] = remarks(pack).items()
    assert (at, found) == (("dragons", 0, *path), level)
    assert words in text


def test_namesakes_and_illegal_spreads_are_mistakes():
    pack = sound(hunters=[MILL["hunters"][0] | {"wits": 2}])
    pack["barriers"].append({"name": "hide", "kind": "fang"})
    assert set(remarks(pack)) == {("barriers", 3, "name"), ("hunters", 0, "soul")}


def test_an_improvised_hunt_is_kept_as_it_began(hunt):
    hunt.dm("name_dragon", name="Grist", look="Floury.", image=FACE)
    hunt.dm("add_barrier", kind="scale", name="Hide", image=HIDE)
    hunt.barrier("fang", "Hide")
    hunt.dm("mark_barrier", barrier=hunt.barrier("curse", "Blight", secret=True), mark="destroy")
    hunt.hunter(body=3, wits=0, soul=1)
    hunt.dm("hurt", stat="wits")
    pack = GAME.packs.from_table(hunt.look(HOST))
    [dragon], [sigurd] = pack.dragons, pack.hunters
    assert (dragon.name, dragon.look, dragon.portrait) == ("Grist", "Floury.", FACE)
    assert (dragon.known, dragon.secret, pack.barriers[0].image) == (["Hide", "Hide 2"], ["Blight"], HIDE)
    assert sigurd.body == 2
    assert review(GAME, msgspec.to_builtins(pack), {FACE, HIDE}).mistakes == []


def test_a_scenario_becomes_a_pack_that_lays_out_the_same_table(table):
    keys = tomllib.loads(example(GAME))
    keys = {key: keys[key] for key in ("dragon", "hunters", "barriers")}
    pack = GAME.packs.from_scenario(read(Scenario, keys, "The scenario"))
    assert isinstance(pack, HuntPack)
    assert pack.layout == {}
    assert table(pack=pack).state == table(scenario=keys).state


@pytest.mark.parametrize("scenario", [None, Scenario()])
def test_a_campaign_goes_on_to_the_packs_next_dragon(table, scenario):
    hunt, met = table(pack=MILL), []
    for _ in range(4):
        hunt.state = GAME.state_type(rulings=GAME.rulings())
        hunt.amend(lambda game, play: game.lending.lay_out(play, [], scenario, {"dragons": met}), dice=None)
        met.append(hunt.state.dragon_name)
    assert met == ["Old Grist", "Hushed Pike", "Hushed Stranger", "Old Grist"]
