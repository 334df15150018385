"""What every game's packs share in the Workshop: saving, undo, mistakes and links."""

from playwright.sync_api import expect

from tests.browser.screens import Screen
from tests.support.clients import eventually
from tests.support.packs import Writer, new_pack
from tests.support.pictures import png

LETTERS = [{"title": "A letter", "text": "Come at dusk. Tell nobody."}, {"title": "A riddle"}]


def handouts_of(screen, writer):
    screen.edit_pack(writer).tap("Handouts")
    return screen


def titles(writer):
    return [one["title"] for one in writer.draft["handouts"]]


def test_a_pack_is_started_from_the_home_page_and_played_in_one_tap(laptop):
    dee = laptop()
    dee.page.goto(f"{dee.url}/")
    dee.follow("The Workshop")
    expect(dee.button("Reign of Dragons")).to_be_visible()
    dee.look("workshop-home")
    dee.tap("Reign of Dragons")
    dee.fill("Pack’s title", "The Kingsroad")
    dee.tap("Start afresh")
    dee.tap("About")
    dee.look("workshop-about")
    dee.fill("Title on the cover", "The Low Road")
    dee.tap("Run it for a group")
    dee.fill("Your name", "Dee")
    dee.look("workshop-name")
    dee.page.get_by_label("Your name").press("Enter")
    expect(dee.seated().page.locator(".presence")).to_contain_text("Dee")
    expect(dee.page.get_by_text("The Low Road").first).to_be_visible()
    dee.page.go_back()
    expect(dee.page.get_by_label("Title on the cover")).to_have_value("The Low Road")


def test_what_is_typed_survives_a_reload_before_it_could_be_sent(laptop, server):
    writer = new_pack(server).write(handouts=LETTERS)
    dee = handouts_of(laptop(), writer)
    dee.page.route("**/draft", lambda route: route.abort())
    dee.fill("Text", "Come at dawn.")
    expect(dee.page.get_by_role("alert")).to_contain_text("Kept in this browser")
    dee.page.reload()
    expect(dee.page.get_by_label("Text", exact=True)).to_have_value("Come at dawn.")
    dee.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    dee.fill("Text", "Come at dawn. Alone.")
    expect(dee.page.get_by_role("alert")).to_contain_text("Keep this page open")
    dee.page.unroute("**/draft")
    dee.saved()
    assert writer.draft["handouts"][0]["text"] == "Come at dawn. Alone."


def test_a_save_whose_reply_is_lost_adds_nothing_twice(laptop, server):
    writer = new_pack(server)
    dee = handouts_of(laptop(), writer)
    dee.page.route("**/draft", lambda route: (route.fetch(), route.abort()), times=1)
    dee.tap("New handout")
    expect(dee.page.get_by_role("alert")).to_be_visible()
    assert titles(writer) == ["A letter"]
    dee.page.get_by_role("main").locator(".pack-shelf").get_by_label("Title").fill("A warning")
    dee.saved()
    assert titles(writer) == ["A warning"]


def test_two_tabs_keep_each_others_changes_and_undo_only_their_own(laptop, server):
    writer = new_pack(server).write(handouts=LETTERS)
    first, second = handouts_of(laptop(), writer), handouts_of(laptop(), writer)
    second.page.context.set_offline(True)
    first.fill("Text", "Come at noon. Tell nobody.")
    first.tap("New handout")
    first.saved()
    second.fill("Text", "Come at dusk. Tell everyone.")
    second.tap("A riddle")
    second.tap("Remove A riddle")
    second.page.context.set_offline(False)
    second.saved()
    assert titles(writer) == ["A letter", "A letter 2"]
    assert writer.draft["handouts"][0]["text"] == "Come at noon. Tell everyone."
    expect(first.button("A riddle")).to_have_count(0)
    first.tap("Undo")
    eventually(lambda: titles(writer) == ["A letter"])
    assert writer.draft["handouts"][0]["text"] == "Come at noon. Tell everyone."


def test_a_mistake_is_saved_shown_at_its_field_and_reached_from_the_list(phone, server):
    writer = new_pack(server).write(handouts=[LETTERS[0], {"title": " "}])
    dee = phone().edit_pack(writer)
    dee.tap("Play it solo")
    expect(dee.page.get_by_role("alert")).to_contain_text("At “handouts 2, title”: This cannot be blank.")
    dee.close_dialog()
    dee.tap("1 mistake")
    dee.tap("Handouts › ")
    field = dee.page.locator(".pack-shelf").get_by_label("Title")
    expect(field).to_be_focused()
    expect(field).to_have_accessible_description("Mistake: This cannot be blank.")
    dee.look("workshop-mistake")
    field.fill("A riddle")
    expect(dee.button("1 mistake")).to_have_count(0)


