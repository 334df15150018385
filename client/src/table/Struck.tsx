import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { classes } from "../ui/words";

/** Reels each time that `left` falls. Its style is in `climb.css`. */
export function Struck({ left, children }: { left: number; children: ComponentChildren }) {
  const seen = useRef({ left, blows: 0 });
  const blows = seen.current.blows + Number(left < seen.current.left);
  seen.current = { left, blows };
  return (
    <span key={blows} class={classes("figurehead", blows > 0 && "reeling")}>
      {children}
    </span>
  );
}
