import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Glyph } from "../../ui/Icon";
import { useSearch } from "../../ui/Search";
import { classes } from "../../ui/words";
import { shapeAt, usePack } from "../context";
import { isRecord, nameOf, type Path, pathKey, valueAt, withValue } from "../paths";
import { removed, unusedName } from "../references";
import { RemarkCount, Remarks } from "./fields";

/** The list at a path, and the ways to change it. Each is one step to undo. */
export function useList<T>(path: Path) {
  const { pack, shape, references, change, choose } = usePack();
  const items = (valueAt(pack, path) ?? []) as T[];
  const most = shapeAt(shape, path.slice(0, -1))?.longest[String(path.at(-1))] ?? Infinity;
  function put(list: T[], open: number) {
    change((now) => withValue(now, path, list));
    choose(path, open);
  }
  /** Fills in the defaults, and keeps its name apart from the others'. */
  function add(given: Partial<T>, at = items.length) {
    const item: Record<string, unknown> = { ...shapeAt(shape, path)?.blank, ...given };
    const key = "name" in item ? "name" : "title";
    if (nameOf(item)) item[key] = unusedName(nameOf(item), items.map(nameOf));
    if (items.length < most) put(items.toSpliced(at, 0, (isRecord(given) ? item : given) as T), at);
  }
  return {
    items,
    most,
    isFull: items.length >= most,
    add,
    copy: (at: number) => add(items[at] as T, at + 1),
    remove(at: number) {
      change((now) => removed(now, references, [...path, at]));
      choose(path, Math.max(0, at - 1));
    },
    move: (at: number, to: number) => put(items.toSpliced(at, 1).toSpliced(to, 0, items[at] as T), to),
  };
}

/** Moves, copies or removes the item at a path. Removing asks nothing, since it can be undone. */
export function ItemTools({ path, noun, onRemove }: { path: Path; noun: string; onRemove?: () => void }) {
  const list = useList(path.slice(0, -1));
  const at = Number(path.at(-1));
  const name = nameOf(list.items[at]) || `this ${noun}`;
  return (
    <div class="row item-tools">
      {at > 0 && (
        <button
          type="button"
          class="bare"
          aria-label={`Move ${name} up`}
          onClick={() => list.move(at, at - 1)}
        >
          Up
        </button>
      )}
      {at < list.items.length - 1 && (
        <button
          type="button"
          class="bare"
          aria-label={`Move ${name} down`}
          onClick={() => list.move(at, at + 1)}
        >
          Down
        </button>
      )}
      {!list.isFull && (
        <button type="button" class="bare" aria-label={`Copy ${name}`} onClick={() => list.copy(at)}>
          Copy
        </button>
      )}
      <button
        type="button"
        class="bare"
        aria-label={`Remove ${name}`}
        onClick={onRemove ?? (() => list.remove(at))}
      >
        Remove
      </button>
    </div>
  );
}

type AddProps<T> = {
  path: Path;
  /** As a sentence has it, such as "foe". */
  noun: string;
  /** A new one. Whatever has a default may be left out. */
  blank: Partial<T>;
  /** Ready-made ones, to copy and change. */
  models?: T[];
  /** A line about one. */
  detail?: (item: T) => string;
  /** In place of adding a model as it is, if it needs other things brought along. */
  onModel?: (item: T) => void;
};

export function AddButtons<T>({ path, noun, blank, models = [], detail, onModel }: AddProps<T>) {
  const list = useList<T>(path);
  const [picking, setPicking] = useState(false);
  const { shown, box, more } = useSearch("Find by name", models, nameOf, { few: 60 });
  const game = usePack().game.id;
  if (list.isFull)
    return (
      <small>
        There is no room for another {noun}: the most is {list.most}.
      </small>
    );
  return (
    <div class="row fill add-buttons">
      <button type="button" onClick={() => list.add(blank)}>
        <Glyph of="plus" /> New {noun}
      </button>
      {models.length > 0 && (
        <button type="button" aria-haspopup="dialog" onClick={() => setPicking(true)}>
          Copy a ready-made {noun}
        </button>
      )}
      {picking && (
        <Dialog title={`Copy a ready-made ${noun}`} game={game} wide onClose={() => setPicking(false)}>
          {box}
          <div class="offers">
            {shown.map((model) => (
              <button
                type="button"
                class="offer"
                key={nameOf(model)}
                onClick={() => {
                  (onModel ?? list.add)(model);
                  setPicking(false);
                }}
              >
                <span class="offer-label">{nameOf(model)}</span>
                <small>{detail?.(model)}</small>
              </button>
            ))}
          </div>
          {more}
        </Dialog>
      )}
    </div>
  );
}

/** Which of a list's items is open, or -1 if it has none. */
export function useOpen(path: Path): number {
  return Math.min(usePack().chosen(path), useList(path).items.length - 1);
}

/** Chooses among items that are too wide to lie beside a shelf. */
export function ItemChips({ path, label }: { path: Path; label: string }) {
  const { choose } = usePack();
  const { items } = useList(path);
  const open = useOpen(path);
  return (
    <>
      {items.length > 1 && (
        <nav class="chips" aria-label={label}>
          {items.map((item, at) => (
            <button type="button" key={at} aria-pressed={at === open} onClick={() => choose(path, at)}>
              <span>
                {nameOf(item).trim() || "Untitled"} <RemarkCount paths={[[...path, at]]} />
              </span>
            </button>
          ))}
        </nav>
      )}
      <Remarks path={path} />
    </>
  );
}

type ShelfProps<T> = AddProps<T> & {
  /** What it means to have none. */
  empty: string;
  /** In place of removing an item with each part that refers to it. */
  onRemove?: (at: number) => void;
  children: (item: T, path: Path) => ComponentChildren;
};

/** A list down the side, with one of its items open beside it. */
export function Shelf<T>({ children, empty, onRemove, ...adding }: ShelfProps<T>) {
  const { path, noun, detail } = adding;
  const { choose } = usePack();
  const { items } = useList<T>(path);
  const open = useOpen(path);
  const item = items[open];
  return (
    <div class={classes("pack-shelf", !item && "is-empty")}>
      <div class="stack">
        {!item && <p class="unready">{empty}</p>}
        <ul class="spines">
          {items.map((one, at) => (
            <li key={at}>
              <button type="button" class="offer" aria-pressed={at === open} onClick={() => choose(path, at)}>
                <span class="offer-label">
                  {nameOf(one) || `Unnamed ${noun}`} <RemarkCount paths={[[...path, at]]} />
                </span>
                {detail && <small>{detail(one)}</small>}
              </button>
            </li>
          ))}
        </ul>
        <Remarks path={path} />
        <AddButtons {...adding} />
      </div>
      {item && (
        <div class="stack" key={open} data-path={pathKey([...path, open])}>
          <Remarks path={[...path, open]} />
          {children(item, [...path, open])}
          <ItemTools path={[...path, open]} noun={noun} onRemove={onRemove && (() => onRemove(open))} />
        </div>
      )}
    </div>
  );
}
