import type { FighterView } from "../../generated/reign";
import { Meter, Pips } from "../../ui/Pips";
import { classes } from "../../ui/words";
import { day } from "./fight";

const MOST_DROPS = 8;

export function Health({ fighter: { health, full_health: full } }: { fighter: FighterView }) {
  if (full > MOST_DROPS) return <Meter label="Health" value={health} of={full} />;
  return (
    <span class="health">
      <Pips label="Health" value={health} of={full} mark={(whole) => <Drop whole={whole} />} />
      <b aria-hidden="true">
        {health}/{full}
      </b>
    </span>
  );
}

function Drop({ whole }: { whole: boolean }) {
  return (
    <svg class={classes("drop", whole && "whole")} viewBox="0 0 14 20" aria-hidden="true">
      <path d="M7 1.5C9 6 13 9 13 13A6 6 0 011 13C1 9 5 6 7 1.5z" />
    </svg>
  );
}

export function condition(who: FighterView): string {
  const wounds = `${who.wounds} ${who.wounds === 1 ? "wound" : "wounds"}`;
  const next = who.next_health ? `Next Health on ${day(who.next_health)}` : "";
  const notes = who.wounds ? [wounds, next, who.healer && "With a healer"] : ["Unhurt"];
  const all = [...notes, who.captor && `Captive of ${who.captor}`, ...who.secrets];
  return who.dead ? "Dead" : all.filter(Boolean).join(" · ");
}
