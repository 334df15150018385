import type { ComponentChildren } from "preact";
import type { AdventurePack } from "../../../generated/dragon-warriors-pack";
import { Glyph } from "../../../ui/Icon";
import { Shelf } from "../../../workshop/kit/lists";
import { nameOf, type Path, pathKey, valueAt, without, withValue } from "../../../workshop/paths";
import { referring } from "../../../workshop/references";
import { useAdventurePack } from "./inputs";
import { KINDS, type Kind, type Thing } from "./kinds";
import { references } from "./references";

/** A way that needed the item stays, and is then open to anyone. */
function withoutMention(pack: AdventurePack, path: Path): AdventurePack {
  if (path.at(-1) !== "needs") return without(pack, path);
  const way = valueAt(pack, path.slice(0, -1)) as object;
  return withValue(pack, path.slice(0, -1), { ...way, needs: "", ...("spends" in way && { spends: false }) });
}

/** Its mentions go with it, unless a ready-made one or a namesake takes its place. */
function withoutCard(pack: AdventurePack, readyMade: AdventurePack, kind: Kind, at: number): AdventurePack {
  const rest = [...pack[kind].toSpliced(at, 1), ...readyMade[kind]];
  const isReplaced = rest.some(({ name }) => name === pack[kind][at]?.name);
  const mentions = isReplaced ? [] : referring(pack, references, [kind, at]);
  return without(mentions.reduceRight(withoutMention, pack), [kind, at]);
}

type Props<T> = { kind: Kind; empty: string; children: (one: T, path: Path) => ComponentChildren };

/** The pack's foes, items or spells, with one card open. */
export function Cards<T extends Thing>({ kind, empty, children }: Props<T>) {
  const { readyMade, change, choose } = useAdventurePack();
  const { noun, blank, detail } = KINDS[kind];
  function remove(at: number) {
    change((now) => withoutCard(now, readyMade, kind, at));
    choose([kind], Math.max(0, at - 1));
  }
  return (
    <Shelf<Thing>
      path={[kind]}
      noun={noun}
      blank={blank}
      models={readyMade[kind]}
      detail={detail}
      empty={empty}
      onRemove={remove}
    >
      {(one, path) => children(one as T, path)}
    </Shelf>
  );
}

/** The scenes and cards that name this one, each leading there. */
export function Uses({ path, none }: { path: Path; none: string }) {
  const { pack, reveal } = useAdventurePack();
  // A scene or a place lies four steps in, and a card two.
  const userOf = (at: Path) => at.slice(0, ["adventures", "delves"].includes(String(at[0])) ? 4 : 2);
  const places = new Map(referring(pack, references, path).map((at) => [pathKey(userOf(at)), at]));
  return (
    <section class="uses">
      <h3 class="label">Where it is used</h3>
      <div class="row">
        {[...places].map(([key, at]) => (
          <button type="button" key={key} onClick={() => reveal(at)}>
            {nameOf(valueAt(pack, userOf(at)))} <Glyph of="next" />
          </button>
        ))}
        {!places.size && <small>{none}</small>}
      </div>
    </section>
  );
}
