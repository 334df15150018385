import dragonHead from "icon:spiked-dragon-head";
import type { GameEntry } from "./entry";

export const GAMES: Record<string, GameEntry> = {
  "why-dragon": { hue: 48, emblem: dragonHead, load: () => import("./why-dragon") },
};
