/** The longest gap between the halves of a double tap, in ms, and how far a finger strays, in px. */
const DOUBLE_TAP = 500;
const STRAY = 32;

const ACTS = "button, a, summary";
/** Controls that are meant to be tapped in quick succession. */
const REPEATS = ".stepper, .faces, [data-repeats]";

type Tap = { at: number; x: number; y: number; target: Element; group: Element | null };

/**
 * Drops the second half of every double tap, double click or doubled key press before any handler sees it,
 * whether it lands on the same button or on whatever has taken its place.
 */
export function guardTaps(): void {
  let last: Tap | undefined;
  let touching = false;

  function doubles(event: MouseEvent, target: Element, first: Tap): boolean {
    if (event.timeStamp - first.at > DOUBLE_TAP || first.group?.contains(target)) return false;
    if (!event.isTrusted) return target === first.target;
    const byKey = event.detail === 0;
    if (byKey) return true;
    // A mouse counts its own clicks. Safari does not count a finger's.
    if (!touching) return event.detail > 1;
    return Math.hypot(event.clientX - first.x, event.clientY - first.y) < STRAY;
  }

  function onClick(event: MouseEvent) {
    const target = event.target as Element;
    if (last && doubles(event, target, last)) return drop(event);
    const { timeStamp: at, clientX: x, clientY: y } = event;
    last = target.closest(ACTS) ? { at, x, y, target, group: target.closest(REPEATS) } : undefined;
  }

  function onKey(event: KeyboardEvent) {
    const target = event.target as Element;
    if (event.key !== "Enter" && event.key !== " ") last = undefined;
    else if (event.repeat && target.closest(ACTS) && !target.closest(REPEATS)) drop(event);
    // The Enter that opened a form, still held, would send it from its first field.
    else if (event.repeat && event.key === "Enter" && target.matches("input")) drop(event);
  }

  function onPointer(event: PointerEvent) {
    touching = event.pointerType !== "mouse";
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointer, true);
  addEventListener("input", () => (last = undefined), true);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
