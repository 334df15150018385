import { useState } from "preact/hooks";
import { accentOf, emblemOf } from "../../games";
import type { GameSummary } from "../../generated/protocol";
import { Confirm } from "../../ui/Dialog";
import { GlyphButton, Icon } from "../../ui/Icon";
import { classes, counted, inWords } from "../../ui/words";
import { Link } from "../Link";
import { dateOfDay, forgetRun, type PastRun, usePastRuns } from "../runs";
import { forget } from "../seats";
import sheet from "./hall.css?url";
import { Page } from "./Page";

/** Every solo game that this browser has finished, with its ending and the way to its chronicle. */
export function Hall({ games }: { games: GameSummary[] }) {
  const runs = usePastRuns().toSorted((one, other) => other.at - one.at);
  return (
    <Page title="The hall of past runs">
      <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />
      <div class="masthead">
        <h1>The hall</h1>
        <p>
          {runs.length
            ? "How each of your solo games ended."
            : "Finish a solo game, and its ending is kept here."}
        </p>
      </div>
      {games.map((game) => {
        const played = runs.filter((run) => run.game === game.id);
        const won = played.filter(({ outcome }) => outcome === "victory").length;
        return (
          played.length > 0 && (
            <section class="stack" key={game.id} {...accentOf(game.id)}>
              <h2 class="rubric">{game.title}</h2>
              <p class="unready">
                {counted(played.length, "run")}, {won} won
              </p>
              <ul class="hall">
                {played.map((run) => (
                  <Plaque key={run.table} run={run} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      <a class="button hall-onward" href="#/">
        Choose a game
      </a>
    </Page>
  );
}

function Plaque({ run }: { run: PastRun }) {
  const [asking, setAsking] = useState(false);
  const [verdict, ...rest] = run.ending;
  const day = new Date(run.at).toLocaleDateString(undefined, { dateStyle: "long" });
  function answer(yes: boolean) {
    setAsking(false);
    if (!yes) return;
    forget(run.token);
    forgetRun(run.table);
  }
  return (
    <li class={classes("leaf", "stack", run.outcome === "victory" && "won")}>
      <div class="row spread">
        <Icon of={emblemOf(run.game)} />
        <h3>
          {inWords(run.outcome)}
          <small>{run.day ? `The game of the day, ${dateOfDay(run.day)}` : day}</small>
        </h3>
        <GlyphButton of="close" label={`Forget the run of ${day}`} onClick={() => setAsking(true)} />
      </div>
      <p>
        <b>{verdict}</b> {rest.join(" ")}
      </p>
      <div class="row fill">
        <Link class="button" to={`chronicle/${run.table}`} token={run.token}>
          Chronicle
        </Link>
        <Link class="button bare" to={`table/${run.table}`} token={run.token}>
          The table
        </Link>
      </div>
      {asking && (
        <Confirm title="Forget this run?" yes="Forget it" onAnswer={answer}>
          <p>This browser loses its ending, and its key to the chronicle.</p>
        </Confirm>
      )}
    </li>
  );
}
