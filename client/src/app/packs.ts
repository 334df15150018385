import { heldList } from "./held";
import { go, type How } from "./routes";

/** A pack that this browser can edit. As with a seat, the token is the way back in. */
export type HeldPack = { pack: string; token: string; game?: string; title?: string; seen?: number };

export const {
  useAll: useHeldPacks,
  find: heldPack,
  remember: rememberPack,
  forget: forgetPack,
} = heldList<HeldPack>("packs", ({ pack }) => pack);

export const packChoices = (packs: HeldPack[], game: string) =>
  packs
    .filter((one) => one.game === game)
    .map(({ pack, title }) => ({ value: pack, label: title || "Untitled", hint: "" }));

export function openPack(one: HeldPack, how?: How): void {
  rememberPack(one);
  go(`pack/${one.pack}`, one.token, how);
}
