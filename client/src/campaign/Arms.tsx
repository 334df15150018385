import { classes } from "../ui/words";

const DIVISIONS = 6;

const hashOf = (text: string): number =>
  [...text].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 100_003, 7);

/** A coat of arms made from a name. Those of one group share their colours. */
export function Arms({ name, group, round }: { name: string; group?: string; round?: boolean }) {
  const hash = hashOf(group || name);
  return (
    <span
      class={classes("coat-of-arms", round ? "round" : `division-${hash % DIVISIONS}`)}
      style={{ "--tincture": (hash * 137) % 360 }}
      data-initial={[...name][0]?.toUpperCase()}
      aria-hidden="true"
    />
  );
}
