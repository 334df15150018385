import { useRef, useState } from "preact/hooks";
import type { Bench, Field, ScenarioRead, Story } from "../generated/lab";
import type { GameSummary, TableMade } from "../generated/protocol";
import { api } from "../net/api";
import { Chips, FieldInput } from "../parts/Fields";
import { Failure } from "../parts/Notice";
import { sit } from "../seats";
import { recall } from "../stored";
import { Controls, settable, type Values } from "./Controls";
import { stops } from "./numbers";
import { type Arm, type Experiment, Results } from "./Results";
import { follow, useJob } from "./running";
import { ScenarioPicker } from "./ScenarioPicker";

type Mode = Experiment["mode"];
const MODES = { single: "Play it out", compare: "Compare two ways", sweep: "Sweep a number" };
const chips = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label, hint: "" }));
const numberField = (label: string, least: number, most: number): Field => ({
  ...{ name: label, label, least, most, hint: "", choices: [] },
  ...{ kind: "number", required: true, default: least },
});

/** The values to try at first: the other choice, or a range around the present number. */
function firstGuess(field: Field, now: unknown): { other: unknown; from: number; to: number } {
  const within = (value: number) => Math.max(field.least ?? value, Math.min(field.most ?? value, value));
  const reach = Math.max(2, Math.ceil(Math.abs(Number(now)) / 2));
  const [from, to] = [within(Number(now) - reach), within(Number(now) + reach)];
  if (field.kind === "number") return { other: to === now ? from : to, from, to };
  return {
    other: field.kind === "flag" ? !now : field.choices.find(({ value }) => value !== now)?.value,
    from,
    to,
  };
}

