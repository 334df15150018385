import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Found } from "./Belongings";
import { useExpedition } from "./expedition";
import { Fork } from "./Fork";

/**
 * What a scene leaves to settle: its treasure and its fork. They follow the scene's words, unless a card has been
 * turned since. Then its children, which show that card, stay where they are, and the page scrolls instead.
 */
export function Aftermath({ children }: { children: ComponentChildren }) {
  const { view } = useExpedition();
  const part = useRef<HTMLDivElement>(null);
  const unseen = view.deck.unseen.length;
  const hasTurned = unseen !== useMemo(() => unseen, [view.scene?.number]);
  const ways = view.scene?.ways ?? [];
  const isSettled = !view.fight && !view.draws.length;
  const isDue = isSettled && ways.length + view.found.length > 0;
  useLayoutEffect(() => {
    if (!isDue || !hasTurned) return;
    // After the screen has gone back to its top, as it does when a fight ends.
    const frame = requestAnimationFrame(() => part.current?.scrollIntoView({ block: "nearest" }));
    return () => cancelAnimationFrame(frame);
  }, [isDue]);
  const isFirst = isDue && !hasTurned;
  return (
    <>
      {!isFirst && children}
      <div ref={part} class="stack aftermath">
        {isSettled && <Found />}
        {ways.length > 0 && <Fork ways={ways} />}
      </div>
      {isFirst && children}
    </>
  );
}
