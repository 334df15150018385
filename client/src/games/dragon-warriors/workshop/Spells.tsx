import type { PackSpell } from "../../../generated/dragon-warriors-pack";
import { Ink, PackField } from "../../../workshop/kit/fields";
import { NameInk } from "../../../workshop/kit/NameInk";
import { Tile } from "../Tile";
import { Cards, Uses } from "./Cards";
import { Figures, Stats } from "./inputs";

/** What an effect's amount counts, as a field for `Stats`. */
export const AMOUNTS: Record<PackSpell["effect"], Record<string, string>> = {
  wound: { amount: "Wounds for" },
  heal: { amount: "HP restored" },
  daze: { amount: "Turns lost" },
  ward: { amount: "DEFENCE added" },
  told: {},
};

export function Spells() {
  return (
    <>
      <Cards<PackSpell>
        kind="spells"
        empty="A spell can be found as treasure, known by one foe or adventurer, or known to every caster."
      >
        {(spell, path) => (
          <div class="card-desk">
            <Tile class="large" of={spell} name={<NameInk path={[...path, "name"]} label="Name" />}>
              <Ink path={[...path, "text"]} class="flavour" placeholder="How it looks and sounds" />
              <Stats path={path} of={{ level: true, ...AMOUNTS[spell.effect] }} />
              <Figures path={path} />
            </Tile>
            <div class="stack">
              <PackField path={[...path, "effect"]} />
              <PackField
                path={[...path, "common"]}
                hint="Otherwise it is a secret until it is found or given."
              />
              <Uses
                path={path}
                none={
                  spell.common
                    ? "Every caster has it from the start."
                    : "Nowhere yet. Add it to a scene’s treasure, for a caster to find."
                }
              />
            </div>
          </div>
        )}
      </Cards>
      <div class="footnote">
        <PackField path={["usual_spells"]} />
      </div>
    </>
  );
}
