import { merge, placeIn } from "./merge";
import { isEqual, nameOf, namesIn, type Path, pathsLike, valueAt } from "./paths";
import { type References, renamed } from "./references";

/** `base` and `other` with the new names that `edited` gave, so that what `other` has added follows them too. */
function following<P>(references: References, base: P, edited: P, other: P): [base: P, other: P] {
  const namesAt = (pack: P, list?: Path) => (list ? namesIn(pack, list) : []);
  let [ownBase, ownOther] = [base, other];
  for (const list of references.flatMap(({ lists }) => lists).flatMap((one) => pathsLike(base, one))) {
    const kept = namesAt(edited, placeIn(base, edited, list));
    for (const [at, old] of namesIn(base, list).entries()) {
      if (kept.includes(old)) continue;
      const item = [...list, at];
      const [there, here] = [placeIn(base, edited, item), placeIn(base, other, item)];
      if (!there || !here || nameOf(valueAt(other, here)) !== old) continue;
      const name = nameOf(valueAt(edited, there));
      if (namesIn(ownOther, here.slice(0, -1)).includes(name) || namesIn(ownBase, list).includes(name))
        continue;
      [ownBase, ownOther] = [
        renamed(ownBase, references, item, name),
        renamed(ownOther, references, here, name),
      ];
    }
  }
  return [ownBase, ownOther];
}

/** As `merge`, and a reference that one side made follows a name that the other changed. */
export function mergePacks<P>(references: References, base: P, mine: P, theirs: P): P {
  if (isEqual(base, mine) || isEqual(base, theirs)) return merge(base, mine, theirs);
  const [withMine, theirsNow] = following(references, base, mine, theirs);
  const [withBoth, mineNow] = following(references, withMine, theirsNow, mine);
  return merge(withBoth, mineNow, theirsNow);
}
