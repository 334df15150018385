import wall from "icon:broken-wall";
import crack from "icon:earth-crack";
import grass from "icon:grass";
import hills from "icon:hills";
import hole from "icon:hole";
import oak from "icon:oak";
import bridge from "icon:rope-bridge";
import stones from "icon:stone-pile";
import tower from "icon:stone-tower";
import type { EncounterView } from "../../generated/cabour";

export type Legend = EncounterView["legend"];
export type TerrainKind = Legend[string];

/** How each kind is named, and marked where a picture takes the place of its drawing. */
export const TERRAINS: Record<TerrainKind, { name: string; icon: string; tint: string }> = {
  ground: { name: "Open ground", icon: grass, tint: "#e6d5a4" },
  tower: { name: "Tower", icon: tower, tint: "#7fc4ff" },
  ruin: { name: "Ruin", icon: wall, tint: "#f4f0e6" },
  tree: { name: "Tree", icon: oak, tint: "#7ddb6f" },
  hill: { name: "Hill", icon: hills, tint: "#e3df5c" },
  chasm: { name: "Chasm", icon: crack, tint: "#c08cff" },
  bridge: { name: "Bridge", icon: bridge, tint: "#ffab4d" },
  hollow: { name: "Broken floor", icon: hole, tint: "#5fe0d2" },
  rubble: { name: "Rubble", icon: stones, tint: "#c9ab98" },
};
