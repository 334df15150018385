import type { Field } from "../../../generated/protocol";
import type { HuntPack, Lines } from "../../../generated/why-dragon-pack";
import { Glyph, GlyphButton } from "../../../ui/Icon";
import { counted } from "../../../ui/words";
import { shapeAt, usePack } from "../../../workshop/context";
import { Ink, RemarkCount } from "../../../workshop/kit/fields";
import { useList } from "../../../workshop/kit/lists";
import { Perils } from "./Perils";
import { Placeholders, Prose } from "./Prose";

/** What only the autopilot says, when it is the DM. */
export function Autopilot() {
  const { shape } = usePack<HuntPack>();
  return (
    <>
      <p>
        With nobody as DM, the autopilot tells the story. It has words for everything here, and uses yours
        wherever you write some. <Placeholders />
      </p>
      <div class="pack-columns">
        <section class="stack">
          <h2 class="rubric">Temptations</h2>
          <small>A danger that a Hunter’s Goal may lead them into, for 1 XP.</small>
          <Perils
            path={["temptations"]}
            noun="temptation"
            text="What {hunter} came for lies just out of reach."
          >
            {(path) => <Prose path={[...path, "goal"]} example="Any Goal" />}
          </Perils>
        </section>
        <section>
          <h2 class="rubric">Lines</h2>
          {shapeAt(shape, ["lines"])?.fields.map((field) => (
            <Pile key={field.name} field={field} />
          ))}
        </section>
      </div>
    </>
  );
}

function Pile({ field }: { field: Field }) {
  const { readyMade, set } = usePack<HuntPack>();
  const path = ["lines", field.name];
  const { items, isFull, add, remove } = useList<string>(path);
  const usual = readyMade.lines[field.name as keyof Lines];
  return (
    <details class="pile">
      <summary>
        {field.label} {items.length > 0 && <small>({counted(items.length, "line")})</small>}{" "}
        <RemarkCount paths={[path]} />
      </summary>
      {items.map((_, at) => (
        <div class="pile-line" key={at}>
          <Ink
            path={[...path, at]}
            label={`${field.label}, line ${at + 1}`}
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
