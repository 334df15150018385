import type { References } from "../../../workshop/references";

export const references: References = [
  { lists: ["forces"], from: ["battles/*/forces/*/force", "battles/*/forces/*/preparations/*/target"] },
  { lists: ["battles"], from: ["rungs/*/deck/*", "layout/battle"] },
];
