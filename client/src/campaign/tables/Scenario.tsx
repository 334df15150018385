import { FileButton, textOf } from "../../characters/FileButton";
import type { Control } from "../../generated/lab";
import { ControlInput } from "../../lab/Controls";
import { useApi, useTask } from "../../net/api";
import { Toggle } from "../../ui/Fields";
import { Failure } from "../../ui/Notice";
import { useCampaign } from "../context";
import { type PackPlan, packOf } from "./Pack";

/** With neither a file nor a layout, the game does what it usually does. */
export type ScenarioPlan = PackPlan & { file?: { name: string; text: string } };

type Props = { plan: ScenarioPlan; follows: string; onChange: (changes: Partial<ScenarioPlan>) => void };

export function ScenarioFields({ plan, follows, onChange }: Props) {
  const { file, layout } = plan;
  const { campaign, base, token } = useCampaign();
  const { value: controls = [], error: refusal } = useApi<Control[]>(`${base}/scenario`, {
    token,
    body: { layout, ...packOf(plan, follows) },
  });
  const { run, error } = useTask();
  const chosen = Object.keys(layout).length > 0;
  const defaults = Object.fromEntries(controls.map(({ field, value }) => [field.name, value]));

  async function read(picked: File) {
    onChange({ file: { name: picked.name, text: await textOf(picked, "a scenario") }, layout: {}, pack: "" });
  }

  return (
    <details>
      <summary>
        Scenario <small>{file?.name ?? (chosen ? "as set here" : "the usual")}</small>
      </summary>
      <div class="stack">
        {!file && (
          <Toggle
            label="Set the scene here"
            hint={campaign.has_sides ? "Ready-made foes fill a side that is left empty." : undefined}
            on={chosen}
            onChange={(on) => onChange({ layout: on ? defaults : {} })}
          />
        )}
        {chosen &&
          controls.map((control) => {
            const { name } = control.field;
            return (
              <ControlInput
                key={name}
                control={control}
                value={{ ...defaults, ...layout }[name]}
                onChange={(value) => onChange({ layout: { ...layout, [name]: value } })}
              />
            );
          })}
        {file ? (
          <button type="button" onClick={() => onChange({ file: undefined })}>
            Do without the file
          </button>
        ) : (
          <FileButton
            label="Use a scenario file"
            accept=".toml,.txt"
            onFile={(picked) => run(() => read(picked))}
          />
        )}
        <Failure text={error || refusal} />
      </div>
    </details>
  );
}
