import type { ComponentChildren } from "preact";
import { Icon } from "../../ui/Icon";
import { classes } from "../../ui/words";

type Props = {
  emblem: string;
  /** Along its top, such as "Potion" or "Level 2 spell". */
  kind: string;
  name: ComponentChildren;
  look?: "item" | "spell" | "foe";
  class?: string;
  children?: ComponentChildren;
};

/** The card of an item, a spell or a foe, at the table and in the Workshop. */
export function Tile({ emblem, kind, name, look = "item", children, class: extra }: Props) {
  return (
    <article class={classes("tile", `of-${look}`, extra)}>
      <p class="tile-kind">{kind}</p>
      <span class="tile-emblem">
        <Icon of={emblem} />
      </span>
      <div class="tile-name">{name}</div>
      {children}
    </article>
  );
}