def test_a_start_that_only_a_file_could_set_can_be_cleared(phone, server):
    writer = new_pack(server, "dragon-warriors", ready_made=True)
    writer.write(layout={"scene": "A scene that was removed", "party_size": 2})
    assert list(writer.findings()) == [("layout",)]
    dee = phone().edit_pack(writer)
    dee.tap("1 mistake")
    dee.tap("How a game starts")
    expect(dee.page.get_by_text("Scene: A scene that was removed")).to_be_visible()
    dee.look("workshop-layout")
    dee.tap("Clear Scene")
    eventually(lambda: writer.draft["layout"] == {"party_size": 2})
    assert writer.findings() == {}


def test_a_link_to_play_shows_the_cover_and_starts_a_solo_game(laptop, phone, server):
    writer = new_pack(server).write(summary="Smoke over the fens.", notes="The priest lies.", author="Dee")
    dee, bryn = laptop().edit_pack(writer), phone()
    dee.tap("Share")
    bryn.page.goto(dee.page.get_by_label("Link", exact=True).input_value())
    dee.look("workshop-share")
    expect(bryn.page.get_by_text("Smoke over the fens.")).to_be_visible()
    bryn.look("workshop-play")
    bryn.tap("Play")
    assert "The priest lies." not in bryn.seated().page.content()


def test_two_tabs_in_one_long_text_keep_each_others_lines(laptop, server):
    writer = new_pack(server).write(handouts=[{"title": "A letter", "text": "One.\nTwo.\nThree."}])
    dee = handouts_of(laptop(), writer)
    dee.page.context.set_offline(True)
    dee.fill("Text", "First.\nTwo.\nThree.\nFour.")
    writer.write(handouts=[{"title": "A letter", "text": "One.\nSecond.\nThree."}])
    dee.page.context.set_offline(False)
    dee.saved()
    assert writer.draft["handouts"][0]["text"] == "First.\nSecond.\nThree.\nFour."


def test_a_tab_goes_on_saving_after_another_replaces_the_link(laptop, server):
    writer = new_pack(server)
    dee = laptop().edit_pack(writer)
    other = Screen(dee.page.context, dee.url).edit_pack(writer)
    for name in ("Share", "A link to edit", "Replace this link"):
        other.tap(name)
    with other.page.expect_response("**/links") as replaced:
        other.tap("Replace it")
    renewed = Writer(server.url, writer.pack, replaced.value.json()["token"])
    dee.page.get_by_placeholder("Name this pack").fill("The Low Road")
    eventually(lambda: renewed.draft["title"] == "The Low Road")
    dee.page.reload()
    dee.saved()


def test_work_on_a_pack_that_is_deleted_elsewhere_can_be_kept(laptop, server):
    writer = new_pack(server).write(handouts=LETTERS)
    dee = handouts_of(laptop(), writer)
    writer.delete()
    dee.fill("Text", "Come at dawn.")
    expect(dee.button("Keep it as a new pack")).to_be_visible()
    dee.look("workshop-shut-out")
    dee.tap("Keep it as a new pack")
    expect(dee.button("Keep it as a new pack")).to_have_count(0)
    assert writer.pack not in dee.page.url
    dee.page.reload()
    dee.saved().tap("Handouts")
    expect(dee.page.get_by_label("Text", exact=True)).to_have_value("Come at dawn.")


def test_a_picture_follows_what_it_is_for_if_that_moves_while_it_is_sent(laptop, server):
    writer, held = new_pack(server).write(handouts=LETTERS), []
    dee = handouts_of(laptop(), writer)
    dee.page.route("**/images?*", lambda route: held.append(route))
    file = {"name": "seal.png", "mimeType": "image/png", "buffer": png()}
    dee.page.get_by_label("Add a picture", exact=True).set_input_files(file)
    dee.tap("Move A letter down")
    dee.saved()
    held[0].continue_()
    expect(dee.button("Remove the picture")).to_be_visible()
    dee.saved()
    pictured = [(one["title"], bool(one["image"])) for one in writer.draft["handouts"]]
    assert pictured == [("A riddle", False), ("A letter", True)]
