import army from "icon:rally-the-troops";
import dragon from "icon:wyvern";
import type { ReadyForce, WarPack } from "../../../generated/war-and-dragons-pack";
import { Stepper } from "../../../ui/Stepper";
import { fieldAt, usePack } from "../../../workshop/context";
import { At, Ink } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { Fields, SheetHead } from "../../../workshop/kit/sheets";
import type { Path } from "../../../workshop/paths";

const MEN_A_STEP = 250;

export const rides = (force?: ReadyForce): boolean => Boolean(force?.dragon.trim());
export const emblemOf = (force?: ReadyForce): string => (rides(force) ? dragon : army);

export function Forces() {
  const { readyMade } = usePack<WarPack>();
  return (
    <Shelf<ReadyForce>
      path={["forces"]}
      noun="force"
      blank={{ name: "The Captain" }}
      models={readyMade.forces}
      detail={(force) => (rides(force) ? `on ${force.dragon}` : `${force.men.toLocaleString("en-GB")} men`)}
      empty="A commander and their army, or a rider and their dragon."
    >
      {(force, path) => <Card force={force} path={path} />}
    </Shelf>
  );
}

/** A number that is never 0, and that shows `value` where its field leaves it to the sheet. */
export function Strength({ path, value }: { path: Path; value: number }) {
  const { shape, set } = usePack();
  const { label = "", most, name } = fieldAt(shape, path) ?? {};
  return (
    <At path={path}>
      <div class="row spread">
        <span class="label">{label}</span>
        <Stepper
          label={label}
          value={value}
          least={1}
          most={most}
          step={name === "men" ? MEN_A_STEP : 1}
          onChange={(number) => set(path, number)}
        />
      </div>
    </At>
  );
}

function Card({ force, path }: { force: ReadyForce; path: Path }) {
  return (
    <section class="leaf stack">
      <SheetHead path={path} icon={emblemOf(force)}>
        <Ink path={[...path, "dragon"]} class="flavour" placeholder="Name a dragon, to make them a rider" />
      </SheetHead>
      <h3 class="rubric">{rides(force) ? "The dragon" : "The army"}</h3>
      {rides(force) ? (
        <Fields path={path} names={["dragon_dice", "dragon_defence", "dragon_health", "ruthless"]} />
      ) : (
        <Fields path={path} names={["scorpions", "on_field"]}>
          <Strength path={[...path, "men"]} value={force.men} />
        </Fields>
      )}
      <h3 class="rubric">{rides(force) ? "The rider" : "The commander"}</h3>
      <Fields path={path} names={["strength", "agility", "combat", "defence", "health", "favors"]} />
      <Fields path={path} names={["for_players"]} />
      <details>
        <summary>Other attributes and skills</summary>
        <Fields path={path} names={["presence", "wisdom", "acrobatics", "investigation", "other_skills"]} />
      </details>
    </section>
  );
}
