import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { accentOf, emblemOf } from "../../games";
import { Confirm } from "../../ui/Dialog";
import { GlyphButton, Icon } from "../../ui/Icon";
import { classes } from "../../ui/words";

const LOSSES = {
  table:
    "The table goes on, but this browser loses its key to your seat. To come back you will need Your link, from the table’s menu.",
  campaign:
    "You stay a member, but this browser loses its key to the campaign and its tables. To come back you will need your own link.",
  pack: "The pack stays on the server, but this browser loses its key. To come back you will need its link to edit, from Share.",
};

type Props = {
  kind: keyof typeof LOSSES;
  held: { game?: string; name?: string; seen?: number };
  title: string;
  awaiting: boolean;
  gone: boolean;
  onOpen: () => void;
  onForget: () => void;
  /** How it stands. */
  children: ComponentChildren;
};

/** A table, a campaign or a pack in a list of those that this browser holds. */
export function HeldRow({ kind, held, title, awaiting, gone, onOpen, onForget, children }: Props) {
  const [asking, setAsking] = useState(false);
  const day =
    held.seen && new Date(held.seen).toLocaleDateString(undefined, { day: "numeric", month: "long" });
  return (
    <li class={classes(awaiting && "awaiting", gone && "gone")} {...accentOf(held.game)}>
      <button type="button" class="bare" onClick={onOpen}>
        <Icon of={emblemOf(held.game)} />
        <span>
          {title}
          <small>{[held.name && `As ${held.name}`, day].filter(Boolean).join(" · ")}</small>
          <small class="standing">{children}</small>
        </span>
      </button>
      <GlyphButton of="close" label={`Forget ${title}`} onClick={() => setAsking(true)} />
      {asking && (
        <Confirm
          title={`Forget this ${kind}?`}
          yes="Forget it"
          onAnswer={(yes) => (yes ? onForget() : setAsking(false))}
        >
          <p>{gone ? "It is taken off this list." : LOSSES[kind]}</p>
        </Confirm>
      )}
    </li>
  );
}
