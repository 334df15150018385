const MOST_MODIFIER = 10;

/** A modifier in words, since a plus makes a draw harder. */
export function Difficulty({ value, onChange }: { value: number; onChange: (value: number) => void }) {
  const step = (by: number) => onChange(Math.max(-MOST_MODIFIER, Math.min(MOST_MODIFIER, value + by)));
  return (
    <div class="row spread difficulty" data-repeats>
      <button type="button" onClick={() => step(-1)}>
        Easier
      </button>
      <output>{value ? `${Math.abs(value)} ${value > 0 ? "harder" : "easier"}` : "As it stands"}</output>
      <button type="button" onClick={() => step(1)}>
        Harder
      </button>
    </div>
  );
}
