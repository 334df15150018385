import { useEffect, useLayoutEffect } from "preact/hooks";

const OPEN = ":not([aria-disabled=true])";
/** Where focus goes next, best first. */
const HEIRS = [".ended .primary", `.play :is(.primary, .urged)${OPEN}`, `.play .offer${OPEN}`];

function heir(): HTMLElement | undefined {
  return HEIRS.flatMap((kind) => [...document.querySelectorAll<HTMLElement>(kind)]).find(
    (one) => one.offsetParent,
  );
}

/** The button that led to a table has gone with its page, so focus starts at the line that says what to do. */
export function useFocusOnArrival(): void {
  useLayoutEffect(() => {
    for (const start of [".table .prompt:not(:empty)", ".table h1"]) {
      if (document.activeElement !== document.body) return;
      document.querySelector<HTMLElement>(start)?.focus({ preventScroll: true });
    }
  }, []);
}

/** When a button pressed by keyboard leaves the page, its focus passes to the next move. */
export function useFocusHandedOn(): void {
  useEffect(() => {
    let pressed: Element | null = null;
    const watcher = new MutationObserver(() => {
      if (!pressed || pressed.isConnected || document.activeElement !== document.body) return;
      pressed = heir() ?? pressed;
      (pressed as HTMLElement).focus();
    });
    function onClick({ detail, target }: MouseEvent) {
      // A key's click has no count.
      pressed = detail ? null : (target as Element).closest("button");
      if (pressed) watcher.observe(document.body, { childList: true, subtree: true });
      else watcher.disconnect();
    }
    addEventListener("click", onClick);
    return () => {
      removeEventListener("click", onClick);
      watcher.disconnect();
    };
  }, []);
}
