import type { Item } from "../../../generated/dragon-warriors-pack";
import { Ink, PackField } from "../../../workshop/kit/fields";
import { Tile } from "../Tile";
import { itemEmblem, kindInWords } from "../treasures";
import { CardName, Cards, Uses } from "./Cards";
import { Figures, Pick, Stats } from "./inputs";
import { AMOUNTS } from "./Spells";

const WORN = ["weapon", "missile", "armour", "shield", "charm"];
const MAGICAL = ["potion", "scroll", "spell"];

/** Those of its numbers that count for its kind. */
function numbersOf({ kind, effect }: Item): Record<string, string | true> {
  const numbers: Partial<Record<Item["kind"], Record<string, string | true>>> = {
    weapon: { dice: "Dice", die: "Sides", damage: true },
    missile: { die: "Sides", damage: true },
    armour: { armour: true },
    potion: { ...AMOUNTS[effect], charges: true },
    scroll: { ...AMOUNTS[effect], charges: true },
    spell: { level: true, ...AMOUNTS[effect] },
    told: { charges: true },
  };
  return { ...numbers[kind], value: "Worth" };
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
            kind={kindInWords(item.kind)}
            emblem={itemEmblem(item.kind)}
            name={<CardName path={path} />}
          >
            <Ink path={[...path, "text"]} class="flavour" placeholder="What its finder sees" />
            <Stats path={path} of={numbersOf(item)} />
            {"charges" in numbersOf(item) && <small>With 0 uses, it never runs out.</small>}
            <Figures path={path} />
          </Tile>
          <div class="stack">
            <PackField path={[...path, "kind"]} />
            {MAGICAL.includes(item.kind) && <Pick path={[...path, "effect"]} />}
            {item.kind === "weapon" && <PackField path={[...path, "two_handed"]} />}
            {WORN.includes(item.kind) && (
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
