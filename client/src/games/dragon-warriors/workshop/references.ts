import type { AdventurePack } from "../../../generated/dragon-warriors-pack";
import type { Path } from "../../../workshop/paths";
import type { References } from "../../../workshop/references";

const SCENE = "adventures/*/scenes/*";
const PLACE = "delves/*/quests|places/*";
const APPROACH = `${PLACE}/approaches/*`;

const found = (kind: string) =>
  [`${SCENE}/treasure`, `${PLACE}/spoils`, `${APPROACH}/treasure`].map((hoard) => `${hoard}/${kind}/*`);

/** A scene's title means something only within its adventure. */
function waysTo({ adventures, layout }: AdventurePack, [, number]: Path): string[] {
  const { title, key } = adventures[Number(number)] ?? {};
  const scene = `adventures/${number}/scenes/*`;
  const isOpening = [title, key].includes(layout.adventure as string) || (!layout.adventure && number === 0);
  return [`${scene}/next|on_failure`, `${scene}/choices/*/to`, ...(isOpening ? ["layout/scene"] : [])];
}

export const references: References<AdventurePack> = [
  { lists: ["adventures", "delves"], from: ["layout/adventure"] },
  { lists: ["adventures/*/scenes"], from: waysTo },
  { lists: ["foes"], from: [`${SCENE}/foes/*`, `${PLACE}/foes/*`] },
  { lists: ["spells"], from: [...found("spells"), "adventurers|foes/*/knows/*"] },
  {
    lists: ["items"],
    from: [...found("items"), `${SCENE}/choices/*/needs`, `${APPROACH}/needs`, "adventurers/*/carries/*"],
  },
];
