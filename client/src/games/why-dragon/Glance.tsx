import unknown from "icon:dragon-spiral";
import { Emblem } from "../../ui/Emblem";
import { Likeness } from "../../ui/Likeness";
import { classes } from "../../ui/words";
import { usualEmblem } from "./CardArt";
import { sceneCount, useHunt } from "./hunt";

/** The Dragon, its Barriers and the race in one line, for a phone on which the cards have scrolled away. */
export function Glance() {
  const { view, table } = useHunt();
  if (!table.solo || view.stage !== "hunt" || !view.scene) return null;
  return (
    <div class="glance" aria-hidden="true">
      {!view.dragon_image && <Likeness name={view.dragon} parts={view.likeness} />}
      <span class="tokens">
        {view.barriers.map(({ id, kind, emblem, cracked, destroyed, holder }) => (
          <span
            key={id}
            class={classes(
              "token",
              kind ?? "face-down",
              cracked && "cracked",
              (destroyed || holder) && "gone",
            )}
          >
            <Emblem name={emblem} otherwise={kind ? usualEmblem(kind) : unknown} />
          </span>
        ))}
      </span>
      <small class={classes(view.scene === view.last_scene && "price")}>{sceneCount(view)}</small>
    </div>
  );
}
