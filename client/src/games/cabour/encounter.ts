import bow from "icon:bow-arrow";
import sword from "icon:broadsword";
import dagger from "icon:plain-dagger";
import staff from "icon:wizard-staff";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ActionId, EncounterView, HeroView } from "../../generated/cabour";
import type { Offer } from "../../generated/protocol";
import { useAsPlayer, useTable } from "../../table/context";
import type { Point } from "./squares";

export const DRAGON = "dragon";
export const WEAPON_ICONS = { heavy: sword, light: dagger, bow, magic: staff };
const HUES = [255, 150, 315, 75, 200, 355, 115, 285, 50, 175, 230, 335];

/** The table. While the referee shows their screen to players, no part of it is given the secrets. */
export function useEncounter() {
  const table = useTable<EncounterView, ActionId>();
  const [asPlayer] = useAsPlayer();
  return { ...table, asPlayer, view: asPlayer ? { ...table.view, secrets: null } : table.view };
}

export const actionOf = (offer?: Offer) => offer?.action as ActionId | undefined;

/** What tapping the map does at present. */
export type Tool = {
  /** Drawn under the tokens. */
  overlay?: ComponentChildren;
  /** Takes the place of the usual buttons. */
  controls?: ComponentChildren;
  /** Said under the map until a square is chosen. */
  advice?: string;
  /** The actions that it leads to, if nothing else on the screen does. */
  actions?: string[];
  pick: (square: string) => void;
  /** With this, one finger works the tool instead of moving the map. `from` is where it was just before. */
  drag?: (square: string, point: Point, from: string) => void;
  cancel?: () => void;
  describe?: (square: string) => string;
};

/** State that returns to `initial` whenever `occasion` changes. */
export function useFresh<T>(occasion: unknown, initial: T): [T, (value: T) => void] {
  const key = JSON.stringify(occasion);
  const [held, hold] = useState({ key, value: initial });
  if (held.key !== key) Object.assign(held, { key, value: initial });
  return [held.value, (value) => hold({ key, value })];
}

export const colourOf = (view: EncounterView, id: string) => ({
  "--hero": HUES[view.heroes.findIndex((hero) => hero.id === id) % HUES.length],
});

/** To begin a sentence, or to stand alone. */
export const dragonName = ({ dragon_name: name }: EncounterView): string =>
  name.charAt(0).toUpperCase() + name.slice(1);

export const heroName = (view: EncounterView, id: string): string =>
  view.heroes.find((hero) => hero.id === id)?.name ?? dragonName(view);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function statesOf(view: EncounterView, hero: HeroView): string[] {
  const states = {
    Down: hero.status === "down",
    Dead: hero.status === "dead",
    Fled: hero.status === "fled",
    "In the tunnels": hero.underground,
    "In its grip": hero.carried,
    "Knocked down": hero.prone && hero.status === "up",
    Hiding: hero.hiding,
    Ready: hero.readied,
    "Holds the relic": view.relic?.holder === hero.id,
  };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : []));
}
