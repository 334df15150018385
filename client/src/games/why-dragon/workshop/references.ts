import type { References } from "../../../workshop/references";

export const references: References = [
  { lists: ["barriers"], from: ["dragons/*/known|secret|long_game/*"] },
  { lists: ["dragons", "strangers"], from: ["layout/dragon"] },
];
