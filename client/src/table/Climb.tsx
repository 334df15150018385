import swords from "icon:crossed-swords";
import type { Offer } from "../generated/protocol";
import type { ClimbView } from "../generated/reign";
import { Emblem } from "../ui/Emblem";
import { Offers } from "../ui/Offer";
import { classes } from "../ui/words";

const RESULTS = { won: "Won", escaped: "Got away", lost: "Lost" };
const ENDINGS: Record<string, string> = {
  victory: "The ladder is climbed",
  draw: "One rung short",
  defeat: "The climb is over",
};

/** A ladder of fights or battles: where the table is, what that rung teaches, and at last the ending. */
export function Climb({ climb, respites }: { climb: ClimbView | null; respites: Offer[] }) {
  if (!climb) return null;
  const { rungs, at, outcome, ending, closing } = climb;
  const here = rungs[at];
  const behind = rungs.flatMap(({ leg }) => (leg?.account ? [leg] : []));
  const isBetween = !outcome && !here?.leg;
  return (
    <section class={classes("climb", outcome && "ended", outcome)} aria-label="The ladder">
      <ol class="climb-track">
        {rungs.map(({ title, leg }, place) => (
          <li
            key={place}
            class={leg?.result ?? undefined}
            title={title}
            aria-current={place === at && !outcome ? "step" : undefined}
          >
            <span class="climb-mark" aria-hidden="true">
              {leg ? <Emblem name={leg.emblem} otherwise={swords} /> : place + 1}
            </span>
            <span class="unseen">{title}</span>
            {leg?.result && <small>{RESULTS[leg.result]}</small>}
          </li>
        ))}
      </ol>
      {closing && <p class="climb-closing">{closing}</p>}
      {!outcome && here && (
        <p class="climb-lesson">
          <b>
            {isBetween ? "Next" : `Rung ${at + 1} of ${rungs.length}`}: {here.title}.
          </b>{" "}
          {here.lesson}
        </p>
      )}
      {isBetween && <Offers offers={respites} />}
      {outcome && (
        <div class="leaf stack climb-ending">
          <h2 class="rubric">{ENDINGS[outcome]}</h2>
          {ending.map((text) => (
            <p key={text}>{text}</p>
          ))}
          <ol>
            {behind.map(({ title, account }, place) => (
              <li key={place}>
                <b>{title}:</b> {account}
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
