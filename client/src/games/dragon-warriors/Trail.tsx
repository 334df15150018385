import sack from "icon:knapsack";
import eye from "icon:semi-closed-eye";
import type { DelveView } from "../../generated/dragon-warriors";
import { Icon } from "../../ui/Icon";
import { classes } from "../../ui/words";

/** How far a delve has got, and what the party has to spend. */
export function Trail({ delve: { step, depth, supplies, clues, most_clues } }: { delve: DelveView }) {
  return (
    <div class="trail">
      <span class="steps" role="img" aria-label={`${step} of ${depth + 1} places reached`}>
        {Array.from({ length: depth + 1 }, (_, at) => (
          <i key={at} class={classes(at < step && "passed")} />
        ))}
      </span>
      <span title="Supplies pay for camps, and for safe ways past">
        <Icon of={sack} /> Supplies <b key={supplies}>{supplies}</b>
      </span>
      <span title="Each takes 1 from the last foe’s ATTACK and DEFENCE">
        <Icon of={eye} /> Clues <b key={clues}>{clues}</b>/{most_clues}
      </span>
    </div>
  );
}
