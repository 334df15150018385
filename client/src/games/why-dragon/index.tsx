import type { Outcomes } from "../../parts/Odds";
import { classes } from "../../words";
import { Aftermath, Keepsake } from "./Aftermath";
import { Barriers } from "./Barriers";
import { Creation } from "./Creation";
import { Desk } from "./Desk";
import { OwnMoves, Party, Vitals } from "./Hunters";
import { useHunt } from "./hunt";
import { Turn } from "./Turn";

export { default as sheet } from "./style.css?url";

export const outcomes: Outcomes = {
  miss: { label: "Miss", tone: "bad" },
  partial: { label: "7–9", tone: "mixed" },
  full: { label: "10+", tone: "good" },
};

export function Screen() {
  const { view, mine } = useHunt();
  const pressed = view.rolls.length > 0 || view.situation || view.stage !== "hunt" || view.creation;
  return (
    <>
      {!view.dm && mine.map((hunter) => <Vitals key={hunter.id} hunter={hunter} />)}
      <div class={classes("hunt", pressed && "pressed", mine.length > 0 && "playing")}>
        {view.stage === "hunt" ? <Dragon /> : <Aftermath />}
        {view.stage === "over" && <Keepsake />}
        <Barriers />
        {view.creation && <Creation options={view.creation} />}
        <Turn />
        {view.stage !== "over" && <Party />}
        {view.dm ? <Desk dm={view.dm} /> : <OwnMoves />}
      </div>
    </>
  );
}

function Dragon() {
  const { view } = useHunt();
  const scene = [view.scene > 0 && `Scene ${view.scene}`, view.place, view.resting && "a moment of rest"];
  return (
    <div class="dragon">
      <h2 class="rubric">{view.dragon}</h2>
      {view.dragon_look && <p class="dragon-look">{view.dragon_look}</p>}
      {scene.some(Boolean) && <small>{scene.filter(Boolean).join(" · ")}</small>}
    </div>
  );
}
