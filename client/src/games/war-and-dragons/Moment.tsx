import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogEntry } from "../../generated/protocol";
import { entryKey } from "../../net/connection";
import { ORDERS_PANEL, useOffersOf } from "../../table/offerPanels";
import { SumLine } from "../../ui/Dice";
import { Offers, WordsBox } from "../../ui/Offer";
import { useBattle } from "./battle";

/** Whatever the round has stopped for, with this seat's answers. */
export function Questions() {
  const { view, offers, offered, isStaff } = useBattle();
  const box = useRef<HTMLDivElement>(null);
  const thisRound = useRound();
  // Only a new round, or a question for this seat, is worth losing one's place for.
  const mine = view.questions.filter(({ id }) => offers.some(({ defaults }) => defaults.question === id));
  const moment = `${view.round} ${view.outcome} ${mine.map(({ id }) => id)}`;
  // Before it is painted, or the new round would show at the old place and then jump from under the thumb.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("textarea")) box.current?.closest(".stage")?.scrollTo(0, 0);
  }, [moment]);
  const hit = view.questions.some((question) => question.about_hits);
  const cause = thisRound.findLast(({ sums: [sum] }) => sum && (!hit || sum.tone === "good"));
  const speaks = offers.some(({ defaults }) => "question" in defaults && "words" in defaults);
  const answersHits = !isStaff && offered("accept_hits").length > 0;
  useOffersOf(answersHits && ORDERS_PANEL);
  const standing = answersHits ? offered("set_orders") : [];
  return (
    <div class="questions stack" ref={box}>
      {view.questions.map((question) => (
        <div key={question.id} class="leaf stack">
          <div>
            <h3>{question.text}</h3>
            {question.stakes && <p class="stakes">{question.stakes}</p>}
          </div>
          {question.sum && <SumLine sum={question.sum} />}
          <Offers offers={offers.filter(({ defaults }) => defaults.question === question.id)} />
          {question.about_hits && standing.length === 1 && <Offers offers={standing} />}
        </div>
      ))}
      {speaks && <WordsBox placeholder="Optional: told with your answer" />}
      {cause && view.questions.length > 0 && (
        <div class="narrow-only">
          <Told entry={cause} />
        </div>
      )}
    </div>
  );
}

/** The rolls and turning points since orders were last revealed. Not paced, so that nothing moves under a thumb. */
function useRound(): LogEntry[] {
  const { log, coming } = useBattle();
  const played = [...log, ...coming].filter((entry) => !entry.voided && entry.voidable);
  const told = played.slice(played.findLastIndex((entry) => entry.kind === "scene") + 1);
  return told.some((entry) => entry.sums.length)
    ? told.filter((entry) => entry.sums.length || entry.kind === "story")
    : [];
}

/** On a phone, where the story is folded away. */
export function LatestRolls() {
  const told = useRound();
  if (!told.length) return null;
  return (
    <section class="narrow-only">
      <div class="stack">
        <h2 class="rubric">The latest rolls</h2>
        {told.map((entry) => (
          <Told key={entryKey(entry)} entry={entry} />
        ))}
      </div>
    </section>
  );
}

function Told({ entry }: { entry: LogEntry }) {
  return (
    <div class="told">
      <p>{entry.text}</p>
      {entry.sums.map((sum) => (
        <SumLine key={sum.label} sum={{ ...sum, label: "" }} />
      ))}
    </div>
  );
}
