import { type ComponentType, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Finding, Opening, Pack, Shape } from "../generated/packs";
import type { Field, GameInfo } from "../generated/protocol";
import type { Autosave } from "./autosave";
import type { Path } from "./paths";
import type { References } from "./references";

export type EditorTab = {
  id: string;
  label: string;
  icon: string;
  /** The pack's fields that it edits, so that a mistake in one leads here. */
  holds: string[];
  Part: ComponentType;
};

/** What a game's `workshop/index.tsx` exports. `sheet` comes from `import sheet from "./style.css?url"`. */
export type PackEditor = { tabs: EditorTab[]; sheet: string; references?: References };

/** Everything that an editor knows and can do. */
export type Editing<P = Pack> = {
  pack: P;
  readyMade: P;
  game: GameInfo;
  shape: Shape;
  usualRulings: Record<string, unknown>;
  references: References;
  autosave: Autosave;
  /** As of the last save, so they trail the typing by a moment. */
  findings: Finding[];
  openings: Opening[];
  /** Quick changes to one path are one step to undo. */
  set: (path: Path, value: unknown) => void;
  /** Several changes as one step, such as a new name and all that refers to it. */
  change: (make: (pack: P) => P, group?: string) => void;
  /** Which item of a list is open. It outlasts a reload. */
  chosen: (list: Path) => number;
  choose: (list: Path, index: number) => void;
  /** Opens the tab and the items on the way to a field, and puts the cursor there. */
  reveal: (path: Path) => void;
};

export const EditingContext = createContext<Editing | null>(null);

export function usePack<P = Pack>(): Editing<P> {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error("This part can only be drawn in the Workshop.");
  return editing as unknown as Editing<P>;
}

const names = (path: Path) => path.filter((step) => typeof step === "string");

/** The shape of the record at a path, or of the items of the list there. */
export const shapeAt = (root: Shape, path: Path): Shape | undefined =>
  names(path).reduce<Shape | undefined>((shape, name) => shape?.parts[name], root);

export function fieldAt(root: Shape, path: Path): Field | undefined {
  const steps = names(path);
  return shapeAt(root, steps.slice(0, -1))?.fields.find(({ name }) => name === steps.at(-1));
}
