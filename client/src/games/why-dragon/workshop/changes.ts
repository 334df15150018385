/** Changes that touch both a Dragon and the deck, since a Dragon lists its Barriers by name. */
import type { BarrierCard, HuntPack, PreparedDragon } from "../../../generated/why-dragon-pack";
import { isEqual, nameOf, withValue } from "../../../workshop/paths";
import { unusedName } from "../../../workshop/references";

export const GROUPS = ["known", "secret", "long_game"] as const;
export type Group = (typeof GROUPS)[number];

export const barriersOf = (dragon: PreparedDragon): string[] => GROUPS.flatMap((group) => dragon[group]);

export const ownersOf = (pack: HuntPack, name: string): PreparedDragon[] =>
  pack.dragons.filter((dragon) => barriersOf(dragon).includes(name));

function withLists(dragon: PreparedDragon, make: (names: string[]) => string[]): PreparedDragon {
  return { ...dragon, ...Object.fromEntries(GROUPS.map((group) => [group, make(dragon[group])])) };
}

/** The pack with this card in its deck, and the name that it has there. */
export function withCard(pack: HuntPack, card: BarrierCard): [HuntPack, string] {
  if (pack.barriers.some((one) => isEqual(one, card))) return [pack, card.name];
  const name = unusedName(card.name, pack.barriers.map(nameOf));
  return [{ ...pack, barriers: [...pack.barriers, { ...card, name }] }, name];
}

export function withListed(pack: HuntPack, dragon: number, group: Group, name: string): HuntPack {
  return withValue(pack, ["dragons", dragon, group], [...(pack.dragons[dragon]?.[group] ?? []), name]);
}

/** Adds a Dragon of another pack, with its Barriers. */
export function withDragon(pack: HuntPack, model: PreparedDragon, source: HuntPack): HuntPack {
  let grown = pack;
  const dragon = withLists(model, (names) =>
    names.map((wanted) => {
      const card = source.barriers.find(({ name }) => name === wanted);
      const [next, name] = card ? withCard(grown, card) : [grown, wanted];
      grown = next;
      return name;
    }),
  );
  const name = unusedName(model.name, pack.dragons.map(nameOf));
  return { ...grown, dragons: [...pack.dragons, { ...dragon, name }] };
}
