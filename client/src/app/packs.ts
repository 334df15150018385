import { recall, store, useStored } from "../ui/stored";
import { go, type How } from "./routes";

/** A pack that this browser can edit. As with a seat, the token is the way back in. */
export type HeldPack = { pack: string; token: string; game?: string; title?: string; seen?: number };

const KEY = "packs";
const held = () => recall<HeldPack[]>(KEY, []);

export const useHeldPacks = (): HeldPack[] => useStored<HeldPack[]>(KEY, [])[0];

export const heldPack = (id?: string): HeldPack | undefined => held().find(({ pack }) => pack === id);

export const packChoices = (packs: HeldPack[], game: string) =>
  packs
    .filter((one) => one.game === game)
    .map(({ pack, title }) => ({ value: pack, label: title || "Untitled", hint: "" }));

export function rememberPack(one: HeldPack): void {
  const known = held().find(({ pack }) => pack === one.pack);
  store(KEY, [{ ...known, ...one, seen: Date.now() }, ...held().filter(({ pack }) => pack !== one.pack)]);
}

export function forgetPack(id: string): void {
  const others = held().filter(({ pack }) => pack !== id);
  store(KEY, others);
}

export function openPack(one: HeldPack, how?: How): void {
  rememberPack(one);
  go(`pack/${one.pack}`, one.token, how);
}