export function Simulator({ game, bench }: { game: GameSummary; bench: Bench }) {
  const [file, setFile] = useState<ScenarioRead>();
  const [layout, setLayout] = useState<Values>({});
  const [rulings, setRulings] = useState<Values>({});
  const [mode, setMode] = useState<Mode>("single");
  const [picked, pick] = useState("");
  const [tried, setTried] = useState<Partial<ReturnType<typeof firstGuess>>>({});
  const [runs, setRuns] = useState(200);
  const [wanted, setWanted] = useState(60);
  const [shown, show] = useState<(Experiment & { planned: number }) | Story>();
  const results = useRef<HTMLElement>(null);
  const job = useJob();

  const variables = settable([...bench.rulings, ...bench.scenario]).filter((field) =>
    mode === "sweep"
      ? field.kind === "number"
      : field.kind === "number" || field.kind === "flag" || field.choices.length,
  );
  const varied = variables.find(({ label }) => label === picked) ?? variables[0];
  const isRuling = !!varied && bench.rulings.includes(varied);
  const present = { layout: { ...file?.layout, ...layout }, rulings: { ...file?.rulings, ...rulings } };
  const now = varied && (present[isRuling ? "rulings" : "layout"][varied.name] ?? varied.default);
  const trial = varied && { ...firstGuess(varied, now), ...tried };
  const asked = { game: game.id, scenario: file?.text, layout, rulings };
  const freshSeed = () => Math.floor(Math.random() * 1e6);

  function begin(work: (signal: AbortSignal) => Promise<unknown>) {
    job.start(work);
    results.current?.scrollIntoView({ block: "nearest" });
  }

  const run = () =>
    begin(async (signal) => {
      const values =
        !trial || mode === "single"
          ? [undefined]
          : mode === "compare"
            ? [now, trial.other]
            : stops(trial.from, trial.to);
      const [arms, seed]: [Arm[], number] = [[], freshSeed()];
      const experiment = {
        mode,
        varied: mode === "single" ? undefined : varied,
        planned: values.length * runs,
      };
      show({ ...experiment, arms });
      for (const value of values) {
        const group = isRuling ? "rulings" : "layout";
        const change = experiment.varied && { [group]: { ...asked[group], [experiment.varied.name]: value } };
        const body = { ...asked, ...change, runs, seed };
        const report = await follow("lab/simulations", { body, signal }, (report) =>
          show({ ...experiment, arms: [...arms, { value, report }] }),
        );
        arms.push({ value, report });
      }
    });
  const tell = () =>
    begin(async (signal) =>
      show(await api<Story>("lab/stories", { body: { ...asked, seed: freshSeed() }, signal })),
    );
  const host = () =>
    job.start(async () => {
      const name = recall("name", "").trim() || game.referee;
      const { table, token } = await api<TableMade>("tables", { body: { ...asked, name, quickstart: true } });
      sit({ table, token, game: game.id });
    });

  return (
    <div class="bench">
      <section class="stack leaf">
        <ScenarioPicker
          game={game.id}
          example={bench.example}
          chosen={file}
          onChoose={(read) => {
            setFile(read);
            setLayout({});
            setRulings({});
          }}
        />
        <details>
          <summary>Change the scenario</summary>
          <div class="stack">
            <Controls
              fields={bench.scenario}
              values={present.layout}
              onChange={(all) => setLayout(changesTo(file?.layout, all))}
            />
          </div>
        </details>
        <details>
          <summary>Change the rulings</summary>
          <div class="stack">
            <Controls fields={bench.rulings} values={present.rulings} onChange={setRulings} />
          </div>
        </details>
        <Chips
          label="What to find out"
          choices={chips(MODES)}
          chosen={[mode]}
          onPick={(value) => setMode(value as Mode)}
        />
        {mode !== "single" && varied && trial && (
          <>
            <label class="field">
              <span class="label">What changes</span>
              <select
                value={varied.label}
                onChange={(event) => {
                  pick(event.currentTarget.value);
                  setTried({});
                }}
              >
                {variables.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </select>
            </label>
            {(mode === "compare" ? (["other"] as const) : (["from", "to"] as const)).map((end) => (
              <FieldInput
                key={end}
                field={{
                  ...varied,
                  hint: "",
                  label: { other: "The other way", from: "From", to: "To" }[end],
                }}
                value={trial[end]}
                onChange={(value) => setTried({ ...tried, [end]: value })}
              />
            ))}
            {mode === "sweep" && (
              <FieldInput
                field={numberField("Victory wanted, in %", 1, 99)}
                value={wanted}
                onChange={(value) => setWanted(Number(value))}
              />
            )}
          </>
        )}
        <Chips
          label={mode === "single" ? "Games" : "Games for each"}
          choices={[200, 1000, 5000].map((value) => ({ value, label: value.toLocaleString("en"), hint: "" }))}
          chosen={[runs]}
          onPick={(value) => setRuns(Number(value))}
        />
        <button type="button" class="primary" onClick={run}>
          Run the simulation
        </button>
        <div class="row fill">
          <button type="button" onClick={tell}>
            Tell me one game
          </button>
          <button type="button" onClick={host}>
            Start a table with this
          </button>
        </div>
      </section>
      <section class="stack leaf" aria-label="Results" aria-busy={job.busy} ref={results}>
        <Failure text={job.error} />
        {job.busy && (
          <div class="row spread">
            <progress
              aria-label="Games played"
              {...(shown &&
                "arms" in shown && {
                  max: shown.planned,
                  value: shown.arms.reduce((sum, arm) => sum + arm.report.runs, 0),
                })}
            />
            <button type="button" onClick={job.stop}>
              Stop
            </button>
          </div>
        )}
        {!shown && (
          <p class="unready">
            The autopilot plays whole games by the real rules, and what it finds appears here.
          </p>
        )}
        {shown && "arms" in shown && <Results {...shown} rulings={bench.rulings} wanted={wanted / 100} />}
        {shown && "lines" in shown && (
          <div class="lab-story">
            {shown.lines.map(([kind, text], at) =>
              kind === "scene" ? (
                <h2 key={at}>{text}</h2>
              ) : (
                <p key={at} class={kind}>
                  {text}
                </p>
              ),
            )}
          </div>
        )}
      </section>
    </div>
  );
}

const changesTo = (before: Values = {}, after: Values): Values =>
  Object.fromEntries(Object.entries(after).filter(([name, value]) => value !== before[name]));
