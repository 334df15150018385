import type { Offer } from "../../generated/protocol";
import type { ActionId, HunterView, HuntView } from "../../generated/why-dragon";
import { useTable } from "../../table/context";

export const STATS = ["body", "wits", "soul"] as const;

export const BUILDING: ActionId[] = [
  "choose_dragon",
  "deal_dragon",
  "name_dragon",
  "add_barrier",
  "draw_barrier",
  "choose_barrier",
];

export const is = (offer: Offer, ...actions: ActionId[]): boolean =>
  actions.some((id) => id === offer.action);

export function useHunt() {
  const table = useTable<HuntView, ActionId>();
  const { hunters } = table.view;
  const own = hunters.filter((hunter) => hunter.mine);
  const living = own.filter((hunter) => hunter.fate === "none");
  return {
    ...table,
    /** This seat's Hunters. The fallen count only until another takes their place. */
    mine: living.length ? living : own.slice(-1),
    nameOf: (id: unknown): string => hunters.find((hunter) => hunter.id === id)?.name ?? "",
  };
}

/** Whether the offer's Hunter has dice down, so that it belongs beside them. */
export const mayTurnRoll = (view: HuntView, offer: Offer): boolean =>
  view.rolls.some(
    (roll) => roll.result && roll.result !== "full" && roll.hunter === offer.defaults.character,
  );

export function standing(hunter: HunterView): string[] {
  const marks = {
    Dead: hunter.fate === "dead",
    Consumed: hunter.consumed && hunter.fate !== "dead",
    "Turned to Ash": hunter.out,
    Fled: hunter.fled,
    Separated: hunter.separated,
    "Success in hand": hunter.banked,
    "Goal fulfilled": hunter.fulfilled,
    Away: hunter.away,
  };
  return Object.entries(marks).flatMap(([mark, holds]) => (holds ? [mark] : []));
}

export function sceneCount({ scene, last_scene }: HuntView): string {
  if (scene === last_scene) return "The last scene";
  return last_scene ? `Scene ${scene} of ${last_scene}` : `Scene ${scene}`;
}
