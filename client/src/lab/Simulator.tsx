import { useRef, useState } from "preact/hooks";
import { knownName, NameAndStart } from "../app/Naming";
import { EDITION } from "../app/runs";
import { sit } from "../app/seats";
import type { Control, Story } from "../generated/lab";
import type { GameSummary, TableMade } from "../generated/protocol";
import { api, useTask } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { Chips, FieldInput } from "../ui/Fields";
import { Failure } from "../ui/Notice";
import { ControlInput, OpeningChips } from "./Controls";
import { type Arm, type Experiment, type Mode, played } from "./experiments";
import { Results } from "./Results";
import { follow, useJob } from "./running";
import { ScenarioPicker } from "./ScenarioPicker";
import {
  askControls,
  nameOf,
  presentValue,
  READY_MADE,
  requestFor,
  useControls,
  useKept,
  withValue,
} from "./scenario";
import { numberField, VariationInput, valuesToTry, variables, variationOf, type Wishes } from "./Variation";

const MODES = { single: "Play it out", compare: "Compare two ways", sweep: "Sweep a number" };
const POLICIES = [
  { value: "careful", label: "Carefully", hint: "Plans, and spends when it pays" },
  { value: "plain", label: "Plainly", hint: "Takes the best odds now" },
];
const chips = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label, hint: "" }));
const freshSeed = () => Math.floor(Math.random() * 1e6);

/** `asked` is the scenario that it came from, to tell when the page has moved on. */
type Shown = (Experiment | (Story & { scenario: string })) & { asked: string };

