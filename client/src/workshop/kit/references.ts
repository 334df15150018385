import { useRef } from "preact/hooks";
import { usePack } from "../context";
import { nameOf, type Path, valueAt, withValue } from "../paths";

/** Every field that holds the name of one of a list's items, in the order that they stand in the pack. */
export type References<P> = (pack: P) => Path[];

/** Those that mean the item at a path. Of two namesakes, they mean the first. */
function referring<P>(pack: P, item: Path, references: References<P>): Path[] {
  const names = (valueAt(pack, item.slice(0, -1)) as unknown[]).map(nameOf);
  const name = nameOf(valueAt(pack, item));
  return names.indexOf(name) === item.at(-1)
    ? references(pack).filter((at) => valueAt(pack, at) === name)
    : [];
}

/** Renames the item at a path, and whatever refers to it. */
export function useRename<P>(item: Path, references: References<P>, field = "name"): (name: string) => void {
  const { change } = usePack<P>();
  // A name that is half typed may be another's for a moment, and must not take that one's references.
  const typed = useRef<{ name: string; paths: Path[] }>(null);
  return (name) =>
    change((pack) => {
      const old = nameOf(valueAt(pack, item));
      const paths =
        typed.current?.name === old
          ? typed.current.paths.filter((at) => valueAt(pack, at) === old)
          : referring(pack, item, references);
      typed.current = { name, paths };
      return [[...item, field], ...paths].reduce((now, at) => withValue(now, at, name), pack);
    }, `rename ${item}`);
}

/** Without the innermost list's item that a path leads through. */
export function without<P>(pack: P, path: Path): P {
  const depth = path.findLastIndex((step) => typeof step === "number");
  const list = path.slice(0, depth);
  return withValue(pack, list, (valueAt(pack, list) as unknown[]).toSpliced(Number(path[depth]), 1));
}

/** Removes one of a list's items, and each part that refers to it. */
export function useRemove<P>(list: Path, references: References<P>): (at: number) => void {
  const { change, choose } = usePack<P>();
  return (at) => {
    change((pack) =>
      [[...list, at], ...referring(pack, [...list, at], references)].reduceRight(without, pack),
    );
    choose(list, Math.max(0, at - 1));
  };
}
