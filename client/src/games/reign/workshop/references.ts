import type { References } from "../../../workshop/references";

export const references: References = [
  { lists: ["foes"], from: ["fights/*/groups/*/foe", "layout/foe"] },
  { lists: ["fighters"], from: ["fights/*/party/*"] },
  { lists: ["fights"], from: ["rungs/*/deck/*", "layout/fight"] },
];
