import aceOfSpades from "icon:card-ace-spades";
import swords from "icon:crossed-swords";
import banner from "icon:knight-banner";
import dragonHead from "icon:spiked-dragon-head";
import wyvern from "icon:wyvern";
import type { GameEntry } from "./entry";

export const GAMES: Record<string, GameEntry> = {
  "why-dragon": { hue: 48, emblem: dragonHead, load: () => import("./why-dragon") },
  cabour: { hue: 262, emblem: wyvern, load: () => import("./cabour") },
  "war-and-dragons": { hue: 140, emblem: banner, load: () => import("./war-and-dragons") },
  "dragon-warriors": { hue: 300, emblem: aceOfSpades, load: () => import("./dragon-warriors") },
  reign: { hue: 15, emblem: swords, load: () => import("./reign") },
};
