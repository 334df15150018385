import type { HuntView } from "../../generated/why-dragon";
import { Portrait } from "../../table/Portrait";
import { Likeness } from "../../ui/Likeness";
import { listed } from "../../ui/words";
import { Goal, Pyre, Standing } from "./Hunters";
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
      {view.likeness && !view.dragon_image && (
        <div class="dragon-face">
          <Likeness name={view.dragon} parts={view.likeness} slain={view.ending === "victory"} />
        </div>
      )}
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

/** The written ending, as the autopilot told it. */
export function Epilogue() {
  const { epilogue } = useHunt().view;
  if (!epilogue.length) return null;
  return (
    <article class="leaf stack turn epilogue" aria-label="Epilogue">
      {epilogue.map(({ title, passages }) => (
        <section key={title}>
          <h3 class="rubric">{title}</h3>
          {passages.map((text, at) => (
            <p key={at}>{text}</p>
          ))}
        </section>
      ))}
    </article>
  );
}

function useToasts(): { speaker?: string; text: string }[] {
  const { view, log } = useHunt();
  // A Toast that began in 0.1.0 is only in the story.
  if (!view.toasts) {
    return log.filter((entry) => entry.voidable && !entry.voided && /^A (Wish|Highlight): /.test(entry.text));
  }
  return view.toasts.flatMap(({ name, wish, highlight }) =>
    [wish && `A Wish: ${wish}`, highlight && `A Highlight: ${highlight}`]
      .filter(Boolean)
      .map((text) => ({ speaker: name, text })),
  );
}

/** The last page of the hunt: who they were, what became of them, and the Toast. */
export function Keepsake() {
  const { view, table, you, open } = useHunt();
  const toasts = useToasts();
  return (
    <div class="leaf stack turn keepsake">
      {view.hunters.map((hunter) => {
        const kept = view.barriers.flatMap((piece) =>
          piece.claimed && piece.holder === hunter.id ? [piece.name ?? ""] : [],
        );
        return (
          <div key={hunter.id}>
            <h3>
              <Portrait character={hunter.id} /> {hunter.title}
            </h3>
            <p>
              <Goal hunter={hunter} />
            </p>
            {kept.length > 0 && <p>Kept {listed(kept)}.</p>}
            {hunter.why && <small>“{hunter.why}”</small>}
            <Pyre hunter={hunter} /> <Standing hunter={hunter} />
          </div>
        );
      })}
      {toasts.length > 0 && <h3 class="rubric">The Toast</h3>}
      {toasts.map(({ speaker, text }, place) => (
        <p key={place}>
          <b class="speaker">{speaker}</b> <i>{text}</i>
        </p>
      ))}
      {you.owner && !table.campaign && (
        <button type="button" class="primary" onClick={() => open("play-on")}>
          Play on
        </button>
      )}
    </div>
  );
}
