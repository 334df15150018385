import { useState } from "preact/hooks";
import { Dialog } from "../../../ui/Dialog";
import { Glyph, GlyphButton, Icon } from "../../../ui/Icon";
import { Picture } from "../../../ui/Picture";
import { useSearch } from "../../../ui/Search";
import { Stepper } from "../../../ui/Stepper";
import { shapeAt } from "../../../workshop/context";
import { At } from "../../../workshop/kit/fields";
import { useList } from "../../../workshop/kit/lists";
import { nameOf, type Path, withValue } from "../../../workshop/paths";
import { unusedName } from "../../../workshop/references";
import { Select, useAdventurePack } from "./inputs";
import { KINDS, type Kind, knownTo, type Thing } from "./kinds";

/** The foes, items or spells that a part of the pack names, and the way to name another. */
export function Named({ path, kind }: { path: Path; kind: Kind }) {
  const { pack, readyMade, set, reveal } = useAdventurePack();
  const { items: names, most, isFull } = useList<string>(path);
  const [picking, setPicking] = useState(false);
  const { noun, emblem, detail } = KINDS[kind];
  const { own, others } = knownTo(pack, readyMade, kind);
  const distinct = [...new Set(names)];
  const countOf = (name: string) => names.filter((one) => one === name).length;
  const recount = (name: string, count: number) =>
    set(
      path,
      distinct.flatMap((one) => Array<string>(one === name ? count : countOf(one)).fill(one)),
    );
  return (
    <At path={path} class="named">
      {distinct.map((name) => {
        const at = own.findIndex((one) => one.name === name);
        const one = own[at] ?? others.find((other) => other.name === name);
        return (
          <div key={name} class={`slip of-${noun}`}>
            {one && "portrait" in one && one.portrait ? (
              <Picture image={one.portrait} class="portrait" />
            ) : (
              one && <Icon of={emblem(one)} />
            )}
            {at < 0 ? (
              <span class="slip-name">
                {name} <small>{one ? detail(one) : `There is no such ${noun}.`}</small>
              </span>
            ) : (
              <button
                type="button"
                class="bare slip-name"
                title="Open its card"
                onClick={() => reveal([kind, at, "name"])}
              >
                {name} <small>{one && detail(one)}</small>
              </button>
            )}
            {kind === "spells" ? (
              <GlyphButton of="close" label={`Take out ${name}`} onClick={() => recount(name, 0)} />
            ) : (
              <Stepper
                label={`the number of ${name}`}
                value={countOf(name)}
                least={0}
                most={countOf(name) + most - names.length}
                onChange={(count) => recount(name, count)}
              />
            )}
          </div>
        );
      })}
      {isFull ? (
        <small>There is room for {most} at most.</small>
      ) : (
        <button type="button" class="adder" aria-haspopup="dialog" onClick={() => setPicking(true)}>
          <Glyph of="plus" /> Add {kind === "items" ? "an" : "a"} {noun}
        </button>
      )}
      {picking && <Picker path={path} kind={kind} onClose={() => setPicking(false)} />}
    </At>
  );
}

type NeedsProps = { path: Path; label: string; value: string; onPick: (name: string) => void };

/** The one item that a way needs, if any. */
export function NeededItem(select: NeedsProps) {
  const { pack, readyMade } = useAdventurePack();
  const { own, others } = knownTo(pack, readyMade, "items");
  const names = new Set([...own, ...others].map(nameOf).concat(select.value || []));
  return (
    <Select {...select}>
      <option value="">No item</option>
      {[...names].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </Select>
  );
}

/** Adds a name to the list at `path`: one of the pack's own, a ready-made one, or that of a new card. */
export function Picker({ path, kind, onClose }: { path: Path; kind: Kind; onClose: () => void }) {
  const { pack, readyMade, game, shape, change, reveal } = useAdventurePack();
  const names = useList<string>(path).items;
  const cards = useList<Thing>([kind]);
  const { noun, blank, emblem, detail } = KINDS[kind];
  const { own, others } = knownTo(pack, readyMade, kind);
  const all = [...own, ...others].filter(({ name }) => kind !== "spells" || !names.includes(name));
  const { shown, box, more } = useSearch("Find by name", all, nameOf, { few: 24 });
  function pick(name: string) {
    change((now) => withValue(now, path, [...names, name]));
    onClose();
  }
  function write() {
    const name = unusedName(nameOf(blank), own.map(nameOf));
    const card = { ...shapeAt(shape, [kind])?.blank, ...blank, name };
    change((now) => withValue(withValue(now, [kind], [...own, card]), path, [...names, name]));
    onClose();
    reveal([kind, own.length, "name"]);
  }
  const groups = { "Your own": own, "Ready-made": others };
  return (
    <Dialog title={`Which ${noun}?`} game={game.id} wide onClose={onClose}>
      {!cards.isFull && (
        <button type="button" onClick={write}>
          <Glyph of="plus" /> Write a new {noun}
        </button>
      )}
      {box}
      {Object.entries(groups).map(([title, group]) => {
        const listed = group.filter((one) => shown.includes(one));
        return (
          listed.length > 0 && (
            <section key={title} class="stack">
              <h3 class="rubric">{title}</h3>
              <div class="offers">
                {listed.map((one) => (
                  <button type="button" class="offer" key={one.name} onClick={() => pick(one.name)}>
                    <span class="offer-label">
                      <Icon of={emblem(one)} />
                      {one.name}
                    </span>
                    <small>{detail(one)}</small>
                  </button>
                ))}
              </div>
            </section>
          )
        );
      })}
      {more}
    </Dialog>
  );
}
