import type { ActionId } from "../../generated/war-and-dragons";
import { Climb } from "../../table/Climb";
import type { Forms } from "../../table/forms";
import { SceneCard } from "../../table/SceneCard";
import { later } from "../../ui/later";
import type { Outcomes } from "../../ui/Odds";
import { classes } from "../../ui/words";
import { useBattle } from "./battle";
import { Command } from "./Command";
import { Desk, Preparations } from "./Desk";
import { Field } from "./Field";
import { LatestRolls, Questions } from "./Moment";
import { Report } from "./Report";

export { default as sheet } from "./style.css?url";

const SheetForm = later(async () => (await import("./SheetForm")).SheetForm);
export const forms: Forms = { create_force: SheetForm, edit_force: SheetForm } satisfies Partial<
  Record<ActionId, unknown>
>;

export const outcomes: Outcomes = {
  critical: { label: "Critical", tone: "good" },
  hit: { label: "Hit", tone: "good" },
  miss: { label: "Miss", tone: "mixed" },
  stray_fire: { label: "Burns an ally", tone: "bad" },
  escape: { label: "Escape", tone: "good" },
  caught: { label: "Caught", tone: "bad" },
  kept_in_reach: { label: "Caught", tone: "good" },
  gets_away: { label: "Gets away", tone: "mixed" },
  kill: { label: "Kill", tone: "bad" },
  survive: { label: "Survive", tone: "good" },
  die: { label: "Die", tone: "bad" },
  success: { label: "Success", tone: "good" },
  failure: { label: "Failure", tone: "bad" },
  wounds_0: { label: "Unharmed", tone: "good" },
  wounds_1: { label: "1 wound", tone: "plain" },
  wounds_2: { label: "2 wounds", tone: "mixed" },
  wounds_4: { label: "4 wounds", tone: "bad" },
};

export function Screen() {
  const { view, forces, coming, offered } = useBattle();
  // The ending waits until the story has reached it.
  const told = !coming.length;
  const fighting = view.stage === "orders" || view.stage === "resolving";
  return (
    <div class={classes("war", fighting && "joined", view.climb && "climbing")}>
      {(told || view.stage !== "over") && <Climb climb={view.climb} respites={offered("take_respite")} />}
      <div class="war-title">
        <h2 class="rubric">{view.title}</h2>
        <small>
          {(told && view.outcome) ||
            (view.stage !== "muster" ? `Round ${view.round || 1}` : "The hosts gather")}
        </small>
      </div>
      {view.stage === "muster" && <SceneCard scene={view.scene} />}
      <Questions />
      {forces.length > 0 && <Field />}
      <Command />
      {(fighting || !told) && <LatestRolls />}
      {told && view.report.length > 0 && <Report />}
      <Preparations />
      {view.stage !== "muster" && <SceneCard scene={view.scene} folded />}
      <Desk />
    </div>
  );
}
