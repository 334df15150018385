import { useState } from "preact/hooks";
import { openPack, packChoices, rememberPack, useHeldPacks } from "../app/packs";
import type { ScenarioRead } from "../generated/lab";
import type { PackCover, PackMade } from "../generated/packs";
import { api, save, useTask } from "../net/api";
import { Chips, Text } from "../ui/Fields";
import { Failure } from "../ui/Notice";
import { isChanged, isOwn, READY_MADE, requestFor, type Scenario, titleOf, useKept } from "./scenario";

type Props = {
  game: string;
  example: string;
  scenario: Scenario;
  /** As the server last gave it. */
  title: string;
  problem: string;
  onChange: (scenario: Scenario) => void;
};

/** A pack's TOML has these keys, and a scenario's cannot. */
const isPack = async (file: File) =>
  file.name === "pack.toml" || /^PK|^(summary|author|licence)\s*=/m.test(await file.slice(0, 4096).text());

export function ScenarioPicker({ game, example, scenario, title, problem, onChange }: Props) {
  const { file, pack, editing } = scenario;
  const packs = packChoices(useHeldPacks(), game);
  const [putAside, setPutAside] = useKept<Scenario | null>(`lab.${game}.put-aside`, null);
  const { run, busy, error } = useTask();
  const [tried, setTried] = useState<string>();

  const read = (body: Blob, name: string) =>
    api<ScenarioRead>(`lab/scenarios?name=${encodeURIComponent(name)}`, { body });
  const written = () => api<ScenarioRead>("lab/files", { body: requestFor(game, scenario) });
  const asPack = async (body: Blob) => ({
    ...(await api<PackMade>(`packs/import?game=${game}`, { body })),
    game,
  });
  function replace(next: Scenario) {
    setPutAside(isOwn(scenario) ? scenario : null);
    onChange(next);
  }
  function open(input: HTMLInputElement) {
    const [chosen] = input.files ?? [];
    input.value = "";
    if (!chosen) return;
    run(async () => {
      if (await isPack(chosen)) {
        const made = await asPack(chosen);
        const cover = await api<PackCover>(`packs/${made.pack}/cover`, { token: made.token });
        rememberPack({ ...made, title: cover.title });
        return replace({ ...READY_MADE, pack: made.pack });
      }
      const name = chosen.name.slice(0, 200);
      const file = await read(chosen, name);
      if (file.game !== game) throw new Error(`${name} is for another game. Choose that game first.`);
      replace({ ...READY_MADE, file });
    });
  }
  const edit = () =>
    run(async () => {
      const text = isChanged(scenario) ? (await written()).text : (file?.text ?? example);
      onChange({ ...scenario, editing: text });
    });
  function use() {
    setTried(editing);
    run(async () => onChange({ ...READY_MADE, file: await written() }));
  }
  const saveFile = () => run(async () => save(new Blob([editing ?? (await written()).text]), `${game}.toml`));
  function toWorkshop() {
    setTried(editing);
    run(async () => openPack(await asPack(new Blob([editing ?? ""]))));
  }
  const cancel = () => run(async () => replace({ ...scenario, editing: undefined }));
  const saveButton = (
    <button type="button" onClick={saveFile}>
      Save the file
    </button>
  );

  if (editing !== undefined) {
    return (
      <div class="stack scenario-text">
        <h2>Your scenario</h2>
        <Text
          label="Scenario file"
          hint="While this is open, it is what runs."
          rows={16}
          value={editing}
          onChange={(text) => onChange({ ...scenario, editing: text })}
        />
        <div class="row fill">
          <button type="button" class="primary" aria-disabled={busy} onClick={use}>
            Use this scenario
          </button>
          {saveButton}
          <button type="button" aria-disabled={busy} onClick={toWorkshop}>
            Open in the Workshop
          </button>
          <button type="button" aria-disabled={busy} onClick={cancel}>
            Cancel
          </button>
        </div>
        <Failure text={problem || (tried === editing ? error : "")} />
      </div>
    );
  }
  return (
    <>
      <h2>{pack ? title || "Your pack" : titleOf(file?.title ?? "", !!file)}</h2>
      <div class="row fill">
        {pack ? (
          <a class="button" href={`#/pack/${pack}`}>
            Edit it in the Workshop
          </a>
        ) : (
          <button type="button" onClick={edit}>
            {isOwn(scenario) ? "Edit it" : "Write your own"}
          </button>
        )}
        <label class="button">
          Open a file
          <input class="unseen" type="file" onChange={(event) => open(event.currentTarget)} />
        </label>
        {!pack && saveButton}
        {/* Always there, or a first change would move the controls under the finger that made it. */}
        <button type="button" disabled={!isOwn(scenario)} onClick={() => replace(READY_MADE)}>
          Back to ready-made
        </button>
        {putAside && (
          <button type="button" onClick={() => replace(putAside)}>
            Bring back the last one
          </button>
        )}
      </div>
      {packs.length > 0 && (
        <Chips
          label="Your packs"
          choices={packs}
          chosen={[pack]}
          onPick={(picked) => picked !== pack && replace({ ...READY_MADE, pack: String(picked) })}
        />
      )}
      <Failure text={error || problem} />
    </>
  );
}
