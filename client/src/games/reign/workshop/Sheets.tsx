import bandit from "icon:hooded-assassin";
import helm from "icon:visored-helm";
import wolf from "icon:wolf-head";
import type { Foe, ReadyFighter, ReignPack } from "../../../generated/reign-pack";
import { shapeAt, usePack } from "../../../workshop/context";
import { Ink, PackField } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { Fields, SheetHead } from "../../../workshop/kit/sheets";
import { Voices } from "../../../workshop/kit/Voices";
import type { Path } from "../../../workshop/paths";

const RARE = [
  "weapon_skill",
  "health",
  "damage",
  "wounds",
  "healer",
  "false_surrenders",
  "refused_surrenders",
];

export const emblemOf = (foe?: Foe): string => (foe?.beast ? wolf : bandit);

const arms = ({ weapon, armour }: ReadyFighter) =>
  [weapon, armour !== "none" && `${armour} armour`].filter(Boolean).join(" · ");

export function Foes() {
  const { readyMade } = usePack<ReignPack>();
  return (
    <Shelf<Foe>
      path={["foes"]}
      noun="foe"
      blank={{ name: "Outlaw", fighting: 2, awareness: 1 }}
      models={readyMade.foes}
      detail={arms}
      empty="People and beasts to fight. Players know nothing of one until it is brought on."
    >
      {(foe, path) => (
        <Card path={path} icon={emblemOf(foe)} traits={["beast", "hide_skills", "relentless"]} />
      )}
    </Shelf>
  );
}

export function Fighters() {
  const { readyMade } = usePack<ReignPack>();
  return (
    <Shelf<ReadyFighter>
      path={["fighters"]}
      noun="fighter"
      blank={{ name: "Hedge knight", fighting: 3, awareness: 2, equestrian: 2, tactics: 2 }}
      models={readyMade.fighters}
      detail={arms}
      empty="Fighters for players to take. With none here, they choose among the ready-made."
    >
      {(_, path) => <Card path={path} icon={helm} traits={[]} />}
    </Shelf>
  );
}

type CardProps = { path: Path; icon: string; traits: string[] };

function Card({ path, icon, traits }: CardProps) {
  const fields = shapeAt(usePack().shape, path)?.fields ?? [];
  const skills = fields.filter(({ group }) => group === "Skills").map(({ name }) => name);
  return (
    <section class="leaf stack">
      <SheetHead path={path} icon={icon}>
        <Ink path={[...path, "weapon"]} class="flavour" placeholder="Their weapon" />
      </SheetHead>
      <h3 class="rubric">Skills</h3>
      <Fields path={path} names={skills} />
      <h3 class="rubric">Arms</h3>
      <div class="pack-columns">
        <PackField path={[...path, "quality"]} />
        <PackField path={[...path, "armour"]} />
      </div>
      <Fields path={path} names={traits} />
      <details>
        <summary>Mount, modifiers, Health and the rest</summary>
        <div class="stack">
          <Fields path={path} names={["armour_description", "mount", "companion"]} />
          <PackField path={[...path, "modifiers"]} />
          <Fields path={path} names={RARE} />
        </div>
      </details>
      {fields.some(({ name }) => name === "voice") && (
        <details>
          <summary>A voice of their own</summary>
          <Voices at={[...path, "voice"]}>
            One to a line, each said once and in order. Where you write none, they use the pack’s.
          </Voices>
        </details>
      )}
    </section>
  );
}
