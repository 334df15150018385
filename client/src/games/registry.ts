import dragonHead from "icon:spiked-dragon-head";
import wyvern from "icon:wyvern";
import type { GameEntry } from "./entry";

export const GAMES: Record<string, GameEntry> = {
  "why-dragon": { hue: 48, emblem: dragonHead, load: () => import("./why-dragon") },
  cabour: { hue: 262, emblem: wyvern, load: () => import("./cabour") },
};
