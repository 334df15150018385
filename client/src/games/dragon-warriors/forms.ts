import type { ActionId } from "../../generated/dragon-warriors";
import type { Forms } from "../../table/forms";
import { later } from "../../ui/later";

const calls = () => import("./Calls");

/** Each is fetched when it is first opened. */
export const forms = {
  ask_draw: later(async () => (await calls()).AskDraw),
  ask_opposed: later(async () => (await calls()).AskOpposed),
  ask_sneak: later(async () => (await calls()).AskSneak),
  hazard: later(async () => (await calls()).Hazard),
  equip: later(async () => (await import("./Gear")).Gear),
  write_item: later(async () => (await import("./WriteItem")).WriteItem),
} satisfies Partial<Record<ActionId, Forms[string]>>;
