// Parts for games whose packs are encounters between two sides.

import frame from "icon:wood-frame";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Emblem } from "../../ui/Emblem";
import { Glyph, GlyphButton, Icon } from "../../ui/Icon";
import { Picture } from "../../ui/Picture";
import { useSearch } from "../../ui/Search";
import { shapeAt, usePack } from "../context";
import { nameOf, type Path, pathKey, valueAt, without, withValue } from "../paths";
import { Ink, PackPicture, Remarks, useFigures } from "./fields";
import { NameInk } from "./NameInk";

type Named = { name: string; portrait: string; emblem: string };

/** More buttons than this would push the other side off a phone's screen. */
const FEW_SHEETS = 8;

export function SceneFields({ path, children }: { path: Path; children?: ComponentChildren }) {
  return (
    <section class="leaf encounter-scene">
      <div class="stack">
        <NameInk path={[...path, "title"]} />
        <Ink
          path={[...path, "text"]}
          class="flavour"
          placeholder="What the players see and hear"
          caption="Read out as it opens"
        />
        <Ink path={[...path, "notes"]} placeholder="What is really going on" caption="For Staff alone" />
        {children}
      </div>
      <PackPicture path={[...path, "image"]} label="Add a picture" use="art">
        <Icon of={frame} />
      </PackPicture>
    </section>
  );
}

/** The sheet that a name means, which is the pack's own or else a ready-made one. */
export function useSheets<T extends Named>(list: string): (name: string) => T | undefined {
  const { pack, readyMade } = usePack();
  const sheets = [pack, readyMade].flatMap((one) => valueAt(one, [list]) as T[]);
  return (name) => sheets.find((sheet) => sheet.name === name);
}

type MemberProps = { path: Path; list: string; name: string; icon: string; children?: ComponentChildren };

/** One line of a side's muster. `list` is the pack's field that holds its sheet. */
export function Member({ path, list, name, icon, children }: MemberProps) {
  const { pack, change, reveal } = usePack();
  const at = (valueAt(pack, [list]) as Named[]).findIndex((sheet) => sheet.name === name);
  const sheet = useSheets(list)(name);
  const [own, sheets] = [useFigures(path), useFigures([list, at])];
  const figures = (own.length ? own : sheets).slice(0, 3).map((figure) => figure.replaceAll(" ", "\u00a0"));
  const face = (
    <>
      {sheet?.portrait ? (
        <Picture image={sheet.portrait} class="portrait" />
      ) : (
        <Emblem name={sheet?.emblem} otherwise={icon} />
      )}
      <span>
        <b>{name}</b>
        <small>{figures.join(" · ") || (sheet && at < 0 && "Ready-made")}</small>
      </span>
    </>
  );
  return (
    <article class="member" data-path={pathKey(path)} aria-label={name}>
      <header>
        {at < 0 ? (
          <div>{face}</div>
        ) : (
          <button type="button" class="bare" title="Open its sheet" onClick={() => reveal([list, at])}>
            {face}
          </button>
        )}
        <GlyphButton
          of="close"
          label={`Take ${name} out`}
          onClick={() => change((now) => without(now, path))}
        />
      </header>
      {children}
      <Remarks path={path} deep />
    </article>
  );
}

type RecruitProps<T> = {
  /** The pack's field that holds the sheets. */
  list: string;
  /** The list that gains a member. */
  into: Path;
  label: string;
  /** That list, with one more of this name. */
  join: (members: T[], name: string) => T[];
  folded?: boolean;
};

/** A button for each sheet that could join a side. A ready-made one is copied into the pack as it does. */
export function Recruit<T>({ list, into, label, join, folded }: RecruitProps<T>) {
  const { pack, readyMade, shape, change } = usePack();
  const own = valueAt(pack, [list]) as Named[];
  const hasRoom = (path: Path, length: number) =>
    length <= (shapeAt(shape, path.slice(0, -1))?.longest[String(path.at(-1))] ?? Infinity);
  const isOwn = (name: string) => own.some((sheet) => sheet.name === name);
  const models = (valueAt(readyMade, [list]) as Named[]).filter(({ name }) => !isOwn(name));
  const { shown, box, more } = useSearch("Find by name", own, nameOf, { few: 16 });
  const [hadNone] = useState(!own.length);
  const [hadMany] = useState(own.length > FEW_SHEETS);
  const joined = (name: string) => join(valueAt(pack, into) as T[], name);
  function add(sheet: Named) {
    const sheets = isOwn(sheet.name) || !hasRoom([list], own.length + 1) ? own : [...own, sheet];
    change((now) => withValue(withValue(now, [list], sheets), into, joined(sheet.name)));
  }
  const buttons = (sheets: Named[]) => (
    <div class="chips" data-repeats>
      {sheets.map((sheet, at) => (
        <button
          type="button"
          key={at}
          aria-label={`Add ${sheet.name}`}
          disabled={!hasRoom(into, joined(sheet.name).length)}
          onClick={() => add(sheet)}
        >
          <Glyph of="plus" /> {sheet.name}
        </button>
      ))}
    </div>
  );
  return (
    <details class="recruit" open={!folded && !hadMany}>
      <summary>{label}</summary>
      {box}
      {buttons(shown)}
      {more}
      {models.length > 0 && (
        <details open={hadNone}>
          <summary>From the ready-made</summary>
          {buttons(models)}
        </details>
      )}
    </details>
  );
}
