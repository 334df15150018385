import type { ComponentChildren } from "preact";
import { Picture, usePicture } from "../ui/Picture";
import { useTable } from "./context";

const useImageOf = (character: string) => useTable().cast.find(({ id }) => id === character)?.portrait;

/** The address of a character's portrait, once it has come. */
export const usePortrait = (character: string): string | undefined => usePicture(useImageOf(character));

/** A small round portrait, or else its children. */
export function Portrait({ character, children }: { character: string; children?: ComponentChildren }) {
  return (
    <Picture class="portrait" image={useImageOf(character)}>
      {children}
    </Picture>
  );
}
