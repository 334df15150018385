import spiral from "icon:dragon-spiral";
import type { GameScreens } from "./entry";
import { GAMES } from "./registry";

export const emblemOf = (game = ""): string => GAMES[game]?.emblem ?? spiral;

/** Spread on an element to give it, and all inside it, a game's accent. */
export const accentOf = (game = "") => ({ "data-accent": true, style: { "--hue": GAMES[game]?.hue ?? 70 } });

/** A game with no screens of its own can still be played from its offers. */
export async function loadScreens(game: string): Promise<GameScreens> {
  const screens = await GAMES[game]?.load();
  if (!screens) return { Screen: () => null, sheet: "" };
  const href = new URL(screens.sheet, import.meta.url).href;
  if (![...document.styleSheets].some((sheet) => sheet.href === href)) {
    await new Promise((onload, onerror) => {
      const link = Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href,
        onload,
        onerror,
      });
      document.head.append(link);
    });
  }
  return screens;
}
