import type { ComponentChildren } from "preact";
import { later } from "../../ui/later";
import { classes } from "../../ui/words";

const Emblem = later(() => import("./treasures").then((icons) => icons.Emblem));

/** An item by its kind, or a spell by its level and effect. */
export type Subject = { kind: string; emblem?: string } | { level: number; effect: string };

const KINDS: Record<string, string> = { missile: "Missile weapon", spell: "Spell card", told: "Item" };

export const kindInWords = (of: Subject): string =>
  "kind" in of ? (KINDS[of.kind] ?? of.kind) : `Level ${of.level} spell`;

/** What a card does. Dice such as "d10" keep their small letter. */
export function Terms({ text }: { text: string }) {
  const terms = text.replace(/^(?!d\d)./, (letter) => letter.toUpperCase());
  return text ? <p class="tile-terms">{terms}</p> : null;
}

type Props = {
  of: Subject;
  name: ComponentChildren;
  class?: string;
  children?: ComponentChildren /** In place of its own. */;
  emblem?: ComponentChildren;
};

/** The card of an item or a spell, at the table and in the Workshop. */
export function Tile({ of, name, children, emblem, class: extra }: Props) {
  return (
    <article class={classes("tile", "kind" in of && of.kind !== "spell" ? "of-item" : "of-spell", extra)}>
      <p class="tile-kind">{kindInWords(of)}</p>
      <span class="tile-emblem">{emblem ?? <Emblem of={of} />}</span>
      <div class="tile-name">{name}</div>
      {children}
    </article>
  );
}
