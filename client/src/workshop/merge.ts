import { isEqual, isRecord, nameOf, type Path, valueAt } from "./paths";

/** Two sets of changes to one `base`, together. Where both changed the very same thing, `mine` stands. */
export function merge<T>(base: T, mine: T, theirs: T): T {
  if (isEqual(base, mine)) return theirs;
  if (isEqual(base, theirs) || isEqual(mine, theirs)) return mine;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs))
    return mergeLists(base, mine, theirs) as T;
  if (typeof base === "string" && typeof mine === "string" && typeof theirs === "string")
    return mergeTexts(base, mine, theirs) as T;
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  const merged = Object.keys({ ...theirs, ...mine }).map((key) => [
    key,
    merge(base[key], mine[key], theirs[key]),
  ]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** The one stretch of `base` that an edit replaced, and what it put there. */
function changedStretch(base: string, edited: string) {
  let [start, tail] = [0, 0];
  const shorter = Math.min(base.length, edited.length);
  while (start < shorter && base[start] === edited[start]) start++;
  while (tail < shorter - start && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  return { start, end: base.length - tail, text: edited.slice(start, edited.length - tail) };
}

function mergeTexts(base: string, mine: string, theirs: string): string {
  const [own, other] = [changedStretch(base, mine), changedStretch(base, theirs)];
  const [first, second] = own.start <= other.start ? [own, other] : [other, own];
  // A picture's id, or a word from a list of choices, must never be spliced.
  if (first.end >= second.start || /^[\w-]*$/.test(base)) {
    if (!`${mine}${theirs}`.includes("\n")) return mine;
    return mergeLists(base.split("\n"), mine.split("\n"), theirs.split("\n")).join("\n");
  }
  const between = base.slice(first.end, second.start);
  return base.slice(0, first.start) + first.text + between + second.text + base.slice(second.end);
}

function isAlike(one: unknown, other: unknown): boolean {
  if (!isRecord(one) || !isRecord(other)) return false;
  const keys = Object.keys(one);
  return 2 * keys.filter((key) => isEqual(one[key], other[key])).length >= keys.length;
}

/** For each item of `edited`, the place in `base` that it came from, if it is not new. */
function origins(base: unknown[], edited: unknown[]): (number | undefined)[] {
  const found: (number | undefined)[] = edited.map(() => undefined);
  const free = new Set(base.keys());
  const tests: ((from: number, at: number) => boolean)[] = [
    (from, at) => from === at && isEqual(base[from], edited[at]),
    (from, at) => isEqual(base[from], edited[at]),
    (from, at) => nameOf(base[from]) !== "" && nameOf(base[from]) === nameOf(edited[at]),
    (from, at) => from === at && base.length === edited.length,
    (from, at) => isAlike(base[from], edited[at]),
  ];
  for (const matches of tests) {
    for (const at of edited.keys()) {
      found[at] ??= [...free].find((from) => matches(from, at));
      free.delete(found[at] ?? -1);
    }
  }
  return found;
}

/** Where a part of `base` stands in `edited`, unless it is gone. */
export function placeIn(base: unknown, edited: unknown, path: Path): Path | undefined {
  const place: Path = [];
  for (const [depth, step] of path.entries()) {
    const [was, now] = [valueAt(base, path.slice(0, depth)), valueAt(edited, place)];
    place.push(Array.isArray(was) && Array.isArray(now) ? origins(was, now).indexOf(Number(step)) : step);
  }
  return valueAt(edited, place) === undefined ? undefined : place;
}

const isReordered = (places: (number | undefined)[]): boolean =>
  places.filter((from) => from !== undefined).some((from, at, all) => from < (all[at - 1] ?? 0));

function mergeLists(base: unknown[], mine: unknown[], theirs: unknown[]): unknown[] {
  const isGrid = base.length === mine.length && base.length === theirs.length && !base.some(isRecord);
  if (isGrid) return base.map((item, at) => merge(item, mine[at], theirs[at]));
  const [own, other] = [origins(base, mine), origins(base, theirs)];
  if (isReordered(other) && !isReordered(own))
    return inOrderOf(base, [theirs, other], [mine, own], (was, their, my) => merge(was, my, their));
  return inOrderOf(base, [mine, own], [theirs, other], merge);
}

type Edited = [items: unknown[], origins: (number | undefined)[]];

/** The leading list's items in its order, with the other's new ones set among them. */
function inOrderOf(
  base: unknown[],
  [leading, own]: Edited,
  [following, other]: Edited,
  join: (was: unknown, leading: unknown, following: unknown) => unknown,
): unknown[] {
  // An item that one side removed stays only if the other side changed it.
  const merged = leading.flatMap((item, at): { from?: number; item: unknown }[] => {
    const from = own[at];
    if (from === undefined) return [{ from, item }];
    if (other.includes(from)) return [{ from, item: join(base[from], item, following[other.indexOf(from)]) }];
    return isEqual(base[from], item) ? [] : [{ from, item }];
  });
  let next = 0;
  for (const [at, item] of following.entries()) {
    const from = other[at];
    const place = merged.findIndex(
      (one) => one.from === from && (from !== undefined || isEqual(one.item, item)),
    );
    if (place >= 0) next = place + 1;
    else if (from === undefined || !isEqual(base[from], item)) merged.splice(next++, 0, { from, item });
  }
  return merged.map(({ item }) => item);
}
