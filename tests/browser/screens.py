"""One person's browser, and the things that people do with it in any game."""

import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support.clients import eventually

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
EXPLORE = Path(__file__).with_name("explore.js")
SCREENSHOTS = ROOT / "screenshots"
# The headless shell draws no window around the page, and takes a third less processor time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _CHROMIUMS)), None)

# Asked afresh at each try, since a dialog may yet open or close.
_TOP_LAYER = "xpath=(/html | //dialog[@open])[last()][not(/html/@data-opening)]"
_WATCH_POLICY = """
addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`The content security policy blocked ${event.violatedDirective}`)));
"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".stage, .log, .dialog-body")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map((element) => element.className || "the page")"""
_BROKEN_WORDS = """() => {
  const broken = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const unseen = (box) => box && (box.clientWidth === 1 || unseen(box.parentElement));
  while (texts.nextNode()) {
    if (unseen(texts.currentNode.parentElement)) continue;
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}{2,}/gu)) {
      // The first letter may be a drop cap.
      range.setStart(texts.currentNode, index + 1);
      range.setEnd(texts.currentNode, index + word.length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some(({ top }) => top > first.top + first.height / 2)) broken.push(word);
    }
  }
  return broken;
}"""
# Colours are judged as they end up, not halfway through a transition.
_SETTLE = """() => document.getAnimations()
  .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
  .forEach((animation) => animation.finish())"""
# A theme changes only colours, so the other rules are asked once.
_RULES = {"parchment": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
_AUDIT = """async (rules) => (await axe.run({ resultTypes: ["violations"], ...rules })).violations
  .filter((found) => ["serious", "critical"].includes(found.impact))
  .flatMap((found) => found.nodes.map((node) => `${node.target}: ${node.failureSummary}`))"""


def kept(name):
    """Where to keep a picture, or None unless WYRMTABLE_SCREENSHOTS=1 asks for them."""
    return SCREENSHOTS / name if os.environ.get("WYRMTABLE_SCREENSHOTS") else None


class Screen:
    def __init__(self, context, url):
        self.url = url
        self.errors = []
        context.add_init_script(_WATCH_POLICY)
        context.add_init_script(path=EXPLORE)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def start(self, game, name="Dee", *, solo=False, quickstart=True, title=""):
        """From the home page to a new table of the game with this title."""
        self.page.goto(f"{self.url}/")
        self.page.locator(".cover", has_text=game).click()
        self.fill("Your name", name)
        self.fill("Table’s title", title)
        self.page.get_by_label("ready-made scenario").set_checked(quickstart)
        self.tap("Play solo" if solo else "Start a table")
        return self.seated()

    def invitation(self, *, spectator=False):
        self.menu("Invite")
        if spectator:
            self.tap("A spectator or TV")
        link = self.page.get_by_label("Link", exact=True).input_value()
        self.close_dialog()
        return link

    def join(self, link, name):
        self.page.goto(link)
        self.fill("Your name", name)
        self.tap("Take a seat")
        return self.seated()

    def watch(self, link):
        self.page.goto(link)
        self.tap("Watch")
        return self.seated()

    def sit(self, guest):
        """Into a seat that was made over HTTP."""
        self.page.goto(f"{guest.base}/#/seat/{guest.table}/{guest.token}")
        return self.seated()

    def enter_campaign(self, member):
        self.page.goto(f"{member.base}/#/member/{member.campaign}/{member.token}")
        self.page.wait_for_url(f"**/#/campaign/{member.campaign}")
        return self

    def edit_pack(self, writer):
        self.page.goto(f"{writer.base}/#/edit/{writer.pack}/{writer.token}")
        return self.saved()

    def saved(self):
        expect(self.page.locator("[data-saved]")).to_have_text("Saved")
        return self

    def follow(self, link):
        self.page.get_by_role("link", name=link).first.click()

    def shows(self, seq):
        """Waits until the page has drawn the table as it stood at `seq`, or later."""
        eventually(lambda: int(self.page.locator(".table").get_attribute("data-seq")) >= seq)

    def seated(self):
        expect(self.page.locator(".table")).to_have_attribute("data-status", "live")
        return self

    def reload(self):
        self.page.reload()
        return self.seated()

    def button(self, name):
        """The button whose name starts so, in the topmost dialog if one is open or opening."""
        within = self.page.locator(_TOP_LAYER)
        return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}")).first

    def tap(self, name):
        self.button(name).click()
        self.check_fit()

    def tap_and_reload(self, name):
        """For a button that loads the page afresh, which cannot be measured until it has."""
        with self.page.expect_event("load"):
            self.button(name).click()
        self.check_fit()

    def offer(self, action, text=None):
        return self.page.locator(f"[data-action={action}]:visible", has_text=text).first

    def form_button(self, action):
        """The button that opens an action's form, once the drawers and dialogs on the way to it are open."""
        button = self.page.evaluate_handle("(action) => explore.formButton(action)", action).as_element()
        assert button, f"No button opens the form of {action}."
        return button

    def take(self, action, text=None, *, dice=(), confirm=False):
        """Taps an offer. `dice` are entered when asked for, so turn real dice on first."""
        self.offer(action, text).click()
        if confirm:
            self.page.get_by_role("button", name="Yes, do it").click()
        self.enter(*dice)
        self.check_fit()

    def enter(self, *faces):
        for face in faces:
            self.page.locator("dialog .faces").get_by_role("button", name=re.compile(rf"^{face} on")).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def menu(self, item=None):
        self.page.get_by_role("button", name="Table menu").click()
        if item:
            self.tap(item)

    def close_dialog(self):
        self.page.get_by_role("button", name="Close", exact=True).last.click()

    def use_real_dice(self):
        self.menu()
        self.page.get_by_label("Use real dice").check()
        self.close_dialog()

    def open_story(self):
        if self.page.locator(".ticker").is_visible():
            self.page.locator(".ticker").click()

    def say(self, text):
        self.open_story()
        self.fill("Message", text)
        self.tap("Send")
        expect(self.page.get_by_label("Message")).to_have_value("")
        if self.button("Back to the game").is_visible():
            self.tap("Back to the game")

    def entries(self, text=None):
        return self.page.locator(".log .entry", has_text=text)

    @property
    def prompt(self):
        return self.page.locator(".prompt")

    def check_fit(self):
        too_wide = self.page.evaluate(_TOO_WIDE)
        assert not too_wide, f"These scroll sideways: {too_wide}"

    def check_words(self, name):
        broken = self.page.evaluate(_BROKEN_WORDS)
        assert not broken, f"{name}: these words are cut in two by a line's end: {broken}"

    def look(self, name):
        """Holds this screen to whole words, axe and its width in both themes, and can keep pictures."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        self.page.evaluate("document.fonts.ready")
        self.page.evaluate(_SETTLE)
        self.check_words(name)
        for theme, rules in _RULES.items():
            self.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
            self.page.evaluate(_SETTLE)
            if path := kept(f"{name}-{theme}.png"):
                self.page.screenshot(path=path, animations="disabled")
            self.check_fit()
            faults = self.page.evaluate(_AUDIT, rules)
            assert not faults, f"{name}, in the {theme} theme: {faults}"
