// Someone who plays by keyboard must never be left with the focus nowhere, or on a move that they did not ask for.

import { useLayoutEffect } from "preact/hooks";

const OPEN = ":not([aria-disabled=true])";
/** The next move at a table, best first. Out of turn, an offer is no next move: it may be a surrender. */
const MOVES = [
  ".ended .primary",
  `.play :is(.primary, .urged)${OPEN}`,
  `.table:has(.prompt.yours) .play .offer${OPEN}`,
];
/** Where to read from when there is no move to make. */
const TOPS = [".table .prompt:not(:empty)", "h1"];
const CONTROLS = "a, button, input, select, summary, textarea";

let byKeyboard = false;
/** What last had the focus on the page and in a dialog, each followed by all that held it. */
let onPage: HTMLElement[] = [];
let inDialog: HTMLElement[] = [];
/** Whether the focus was put where it is for want of something better, and no key has been pressed since. */
let following = false;
let pressed: Element | null = null;

const isShown = (one: Element): boolean => one.getClientRects().length > 0;

function firstOf(kinds: string[]): HTMLElement | undefined {
  return kinds.flatMap((kind) => [...document.querySelectorAll<HTMLElement>(kind)]).find(isShown);
}

/** Gives the focus to something that may be no control. Tab goes on from there. */
function restOn(place: HTMLElement | undefined): void {
  if (place && place.tabIndex < 0) place.tabIndex = -1;
  place?.focus({ preventScroll: true });
}

function followPlay(): void {
  const move = firstOf(MOVES);
  if (move) move.focus();
  else restOn(firstOf(TOPS));
  following = true;
  pressed = null;
}

/** Whether the focus is on a worse kind of move than the table has by now. */
function isOutdone(focused: Element): boolean {
  const best = MOVES.find((kind) => firstOf([kind]));
  return best !== undefined && !focused.matches(best);
}

function mend(): void {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const [last, ...holders] = dialog ? inDialog : onPage;
  const focused = document.activeElement;
  if (!byKeyboard || !last || (focused !== last && focused !== document.body)) return;
  if (isShown(last)) {
    // An element that is moved within the page loses the focus on the way.
    if (focused !== last) last.focus({ preventScroll: true });
    const isSpent = last === pressed && last.matches(".play .offer.closed");
    if (!dialog && (isSpent || (following && isOutdone(last)))) followPlay();
    return;
  }
  const holder = holders.find(isShown);
  if (dialog) restOn(holder);
  else if (holder?.closest(".play") || (following && holder?.closest(".table"))) followPlay();
  else if (holder?.closest("main *, .log")) restOn(holder);
  else restOn(firstOf(TOPS));
}

function note(target: EventTarget | null): void {
  const trail: HTMLElement[] = [];
  for (let one = target; one instanceof HTMLElement; one = one.parentElement) trail.push(one);
  if (trail[0]?.closest("dialog")) inDialog = trail;
  else if (trail.length) onPage = trail;
}

/** Escape goes to the next move, and from there to the top line, which is beside the menu. */
function escapeToMove(): void {
  if (!document.querySelector(".table .prompt") || document.querySelector("dialog[open]")) return;
  if (document.activeElement === firstOf(MOVES)) restOn(firstOf(TOPS));
  else followPlay();
}

/**
 * When what has the focus leaves the page, hands it on: at a table to the next move, as soon as there is one,
 * elsewhere to the part of the page that held it, and on a new page to the heading.
 */
export function keepFocus(): void {
  let frame = 0;
  const watcher = new MutationObserver(() => {
    cancelAnimationFrame(frame);
    if (byKeyboard) frame = requestAnimationFrame(mend);
  });
  watcher.observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["class", "aria-disabled"],
  });
  addEventListener("focusin", ({ target }) => note(target));
  addEventListener("pointerdown", () => (byKeyboard = following = false), true);
  addEventListener("keydown", ({ key, defaultPrevented, isComposing }) => {
    following = false;
    pressed = null;
    if (key === "Tab" || key === "Escape") byKeyboard = true;
    // Tab may lead out of the page, and must not be called back.
    if (key === "Tab") (document.querySelector("dialog[open]") ? inDialog : onPage).length = 0;
    if (key === "Escape" && !defaultPrevented && !isComposing) escapeToMove();
  });
  addEventListener(
    "click",
    ({ detail, isTrusted, target }) => {
      // A key's click has no count. Nor has the one that a phone's Go key sends from a field.
      pressed = (target as Element).closest("a, button");
      if (detail || !isTrusted || !pressed || document.activeElement?.matches("input")) return;
      byKeyboard = true;
      note(pressed);
    },
    true,
  );
}

/** For the first Tab stop after the top line. With no move to make, it leads to the top of the game. */
export function skipToMove(): void {
  firstOf([...MOVES, `.stage :is(${CONTROLS})`])?.focus();
}

/** The button that led to a table has gone with its page, so focus starts at the line that says what to do. */
export function useFocusOnArrival(): void {
  useLayoutEffect(() => {
    following = false;
    if (document.activeElement === document.body) restOn(firstOf(TOPS));
  }, []);
}

/** A dialog that begins with something to type is ready for it. A phone's keyboard would cover the rest. */
export function focusFirstField(body: HTMLElement | null): void {
  const first = body?.querySelector<HTMLElement>(CONTROLS);
  if (byKeyboard && first?.matches(":read-write")) first.focus();
}

/** Left and Right walk the buttons that Tab leaves out, starting from the last. */
export function walkButtons(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  (at < 0 ? buttons.at(-1) : buttons[at + step])?.focus();
}
