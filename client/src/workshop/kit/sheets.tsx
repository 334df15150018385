// Parts of the sheet of a fighter, a force or a hero.

import type { ComponentChildren } from "preact";
import { Icon } from "../../ui/Icon";
import type { Path } from "../paths";
import { PackField, PackPicture, useFigures } from "./fields";
import { NameInk } from "./NameInk";
import { PackEmblem } from "./PackEmblem";

export function Fields({
  path,
  names,
  children,
}: {
  path: Path;
  names: string[];
  children?: ComponentChildren;
}) {
  return (
    <div class="field-grid">
      {children}
      {names.map((name) => (
        <PackField key={name} path={[...path, name]} />
      ))}
    </div>
  );
}

/** The server's figures for a sheet, each of which is a label and then a value. */
export function Figures({ path }: { path: Path }) {
  return (
    <dl class="sheet-figures">
      {useFigures(path).map((figure) => (
        <div key={figure}>
          <dt>{figure.slice(0, figure.lastIndexOf(" "))}</dt>
          <dd>{figure.split(" ").at(-1)}</dd>
        </div>
      ))}
    </dl>
  );
}

type HeadProps = { path: Path; icon: string; children?: ComponentChildren };

export function SheetHead({ path, icon, children }: HeadProps) {
  return (
    <>
      <div class="sheet-head">
        <PackPicture path={[...path, "portrait"]} label="Add a portrait" use="portrait">
          <Icon of={icon} />
        </PackPicture>
        <div>
          <NameInk path={[...path, "name"]} />
          {children}
        </div>
        <PackEmblem path={[...path, "emblem"]} otherwise={icon} />
      </div>
      <Figures path={path} />
    </>
  );
}