export function Simulator({ game, example }: { game: GameSummary; example: string }) {
  const [scenario, setScenario] = useKept(`lab.${game.id}.scenario`, READY_MADE);
  const [mode, setMode] = useKept<Mode>(`lab.${game.id}.mode`, "single");
  const [wishes, setWishes] = useKept<Wishes>(`lab.${game.id}.wishes`, {});
  const [runs, setRuns] = useKept(`lab.${game.id}.runs`, 200);
  const [policy, setPolicy] = useKept<string | number>(`lab.${game.id}.policy`, "careful");
  const [wanted, setWanted] = useKept(`lab.${game.id}.wanted`, 60);
  const [shown, show] = useKept<Shown | null>(`lab.${game.id}.shown`, null);
  const results = useRef<HTMLElement>(null);
  const job = useJob();
  const hosting = useTask();
  const [naming, setNaming] = useState(false);

  const asked = requestFor(game.id, scenario);
  const { title, controls, openings, problem, stale } = useControls(asked);
  const among = variables(controls, mode);
  const chosen = among.find(({ field }) => field.name === wishes.picked) ?? among[0];
  const variation = chosen && variationOf(chosen, presentValue(scenario, chosen), wishes);

  function begin(work: (signal: AbortSignal) => Promise<unknown>) {
    show(null);
    job.start(work);
    // Once the results have been given their room.
    requestAnimationFrame(() => results.current?.scrollIntoView({ block: "nearest" }));
  }

  const run = () =>
    begin(async (signal) => {
      // The controls on the page may be a keystroke behind.
      const fresh = await askControls(asked, signal);
      const varied =
        mode === "single" ? undefined : fresh.controls.find(({ field }) => field.name === chosen?.field.name);
      if (mode !== "single" && !varied)
        throw new Error("Choose what changes in this scenario, and run it again.");
      const values = varied ? valuesToTry(variationOf(varied, varied.value, wishes), mode) : [undefined];
      const arms: Arm[] = [];
      const seed = freshSeed();
      const experiment = {
        mode,
        varied,
        runs,
        planned: values.length,
        scenario: nameOf(asked, fresh, varied),
        asked: JSON.stringify(asked),
      };
      show({ ...experiment, arms: [] });
      for (const value of values) {
        const change = varied && { [varied.group]: { ...asked[varied.group], [varied.field.name]: value } };
        const body = { ...asked, ...change, runs, seed, policy };
        const report = await follow("lab/simulations", { body, signal }, (report) =>
          show({ ...experiment, arms: [...arms, { value, report }] }),
        );
        arms.push({ value, report });
      }
    });
  const tell = () =>
    begin(async (signal) => {
      const name = nameOf(asked, await askControls(asked, signal));
      const story = await api<Story>("lab/stories", {
        body: { ...asked, seed: freshSeed(), policy },
        signal,
      });
      show({ ...story, scenario: name, asked: JSON.stringify(asked) });
    });
  const host = () =>
    hosting.run(async () => {
      const name = knownName() || game.referee;
      const layout = { ...asked.layout, ...(await askControls(asked)).table_layout };
      const { pack, pack_token, rulings, ...source } = asked;
      const { table, token } = await (pack
        ? api<TableMade>(`packs/${pack}/tables`, { token: pack_token, body: { name, layout, rulings } })
        : api<TableMade>("tables", {
            body: { ...source, layout, rulings, name, quickstart: true, edition: EDITION },
          }));
      sit({ table, token, game: game.id }, naming ? "replaceState" : undefined);
    });

  const drawer = (group: Control["group"], summary: string) => (
    <details>
      <summary>
        {summary}
        {Object.keys(scenario[group]).length > 0 && " (changed)"}
      </summary>
      <div class="stack">
        {controls
          .filter((control) => control.group === group)
          .map((control) => (
            <ControlInput
              key={control.field.name}
              control={control}
              value={presentValue(scenario, control)}
              onChange={(value) => setScenario((before) => withValue(before, control, value))}
            />
          ))}
      </div>
    </details>
  );

  return (
    <div class="bench">
      <section class="stack leaf" aria-label="The scenario" aria-busy={stale}>
        <ScenarioPicker
          game={game.id}
          example={example}
          scenario={scenario}
          title={title}
          problem={problem}
          onChange={setScenario}
        />
        {scenario.editing === undefined && (
          <>
            <OpeningChips
              openings={scenario.pack ? openings : []}
              layout={scenario.layout}
              onPick={(layout) => setScenario({ ...scenario, layout })}
            />
            {drawer("layout", "Change the scenario")}
            {drawer("rulings", "Change the rulings")}
          </>
        )}
        <Chips
          label="What to find out"
          choices={chips(MODES)}
          chosen={[mode]}
          onPick={(value) => setMode(value as Mode)}
        />
        {mode !== "single" && variation && (
          <VariationInput
            mode={mode}
            among={among}
            variation={variation}
            wishes={wishes}
            onChange={setWishes}
          />
        )}
        {mode === "sweep" && (
          <FieldInput
            field={numberField("Victory wanted, in %", 1, 99)}
            value={wanted}
            onChange={(value) => setWanted(Number(value))}
          />
        )}
        <Chips label="The players play" choices={POLICIES} chosen={[policy]} onPick={setPolicy} />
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
          <button
            type="button"
            onClick={() => (knownName() ? host() : setNaming(true))}
            aria-disabled={hosting.busy}
          >
            Start a table with this
          </button>
        </div>
        {naming ? (
          <Dialog title="Start a table" game={game.id} onClose={() => setNaming(false)}>
            <NameAndStart referee={game.referee} onStart={host}>
              <Failure text={hosting.error} />
            </NameAndStart>
          </Dialog>
        ) : (
          <Failure text={hosting.error} />
        )}
      </section>
      <section class="stack leaf" aria-label="Results" aria-busy={job.busy} ref={results}>
        <Failure text={job.error} />
        {job.busy && (
          <div class="row spread">
            <progress
              aria-label="Games played"
              {...(shown &&
                "arms" in shown && {
                  max: shown.planned * shown.runs,
                  value: played(shown),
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
        {shown && (
          <p class="scenario-name">
            <b>Scenario:</b> {shown.scenario}
            {shown.asked !== JSON.stringify(asked) && <em> (from before your latest changes)</em>}
          </p>
        )}
        {shown && "arms" in shown && <Results experiment={shown} running={job.busy} wanted={wanted / 100} />}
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
