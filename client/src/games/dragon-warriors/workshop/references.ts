// Foes, items and spells are referred to by name, so a new name or a removal must reach all that uses them.
import type { AdventurePack } from "../../../generated/dragon-warriors-pack";
import { type Path, valueAt, withValue } from "../../../workshop/paths";

export type Kind = "foes" | "items" | "spells";
type Mention = { path: Path; name: string /** What mentions it. */; by: string };

/** Every name of this kind that the pack refers to. */
export function mentionsOf(pack: AdventurePack, kind: Kind): Mention[] {
  const found: Mention[] = [];
  function list(by: string, ...path: Path) {
    for (const [at, name] of (valueAt(pack, path) as string[]).entries())
      found.push({ path: [...path, at], name, by });
  }
  for (const [number, { scenes }] of pack.adventures.entries()) {
    for (const [at, { title, choices }] of scenes.entries()) {
      const scene = ["adventures", number, "scenes", at];
      list(title, ...scene, ...(kind === "foes" ? [kind] : ["treasure", kind]));
      if (kind !== "items") continue;
      for (const [way, { needs }] of choices.entries())
        if (needs) found.push({ path: [...scene, "choices", way, "needs"], name: needs, by: title });
    }
  }
  for (const [number, delve] of pack.delves.entries()) {
    for (const field of ["quests", "places"] as const) {
      for (const [at, { title, approaches }] of delve[field].entries()) {
        const place = ["delves", number, field, at];
        list(title, ...place, ...(kind === "foes" ? [kind] : ["spoils", kind]));
        for (const [way, { needs }] of kind === "foes" ? [] : approaches.entries()) {
          list(title, ...place, "approaches", way, "treasure", kind);
          if (needs && kind === "items")
            found.push({ path: [...place, "approaches", way, "needs"], name: needs, by: title });
        }
      }
    }
  }
  if (kind === "foes") return found;
  for (const [at, { name }] of pack.adventurers.entries())
    list(name, "adventurers", at, kind === "items" ? "carries" : "knows");
  if (kind === "spells") for (const [at, { name }] of pack.foes.entries()) list(name, "foes", at, "knows");
  return found;
}

/** The mentions of one of the pack's own. There are none while it shares its name, since they may mean the other. */
function mentionsAt(pack: AdventurePack, kind: Kind, at: number): Mention[] {
  const name = pack[kind][at]?.name;
  const isShared = pack[kind].some((one, place) => place !== at && one.name === name);
  return isShared ? [] : mentionsOf(pack, kind).filter((mention) => mention.name === name);
}

export function renamed(pack: AdventurePack, kind: Kind, at: number, name: string): AdventurePack {
  const paths = [[kind, at, "name"], ...mentionsAt(pack, kind, at).map(({ path }) => path)];
  return paths.reduce((now, path) => withValue(now, path, name), pack);
}

/** Its mentions go with it, unless it was a copy of a ready-made one, which then takes its place. */
export function removed(
  pack: AdventurePack,
  readyMade: AdventurePack,
  kind: Kind,
  at: number,
): AdventurePack {
  const isCopy = readyMade[kind].some(({ name }) => name === pack[kind][at]?.name);
  let now = pack;
  // From the last, so that the places of those before it hold.
  for (const { path } of isCopy ? [] : mentionsAt(pack, kind, at).reverse()) {
    const holder = path.slice(0, -1);
    const held = valueAt(now, holder);
    const without = Array.isArray(held)
      ? held.toSpliced(Number(path.at(-1)), 1)
      : { ...(held as object), needs: "", ...("spends" in (held as object) && { spends: false }) };
    now = withValue(now, holder, without);
  }
  return withValue(now, [kind], now[kind].toSpliced(at, 1));
}

/** The pack's own, and then the ready-made ones that it has not replaced. */
export function knownTo<K extends Kind>(pack: AdventurePack, readyMade: AdventurePack, kind: K) {
  const own: AdventurePack[K][number][] = pack[kind];
  const names = new Set(own.map(({ name }) => name));
  const others: AdventurePack[K][number][] = readyMade[kind];
  return { own, others: others.filter(({ name }) => !names.has(name)) };
}
