"""Where the focus goes, for someone who plays by keyboard alone."""

from playwright.sync_api import expect


def enter(screen, control):
    """Presses a control that must have the focus. Enter straight after Enter would be dropped as a double."""
    expect(control).to_be_focused()
    screen.page.keyboard.press("Shift")
    screen.page.keyboard.press("Enter")


def test_the_focus_follows_the_turn_and_waits_on_the_top_line_in_between(laptop):
    ann = laptop().start("Reign of Dragons", "Ann", solo=True)
    bo = laptop().join(ann.invitation(), "Bo")
    keys = bo.page.keyboard
    for screen, fighter in ((ann, "Ser Aldric"), (bo, "Bryn")):
        screen.tap(fighter)
        screen.use_real_dice()
    bo.take("challenge")
    bo.tap("Challenge to a duel")
    bo.take("roll_initiative", dice=(1,))
    expect(bo.offer("roll_initiative")).to_have_count(0)
    keys.press("Escape")
    expect(bo.prompt).to_be_focused()

    ann.take("roll_initiative", dice=(20,))
    ann.take("attack", dice=(2,))
    enter(bo, bo.offer("oppose").first)
    expect(bo.page.locator("dialog[open]")).to_be_visible()
    keys.press("Escape")
    expect(bo.offer("oppose").first).to_be_focused()
    expect(bo.offer("oppose").first).to_be_enabled()

    keys.press("Escape")
    expect(bo.prompt).to_be_focused()
    keys.press("Tab")
    expect(bo.button("Jump to the game")).to_be_in_viewport()
    enter(bo, bo.button("Jump to the game"))
    expect(bo.offer("oppose").first).to_be_focused()

    enter(bo, bo.offer("oppose").first)
    expect(bo.page.locator("dialog .faces")).to_be_visible()
    keys.type("17\n")
    expect(bo.page.locator(".clash").get_by_role("img", name="17 on a d20")).to_be_visible()
    expect(bo.offer("attack").first).to_be_focused()
    keys.press("Shift")
    keys.press("Enter")
    expect(bo.page.locator("dialog .faces")).to_be_visible()
    keys.type("3\n")
    expect(ann.offer("oppose").first).to_be_visible()
    expect(bo.prompt).to_be_focused()

    story = bo.page.get_by_role("region", name="Events")
    story.press("ArrowLeft")
    expect(story.get_by_role("button").last).to_be_focused()
    story.press("Tab")
    expect(bo.page.get_by_label("Speak")).to_be_focused()


def test_a_new_page_starts_at_its_heading_and_a_dialog_at_its_first_field(laptop):
    dee = laptop()
    dee.page.goto(dee.url)
    dee.page.get_by_role("link", name="The Workshop").press("Enter")
    expect(dee.page.get_by_role("heading", name="The Workshop")).to_be_focused()
    dee.page.keyboard.press("Tab")
    enter(dee, dee.button("Why Would You Fight a Dragon?"))
    expect(dee.page.get_by_label("Pack’s title")).to_be_focused()
