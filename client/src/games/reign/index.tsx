import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ActionId, ReignView } from "../../generated/reign";
import { Climb } from "../../table/Climb";
import { useDraft } from "../../table/context";
import type { Forms } from "../../table/forms";
import { SceneCard } from "../../table/SceneCard";
import type { Outcomes } from "../../ui/Odds";
import { OfferButton } from "../../ui/Offer";
import { classes } from "../../ui/words";
import { Clashes, EarlierRolls } from "./Clash";
import { SheetForm } from "./Creation";
import { useFight } from "./fight";
import { Ladder } from "./Ladder";
import { Desk, Muster, Newcomer, Prepared } from "./Muster";
import { PastFights } from "./PastFights";
import { Roster } from "./Roster";
import { SheetDialog } from "./Sheet";
import { Questions, Turn } from "./Turn";

export { default as sheet } from "./style.css?url";

export const outcomes: Outcomes = {
  hit: { label: "Hit", tone: "good" },
  miss: { label: "Miss", tone: "mixed" },
  riposte: { label: "Struck back", tone: "bad" },
  turned: { label: "Turned aside", tone: "good" },
  wounded: { label: "Wounded", tone: "bad" },
  ambush: { label: "Free round", tone: "good" },
  seen: { label: "Seen", tone: "bad" },
  noticed: { label: "Noticed", tone: "good" },
  surprised: { label: "Ambushed", tone: "bad" },
  gain: { label: "Gain ground", tone: "good" },
  escape: { label: "Escape", tone: "good" },
  held: { label: "Held", tone: "bad" },
  kept_up: { label: "Keep up", tone: "good" },
  outrun: { label: "Outrun", tone: "bad" },
  opening_lost: { label: "No Ambush", tone: "mixed" },
  exposed: { label: "Exposed", tone: "bad" },
};

export const forms: Forms = { create_fighter: SheetForm, edit_fighter: SheetForm } satisfies Partial<
  Record<ActionId, unknown>
>;

/** A fight is decided before the fates of its fallen are. */
export const isDecided = (view: ReignView): boolean => view.stage === "aftermath";

export function Screen() {
  const { view, offered, fighter } = useFight();
  const [reading, setReading] = useState<string | null>(null);
  const [aim, setAim] = useDraft("target", "");
  const targets = [...new Set(offered("attack").map((offer) => String(offer.defaults.target)))];
  const target = targets.includes(aim) ? aim : targets[0];
  const top = useRef<HTMLDivElement>(null);
  // Fights are begun and joined from far down the page.
  useLayoutEffect(() => {
    if (view.stage !== "aftermath") top.current?.parentElement?.scrollTo(0, 0);
  }, [view.stage, view.ladder.some((rung) => fighter(rung.id)?.mine)]);
  const mustering = view.stage === "muster";
  const opening = mustering || (view.climb !== null && view.stage === "initiative");
  return (
    <div ref={top} class={classes("reign", view.stage === "fighting" && "joined", view.climb && "climbing")}>
      <Climb climb={view.climb} respites={offered("take_respite")} />
      <Newcomer />
      <Heading />
      {opening && <SceneCard scene={view.scene} />}
      <div class={classes("field-of-battle", mustering && "mustering")}>
        {mustering ? (
          <Muster onRead={setReading} />
        ) : (
          <>
            <Ladder target={targets.length > 1 ? target : undefined} onRead={setReading} />
            <div class="stack exchange">
              {offered("new_fight").map((offer) => (
                <OfferButton key={offer.action} offer={offer} class="primary" />
              ))}
              <Clashes />
              <Questions />
              <Turn targets={targets} target={target} onAim={setAim} />
            </div>
            <EarlierRolls />
          </>
        )}
      </div>
      <Prepared />
      {!opening && <SceneCard scene={view.scene} folded />}
      <Desk />
      <Roster onRead={setReading} />
      <PastFights />
      {reading && <SheetDialog id={reading} onClose={() => setReading(null)} />}
    </div>
  );
}

function Heading() {
  const { view } = useFight();
  const hindered = view.sides.filter((side) => side.uncertain);
  const stage = {
    muster: `Fight ${view.number}`,
    initiative: "Initiative",
    fighting: view.free_round ? "Ambush: a free round" : `Round ${view.round}`,
    aftermath: view.verdict,
    over: view.verdict,
  }[view.stage];
  const terrain = hindered.length === 1 ? ` for ${hindered[0]?.name}` : "";
  return (
    <div class={classes("fight-head", view.stage === "fighting" && "under-way")}>
      <h2 class="rubric">{view.title}</h2>
      <p>
        <b>{stage}</b>
        {hindered.length > 0 && <span class="badge">Uncertain terrain −1{terrain}</span>}
      </p>
    </div>
  );
}
