import type { ActionId, CombatantView, ExpeditionView } from "../../generated/dragon-warriors";
import type { Offer } from "../../generated/protocol";
import { useTable } from "../../table/context";

export function useExpedition() {
  const table = useTable<ExpeditionView, ActionId>();
  const { party, foes } = table.view;
  const everyone = [...party, ...foes];
  return {
    ...table,
    everyone,
    isHost: table.you.role === "referee",
    mine: party.filter((one) => one.mine && one.condition !== "dead"),
    find: (id: unknown) => everyone.find((one) => one.id === id),
  };
}

export const standing = ({ condition }: CombatantView): boolean =>
  condition === "unhurt" || condition === "wounded";

export const having = (offers: Offer[], field: string, value: unknown): Offer[] =>
  offers.filter((offer) => offer.defaults[field] === value);

export const choiceOf = (value: string, label: string, hint = "") => ({ value, label, hint });
