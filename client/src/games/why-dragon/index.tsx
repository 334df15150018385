import signpost from "icon:direction-signs";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Emblem } from "../../ui/Emblem";
import { Likeness } from "../../ui/Likeness";
import type { Outcomes } from "../../ui/Odds";
import { Picture, usePicture } from "../../ui/Picture";
import { classes } from "../../ui/words";
import { Aftermath, Epilogue, Keepsake } from "./Aftermath";
import { Barriers } from "./Barriers";
import { Creation } from "./Creation";
import { Desk } from "./Desk";
import { NewGoal, OwnMoves, Party, Vitals } from "./Hunters";
import { sceneCount, useHunt } from "./hunt";
import { Turn } from "./Turn";

export { NewSheet } from "./Creation";
export { default as sheet } from "./style.css?url";

export const outcomes: Outcomes = {
  miss: { label: "Miss", tone: "bad" },
  partial: { label: "7–9", tone: "mixed" },
  full: { label: "10+", tone: "good" },
};

export function Screen() {
  const { view, mine } = useHunt();
  const top = useRef<HTMLDivElement>(null);
  // The long form for a Hunter leaves the page scrolled far from the Dragon.
  useLayoutEffect(() => {
    top.current?.parentElement?.scrollTo(0, 0);
  }, [!view.creation, view.stage]);
  const pressed =
    view.rolls.length > 0 || view.situation || !["hunt", "over"].includes(view.stage) || view.creation;
  return (
    <>
      {!view.dm && mine.map((hunter) => <Vitals key={hunter.id} hunter={hunter} />)}
      <div ref={top} class={classes("hunt", pressed && "pressed", mine.length > 0 && "playing")}>
        {view.stage === "hunt" ? <Dragon /> : <Aftermath />}
        {view.stage === "over" && <Epilogue />}
        {view.stage === "over" && <Keepsake />}
        <Barriers />
        <NewGoal />
        <Turn />
        {view.creation && <Creation options={view.creation} />}
        {!view.dm && <OwnMoves />}
        {view.stage !== "over" && <Party />}
        {view.dm && <Desk dm={view.dm} />}
      </div>
    </>
  );
}

function Dragon() {
  const { view } = useHunt();
  const url = usePicture(view.dragon_image);
  const [lifted, setLifted] = useState(false);
  const isLast = view.scene > 0 && view.scene === view.last_scene;
  const scene = [view.scene > 0 && sceneCount(view), view.place, view.resting && "A moment of rest"];
  const isComposed = view.likeness && !view.dragon_image;
  const fallen = view.barriers.filter((one) => one.destroyed || one.holder).length;
  return (
    <div class={classes("dragon", isComposed && "composed")}>
      {isComposed && (
        <div key={fallen} class={classes("dragon-face", fallen > 0 && "struck")}>
          <Likeness name={view.dragon} parts={view.likeness} />
        </div>
      )}
      {url && (
        <button
          type="button"
          class="bare dragon-picture"
          aria-haspopup="dialog"
          onClick={() => setLifted(true)}
        >
          <img src={url} alt={view.dragon} />
        </button>
      )}
      {lifted && (
        <Dialog title={view.dragon} wide onClose={() => setLifted(false)}>
          <Picture image={view.dragon_image} class="dragon-whole" />
          {view.dragon_look && <p>{view.dragon_look}</p>}
        </Dialog>
      )}
      <h2 class="rubric">{view.dragon}</h2>
      {view.dragon_look && <p class="dragon-look">{view.dragon_look}</p>}
      {scene.some(Boolean) && (
        <small key={view.place} class={classes("whereabouts", isLast && "price")}>
          {view.place && <Emblem name={view.place_emblem} otherwise={signpost} />}
          {scene.filter(Boolean).join(" · ")}
        </small>
      )}
    </div>
  );
}
