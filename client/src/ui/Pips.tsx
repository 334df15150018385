import type { ComponentChildren } from "preact";
import { classes, plain, range } from "./words";

type Gauge = { label: string; value: number; of: number };

/** A short track. `mark` draws one place on it; the default is a diamond, solid when marked. */
export function Pips({ label, value, of, mark }: Gauge & { mark?: (marked: boolean) => ComponentChildren }) {
  return (
    <span class="pips" role="img" aria-label={`${label} ${value} of ${of}`}>
      {range(Math.max(of, value)).map((place) =>
        mark ? mark(place < value) : <i key={place} class={classes("pip", place < value && "marked")} />,
      )}
    </span>
  );
}

export function Meter({ label, value, of }: Gauge) {
  return (
    <span class="meter" role="img" aria-label={`${label} ${value} of ${of}`}>
      <span>{label}</span>
      <span class="meter-track">
        <i style={{ width: `${Math.max(0, Math.min(100, (100 * value) / of))}%` }} />
      </span>
      <b>
        {plain(value)}/{of}
      </b>
    </span>
  );
}

export function Flame({ lit }: { lit: boolean }) {
  return (
    <svg class={classes("flame", lit && "lit")} viewBox="0 0 24 32" aria-hidden="true">
      <path d="M13 1.5c1 6 9 10 9 19a10 10 0 01-20 0c0-4 2-6.5 4-9 .3 2.5 1 4 2.5 4.5C8 10 9 5 13 1.5z" />
      {lit && <path class="flame-heart" d="M12.5 15c.5 4 4.5 5.5 4.5 9.5a5 5 0 01-10 0c0-4 4-5.5 5.5-9.5z" />}
    </svg>
  );
}
