import { useEffect, useState } from "preact/hooks";
import type { Report } from "../../generated/lab";
import { Bar, Findings, LabStyles } from "../../lab/Findings";
import { follow, useJob } from "../../lab/running";
import { Failure } from "../../ui/Notice";
import { classes, inWords } from "../../ui/words";
import { usePack } from "../context";
import { PlayButtons } from "../Play";

const RUNS = 300;
const SETTLE = 500;

/** Such as "one time in 3", which a referee feels more surely than 33%. */
function howOften(chance: number): string {
  if (chance === 0) return "in none of these games";
  if (chance === 1) return "in all of these games";
  if (chance > 0.95) return "almost every time";
  if (chance > 0.55) return `${Math.min(9, Math.round(chance * 10))} times in 10`;
  return chance > 0.45 ? "about half the time" : `one time in ${Math.max(3, Math.round(1 / chance))}`;
}

type Props = {
  /** The scenario's keys that choose what is played, such as one fight. */
  layout?: Record<string, unknown>;
  /** A sentence's start for each outcome, such as "The party wins". The first is the headline. */
  outcomes?: Record<string, string>;
  /** The parts of the pack that bear on it. It is run again only when they change. */
  about?: unknown;
  /** Whether it also has buttons to play this very layout. */
  playable?: boolean;
  /** To tell it from another on the same page. */
  title?: string;
  /** A figure that is 1 or 0 in each game, and whose name begins a sentence. It is given before deaths. */
  risk?: string;
};

/** How a part of the pack is likely to go. It runs again by itself, once a change is saved. */
export function Forecast(props: Props) {
  const { layout = {}, outcomes = { victory: "The players win" }, about, playable, title, risk } = props;
  const { pack, autosave, findings } = usePack();
  const [shown, setShown] = useState<{ report: Report; of: string }>();
  const job = useJob();
  const asked = JSON.stringify([layout, about ?? pack, pack.rulings, pack.layout]);
  const isBlocked = findings.some(({ level }) => level === "mistake");
  const isReady = !isBlocked && autosave.isSaved && autosave.review?.revision === autosave.savedRevision;
  const [started, setStarted] = useState("");
  useEffect(() => {
    if (!isReady || started === asked) return;
    const options = { body: { layout, runs: RUNS }, token: autosave.token };
    const timer = setTimeout(() => {
      setStarted(asked);
      job.start((signal) =>
        follow(`packs/${autosave.id}/simulations`, { ...options, signal }, (report) =>
          setShown({ report, of: asked }),
        ),
      );
    }, SETTLE);
    return () => clearTimeout(timer);
  }, [asked, isReady, started]);
  const isCurrent = shown?.of === asked && !job.busy;
  return (
    <aside
      class="leaf stack pack-forecast"
      aria-label={title ? `Forecast: ${title}` : "Forecast"}
      aria-busy={!isCurrent && !isBlocked && !job.error}
    >
      <LabStyles />
      <h3 class="rubric">{title ?? "Forecast"}</h3>
      {isBlocked ? (
        <p class="unready">It waits until the pack’s mistakes are mended.</p>
      ) : (
        <>
          {!shown && !job.error && <p class="unready">The autopilot is playing it out…</p>}
          {shown && <Verdict report={shown.report} outcomes={outcomes} risk={risk} isCurrent={isCurrent} />}
          <Failure text={job.error} />
          {job.error && (
            <button type="button" onClick={() => setStarted("")}>
              Try again
            </button>
          )}
        </>
      )}
      {playable && <PlayButtons layout={layout} />}
    </aside>
  );
}

function Verdict(props: {
  report: Report;
  outcomes: Record<string, string>;
  risk?: string;
  isCurrent: boolean;
}) {
  const { report, outcomes, risk = "", isCurrent } = props;
  const risked = report.figures[risk];
  const [headline = "victory"] = Object.keys(outcomes);
  const { count = 0, low, high } = report.outcomes[headline] ?? {};
  const ended = Object.values(report.deaths?.counts ?? {}).reduce((sum, games) => sum + games, 0);
  const deadly = ended ? 1 - (report.deaths?.counts["0"] ?? 0) / ended : 0;
  return (
    <div class={classes("stack", "verdict", !isCurrent && "stale")}>
      <p>
        <b>{Math.round((100 * count) / report.runs)}%</b> {outcomes[headline] ?? inWords(headline)}{" "}
        {howOften(count / report.runs)}.
      </p>
      <Bar chance={count / report.runs} low={low} high={high} />
      {risked && (
        <p>
          {risk} {howOften(risked.mean)}.
        </p>
      )}
      <p>{deadly ? `Someone dies ${howOften(deadly)}.` : "Nobody dies in any of these games."}</p>
      <details>
        <summary>{isCurrent ? `From ${report.runs} games` : "Playing it out again…"}</summary>
        <Findings report={report} />
        <small>{report.policy}</small>
      </details>
    </div>
  );
}
