import { useState } from "preact/hooks";
import { useBoundNote } from "./bounds";
import { Glyph } from "./Icon";
import { plain, signed } from "./words";

type Props = {
  label: string;
  value: number;
  onChange: (value: number) => void;
  least?: number | null;
  most?: number | null;
  /** A tap goes to the next multiple of this. */
  step?: number;
};

const LONGEST_WALK = 30;

const numberIn = (typed: string) => Number.parseInt(typed.replace("−", "-").replace(/[,\s]/g, ""), 10);

/** A number by taps alone, since a phone's keypad has no minus. Wide ranges can also be typed. */
export function Stepper({ label, value, onChange, step = 1, ...bounds }: Props) {
  const least = bounds.least ?? -Infinity;
  const most = bounds.most ?? Infinity;
  const [typing, setTyping] = useState<string>();
  const [note, noteTyped] = useBoundNote(value, least, most, typing !== undefined);
  const set = (wanted: number) => onChange(Math.max(least, Math.min(most, wanted)));
  return (
    <span class="stepper">
      <button
        type="button"
        aria-label={`Lower ${label}`}
        aria-disabled={value <= least}
        onClick={() => set((Math.ceil(value / step) - 1) * step)}
      >
        <Glyph of="minus" />
      </button>
      {most - least > LONGEST_WALK ? (
        <input
          aria-label={label}
          inputMode="numeric"
          value={typing ?? plain(value)}
          onInput={({ currentTarget }) => {
            const typed = numberIn(currentTarget.value);
            setTyping(currentTarget.value);
            noteTyped(typed);
            if (least <= typed && typed <= most) onChange(typed);
          }}
          onChange={({ currentTarget }) => {
            const typed = numberIn(currentTarget.value);
            setTyping(undefined);
            if (!Number.isNaN(typed)) set(typed);
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !note || typing === undefined) return;
            // The form is not sent with a number that its writer has yet to see.
            event.preventDefault();
            setTyping(undefined);
            set(numberIn(typing));
          }}
          onBlur={() => setTyping(undefined)}
        />
      ) : (
        <output aria-label={label}>{least < 0 ? signed(value) : value}</output>
      )}
      <button
        type="button"
        aria-label={`Raise ${label}`}
        aria-disabled={value >= most}
        onClick={() => set((Math.floor(value / step) + 1) * step)}
      >
        <Glyph of="plus" />
      </button>
      {note && <small role="status">{note}</small>}
    </span>
  );
}
