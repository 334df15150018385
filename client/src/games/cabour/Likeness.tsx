import head from "icon:spiked-dragon-head";
import type { Guise } from "../../generated/cabour";
import { useEmblem } from "../../ui/Emblem";
import { classes } from "../../ui/words";

const USUAL_COLOUR = "#f0764a";
const SKYLINE =
  "M0 512V452h34v-58h14v14h16v-14h14v62l52 10 20-26 22 4 8 30 150 6 26-34h24l10 26h36v-92h14v16h16v-16h14v16h14v-16h14v86l14 4v42z";

/** The dragon in its colour, against its own sky, over the ruins. */
export function Likeness({ guise, mood }: { guise?: Guise | null; mood?: string }) {
  const beast = useEmblem(guise?.emblem, head);
  const sky = useEmblem(guise?.sky.emblem, "");
  return (
    <svg
      class={classes("likeness", mood)}
      viewBox="0 0 512 512"
      style={{ "--hide": guise?.colour ?? USUAL_COLOUR }}
      aria-hidden="true"
    >
      <path class="sky" d={sky} />
      <g class="beast">
        <path d={beast} transform="translate(66 70) scale(.76)" />
      </g>
      <path class="skyline" d={SKYLINE} />
    </svg>
  );
}
