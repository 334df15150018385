import type { ComponentChildren } from "preact";
import { usePicture } from "../ui/Picture";
import { useTable } from "./context";

/** The address of a character's portrait, once it has come. */
export const usePortrait = (character: string): string | undefined =>
  usePicture(useTable().cast.find(({ id }) => id === character)?.portrait);

/** A small round portrait, or else its children. */
export function Portrait({ character, children }: { character: string; children?: ComponentChildren }) {
  const url = usePortrait(character);
  return url ? <img class="picture portrait" src={url} alt="" /> : children;
}
