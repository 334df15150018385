// The emblems of items and spells. They are heavy, so a table fetches them with its first card.
import bow from "icon:bow-arrow";
import armour from "icon:chest-armor";
import wound from "icon:fire-ray";
import heal from "icon:heart-plus";
import goblet from "icon:jeweled-chalice";
import key from "icon:key";
import sack from "icon:knapsack";
import daze from "icon:knocked-out-stars";
import ward from "icon:magic-shield";
import swirl from "icon:magic-swirl";
import sword from "icon:pointy-sword";
import charm from "icon:ring";
import potion from "icon:round-potion";
import shield from "icon:round-shield";
import scroll from "icon:tied-scroll";

import { Emblem as Named } from "../../ui/Emblem";
import type { Subject } from "./Tile";

const ITEMS: Record<string, string> = {
  weapon: sword,
  missile: bow,
  armour,
  shield,
  charm,
  potion,
  scroll,
  spell: swirl,
  key,
  valuable: goblet,
};
const EFFECTS: Record<string, string> = { wound, heal, daze, ward };

export const emblemFor = (of: Subject): string =>
  "kind" in of ? (ITEMS[of.kind] ?? sack) : (EFFECTS[of.effect] ?? swirl);

export function Emblem({ of }: { of: Subject }) {
  return <Named name={"kind" in of ? of.emblem : ""} otherwise={emblemFor(of)} />;
}
