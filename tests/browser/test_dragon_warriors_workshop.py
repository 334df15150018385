"""The Dragon Warriors editor, and its packs at the table."""

import io
import itertools
import random

from PIL import Image
from playwright.sync_api import expect

from tests.support.packs import new_pack
from tests.support.server import seeded_server

GAME = "dragon-warriors"

_BOXES = """(graph) => [...graph.querySelectorAll(".scene-node, .line-label, .ending")]
  .map((one) => one.getBoundingClientRect().toJSON())"""


def picture():
    """A dusk, dark below and amber above."""
    shade, file = Image.linear_gradient("L").resize((640, 300)), io.BytesIO()
    Image.composite(*(Image.new("RGB", shade.size, ink) for ink in ("#1c2440", "#d98a3d")), shade).save(
        file, "PNG"
    )
    return {"name": "dusk.png", "mimeType": "image/png", "buffer": file.getvalue()}


def adventure(server, *scenes, **fields):
    return new_pack(server, GAME).write(adventures=[{"title": "The Mill", "scenes": scenes}], **fields)


def without_forecasts(screen):
    """Each plays hundreds of games, and is run again at every change."""
    screen.page.route("**/simulations", lambda route: route.abort())
    return screen


def play_a_few_games(route):
    route.continue_(post_data=route.request.post_data_json | {"runs": 10})


def scenes_of(writer):
    return {scene["title"]: scene for scene in writer.draft["adventures"][0]["scenes"]}


def node(screen, title):
    return screen.page.locator(".scene-node", has_text=title)


def open_scene(screen, title):
    node(screen, title).click()
    expect(screen.page.get_by_label("The scene’s title")).to_have_value(title)


def write_scene(screen, title, text):
    """In a scene that has just been added, whose title is ready to be typed over."""
    expect(screen.page.get_by_label("The scene’s title")).to_be_focused()
    screen.page.keyboard.type(title)
    screen.fill("Read aloud", text)


def write_card(screen, name):
    expect(screen.page.get_by_label("Name", exact=True)).to_be_focused()
    screen.page.keyboard.type(name)


def pick(screen, label, option, nth=0):
    screen.page.get_by_label(label, exact=True).nth(nth).select_option(label=option)


def write_the_drowned_mill(dee):
    page = dee.page
    dee.fill("The adventure’s title", "The Drowned Mill")
    dee.fill("Hook", "The wheel turns at night, though the race has been dry since spring.")
    dee.fill("The scene’s title", "The miller’s cart")
    dee.fill("Read aloud", "A cart lies on its side in the lane. Something glints among the burst sacks.")
    page.get_by_label("Add a picture", exact=True).set_input_files(picture())
    expect(page.locator(".scene-art img")).to_be_visible()
    dee.tap("Remove the fight")
    dee.tap("Add treasure")
    dee.fill("Coin", "40")
    dee.tap("Add an item")
    dee.tap("Write a new item")
    write_card(dee, "Sluice key")
    dee.tap("Key")
    dee.fill("Description", "Green with weed, and still wet.")
    dee.saved().look("warriors-editor-item")
    dee.tap("The miller’s cart")
    dee.tap("Add a spell")
    dee.tap("Write a new spell")
    write_card(dee, "Millstone")
    dee.fill("Wounds for", "7")
    expect(page.locator(".tile")).to_contain_text("Wounds for 7, ignoring armour")
    dee.look("warriors-editor-spell")
    dee.tap("The miller’s cart")

    dee.tap("Add a fork")
    dee.fill("Choice 1", "Unlock the sluice")
    dee.fill("Choice 2", "Climb the wheel")
    page.get_by_text("Open to anyone, and free").first.click()
    pick(dee, "Needs", "Sluice key")
    dee.tap("Open New scene 2")
    write_scene(dee, "The wheel", "The paddles are slick, and they do not stop for you.")
    dee.tap("Add hazard")
    dee.tap("Add the next scene")
    write_scene(dee, "The grinding floor", "Flour hangs in the air. Shapes stand up out of it.")
    dee.tap("Add fight")
    dee.tap("Write a new foe")
    write_card(dee, "Flour ghost")
    dee.fill("HP", "3")
    page.get_by_label("Add a picture", exact=True).set_input_files(picture())
    expect(page.locator(".tile img")).to_be_visible()
    dee.look("warriors-editor-foe")
    dee.tap("The grinding floor")
    dee.tap("Raise the number of Flour ghost")
    dee.tap("Add the next scene")
    write_scene(dee, "The miller’s thanks", "He climbs out of the hopper, white to the eyes.")

    open_scene(dee, "New scene")
    dee.fill("The scene’s title", "The dry race")
    pick(dee, "Then", "The grinding floor")
    open_scene(dee, "The wheel")
    pick(dee, "On failure", "A new scene…")
    write_scene(dee, "The millpond", "It is deeper than it looked.")
    pick(dee, "Then", "The miller’s cart")
    open_scene(dee, "The grinding floor")
    dee.saved().page.route("**/simulations", play_a_few_games)
    page.reload()
    for forecast in ("This fight", "Start to end"):
        expect(page.get_by_label(f"Forecast: {forecast}")).to_contain_text("party wins")
    expect(page.locator(".scene-node")).to_have_count(6)
    expect(page.locator(".remark-count")).to_have_count(0)
    dee.look("warriors-editor-fight")
    without_forecasts(dee)


