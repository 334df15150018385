import breath from "icon:dragon-breath";
import glass from "icon:sands-of-time";
import type { EncounterView } from "../../generated/cabour";
import { Icon } from "../../ui/Icon";
import { classes, range } from "../../ui/words";
import { counted, dragonName, heroName } from "./encounter";

const PHASES: Record<string, string> = { lurking: "It lurks", hunting: "It hunts", flying: "It flies" };
const NOTCHES = 11;

/** The phase and all three counters. */
export function Strip({ view }: { view: EncounterView }) {
  const { phase, tn, ambush_tn, timer, turn, dragon } = view;
  if (!PHASES[phase]) return null;
  const lurking = phase === "lurking";
  const wait = timer !== null && counted(timer, view.timer_counts.slice(0, -1));
  return (
    <section class={classes("strip", lurking && ambush_tn - tn <= 3 && "dire")} aria-label="The encounter">
      <p class="tn" title="The target number: every roll must meet it">
        <span>TN</span> <b key={tn}>{tn}</b>
      </p>
      <p class="phase">
        <b>{PHASES[phase]}</b>
        <span>
          Round {view.round}
          {lurking && view.last_lurking_round && ` of ${view.last_lurking_round}`}
          {turn && ` · ${heroName(view, turn.who)}${turn.extra ? " again" : ""}`}
        </span>
      </p>
      {lurking ? (
        <div class="notches" role="img" aria-label={`TN ${tn}. It ambushes at ${ambush_tn}.`}>
          {range(NOTCHES, ambush_tn - NOTCHES + 1).map((notch, place) => (
            <i key={notch} class={classes(notch <= tn && "reached")} style={{ "--heat": place }} />
          ))}
          <span>Ambush at {ambush_tn}</span>
        </div>
      ) : (
        <p class="condition">
          {dragonName(view)}: {dragon?.condition.toLowerCase()}
          {dragon?.pinned ? ", pinned down" : ` · moves ${dragon?.speed ?? 0}`}
        </p>
      )}
      {wait && (
        <p class={classes("timer", !lurking && timer === 1 && "due")}>
          <Icon of={glass} /> {lurking ? "TN +1" : "Extra dragon turn"} in {wait}
        </p>
      )}
      {dragon?.warned && (
        <p class="warning">
          <Icon of={breath} /> <b>Fire is coming!</b> Scatter, or find cover.
        </p>
      )}
    </section>
  );
}
