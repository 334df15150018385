"""Plays a solo ladder in the browser."""

MOST_TAPS = 200


def climb(screen, name, others, check=None):
    """Taps the likely offer until the ending shows. `others` finds those that are not in the dock.

    `check` is given each action before its first tap.
    """
    page, looked = screen.page, set()
    likely = ".dock [data-action][aria-disabled=false], .climb .primary[aria-disabled=false]"
    onward = page.locator(f".climb-ending, {likely}, {others}").first
    for _ in range(MOST_TAPS):
        action = onward.get_attribute("data-action")
        if not action:
            return
        if action not in looked and action in (
            "take_respite",
            "spring_ambush",
            "run_on",
            "fight_on",
            "give_order",
        ):
            screen.look(f"{name}-ladder-{action}")
        if action not in looked and check:
            check(action)
        looked.add(action)
        seq = int(page.locator(".table").get_attribute("data-seq"))
        onward.click()
        screen.shows(seq + 1)
    raise AssertionError(f"The ladder had not ended after {MOST_TAPS} taps.")