def play_to_the_end(screen):
    """By the likely offer at each step."""
    table = screen.page.locator(".table")
    likely = screen.page.locator(".play .offer:is(.primary, .urged)[aria-disabled=false]:visible")
    ended = screen.page.get_by_role("link", name="Read the chronicle")
    for _ in range(200):
        expect(likely.or_(ended).first).to_be_visible()
        if ended.count() or screen.page.get_by_role("heading", name="Victory").count():
            return
        seq = int(table.get_attribute("data-seq"))
        likely.first.click()
        screen.shows(seq + 1)
    raise AssertionError("The adventure did not end in 200 taps.")


def test_an_adventure_is_written_tried_solo_and_run_by_another_host_on_another_server(
    laptop, phone, tmp_path
):
    dee = without_forecasts(laptop())
    dee.page.goto(f"{dee.url}/#/workshop")
    dee.tap("Dragon Warriors")
    dee.fill("Pack’s title", "Mill Tales")
    dee.tap("Start afresh")
    dee.saved().look("warriors-editor-new")
    write_the_drowned_mill(dee)

    dee.tap("Play it solo")
    dee.seated().take("claim", "Ysolde")
    dee.take("begin", "The Drowned Mill")
    dee.page.locator(".found .tile", has_text="Millstone").get_by_role("button", name="Take it").click()
    dee.take("learn_spell")
    expect(dee.page.get_by_label("Ysolde’s belongings")).to_contain_text("Level 1 spell")
    dee.look("warriors-fork-solo")
    dee.take("choose_way", "Unlock the sluice")
    play_to_the_end(dee)
    expect(dee.page.get_by_role("heading", name="Victory")).to_be_visible()

    dee.page.go_back()
    dee.tap("Share")
    dee.tap("Its file")
    with dee.page.expect_download() as download:
        dee.tap("Download the file")

    with seeded_server(tmp_path / "other.db") as other:
        eve = without_forecasts(phone(url=other.url))
        eve.page.goto(f"{other.url}/#/workshop")
        eve.page.get_by_label("Open a pack’s file").set_input_files(download.value.path())
        expect(eve.page.locator(".scene-node")).to_have_count(6)
        eve.page.locator(".scene-art").scroll_into_view_if_needed()
        expect(eve.page.locator(".scene-art img")).to_be_visible()
        eve.tap("Run it for a group")
        eve.tap("Start the table")
        eve.seated().take("begin", "The Drowned Mill")
        eve.take("play_scene")
        expect(eve.offer("choose_way", "Unlock the sluice")).to_contain_text("Leads to The dry race")
        eve.take("choose_way", "Unlock the sluice")
        expect(eve.page.get_by_role("heading", name="The dry race").first).to_be_visible()


