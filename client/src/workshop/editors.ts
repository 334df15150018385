import type { PackEditor } from "./context";

/** A game with no editor of its own has only the tabs that every pack has. */
export const EDITORS: Record<string, { holds: string; load: () => Promise<PackEditor> }> = {
  "why-dragon": {
    holds: "Dragons, Barriers, places and perils",
    load: () => import("../games/why-dragon/workshop"),
  },
  cabour: { holds: "A map, its dragon and its relic", load: () => import("../games/cabour/workshop") },
  "dragon-warriors": {
    holds: "Adventures that branch, foes, spells and treasure",
    load: () => import("../games/dragon-warriors/workshop"),
  },
  reign: { holds: "Foes, fights and ambushes", load: () => import("../games/reign/workshop") },
  "war-and-dragons": { holds: "Forces and battles", load: () => import("../games/war-and-dragons/workshop") },
};
