import type { HuntView } from "../../generated/why-dragon";
import { entryKey } from "../../net/connection";
import { listed } from "../../words";
import { Pyre, Standing } from "./Hunters";
import { useHunt } from "./hunt";

const STEPS: Partial<Record<HuntView["stage"], string>> = {
  doom: "Doom",
  praise: "Praise",
  spend: "Spoils",
  ends: "Fates",
  pieces: "Remains",
  toast: "Toast",
};

export function Aftermath() {
  const { view } = useHunt();
  const endings = {
    victory: `${view.dragon} has fallen`,
    defeat: `${view.dragon} prevails`,
    fled: `They fled from ${view.dragon}`,
  };
  return (
    <div class="dragon">
      <small>{view.stage === "over" ? "Here ends the hunt" : "Aftermath"}</small>
      <h2 class="rubric">{view.ending ? endings[view.ending] : view.dragon}</h2>
      {view.stage !== "over" && (
        <ol class="steps">
          {Object.entries(STEPS).map(([stage, name]) => (
            <li key={stage} aria-current={stage === view.stage ? "step" : undefined}>
              {name}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

/** The last page of the hunt: who they were, what became of them, and the Toast. */
export function Keepsake() {
  const { view, log } = useHunt();
  const toasts = log.filter(
    (entry) => entry.voidable && !entry.voided && /^A (Wish|Highlight): /.test(entry.text),
  );
  return (
    <div class="leaf stack turn keepsake">
      {view.hunters.map((hunter) => {
        const kept = view.barriers.flatMap((piece) =>
          piece.claimed && piece.holder === hunter.id ? [piece.name ?? ""] : [],
        );
        return (
          <div key={hunter.id}>
            <h3>{[hunter.name, hunter.hunter_class].filter(Boolean).join(" the ")}</h3>
            <p>
              Came for {hunter.goal}
              {hunter.relinquished && ", and gave it up"}.{kept.length > 0 && ` Kept ${listed(kept)}.`}
            </p>
            {hunter.why && <small>“{hunter.why}”</small>}
            <Pyre hunter={hunter} /> <Standing hunter={hunter} />
          </div>
        );
      })}
      {toasts.length > 0 && <h3 class="rubric">The Toast</h3>}
      {toasts.map((entry) => (
        <p key={entryKey(entry)}>
          <b class="speaker">{entry.speaker}</b> <i>{entry.text}</i>
        </p>
      ))}
      <a class="button primary" href="#/">
        Play again
      </a>
    </div>
  );
}
