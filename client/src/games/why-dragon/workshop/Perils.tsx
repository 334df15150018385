import type { ComponentChildren } from "preact";
import type { Peril } from "../../../generated/why-dragon-pack";
import { Ink, PackField, RemarkCount } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools, useList } from "../../../workshop/kit/lists";
import type { Path } from "../../../workshop/paths";
import { Ways } from "./Prose";

type Props = {
  path: Path;
  noun: string;
  /** What a new one says. */
  text: string;
  /** More fields for each. */
  children?: (path: Path) => ComponentChildren;
};

/** Perils or temptations, each as the table is shown it. */
export function Perils({ path, noun, text, children }: Props) {
  const { items } = useList<Peril>(path);
  return (
    <>
      <div class="written-grid">
        {items.map((_, at) => (
          <div class="peril" key={at}>
            <Ink path={[...path, at, "text"]} placeholder={text} />
            {children?.([...path, at])}
            <PackField path={[...path, at, "danger"]} label="A miss harms" hint="" />
            <details>
              <summary>
                Ways to meet it <RemarkCount paths={[[...path, at, "ways"]]} />
              </summary>
              <Ways path={[...path, at]} />
            </details>
            <ItemTools path={[...path, at]} noun={noun} />
          </div>
        ))}
      </div>
      <AddButtons<Peril> path={path} noun={noun} blank={{ text }} />
    </>
  );
}
