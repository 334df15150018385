import type { Offer } from "../../generated/protocol";
import type { FighterView, ReignView, Rung } from "../../generated/reign";
import { useTable } from "../../table/context";

export const STATUS: Record<Rung["status"], string> = {
  fighting: "Standing",
  down: "Defeated",
  escaped: "Escaped",
  captured: "Captured",
  withdrawn: "Withdrew",
  dead: "Dead",
};

export function useFight() {
  const table = useTable<ReignView>();
  const fighter = (id: unknown): FighterView | undefined => table.view.fighters.find((one) => one.id === id);
  return {
    ...table,
    staff: table.you.role === "referee",
    fighter,
    nameOf: (id: unknown): string => fighter(id)?.name ?? "",
    offeredFor: (id: unknown, ...actions: string[]): Offer[] =>
      actions.flatMap((action) => table.offered(action)).filter((offer) => offer.defaults.character === id),
  };
}

export const day = (seconds: number): string =>
  new Date(seconds * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
