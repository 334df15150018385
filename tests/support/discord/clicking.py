"""Plays by clicks alone, knowing only what a private reply shows."""

LIKELY, GRAVE, SEND = 1, 4, 3
NO_MOVES = (
    "Refresh",
    "Open the page",
    "✏️ Narrate",
    "Look closer",
    "Read on",
    "Close the table",
    "Play on",
    "Call off the challenge",
    "Back",
)
WORDS = "I do it *my* way, @everyone"


def my_moves(person, thread):
    """The private message that the pinned status's button opens."""
    return person.go(thread).press("My moves", on=thread.pins[-1]).message


def moves_on(panel, *styles):
    buttons = [one for one in panel.buttons if not one["label"].startswith(NO_MOVES)]
    return [one for one in buttons if not styles or one["style"] in styles]


def listed_moves(panel):
    menus = [one for one in panel.selects if one["placeholder"].endswith("oves…")]
    return [option for menu in menus for option in menu["options"]]


def is_panel(message):
    return "Refresh" in message.labels


def answer(person, opened, words=WORDS, *, wait=True):
    """Submits a modal, with words wherever some are needed."""
    blank = [
        one for one in opened.fields if not one.get("value") and (one.get("required") or one["style"] == 2)
    ]
    return person.fill(opened, {one["custom_id"]: words[: one["max_length"]] for one in blank}, wait=wait)


def make_move(person, panel, rng, wander=0.0):
    """Takes a likely button, or else any, and sends its form if it has one. False if it has no move.

    With the chance `wander`, it takes anything from the list instead, and meddles with the form.
    """
    wandering = rng.random() < wander
    buttons = moves_on(panel, LIKELY) or moves_on(panel, GRAVE) or moves_on(panel)
    if wandering and (listed := listed_moves(panel)):
        person.choose(rng.choice(listed), on=panel)
    elif buttons:
        _press(person, rng.choice(buttons), panel)
    else:
        return False
    if not is_panel(panel) and "Choose one to read" in panel.text and panel.options:
        person.choose(rng.choice(panel.options[:24]), on=panel)
    if not is_panel(panel) and wandering and "Choose one to read" not in panel.text:
        _meddle(person, panel, rng)
    if not is_panel(panel):
        sends = [one for one in panel.buttons if one["style"] in (SEND, GRAVE) and not one.get("disabled")]
        if sends and not (wandering and sends[0]["style"] == GRAVE):
            person.press(sends[0], on=panel)
    for _ in range(2):
        if not is_panel(panel):
            person.press("Back", on=panel)
    assert is_panel(panel), panel
    return True


def _press(person, button, message):
    if (pressed := person.press(button, on=message)).modal:
        answer(person, pressed)


def _meddle(person, form, rng):
    if form.options:
        person.choose(rng.choice(form.options), on=form)
    if controls := [one for one in form.buttons if one["label"].startswith(("✏️", "☐", "☑", "More choices"))]:
        _press(person, rng.choice(controls), form)
