"""Handouts and portraits, on a phone."""

from playwright.sync_api import expect

from tests.support.campaigns import fighter, new_campaign
from tests.support.clients import eventually, new_table
from tests.support.packs import new_pack
from tests.support.pictures import png, upload

LETTER = "# To the Hunters\n\nCome **alone**, at dusk.\nBring no torch.\n\n> The *wyrm* listens. <b>Hush</b>"

_HAND_OVER = """(element, [kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "face.png", { type: "image/png" }));
  const usual = { bubbles: true, cancelable: true };
  element.dispatchEvent(kind === "drop"
    ? new DragEvent(kind, { ...usual, dataTransfer: data })
    : new ClipboardEvent(kind, { ...usual, clipboardData: data }));
}"""


def choose(screen, label, data):
    file = {"name": "picture.png", "mimeType": "image/png", "buffer": data}
    screen.page.get_by_label(label, exact=True).set_input_files(file)


def is_drawn(picture, width):
    expect(picture).to_have_js_property("naturalWidth", width)


def test_a_letter_is_shown_to_one_player_and_then_to_everyone(server, phone):
    referee = new_table(server)
    dm, bryn, cai = (phone().sit(one) for one in (referee, referee.invite("Bryn"), referee.invite("Cai")))
    dm.menu("Handouts")
    dm.tap("New handout")
    dm.fill("Title", "A sealed letter")
    choose(dm, "Add a picture", png(size=(600, 200)))
    dm.fill("Text", LETTER)
    dm.tap("Bryn")
    is_drawn(dm.page.locator(".picture-input img"), 600)
    dm.reload()
    expect(dm.button("Show to Bryn")).to_be_visible()
    dm.look("handout-writing")
    dm.tap("Show to Bryn")

    letter = bryn.page.locator("dialog .letter")
    expect(letter.locator("strong")).to_have_text("alone")
    expect(letter).to_contain_text("<b>Hush</b>")
    is_drawn(letter.locator("img"), 600)
    bryn.look("handout-shown")
    bryn.tap("Put it away")
    bryn.reload().open_story()
    bryn.look("handout-in-story")
    bryn.tap("Open the handout")
    expect(letter).to_contain_text("Bring no torch")
    cai.shows(referee.snapshot()["seq"])
    assert "sealed" not in cai.page.content()

    dm.tap("A sealed letter")
    dm.tap("Everyone")
    dm.look("handout-sharing")
    dm.tap("Show to everyone")
    cai.tap("Put it away")
    cai.menu()
    cai.follow("Chronicle")
    is_drawn(cai.page.locator(".chronicle .letter img"), 600)
    cai.look("handout-chronicle")


def test_a_portrait_is_set_by_file_drop_or_paste(server, phone):
    player = new_table(server).invite("Bryn")
    player.take("take_hunter")
    name = next(one["name"] for one in player.snapshot()["cast"] if one["playable"])
    bryn = phone().sit(player)
    bryn.menu("Characters")
    choose(bryn, f"Portrait of {name}", b"<svg/>")
    expect(bryn.page.get_by_role("alert")).to_contain_text("SVG")
    choose(bryn, f"Portrait of {name}", png(size=(900, 900)))
    portrait = bryn.page.locator(".portraits img")
    is_drawn(portrait, 512)
    bryn.look("portraits")
    for kind, target, width in (("drop", ".portraits label", 40), ("paste", "dialog[open]", 50)):
        bryn.page.locator(target).evaluate(_HAND_OVER, [kind, list(png(size=(width, width)))])
        is_drawn(portrait, width)
    bryn.page.goto(f"{server.url}/#/sheets/{player.table}")
    is_drawn(bryn.page.locator(".printed-sheet img"), 50)


def test_a_handout_is_written_in_the_workshop_shown_at_a_table_and_saved_again(server, laptop):
    writer = new_pack(server)
    handout = {"title": "The summons", "image": upload(writer, png("teal", (500, 160)))}
    writer.write(handouts=[handout], house_rules="No *ties*.", notes="It is a **trap**.", author="Ada")
    dm = laptop().edit_pack(writer)
    dm.page.get_by_text("Handouts", exact=True).click()
    dm.page.get_by_placeholder("What it says").fill(LETTER)
    expect(dm.page.locator(".letter strong")).to_have_text("alone")
    dm.saved().look("workshop-handout")
    referee = writer.table()
    bryn = referee.invite("Bryn")
    dm.sit(referee).menu("Handouts")
    expect(dm.page.locator(".markdown em")).to_have_text("ties")
    dm.look("handouts-prepared")
    dm.tap("The summons")
    dm.tap("Show to everyone")
    eventually(lambda: bryn.snapshot()["handouts"])
    dm.menu("Save to a pack")
    dm.tap("Save as a new pack")
    dm.tap("Open it in the Workshop")
    dm.saved().page.get_by_text("Handouts", exact=True).click()
    expect(dm.page.locator(".letter")).to_contain_text("Bring no torch")


def test_a_member_sets_a_portrait_that_the_roster_shows(server, phone):
    owner = new_campaign(server)
    character, _ = fighter(owner, "Aly Stone"), fighter(owner, "Orm")
    ada, home = phone().enter_campaign(owner), f"{server.url}/#/campaign/{owner.campaign}"
    ada.page.goto(f"{home}/character/{character}")
    expect(ada.page.get_by_text("Add a portrait")).to_be_visible()
    ada.look("campaign-portrait-empty")
    choose(ada, "Add a portrait", png(size=(300, 400)))
    is_drawn(ada.page.locator(".profile-head img"), 300)
    ada.page.goto(f"{home}/characters")
    is_drawn(ada.page.locator(".register img"), 300)
    ada.look("campaign-portrait-roster")