def test_renaming_and_removing_keep_whatever_refers_to_it_right(laptop, server):
    writer = adventure(
        server,
        {
            "title": "Gate",
            "foes": ["Rat", "Rat king"],
            "treasure": {"items": ["Bone key"]},
            "on_failure": "Hall",
        },
        {
            "title": "Hall",
            "choices": [
                {"label": "Down", "to": "Gate house", "needs": "Bone key"},
                {"label": "Up", "to": "Roof"},
            ],
        },
        {"title": "Gate house"},
        {"title": "Roof"},
        foes=[{"name": name, "hp": 2, "attack": 9, "defence": 1} for name in ("Rat king", "Rat")],
        items=[{"name": "Bone key", "kind": "key"}],
    )
    dee = without_forecasts(laptop()).edit_pack(writer)

    def retype(label, letters, text):
        """Letter by letter, so that it passes through another's name."""
        box = dee.page.get_by_label(label, exact=True)
        box.click()
        box.press("End")
        for _ in range(letters):
            box.press("Backspace")
        expect(dee.page.get_by_text("That name is taken")).to_be_visible()
        box.press_sequentially(text)

    open_scene(dee, "Gate house")
    retype("The scene’s title", 6, "way")
    dee.tap("Foes")
    retype("Name", 5, " queen")
    dee.saved()
    scenes = scenes_of(writer)
    assert scenes["Gate"]["foes"] == ["Rat", "Rat queen"]
    assert scenes["Hall"]["choices"][0]["to"] == "Gateway"

    dee.tap("Remove Rat queen")
    dee.tap("Items")
    dee.tap("Remove Bone key")
    dee.tap("Adventures")
    dee.tap("Remove this scene")
    dee.saved()
    scenes = scenes_of(writer)
    assert (scenes["Gate"]["foes"], scenes["Gate"]["treasure"]["items"]) == (["Rat"], [])
    assert [(way["to"], way["needs"]) for way in scenes["Hall"]["choices"]] == [("Roof", ""), ("Roof", "")]
    assert writer.findings() == writer.findings("warning") == {}

    dee.tap("Undo")
    expect(node(dee, "Gateway")).to_be_visible()


def test_the_graph_names_what_is_wrong_and_is_walked_by_keyboard(phone, server):
    writer = adventure(
        server,
        {
            "title": "Gate",
            "choices": [
                {"label": "Pay the porter", "to": "Toll"},
                {"label": "Squeeze through the drain", "to": "Maze"},
            ],
        },
        {"title": "Toll", "choices": [{"label": "Pay again", "to": "Keep", "coin": 5}]},
        {"title": "Maze", "next": "Maze"},
        {"title": "Attic", "ending": "defeat"},
        {"title": "Keep", "task": "looks", "on_failure": "Gate"},
    )
    dee = without_forecasts(phone()).edit_pack(writer)
    for title, flag in {"Toll": "Dead end", "Maze": "No way out", "Attic": "Unreachable"}.items():
        expect(node(dee, title)).to_contain_text(flag)
    node(dee, "Keep").scroll_into_view_if_needed()
    dee.look("warriors-editor-graph")
    node(dee, "Gate").focus()
    for key in ("End", "Enter"):
        dee.page.keyboard.press(key)
    expect(dee.page.get_by_label("The scene’s title")).to_have_value("Keep")
    dee.look("warriors-editor-phone")
    dee.tap("Party")
    dee.tap("Copy a ready-made adventurer")
    dee.tap("Hrolf")
    # A Barbarian's 13, and 2 for a Strength of 17.
    expect(dee.page.get_by_label("HP", exact=True)).to_have_attribute("placeholder", "15")
    dee.page.locator(".tile").scroll_into_view_if_needed()
    dee.look("warriors-editor-adventurer")


def test_nothing_overlaps_in_a_graph_of_a_hundred_scenes(laptop, server):
    rng = random.Random(1)

    def scene(at):
        near = [f"Room {min(99, max(0, at + rng.choice([-4, 2, 3, 5])))}" for _ in range(rng.randrange(3))]
        ways = [{"label": f"To {to}", "to": to} for to in [f"Room {at + 1}", *near]]
        return {"title": f"Room {at}", "choices": ways if near and at < 99 else []}

    dee = without_forecasts(laptop()).edit_pack(adventure(server, *map(scene, range(100))))
    expect(dee.page.locator(".scene-node")).to_have_count(100)
    expect(dee.page.get_by_text("no room for another scene").first).to_be_visible()
    for one, other in itertools.combinations(dee.page.locator(".scene-graph").evaluate(_BOXES), 2):
        is_beside = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert is_beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]
    open_scene(dee, "Room 57")
    dee.look("warriors-editor-hundred")


