/** The way to a part of a pack: field names, and places in lists. */
export type Path = (string | number)[];

type Holder = Record<string | number, unknown>;

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((held, step) => (held as Holder | undefined)?.[step], root);

/** A copy with one part replaced, which shares all the rest. */
export function withValue<T>(root: T, [step, ...rest]: Path, value: unknown): T {
  if (step === undefined) return value as T;
  const part = withValue((root as Holder | undefined)?.[step], rest, value);
  return (
    Array.isArray(root) ? root.map((item, at) => (at === step ? part : item)) : { ...root, [step]: part }
  ) as T;
}

/** Without the innermost list's item that a path leads through, or else without its field. */
export function without<T>(root: T, path: Path): T {
  const depth = path.findLastIndex((step) => typeof step === "number");
  const outer = path.slice(0, depth);
  if (depth >= 0)
    return withValue(root, outer, (valueAt(root, outer) as unknown[]).toSpliced(Number(path[depth]), 1));
  const { [String(path.at(-1))]: _, ...others } = valueAt(root, outer) as Holder;
  return withValue(root, outer, others);
}

/** The parts that fit a pattern, whose steps are parted by slashes. A star is any item, and `a|b` either field. */
export function pathsLike(root: unknown, pattern: string): Path[] {
  let paths: Path[] = [[]];
  for (const step of pattern.split("/"))
    paths = paths.flatMap((path) => {
      const held = valueAt(root, path);
      const steps: Path = Array.isArray(held)
        ? [...held.keys()].filter((at) => step === "*" || step === String(at))
        : step.split("|").filter((name) => isRecord(held) && name in held);
      return steps.map((one) => [...path, one]);
    });
  return paths;
}

export const pathKey = (path: Path): string => path.join("/");

export const isWithin = (path: Path, outer: Path): boolean => outer.every((step, at) => path[at] === step);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, at) => isEqual(item, other[at]));
  if (!isRecord(one) || !isRecord(other)) return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isEqual(one[key], other[key]));
}

/** What a list's item is called, if it is a record with a name or a title. */
export const nameOf = (item: unknown): string =>
  isRecord(item) ? String(item.name ?? item.title ?? "") : "";

export const namesIn = (pack: unknown, list: Path): string[] =>
  ((valueAt(pack, list) ?? []) as unknown[]).map(nameOf);
