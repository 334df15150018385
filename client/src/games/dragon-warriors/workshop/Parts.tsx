import card from "icon:card-draw";
import swords from "icon:crossed-swords";
import chest from "icon:open-treasure-chest";
import sunrise from "icon:sunrise";
import trap from "icon:wolf-trap";
import type { ComponentType } from "preact";
import type { PackScene as Scene } from "../../../generated/dragon-warriors-pack";
import { Forecast } from "../../../workshop/kit/Forecast";
import { PackField } from "../../../workshop/kit/fields";
import type { Path } from "../../../workshop/paths";
import { Draw } from "./Draw";
import { Fold, Pick, Stats, useAdventurePack } from "./inputs";
import { Named } from "./Named";
import { useScene } from "./scene";

type Props = { path: Path };

/** Something that a scene may hold. Its page shows only those that it does. */
export type Part = {
  label: string;
  icon: string;
  /** Removing it puts these back to their defaults. */
  fields: (keyof Scene)[];
  isIn: (scene: Scene) => boolean;
  /** What adding it writes. */
  start: (scene: Scene) => Partial<Scene>;
  Fields: ComponentType<Props>;
};

function Task({ path }: Props) {
  return (
    <>
      <Draw path={path} />
      <PackField path={[...path, "lore"]} label="Success shows hidden foes’ numbers" />
    </>
  );
}

function Hazard({ path }: Props) {
  return (
    <div class="beside-numbers">
      <Stats path={path} of={{ wound: "Wounds for", speed: "SPEED" }} />
      <small>It strikes each who fails the task. With a SPEED above 0, it can be evaded.</small>
    </div>
  );
}

function Fight({ path }: Props) {
  const { pack } = useAdventurePack();
  const { adventure, scene } = useScene(path);
  const { text, notes, success, failure, image, choices, next, ending, treasure, ...fought } = scene;
  return (
    <div class="fight">
      <div class="stack">
        <Named path={[...path, "foes"]} kind="foes" />
        <small>For a party of four. A band’s number, or a lone foe’s HP, is scaled to any other.</small>
        <Fold title="Range, light and secrecy">
          <Pick path={[...path, "range"]} />
          <PackField path={[...path, "poor_light"]} />
          <PackField path={[...path, "hidden"]} label="Players cannot see the foes’ numbers" />
        </Fold>
      </div>
      {scene.foes.length > 0 && (
        <Forecast
          title="This fight"
          layout={{ adventure: adventure.title, scene: scene.title }}
          outcomes={{ victory: "A fresh party wins" }}
          about={[fought, adventure.rank, { ...pack, adventures: [] }]}
        />
      )}
    </div>
  );
}

function Treasure({ path }: Props) {
  const treasure = [...path, "treasure"];
  return (
    <>
      <div class="beside-numbers">
        <Stats path={treasure} of={{ coin: true }} />
        <small>It is found once, and not if the scene is failed. The players share it out.</small>
      </div>
      <Named path={[...treasure, "items"]} kind="items" />
      <Named path={[...treasure, "spells"]} kind="spells" />
    </>
  );
}

function Rest({ path }: Props) {
  return (
    <>
      <div class="beside-numbers">
        <Stats path={path} of={{ heal: "HP restored" }} />
        <small>To each of the living, unless the task is failed.</small>
      </div>
      <PackField path={[...path, "dawn"]} label="Dawn comes, and magic with it" />
    </>
  );
}

export const PARTS: Part[] = [
  {
    label: "Task",
    icon: card,
    fields: ["task", "who", "modifier", "lore"],
    isIn: ({ task, lore }) => task !== null || lore,
    start: () => ({ task: "strength" }),
    Fields: Task,
  },
  {
    label: "Hazard",
    icon: trap,
    fields: ["wound", "speed"],
    isIn: ({ wound, speed }) => wound > 0 || speed > 0,
    start: ({ task }) => ({ wound: 3, task: task ?? "reflexes" }),
    Fields: Hazard,
  },
  {
    label: "Fight",
    icon: swords,
    fields: ["foes", "hidden", "poor_light", "range"],
    isIn: ({ foes }) => foes.length > 0,
    start: () => ({}),
    Fields: Fight,
  },
  {
    label: "Treasure",
    icon: chest,
    fields: ["treasure"],
    isIn: ({ treasure }) => treasure.coin + treasure.items.length + treasure.spells.length > 0,
    start: () => ({}),
    Fields: Treasure,
  },
  {
    label: "Rest",
    icon: sunrise,
    fields: ["heal", "dawn"],
    isIn: ({ heal, dawn }) => heal > 0 || dawn,
    start: () => ({ heal: 3 }),
    Fields: Rest,
  },
];
