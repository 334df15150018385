import { Glyph, GlyphButton } from "../../ui/Icon";
import { counted } from "../../ui/words";
import { usePack } from "../context";
import type { Path } from "../paths";
import { Ink, RemarkCount } from "./fields";
import { useList } from "./lists";

/** Lines of which one is told at a time. With none, the `usual` ones are. */
export function Pile({ path, label, usual }: { path: Path; label: string; usual: string[] }) {
  const { set } = usePack();
  const { items, isFull, add, remove } = useList<string>(path);
  return (
    <details class="pile">
      <summary>
        {label} {items.length > 0 && <small>({counted(items.length, "line")})</small>}{" "}
        <RemarkCount paths={[path]} />
      </summary>
      {items.map((_, at) => (
        <div class="pile-line" key={at}>
          <Ink
            path={[...path, at]}
            label={`${label}, line ${at + 1}`}
            placeholder={usual[at % usual.length]}
          />
          <GlyphButton of="close" label={`Remove line ${at + 1}`} onClick={() => remove(at)} />
        </div>
      ))}
      {!items.length && <small>Such as: {usual[0]}</small>}
      <div class="row">
        {!isFull && (
          <button type="button" onClick={() => add("")}>
            <Glyph of="plus" /> New line
          </button>
        )}
        {!items.length && (
          <button type="button" onClick={() => set(path, usual)}>
            Copy the {usual.length} ready-made
          </button>
        )}
      </div>
    </details>
  );
}