def test_players_on_phones_share_treasure_hand_it_over_and_vote_at_a_fork(laptop, phone, server):
    ways = [
        {"label": "Pay the ferryman", "to": "Far bank", "coin": 500},
        {"label": "Unlock the boathouse", "to": "Far bank", "needs": "Iron key", "spends": True},
        {"label": "Swim", "to": "Far bank"},
    ]
    treasure = {"coin": 40, "items": ["Healing draught", "Iron key", "Keen sword"]}
    first = {
        "title": "The landing",
        "text": "A chest lies open in the reeds.",
        "treasure": treasure,
        "choices": ways,
    }
    referee = adventure(server, first, {"title": "Far bank"}).table()
    host, ann = laptop().sit(referee), phone().sit(referee.invite("Ann"))
    ann.take("claim", "Ysolde")
    host.take("begin", "The Mill")
    host.take("play_scene")
    draught = ann.page.locator(".found .tile", has_text="Healing draught")
    expect(draught).to_contain_text("Restores 5 HP")
    ann.look("warriors-found")
    host.look("warriors-found-host")
    draught.get_by_role("button", name="Take it").click()
    expect(draught).to_have_count(0)
    host.take("share_out")
    expect(ann.offer("choose_way", "ferryman")).to_contain_text("That costs 500 coin, and the party has 40")
    expect(ann.offer("choose_way", "boathouse")).to_contain_text("Costs Iron key")
    ann.take("choose_way", "boathouse")
    expect(host.offer("choose_way", "boathouse")).to_contain_text("Wanted by Ann")
    ann.look("warriors-fork")

    party = {one["name"]: one["id"] for one in referee.snapshot()["view"]["party"]}
    referee.act("wound", characters=[party["Ysolde"]], amount=2)
    ann.page.locator(".combatant.mine > button").click()
    expect(ann.offer("give_coin")).to_be_visible()
    ann.look("warriors-belongings")
    ann.tap("Healing draught")
    expect(ann.offer("use_item")).to_be_visible()
    ann.look("warriors-item")
    ann.take("drop_item")
    ann.close_dialog()
    ann.page.get_by_label("Dropped").get_by_role("button", name="Take it").click()
    ann.page.get_by_label("Ysolde’s belongings").get_by_role("button", name="Healing draught").click()
    ann.take("give_item")
    ann.tap("Hrolf")
    ann.tap("Hand over")
    expect(host.entries("Healing draught passes from Ysolde to Hrolf")).to_have_count(1)

    host.page.get_by_text("Coin, items and spells").click()
    host.take("write_item")
    host.fill("Name", "Eel hook")
    host.tap("Weapon")
    expect(host.page.get_by_label("Damage", exact=True)).to_be_visible()
    expect(host.page.get_by_label("Uses", exact=True)).to_have_count(0)
    host.tap("Give it")
    expect(ann.page.locator(".found .tile", has_text="Eel hook")).to_contain_text("d8, 4")


def test_a_delve_is_written_and_a_renamed_foe_stays_in_its_place(laptop, server):
    deck = {"title": "Down", "depth": 1, "places": [{"title": "Cellar", "foes": ["Rat"]}]}
    writer = new_pack(server, GAME).write(
        delves=[deck], foes=[{"name": "Rat", "hp": 2, "attack": 9, "defence": 1}]
    )
    dee = without_forecasts(laptop()).edit_pack(writer)
    dee.tap("Foes")
    dee.page.get_by_label("Name", exact=True).fill("Vole")
    dee.tap("Delves")
    expect(dee.page.locator(".scene-page .slip")).to_contain_text("Vole")
    dee.tap("Add an approach")
    dee.page.get_by_text("Gives: nothing").click()
    dee.page.get_by_label("Gives a clue").check()
    expect(dee.page.get_by_text("Gives: a clue")).to_be_visible()
    dee.look("warriors-delve-editor")
    dee.tap("Copy a ready-made place")
    dee.tap("The weighing room")
    expect(dee.page.locator(".delve-way")).to_have_count(4)
    dee.look("warriors-delve-copied")


def test_a_number_past_its_bound_says_so(phone, server):
    writer = new_pack(server, GAME).write(foes=[{"name": "Eel", "hp": 9, "attack": 12, "defence": 3}])
    dee = without_forecasts(phone()).edit_pack(writer)
    dee.tap("Foes")
    hp = dee.page.locator(".stat input").first
    hp.fill("999999")
    hp.blur()
    expect(hp).to_have_value("200")
    expect(dee.page.get_by_text("The most is 200.")).to_be_visible()
    dee.page.get_by_text("The most is 200.").scroll_into_view_if_needed()
    dee.look("warriors-bound")
    hp.fill("20")
    expect(dee.page.get_by_text("The most is")).to_have_count(0)
