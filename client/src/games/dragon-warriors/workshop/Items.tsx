import type { Item } from "../../../generated/dragon-warriors-pack";
import { Ink, PackField } from "../../../workshop/kit/fields";
import { NameInk } from "../../../workshop/kit/NameInk";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { ITEM_FIELDS } from "../itemFields";
import { Tile } from "../Tile";
import { emblemFor } from "../treasures";
import { Cards, Uses } from "./Cards";
import { Figures, Pick, Stats } from "./inputs";
import { AMOUNTS } from "./Spells";

const counts = ({ kind }: Item, field: string) => ITEM_FIELDS[kind]?.includes(field);

/** The numbers on its card. */
function numbersOf(item: Item): Record<string, string | true> {
  const all = {
    dice: "Dice",
    die: "Sides",
    damage: true,
    armour: true,
    level: true,
    ...AMOUNTS[item.effect],
    charges: true,
  } as const;
  return {
    ...Object.fromEntries(Object.entries(all).filter(([field]) => counts(item, field))),
    value: "Worth",
  };
}

export function Items() {
  return (
    <Cards<Item>
      kind="items"
      empty="Weapons, potions, keys and the like. They are found as treasure, carried, and handed over."
    >
      {(item, path) => (
        <div class="card-desk">
          <Tile
            class="large"
            of={item}
            name={<NameInk path={[...path, "name"]} label="Name" />}
            emblem={<PackEmblem path={[...path, "emblem"]} otherwise={emblemFor(item)} />}
          >
            <Ink path={[...path, "text"]} class="flavour" placeholder="What its finder sees" />
            <Stats path={path} of={numbersOf(item)} />
            {counts(item, "charges") && <small>With 0 uses, it never runs out.</small>}
            <Figures path={path} />
          </Tile>
          <div class="stack">
            <PackField path={[...path, "kind"]} />
            {counts(item, "effect") && <Pick path={[...path, "effect"]} />}
            {counts(item, "two_handed") && <PackField path={[...path, "two_handed"]} />}
            {counts(item, "bonus") && (
              <>
                <PackField path={[...path, "bonus"]} hint="While it is wielded or worn." />
                {item.bonus !== 0 && <Pick path={[...path, "score"]} />}
              </>
            )}
            <Uses path={path} none="Nowhere yet. Add it to a scene’s treasure, or give it at the table." />
          </div>
        </div>
      )}
    </Cards>
  );
}
