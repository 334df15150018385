import tent from "icon:camping-tent";
import cave from "icon:cave-entrance";
import grail from "icon:holy-grail";
import move from "icon:move";
import brush from "icon:paint-brush";
import bucket from "icon:paint-bucket";
import square from "icon:square";
import { Icon } from "../../../ui/Icon";
import { TERRAINS, type TerrainKind } from "../terrains";
import { LEGEND, type MarkerKind } from "./edits";

type PaintTool = "brush" | "rectangle" | "fill";
type ToolName = "move" | PaintTool | MarkerKind;
/** What is in hand. `width` is the brush's, in squares. */
export type Held = { tool: ToolName; letter: string; width: number };

const TOOLS: Record<ToolName, { name: string; icon: string; advice: string }> = {
  move: { name: "Move", icon: move, advice: "Drag the map, or a marker on it." },
  brush: {
    name: "Brush",
    icon: brush,
    advice: "Drag to paint. Two fingers or the right button move the map.",
  },
  rectangle: { name: "Rectangle", icon: square, advice: "Drag from corner to corner, or tap each." },
  fill: { name: "Fill", icon: bucket, advice: "Tap an area to fill it." },
  start: { name: "Start", icon: tent, advice: "Tap where the heroes arrive, or drag the tent." },
  entrances: {
    name: "Entrance",
    icon: cave,
    advice: "Tap to hide an entrance, drag to move one, and tap one to remove it.",
  },
  relic: { name: "Relic", icon: grail, advice: "Tap where it lies. Tap it again to leave that to chance." },
};

/** What each terrain is for, from the game's rulings. */
const USES: Record<TerrainKind, string> = {
  ground: "Open ground rubs out any other terrain.",
  tower: "A tower is two levels up, and full cover. Its floor may break.",
  ruin: "A ruin is full cover. Use it for walls and boulders too.",
  tree: "A tree is cover for whoever hides beside it.",
  hill: "A hill is one level up.",
  chasm: "The chasm is a cliff to climb, or to be thrown down.",
  bridge: "A bridge crosses the chasm, and may break.",
  hollow: "A broken floor is a part of a tower that has fallen in.",
  rubble: "Rubble is what the dragon leaves. It gives no cover.",
};

export const adviceFor = ({ tool, letter }: Held): string =>
  `${paints(tool) ? `${USES[LEGEND[letter] ?? "ground"]} ` : ""}${TOOLS[tool].advice}`;

export const paints = (tool: ToolName): tool is PaintTool => ["brush", "rectangle", "fill"].includes(tool);

const WIDEST_BRUSH = 3;

export function Palette({ held, hold }: { held: Held; hold: (held: Held) => void }) {
  const button = (tool: ToolName) => (
    <button
      type="button"
      key={tool}
      aria-pressed={tool === held.tool}
      onClick={() => hold({ ...held, tool })}
    >
      <Icon of={TOOLS[tool].icon} /> {TOOLS[tool].name}
    </button>
  );
  return (
    <div class="palette" data-repeats>
      <fieldset aria-label="Tool">
        {(["move", "brush", "rectangle", "fill"] as const).map(button)}
        <button
          type="button"
          title="The brush’s width"
          onClick={() => hold({ ...held, tool: "brush", width: (held.width % WIDEST_BRUSH) + 1 })}
        >
          <b>
            {held.width}×{held.width}
          </b>
          Width
        </button>
      </fieldset>
      <fieldset aria-label="Markers">{(["start", "entrances", "relic"] as const).map(button)}</fieldset>
      <fieldset aria-label="Terrain" class="swatches">
        {Object.entries(LEGEND).map(([letter, kind]) => (
          <button
            type="button"
            key={kind}
            style={{ "--tint": TERRAINS[kind].tint }}
            aria-pressed={paints(held.tool) && letter === held.letter}
            onClick={() => hold({ ...held, letter, tool: paints(held.tool) ? held.tool : "brush" })}
          >
            <Icon of={TERRAINS[kind].icon} /> {TERRAINS[kind].name}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
