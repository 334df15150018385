import { classes } from "./words";

/** Decoration only: put the meaning in text beside it. `of` comes from `import x from "icon:NAME"`. */
export function Icon({ of, class: extra }: { of: string; class?: string }) {
  return (
    <svg class={classes("icon", extra)} viewBox="0 0 512 512" aria-hidden="true">
      <path d={of} />
    </svg>
  );
}

const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  back: "M15 5l-7 7 7 7",
  up: "M5 15l7-7 7 7",
  send: "M12 19V5M6 11l6-6 6 6",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  plus: "M5 12h14M12 5v14",
  next: "M9 5l7 7-7 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  minus: "M5 12h14",
};

export function Glyph({ of }: { of: keyof typeof STROKES }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[of]} />
    </svg>
  );
}

export function GlyphButton(props: {
  of: keyof typeof STROKES;
  label: string;
  onClick: () => void;
  class?: string;
  tabIndex?: number;
}) {
  return (
    <button
      type="button"
      class={classes("bare", props.class)}
      aria-label={props.label}
      title={props.label}
      tabIndex={props.tabIndex}
      onClick={props.onClick}
    >
      <Glyph of={props.of} />
    </button>
  );
}
