import type { Field, Report } from "../generated/lab";
import { inWords } from "../words";
import { Curve, Histogram } from "./Chart";
import { inPlainWords } from "./Controls";
import { averages, Findings } from "./Findings";
import { crossing, saveCsv, share, victory } from "./numbers";

/** One simulation of an experiment: with nothing varied, or with one ruling or number set to `value`. */
export type Arm = { value?: unknown; report: Report };
export type Experiment = { mode: "single" | "compare" | "sweep"; varied?: Field; arms: Arm[] };

type Props = Experiment & { rulings: Field[]; wanted: number };

export function Results({ mode, varied, arms, rulings, wanted }: Props) {
  const first = arms[0]?.report;
  if (!first) return null;
  const named = (arm: Arm) => (varied ? `${varied.label}: ${inPlainWords(varied, arm.value)}` : "");
  const changed = rulings.filter((field) => field !== varied && first.rulings[field.name] !== field.default);
  return (
    <>
      {mode === "sweep" && varied ? (
        <Sweep varied={varied} arms={arms} wanted={wanted} />
      ) : (
        <div class="arms">
          {arms.map((arm, at) => (
            <div class="stack" key={at}>
              <h2>{named(arm) || "How it goes"}</h2>
              <Findings report={arm.report} />
              <Lengths report={arm.report} />
            </div>
          ))}
        </div>
      )}
      {mode === "compare" && arms[1] && <Verdict one={first} other={arms[1].report} />}
      <small>
        <b>Rulings:</b> the defaults
        {changed.map((field) => `; ${field.label}: ${inPlainWords(field, first.rulings[field.name])}`)}.{" "}
        <b>Seed:</b> {first.seed}. <b>How the autopilot plays:</b> {first.policy}
      </small>
      <button type="button" onClick={() => saveCsv(first.game, asRows(arms, varied))}>
        Download CSV
      </button>
    </>
  );
}

function Lengths({ report: { length, length_unit, runs } }: { report: Report }) {
  if (!length) return null;
  const chances = Object.entries(length.counts).map(([value, times]): [number, number] => [
    Number(value),
    times / runs,
  ]);
  return <Histogram axis={`${inWords(length_unit)} (half end within ${length.median})`} chances={chances} />;
}

function Verdict({ one, other }: { one: Report; other: Report }) {
  const [a, b] = [victory(one), victory(other)];
  const points = (Math.abs(b.chance - a.chance) * 100).toFixed(1);
  return (
    <p class="caveat" role="status">
      {a.high < b.low || b.high < a.low
        ? `The change makes victory ${points} points ${b.chance > a.chance ? "more" : "less"} likely.`
        : `Victory differs by ${points} points, but the intervals overlap: play more games to be sure of a difference.`}
    </p>
  );
}

function Sweep({ varied, arms, wanted }: { varied: Field; arms: Arm[]; wanted: number }) {
  const points = arms.map(({ value, report }) => ({ value: Number(value), ...victory(report) }));
  const found = crossing(points, wanted);
  const goal = `${Math.round(wanted * 100)}%`;
  return (
    <>
      <h2>{varied.label}</h2>
      <Curve axis={varied.label} points={points} wanted={wanted} />
      <p class="caveat" role="status">
        {found === undefined
          ? `Victory does not pass ${goal} in this range.`
          : `For a ${goal} chance of victory, set it to about ${Math.round(found)}.`}
      </p>
      <table>
        <thead>
          <tr>
            <th>Set to</th>
            <th>Victory</th>
            <th>95% interval</th>
          </tr>
        </thead>
        <tbody>
          {points.map(({ value, chance, low, high }) => (
            <tr key={value}>
              <th scope="row">{value}</th>
              <td>{share(chance)}</td>
              <td>
                {share(low)} to {share(high)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function asRows(arms: Arm[], varied?: Field): (string | number)[][] {
  const rows = arms.flatMap(({ value, report }) => {
    const lead = varied ? [typeof value === "number" ? value : inPlainWords(varied, value)] : [];
    const { runs, outcomes } = report;
    return [
      ...Object.entries(outcomes).map(([name, { count, low, high }]) => [
        ...lead,
        inWords(name),
        count / runs,
        low,
        high,
        runs,
      ]),
      ...averages(report).map(([name, { mean, low, high }]) => [...lead, name, mean, low, high, runs]),
    ];
  });
  return [
    [...(varied ? [varied.label] : []), "Measure", "Value", "Low (95%)", "High (95%)", "Games"],
    ...rows,
  ];
}
