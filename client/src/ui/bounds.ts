import { useState } from "preact/hooks";
import { plain } from "./words";

/** Says which bound a typed number broke: while it is typed, and for as long as that bound stands in for it. */
export function useBoundNote(value: unknown, least: number, most: number, typing: boolean) {
  const [typed, noteTyped] = useState(Number.NaN);
  const bound = typed > most ? most : typed < least ? least : undefined;
  const stands = bound !== undefined && (typing || value === bound);
  return [stands ? `The ${typed > most ? "most" : "least"} is ${plain(bound)}.` : "", noteTyped] as const;
}
