import { useState } from "preact/hooks";
import type { ScenarioRead } from "../generated/lab";
import { api, save, useTask } from "../net/api";
import { Text } from "../parts/Fields";
import { Failure } from "../parts/Notice";

type Props = {
  game: string;
  example: string;
  chosen?: ScenarioRead;
  onChoose: (read?: ScenarioRead) => void;
};

export function ScenarioPicker({ game, example, chosen, onChoose }: Props) {
  const [draft, setDraft] = useState<string>();
  const { run, error } = useTask();
  const check = (body: Blob, name: string) =>
    run(async () => {
      const read = await api<ScenarioRead>(`lab/scenarios?name=${encodeURIComponent(name)}`, { body });
      if (read.game !== game) throw new Error(`${name} is for another game. Choose that game first.`);
      setDraft(undefined);
      onChoose(read);
    });
  function open(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    if (file) check(file, file.name.slice(0, 200));
    input.value = "";
  }
  return (
    <>
      <h2>{chosen ? chosen.title || "Your scenario" : "The ready-made scenario"}</h2>
      {draft === undefined ? (
        <div class="row fill">
          <button type="button" onClick={() => setDraft(chosen?.text ?? example)}>
            {chosen ? "Edit it" : "Write your own"}
          </button>
          <label class="button">
            Open a file
            <input
              class="unseen"
              type="file"
              accept=".toml,.txt"
              onChange={(event) => open(event.currentTarget)}
            />
          </label>
          {chosen && (
            <>
              <button type="button" onClick={() => save(new Blob([chosen.text]), `${game}.toml`)}>
                Save the file
              </button>
              <button type="button" onClick={() => onChoose(undefined)}>
                Back to ready-made
              </button>
            </>
          )}
        </div>
      ) : (
        <div class="stack scenario-text">
          <Text label="Scenario file" rows={16} value={draft} onChange={setDraft} />
          <div class="row fill">
            <button type="button" class="primary" onClick={() => check(new Blob([draft]), "The scenario")}>
              Use this scenario
            </button>
            <button type="button" onClick={() => setDraft(undefined)}>
              Cancel
            </button>
          </div>
        </div>
      )}
      <Failure text={error} />
    </>
  );
}
