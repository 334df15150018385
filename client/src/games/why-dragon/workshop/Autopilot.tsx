import type { GoalTale, HuntPack, Lines } from "../../../generated/why-dragon-pack";
import { shapeAt, usePack } from "../../../workshop/context";
import { RemarkCount } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools } from "../../../workshop/kit/lists";
import { Pile } from "../../../workshop/kit/Pile";
import type { Path } from "../../../workshop/paths";
import { Perils } from "./Perils";
import { Placeholders, Prose } from "./Prose";

const NEW_LURE = "What {hunter} came for lies just out of reach.";

/** What only the autopilot says, when it is the DM. */
export function Autopilot() {
  const { shape, readyMade } = usePack<HuntPack>();
  return (
    <>
      <p>
        With nobody as DM, the autopilot tells the story. It has words for everything here, and uses yours
        wherever you write some. <Placeholders />
      </p>
      <div class="pack-columns">
        <section class="stack">
          <h2 class="rubric">Temptations</h2>
          <small>A danger that a Hunter’s Goal may lead them into, for 1 XP.</small>
          <Perils path={["temptations"]} noun="temptation" text={NEW_LURE}>
            {(path) => (
              <>
                <Prose path={[...path, "goal"]} example="Any Goal" />
                <Prize path={path} />
              </>
            )}
          </Perils>
          <Tales />
        </section>
        <section>
          <h2 class="rubric">Lines</h2>
          {shapeAt(shape, ["lines"])?.fields.map((field) => (
            <Pile
              key={field.name}
              path={["lines", field.name]}
              label={field.label}
              usual={readyMade.lines[field.name as keyof Lines]}
            />
          ))}
        </section>
      </div>
    </>
  );
}

function Prize({ path }: { path: Path }) {
  return (
    <>
      <Prose path={[...path, "prize"]} example="a hard-won token" />
      <Prose path={[...path, "kept"]} example="{hunter} never parts with it." />
    </>
  );
}

/** Each Goal's epilogue, with temptations of its own. */
function Tales() {
  const { pack, shape, readyMade } = usePack<HuntPack>();
  const parts = (shapeAt(shape, ["goals"])?.fields ?? []).filter(
    ({ name }) => !["goal", "temptations"].includes(name),
  );
  const usual = (goal: string, part: string) =>
    [goal, "", "Glory"]
      .map((one) => readyMade.goals.find((tale) => tale.goal === one)?.[part as "later"] ?? [])
      .find((passages) => passages.length) ?? [];
  return (
    <>
      <h2 class="rubric">Epilogues</h2>
      <small>How the story ends for a Hunter with a certain Goal.</small>
      {pack.goals.map(({ goal }, at) => (
        <details key={at}>
          <summary>
            {goal || "Any Goal"} <RemarkCount paths={[["goals", at]]} />
          </summary>
          <div class="leaf stack">
            <Prose path={["goals", at, "goal"]} example="Any Goal" />
            <div>
              {parts.map(({ name, label }) => (
                <Pile key={name} path={["goals", at, name]} label={label} usual={usual(goal, name)} />
              ))}
            </div>
            <Perils path={["goals", at, "temptations"]} noun="temptation for it" text={NEW_LURE}>
              {(path) => <Prize path={path} />}
            </Perils>
            <ItemTools path={["goals", at]} noun="epilogue" />
          </div>
        </details>
      ))}
      <AddButtons<GoalTale> path={["goals"]} noun="epilogue" blank={{ goal: "Glory" }} />
    </>
  );
}
