// Looks through a game's screen as a person would: it opens each drawer, and each dialog that is not a form.
(() => {
  const FORM_BUTTON = "[aria-haspopup=dialog][data-action][aria-disabled=false]";
  const DIALOG_BUTTON = "[aria-haspopup=dialog]:not([data-action], [aria-disabled=true])";
  const DEEPEST = 2;

  let unanswered = 0;
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).type === "panels") {
      unanswered++;
      this.addEventListener("message", countAnswer);
    }
    send.call(this, text);
  };
  function countAnswer({ data }) {
    if (JSON.parse(data).panels) unanswered--;
  }

  // A form may open only once its panel has come, and until then its button could be taken for one of its own.
  const markOpening = (opening) => document.documentElement.toggleAttribute("data-opening", opening);
  document.addEventListener("click", ({ target }) => markOpening(target.closest(FORM_BUTTON) !== null), true);
  const { showModal } = HTMLDialogElement.prototype;
  HTMLDialogElement.prototype.showModal = function () {
    markOpening(false);
    showModal.call(this);
  };

  const pause = () => new Promise((resume) => setTimeout(resume));
  const visible = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

  /** Until every panel that the page has asked for is drawn. */
  async function settle(root) {
    do await pause();
    while (unanswered || root.querySelector("details[data-panel][open]:not([data-fetched])"));
    await pause();
  }

  async function openDrawers(root) {
    await settle(root);
    const closed = visible(root, "details:not([open])");
    for (const drawer of closed) {
      drawer.open = true;
      await new Promise((toggled) => drawer.addEventListener("toggle", toggled, { once: true }));
    }
    if (closed.length) await openDrawers(root);
  }

  /** Calls `isFound` with each place in turn. If that returns true, the place is left open. */
  async function search(root, isFound, depth = 0) {
    await openDrawers(root);
    if (isFound(root)) return true;
    if (depth === DEEPEST) return false;
    for (const button of visible(root, DIALOG_BUTTON)) {
      const before = topDialog();
      // Typing ends a double tap, so that the same button can be tapped again at once.
      dispatchEvent(new Event("input"));
      button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      // Some dialogs open only once their panel has come.
      await settle(document);
      const dialog = topDialog();
      if (!dialog || dialog === before) continue;
      if (await search(dialog, isFound, depth + 1)) return true;
      await close(dialog);
    }
    return false;
  }

  async function close(dialog) {
    dialog.dispatchEvent(new Event("cancel"));
    await settle(document);
  }

  const actionsIn = (root) =>
    visible(root, "[data-action], [data-form], [data-actions]").flatMap(({ dataset }) =>
      (dataset.action ?? dataset.form ?? dataset.actions).split(" "),
    );

  window.explore = {
    settle,

    /** Which of these actions are nowhere to be found, and which have a button that opens a form. */
    async survey(actions) {
      const missing = new Set(actions);
      const forms = new Set();
      await search(document.querySelector(".play"), (place) => {
        for (const action of actionsIn(place)) missing.delete(action);
        for (const button of visible(place, FORM_BUTTON)) forms.add(button.dataset.action);
        return !missing.size;
      });
      await this.closeDialogs();
      return { missing: [...missing], forms: [...forms] };
    },

    /** The button that opens an action's form, with the way to it left open. */
    async formButton(action) {
      let button;
      await search(document.querySelector(".play"), (place) => {
        [button] = visible(place, `${FORM_BUTTON}[data-action=${action}]`);
        return button !== undefined;
      });
      return button;
    },

    async closeDialogs() {
      while (topDialog()) await close(topDialog());
    },
  };
})();
