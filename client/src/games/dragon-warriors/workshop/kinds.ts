import type { AdventurePack, Foe, Item, PackSpell } from "../../../generated/dragon-warriors-pack";
import { inWords } from "../../../ui/words";
import { foeEmblem } from "../FoeEmblem";
import { kindInWords } from "../Tile";
import { emblemFor } from "../treasures";

export type Kind = "foes" | "items" | "spells";
export type Thing = Foe | Item | PackSpell;

type Words<T> = {
  noun: "foe" | "item" | "spell";
  blank: Partial<T>;
  emblem(one: T): string;
  /** A line about it, in a list. */
  detail(one: T): string;
};

/** How each kind of card is named, begun and summed up. */
export const KINDS: Record<Kind, Words<Thing>> = {
  foes: {
    noun: "foe",
    blank: { name: "New foe", hp: 7, attack: 12, defence: 5, armour: 1, damage: 3 },
    emblem: ({ name }: Foe) => foeEmblem(name),
    detail: ({ hp, attack, defence }: Foe) => `HP\u00a0${hp} · ATT\u00a0${attack} · DEF\u00a0${defence}`,
  },
  items: {
    noun: "item",
    blank: { name: "New item", kind: "potion" },
    emblem: (item: Item) => emblemFor(item),
    detail: ({ kind, value }: Item) => inWords(kindInWords({ kind })) + (value ? ` · worth ${value}` : ""),
  },
  spells: {
    noun: "spell",
    blank: { name: "New spell", level: 1, effect: "wound", amount: 4 },
    emblem: (spell: PackSpell) => emblemFor(spell),
    detail: ({ level, effect, amount }: PackSpell) =>
      `Level ${level} · ${effect === "told" ? "the Host says" : `${effect}s ${amount}`}`,
  },
};

/** The pack's own, and then the ready-made ones that it has not replaced. */
export function knownTo<K extends Kind>(pack: AdventurePack, readyMade: AdventurePack, kind: K) {
  const own: AdventurePack[K][number][] = pack[kind];
  const names = new Set(own.map(({ name }) => name));
  const others: AdventurePack[K][number][] = readyMade[kind];
  return { own, others: others.filter(({ name }) => !names.has(name)) };
}
