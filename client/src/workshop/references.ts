// A pack's parts refer to each other by name, so a new name or a removal must reach all that holds the old one.
import {
  isRecord,
  nameOf,
  namesIn,
  type Path,
  pathKey,
  pathsLike,
  valueAt,
  without,
  withValue,
} from "./paths";

/** One kind of thing that is referred to. Places are patterns, as `pathsLike` reads them. */
type Referred<P = never> = {
  /** The lists that hold them. No two of their items may have one name. */
  lists: string[];
  /** The fields that may hold the name of an item, which is given where it matters. */
  from: string[] | ((pack: P, item: Path) => string[]);
};

/** All that is referred to in one game's packs. */
export type References<P = never> = Referred<P>[];

const patternOf = (list: Path): string =>
  pathKey(list.map((step) => (typeof step === "number" ? "*" : step)));

const kindOf = (references: References, item: Path): Referred | undefined =>
  references.find(({ lists }) => lists.includes(patternOf(item.slice(0, -1))));

/** Every field that could name the item, whatever it names now. */
function fieldsFor(pack: unknown, references: References, item: Path): Path[] {
  const from = kindOf(references, item)?.from ?? [];
  return (Array.isArray(from) ? from : from(pack as never, item)).flatMap((one) => pathsLike(pack, one));
}

/** The fields that mean the item. A file may come with namesakes, and then they mean the first. */
export function referring(pack: unknown, references: References, item: Path): Path[] {
  const name = nameOf(valueAt(pack, item));
  if (!name || namesIn(pack, item.slice(0, -1)).indexOf(name) !== item.at(-1)) return [];
  return fieldsFor(pack, references, item).filter((at) => valueAt(pack, at) === name);
}

/** As the server compares names. */
const folded = (name: string) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** "Bandit", or "Bandit 2" if that is taken. */
export function unusedName(wanted: string, taken: string[]): string {
  const [stem, keys] = [wanted.trim().replace(/ \d+$/, ""), new Set(taken.map(folded))];
  let name = wanted;
  for (let number = 2; keys.has(folded(name)); number++) name = `${stem} ${number}`;
  return name;
}

/**
 * The name that an item gets for what is typed. Were "Wolf pack" saved as "Wolf" on its way to "Wolf cub", its
 * references could no longer be told from those of the other wolf, or of a ready-made one that the pack uses.
 */
export function freeName<P>(
  pack: P,
  readyMade: P,
  references: References,
  item: Path,
  typed: string,
): string {
  const own = item.slice(0, -1);
  const others = (kindOf(references, item)?.lists ?? []).filter((list) => list !== patternOf(own));
  const lists = others.flatMap((list) => pathsLike(pack, list));
  const used = new Set(fieldsFor(pack, references, item).map((at) => valueAt(pack, at)));
  used.delete(nameOf(valueAt(pack, item)));
  return unusedName(typed, [
    ...namesIn(pack, own).toSpliced(Number(item.at(-1)), 1),
    ...lists.flatMap((list) => namesIn(pack, list)),
    ...[own, ...lists].flatMap((list) => namesIn(readyMade, list)).filter((name) => used.has(name)),
  ]);
}

export function renamed<P>(pack: P, references: References, item: Path, name: string): P {
  const record = valueAt(pack, item);
  const field = [...item, isRecord(record) && "name" in record ? "name" : "title"];
  return [field, ...referring(pack, references, item)].reduce((now, at) => withValue(now, at, name), pack);
}

/** Without an item, and without each part that refers to it, unless a namesake is left for them to mean. */
export function removed<P>(pack: P, references: References, item: Path): P {
  const name = nameOf(valueAt(pack, item));
  const isShared = namesIn(pack, item.slice(0, -1)).filter((one) => one === name).length > 1;
  return [item, ...(isShared ? [] : referring(pack, references, item))].reduceRight(without, pack);
}
