import type { ComponentChildren } from "preact";
import { Glyph } from "../../../ui/Icon";
import { Shelf } from "../../../workshop/kit/lists";
import { nameOf, type Path } from "../../../workshop/paths";
import { NameInk, useAdventurePack } from "./inputs";
import { KINDS, type Thing } from "./kinds";
import { type Kind, knownTo, mentionsOf, removed, renamed } from "./references";

type Props<T> = { kind: Kind; empty: string; children: (one: T, path: Path) => ComponentChildren };

/** The pack's foes, items or spells, with one card open. */
export function Cards<T extends Thing>({ kind, empty, children }: Props<T>) {
  const { readyMade, change, choose } = useAdventurePack();
  const { noun, blank, detail } = KINDS[kind];
  function remove(at: number) {
    change((now) => removed(now, readyMade, kind, at));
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

export function CardName({ path }: { path: Path }) {
  const { pack, readyMade } = useAdventurePack();
  const [kind, at] = path as [Kind, number];
  const { own, others } = knownTo(pack, readyMade, kind);
  const inUse = new Set(mentionsOf(pack, kind).map(nameOf));
  return (
    <NameInk
      path={[...path, "name"]}
      label="Name"
      taken={[...own.toSpliced(at, 1), ...others.filter(({ name }) => inUse.has(name))].map(nameOf)}
      rename={(now, name) => renamed(now, kind, at, name)}
    />
  );
}

/** The scenes and cards that name this one, each leading there. */
export function Uses({ path, none }: { path: Path; none: string }) {
  const { pack, reveal } = useAdventurePack();
  const [kind, at] = path as [Kind, number];
  const mentions = mentionsOf(pack, kind).filter(({ name }) => name === pack[kind][at]?.name);
  const places = new Map(mentions.map((one) => [`${one.path.slice(0, 2)} ${one.by}`, one]));
  return (
    <section class="uses">
      <h3 class="label">Where it is used</h3>
      <div class="row">
        {[...places].map(([key, { by, path }]) => (
          <button type="button" key={key} onClick={() => reveal(path)}>
            {by} <Glyph of="next" />
          </button>
        ))}
        {!places.size && <small>{none}</small>}
      </div>
    </section>
  );
}
