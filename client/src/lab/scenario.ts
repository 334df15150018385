import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { heldPack } from "../app/packs";
import type { Control, ScenarioControls, ScenarioRead, ScenarioRequest } from "../generated/lab";
import { api } from "../net/api";
import { recall, store } from "../ui/stored";
import { inPlainWords, type Values } from "./Controls";

/** A file, a pack or the ready-made scenario, with the controls' changes. An open editor replaces them. */
export type Scenario = {
  file?: ScenarioRead;
  pack?: string;
  layout: Values;
  rulings: Values;
  editing?: string;
};

export const READY_MADE: Scenario = { layout: {}, rulings: {} };

const PAUSE_MS = 150;

/** State that outlasts a reload and Back. Unlike `useStored`, another tab cannot change it under this one. */
export function useKept<T>(key: string, first: T) {
  const [value, setValue] = useState(() => recall(key, first));
  useLayoutEffect(() => store(key, value), [value]);
  return [value, setValue] as const;
}

export function requestFor(
  game: string,
  { file, pack = "", layout, rulings, editing }: Scenario,
): ScenarioRequest {
  const source = { game, pack, pack_token: heldPack(pack)?.token ?? "" };
  return editing === undefined
    ? { ...source, scenario: file?.text ?? null, layout, rulings }
    : { ...source, scenario: editing, layout: {}, rulings: {} };
}

/** Has the Lab open with this pack. What it held can be brought back. */
export function keepForLab(game: string, pack: string): void {
  const before = recall(`lab.${game}.scenario`, READY_MADE);
  if (before.pack === pack) return;
  if (isOwn(before)) store(`lab.${game}.put-aside`, before);
  store(`lab.${game}.scenario`, { ...READY_MADE, pack });
}

export const isChanged = ({ layout, rulings }: Scenario) => Object.keys({ ...layout, ...rulings }).length > 0;

export const isOwn = (scenario: Scenario) =>
  !!(scenario.file || scenario.pack) || scenario.editing !== undefined || isChanged(scenario);

export function withValue(scenario: Scenario, { group, field }: Control, value: unknown): Scenario {
  const { [field.name]: _, ...others } = scenario[group];
  const written = scenario.file ? scenario.file[group][field.name] : field.default;
  // A pack may be edited meanwhile, so its own value is not known here.
  return {
    ...scenario,
    [group]: value === written && !scenario.pack ? others : { ...others, [field.name]: value },
  };
}

/** Worked out here, so that a control answers a tap before the server does. */
export function presentValue(scenario: Scenario, { group, field, value }: Control): unknown {
  if (scenario.editing !== undefined) return value;
  if (field.name in scenario[group]) return scenario[group][field.name];
  if (scenario.pack) return value;
  return scenario.file ? scenario.file[group][field.name] : field.default;
}

export const askControls = (body: ScenarioRequest, signal?: AbortSignal) =>
  api<ScenarioControls>("lab/controls", { body, signal });

/** The controls that apply to a scenario. The last that were known stay until new ones come. */
export function useControls(asked: ScenarioRequest) {
  const question = JSON.stringify(asked);
  const [known, setKnown] = useState<ScenarioControls & { answers?: string }>({
    title: "",
    controls: [],
    openings: [],
    table_layout: {},
    problem: "",
  });
  useEffect(() => {
    let wanted = true;
    const learn = (news: Partial<typeof known>) =>
      wanted && setKnown((before) => ({ ...before, ...news, answers: question }));
    const ask = () =>
      askControls(asked).then(learn, (error: Error) => learn({ title: "", problem: error.message }));
    const pause = setTimeout(ask, known.answers ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(pause);
    };
  }, [question]);
  return { ...known, stale: known.answers !== question };
}

export const titleOf = (title: string, written: boolean) =>
  title || (written ? "Your scenario" : "The ready-made scenario");

/** A scenario's title, with its changed keys and every ruling that is not the default. */
export function nameOf(asked: ScenarioRequest, { title, controls }: ScenarioControls, varied?: Control) {
  const changes = controls
    .filter(({ group, field, value }) =>
      group === "rulings" ? value !== field.default : field.name in asked.layout,
    )
    .filter((control) => control !== varied)
    .map((control) => `${control.field.label}: ${inPlainWords(control, control.value)}`);
  return [titleOf(title, asked.scenario !== null || !!asked.pack), ...changes].join(" · ");
}
